//! Two inputs, read and paired. `diff`, `view` and golden tests all start here.

use std::collections::HashSet;

use serde_json::Value;

use super::divergence::are_same;
use super::events::changes;
use super::game_store::count_unreadable;
use super::pairing::pair_games;
use super::sketch::Sketch;
use super::uncompared::{Holes, take_uncompared};
use super::{Depth, Difference, EventOrder, GameStore, Pair, ProblemListener};
use crate::batch::{Options, Selection, Source, try_map};
use crate::kernel::Rules;
use crate::text::error::{Error, Result};
use crate::text::settings::{self, Assignment};
use crate::text::words::{clipped, count, join, put_line};
use crate::text::{Notated, Problem, Severity};
use crate::traits::Narrate;

/// How many warnings of one input wait until it is known which games are selected.
const MOST_HELD_WARNINGS: usize = 100_000;
const PAIRS_PER_TURN: usize = 128;

#[derive(Default)]
pub(crate) struct ComparisonFlags<'a> {
    /// The settings of `--set`, which apply to both inputs.
    pub(crate) set: &'a [Assignment],
    /// The settings of `--set-b`, under which B alone is simulated.
    pub(crate) set_b: &'a [Assignment],
    pub(crate) order: EventOrder,
    /// The selection in these options picks games of A, and each brings its partner.
    pub(crate) options: Options,
}

pub(crate) struct Comparison<R: Rules> {
    pub(crate) a: GameStore<R>,
    pub(crate) b: GameStore<R>,
    /// The pairs are in A's order, with each added game where it comes in B.
    pub(crate) pairs: Vec<Pair>,
    /// The games of one input that stand where the other cannot be read.
    uncompared: Vec<Pair>,
    order: EventOrder,
    threads: usize,
}

impl<R: Narrate + Notated> Comparison<R> {
    pub(crate) fn read(
        sources: [Source; 2],
        flags: &ComparisonFlags<'_>,
        watches: [ProblemListener<'_>; 2],
    ) -> Result<Comparison<R>> {
        let selection = &flags.options.selection;
        if selection.is_all() {
            let mut comparison = Comparison::read_whole(sources, flags, watches)?;
            return comparison.settle().map(|()| comparison);
        }
        // A game's partner may be anywhere, so both inputs are read whole.
        let ([mut watch_a, mut watch_b], [mut held_a, mut held_b]) = (watches, [Vec::new(), Vec::new()]);
        let holding = [hold_problems(&mut watch_a, &mut held_a), hold_problems(&mut watch_b, &mut held_b)];
        let mut comparison = Comparison::read_whole(sources, flags, holding)?;
        comparison.select(selection, &mut held_a, &mut held_b)?;
        watch_a(&held_a, 0).and_then(|()| watch_b(&held_b, 0))?;
        comparison.settle().map(|()| comparison)
    }

    /// As [`read`](Comparison::read), for a caller that shows no progress and no warnings.
    pub(crate) fn read_quietly(sources: [Source; 2], flags: &ComparisonFlags<'_>) -> Result<Comparison<R>> {
        let ignore = || -> ProblemListener<'_> { Box::new(|_, _| Ok(())) };
        Comparison::read(sources, flags, [ignore(), ignore()])
    }

    fn read_whole(
        [a, b]: [Source; 2],
        flags: &ComparisonFlags<'_>,
        [watch_a, watch_b]: [ProblemListener<'_>; 2],
    ) -> Result<Comparison<R>> {
        let (order, options) =
            (flags.order, Options { selection: Selection::default(), ..flags.options.clone() });
        let [settings_a, settings_b] = settings_of::<R>(&a, &b, flags.set)?;
        let changed_b = settings::assigned::<R>(&settings_b, flags.set_b).map_err(Error::Request)?;
        let a = GameStore::<R>::read(a, &settings_a, None, &options, watch_a)?;
        let b = GameStore::<R>::read(
            b,
            &settings_b,
            (!flags.set_b.is_empty()).then_some(&changed_b),
            &options,
            watch_b,
        )?;
        let mut pairs = pair_games(
            &a.games,
            &b.games,
            [&mut |index| Sketch::of(a.open(index)?), &mut |index| Sketch::of(b.open(index)?)],
        )?;
        let uncompared = take_uncompared(&mut pairs, &Holes::of(&a), &Holes::of(&b));
        Ok(Comparison { a, b, pairs, uncompared, order, threads: options.threads })
    }

    /// Marks the pairs that have changed.
    fn settle(&mut self) -> Result<()> {
        let settled = |&pair: &Pair| match pair.indices() {
            (Some(in_a), Some(in_b)) if !self.are_same(in_a, in_b)? => Ok(Pair::Changed(in_a, in_b)),
            _ => Ok(pair),
        };
        self.pairs = map_pairs(self.threads, &self.pairs, &settled)?;
        Ok(())
    }

    fn are_same(&self, in_a: usize, in_b: usize) -> Result<bool> {
        let (a, b) = (&self.a.games[in_a], &self.b.games[in_b]);
        let hashes_tell = (self.a.settings == self.b.settings || !a.has_only_inputs)
            && !self.a.breaks_off_in(in_a)
            && !self.b.breaks_off_in(in_b);
        Ok(a.has_heading_of(b)
            && (hashes_tell && a.whole == b.whole
                || are_same(&mut self.a.open(in_a)?.records, &mut self.b.open(in_b)?.records, self.order)?))
    }

    /// Keeps the selected games of A with their partners, and only the problems that bear on them.
    fn select(
        &mut self,
        selection: &Selection,
        problems_a: &mut Vec<Problem>,
        problems_b: &mut Vec<Problem>,
    ) -> Result<()> {
        let Comparison { a, b, pairs, uncompared, .. } = self;
        let is_selected =
            |pair: &Pair| pair.indices().0.is_some_and(|in_a| selection.contains(a.games[in_a].number));
        pairs.retain(is_selected);
        uncompared.retain(is_selected);
        problems_a.retain(|problem| problem.game.is_none_or(|game| selection.contains(game)));
        if pairs.is_empty() && uncompared.is_empty() && count_unreadable(problems_a) == 0 && a.error.is_none()
        {
            return Err(selection.not_in(&a.name, a.games.len() as u64 + a.unreadable));
        }
        if a.error.is_none() {
            let last = a.games.last().map_or(0, |game| game.number);
            selection.check_within(&a.name, last.max(a.games.len() as u64 + a.unreadable))?;
        }
        let is_read_whole =
            |index: usize| a.games[index].number >= selection.last() && !a.breaks_off_in(index);
        if (0..a.games.len()).any(is_read_whole) {
            a.error = None;
        }
        let partners: Vec<usize> = pairs.iter().filter_map(|pair| pair.indices().1).collect();
        let lacks_partner = partners.len() < pairs.len() + uncompared.len();
        if !lacks_partner && !partners.iter().any(|&in_b| b.breaks_off_in(in_b)) {
            b.error = None;
        }
        let numbers: HashSet<u64> = partners.iter().map(|&in_b| b.games[in_b].number).collect();
        problems_b.retain(|problem| match problem.severity {
            Severity::Note | Severity::Warning => problem.game.is_none_or(|game| numbers.contains(&game)),
            _ => lacks_partner,
        });
        (a.unreadable, b.unreadable) = (count_unreadable(problems_a), count_unreadable(problems_b));
        Ok(())
    }
}

/// What `make` gives for each pair, in order, made on several threads.
fn map_pairs<T: Send>(
    threads: usize,
    pairs: &[Pair],
    make: &(dyn Fn(&Pair) -> Result<T> + Sync),
) -> Result<Vec<T>> {
    let chunks: Vec<&[Pair]> = pairs.chunks(PAIRS_PER_TURN).collect();
    let made =
        try_map(threads, chunks.len(), |index| chunks[index].iter().map(make).collect::<Result<Vec<T>>>())?;
    Ok(made.into_iter().flatten().collect())
}

/// Keeps an input's problems for later, and lets `watch` see only that reading goes on.
fn hold_problems<'a>(watch: &'a mut ProblemListener<'_>, held: &'a mut Vec<Problem>) -> ProblemListener<'a> {
    Box::new(move |problems, _| {
        let has_room = held.len() < MOST_HELD_WARNINGS;
        held.extend(problems.iter().filter(|problem| has_room || problem.is_failure()).cloned());
        watch(&[], 0)
    })
}

impl<R: Narrate> Comparison<R> {
    pub(crate) fn difference(&self, pair: Pair, depth: Depth) -> Result<Difference> {
        Difference::of(pair, [&|index| self.a.open(index), &|index| self.b.open(index)], self.order, depth)
    }

    /// The brief difference of each of these pairs that has one.
    pub(crate) fn brief_differences(&self, pairs: &[Pair]) -> Result<Vec<Option<Difference>>> {
        let differs = |pair: &Pair| !matches!(pair, Pair::Equal(..));
        map_pairs(self.threads, pairs, &|pair| {
            differs(pair).then(|| self.difference(*pair, Depth::Brief)).transpose()
        })
    }

    /// What `diff` prints for the first `most` games that differ.
    pub(crate) fn describe_games(&self, most: usize) -> Result<String> {
        let mut differing = self.pairs.iter().filter(|pair| !matches!(pair, Pair::Equal(..)));
        let mut text = String::new();
        for &pair in differing.by_ref().take(most) {
            let difference = self.difference(pair, Depth::Details)?;
            text.extend([difference.headline(), difference.details()]);
        }
        if let more @ 1.. = differing.count() {
            put_line!(&mut text, "... and {}", count(more as u64, "more game"));
        }
        Ok(text)
    }

    /// One line for a run of added games, or of removed ones.
    pub(crate) fn describe_run(&self, run: &[Pair]) -> String {
        let (side, first, last) = self.numbers_of(run);
        let change = if side == 'A' { "removed" } else { "added" };
        format!("Games {first}-{last} of {side} are {change}: {} games, which --all lists\n", run.len())
    }

    /// The input that holds a run of added or of removed games, and the numbers of its first and last.
    fn numbers_of(&self, run: &[Pair]) -> (char, u64, u64) {
        let side = if let [Pair::Removed(_), ..] = run { 'A' } else { 'B' };
        let [first, last] = [run.first(), run.last()].map(|pair| match pair {
            Some(&Pair::Removed(in_a)) => self.a.games[in_a].number,
            Some(&Pair::Added(in_b)) => self.b.games[in_b].number,
            _ => 0,
        });
        (side, first, last)
    }

    pub(crate) fn settings_line(&self) -> Option<String> {
        settings_line::<R>(&self.a.settings, &self.b.settings)
    }

    /// A line on the games that could not be compared, if there are any. It calls the inputs `a` and `b`.
    pub(crate) fn uncompared_line(&self, [a, b]: [&str; 2]) -> Option<String> {
        let runs = self.uncompared.chunk_by(|pair, next| pair.is_continued_by(*next));
        let names = runs.map(|run| {
            let (side, first, last) = self.numbers_of(run);
            let input = if side == 'A' { a } else { b };
            if first == last {
                format!("game {first} of {input}")
            } else {
                format!("games {first}-{last} of {input}")
            }
        });
        (!self.uncompared.is_empty()).then(|| {
            format!(
                "Not compared, since the other input cannot be read there: {}",
                clipped(&join(names, ", "), 300)
            )
        })
    }

    /// Why either input could not be read to its end.
    pub(crate) fn errors(&self) -> impl Iterator<Item = &Error> {
        self.a.error.iter().chain(&self.b.error)
    }
}

/// A line on the settings that differ, if any do.
pub(crate) fn settings_line<R: Rules>(a: &R::Settings, b: &R::Settings) -> Option<String> {
    let [a, b] = [a, b].map(|own| Value::from(settings::to_values::<R>(own)));
    let changed = changes("settings", a, b);
    (!changed.is_empty())
        .then(|| format!("Settings differ: {}", join(changed.iter().map(|change| change.describe()), ", ")))
}

/// The settings of the two inputs. If one is a text, `--set` applies only to text, and a log keeps its own
/// settings. A log that states none takes those of the other input.
fn settings_of<R: Rules>(a: &Source, b: &Source, assignments: &[Assignment]) -> Result<[R::Settings; 2]> {
    let has_text = a.header().is_none() || b.header().is_none();
    let own = |source: &Source| {
        source.settings::<R>(if has_text && source.is_folded() { &[] } else { assignments })
    };
    let states_none = |source: &Source| {
        source.is_folded() && source.header().is_some_and(|header| header.settings.is_empty())
    };
    Ok(match (own(a)?, own(b)?) {
        (_, b) if states_none(a) => [b.clone(), b],
        (a, _) if states_none(b) => [a.clone(), a],
        (a, b) => [a, b],
    })
}
