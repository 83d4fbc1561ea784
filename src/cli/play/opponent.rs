//! The engine or random player that `play --against` plays against.

use std::ops::RangeInclusive;

use crate::batch::Seat;
use crate::cli::catalog::Tabletop;
use crate::cli::engines::print_warnings;
use crate::games::Draughts;
use crate::games::draughts::Side;
use crate::kernel::{Game, LiveGame, Rules, Time};
use crate::text::error::{Error, Result};
use crate::text::words::clipped;
use crate::text::{Entry, Notated, Scanner};
use crate::tools::processes::ProcessTree;
use crate::tools::referee::{Entrant, Failure, History, Player};
use crate::traits::Random;

/// How long the random player of a timed game waits between its moves.
const PAUSE_MS: RangeInclusive<usize> = 500..=2500;

pub(super) struct Opponent<'a> {
    /// The name of the person's side, in lower case. The opponent plays every other side.
    person: String,
    /// There is no engine if the opponent is `random`.
    engine: Option<Player<'a>>,
    seed: u64,
    /// When it next acts, under timed rules.
    pub(super) due: Time,
}

/// The game as draughts, for a Hub engine, if its rules write it as PDN.
pub(super) fn as_draughts<R: Notated>(game: &Game<R>) -> Option<Game<Draughts>> {
    let mut text = String::new();
    R::ARCHIVE.filter(|archive| archive.is_pdn())?.write(game, &mut text).ok()?;
    let reader = Draughts::CONTEST.for_file(&text, Some("english"))?;
    match reader.read(&mut Scanner::new(&text, false)) {
        Ok(Entry::Game(game)) => Some(game),
        _ => None,
    }
}

impl<'a> Opponent<'a> {
    /// Starts the opponent. In checkers and draughts, this also puts its name in its side's tag.
    pub(super) fn start<R: Tabletop>(
        entrant: &'a Entrant,
        live: &mut LiveGame<R>,
        side: Option<&str>,
        seed: u64,
        processes: &'a ProcessTree,
    ) -> Result<Opponent<'a>> {
        let refuse = |cause: &str| Err(Error::Request(format!("--against: {cause}")));
        let first = LiveGame::<R>::new(live.game().setup.clone(), live.settings().clone());
        let seats = R::seats(&live.game().setup);
        let (Some(first), Some(_)) =
            (R::to_move(first.state()).or(seats.first().cloned()), first.legal_inputs())
        else {
            return refuse("these rules do not say who is to move, or which moves are legal");
        };
        let person = side.map_or(first, str::to_owned).to_lowercase();
        let Some(game) = as_draughts(live.game()) else {
            return if entrant.is_random() {
                side.map(|name| Seat::named::<R>(name, &live.game().setup)).transpose()?;
                let mut opponent = Opponent { person, engine: None, seed, due: Time::ZERO };
                opponent.pause_from(live.now());
                Ok(opponent)
            } else {
                refuse("only `random` plays these rules")
            };
        };
        if !entrant.is_random() && !game.setup.fits_hub() {
            return refuse("the Hub protocol cannot spell a king's count of steps; take it out of the FEN");
        }
        let mut player = Player::start(entrant, game.setup.variant(), processes)?;
        print_warnings(&player);
        player.begin_game(Random::new(seed, 0))?;
        // In a resumed game, the opponent keeps the side whose tag has its name.
        let has_side = |tag: &str| side.is_none() && game.notes.tag(tag) == Some(&player.name);
        let black = &*game.setup.variant().name_of(Side::Black).to_lowercase();
        let (person, own_tag) = match person.as_str() {
            _ if has_side("White") => (black, "White"),
            _ if has_side("Black") => ("white", "Black"),
            "white" => ("white", "Black"),
            "black" | "red" => (black, "White"),
            other => {
                return refuse(&format!("the sides are white and black, and not `{}`", clipped(other, 20)));
            }
        };
        if game.notes.tag(own_tag).is_none() {
            R::TYPING.set_tag(live.notes_mut(), own_tag, Some(&player.name)).map_err(Error::Request)?;
        }
        Ok(Opponent {
            person: person.to_owned(),
            engine: Some(player).filter(|_| !entrant.is_random()),
            seed,
            due: Time::ZERO,
        })
    }

    pub(super) fn is_to_move<R: Rules>(&self, live: &LiveGame<R>) -> bool {
        R::TIMING.is_none() && R::to_move(live.state()).is_some_and(|name| name.to_lowercase() != self.person)
    }

    /// Whether an input is one that the opponent would give.
    pub(super) fn gives<R: Rules>(&self, live: &LiveGame<R>, input: &R::Input) -> bool {
        R::giver(live.state(), input).is_some_and(|name| name.to_lowercase() != self.person)
    }

    pub(super) fn pause_from(&mut self, time: Time) {
        self.due = time + Time::new(Random::new(self.seed, time.ticks()).within(PAUSE_MS) as u64);
    }

    /// Picks its input in a timed game. If it has none, it waits for the next wake-up, or else for `until`.
    pub(super) fn act<R: Rules>(&mut self, live: &LiveGame<R>, until: Time) -> Option<R::Input> {
        let mut own = live.legal_inputs().unwrap_or_default();
        own.retain(|input| self.gives(live, input));
        let idle_until = live.next_wakeup().map_or(until, |due| due.min(until));
        self.pause_from(if own.is_empty() { idle_until } else { live.now() });
        Random::new(self.seed, live.game().inputs.len() as u64).pick(&own).cloned()
    }

    /// Chooses the opponent's input. If its engine fails, that is an error, and the game can be resumed.
    pub(super) fn choose<R: Tabletop>(&mut self, live: &LiveGame<R>) -> Result<R::Input> {
        let game = live.game();
        let chosen = match self
            .engine
            .as_mut()
            .and_then(|player| Some(player.reply_despite_pauses(&History::of(&as_draughts(game)?))))
        {
            Some(Ok(reply)) => {
                let written = reply.attempt.map_or(reply.text, |attempt| attempt.to_string());
                R::TYPING.read_input(&written, &game.setup, live.state())
            }
            Some(Err(Failure::Late)) => Err("it has run out of time".to_owned()),
            Some(Err(Failure::Crashed(how) | Failure::CannotPlay(how))) => Err(how),
            None => {
                let (legal, mut random) = (
                    live.legal_inputs().unwrap_or_default(),
                    Random::new(self.seed, game.inputs.len() as u64),
                );
                random.pick(&legal).cloned().ok_or_else(|| "there is none to choose".to_owned())
            }
        };
        chosen.map_err(|cause| {
            Error::Request(format!("the engine gave no legal move: {cause}; --resume goes on with the game"))
        })
    }
}
