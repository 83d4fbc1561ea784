//! Playing random games to find a bug in the rules themselves.

mod examine;
mod inventor;
mod leaks;
mod random_players;
mod round_trip;
mod stepping;

use std::fmt;
use std::time::Duration;

pub(crate) use self::examine::examine;
use self::inventor::Inventor;
use self::leaks::check_for_leaks;
use crate::batch::try_map;
use crate::kernel::{Bug, BugKind, Game, Rules};
use crate::text::Notated;
use crate::text::error::{Error, Result};
use crate::text::words::{count, printable_lines};
use crate::tools::scenario::{OneGame, notation_for};
use crate::tools::workbench::{Deadline, minimal};
use crate::traits::{Narrate, Workbench};

/// How many games are played between two reports of progress.
const BLOCK: u64 = 256;
/// How often a smaller game may fail to show a bug that comes and goes, before it is given up.
const TRIES_OF_FLAKY: usize = 8;

/// A search for bugs in the rules, as the command `fuzz` makes it.
///
/// ```
/// use tabletape::Fuzz;
/// use tabletape::games::Pile;
///
/// let mut fuzz = Fuzz::<Pile>::default();
/// fuzz.count = 20;
/// assert!(fuzz.run()?.finding.is_none());
/// # Ok::<(), tabletape::Error>(())
/// ```
#[non_exhaustive]
pub struct Fuzz<R: Rules> {
    /// Which series of games to play. The default is 1.
    pub seed: u64,
    /// How many games to play, or more if `games` has more. The default is 1,000.
    pub count: u64,
    /// The settings to play them under.
    pub settings: R::Settings,
    /// Games to play as they are, and then to start random games from. If there are none, setups come from
    /// the generator, or else from [`Notated::EXAMPLE`], or else from the usual start of `play`.
    pub games: Vec<Game<R>>,
    /// The variant to generate games in, for rules that have [variants](Workbench::VARIANTS).
    pub variant: Option<&'static str>,
    /// How many threads to use. The default is 1, and the result is the same for any number.
    pub threads: usize,
    /// How long shrinking may take. The default is 30 seconds.
    pub shrink_time: Duration,
}

impl<R: Rules> Default for Fuzz<R> {
    fn default() -> Fuzz<R> {
        let (settings, games) = Default::default();
        Fuzz {
            seed: 1,
            count: 1000,
            settings,
            games,
            variant: None,
            threads: 1,
            shrink_time: Deadline::USUAL,
        }
    }
}

/// What a [`Fuzz`] has played and found.
#[non_exhaustive]
pub struct FuzzReport<R: Rules> {
    /// How many games were played, the failing one included.
    pub games: u64,
    /// How many events the games without a bug had.
    pub events: u64,
    /// How many games had no inputs to withhold, and were given up after a million wake-ups.
    pub unended: u64,
    /// Whether the rules take inputs, and every one that was tried was listed as legal.
    pub lacks_illegal_inputs: bool,
    /// The first bug, if there is one.
    pub finding: Option<Finding<R>>,
}

/// A bug, with the smallest game found that shows it. It displays as its place and its cause.
#[non_exhaustive]
pub struct Finding<R: Rules> {
    /// The kind of bug.
    pub kind: BugKind,
    /// The game.
    pub game: Game<R>,
    /// The game as a scenario. It expects no verdict, since the right one is not known.
    pub scenario: String,
    message: String,
}

impl<R: Rules> fmt::Display for Finding<R> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl<R: Workbench + Notated + Narrate> Fuzz<R> {
    /// Plays until a game shows a bug, and shrinks that game. It is an error if the rules give nothing to
    /// make games from.
    pub fn run(&self) -> Result<FuzzReport<R>, Error> {
        self.run_showing(&mut |_, _| ())
    }

    /// As [`run`](Fuzz::run), and tells `show` now and then how many games of how many are done.
    pub(crate) fn run_showing(&self, show: &mut dyn FnMut(u64, u64)) -> Result<FuzzReport<R>> {
        let inventor = Inventor::new(self)?;
        let mut report =
            FuzzReport { games: 0, events: 0, unended: 0, lacks_illegal_inputs: false, finding: None };
        while report.games < inventor.games() {
            show(report.games, inventor.games());
            // Blocks start small, since each game may be slow if the rules are badly wrong.
            let (first, size) =
                (report.games, report.games.clamp(1, BLOCK).min(inventor.games() - report.games));
            let examined = try_map(self.threads, size as usize, |index| {
                let game = inventor.game(first + index as u64)?;
                Ok(self.examine(&game).map_err(|bug| (game, bug)))
            })?;
            for outcome in examined {
                report.games += 1;
                match outcome {
                    Ok(Some(events)) => report.events += events,
                    Ok(None) => report.unended += 1,
                    Err((game, bug)) => {
                        return Ok(FuzzReport { finding: Some(self.shrunk(game, bug)), ..report });
                    }
                }
            }
        }
        Ok(FuzzReport { lacks_illegal_inputs: inventor.lacks_illegal_inputs(), ..report })
    }

    fn examine(&self, game: &Game<R>) -> Result<Option<u64>, Bug> {
        let Some(events) = examine(game, &self.settings)? else { return Ok(None) };
        check_for_leaks(game, &self.settings).map(|()| Some(events))
    }

    fn shrunk(&self, game: Game<R>, first: Bug) -> Finding<R> {
        let tries = if first.kind == BugKind::Nondeterministic { TRIES_OF_FLAKY } else { 1 };
        let same_bug = |game: &Game<R>| {
            let mut bugs = (0..tries).filter_map(|_| self.examine(game).err());
            bugs.find(|bug| bug.kind == first.kind && bug.origin == first.origin)
        };
        let game = minimal(game, &mut |game| same_bug(game).is_some(), Deadline::after(self.shrink_time));
        let (bug, inputs) = (same_bug(&game).unwrap_or_else(|| first.clone()), game.inputs.len() as u64);
        let written = OneGame { game: &game, settings: &self.settings, expects_verdict: false };
        // A value that no format can hold can still be shown.
        let scenario = written.in_text(notation_for(&game)).or_else(|| written.in_jsonl().ok());
        let scenario = scenario.unwrap_or_else(|| format!("{game:?}\n"));
        let size =
            if inputs > 0 { format!("a game of {}", count(inputs, "input")) } else { "a game".to_owned() };
        let place = bug.seq.map(|seq| format!(", at event {seq}")).unwrap_or_default();
        let message = format!("In {size}{place}: {}", printable_lines(&bug.cause));
        Finding { kind: bug.kind, game, scenario, message }
    }
}
