//! Comparing logs: with a fresh simulation, and with each other.

mod align;
mod candidates;
mod comparison;
mod difference;
mod digest;
mod divergence;
mod event_rows;
mod events;
mod game_store;
mod pairing;
mod rarity;
mod report;
mod rerun;
mod sketch;
mod stored_game;
mod summary;
mod table;
mod uncompared;
mod verify;

pub(crate) use comparison::{Comparison, ComparisonFlags, settings_line};
pub(crate) use difference::{Depth, Difference};
pub(crate) use digest::EventOrder;
pub(crate) use game_store::{GameStore, ProblemListener};
pub(crate) use rerun::{RerunFlags, compare_with_rerun};
pub(crate) use sketch::encoded;
pub(crate) use summary::Summary;
pub use summary::{Departure, Example};
pub(crate) use table::Pair;
pub use verify::Mismatch;
pub(crate) use verify::Verifier;
