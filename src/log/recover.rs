//! Saving the whole games of a damaged log.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::ops::RangeInclusive;

use tempfile::SpooledTempFile;

use super::chunks::read_header;
use super::frame::{Frame, FrameReader, Kind, damaged};
use super::index::{Index, index_offset};
use super::{
    ChunkReader, Encoded, Encoder, GameStream, Header, JsonlReader, LogFormat, LogWriter, looks_like_jsonl,
};
use crate::batch::{Outlet, Part, Selection};
use crate::error::{Error, Result};
use crate::input::{Blocks, Decoder};
use crate::kernel::{Ending, Rules};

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

fn from_start(file: &str, mut handle: &File) -> Result<Box<dyn Read + Send>> {
    handle.rewind().map_err(Error::io(file))?;
    Ok(Box::new(handle.try_clone().map_err(Error::io(file))?))
}

/// The next frame whose checksums are right.
fn next_intact(frames: &mut FrameReader) -> Result<Option<Frame>> {
    loop {
        match frames.read_frame() {
            Err(Error::Damaged { .. }) => frames.resynchronise()?,
            other => return other,
        }
    }
}

impl DamagedLog {
    pub(crate) fn open(file: &str, handle: File) -> Result<DamagedLog> {
        let mut blocks = Blocks::new(Decoder::new(from_start(file, &handle)?)).map_err(Error::io(file))?;
        if looks_like_jsonl(blocks.head().map_err(Error::io(file))?) {
            let reader = JsonlReader::open(file, blocks)?;
            return Ok(DamagedLog {
                file: file.to_owned(),
                header: reader.header().clone(),
                body: Body::Jsonl(Box::new(reader)),
            });
        }
        let mut frames = FrameReader::new(file, from_start(file, &handle)?, 0);
        if let Err(newer @ Error::NewerFormat { .. }) = frames.read_preamble() {
            return Err(newer);
        }
        while let Some(frame) = next_intact(&mut frames)? {
            let header = match frame.label.kind {
                Kind::Index => Index::from_frame(&frame, file).ok().and_then(|index| index.header()),
                _ => read_header(&frame, file).ok(),
            };
            if let Some(header) = header {
                return Ok(DamagedLog { file: file.to_owned(), header, body: Body::Binary(handle) });
            }
        }
        let cause =
            "nothing can be recovered: it is not a replay, or neither copy of its header is left".to_owned();
        Err(Error::Unrecognised { file: file.to_owned(), cause })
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
        let settings = self.header.settings::<R>().map_err(Error::Request)?;
        let staged = RefCell::new(SpooledTempFile::new(16 << 20));
        let mut stage = |part: Part<Encoded>| {
            staged.borrow_mut().write_all(&part.output.bytes).map_err(Error::io("temporary file"))
        };
        let mut salvage = Salvage {
            outlet: Outlet::new(Encoder::new(format), &mut stage),
            staged: &staged,
            writer,
            target,
            last_saved: 0,
            recovery: Recovery::default(),
        };
        let total = match self.body {
            Body::Binary(handle) => salvage.binary::<R>(&self.file, &handle, &settings, self.header.live)?,
            Body::Jsonl(mut reader) => salvage.jsonl::<R>(&mut reader, &settings, self.header.live)?,
        };
        match total {
            Some(total) => salvage.lose_up_to(total),
            None if self.header.live && salvage.last_saved > 0 => {}
            None => salvage.recovery.cut_after = Some(salvage.last_saved),
        }
        Ok(salvage.recovery)
    }
}

/// Each game is staged until it proves whole, since a part of one could give a wrong verdict.
struct Salvage<'a, W> {
    outlet: Outlet<'a, Encoder, Encoded>,
    staged: &'a RefCell<SpooledTempFile>,
    writer: &'a mut LogWriter<W>,
    target: &'a str,
    last_saved: u64,
    recovery: Recovery,
}

impl<W: Write> Salvage<'_, W> {
    /// Returns how many games the file held, if its index still says.
    fn binary<R: Rules>(
        &mut self,
        file: &str,
        handle: &File,
        settings: &R::Settings,
        is_live: bool,
    ) -> Result<Option<u64>> {
        let checked = ChunkReader::open(file, from_start(file, handle)?).and_then(|mut chunks| {
            while chunks.next_chunk()?.is_some() {}
            Ok(())
        });
        checked.or_else(|error| self.note(error))?;

        let mut frames = FrameReader::new(file, from_start(file, handle)?, 0);
        let (mut held, mut total, mut saved_up_to) = (None, None, 0);
        while let Some(frame) =
            held.take().map_or_else(|| next_intact(&mut frames), |frame| Ok(Some(frame)))?
        {
            // Another file has been appended, whose rules and settings may differ.
            if frame.label.kind == Kind::Header && (total.is_some() || self.last_saved > 0) {
                self.lose_up_to(total.unwrap_or(0));
                return Ok(None);
            }
            if frame.label.kind == Kind::Index {
                total = Index::from_frame(&frame, file).ok().map(|index| index.games).or(total);
            }
            if !frame.is_chunk() || frame.label.part > 0 || frame.label.game <= self.last_saved {
                continue;
            }
            let (mut parts, mut is_followed) = (0, false);
            let mut next_part = || {
                parts += 1;
                held = next_intact(&mut frames)?;
                let part = held.take_if(|next| {
                    next.is_chunk() && (next.label.game, next.label.part) == (frame.label.game, parts)
                });
                is_followed = held.is_some();
                part.map(Some)
                    .ok_or_else(|| damaged(file, format!("a part of game {} is missing", frame.label.game)))
            };
            let copied = GameStream::new(file, &frame, &mut next_part).and_then(|mut stream| {
                frame.games().try_for_each(|game| {
                    stream.play_game::<R, _>(settings, &mut self.outlet).and_then(|()| self.save::<R>(game))
                })
            });
            if let Err(error) = copied {
                self.note(error)?;
                if is_live && self.save_unfinished::<R>(frame.label.game)? && is_followed {
                    self.recovery.lost.push(frame.label.game..=frame.label.game);
                }
                self.discard::<R>()?;
            } else {
                saved_up_to = frames.offset;
            }
        }
        // Even without the index, the footer shows whether the last chunk has been reached.
        Ok(total.or_else(|| (index_offset(handle) == Some(saved_up_to)).then_some(self.last_saved)))
    }

    fn jsonl<R: Rules>(
        &mut self,
        reader: &mut JsonlReader,
        settings: &R::Settings,
        is_live: bool,
    ) -> Result<Option<u64>> {
        loop {
            match reader.play_game::<R, _>(Selection::ALL, settings, &mut self.outlet) {
                Ok(true) => self.save::<R>(reader.last_game())?,
                Ok(false) if reader.has_stray_games => return Ok(None),
                Ok(false) if self.recovery.damage.is_none() => {
                    // A sound log may skip numbers, as one made with `--game` does.
                    self.recovery.lost.clear();
                    return Ok(Some(0));
                }
                Ok(false) => return Ok(reader.declared_games.map(|games| games.max(reader.last_game()))),
                Err(error) => {
                    // Each move is written at once, so a killed game stops after a whole line.
                    let was_killed = is_live
                        && matches!(&error, Error::Malformed(problem) if problem.code() == "missing_end");
                    self.note(error)?;
                    if was_killed {
                        self.save_unfinished::<R>(reader.last_game())?;
                    }
                    self.discard::<R>()?;
                }
            }
        }
    }

    /// Remembers the first fault in the log. Any other error, such as a full disk, ends the job.
    fn note(&mut self, error: Error) -> Result<()> {
        let cause = match error {
            Error::Damaged { cause, .. } => cause,
            Error::Malformed(problem) => format!("{}: {}", problem.place(), problem.sentence()),
            other => return Err(other),
        };
        self.recovery.damage.get_or_insert(cause);
        Ok(())
    }

    fn save_unfinished<R: Rules>(&mut self, game: u64) -> Result<bool> {
        self.outlet.flush::<R>()?;
        if self.staged.borrow_mut().stream_position().map_err(Error::io("temporary file"))? == 0 {
            return Ok(false);
        }
        self.outlet.job.end_game(&Ending::<R> { finished: false, unplayed: &[] });
        self.recovery.unfinished = true;
        self.save::<R>(game).map(|()| true)
    }

    fn save<R: Rules>(&mut self, game: u64) -> Result<()> {
        self.outlet.flush::<R>()?;
        self.copy_staged(game).map_err(Error::io(self.target))?;
        self.lose_up_to(game - 1);
        self.last_saved = game;
        self.recovery.saved += 1;
        self.discard::<R>()
    }

    fn copy_staged(&mut self, game: u64) -> io::Result<()> {
        let (mut staged, mut piece) = (self.staged.borrow_mut(), Vec::new());
        self.writer.begin_game(game)?;
        staged.rewind()?;
        while Read::by_ref(&mut *staged).take(1 << 20).read_to_end(&mut piece)? > 0 {
            self.writer.extend_game(&piece)?;
            piece.clear();
        }
        Ok(())
    }

    fn discard<R: Rules>(&mut self) -> Result<()> {
        self.outlet.flush::<R>()?;
        let mut staged = self.staged.borrow_mut();
        staged.set_len(0).and_then(|()| staged.rewind()).map_err(Error::io("temporary file"))
    }

    fn lose_up_to(&mut self, game: u64) {
        if game > self.last_saved {
            self.recovery.lost.push(self.last_saved + 1..=game);
        }
    }
}
