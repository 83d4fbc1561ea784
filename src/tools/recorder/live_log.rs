//! A log that grows on disk while it is played. `play`, `match` and [`LiveRecorder`](super::LiveRecorder)
//! all write through it.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Seek, Write};
use std::path::Path;

use same_file::Handle;

use crate::kernel::Rules;
use crate::log::files::{Content, Packing, RecordingMark, StagedFile, WriteLock, require_writable};
use crate::log::{Encoded, Header, LogFormat, LogWriter, Loss, UnknownKeys, WriterOptions};
use crate::text::TextReader;
use crate::text::error::{Error, Result};
use crate::text::words::path_name;
use crate::tools::recover::DamagedLog;

/// Adds games, or a part of one, to the log.
pub(crate) type Adder<'a> = &'a mut (dyn FnMut(&Encoded) -> Result<()> + Send);

/// How much is complete once a write is done.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum UpTo {
    /// The game goes on.
    Move,
    /// The last game is whole, and others may follow.
    Game,
    /// The log is closed.
    End,
}

/// A log file that grows in place. It holds the file's lock from before the file is first read until it is
/// dropped. Whatever has been written is on disk when the call returns, and a kill at any moment leaves a
/// file that can be resumed.
pub(crate) struct LiveLog {
    name: String,
    format: LogFormat,
    /// The open file. There is none before the first write, or after one that failed or closed the log.
    open: Option<OpenLog>,
    /// The file's size when it was found or last written, or `None` if there is no file.
    size: Option<u64>,
    /// What other programs had added to a JSONL file before it was resumed.
    unknown_keys: Option<UnknownKeys>,
    mark: Option<RecordingMark>,
    target: Target,
    /// This is called with a note if a resumed file was never closed, and so may have lost its end.
    pub(crate) note: fn(&dyn Display),
}

enum Target {
    File(WriteLock),
    /// A pipe or a device, which can only be added to. The handle is taken out when the log starts.
    Stream(Option<File>),
}

struct OpenLog {
    writer: LogWriter<File>,
    file: File,
}

/// What could be read from a file, as a whole binary replay, and whether the file had been closed.
pub(crate) struct Salvage {
    pub(crate) log: Vec<u8>,
    pub(crate) is_closed: bool,
}

impl LiveLog {
    /// Takes the lock. Any file at `path` stays as it is until the first write.
    pub(crate) fn lock(path: &Path) -> Result<LiveLog> {
        let lock = LiveLog::check_name(path).and_then(|()| WriteLock::acquire(path));
        let lock = lock.map_err(Error::io(&path_name(path)))?;
        let (size, mark) = (size_of_file(lock.target()), RecordingMark::on(lock.target()));
        Ok(LiveLog { size, mark: Some(mark), ..LiveLog::new(path, Target::File(lock)) })
    }

    /// Opens a log on a pipe, a device, or a name for a file that is already open.
    pub(crate) fn stream(path: &Path) -> Result<LiveLog> {
        let opened = LiveLog::check_name(path)
            .and_then(|()| require_writable(path))
            .and_then(|()| File::options().append(true).open(path));
        Ok(LiveLog::new(path, Target::Stream(Some(opened.map_err(Error::io(&path_name(path)))?))))
    }

    fn new(path: &Path, target: Target) -> LiveLog {
        let (name, format) = (path_name(path), LogFormat::for_path(path));
        LiveLog { name, format, open: None, size: None, unknown_keys: None, mark: None, target, note: |_| () }
    }

    fn check_name(path: &Path) -> io::Result<()> {
        let cause = match Content::of(path) {
            _ if Packing::of(path).is_some() => "a log cannot be compressed while it is played".to_owned(),
            None | Some(Content::Replay | Content::Json) => return Ok(()),
            Some(other) => format!("it {}", other.refusal()),
        };
        Err(io::Error::new(ErrorKind::InvalidInput, format!("{cause}; name a live log .replay or .jsonl")))
    }

    /// The file's name, for messages.
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn format(&self) -> LogFormat {
        self.format
    }

    pub(crate) fn exists(&self) -> bool {
        self.size.is_some()
    }

    /// Whether [`append`](LiveLog::append) can go on from the last write.
    pub(crate) fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub(crate) fn is_stream(&self) -> bool {
        matches!(self.target, Target::Stream(_))
    }

    pub(crate) fn lock_path(&self) -> Option<&Path> {
        self.file_lock().ok().map(WriteLock::lock_path)
    }

    /// Reads a file that a kill may have cut off, and makes later writes keep its format and its unknown
    /// keys. It is an error if going on would lose more than `allowed`.
    pub(crate) fn resume<R: Rules>(&mut self, allowed: Loss) -> Result<Salvage> {
        let damaged = self.open_damaged()?;
        self.format = damaged.format();
        // Only the log of a single game is resumed with a loss of at most one move.
        let (salvage, is_one_game) = (self.salvage::<R>(damaged, allowed)?, allowed == Loss::AtMostMove);
        if !salvage.is_closed {
            let unit = if is_one_game { "move" } else { "game" };
            (self.note)(&format_args!(
                "{} was not closed, and is read up to its last whole {unit}",
                self.name
            ));
        }
        if self.format == LogFormat::Jsonl {
            self.unknown_keys =
                Some(self.find_unknown_keys::<R>(is_one_game)?).filter(|keys| !keys.is_empty());
        }
        Ok(salvage)
    }

    /// This reads the file again, because the salvage is binary and so cannot be compared with its lines.
    fn find_unknown_keys<R: Rules>(&self, is_one_game: bool) -> Result<UnknownKeys> {
        let (damaged, mut plain) = (self.open_damaged()?, Vec::new());
        damaged.recover::<R>(&mut plain, &self.name, WriterOptions::new(LogFormat::Jsonl))?;
        let file =
            self.file_lock().and_then(|lock| File::open(lock.target())).map_err(Error::io(&self.name))?;
        let found = TextReader::of_damaged_log(&self.name, file)?.read_all(usize::MAX)?;
        Ok(UnknownKeys::of(&found, &String::from_utf8_lossy(&plain), is_one_game))
    }

    /// The whole games that have been written, as a binary replay.
    pub(crate) fn read_back<R: Rules>(&self) -> Result<Vec<u8>> {
        self.check_unchanged().map_err(Error::io(&self.name))?;
        Ok(self.salvage::<R>(self.open_damaged()?, Loss::LastGame)?.log)
    }

    /// The name of the rules that the file was recorded under.
    pub(crate) fn stored_rules(&self) -> Result<String> {
        Ok(self.open_damaged()?.header().rules.clone())
    }

    fn open_damaged(&self) -> Result<DamagedLog> {
        let file = self.file_lock().and_then(|lock| File::open(lock.target()));
        DamagedLog::open(&self.name, file.map_err(Error::io(&self.name))?)
    }

    fn salvage<R: Rules>(&self, damaged: DamagedLog, allowed: Loss) -> Result<Salvage> {
        let mut log = Vec::new();
        let recovery = damaged.recover::<R>(&mut log, &self.name, WriterOptions::new(LogFormat::Binary))?;
        match recovery.damage {
            Some(cause) if recovery.loss > allowed => Err(Error::Damaged { file: self.name.clone(), cause }),
            damage => Ok(Salvage { log, is_closed: damage.is_none() }),
        }
    }

    /// Writes the log from its start, with what `fill` adds. The old file stays until the new one is whole.
    pub(crate) fn rewrite<R: Rules>(
        &mut self,
        header: &Header,
        up_to: UpTo,
        fill: impl FnOnce(Adder<'_>) -> Result<()>,
    ) -> Result<()> {
        let name = self.name.clone();
        let (file, staged) = self.new_file().map_err(Error::io(&name))?;
        let start = |copy: File| LogWriter::new::<R>(copy, header, WriterOptions::new(self.format));
        let mut writer = file.try_clone().and_then(start).map_err(Error::io(&name))?;
        fill(&mut |encoded| writer.write(encoded).map_err(Error::io(&name)))?;
        let open = OpenLog { writer, file }.write_out(up_to).map_err(Error::io(&name))?;
        if let Some(staged) = staged {
            self.place(staged).map_err(Error::io(&name))?;
        }
        self.open = open;
        Ok(())
    }

    /// Adds to a log that [is open](LiveLog::is_open).
    pub(crate) fn append(&mut self, encoded: &Encoded, up_to: UpTo) -> Result<()> {
        self.check_unchanged().map_err(Error::io(&self.name))?;
        let mut open = self.open.take().expect("the caller has checked that the log is open");
        let written = open.writer.write(encoded).and_then(|()| open.write_out(up_to));
        self.size = self.file_lock().ok().and_then(|lock| size_of_file(lock.target()));
        self.open = written.map_err(Error::io(&self.name))?;
        Ok(())
    }

    fn new_file(&mut self) -> io::Result<(File, Option<StagedFile>)> {
        if let Target::Stream(stream) = &mut self.target
            && let Some(stream) = stream.take()
        {
            return Ok((stream, None));
        }
        let staged = StagedFile::new(self.file_lock()?)?;
        Ok((staged.file().try_clone()?, Some(staged)))
    }

    fn place(&mut self, staged: StagedFile) -> io::Result<()> {
        self.check_unchanged()?;
        if let Some(unknown) = &self.unknown_keys {
            let (text, mut file) = (fs::read_to_string(staged.temporary_path())?, staged.file());
            let kept = unknown.put_into(&text);
            file.set_len(0).and_then(|()| file.rewind()).and_then(|()| file.write_all(kept.as_bytes()))?;
        }
        let (size, mark) = (staged.file().metadata()?.len(), RecordingMark::on(staged.temporary_path()));
        // Windows may refuse to replace a file that is open.
        self.open = None;
        if self.exists() {
            staged.replace()?;
        } else if !staged.create()? {
            return Err(ErrorKind::AlreadyExists.into());
        }
        (self.size, self.mark) = (Some(size), Some(mark));
        Ok(())
    }

    /// Fails if another program has moved, replaced or changed the file, since the lock binds only tabletape.
    /// A write that cannot be found at the path must not be acknowledged.
    fn check_unchanged(&self) -> io::Result<()> {
        let Target::File(lock) = &self.target else { return Ok(()) };
        let is_at_path = |open: &OpenLog| {
            let own = open.file.try_clone().and_then(Handle::from_file);
            own.is_ok_and(|own| Handle::from_path(lock.target()).is_ok_and(|current| current == own))
        };
        match size_of_file(lock.target()) == self.size && self.open.as_ref().is_none_or(is_at_path) {
            true => Ok(()),
            false => Err(io::Error::other("another program has moved, replaced or changed it")),
        }
    }

    fn file_lock(&self) -> io::Result<&WriteLock> {
        match &self.target {
            Target::File(lock) => Ok(lock),
            Target::Stream(_) => Err(io::Error::other("it is not a file, and can only be added to")),
        }
    }
}

impl OpenLog {
    /// Puts all that has been added on disk. Returns `None` if this closes the log.
    fn write_out(mut self, up_to: UpTo) -> io::Result<Option<OpenLog>> {
        match up_to {
            UpTo::Move => self.writer.write_through()?,
            UpTo::Game => self.writer.write_games_through()?,
            UpTo::End => return self.writer.finish().and_then(|()| sync(&self.file)).map(|()| None),
        }
        sync(&self.file).map(|()| Some(self))
    }
}

fn size_of_file(path: &Path) -> Option<u64> {
    fs::metadata(path).ok().map(|metadata| metadata.len())
}

/// Syncing a device or a pipe fails with `InvalidInput`, which is no fault.
fn sync(file: &File) -> io::Result<()> {
    file.sync_data()
        .or_else(|error| if error.kind() == ErrorKind::InvalidInput { Ok(()) } else { Err(error) })
}
