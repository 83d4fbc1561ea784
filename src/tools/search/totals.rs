//! The sums of `stats`.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use super::Found;
use crate::kernel::Clock;
use crate::text::words::{clipped, put};
use crate::traits::Victor;

/// Nearly every game of pile has a verdict of its own, so only this many are listed.
const MOST_ROWS: usize = 1000;
const LONGEST_TEXT: usize = 100;

#[derive(Clone, Copy, Default, Serialize)]
pub(crate) struct Results {
    pub(crate) games: u64,
    pub(crate) white_wins: u64,
    pub(crate) black_wins: u64,
    pub(crate) draws: u64,
}

impl Results {
    fn count(&mut self, victor: Option<Victor>) {
        self.games += 1;
        self.white_wins += u64::from(victor == Some(Victor::White));
        self.black_wins += u64::from(victor == Some(Victor::Black));
        self.draws += u64::from(victor == Some(Victor::Neither));
    }
}

/// How often each text occurs. Past the first thousand, a text is only a hash until it occurs again.
#[derive(Default)]
pub(crate) struct Tally {
    counts: HashMap<u64, u64>,
    texts: HashMap<u64, String>,
}

impl Tally {
    fn add(&mut self, text: &str, count: u64) {
        let hash = xxh3_64(text.as_bytes());
        let total = self.counts.entry(hash).or_default();
        *total += count;
        if *total > 1 || self.texts.len() < MOST_ROWS {
            self.texts.entry(hash).or_insert_with(|| clipped(text, LONGEST_TEXT));
        }
    }

    /// The commonest texts with their counts, and then the count of all others.
    pub(crate) fn commonest_first(&self, most_rows: usize) -> Vec<(String, u64)> {
        let mut rows: Vec<(String, u64)> =
            self.texts.iter().map(|(hash, text)| (text.clone(), self.counts[hash])).collect();
        rows.sort_unstable_by(|(text, count), (other_text, other_count)| {
            (other_count, text).cmp(&(count, other_text))
        });
        rows.truncate(most_rows.min(MOST_ROWS));
        // Long texts may differ only where they are clipped.
        let mut uses = HashMap::new();
        for (text, _) in &mut rows {
            let uses = *uses.entry(text.clone()).and_modify(|uses| *uses += 1).or_insert(1);
            if uses > 1 {
                put!(text, " ({uses})");
            }
        }
        let others = self.counts.values().sum::<u64>() - rows.iter().map(|(_, count)| count).sum::<u64>();
        rows.extend((others > 0).then(|| ("(others)".to_owned(), others)));
        rows
    }
}

/// The lengths of the games. A game's length is the time of its last event.
#[derive(Clone, Copy)]
pub(crate) struct Lengths {
    pub(crate) least: u64,
    pub(crate) most: u64,
    sum: u64,
    games: u64,
}

impl Lengths {
    pub(crate) fn mean(self) -> f64 {
        self.sum as f64 / self.games as f64
    }
}

#[derive(Default)]
pub(crate) struct Totals {
    pub(crate) results: Results,
    /// How many games are between White and Black.
    pub(crate) board_games: u64,
    /// The keys are a variant's name and a move.
    next_moves: BTreeMap<(&'static str, String), Results>,
    pub(crate) verdicts: Tally,
    pub(crate) winners: Tally,
    pub(crate) events: Tally,
    /// The lengths of the games that are counted in turns, and then of those counted in milliseconds.
    pub(crate) lengths: [Option<Lengths>; 2],
}

impl Totals {
    pub(crate) fn add(&mut self, found: Found, clock: Clock, is_board_game: bool) {
        let Some(game) = found.summary else { return };
        self.results.count(game.victor);
        self.board_games += u64::from(is_board_game);
        if let Some(next) = game.next_move {
            self.next_moves.entry(next).or_default().count(game.victor);
        }
        self.verdicts.add(&game.verdict, 1);
        if !is_board_game {
            self.winners.add(game.winner.as_deref().unwrap_or("nobody"), 1);
        }
        game.events.iter().for_each(|(kind, count)| self.events.add(kind, *count));
        let ticks = game.length.ticks();
        let lengths = self.lengths[usize::from(clock != Clock::Turns)].get_or_insert(Lengths {
            least: ticks,
            most: 0,
            sum: 0,
            games: 0,
        });
        *lengths = Lengths {
            least: lengths.least.min(ticks),
            most: lengths.most.max(ticks),
            sum: lengths.sum.saturating_add(ticks),
            games: lengths.games + 1,
        };
    }

    /// Each next move with its variant's name and its results, sorted by variant and then commonest first.
    pub(crate) fn next_moves(&self) -> Vec<(&str, &str, Results)> {
        let mut rows: Vec<_> = self
            .next_moves
            .iter()
            .map(|((variant, next), &results)| (*variant, next.as_str(), results))
            .collect();
        rows.sort_by_key(|&(variant, _, results)| (variant, std::cmp::Reverse(results.games)));
        rows
    }
}
