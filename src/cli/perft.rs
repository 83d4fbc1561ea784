//! The `perft` command.

use std::path::Path;
use std::sync::Mutex;

use super::Exit;
use super::console::Progress;
use super::flags::{Destination, whole_number};
use crate::games::draughts::{Position, Variant};
use crate::text::error::{Error, Result};
use crate::tools::perft::Perft;

pub(super) const EXAMPLES: &str = "Examples:
  tabletape perft 10
  tabletape perft 9 --variant international --distinct
  tabletape perft 7 --fen W:W5,6,7,8:B25,26,27,28 --divide";

#[derive(clap::Args)]
pub(super) struct Args {
    /// How many plies
    #[arg(value_parser = whole_number(0_u32..=64), allow_negative_numbers = true)]
    depth: u32,
    /// The variant of draughts, such as international or russian
    #[arg(long, value_name = "NAME", default_value = "english")]
    variant: Variant,
    /// The position [default: the start]
    #[arg(long)]
    fen: Option<String>,
    /// First list the count after each move
    #[arg(long)]
    divide: bool,
    /// Count captures that have the same ends and take the same pieces once
    #[arg(long)]
    distinct: bool,
    #[command(flatten)]
    destination: Destination,
}

pub(super) fn run(args: Args, threads: usize) -> Result<Exit> {
    let start = args
        .fen
        .as_ref()
        .map_or(Ok(Position::start(args.variant)), |fen| Position::from_fen(args.variant, fen));
    let start = start.map_err(|cause| {
        Error::Request(format!("--fen is not a position of {} draughts: {cause}", args.variant))
    })?;
    let mut out = args.destination.open_text(&[] as &[&Path])?;
    let mut total = 1;
    if args.depth > 0 {
        let progress = Mutex::new(Progress::of_items());
        let counts = Perft { depth: args.depth, is_distinct: args.distinct, threads }.after_each_move(
            start,
            move |done, all| {
                if let Ok(mut progress) = progress.try_lock() {
                    progress.show(done, Some(all));
                }
            },
        )?;
        for (first, paths) in counts.iter().filter(|_| args.divide) {
            out.print(&format!("{} {paths}\n", start.spell(first)))?;
        }
        total = counts.iter().map(|(_, paths)| paths).sum();
    }
    out.print(&format!("{total}\n"))?;
    out.finish(Exit::Done)
}
