//! Portable Draughts Notation, for every variant.
//!
//! `syntax` reads and writes the text, and knows no board. `choice` says which variant a game is, from its
//! tags (`game_type`) or by a `guess`. `meaning` then turns it into a position, whole moves (`routes`) and
//! `remarks`, which the engine judges like any other game's. `export` writes a game back,
//! and `as_written` keeps the spelling that it would lose.

mod as_written;
mod choice;
mod cursor;
pub(super) mod export;
mod game_type;
mod guess;
mod meaning;
mod notation;
mod position;
mod remarks;
pub(super) mod routes;
mod search;
pub(super) mod syntax;
mod typing;

pub(super) use as_written::AsWritten;
pub(super) use choice::Pdn;
pub(super) use game_type::names_variant;
