//! What a search wants of each game, and what it gets.

use std::sync::Arc;

use super::duplicates::GameKey;
use crate::kernel::Time;
use crate::log::{HeldGame, LogFormat};
use crate::text::Notation;
use crate::traits::{Narrate, Victor};

/// What is wanted of a game that passes.
pub(crate) enum Wanted<R: Narrate> {
    Count,
    List,
    Totals,
    Log(LogFormat),
    Text(&'static dyn Notation<R>),
}

/// A game that has passed, or that may yet. It has only what is [`Wanted`].
#[derive(Default)]
pub(crate) struct Found {
    pub(crate) number: u64,
    /// Whether the game passes every filter, before `--unique` and `--invert` are applied.
    pub(super) passes: bool,
    /// The key that identifies duplicates. It is set only under `--unique`.
    pub(super) key: Option<GameKey>,
    /// The event at which the game passed the last of its filters on positions and events. `time` is the time
    /// of that, or else the ply at which `--moves` ends.
    pub(crate) seq: Option<u64>,
    pub(crate) time: Option<Time>,
    pub(crate) title: Option<String>,
    pub(crate) tags: Vec<(String, String)>,
    /// The game's result in checkers and draughts, and its verdict under other rules.
    pub(crate) result: String,
    pub(super) summary: Option<Box<Summary>>,
    pub(crate) written: Option<Written>,
}

pub(crate) enum Written {
    Log(Box<HeldGame>),
    Text { text: Result<String, String>, has_notes: bool },
}

/// What the totals need of a game.
pub(super) struct Summary {
    pub(super) verdict: String,
    /// The winner that the game's last event names, if it names one.
    pub(super) winner: Option<String>,
    pub(super) victor: Option<Victor>,
    pub(super) length: Time,
    pub(super) events: Vec<(Arc<str>, u64)>,
    /// The name of the game's variant, and the move that was played next.
    pub(super) next_move: Option<(&'static str, String)>,
}
