//! A game that is held back until it proves whole, since a part of one could give a wrong verdict.

use std::fs::File;
use std::io::{Read, Seek, Write};

use crate::batch::Listener;
use crate::error::{Error, Result};
use crate::kernel::{Ending, Heading, Reducer, Rules, Stamp};
use crate::log::{Encoder, LogFormat};

const MOST_IN_MEMORY: usize = 16 << 20;

pub(super) struct PendingGame {
    pub(super) encoder: Encoder,
    /// The start of a game that is too long for memory.
    overflow: Option<Result<File>>,
}

impl PendingGame {
    pub(super) fn new(format: LogFormat) -> PendingGame {
        PendingGame { encoder: Encoder::new(format), overflow: None }
    }

    /// Hands the game's bytes to `write`, and forgets them.
    pub(super) fn drain(&mut self, write: &mut dyn FnMut(&[u8]) -> Result<()>) -> Result<()> {
        if let Some(mut file) = self.take_overflow()? {
            let mut piece = Vec::new();
            file.rewind().map_err(Error::temporary)?;
            while (&file).take(1 << 20).read_to_end(&mut piece).map_err(Error::temporary)? > 0 {
                write(&piece)?;
                piece.clear();
            }
        }
        write(&self.take_bytes()?)
    }

    pub(super) fn discard(&mut self) -> Result<()> {
        self.encoder.take_encoded();
        self.take_overflow().map(drop)
    }

    fn take_bytes(&mut self) -> Result<Vec<u8>> {
        let encoded = self.encoder.take_encoded();
        encoded.unstorable.map_or(Ok(encoded.bytes), |unstorable| Err(unstorable.error()))
    }

    fn move_to_file(&mut self) -> Result<File> {
        let mut file =
            self.take_overflow()?.map_or_else(|| tempfile::tempfile().map_err(Error::temporary), Ok)?;
        file.write_all(&self.take_bytes()?).map_err(Error::temporary)?;
        Ok(file)
    }

    fn take_overflow(&mut self) -> Result<Option<File>> {
        self.overflow.take().transpose()
    }
}

impl<R: Rules> Reducer<R> for PendingGame {
    fn begin(&mut self, heading: &Heading<'_, R>, state: &R::State) {
        self.encoder.begin(heading, state);
    }

    fn event(&mut self, stamp: Stamp, event: &R::Event, state: &R::State) {
        Reducer::<R>::event(&mut self.encoder, stamp, event, state);
    }

    fn end(&mut self, heading: &Heading<'_, R>, ending: &Ending<'_, R>, state: &R::State) {
        self.encoder.end(heading, ending, state);
    }
}

impl<R: Rules> Listener<R> for PendingGame {
    fn wants_more(&mut self) -> bool {
        if self.encoder.bytes().len() > MOST_IN_MEMORY {
            self.overflow = Some(self.move_to_file());
        }
        !matches!(self.overflow, Some(Err(_)))
    }
}
