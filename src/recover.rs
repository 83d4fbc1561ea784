//! Saving the whole games of a damaged log.

mod pending_game;

use std::fs::File;
use std::io::{Seek, Write};
use std::ops::RangeInclusive;

use self::pending_game::PendingGame;
use crate::batch::{Listener, fold};
use crate::error::{Error, Result};
use crate::input::{Blocks, Decoder};
use crate::kernel::Rules;
use crate::log::{
    ChunkScanner, Found, GameStart, Header, JsonlReader, LogFormat, LogWriter, MISSING_END, Records,
    looks_like_jsonl,
};

/// What was saved, and what was not.
#[derive(Debug, Default)]
pub(crate) struct Recovery {
    pub(crate) saved: u64,
    /// The first thing that was found wrong, if anything was.
    pub(crate) damage: Option<String>,
    /// The games that are known to be lost, by their old numbers.
    pub(crate) lost: Vec<RangeInclusive<u64>>,
    /// The log's end is missing, so any games after this one are lost too.
    pub(crate) cut_after: Option<u64>,
    /// A game that was still being played has been saved as far as it got.
    pub(crate) unfinished: bool,
}

impl Recovery {
    pub(crate) fn is_complete(&self) -> bool {
        self.lost.is_empty() && self.cut_after.is_none()
    }
}

/// A log that has been opened far enough to know its rules.
pub(crate) struct DamagedLog {
    file: String,
    header: Header,
    body: Body,
}

enum Body {
    Binary(File),
    Jsonl(Box<JsonlReader>),
}

impl DamagedLog {
    pub(crate) fn open(file: &str, mut handle: File) -> Result<DamagedLog> {
        let copy = handle.rewind().and_then(|()| handle.try_clone()).map_err(Error::io(file))?;
        let mut blocks = Blocks::new(Decoder::new(Box::new(copy))).map_err(Error::io(file))?;
        let (header, body) = if looks_like_jsonl(blocks.head().map_err(Error::io(file))?) {
            let reader = JsonlReader::open(file, blocks)?;
            (reader.header().clone(), Body::Jsonl(Box::new(reader)))
        } else {
            let header =
                ChunkScanner::new(file, &handle)?.find_header()?.ok_or_else(|| Error::Unrecognised {
                    file: file.to_owned(),
                    cause:
                        "nothing can be recovered: it is not a replay, or neither copy of its header is left"
                            .to_owned(),
                })?;
            (header, Body::Binary(handle))
        };
        Ok(DamagedLog { file: file.to_owned(), header, body })
    }

    pub(crate) fn header(&self) -> &Header {
        &self.header
    }

    /// Copies every whole game to `writer`, which writes `format` to the file named `target`.
    pub(crate) fn recover<R: Rules>(
        self,
        format: LogFormat,
        writer: &mut LogWriter<impl Write>,
        target: &str,
    ) -> Result<Recovery> {
        let mut copier = Copier::<R, _> {
            settings: self.header.settings::<R>().map_err(Error::Request)?,
            is_live: self.header.live,
            pending: PendingGame::new(format),
            writer,
            target,
            last_saved: 0,
            recovery: Recovery::default(),
        };
        let total = match self.body {
            Body::Binary(handle) => copier.binary(&self.file, &handle)?,
            Body::Jsonl(mut reader) => copier.jsonl(&mut reader)?,
        };
        match total {
            Some(total) => copier.lose_up_to(total),
            // A live log holds one game, so no other can be missing.
            None if copier.is_live && copier.last_saved > 0 => {}
            None => copier.recovery.cut_after = Some(copier.last_saved),
        }
        Ok(copier.recovery)
    }
}

struct Copier<'a, R: Rules, W> {
    settings: R::Settings,
    is_live: bool,
    pending: PendingGame,
    writer: &'a mut LogWriter<W>,
    target: &'a str,
    last_saved: u64,
    recovery: Recovery,
}

impl<R: Rules, W: Write> Copier<'_, R, W> {
    /// Returns how many games the file held, if that is known.
    fn binary(&mut self, file: &str, handle: &File) -> Result<Option<u64>> {
        ChunkScanner::check_frames(file, handle).or_else(|error| self.note(error))?;
        let mut scanner = ChunkScanner::new(file, handle)?;
        let (mut total, mut saved_up_to) = (None, 0);
        while let Some(found) = scanner.next()? {
            match found {
                // Another file has been appended, whose rules and settings may differ.
                Found::Header if total.is_some() || self.last_saved > 0 => {
                    self.lose_up_to(total.unwrap_or(0));
                    return Ok(None);
                }
                Found::Index { games } => total = Some(games),
                Found::Chunk(chunk) if chunk.games().start > self.last_saved => {
                    let copied = scanner.records(&chunk).and_then(|mut records| {
                        chunk.games().try_for_each(|_| self.copy(&records.next_game()?, &mut records))
                    });
                    let Err(error) = copied else {
                        saved_up_to = scanner.offset();
                        continue;
                    };
                    self.note(error)?;
                    let game = chunk.games().start;
                    if self.is_live && self.save_unfinished(game)? && scanner.goes_on_after_gap() {
                        self.recovery.lost.push(game..=game);
                    }
                    self.pending.discard()?;
                }
                _ => {}
            }
        }
        // Even without the index, the footer shows whether the last chunk has been reached.
        Ok(total.or_else(|| (scanner.end_of_chunks() == Some(saved_up_to)).then_some(self.last_saved)))
    }

    /// Returns how many games the file held, if that is known.
    fn jsonl(&mut self, reader: &mut JsonlReader) -> Result<Option<u64>> {
        while let Some(start) = reader.next_game::<R>().transpose() {
            if let Err(error) = start.and_then(|start| self.copy(&start, &mut reader.records())) {
                // Each move is written at once, so a killed game stops after a whole line.
                let was_killed = self.is_live
                    && matches!(&error, Error::Malformed(problem) if problem.code() == MISSING_END);
                self.note(error)?;
                if was_killed {
                    self.save_unfinished(reader.last_game())?;
                }
                self.pending.discard()?;
            }
        }
        if reader.has_stray_games {
            return Ok(None);
        }
        if self.recovery.damage.is_none() {
            // An undamaged log may skip numbers, as one made with `--game` does.
            self.recovery.lost.clear();
            return Ok(Some(0));
        }
        Ok(reader.declared_games.map(|games| games.max(reader.last_game())))
    }

    fn copy(&mut self, start: &GameStart<R>, records: &mut dyn Records<R>) -> Result<()> {
        fold(&start.heading(&self.settings), records, &mut self.pending as &mut dyn Listener<R>)?
            .or_error(records)?;
        self.save(start.number)
    }

    /// Remembers the first fault in the log. Any other error, such as a full disk, ends the job.
    fn note(&mut self, error: Error) -> Result<()> {
        let cause = match error {
            Error::Damaged { cause, .. } => cause,
            Error::Malformed(problem) => problem.headline(),
            other => return Err(other),
        };
        self.recovery.damage.get_or_insert(cause);
        Ok(())
    }

    /// Saves the game in hand as far as it got. False if there is none.
    fn save_unfinished(&mut self, game: u64) -> Result<bool> {
        if self.pending.is_empty() {
            return Ok(false);
        }
        self.pending.end_unfinished::<R>();
        self.recovery.unfinished = true;
        self.save(game).map(|()| true)
    }

    fn save(&mut self, game: u64) -> Result<()> {
        self.writer.begin_game(game).map_err(Error::io(self.target))?;
        self.pending.drain(&mut |bytes| self.writer.extend_game(bytes).map_err(Error::io(self.target)))?;
        self.lose_up_to(game - 1);
        self.last_saved = game;
        self.recovery.saved += 1;
        Ok(())
    }

    fn lose_up_to(&mut self, game: u64) {
        if game > self.last_saved {
            self.recovery.lost.push(self.last_saved + 1..=game);
        }
    }
}
