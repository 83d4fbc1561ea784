//! What PDN means in English checkers. Its syntax is in [`crate::pdn`].
//!
//! `meaning` turns a game as it is written into a position, full moves and notes, which the engine
//! then judges like any other game's. `routes`, `cursor` and `remarks` do their part of that for any
//! `Board`, and `english` is the board that they are used with.

mod board;
mod cursor;
mod english;
mod export;
mod meaning;
mod notation;
mod remarks;
mod routes;
mod variant;

#[cfg(feature = "cli")]
pub(crate) use english::complete_move;
pub(super) use export::tag_lines;
pub(super) use notation::Pdn;
