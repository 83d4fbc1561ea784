//! Snapshot tests of scenarios: small files of games, each with its events stored beside it.

mod explain;
mod listing;
mod play;
mod script;
mod snapshot_file;
mod snapshot_text;
mod suite;
mod suite_report;
mod writing;

pub(crate) use play::{Played, play};
pub(crate) use script::Scenario;
pub(crate) use suite::{SnapshotKeeper, Suite};
pub(crate) use suite_report::{Fate, SuiteReport};
pub use writing::scenario;
pub(crate) use writing::{OneGame, notation_for, text_of};
