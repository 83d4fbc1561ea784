//! Games as a contest would set them: within its limits, as text, with their answers.

use super::CaseFinder;
use super::shrink::Size;
use crate::batch::{Listener, simulate_any};
use crate::kernel::{Bug, Game, Rules};
use crate::text::{Entry, Notated, Scanner};
use crate::tools::report::Verdicts;
use crate::traits::{EdgeCase, Narrate, Random, Reached, TestGame, Variants, Workbench};

/// Rules under fixed settings.
pub(crate) struct Contest<R: Rules> {
    pub(crate) settings: R::Settings,
    /// The variant that games are generated in, if it is not the rules' default.
    pub(crate) variant: Option<&'static str>,
}

impl<R: Workbench> Contest<R> {
    fn variant(&self) -> Option<(Variants<R>, &'static str)> {
        R::VARIANTS.map(|variants| {
            let name = self.variant.unwrap_or(variants.default);
            (variants, name)
        })
    }

    pub(crate) fn uniform_game(&self, random: &mut Random) -> Option<Game<R>> {
        match self.variant() {
            Some((variants, name)) => (variants.uniform_game)(name, random),
            None => R::uniform_game(random),
        }
    }

    pub(crate) fn aimed_game(&self, random: &mut Random) -> Option<Game<R>> {
        match self.variant() {
            Some((variants, name)) => (variants.aimed_game)(name, random),
            None => R::aimed_game(random),
        }
    }

    pub(super) fn test_games(&self, round: usize, random: &mut Random) -> Vec<TestGame<R>> {
        match self.variant() {
            Some((variants, name)) => (variants.test_games)(name, random),
            None => R::test_games(round, random, &self.settings),
        }
    }

    /// The edge cases that its games should reach.
    pub(super) fn wanted_cases(&self) -> Vec<EdgeCase> {
        let can_arise =
            |case: EdgeCase| self.variant().is_none_or(|(variants, name)| (variants.has_case)(name, case));
        R::EDGE_CASES.iter().copied().filter(|&case| !case.is_ruled_out && can_arise(case)).collect()
    }
}

/// A game that the contest could set.
pub(crate) struct Sample<R: Rules> {
    pub(super) game: Game<R>,
    /// The game as contest text, without the closing mark.
    pub(crate) text: String,
    pub(crate) answer: String,
    pub(super) events: u64,
    pub(super) reached: Reached,
}

impl<R: Workbench + Notated + Narrate> Contest<R> {
    /// The game with its answer, or why the contest could not set it. The outer error is a bug in the rules.
    pub(crate) fn admit(&self, game: Game<R>) -> Result<Result<Sample<R>, String>, Bug> {
        let text = match strict_text(&game) {
            Ok(text) => text,
            Err(cause) => return Ok(Err(cause)),
        };
        let mut reducers = (CaseFinder::new(), Verdicts::default());
        simulate_any(&game.heading(1, &self.settings), &game.inputs, &mut reducers)?;
        let (CaseFinder { reached, events, .. }, Verdicts { text: answer, .. }) = reducers;
        Ok(match reached.has_ruled_out() {
            true => Err("it reaches an edge case that the contest rules out".to_owned()),
            false => Ok(Sample { game, text, answer, events, reached }),
        })
    }

    pub(super) fn cases_of(&self, game: &Game<R>) -> Result<Reached, Bug> {
        let mut finder = CaseFinder::new();
        simulate_any(&game.heading(1, &self.settings), &game.inputs, &mut finder).map(|_| finder.reached)
    }
}

/// A game as contest text, if that text is within the contest's limits.
fn strict_text<R: Notated>(game: &Game<R>) -> Result<String, String> {
    let mut text = String::new();
    R::CONTEST.write(game, &mut text)?;
    let file = format!("{text}{}", R::CONTEST.closing());
    let mut strict = Scanner::new(&file, true);
    strict.skip_blanks();
    match R::CONTEST.read(&mut strict) {
        Ok(Entry::Game(_)) => Ok(text),
        Ok(Entry::Closed) => Err("its text reads as the end of the input".to_owned()),
        Ok(Entry::Malformed(fault) | Entry::Unsupported(fault)) | Err(fault) => Err(fault.0.message),
    }
}

impl<R: Workbench> Listener<R> for CaseFinder<R> {}

impl<R: Workbench + Narrate> Listener<R> for (CaseFinder<R>, Verdicts) {}

impl<R: Notated> Sample<R> {
    /// A whole input file of these games.
    pub(crate) fn file(samples: &[Sample<R>]) -> String {
        samples.iter().map(|sample| sample.text.as_str()).chain([R::CONTEST.closing()]).collect()
    }

    /// The output that is right for [`file`](Sample::file).
    pub(crate) fn answers(samples: &[Sample<R>]) -> String {
        samples.iter().map(|sample| sample.answer.as_str()).collect()
    }

    pub(super) fn smallest_first(samples: &[Sample<R>]) -> impl Iterator<Item = Sample<R>> {
        let sizes: Vec<Size> = samples.iter().map(Sample::size).collect();
        Size::ascending(&sizes).into_iter().map(|index| samples[index].clone())
    }

    pub(super) fn size(&self) -> Size {
        Size::of(self.text.clone())
    }
}

impl<R: Rules> Clone for Sample<R> {
    fn clone(&self) -> Sample<R> {
        let Sample { game, text, answer, events, reached } = self;
        Sample {
            game: game.clone(),
            text: text.clone(),
            answer: answer.clone(),
            events: *events,
            reached: reached.clone(),
        }
    }
}
