//! Seeded games.

use std::ops::Range;

use super::{Contest, Sample};
use crate::batch::try_map;
use crate::text::Notated;
use crate::text::error::{Error, Result};
use crate::traits::{Narrate, Random, Workbench};

/// How many games are drawn in search of one edge case, before any game will do.
const DRAWS: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    Aimed,
    Uniform,
}

pub(crate) struct Generator<'a, R: Workbench> {
    pub(crate) contest: &'a Contest<R>,
    pub(crate) style: Style,
    pub(crate) seed: u64,
    pub(crate) threads: usize,
}

impl<R: Workbench + Notated + Narrate> Generator<'_, R> {
    /// The games at these places, from 0, with their answers.
    pub(crate) fn samples(&self, places: Range<u64>) -> Result<Vec<Sample<R>>> {
        self.for_places(places, |place| self.sample(place))
    }

    /// The games at these places as contest text. Uniform games are not played for this, which saves most of
    /// the time.
    pub(crate) fn texts(&self, places: Range<u64>) -> Result<Vec<String>> {
        self.for_places(places, |place| {
            if self.style == Style::Aimed {
                return Ok(self.sample(place)?.text);
            }
            let game = self.contest.uniform_game(&mut self.random(place)).ok_or_else(no_generator::<R>)?;
            let mut text = String::new();
            R::CONTEST.write(&game, &mut text).map_err(past_limits::<R>)?;
            Ok(text)
        })
    }

    fn random(&self, place: u64) -> Random {
        Random::new(self.seed, place + 1)
    }

    fn sample(&self, place: u64) -> Result<Sample<R>> {
        let mut random = self.random(place);
        let in_game = |bug| Error::in_game(place + 1)(bug).in_file(&format!("seed {}", self.seed));
        if self.style == Style::Uniform {
            let game = self.contest.uniform_game(&mut random).ok_or_else(no_generator::<R>)?;
            return self.contest.admit(game).map_err(in_game)?.map_err(past_limits::<R>);
        }
        // Every other game is aimed at no case, so that it can catch mistakes that no case describes.
        let cases = self.contest.wanted_cases();
        let target = (place / 2).checked_rem(cases.len() as u64).filter(|_| place % 2 == 1);
        let mut error = None;
        for draw in 0..2 * DRAWS {
            let Some(game) = self.contest.aimed_game(&mut random) else { continue };
            let wanted = target.filter(|_| draw < DRAWS).map(|target| cases[target as usize]);
            let is_reached = |case| self.contest.cases_of(&game).map(|reached| reached.contains(case));
            if wanted.map_or(Ok(true), is_reached).map_err(in_game)? {
                match self.contest.admit(game).map_err(in_game)? {
                    Ok(sample) => return Ok(sample),
                    Err(cause) => error = Some(past_limits::<R>(cause)),
                }
            }
        }
        Err(error.unwrap_or_else(no_generator::<R>))
    }

    /// Makes something for each place, in order.
    fn for_places<T: Send>(
        &self,
        places: Range<u64>,
        make: impl Fn(u64) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        try_map(self.threads, (places.end - places.start) as usize, |index| make(places.start + index as u64))
    }
}

fn no_generator<R: Workbench>() -> Error {
    Error::Request(format!(
        "the rules {} cannot generate these games, as they have no `Workbench::uniform_game`; `stress --input` tries games of your own",
        R::NAME
    ))
}

fn past_limits<R: Workbench>(cause: String) -> Error {
    Error::Request(format!(
        "the rules {} generated a game that their contest does not allow: {cause}",
        R::NAME
    ))
}
