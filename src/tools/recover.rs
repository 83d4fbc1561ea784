//! Saving the whole games of a damaged log.

mod copier;
mod live_game;
mod report;

use std::fs::File;
use std::io::{Seek, Write};
use std::path::Path;

use self::copier::Copier;
pub use self::report::Recovery;
use crate::kernel::Rules;
use crate::log::{
    ChunkScanner, Header, JsonlReader, LogFormat, LogWriter, RulesFit, WriterOptions, looks_like_jsonl,
};
use crate::text::error::{Error, Result};
use crate::text::words::path_name;
use crate::text::{Blocks, TextReader};

/// Writes a log of every game that is still whole in the damaged log at `path`, and says what is lost.
pub fn recover<R: Rules>(
    path: impl AsRef<Path>,
    format: LogFormat,
    mut out: impl Write,
) -> Result<Recovery, Error> {
    let name = path_name(path.as_ref());
    let log = DamagedLog::open(&name, File::open(path).map_err(Error::io(&name))?)?;
    log.recover::<R>(&mut out, "the recovered log", WriterOptions::new(format))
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
        let mut blocks = Blocks::new(TextReader::of_damaged_log(file, copy)?)?;
        let (header, body) = if looks_like_jsonl(&blocks.head()?.text) {
            let reader = JsonlReader::open(file, blocks)?;
            (reader.header().clone(), Body::Jsonl(Box::new(reader)))
        } else {
            let header =
                ChunkScanner::new(file, &handle)?.find_header()?.ok_or_else(|| Error::Unrecognised {
                    file: file.to_owned(),
                    cause:
                        "nothing can be recovered: it is not a replay, or neither copy of its header is left; if it is compressed, unpack it first"
                            .to_owned(),
                })?;
            (header, Body::Binary(handle))
        };
        Ok(DamagedLog { file: file.to_owned(), header, body })
    }

    pub(crate) fn header(&self) -> &Header {
        &self.header
    }

    pub(crate) fn format(&self) -> LogFormat {
        if let Body::Binary(_) = self.body { LogFormat::Binary } else { LogFormat::Jsonl }
    }

    /// Writes a log of every whole game to `out`, which messages call `target`.
    pub(crate) fn recover<R: Rules>(
        self,
        out: &mut dyn Write,
        target: &str,
        options: WriterOptions,
    ) -> Result<Recovery> {
        let fit = RulesFit::<R>::new(&self.header, &self.file, self.format())?;
        let mut header = Header {
            rules_version: fit.version_as_read(),
            scenario: self.header.scenario,
            ..Header::new::<R>(&fit.settings)
        };
        if self.header.settings.is_empty() && header.rules_version == self.header.rules_version {
            // In a comparison, a log that states no settings takes those of the other side.
            header.settings.clear();
        }
        let writer =
            LogWriter::new::<R>(out as &mut dyn Write, &header, options).map_err(Error::io(target))?;
        let copier = Copier::new(fit, self.header.live, writer, options.format, target);
        match self.body {
            Body::Binary(handle) => copier.binary(&self.file, &handle),
            Body::Jsonl(mut reader) => copier.jsonl(&mut reader),
        }
    }
}
