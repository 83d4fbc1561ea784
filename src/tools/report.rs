//! Reducers that turn a log into something to read.

mod check;
mod counts;
mod export;
mod fen_lines;
mod state_at;
mod story;
mod verdicts;

pub(crate) use check::{Checker, Tally};
pub(crate) use counts::Counts;
pub(crate) use export::{Exporter, expect_lines, exported};
pub(crate) use fen_lines::FenLines;
pub(crate) use state_at::{Moment, StateAt};
pub(crate) use story::Story;
pub(crate) use verdicts::{IMPOSSIBLE_VERDICT, Verdicts, one_line_verdict};
