//! Pile, the contest problem "joc7": play a card, and take the pile down to its match.

mod card;
mod contest;
mod draw;
mod engine;
mod event;
mod secrets;
mod setup;
mod state;
mod text;
mod workbench;

pub use card::Card;
pub use event::{Event, Taken};
pub use setup::{Setup, SetupError};
pub use state::State;

/// The rules of pile.
#[derive(Clone, Copy, Debug)]
pub struct Pile;
