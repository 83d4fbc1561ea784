//! `gen --covering`: a set that reaches every edge case, and tests every point of the rules.

use std::collections::{HashMap, VecDeque};

use super::set_cover::{Candidate, choose};
use super::{Generator, Sample};
use crate::batch::try_map;
use crate::text::Notated;
use crate::text::error::{Error, Result};
use crate::traits::{EdgeCase, Narrate, Random, TestGame, Workbench};

/// The documentation of [`Workbench::test_games`] promises these three numbers.
const ROUNDS: usize = 1000;
const MOST_GAMES: usize = 300;
const MOST_RUNS: usize = 40;
/// A test game becomes a candidate only if one of its points has fewer candidates than this.
const KEPT_PER_POINT: u32 = 40;

impl<R: Workbench + Notated + Narrate> Generator<'_, R> {
    /// Returns the covering set, and the edge cases that it does not reach. The first `pool` generated games
    /// are searched for edge cases.
    pub(crate) fn covering(&self, pool: u64) -> Result<(Vec<Sample<R>>, Vec<EdgeCase>)> {
        let (cases, mut points) = (self.contest.wanted_cases(), Points::default());
        let mut offered: Vec<(Sample<R>, Vec<usize>)> =
            self.samples(0..pool)?.into_iter().map(|sample| (sample, Vec::new())).collect();
        for TestGame { game, points: hashes } in self.test_games()? {
            let numbers = points.numbers_of(&hashes);
            if points.lacks_games_for(&numbers)
                && let Ok(sample) =
                    self.contest.admit(game).map_err(|bug| Error::from(bug).in_file("a test game"))?
            {
                points.count(&numbers);
                offered.push((sample, numbers));
            }
        }
        let candidates: Vec<Candidate<'_>> = offered
            .iter()
            .map(|(sample, points)| Candidate {
                cases: (0..cases.len()).filter(|&case| sample.reached.contains(cases[case])).collect(),
                points,
                size: sample.text.len(),
            })
            .collect();
        let most = if R::ONE_GAME_PER_RUN { MOST_RUNS } else { MOST_GAMES };
        let chosen: Vec<Sample<R>> =
            choose(&candidates, most).into_iter().map(|index| offered[index].0.clone()).collect();
        let is_missed = |case: &EdgeCase| !chosen.iter().any(|sample| sample.reached.contains(*case));
        Ok((in_order(&chosen), cases.into_iter().filter(is_missed).collect()))
    }

    fn test_games(&self) -> Result<impl Iterator<Item = TestGame<R>>> {
        let rounds = try_map(self.threads, ROUNDS, |round| {
            // These streams are numbered from the top, so that they differ from those of the aimed games.
            let mut random = Random::new(self.seed, u64::MAX - round as u64);
            Ok(self.contest.test_games(round, &mut random))
        })?;
        Ok(rounds.into_iter().flatten())
    }
}

/// Orders the games from the smallest. But if one run has them all, small and large games alternate, so that
/// any state which a program keeps from one game shows in the next.
fn in_order<R: Workbench + Notated>(samples: &[Sample<R>]) -> Vec<Sample<R>> {
    let mut ascending: VecDeque<Sample<R>> = Sample::smallest_first(samples).collect();
    let is_large = |place: usize| place % 2 == 1 && !R::ONE_GAME_PER_RUN;
    let take = |place: usize| if is_large(place) { ascending.pop_back() } else { ascending.pop_front() };
    (0..samples.len()).filter_map(take).collect()
}

/// Numbers the points in the order in which they are met, and counts the games that are kept for each.
#[derive(Default)]
struct Points {
    numbers: HashMap<u64, usize>,
    kept: Vec<u32>,
}

impl Points {
    fn numbers_of(&mut self, hashes: &[u64]) -> Vec<usize> {
        let mut numbers = Vec::new();
        for &hash in hashes {
            let next = self.numbers.len();
            numbers.push(*self.numbers.entry(hash).or_insert(next));
        }
        self.kept.resize(self.numbers.len(), 0);
        numbers.sort_unstable();
        numbers.dedup();
        numbers
    }

    fn lacks_games_for(&self, numbers: &[usize]) -> bool {
        numbers.iter().any(|&point| self.kept[point] < KEPT_PER_POINT)
    }

    fn count(&mut self, numbers: &[usize]) {
        numbers.iter().for_each(|&point| self.kept[point] += 1);
    }
}
