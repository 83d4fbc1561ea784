//! Results, in tags and as terminators.

use crate::games::checkers::Side;

pub(super) const STANDARD: [&str; 7] = ["1-0", "0-1", "1/2-1/2", "2-0", "0-2", "1-1", "0-0"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Win(Side),
    Draw,
    BothLose,
}

impl Outcome {
    /// Black is named first, as in English checkers. `None` for `*` and for anything unknown.
    pub(super) fn parse(text: &str) -> Option<Outcome> {
        match text {
            "1-0" | "2-0" => Some(Outcome::Win(Side::Red)),
            "0-1" | "0-2" => Some(Outcome::Win(Side::White)),
            "1/2-1/2" | "1-1" | "1/2" | "½-½" => Some(Outcome::Draw),
            "0-0" => Some(Outcome::BothLose),
            _ if text.contains([' ', '–']) => Outcome::parse(&text.replace(' ', "").replace('–', "-")),
            _ => None,
        }
    }
}

/// The result that two numbers joined by a dash spell, if they are one rather than a move.
pub(super) fn spelled_by(path: &[u32]) -> Option<&'static str> {
    match path {
        [1, 0] => Some("1-0"),
        [0, 1] => Some("0-1"),
        [2, 0] => Some("2-0"),
        [0, 2] => Some("0-2"),
        [1, 1] => Some("1-1"),
        [0, 0] => Some("0-0"),
        _ => None,
    }
}
