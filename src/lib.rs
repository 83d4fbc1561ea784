//! A flight recorder and referee for tabletop games.

mod kernel;

pub use kernel::{
    Clock, Context, Data, Ending, EventLog, Game, Heading, Misfit, Never, Priority, Reducer, Rules,
    Scheduler, Stamp, Time, simulate,
};
