//! Comparing logs: with a fresh simulation, and with each other.

mod align;
mod difference;
mod events;
mod pairing;
mod report;
mod spool;
mod verify;

pub(crate) use difference::Difference;
pub(crate) use pairing::{Pair, pair_games};
pub(crate) use report::{Sides, Summary};
pub(crate) use spool::Spool;
pub(crate) use verify::{Mismatch, Verifier};
