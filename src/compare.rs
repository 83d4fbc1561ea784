//! Comparing logs: with a fresh simulation, and with each other.

mod align;
mod comparison;
mod difference;
mod digest;
mod events;
mod game_store;
mod pairing;
mod report;
mod verify;

pub(crate) use comparison::Comparison;
pub(crate) use difference::Difference;
pub(crate) use game_store::{GameStore, Watch};
pub(crate) use pairing::Pair;
pub(crate) use report::Summary;
pub(crate) use verify::{Mismatch, Verifier};
