//! The event-sourced core, which knows no game, file or terminal.
//!
//! An engine ([`Rules`]) is woken by the [`Scheduler`], decides which events happen, and emits
//! them through a [`Context`]. Each event is applied to the state and shown to a [`Reducer`].

pub(crate) mod bounded;
mod bug;
mod game;
mod inputs;
mod invariant;
mod live;
mod playback;
mod reducer;
mod rules;
mod scheduler;
mod secrets;
mod simulation;
mod time;
mod timed;
mod upgrade;

pub use bug::BugKind;
pub(crate) use bug::{Bug, caught};
pub use game::{Ending, Game, Heading};
pub(crate) use inputs::{InputRecovery, recover_instant};
pub(crate) use invariant::InvariantCheck;
pub use live::{LiveGame, Unplayable};
pub(crate) use playback::{EventOrderCheck, MAX_EVENTS_PER_INSTANT, Playback};
pub use reducer::{EventLog, Reducer};
pub use rules::{Data, Misfit, Never, Rules};
pub use scheduler::{Priority, Scheduler};
pub use secrets::{Secret, Secrets};
pub(crate) use simulation::Simulation;
pub use simulation::{Context, simulate};
pub use time::{Clock, Stamp, Time};
pub use timed::{Timed, Timing};
pub(crate) use timed::{first_backward, set_times, time_of};
pub use upgrade::Upgrade;
