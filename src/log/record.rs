//! What the readers of both formats yield.

use crate::kernel::{Heading, Misfit, Rules, Stamp};
use crate::text::error::{Error, Result};

/// What a log holds of a game before its events.
pub(crate) struct GameStart<R: Rules> {
    pub(crate) number: u64,
    pub(crate) setup: R::Setup,
    pub(crate) notes: R::Notes,
}

impl<R: Rules> GameStart<R> {
    pub(crate) fn heading<'a>(&'a self, settings: &'a R::Settings) -> Heading<'a, R> {
        Heading { number: self.number, setup: &self.setup, notes: &self.notes, settings }
    }
}

/// What follows a game's start. Nothing has checked it against the rules.
pub(crate) enum Record<R: Rules> {
    Event(Stamp, R::Event),
    /// The game's last record, whether it was finished or not.
    End {
        unplayed: Vec<R::Input>,
    },
}

/// The records of the game whose start was read last.
pub(crate) trait Records<R: Rules> {
    fn next_record(&mut self) -> Result<Record<R>>;

    /// The error for the event that was read last, with its place in the file.
    fn impossible_event(&self, seq: u64, misfit: Misfit) -> Error;

    /// Reads past the rest of the game.
    fn skip_game(&mut self) -> Result<()> {
        while let Record::Event(..) = self.next_record()? {}
        Ok(())
    }
}

/// The records of one game, in memory.
pub(crate) struct Recorded<R: Rules> {
    pub(crate) events: Vec<(Stamp, R::Event)>,
    pub(crate) unplayed: Vec<R::Input>,
}

impl<R: Rules> Default for Recorded<R> {
    fn default() -> Recorded<R> {
        Recorded { events: Vec::new(), unplayed: Vec::new() }
    }
}

impl<R: Rules> Recorded<R> {
    const MOST_EVENTS: usize = 2_000_000;

    /// Adds an event, or returns false if the game is too long to hold.
    #[inline]
    pub(crate) fn push(&mut self, stamp: Stamp, event: R::Event) -> bool {
        let has_room = self.events.len() < Self::MOST_EVENTS;
        if has_room {
            self.events.push((stamp, event));
        }
        has_room
    }

    pub(crate) fn too_long(file: &str, game: u64) -> Error {
        Error::Request(format!(
            "{file}: game {game} has more than {} events, which is too many to compare in memory; `record --rerun` it, and `diff` the two files",
            Self::MOST_EVENTS
        ))
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.events.last().is_some_and(|(_, event)| R::is_end(event))
    }

    pub(crate) fn clear(&mut self) {
        self.events.clear();
        self.unplayed.clear();
    }
}
