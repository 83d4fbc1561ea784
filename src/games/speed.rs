//! Speed: two robots race, in simulated time, to get rid of their cards.

mod card;
mod contest;
mod draw;
mod engine;
mod event;
mod robot;
mod secrets;
mod settings;
mod setup;
mod state;
mod text;
mod workbench;

pub use card::{Card, ParseCardError};
pub use event::{Action, Event};
pub use settings::Settings;
pub use setup::{Setup, SetupError};
pub use state::State;

/// The rules of Speed.
#[derive(Clone, Copy, Debug)]
pub struct Speed;
