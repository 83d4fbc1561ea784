//! Inventing the games to fuzz with. Each depends only on the seed and its place in the series.

use std::sync::atomic::{AtomicBool, Ordering};

use super::Fuzz;
use super::random_players::RandomPlayers;
use super::stepping::play_through;
use crate::batch::tape::Tape;
use crate::kernel::{Game, InputRecovery, Rules, Simulation, Time, caught, set_times, time_of};
use crate::text::Notated;
use crate::text::error::{Error, Result};
use crate::tools::workbench::Contest;
use crate::traits::{Random, Workbench};

/// A game gets at most one of these numbers of random inputs. The first games get the first, so that a
/// shallow bug is found in a short game.
const LENGTHS: [usize; 3] = [6, 60, 1000];
const SHORT_GAMES: u64 = 30;
/// A game has an illegal input about once in one of these numbers of inputs.
const ILLEGAL_ODDS: [usize; 4] = [4, 20, 200, usize::MAX];
/// How many legal games are played first, to gather inputs that are illegal elsewhere.
const GATHERING_GAMES: u64 = 20;
/// A generator that gives no game in this many draws is taken to be absent.
const DRAWS: usize = 200;

pub(super) struct Inventor<'a, R: Rules> {
    fuzz: &'a Fuzz<R>,
    contest: Contest<R>,
    /// The games to start from, which are first played as they are. There are none if a generator makes them.
    starts: Vec<Game<R>>,
    /// Inputs that are legal in some state.
    gathered: Vec<R::Input>,
    has_tried_unlisted: AtomicBool,
}

impl<'a, R: Workbench + Notated> Inventor<'a, R> {
    pub(super) fn new(fuzz: &'a Fuzz<R>) -> Result<Inventor<'a, R>> {
        let contest = Contest { settings: fuzz.settings.clone(), variant: fuzz.variant };
        let mut inventor = Inventor {
            fuzz,
            contest,
            starts: fuzz.games.clone(),
            gathered: Vec::new(),
            has_tried_unlisted: AtomicBool::new(false),
        };
        if inventor.starts.is_empty() && inventor.generated(&mut Random::new(fuzz.seed, 0))?.is_none() {
            inventor.starts = usual_starts::<R>()?;
        }
        if InputRecovery::<R>::HAS_INPUTS {
            inventor.gather()?;
        }
        Ok(inventor)
    }

    /// How many games there are. Without inputs or a generator, nothing can be varied.
    pub(super) fn games(&self) -> u64 {
        let can_vary = InputRecovery::<R>::HAS_INPUTS || self.starts.is_empty();
        (self.starts.len() as u64).max(if can_vary { self.fuzz.count } else { 0 })
    }

    pub(super) fn lacks_illegal_inputs(&self) -> bool {
        InputRecovery::<R>::HAS_INPUTS && !self.has_tried_unlisted.load(Ordering::Relaxed)
    }

    pub(super) fn game(&self, place: u64) -> Result<Game<R>> {
        let Some(place) = place.checked_sub(self.starts.len() as u64) else {
            return Ok(self.starts[place as usize].clone());
        };
        let mut random = Random::new(self.fuzz.seed, place + 1);
        let mut game = self.start(&mut random)?;
        if InputRecovery::<R>::HAS_INPUTS {
            let kept = if random.one_in(2) { 0 } else { random.within(0..=game.inputs.len()) };
            game.inputs.truncate(kept);
            let longest = if place < SHORT_GAMES { LENGTHS[0] } else { LENGTHS[random.below(LENGTHS.len())] };
            let (length, illegal_odds) =
                (random.within(0..=longest), ILLEGAL_ODDS[random.below(ILLEGAL_ODDS.len())]);
            self.play_on(&mut game, kept + length, illegal_odds, &mut random);
            // An input after the end is stored in another way than the others.
            if random.one_in(8) {
                let last = game.inputs.last().and_then(time_of::<R>).unwrap_or_default();
                let mut extra = Vec::from_iter(random.pick(&self.gathered).cloned());
                set_times::<R>(&mut extra, last + Time::new(random.below(100_000) as u64));
                game.inputs.append(&mut extra);
            }
        }
        Ok(game)
    }

    fn start(&self, random: &mut Random) -> Result<Game<R>> {
        let start = match random.pick(&self.starts) {
            Some(start) => Some(start.clone()),
            None => self.generated(random)?,
        };
        start.ok_or_else(|| {
            Error::Request(format!("the generator of {} gave no game in {DRAWS} draws", R::NAME))
        })
    }

    fn generated(&self, random: &mut Random) -> Result<Option<Game<R>>> {
        let draw = |_| match random.one_in(4) {
            true => self.contest.uniform_game(random),
            false => self.contest.aimed_game(random),
        };
        caught(|| (0..DRAWS).find_map(draw)).map_err(|bug| Error::from(bug).in_file("the generator"))
    }

    fn gather(&mut self) -> Result<()> {
        let mut gathered = Vec::new();
        for number in 0..GATHERING_GAMES {
            // These streams are numbered from the top, so that they differ from those of the games.
            let mut random = Random::new(self.fuzz.seed, u64::MAX - number);
            let mut game = self.start(&mut random)?;
            gathered.append(&mut game.inputs);
            if !self.play_on(&mut game, LENGTHS[1], usize::MAX, &mut random) && gathered.is_empty() {
                return Err(Error::Request(format!(
                    "there are no inputs to give, since {} has neither `Rules::legal_inputs` nor `Workbench::random_input`",
                    R::NAME
                )));
            }
            gathered.append(&mut game.inputs);
        }
        self.gathered = gathered;
        Ok(())
    }

    /// Adds random inputs to a game until it ends or has `length` of them. A bug only ends the game, since it
    /// shows again when the game is examined. Returns false if the rules suggest no input when one is due.
    fn play_on(&self, game: &mut Game<R>, length: usize, illegal_odds: usize, random: &mut Random) -> bool {
        let Game { setup, inputs, .. } = game;
        let mut players = RandomPlayers::<R> {
            inputs,
            played: 0,
            length,
            illegal_odds,
            gathered: &self.gathered,
            random,
            has_suggestions: true,
            has_tried_unlisted: false,
        };
        let _ = caught(|| {
            play_through(&mut Simulation::<R>::new(setup, &self.fuzz.settings), &mut (), &mut players)
        });
        self.has_tried_unlisted.fetch_or(players.has_tried_unlisted, Ordering::Relaxed);
        players.has_suggestions
    }
}

/// The games of the rules' example, or else the usual start of `play`.
fn usual_starts<R: Notated>() -> Result<Vec<Game<R>>> {
    if !R::EXAMPLE.is_empty() {
        return Tape::from_bytes("the example", R::EXAMPLE)?.games();
    }
    let setup = R::TYPING.setup(None, None).map_err(|_| {
        Error::Request(format!(
            "there is no setup to start from, since {} has no generator, `Notated::EXAMPLE` or usual start; give some games with --input",
            R::NAME
        ))
    })?;
    Ok(vec![Game::new(setup, Vec::new())])
}
