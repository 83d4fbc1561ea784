//! Recording one game while it is being played.

mod game_log;
mod live_log;

use std::io::ErrorKind;
use std::path::Path;

pub(crate) use self::game_log::GameLog;
pub(crate) use self::live_log::{Adder, LiveLog, UpTo};
use crate::kernel::{LiveGame, Rules, Stamp, Time};
use crate::text::Notated;
use crate::text::error::{Error, Result};

/// A [`LiveGame`] whose every event is on disk before the call that caused it returns.
///
/// A log stores events, so each input must cause one at once, from which [`Rules::recover_inputs`] gets it
/// back.
///
/// The file is JSONL if its name ends in `.jsonl`, and otherwise a binary replay. If the recorder is
/// dropped or its process killed, [`resume`](LiveRecorder::resume) or [`recover`](crate::recover()) reads it.
///
/// The recorder is the file's only writer until it is closed or dropped: another recorder, and any
/// command of tabletape, is refused.
///
/// ```
/// use tabletape::games::Checkers;
/// use tabletape::games::checkers::Position;
/// use tabletape::{LiveGame, LiveRecorder};
///
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("game.replay");
/// let mut recorder = LiveRecorder::create(&path, LiveGame::<Checkers>::new(Position::START, ()))?;
/// recorder.play("11-15".parse()?)?;
/// drop(recorder);
///
/// let recorder = LiveRecorder::<Checkers>::resume(&path)?;
/// assert_eq!(recorder.live().to_move().as_deref(), Some("White"));
/// recorder.finish()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct LiveRecorder<R: Rules> {
    live: LiveGame<R>,
    file: GameLog<R>,
}

impl<R: Rules> LiveRecorder<R> {
    /// Starts a new file with the game so far. It is an error if the file exists.
    pub fn create(path: impl AsRef<Path>, live: LiveGame<R>) -> Result<LiveRecorder<R>, Error> {
        let log = LiveLog::lock(path.as_ref())?;
        if log.exists() {
            return Err(Error::io(log.name())(ErrorKind::AlreadyExists.into()));
        }
        Ok(LiveRecorder { file: GameLog::start(log, &live)?, live })
    }

    /// Goes on with the one game of a log, with its settings and notes. The log may have been finished
    /// for want of inputs, closed, or cut off by a kill. One that is damaged in any other way is refused.
    /// A closed file stays as it is unless the game changes.
    pub fn resume(path: impl AsRef<Path>) -> Result<LiveRecorder<R>, Error>
    where
        R: Notated,
    {
        let (file, live) = GameLog::resume(LiveLog::lock(path.as_ref())?)?;
        Ok(LiveRecorder { file, live })
    }

    /// The game that is being recorded.
    pub fn live(&self) -> &LiveGame<R> {
        &self.live
    }

    /// As [`LiveGame::play`].
    pub fn play(&mut self, input: R::Input) -> Result<&[(Stamp, R::Event)], Error> {
        let first = self.live.events().len();
        let played = self.live.play(input).map(|_| ()).map_err(|over| Error::Request(over.to_string()));
        self.file.save(&self.live).and(played).map(|()| &self.live.events()[first..])
    }

    /// As [`LiveGame::advance_to`].
    pub fn advance_to(&mut self, time: Time) -> Result<&[(Stamp, R::Event)], Error> {
        let first = self.live.events().len();
        self.live.advance_to(time);
        self.file.save(&self.live).map(|()| &self.live.events()[first..])
    }

    /// Changes the game in any way, such as by [`undo`](LiveGame::undo) or in its
    /// [notes](LiveGame::notes_mut), and writes the file again, atomically. After an error nothing has
    /// changed.
    pub fn rewrite<T>(&mut self, change: impl FnOnce(&mut LiveGame<R>) -> T) -> Result<T, Error> {
        let mut live = self.live.branch();
        let changed = change(&mut live);
        self.file.rewrite(&live)?;
        self.live = live;
        Ok(changed)
    }

    /// Ends the game for want of inputs, and closes the file.
    pub fn finish(mut self) -> Result<LiveGame<R>, Error> {
        self.live.finish();
        let checked = self.live.check().map_err(|bug| self.file.error(bug));
        self.close().and_then(|live| checked.map(|()| live))
    }

    /// Closes the file. A game that has not ended is marked unfinished.
    pub fn close(self) -> Result<LiveGame<R>, Error> {
        self.file.close(&self.live).map(|()| self.live)
    }
}
