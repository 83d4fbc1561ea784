//! One writer for both formats.

use std::io::{self, Write};
use std::path::Path;

use zstd::zstd_safe::CParameter;

use super::jsonl_writer::JsonlWriter;
use super::replay_writer::ReplayWriter;
use super::{Encoded, Encoder, Header};
use crate::kernel::{InputRecovery, Rules};
use crate::log::files::Content;

/// How a log is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LogFormat {
    /// The compressed, checksummed and indexed `.replay` file.
    Binary,
    /// One JSON object a line.
    Jsonl,
}

impl LogFormat {
    /// JSONL if the name ends in `.jsonl` or `.json`, before any `.gz`, `.bz2` or `.zst`; otherwise binary.
    pub fn for_path(path: &Path) -> LogFormat {
        if Content::of(path) == Some(Content::Json) { LogFormat::Jsonl } else { LogFormat::Binary }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Compression {
    Fast,
    #[default]
    Default,
    Best,
}

impl Compression {
    /// The games of rules that take inputs share long openings, and only a deeper search finds those. In other
    /// games that search takes three times as long, to save 2%.
    fn parameters<R: Rules>(self) -> &'static [CParameter] {
        match self {
            Compression::Fast => &[CParameter::CompressionLevel(1)],
            Compression::Default if InputRecovery::<R>::HAS_INPUTS => &[CParameter::CompressionLevel(6)],
            Compression::Default => &[CParameter::CompressionLevel(3), CParameter::MinMatch(6)],
            Compression::Best => &[CParameter::CompressionLevel(19)],
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct WriterOptions {
    pub(crate) format: LogFormat,
    pub(crate) compression: Compression,
    pub(crate) threads: usize,
    /// Whether games keep their numbers instead of being numbered from 1. It applies only to JSONL.
    pub(crate) keep_numbers: bool,
}

impl WriterOptions {
    pub(crate) fn new(format: LogFormat) -> WriterOptions {
        WriterOptions { format, compression: Compression::Default, threads: 1, keep_numbers: false }
    }
}

pub(crate) struct LogWriter<W: Write> {
    target: Target<W>,
    keep_numbers: bool,
    is_in_game: bool,
}

enum Target<W: Write> {
    Binary(ReplayWriter<W>),
    Jsonl(JsonlWriter<W>),
}

/// A whole log of the games that `encoder` holds.
pub(crate) fn whole_log<R: Rules>(
    header: &Header,
    mut encoder: Encoder,
    compression: Compression,
) -> io::Result<Vec<u8>> {
    let (mut bytes, options) =
        (Vec::new(), WriterOptions { compression, ..WriterOptions::new(encoder.format) });
    let mut writer = LogWriter::new::<R>(&mut bytes, header, options)?;
    writer.write(&encoder.take_encoded())?;
    writer.finish().map(|()| bytes)
}

impl<W: Write> LogWriter<W> {
    pub(crate) fn new<R: Rules>(out: W, header: &Header, options: WriterOptions) -> io::Result<LogWriter<W>> {
        // Beyond a few threads, compressors cost more in memory than they save in time.
        let (parameters, threads) = (options.compression.parameters::<R>(), options.threads.min(4));
        let target = match options.format {
            LogFormat::Binary => Target::Binary(ReplayWriter::new(out, header, parameters, threads)?),
            LogFormat::Jsonl => Target::Jsonl(JsonlWriter::new(out, header)?),
        };
        Ok(LogWriter { target, keep_numbers: options.keep_numbers, is_in_game: false })
    }

    /// Refuses a game that no reader would take, after writing the games before it.
    pub(crate) fn write(&mut self, encoded: &Encoded) -> io::Result<()> {
        let mut written = 0;
        for &(offset, number) in &encoded.starts {
            if encoded.unstorable.as_ref().is_some_and(|unstorable| unstorable.game < number) {
                break;
            }
            self.extend_game(&encoded.bytes[written..offset])?;
            self.begin_game(number)?;
            written = offset;
        }
        match &encoded.unstorable {
            Some(unstorable) => Err(io::Error::new(io::ErrorKind::InvalidData, unstorable.error())),
            None => self.extend_game(&encoded.bytes[written..]),
        }
    }

    pub(crate) fn finish(mut self) -> io::Result<()> {
        self.end_game()?;
        match &mut self.target {
            Target::Binary(writer) => writer.finish(),
            Target::Jsonl(writer) => writer.finish(),
        }
    }

    pub(super) fn begin_game(&mut self, number: u64) -> io::Result<()> {
        self.end_game()?;
        self.is_in_game = true;
        if let Target::Jsonl(writer) = &mut self.target {
            writer.begin_game(self.keep_numbers.then_some(number));
        }
        Ok(())
    }

    pub(super) fn extend_game(&mut self, bytes: &[u8]) -> io::Result<()> {
        match &mut self.target {
            Target::Binary(writer) => writer.write(bytes),
            Target::Jsonl(writer) => writer.write(bytes),
        }
    }

    /// Hands every byte so far to the underlying writer, even in the middle of a game.
    pub(crate) fn write_through(&mut self) -> io::Result<()> {
        match &mut self.target {
            Target::Binary(writer) => writer.write_through(),
            Target::Jsonl(_) => Ok(()),
        }
    }

    /// Hands every game so far to the underlying writer. The last must be whole.
    pub(crate) fn write_games_through(&mut self) -> io::Result<()> {
        self.end_game()?;
        match &mut self.target {
            Target::Binary(writer) => writer.write_whole_games(),
            Target::Jsonl(_) => Ok(()),
        }
    }

    fn end_game(&mut self) -> io::Result<()> {
        let is_in_game = std::mem::take(&mut self.is_in_game);
        match &mut self.target {
            Target::Binary(writer) if is_in_game => writer.end_game(),
            _ => Ok(()),
        }
    }
}
