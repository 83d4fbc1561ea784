//! Making the input on which a program fails as small as it will go: fewer games, and simpler ones.

use std::time::Duration;

use super::shrink::{Deadline, FAR_CANDIDATES, FRESH_STARTS, Oracle, Size, shrink_game};
use super::{Failure, Finding, Sample, Trial};
use crate::kernel::Game;
use crate::text::Notated;
use crate::text::error::Result;
use crate::traits::{Narrate, Workbench, shorter_lists};

/// How many candidates share a run of the program, where they can.
const SHARED_RUN: usize = 250;
/// How many games that are two changes away are tried if each needs a run of its own.
const FAR_RUNS: usize = 60;

pub(crate) struct Shrunk<R: Workbench> {
    pub(crate) failure: Failure<R>,
    /// It is false if a smaller input might have been found with more time.
    pub(crate) is_minimal: bool,
}

/// Shrinks a failure to one of the same kind, starting no run after `time_limit` except to confirm a
/// time-out. `others` gives more runs of games, among which a smaller one may fail.
pub(crate) fn shrink_failure<R: Workbench + Notated + Narrate>(
    trial: &mut Trial<'_, R>,
    failure: Failure<R>,
    others: impl Iterator<Item = Result<Vec<Sample<R>>>>,
    time_limit: Duration,
) -> Result<Shrunk<R>> {
    let finding = failure.finding();
    let mut shrinker = Shrinker { trial, finding, deadline: Deadline::after(time_limit) };
    let mut smallest = shrinker.reduce_all(&failure, others)?;
    let mut is_minimal = shrinker.has_time();
    if finding == Finding::Timeout
        && let Some(unconfirmed) = smallest
    {
        smallest = trial.judge(unconfirmed.samples)?.filter(|confirmed| confirmed.finding() == finding);
        is_minimal &= smallest.is_some();
    }
    Ok(Shrunk { failure: smallest.unwrap_or(failure), is_minimal })
}

struct Shrinker<'a, 'p, R: Workbench> {
    trial: &'a mut Trial<'p, R>,
    finding: Finding,
    deadline: Deadline,
}

/// A smaller failure, if one was found.
type Found<R> = Result<Option<Failure<R>>>;

impl<R: Workbench + Notated + Narrate> Shrinker<'_, '_, R> {
    fn reduce_all(
        &mut self,
        failure: &Failure<R>,
        mut others: impl Iterator<Item = Result<Vec<Sample<R>>>>,
    ) -> Found<R> {
        let mut best = self.reduce(failure)?;
        if best.as_ref().unwrap_or(failure).samples.len() > 1 || !self.can_share_runs() || !self.has_time() {
            return Ok(best);
        }
        let mut starts = failure.wrongly_answered();
        while starts.len() < FRESH_STARTS
            && self.has_time()
            && let Some(batch) = others.next()
        {
            starts.extend(self.fails(batch?)?.iter().flat_map(Failure::wrongly_answered));
        }
        for start in Sample::smallest_first(&starts).take(FRESH_STARTS) {
            let Some(alone) = self.fails(vec![start])? else { continue };
            let reduced = self.reduce(&alone)?.unwrap_or(alone);
            if reduced.samples[0].size() < best.as_ref().unwrap_or(failure).samples[0].size() {
                best = Some(reduced);
            }
        }
        Ok(best)
    }

    fn reduce(&mut self, failure: &Failure<R>) -> Found<R> {
        let mut best = None;
        while let Some(smaller) = self.step(best.as_ref().unwrap_or(failure))? {
            best = Some(smaller);
        }
        Ok(best)
    }

    fn step(&mut self, failure: &Failure<R>) -> Found<R> {
        if let Some(fewer) = self.fewer_games(failure)? {
            return Ok(Some(fewer));
        }
        for place in (0..failure.samples.len()).rev() {
            let (samples, deadline) = (&failure.samples[..], self.deadline);
            let mut oracle = InPlace { shrinker: self, samples, place, failure: None };
            let Game { setup, inputs, .. } = samples[place].game.clone();
            shrink_game(Game::new(setup, inputs), &mut oracle, deadline)?;
            if oracle.failure.is_some() {
                return Ok(oracle.failure);
            }
        }
        Ok(None)
    }

    fn fewer_games(&mut self, Failure { samples, wrong, .. }: &Failure<R>) -> Found<R> {
        let alone = wrong.iter().take(3).map(|&place| samples[place..=place].to_vec());
        // A program that keeps state by mistake usually needs only the game before.
        let after_another = wrong.first().map(|&place| samples[place.saturating_sub(1)..=place].to_vec());
        let lists = alone.chain(after_another).chain(shorter_lists(samples));
        self.first_failing(lists.filter(|list| (1..samples.len()).contains(&list.len())))
    }

    /// The first of `games` that still fails when it takes this place among `samples`.
    fn first_failing_in_place(
        &mut self,
        samples: &[Sample<R>],
        place: usize,
        games: Vec<Game<R>>,
    ) -> Found<R> {
        let in_time = games.into_iter().take_while(|_| self.has_time());
        let mut candidates: Vec<Sample<R>> =
            in_time.filter_map(|game| self.trial.contest.admit(game).ok()?.ok()).collect();
        if samples.len() > 1 || !self.can_share_runs() {
            let in_place =
                |simpler: Sample<R>| [&samples[..place], &[simpler], &samples[place + 1..]].concat();
            return self.first_failing(candidates.into_iter().map(in_place));
        }
        while !candidates.is_empty() {
            let batch: Vec<Sample<R>> = candidates.drain(..candidates.len().min(SHARED_RUN)).collect();
            let Some(shared) = self.run(batch)? else { continue };
            // After a crash there is no telling which games were answered wrongly.
            let suspects =
                if shared.wrong.is_empty() { (0..shared.samples.len()).collect() } else { shared.wrong };
            let alone = suspects.into_iter().map(|suspect| vec![shared.samples[suspect].clone()]);
            if let Some(failure) = self.first_failing(alone)? {
                return Ok(Some(failure));
            }
        }
        Ok(None)
    }

    fn first_failing(&mut self, mut lists: impl Iterator<Item = Vec<Sample<R>>>) -> Found<R> {
        while self.has_time()
            && let Some(list) = lists.next()
        {
            if let Some(failure) = self.fails(list)? {
                return Ok(Some(failure));
            }
        }
        Ok(None)
    }

    fn fails(&mut self, samples: Vec<Sample<R>>) -> Found<R> {
        Ok(self.run(samples)?.filter(|failure| failure.finding() == self.finding))
    }

    fn run(&mut self, samples: Vec<Sample<R>>) -> Found<R> {
        if !self.has_time() {
            return Ok(None);
        }
        let Trial { timeout, slowest_pass, .. } = *self.trial;
        // Waiting out every hang in full would leave time for only a few steps.
        let short_timeout = (timeout / 20).max(slowest_pass * 3).max(Duration::from_millis(200)).min(timeout);
        self.trial
            .judge_within(samples, if self.finding == Finding::Timeout { short_timeout } else { timeout })
    }

    /// Only a wrong answer shows which game of several is at fault.
    fn can_share_runs(&self) -> bool {
        self.finding == Finding::WrongAnswer && !R::ONE_GAME_PER_RUN
    }

    fn has_time(&self) -> bool {
        self.deadline.has_time()
    }
}

/// Judges simpler games in the place of one game of a failing run.
struct InPlace<'s, 'a, 'p, R: Workbench> {
    shrinker: &'s mut Shrinker<'a, 'p, R>,
    samples: &'s [Sample<R>],
    place: usize,
    /// The failure with the simplest game so far.
    failure: Option<Failure<R>>,
}

impl<R: Workbench + Notated + Narrate> Oracle<R> for InPlace<'_, '_, '_, R> {
    fn size(&self, game: &Game<R>) -> Option<Size> {
        Size::in_notation(R::CONTEST, game)
    }

    fn most_far(&self) -> usize {
        if self.samples.len() == 1 && self.shrinker.can_share_runs() { FAR_CANDIDATES } else { FAR_RUNS }
    }

    fn first_kept(&mut self, games: Vec<Game<R>>) -> Result<Option<Game<R>>> {
        let found = self.shrinker.first_failing_in_place(self.samples, self.place, games)?;
        Ok(found.map(|failure| self.failure.insert(failure).samples[self.place].game.clone()))
    }
}
