//! A flight recorder and referee for tabletop games.

// The tools behind the commands are private, and only the command line calls some of them.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod batch;
#[cfg(feature = "cli")]
pub mod cli;
mod compare;
mod error;
pub mod games;
mod input;
mod kernel;
mod log;
mod report;
mod viewer;
mod words;
mod workbench;

pub use error::Error;
pub use input::{Entry, Fault, Likeness, Notated, Notation, Problem, Scanner, split_by_lines};
pub use kernel::{
    Clock, Context, Data, Ending, EventLog, Game, Heading, Misfit, Never, Priority, Reducer, Rules,
    Scheduler, Stamp, Time, simulate,
};
pub use log::LogFormat;
pub use report::{Narrate, Narrator, Objection};
pub use viewer::Draw;
pub use workbench::{EdgeCase, Random, Reached, Spotter, Workbench, shorter_lists};
