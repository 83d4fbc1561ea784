//! Keeping a live log in step with one game.

use super::live_log::{LiveLog, UpTo};
use crate::batch::tape::Tape;
use crate::kernel::{Bug, Ending, Game, LiveGame, Reducer, Rules};
use crate::log::{Encoded, Encoder, Header, Loss};
use crate::text::Notated;
use crate::text::error::{Error, Result};
use crate::text::words::count;
use crate::tools::checks::verify;

/// The live log of one game. Unlike a [`LiveGame`], it can be shared between threads, so that an interrupt
/// can [finish](GameLog::finish) it.
pub(crate) struct GameLog<R: Rules> {
    log: LiveLog,
    /// The game as it was last saved, and how many events it had.
    game: Game<R>,
    settings: R::Settings,
    events: usize,
    has_ended: bool,
    /// The encoder of the events that are on disk. There is none if the next write must start the file anew.
    encoder: Option<Encoder>,
    /// How a resumed file ended. It is cleared when the file is first written.
    found: Option<Found>,
}

/// How a resumed file ends.
#[derive(Clone, Copy)]
struct Found {
    events: u64,
    is_closed: bool,
}

impl<R: Rules> GameLog<R> {
    /// Starts the log of a new game. A file that is there stays until the game is saved or closed.
    pub(crate) fn start(log: LiveLog, live: &LiveGame<R>) -> Result<GameLog<R>> {
        let mut started = GameLog::unwritten(log, live, None);
        if !started.log.exists() {
            started.rewrite(live)?;
        }
        Ok(started)
    }

    /// The one game of a log, played as far as the log goes. The file stays as it is until the game changes.
    pub(crate) fn resume(mut log: LiveLog) -> Result<(GameLog<R>, LiveGame<R>)>
    where
        R: Notated,
    {
        let salvage = log.resume::<R>(Loss::AtMostMove)?;
        let tape = || Tape::from_bytes(log.name(), salvage.log.clone());
        let refuse = |cause: &str| Err(Error::Request(format!("{} {cause}", log.name())));
        let verification = verify::<R>(tape()?)?;
        if verification.games == 0 && !salvage.is_closed {
            return Err(Error::Damaged { file: log.name().to_owned(), cause: "it is cut short".to_owned() });
        }
        if verification.games != 1 {
            return refuse(&format!("holds {}, and only one can go on", count(verification.games, "game")));
        }
        if !verification.is_ok() {
            return refuse("cannot go on, since the rules give other events; `verify` shows where");
        }
        let game = tape()?.games::<R>()?.swap_remove(0);
        let (inputs, mut live) = (game.inputs.len(), LiveGame::from_game(game, tape()?.settings::<R>()?));
        if live.game().inputs.len() < inputs {
            return refuse("cannot go on, since it has inputs after its end");
        }
        while (live.events().len() as u64) < verification.events && live.step().is_some() {}
        let found = Found { events: verification.events, is_closed: salvage.is_closed };
        Ok((GameLog::unwritten(log, &live, Some(found)), live))
    }

    fn unwritten(log: LiveLog, live: &LiveGame<R>, found: Option<Found>) -> GameLog<R> {
        let (game, settings) = (live.game().clone(), live.settings().clone());
        GameLog {
            encoder: None,
            log,
            game,
            settings,
            events: live.events().len(),
            has_ended: live.has_ended(),
            found,
        }
    }

    pub(crate) fn is_stream(&self) -> bool {
        self.log.is_stream()
    }

    /// Whether the file holds the saved game. It does not before the first write, or after a failed one.
    pub(crate) fn is_up_to_date(&self) -> bool {
        self.encoder.is_some()
    }

    /// Adds what has happened since the last call.
    pub(crate) fn save(&mut self, live: &LiveGame<R>) -> Result<()> {
        match self.found.is_some() && self.is_saved(live) {
            true => Ok(()),
            false => self.add(live, UpTo::Move).and(live.check().map_err(|bug| self.error(bug))),
        }
    }

    /// The error for a bug of the rules in this game.
    pub(crate) fn error(&self, bug: Bug) -> Error {
        Error::in_game(1)(bug).in_file(self.log.name())
    }

    /// Saves a game that may have changed in any way.
    pub(crate) fn rewrite(&mut self, live: &LiveGame<R>) -> Result<()> {
        match self.found.is_some() && self.is_saved(live) {
            true => Ok(()),
            false => self.write_anew(live, UpTo::Move),
        }
    }

    /// Ends the game as it has been saved, for want of inputs. A timed game is left unfinished instead, since
    /// its time would run out. A resumed file that has not been written stays as it is.
    pub(crate) fn finish(self) -> Result<()> {
        if self.found.is_some() {
            return Ok(());
        }
        let mut live = LiveGame::from_game(self.game.clone(), self.settings.clone());
        let finished = live.guarded(|live| match R::TIMING.is_some() && !self.has_ended {
            true => while live.events().len() < self.events && live.step().is_some() {},
            false => _ = live.finish(),
        });
        let finished = finished.map_err(|bug| self.error(bug));
        self.close(&live).and(finished)
    }

    pub(super) fn close(mut self, live: &LiveGame<R>) -> Result<()> {
        let holds_all = |found: Found| found.is_closed && live.events().len() as u64 <= found.events;
        match self.found.is_some_and(holds_all) && *live.game() == self.game {
            true => Ok(()),
            false => self.add(live, UpTo::End),
        }
    }

    fn is_saved(&self, live: &LiveGame<R>) -> bool {
        live.events().len() == self.events && *live.game() == self.game && *live.settings() == self.settings
    }

    fn add(&mut self, live: &LiveGame<R>, up_to: UpTo) -> Result<()> {
        let Some(mut encoder) = self.encoder.take().filter(|_| self.log.is_open()) else {
            return self.write_anew(live, up_to);
        };
        self.log.append(&encode(&mut encoder, live, self.events, up_to), up_to)?;
        self.encoder = Some(encoder);
        (self.events, self.has_ended) = (live.events().len(), live.has_ended());
        self.game.inputs.extend_from_slice(&live.game().inputs[self.game.inputs.len()..]);
        Ok(())
    }

    fn write_anew(&mut self, live: &LiveGame<R>, up_to: UpTo) -> Result<()> {
        let header = Header::checked::<R>(live.settings()).map_err(Error::io(self.log.name()))?;
        let mut encoder = Encoder::new(self.log.format());
        encoder.begin(&live.game().heading(1, live.settings()), live.state());
        let encoded = encode(&mut encoder, live, 0, up_to);
        self.log.rewrite::<R>(&Header { live: true, ..header }, up_to, |add| add(&encoded))?;
        (self.game, self.settings, self.has_ended) =
            (live.game().clone(), live.settings().clone(), live.has_ended());
        (self.events, self.encoder, self.found) = (live.events().len(), Some(encoder), None);
        Ok(())
    }
}

/// The game's events from `first` on.
fn encode<R: Rules>(encoder: &mut Encoder, live: &LiveGame<R>, first: usize, up_to: UpTo) -> Encoded {
    live.events()[first..].iter().for_each(|(stamp, event)| encoder.push_event::<R>(*stamp, event));
    encoder.release_ended_line();
    if up_to == UpTo::End {
        encoder.end_game(&Ending::<R> { finished: live.has_ended(), unplayed: &[] });
    }
    encoder.take_encoded()
}
