//! What tabletape does with games. No tool touches the terminal: `cli` prints what they return.

pub(crate) mod catalog;
pub(crate) mod checks;
pub(crate) mod compare;
pub(crate) mod convert;
pub(crate) mod fuzz;
pub(crate) mod overview;
#[cfg(feature = "cli")]
pub(crate) mod perft;
#[cfg(feature = "cli")]
pub(crate) mod processes;
pub(crate) mod recorder;
pub(crate) mod recover;
#[cfg(feature = "cli")]
pub(crate) mod referee;
pub(crate) mod report;
pub(crate) mod scenario;
#[cfg(feature = "cli")]
pub(crate) mod search;
#[cfg(feature = "cli")]
pub(crate) mod stress;
pub(crate) mod viewer;
pub(crate) mod workbench;
