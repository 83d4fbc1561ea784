//! Choosing the games that `shrink` starts from, and shrinking them.

use super::Query;
use crate::batch::{Job, simulate_any};
use crate::kernel::{Bug, Game, Heading, Reducer, Rules};
use crate::text::Notated;
use crate::tools::report::Verdicts;
use crate::tools::workbench::{Deadline, FRESH_STARTS, Size, minimal};
use crate::traits::{Narrate, Workbench};

/// What makes a game worth keeping.
pub(crate) struct Interest<'a, R: Narrate> {
    pub(crate) query: &'a Query<R>,
    pub(crate) settings: &'a R::Settings,
    /// If set, the game must have another verdict under these settings.
    pub(crate) other_settings: Option<&'a R::Settings>,
}

impl<R: Narrate + Notated + Workbench> Interest<'_, R> {
    fn holds_of(&self, heading: &Heading<'_, R>, inputs: &[R::Input]) -> Result<bool, Bug> {
        let passes = self.query.passes(heading, inputs)?;
        let Some(other) = self.other_settings.filter(|_| passes) else { return Ok(passes) };
        Ok(verdict(heading, inputs)? != verdict(&Heading { settings: other, ..*heading }, inputs)?)
    }

    /// Shrinks each of the games, and returns the smallest result.
    pub(crate) fn smallest(&self, starts: Smallest<R>, deadline: Deadline) -> Option<Game<R>> {
        let mut is_wanted = |game: &Game<R>| {
            let heading = game.heading(1, self.settings);
            // A filter on tags plays nothing, and a scenario must still be playable.
            self.holds_of(&heading, &game.inputs).unwrap_or(false) && verdict(&heading, &game.inputs).is_ok()
        };
        let shrunk = starts.games.into_iter().map(|(_, game)| minimal(game, &mut is_wanted, deadline));
        shrunk.min_by_key(|game| Size::in_json::<R>(&game.setup, &game.inputs))
    }
}

/// What `judge` prints for a game.
pub(crate) fn verdict<R: Narrate>(heading: &Heading<'_, R>, inputs: &[R::Input]) -> Result<String, Bug> {
    let mut verdicts = Verdicts::default();
    simulate_any(heading, inputs, &mut verdicts).map(|_| verdicts.text)
}

/// The few smallest games of those that have been added.
pub(crate) struct Smallest<R: Rules> {
    games: Vec<(Size, Game<R>)>,
}

impl<R: Rules> Default for Smallest<R> {
    fn default() -> Smallest<R> {
        Smallest { games: Vec::new() }
    }
}

impl<R: Rules> Smallest<R> {
    fn add(&mut self, size: Size, game: impl FnOnce() -> Game<R>) {
        if let Err(place @ ..FRESH_STARTS) = self.games.binary_search_by(|(known, _)| known.cmp(&size)) {
            self.games.insert(place, (size, game()));
            self.games.truncate(FRESH_STARTS);
        }
    }

    pub(crate) fn merge(&mut self, other: Smallest<R>) {
        other.games.into_iter().for_each(|(size, game)| self.add(size, || game));
    }
}

/// The job that keeps the smallest games of interest. It must be run on games that are played, not folded.
pub(crate) struct StartFinder<'a, R: Narrate> {
    interest: &'a Interest<'a, R>,
    found: Smallest<R>,
    bug: Option<Bug>,
}

impl<'a, R: Narrate> StartFinder<'a, R> {
    pub(crate) fn new(interest: &'a Interest<'a, R>) -> StartFinder<'a, R> {
        StartFinder { interest, found: Smallest::default(), bug: None }
    }
}

impl<R: Narrate> Reducer<R> for StartFinder<'_, R> {}

impl<R: Narrate + Notated + Workbench> Job<R> for StartFinder<'_, R> {
    type Output = Smallest<R>;

    fn wants_played(&mut self, heading: &Heading<'_, R>, inputs: &[R::Input]) -> bool {
        match self.interest.holds_of(heading, inputs) {
            Ok(true) => {
                self.found.add(Size::in_json::<R>(heading.setup, inputs), || heading.game(inputs.to_vec()))
            }
            Ok(false) => {}
            Err(bug) => self.bug = Some(bug),
        }
        false
    }

    fn take_bug(&mut self) -> Option<Bug> {
        self.bug.take()
    }

    fn take(&mut self) -> Smallest<R> {
        std::mem::take(&mut self.found)
    }
}
