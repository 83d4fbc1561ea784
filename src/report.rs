//! Reducers that turn a log into something to read.

mod census;
mod check;
mod export;
mod gather;
mod narrate;
mod state_at;
mod story;
mod verdicts;

pub(crate) use census::Counts;
pub(crate) use check::{Checker, Tally};
pub(crate) use export::Exporter;
pub(crate) use gather::Gatherer;
pub use narrate::{Narrate, Narrator, Objection};
pub(crate) use state_at::{Moment, StateAt};
pub(crate) use story::Story;
pub(crate) use verdicts::{Verdicts, one_line_verdict};
