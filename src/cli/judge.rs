//! The `judge` command.

use std::path::PathBuf;

use super::catalog::Catalog;
use super::flags::{Destination, InputFlags};
use super::skipping::Skipping;
use super::{Exit, replay};
use crate::text::error::Result;

pub(super) const EXAMPLES: &str = "Examples:
  tabletape judge speed.in
  tabletape judge --rules pile < joc7.in > joc7.out
  tabletape judge speed.in --set left-ms=600";

#[derive(clap::Args)]
pub(super) struct Args {
    /// Contest text, PDN or logs, or folders of them
    #[arg(default_value = "-", value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    input_flags: InputFlags,
    #[command(flatten)]
    destination: Destination,
}

pub(super) fn run<C: Catalog>(
    Args { files, input_flags, destination }: Args,
    threads: usize,
) -> Result<Exit> {
    replay::run::<C>(
        replay::Args {
            files,
            format: Some(replay::Format::Verdict),
            at: None,
            at_time: None,
            unchecked: false,
            seat: None,
            skipping: Skipping::default(),
            input_flags,
            destination,
        },
        threads,
    )
}
