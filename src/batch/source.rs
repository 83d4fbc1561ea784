//! An input of any format, told apart by its content.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use super::job::Unplayed;
use super::seated::Seated;
use super::stored::{StoredRun, Treatment};
use super::text::TextRun;
use super::worker::{Jobs, Workers};
use super::{Job, Part, Selection};
use crate::kernel::Rules;
use crate::log::{
    ChunkReader, Header, JsonlReader, LogFormat, RulesFit, looks_like_jsonl, looks_like_replay,
};
use crate::text::error::{Error, Result};
use crate::text::settings::{self, Assignment};
use crate::text::words::path_name;
use crate::text::{
    Blocks, Bytes, Encoding, Head, Notated, SetLines, TextReader, UTF_8, is_blank, peek, unpacked,
};

/// How a batch is run.
#[derive(Clone, Debug)]
pub(crate) struct Options {
    pub(crate) threads: usize,
    pub(crate) selection: Selection,
    pub(crate) strict: bool,
    /// Whether jobs hear nothing of the games that cannot be read.
    pub(crate) skip_unreadable: bool,
    /// Whether the games of a text are only told apart, and not read in full.
    pub(crate) only_skims: bool,
    /// Whether a log's events are passed on without being applied. The jobs must not look at states.
    pub(crate) is_unchecked: bool,
    /// The name of the seat whose view the jobs get, in problems and errors too.
    pub(crate) seat: Option<String>,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            threads: 1,
            selection: Selection::default(),
            strict: false,
            skip_unreadable: false,
            only_skims: false,
            is_unchecked: false,
            seat: None,
        }
    }
}

/// What the user has said about a text.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reading {
    pub(crate) encoding: Option<&'static Encoding>,
    /// The variant to assume for games that do not name one.
    pub(crate) variant: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Contest,
    Archive,
    Log(LogFormat),
}

/// An open input whose first bytes have been looked at.
pub(crate) struct Source {
    /// The name for messages, safe to print.
    name: String,
    /// The path is set only for a regular file, which can be opened again for seeking.
    path: Option<PathBuf>,
    /// The content, if it came from memory, so that it can be read again without a temporary file.
    bytes: Option<Arc<[u8]>>,
    size: Option<u64>,
    is_packed: bool,
    bytes_read: Arc<AtomicU64>,
    reading: Reading,
    /// If set, the games of a log are played again, under their settings with these changes.
    rerun: Option<Vec<Assignment>>,
    body: Body,
}

enum Body {
    Text { blocks: Blocks, head: Head, set_lines: SetLines },
    Binary(ChunkReader),
    Jsonl(Box<JsonlReader>),
}

struct Counted<T> {
    reader: T,
    bytes_read: Arc<AtomicU64>,
}

impl<T: Read> Read for Counted<T> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let size = self.reader.read(buffer)?;
        self.bytes_read.fetch_add(size as u64, Ordering::Relaxed);
        Ok(size)
    }
}

impl Source {
    pub(crate) fn open(path: &Path) -> Result<Source> {
        Source::open_as(path, Reading::default())
    }

    pub(crate) fn open_as(path: &Path, reading: Reading) -> Result<Source> {
        let name = path_name(path);
        let file = File::open(path).map_err(Error::io(&name))?;
        let size = file.metadata().ok().filter(|metadata| metadata.is_file()).map(|metadata| metadata.len());
        Ok(Source { path: size.map(|_| path.to_owned()), size, ..Source::from_reader(&name, file, reading)? })
    }

    /// Whether a file starts as a log does, even if it cannot be read.
    pub(crate) fn is_log(path: &Path) -> bool {
        Source::open(path).map_or_else(
            |error| matches!(error, Error::Damaged { .. } | Error::NewerFormat { .. }),
            |source| source.header().is_some(),
        )
    }

    pub(crate) fn from_bytes(name: &str, bytes: impl Into<Vec<u8>>) -> Result<Source> {
        Source::from_bytes_as(name, bytes.into().into(), Reading::default())
    }

    pub(crate) fn from_bytes_as(name: &str, bytes: Arc<[u8]>, reading: Reading) -> Result<Source> {
        let source = Source::from_reader(name, io::Cursor::new(Arc::clone(&bytes)), reading)?;
        Ok(Source { bytes: Some(bytes), ..source })
    }

    /// Opens the input a second time. It gives `None` for a pipe.
    pub(crate) fn reopen(&self) -> Option<Result<Source>> {
        let from_memory = |bytes| Source::from_bytes_as(&self.name, bytes, self.reading);
        let from_file = self.path.as_ref().map(|path| Source::open_as(path, self.reading));
        from_file.or_else(|| self.bytes.clone().map(from_memory))
    }

    pub(crate) fn from_reader(
        name: &str,
        reader: impl Read + Send + 'static,
        reading: Reading,
    ) -> Result<Source> {
        let bytes_read = Arc::default();
        let counted = Box::new(Counted { reader, bytes_read: Arc::clone(&bytes_read) });
        let (content, is_packed) = unpacked(counted).map_err(Error::io(name))?;
        let (start, content) = peek(content, 64).map_err(Error::io(name))?;
        let body = match looks_like_replay(&start) {
            true => Body::Binary(ChunkReader::open(name, content)?),
            // A log is always UTF-8, whatever encoding is given for text inputs.
            false if looks_like_jsonl(&String::from_utf8_lossy(&start)) => {
                open_text(name, content, Some(UTF_8))?
            }
            false => open_text(name, content, reading.encoding)?,
        };
        let source = Source {
            name: name.to_owned(),
            path: None,
            bytes: None,
            size: None,
            is_packed,
            bytes_read,
            reading,
            rerun: None,
            body,
        };
        let is_scenario = source.header().is_some_and(|header| header.scenario);
        Ok(if is_scenario { source.rerun(Vec::new()) } else { source })
    }

    /// Makes every run play the games again by today's rules, under their settings with these `changes`.
    pub(crate) fn rerun(self, changes: Vec<Assignment>) -> Source {
        Source { rerun: Some(changes), ..self }
    }

    /// Whether a run gives stored events, and plays nothing.
    pub(crate) fn is_folded(&self) -> bool {
        self.header().is_some() && self.rerun.is_none()
    }

    /// Skims a text up to its first game that `R` leaves to other rules, and returns their name.
    pub(crate) fn other_rules<R: Notated>(&mut self, threads: usize) -> Result<Option<&'static str>> {
        let is_long = matches!(&self.body, Body::Text { blocks, .. } if !blocks.is_all_in_hand());
        let reopened = is_long.then(|| self.reopen()).flatten();
        let Body::Text { blocks, head, set_lines } = &mut self.body else { return Ok(None) };
        let copy = match reopened {
            Some(reopened) => reopened?,
            None => {
                let body = Body::Text {
                    blocks: blocks.duplicate()?,
                    head: head.clone(),
                    set_lines: set_lines.clone(),
                };
                let (name, bytes_read) = (self.name.clone(), Arc::default());
                Source { name, path: None, bytes: None, bytes_read, rerun: None, body, ..*self }
            }
        };
        let (options, mut needed) = (Options { threads, only_skims: true, ..Options::default() }, None);
        // This error only ends the skimming. Whoever reads the source meets any real error again, and reports
        // it.
        let _ = copy.run::<R, _>(
            &Default::default(),
            &options,
            || Unplayed,
            |part| {
                needed = part.problems.iter().find_map(|problem| problem.other_rules);
                needed.map_or(Ok(()), |_| Err(Error::Request(String::new())))
            },
        );
        Ok(needed)
    }

    /// Whether it can be opened a second time.
    pub(crate) fn is_file(&self) -> bool {
        self.path.is_some()
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn size(&self) -> Option<u64> {
        self.size
    }

    /// A shared count of the bytes read so far, for the progress bar.
    pub(crate) fn bytes_read(&self) -> Arc<AtomicU64> {
        Arc::clone(&self.bytes_read)
    }

    /// The header, if this is a log.
    pub(crate) fn header(&self) -> Option<&Header> {
        match &self.body {
            Body::Text { .. } => None,
            Body::Binary(chunks) => Some(chunks.header()),
            Body::Jsonl(reader) => Some(reader.header()),
        }
    }

    /// The start of the text, if this is not a log.
    pub(crate) fn head(&self) -> Option<&Head> {
        match &self.body {
            Body::Text { head, .. } => Some(head),
            _ => None,
        }
    }

    pub(crate) fn is_packed(&self) -> bool {
        self.is_packed
    }

    pub(crate) fn format<R: Notated>(&self) -> Format {
        match &self.body {
            Body::Text { head, .. } if head.guess::<R>().is_archive => Format::Archive,
            Body::Text { .. } => Format::Contest,
            Body::Binary(_) => Format::Log(LogFormat::Binary),
            Body::Jsonl(_) => Format::Log(LogFormat::Jsonl),
        }
    }

    /// The settings that the file states: in its header, or in its `set` lines.
    pub(crate) fn stated_settings<R: Rules>(&self) -> Result<R::Settings> {
        match (self.fit::<R>()?, &self.body) {
            (Some(fit), _) => Ok(fit.settings),
            (None, Body::Text { set_lines, .. }) => {
                set_lines.applied_to::<R>(R::Settings::default(), &self.name)
            }
            (None, _) => unreachable!("every log has a header"),
        }
    }

    /// The settings of the games: the stated ones, changed by `assignments`. A log that is not played again
    /// refuses any change.
    pub(crate) fn settings<R: Rules>(&self, assignments: &[Assignment]) -> Result<R::Settings> {
        let stated = self.stated_settings::<R>()?;
        let changes = [self.rerun.as_deref().unwrap_or_default(), assignments].concat();
        let changed = settings::assigned::<R>(&stated, &changes).map_err(Error::Request)?;
        if self.is_folded() && changed != stated {
            return Err(Error::Request(format!(
                "{} is a log, and --set cannot change what has happened; --rerun plays its games again",
                self.name
            )));
        }
        Ok(changed)
    }

    /// The header for a log of its games. A copy of a log keeps the version of the rules that made
    /// it, unless its games are upgraded.
    pub(crate) fn header_for_copy<R: Rules>(&self, settings: &R::Settings) -> Result<Header> {
        let copied = self.fit::<R>()?.filter(|_| self.is_folded());
        let rules_version = copied.map_or(R::VERSION, |fit| fit.version_as_read());
        Ok(Header { rules_version, ..Header::new::<R>(settings) })
    }

    /// How the rules `R` read this source, if it is a log.
    fn fit<R: Rules>(&self) -> Result<Option<RulesFit<R>>> {
        let format = if let Body::Binary(_) = self.body { LogFormat::Binary } else { LogFormat::Jsonl };
        let Some(header) = self.header() else { return Ok(None) };
        if header.rules_version != R::VERSION || header.rules != R::NAME {
            return RulesFit::new(header, &self.name, format).map(Some);
        }
        // Under the same rules and version the layout cannot call for an upgrade, so only `feed` checks it.
        let (rules, settings) = (header.rules.clone(), header.settings.clone());
        RulesFit::new(&Header { rules, settings, layout: None, seen_by: None, ..*header }, &self.name, format)
            .map(Some)
    }

    /// Feeds the selected games to jobs, and what those make to `consume`, in order. Text is
    /// simulated and a log is folded. Output made before an error is still consumed.
    pub(crate) fn run<R: Notated, J: Job<R>>(
        self,
        settings: &R::Settings,
        options: &Options,
        new_job: impl Fn() -> J + Sync,
        consume: impl FnMut(Part<J::Output>) -> Result<()> + Send,
    ) -> Result<()> {
        self.run_under(settings, None, options, new_job, consume)
    }

    /// As [`run`](Source::run), but with `simulate_under` every game is simulated under those
    /// settings, even one from a log.
    pub(crate) fn run_under<R: Notated, J: Job<R>>(
        self,
        settings: &R::Settings,
        simulate_under: Option<&R::Settings>,
        options: &Options,
        new_job: impl Fn() -> J + Sync,
        mut consume: impl FnMut(Part<J::Output>) -> Result<()> + Send,
    ) -> Result<()> {
        let jobs = Jobs {
            new_job: &new_job,
            consume: Mutex::new(&mut consume),
            skip_unreadable: options.skip_unreadable,
        };
        let name = self.name.clone();
        let fed = match &options.seat {
            None => self.feed(settings, simulate_under, options, &jobs),
            Some(seat) => {
                let seated = Seated { workers: &jobs, seat, needs_states: J::NEEDS_STATES };
                self.feed(settings, simulate_under, options, &seated).map_err(Error::for_seat::<R>)
            }
        };
        fed.map_err(|error| error.in_file(&name))
    }

    #[inline(never)]
    fn feed<R: Notated>(
        self,
        settings: &R::Settings,
        simulate_under: Option<&R::Settings>,
        options: &Options,
        workers: &dyn Workers<R>,
    ) -> Result<()> {
        let (file, first) = (self.name.as_str(), options.selection.first());
        let is_rerun = self.rerun.is_some() && self.header().is_some();
        let recorded_under = if is_rerun { &self.stated_settings::<R>()? } else { settings };
        let stored = |header: &Header, format: LogFormat| {
            RulesFit::new(header, file, format).map(|fit| StoredRun {
                file,
                fit,
                settings: recorded_under,
                treatment: match simulate_under {
                    _ if is_rerun => Treatment::Rerun(simulate_under.unwrap_or(settings)),
                    Some(other) => Treatment::FoldThenSimulate(other),
                    None if options.is_unchecked => Treatment::Copy,
                    None => Treatment::Fold,
                },
                options,
                workers,
            })
        };
        let games = match self.body {
            Body::Text { blocks, head, .. } => {
                let notation =
                    R::ARCHIVE.filter(|_| head.guess::<R>().is_archive).unwrap_or(R::CONTEST_READER);
                let for_file = notation.for_file(blocks.upcoming().0, self.reading.variant);
                let (notation, settings) =
                    (for_file.as_deref().unwrap_or(notation), simulate_under.unwrap_or(settings));
                TextRun { file, notation, settings, options }.run(blocks, workers)?
            }
            Body::Binary(mut chunks) => {
                if let Some(path) = self.path.filter(|_| first > 1 && !self.is_packed) {
                    chunks.seek(File::open(path).map_err(Error::io(file))?, first)?;
                }
                stored(chunks.header(), LogFormat::Binary)?.binary(chunks)?
            }
            Body::Jsonl(reader) => stored(reader.header(), LogFormat::Jsonl)?.jsonl(*reader)?,
        };
        options.selection.check_within(file, games)
    }
}

fn open_text(name: &str, reader: Bytes, encoding: Option<&'static Encoding>) -> Result<Body> {
    let mut blocks = Blocks::new(TextReader::new(name, reader, encoding)?)?;
    let head = blocks.head()?;
    let refuse = |cause: &str| Err(Error::Unrecognised { file: name.to_owned(), cause: cause.to_owned() });
    if head.text.is_empty() {
        return refuse("the input is empty");
    }
    if looks_like_jsonl(&head.text) {
        return JsonlReader::open(name, blocks).map(|reader| Body::Jsonl(Box::new(reader)));
    }
    if is_binary(&head.text) {
        return refuse(
            "the input is binary, and not a replay; if it is UTF-16 without a BOM, give --encoding utf-16le or utf-16be; if it is compressed with other than gzip, bzip2 or zstd, unpack it; and if it was a replay, try `tabletape recover`",
        );
    }
    Ok(Body::Text { set_lines: blocks.set_lines()?, blocks, head })
}

/// Text may hold a few control characters, in a tag for example, but it does not start with one.
fn is_binary(head: &str) -> bool {
    let is_odd = |character: &char| character.is_control() && !is_blank(*character) && *character != '\u{1b}';
    let sample = || head.chars().take(2048);
    let odd = sample().filter(is_odd).count();
    sample().take(8).any(|character| is_odd(&character)) && !head.starts_with(['[', '{'])
        || (odd > 16 && odd * 12 > sample().count())
}
