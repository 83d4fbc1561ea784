//! Move numbers.

use std::fmt::Display;

use super::fen::FenCounters;
use super::moves::Spelling;
use crate::text::words::put;

/// Counts the moves of a line, in order to number them.
#[derive(Clone, Copy)]
pub(crate) struct MoveCounter {
    /// How many moves have been passed.
    pub(crate) plies: u64,
    second_side_began: bool,
    /// The number of the line's first move.
    pub(crate) first_number: u32,
}

impl MoveCounter {
    /// Starts counting a line. The second side is the one that does not start a usual game, and a line that
    /// it begins starts with `1...`.
    pub(crate) fn new(second_side_begins: bool) -> MoveCounter {
        MoveCounter { plies: 0, second_side_began: second_side_begins, first_number: 1 }
    }

    /// Appends the next move, with its number if it needs one. The second side's move needs one only
    /// if it is interrupted: if it does not stand straight after the first side's.
    pub(super) fn write_move(self, spelling: &Spelling, is_interrupted: bool, out: &mut String) {
        if !spelling.is_writable() {
            return write_as_command(spelling, out);
        }
        let half_moves = self.plies + u64::from(self.second_side_began);
        let number = half_moves / 2 + u64::from(self.first_number);
        match half_moves % 2 {
            0 => put!(out, "{number}. {spelling}"),
            _ if is_interrupted => put!(out, "{number}... {spelling}"),
            _ => put!(out, "{spelling}"),
        }
    }
}

/// A move number as a text has it.
#[derive(Clone, Copy)]
pub(crate) struct MoveNumber {
    pub(crate) number: u64,
    pub(crate) has_ellipsis: bool,
}

/// Takes a move number such as `17.` or `17...`, or a bare ellipsis, off the end of a text.
pub(crate) fn split_move_number(text: &str) -> (&str, Option<MoveNumber>) {
    let undotted = text.trim_end_matches(['.', '…', ' ', '\t', '\n']);
    let rest = undotted.trim_end_matches(|digit: char| digit.is_ascii_digit());
    let dots = &text[undotted.len()..];
    let has_ellipsis = dots.contains("..") || dots.contains('…');
    // The digits may be the last square of a move.
    let is_number =
        dots.starts_with(['.', '…']) && !rest.ends_with(|end: char| end.is_alphabetic() || end == '-');
    match undotted[rest.len()..].parse() {
        Ok(number) if is_number => (rest, Some(MoveNumber { number, has_ellipsis })),
        _ => (if has_ellipsis { undotted } else { text }, None),
    }
}

/// Renumbers the moves in a remark of a game that starts at move `first`, as if the game and each setup
/// started at move 1.
pub(crate) fn numbered_from_one(remark: &str, mut first: u32) -> String {
    let (mut text, mut is_in_comment, mut outer_firsts) = (String::new(), false, Vec::new());
    for word in remark.split_inclusive([' ', '(', ')', '{', '}', '.']) {
        let number = word.strip_suffix('.').and_then(|digits| digits.parse::<u64>().ok());
        match (number, word.split_once("\"/")) {
            _ if is_in_comment => text.push_str(word),
            (Some(number), _) => put!(&mut text, "{}.", number.saturating_sub(u64::from(first) - 1)),
            (_, Some((fen, rest))) => {
                let counters = FenCounters::of(fen);
                text.extend([fen.trim_end_matches(&counters.to_string()), "\"/", rest]);
                first = counters.first_move();
            }
            _ => text.push_str(word),
        }
        match word.chars().next_back() {
            Some(brace @ ('{' | '}')) => is_in_comment = brace == '{',
            Some('(') if !is_in_comment => outer_firsts.push(first),
            Some(')') if !is_in_comment => first = outer_firsts.pop().unwrap_or(first),
            _ => {}
        }
    }
    text
}

/// A move that the grammar cannot express is written in a comment, between these two strings.
pub(super) const MOVE_COMMAND: [&str; 2] = ["[%move ", "]"];

pub(super) fn write_as_command(unwritable: &dyn Display, out: &mut String) {
    let [opening, closing] = MOVE_COMMAND;
    put!(out, "{{{opening}{unwritable}{closing}}}");
}
