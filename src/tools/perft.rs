//! Counting the paths of legal moves from a position, on several threads.

use crate::batch::try_map;
use crate::games::draughts::{Move, Position, TooManyRoutes};
use crate::text::error::{Error, Result};

/// This many pieces of work keep every thread busy to the end.
const PIECES_OF_WORK: usize = 2000;
/// A thread takes this many pieces at a time. Pieces differ much in size, and such batches differ less.
const PIECES_PER_TURN: usize = 32;

pub(crate) struct Perft {
    /// How many plies are counted. It must be at least 1.
    pub(crate) depth: u32,
    /// Whether captures that have the same ends and take the same pieces count once.
    pub(crate) is_distinct: bool,
    pub(crate) threads: usize,
}

impl Perft {
    /// Each legal move, and how many paths start with it. `progress` hears how much is done, and of how much.
    pub(crate) fn after_each_move(
        &self,
        start: Position,
        progress: impl Fn(u64, u64) + Sync,
    ) -> Result<Vec<(Move, u64)>> {
        let (first_moves, mut depth) = (self.successors(start)?, self.depth - 1);
        let mut work: Vec<(usize, Position)> =
            first_moves.iter().map(|&(_, next)| next).enumerate().collect();
        while depth > 4 && work.len() < PIECES_OF_WORK {
            for (root, position) in std::mem::take(&mut work) {
                work.extend(self.successors(position)?.into_iter().map(|(_, next)| (root, next)));
            }
            depth -= 1;
        }
        // Neighbours are alike in size, so each turn takes its pieces from all over the list.
        let turns = work.len().div_ceil(PIECES_PER_TURN);
        let counted = try_map(self.threads, turns, |turn| {
            progress(turn as u64, turns as u64);
            let pieces = work.iter().skip(turn).step_by(turns);
            pieces
                .map(|&(root, position)| Ok((root, self.paths(position, depth)?)))
                .collect::<Result<Vec<_>>>()
        })?;
        let mut counts: Vec<(Move, u64)> = first_moves.into_iter().map(|(first, _)| (first, 0)).collect();
        counted.into_iter().flatten().for_each(|(root, paths)| counts[root].1 += paths);
        Ok(counts)
    }

    fn successors(&self, position: Position) -> Result<Vec<(Move, Position)>> {
        if self.is_distinct { position.distinct_successors() } else { position.successors() }.map_err(refusal)
    }

    fn paths(&self, position: Position, depth: u32) -> Result<u64> {
        if self.is_distinct { position.distinct_perft(depth) } else { position.perft(depth) }.map_err(refusal)
    }
}

fn refusal(cause: TooManyRoutes) -> Error {
    Error::Request(cause.to_string())
}
