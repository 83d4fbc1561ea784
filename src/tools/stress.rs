//! Running a user's program on the games that the workbench gives it.

mod runner;
mod workdir;

pub(crate) use runner::Runner;
