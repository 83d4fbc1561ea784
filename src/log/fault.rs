//! What can be wrong with the content of a log, and the words for it.

use crate::kernel::Misfit;
use crate::text::error::advice;
use crate::text::words::count;
use crate::text::{Fault, Problem, Severity};

/// The code of an event that does not fit its state.
pub(crate) const IMPOSSIBLE_EVENT: &str = "impossible_event";
/// The code of bytes that pass their checksum and do not decode. `RulesFit::explain` says why.
pub(super) const UNDECODABLE: &str = "undecodable";

#[derive(Debug, thiserror::Error)]
pub(super) enum LogFault {
    #[error("event {seq} cannot happen: {misfit}")]
    ImpossibleEvent { seq: u64, misfit: Misfit },
    #[error("a log starts with a header that has `\"tabletape\":1`")]
    NoHeader,
    #[error("a second header; join logs with `tabletape record A B -o OUT`")]
    SecondHeader,
    #[error("the line is past the limit of {limit_mib} MiB")]
    LongLine { limit_mib: usize },
    #[error("the line is cut short")]
    CutLine,
    #[error("a log has one whole JSON object on each line, as `jq -c` writes them")]
    NotLines,
    #[error("the line is not JSON: {0}")]
    BadJson(String),
    #[error("the value here is not of the kind or size that belongs in its place")]
    BadShape,
    /// JSON that does not fit the rules' types.
    #[error("{0}")]
    BadValue(String),
    #[error("game {game} does not decode: {cause}")]
    Undecodable { game: u64, cause: String },
    #[error("stray bytes follow game {game}")]
    StrayBytes { game: u64 },
    #[error("an event's line needs `seq` and `time`")]
    NoStamp,
    #[error("this line should have `\"game\":{expected}`")]
    OtherGame { expected: u64 },
    #[error("this setup needs a `game` number above {previous}")]
    LowNumber { previous: u64 },
    #[error("this line is outside any game: after an `ended` event, or before a setup line")]
    OutsideGame,
    #[error("the game is cut short: its `ended` event is missing")]
    CutGame,
    #[error("the log is cut short: its `end` line is missing")]
    CutLog,
    #[error("the log goes on after its `end` line")]
    AfterEnd,
    #[error("the `end` line counts {}, but the log holds {found}", count(*.declared, "game"))]
    WrongCount { declared: u64, found: u64 },
}

impl LogFault {
    fn code(&self) -> &'static str {
        match self {
            LogFault::ImpossibleEvent { .. } => IMPOSSIBLE_EVENT,
            LogFault::NoHeader => "bad_header",
            LogFault::LongLine { .. } => "too_long",
            LogFault::CutLine | LogFault::CutLog => "cut_short",
            LogFault::Undecodable { .. } | LogFault::StrayBytes { .. } => UNDECODABLE,
            LogFault::NotLines
            | LogFault::BadJson(_)
            | LogFault::BadShape
            | LogFault::BadValue(_)
            | LogFault::NoStamp => "bad_json",
            LogFault::CutGame => "missing_end",
            LogFault::SecondHeader
            | LogFault::OtherGame { .. }
            | LogFault::LowNumber { .. }
            | LogFault::OutsideGame
            | LogFault::AfterEnd
            | LogFault::WrongCount { .. } => "bad_order",
        }
    }

    pub(super) fn in_file(self, file: &str, game: Option<u64>) -> Problem {
        let advice = matches!(self, LogFault::CutLog).then_some(advice::RECOVER);
        let is_against_rules = matches!(self, LogFault::ImpossibleEvent { .. } | LogFault::BadValue(_));
        Problem {
            game,
            advice,
            is_against_rules,
            ..Problem::new(Severity::Malformed, file, Fault::new(0, self.code(), self))
        }
    }
}

/// Whether a write that broke off could have left this problem in the last line of a JSONL log.
pub(crate) fn may_be_torn(problem: &Problem) -> bool {
    matches!(problem.code, "cut_short" | "missing_end") && !problem.is_against_rules
}
