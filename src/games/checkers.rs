//! English (American) checkers on 8×8.

mod contest;
mod draw;
mod engine;
mod event;
mod explain;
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
pub(crate) use {explain::explain_refusal, pdn::complete_move, text::describe_board};

/// The rules of checkers.
#[derive(Clone, Copy, Debug)]
pub struct Checkers;
