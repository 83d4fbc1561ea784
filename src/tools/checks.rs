//! `verify` and `diff` as library functions.

use std::fmt;

use crate::batch::Options;
use crate::batch::tape::Tape;
use crate::text::Notated;
use crate::text::error::{Error, Result};
use crate::text::settings::as_assignments;
use crate::tools::compare::{Comparison, ComparisonFlags, Departure, Depth, Difference, Mismatch, Pair};
use crate::tools::compare::{ProblemListener, RerunFlags, Summary, Verifier, compare_with_rerun};
use crate::traits::Narrate;

/// What [`verify`] found in a log that is well formed.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Verification {
    /// How many games it holds.
    pub games: u64,
    /// How many stored events match those that the rules give.
    pub events: u64,
    /// The first differing event of each game that the rules play differently.
    pub mismatches: Vec<Mismatch>,
}

impl Verification {
    /// Whether the rules give every stored event.
    pub fn is_ok(&self) -> bool {
        self.mismatches.is_empty()
    }
}

/// Checks the stored events of a log against a fresh simulation. Damage is an error, and so is an event
/// that cannot happen.
pub fn verify<R: Notated>(tape: Tape) -> Result<Verification, Error> {
    if tape.rules().is_none() {
        return Err(Error::Request(format!("{} is not a replay or a JSONL log", tape.0.name())));
    }
    let mut all = Verification::default();
    tape.run::<R, _>(Verifier::<R>::new, |part| {
        (all.games, all.events) = (all.games + part.games, all.events + part.events);
        all.mismatches.extend(part.mismatches);
    })?;
    Ok(all)
}

/// What [`diff`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Differences {
    /// Whether the two inputs have different settings. It is always false from [`diff_rerun`].
    pub settings_differ: bool,
    /// The games that are changed, moved, removed or added, in the order of the first input.
    pub games: Vec<GameDifference>,
    /// The ways in which the changed games first differ, commonest first.
    pub summary: Vec<Departure>,
}

/// A game that is not the same in both inputs. It displays as the command `diff` shows it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GameDifference {
    /// Its number in the first input, unless it was added.
    pub game_a: Option<u64>,
    /// Its number in the second, unless it was removed.
    pub game_b: Option<u64>,
    /// The first event that differs, if any does.
    pub seq: Option<u64>,
    report: String,
}

impl fmt::Display for GameDifference {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.report)
    }
}

impl Differences {
    /// Whether the two inputs are the same.
    pub fn is_empty(&self) -> bool {
        !self.settings_differ && self.games.is_empty()
    }
}

/// Pairs the games of two inputs, and says where they part. A game that cannot be read is an error.
///
/// ```
/// use tabletape::games::Checkers;
/// use tabletape::{Tape, diff};
///
/// let found = diff::<Checkers>(Tape::from_bytes("a", "11-15 22-18")?, Tape::from_bytes("b", "11-15 23-19")?)?;
/// assert_eq!(found.games[0].seq, Some(1));
/// # Ok::<(), tabletape::Error>(())
/// ```
pub fn diff<R: Narrate + Notated>(a: Tape, b: Tape) -> Result<Differences, Error> {
    let refuse_failures = || -> ProblemListener<'_> {
        Box::new(|problems, _| {
            problems
                .iter()
                .find(|problem| problem.is_failure())
                .map_or(Ok(()), |problem| Err(problem.clone().into()))
        })
    };
    let mut comparison = Comparison::<R>::read(
        [a.0, b.0],
        &ComparisonFlags::default(),
        [refuse_failures(), refuse_failures()],
    )?;
    if let Some(error) = comparison.a.error.take().or(comparison.b.error.take()) {
        return Err(error);
    }
    let mut found = Collected::default();
    for &pair in comparison.pairs.iter().filter(|pair| !matches!(pair, Pair::Equal(..))) {
        found.add(&comparison.a.name, &comparison.difference(pair, Depth::Details)?);
    }
    Ok(found.into_differences(comparison.settings_line().is_some()))
}

/// Compares each game of a log with itself, played again by today's rules. That is under `settings` if they
/// are given, and else under the log's own.
///
/// ```
/// use tabletape::games::Speed;
/// use tabletape::games::speed::Settings;
/// use tabletape::{LogFormat, Tape, diff_rerun, record};
///
/// let games = Tape::from_bytes("deal", "1 C2 1 D2")?.games::<Speed>()?;
/// let mut log = Vec::new();
/// record(&games, &Settings::default(), LogFormat::Binary, &mut log)?;
/// assert!(diff_rerun::<Speed>(Tape::from_bytes("log", log)?, None)?.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn diff_rerun<R: Narrate + Notated>(
    tape: Tape,
    settings: Option<&R::Settings>,
) -> Result<Differences, Error> {
    let (name, mut found) = (tape.0.name().to_owned(), Collected::default());
    let set = settings.map(as_assignments::<R>).unwrap_or_default();
    let flags = RerunFlags { set: &set, detailed: usize::MAX, ..RerunFlags::default() };
    compare_with_rerun::<R>(tape.0, flags, &Options::default(), &mut |reruns| {
        reruns.differences.iter().for_each(|difference| found.add(&name, difference));
        Ok(())
    })?;
    Ok(found.into_differences(false))
}

#[derive(Default)]
struct Collected {
    games: Vec<GameDifference>,
    summary: Summary,
}

impl Collected {
    fn add(&mut self, file: &str, difference: &Difference) {
        let details = matches!(difference.pair, Pair::Changed(..)).then(|| difference.details());
        let ([game_a, game_b], report) =
            (difference.numbers(), difference.headline() + &details.unwrap_or_default());
        self.games.push(GameDifference { game_a, game_b, seq: difference.seq(), report });
        self.summary.add(file, difference);
    }

    fn into_differences(self, settings_differ: bool) -> Differences {
        Differences { settings_differ, games: self.games, summary: self.summary.departures() }
    }
}
