//! Decoding the games in a binary replay's chunks.

use serde::de::DeserializeOwned;

use super::codec::{self, Undecodable};
use super::frame::{Frame, damaged};
use crate::batch::{Job, Outlet};
use crate::error::{Error, Result};
use crate::input::{Fault, Problem, Severity};
use crate::kernel::bounded::StoredInputs;
use crate::kernel::{Ending, Heading, Playback, Rules, Time};

/// The most that one setup with its notes, one event or one list of unplayed inputs may take.
const MAX_RECORD: usize = 64 << 20;

/// The bytes of one chunk, or of all the parts of one long game.
pub(crate) struct GameStream<'a> {
    file: &'a str,
    bytes: Vec<u8>,
    used: usize,
    is_continued: bool,
    next_part: &'a mut dyn FnMut() -> Result<Option<Frame>>,
    game: u64,
}

impl<'a> GameStream<'a> {
    pub(crate) fn new(
        file: &'a str,
        chunk: &Frame,
        next_part: &'a mut dyn FnMut() -> Result<Option<Frame>>,
    ) -> Result<GameStream<'a>> {
        let (bytes, is_continued) = (chunk.open(file)?, chunk.is_continued());
        Ok(GameStream { file, bytes, used: 0, is_continued, next_part, game: chunk.label.game })
    }

    /// Folds the next game's events through the outlet's job.
    pub(crate) fn play_game<R: Rules, J: Job<R>>(
        &mut self,
        settings: &R::Settings,
        outlet: &mut Outlet<'_, J, J::Output>,
    ) -> Result<()> {
        let (setup, notes) = self.read::<(R::Setup, R::Notes)>()?;
        let heading = Heading::<R> { number: self.game, setup: &setup, notes: &notes, settings };
        let mut playback = Playback::<R>::new(&setup, settings);
        outlet.job.begin(&heading, playback.state());
        while let Some(delay) = self.read::<u64>()?.checked_sub(1) {
            let event = self.read::<R::Event>()?;
            let stamp = playback.next_stamp(playback.now() + Time::new(delay));
            if let Err(misfit) = playback.apply(stamp.time, &event) {
                outlet.job.misfit(&heading, stamp, &event);
                let fault = Fault::new(
                    0,
                    "impossible_event",
                    format_args!("event {} cannot happen: {misfit}", stamp.seq),
                );
                return Err(Problem {
                    game: Some(self.game),
                    ..Problem::new(Severity::Malformed, self.file, fault)
                }
                .into());
            }
            outlet.job.event(stamp, &event, playback.state());
            outlet.flush_if_full()?;
        }
        let StoredInputs(unplayed) = self.read()?;
        outlet.job.end(
            &heading,
            &Ending { finished: playback.has_ended(), unplayed: &unplayed },
            playback.state(),
        );
        self.game = self.game.saturating_add(1);
        outlet.flush_if_full()
    }

    pub(crate) fn skip_game<R: Rules>(&mut self) -> Result<()> {
        self.read::<(R::Setup, R::Notes)>()?;
        while self.read::<u64>()? != 0 {
            self.read::<R::Event>()?;
        }
        self.read::<StoredInputs<R::Input>>()?;
        self.game = self.game.saturating_add(1);
        Ok(())
    }

    /// Checks that the games took every byte.
    pub(crate) fn finish(self) -> Result<()> {
        if self.used < self.bytes.len() || self.is_continued {
            return Err(damaged(self.file, format!("stray bytes follow game {}", self.game - 1)));
        }
        Ok(())
    }

    #[inline(always)]
    fn read<T: DeserializeOwned>(&mut self) -> Result<T> {
        loop {
            match codec::decode(&self.bytes[self.used..]) {
                Ok((value, size)) => {
                    self.used += size;
                    return Ok(value);
                }
                Err(Undecodable::CutShort) => self.read_more()?,
                Err(Undecodable::Invalid(cause)) => return Err(self.undecodable(&cause)),
            }
        }
    }

    /// Doubles the unread bytes, so that a record of many parts is decoded only a few times.
    #[cold]
    fn read_more(&mut self) -> Result<()> {
        self.bytes.drain(..std::mem::take(&mut self.used));
        let held = self.bytes.len();
        if !self.is_continued {
            return Err(self.undecodable("its chunk ends too soon"));
        }
        if held >= MAX_RECORD {
            return Err(
                self.undecodable(&format!("one record is past the limit of {} MiB", MAX_RECORD >> 20))
            );
        }
        while self.is_continued && self.bytes.len() <= (2 * held).min(MAX_RECORD) {
            let part = (self.next_part)()?.ok_or_else(|| self.undecodable("its next part is missing"))?;
            self.bytes.extend(part.open(self.file)?);
            self.is_continued = part.is_continued();
        }
        Ok(())
    }

    #[cold]
    fn undecodable(&self, cause: &str) -> Error {
        damaged(self.file, format!("game {} does not decode: {cause}", self.game))
    }
}
