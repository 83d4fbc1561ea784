//! English (American) checkers on 8×8.

mod contest;
mod draw;
mod engine;
mod event;
mod fen;
mod movegen;
mod moves;
mod notes;
mod pdn;
mod perft;
mod rejection;
mod setup;
mod square;
mod state;
mod text;
mod workbench;

pub use event::Event;
pub use fen::FenError;
pub use moves::{Move, ParseMoveError};
pub use notes::Notes;
pub use rejection::Reason;
pub use setup::{Piece, Position, PositionError, Side};
pub use square::Square;
pub use state::State;
#[cfg(feature = "cli")]
pub(crate) use {
    pdn::complete_move,
    text::{describe_board, explain_refusal},
};

/// The rules of checkers.
#[derive(Clone, Copy, Debug)]
pub struct Checkers;
