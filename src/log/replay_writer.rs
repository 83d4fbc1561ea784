//! Packing encoded games into a binary replay.

use std::io::{self, Write};

use zstd::zstd_safe::CParameter;

use super::compressors::Compressors;
use super::frame::{self, Kind, Label, MAX_CHUNK};
use super::index::{Index, IndexEntry, MAX_CHUNKS, footer};
use super::{Header, codec};

/// This limit keeps `--game N` quick in a file of tiny games.
const MAX_GAMES_PER_CHUNK: u32 = 4096;

/// Chunk boundaries depend on the games alone, not on the pieces in which their bytes arrive.
pub(super) struct ReplayWriter<W: Write> {
    out: W,
    compressors: Compressors,
    offset: u64,
    index: Index,
    /// The bytes that are not yet queued: whole games, and then the start of the open one.
    bytes: Vec<u8>,
    whole_bytes: usize,
    whole_games: u32,
    /// How many parts of the open game have been queued.
    parts: u32,
}

impl<W: Write> ReplayWriter<W> {
    pub(super) fn new(
        mut out: W,
        header: &Header,
        parameters: &[CParameter],
        threads: usize,
    ) -> io::Result<ReplayWriter<W>> {
        let compressors = Compressors::new(parameters, threads)?;
        let index = Index { header: header.to_json(), games: 0, chunks: Vec::new() };
        let start =
            [frame::preamble(), compressors.compress_now(Label::of(Kind::Header), index.header.as_bytes())?]
                .concat();
        out.write_all(&start)?;
        let offset = start.len() as u64;
        Ok(ReplayWriter {
            out,
            compressors,
            offset,
            index,
            bytes: Vec::new(),
            whole_bytes: 0,
            whole_games: 0,
            parts: 0,
        })
    }

    /// Adds bytes to the open game.
    pub(super) fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        // The bytes are taken a piece at a time, so that a huge game is never copied whole.
        for piece in bytes.chunks(MAX_CHUNK) {
            self.bytes.extend_from_slice(piece);
            if self.bytes.len() > MAX_CHUNK {
                self.queue_whole_games()?;
            }
            if self.bytes.len() > MAX_CHUNK {
                self.queue_part(Kind::Part, MAX_CHUNK)?;
            }
        }
        Ok(())
    }

    pub(super) fn end_game(&mut self) -> io::Result<()> {
        if self.parts > 0 {
            self.queue_part(Kind::Games, self.bytes.len())?;
            self.parts = 0;
        } else {
            self.whole_bytes = self.bytes.len();
            self.whole_games += 1;
        }
        self.index.games += 1;
        if self.whole_games == MAX_GAMES_PER_CHUNK { self.queue_whole_games() } else { Ok(()) }
    }

    /// Writes out all of the open game that has arrived.
    pub(super) fn write_through(&mut self) -> io::Result<()> {
        self.queue_whole_games()?;
        self.queue_part(Kind::Part, self.bytes.len())?;
        self.write_queue()
    }

    pub(super) fn write_whole_games(&mut self) -> io::Result<()> {
        self.queue_whole_games()?;
        self.write_queue()
    }

    pub(super) fn finish(&mut self) -> io::Result<()> {
        self.write_whole_games()?;
        let mut index = Vec::new();
        codec::encode(&self.index, &mut index).map_err(io::Error::other)?;
        self.out.write_all(
            &[self.compressors.compress_now(Label::of(Kind::Index), &index)?, footer(self.offset)].concat(),
        )
    }

    fn queue_whole_games(&mut self) -> io::Result<()> {
        let count = std::mem::take(&mut self.whole_games);
        if count == 0 {
            return Ok(());
        }
        let size = std::mem::take(&mut self.whole_bytes);
        self.queue(
            Label { kind: Kind::Games, game: self.index.games + 1 - u64::from(count), count, part: 0 },
            size,
        )
    }

    fn queue_part(&mut self, kind: Kind, size: usize) -> io::Result<()> {
        let label =
            Label { kind, game: self.index.games + 1, count: u32::from(self.parts == 0), part: self.parts };
        self.parts += 1;
        self.queue(label, size)
    }

    fn queue(&mut self, label: Label, size: usize) -> io::Result<()> {
        let rest = self.bytes.split_off(size);
        self.compressors.start(label, std::mem::replace(&mut self.bytes, rest));
        if self.compressors.are_all_busy() { self.write_next().map(drop) } else { Ok(()) }
    }

    fn write_queue(&mut self) -> io::Result<()> {
        while self.write_next()? {}
        Ok(())
    }

    /// Writes the earliest queued chunk. Returns false if none is queued.
    fn write_next(&mut self) -> io::Result<bool> {
        let Some((label, frame)) = self.compressors.next_frame() else { return Ok(false) };
        let written = frame.and_then(|frame| self.write_chunk(label, &frame));
        // After an error the queue is dropped, since no chunk may follow a missing one.
        while written.is_err() && self.compressors.next_frame().is_some() {}
        written.map(|()| true)
    }

    fn write_chunk(&mut self, label: Label, frame: &[u8]) -> io::Result<()> {
        if self.index.chunks.len() >= MAX_CHUNKS {
            return Err(io::Error::other(format!("a replay holds at most {MAX_CHUNKS} chunks")));
        }
        if label.part == 0 {
            self.index.chunks.push(IndexEntry { game: label.game, offset: self.offset });
        }
        self.offset += frame.len() as u64;
        self.out.write_all(frame)
    }
}

impl<W: Write> Drop for ReplayWriter<W> {
    /// Writes the queued chunks, so that what a failed job wrote does not depend on the number of threads.
    fn drop(&mut self) {
        let _ = self.write_queue();
    }
}
