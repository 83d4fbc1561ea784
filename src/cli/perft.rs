//! `perft`.

use std::convert::Infallible;
use std::path::Path;
use std::sync::Mutex;

use super::Exit;
use super::console::Progress;
use super::flags::Destination;
use super::output::Output;
use crate::error::Result;
use crate::games::checkers::Position;
use crate::threads;

/// Enough pieces of work to keep every thread busy to the end.
const PIECES_OF_WORK: usize = 2000;

pub(super) const EXAMPLES: &str = "Examples:
  tabletape perft 10
  tabletape perft 7 --fen W:W5,6,7,8:B25,26,27,28 --divide";

#[derive(clap::Args)]
pub(super) struct Args {
    /// How many plies
    #[arg(value_parser = clap::value_parser!(u32).range(0..=64))]
    depth: u32,
    /// The position [default: the start]
    #[arg(long)]
    fen: Option<Position>,
    /// First list the count after each move
    #[arg(long)]
    divide: bool,
    #[command(flatten)]
    destination: Destination,
}

pub(super) fn run(args: Args, threads: usize) -> Result<Exit> {
    let mut out = Output::open(args.destination.output.as_deref(), &[] as &[&Path])?;
    let start = args.fen.unwrap_or(Position::START);
    let mut total = 1;
    if args.depth > 0 {
        let moves = start.legal_moves();
        let positions: Vec<Position> = moves.iter().filter_map(|first| start.after(first)).collect();
        let counts = count_from_each(&positions, args.depth - 1, threads);
        for (first, paths) in moves.iter().zip(&counts).filter(|_| args.divide) {
            out.print(&format!("{first} {paths}\n"))?;
        }
        total = counts.iter().sum();
    }
    out.print(&format!("{total}\n"))?;
    out.finish(Exit::Done)
}

fn count_from_each(positions: &[Position], mut depth: u32, threads: usize) -> Vec<u64> {
    let mut work: Vec<(usize, Position)> = positions.iter().copied().enumerate().collect();
    while depth > 4 && work.len() < PIECES_OF_WORK {
        let deeper = |(root, position): (usize, Position)| {
            position.legal_moves().into_iter().filter_map(move |next| Some((root, position.after(&next)?)))
        };
        work = work.into_iter().flat_map(deeper).collect();
        depth -= 1;
    }
    let progress = Mutex::new(Progress::of_items());
    let Ok(paths) = threads::try_map(threads, work.len(), |index| {
        if let Ok(mut progress) = progress.try_lock() {
            progress.show(index as u64, Some(work.len() as u64));
        }
        let (_, position) = work[index];
        Ok::<u64, Infallible>(position.perft(depth))
    });
    let mut counts = vec![0; positions.len()];
    work.iter().zip(paths).for_each(|(&(root, _), paths)| counts[root] += paths);
    counts
}
