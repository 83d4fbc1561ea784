//! The games of one input, set aside so that they can be read in any order.
//!
//! Memory holds a few hashes for each game. The games themselves go to a temporary file.

use std::io::{Read, Seek, SeekFrom, Write};

use tempfile::SpooledTempFile;

use super::digest::{Digest, Digester};
use crate::batch::{Options, Source};
use crate::error::{Error, Result, TEMPORARY_FILE};
use crate::input::{Notated, Problem, Severity};
use crate::kernel::{Misfit, Rules, Stamp};
use crate::log::{BinaryRecords, GameStart, Record, Records};
use crate::traits::Narrate;

const MOST_IN_MEMORY: usize = 16 << 20;
const READ_SIZE: u64 = 64 << 10;

/// Hears of an input's problems, and of how many bytes are set aside so far. An error gives up.
pub(crate) type Watch<'a> = Box<dyn FnMut(&[Problem], u64) -> Result<()> + Send + 'a>;

pub(crate) struct GameStore<R: Rules> {
    /// The input's name in messages.
    pub(crate) name: String,
    pub(crate) settings: R::Settings,
    pub(crate) games: Vec<Digest>,
    /// How many games could not be read.
    pub(crate) unreadable: u64,
    /// Why the input could not be read to its end. The games before that are here, and so is a game
    /// up to an event that cannot happen, since that is where it parts from the other side.
    pub(crate) error: Option<Error>,
    file: SpooledTempFile,
    /// That event, which belongs to the last game.
    impossible: Option<(Stamp, R::Event)>,
}

impl<R: Narrate + Notated> GameStore<R> {
    /// Reads a source whose games have `settings`, or simulates them under `other_settings`.
    pub(crate) fn read(
        source: Source,
        settings: &R::Settings,
        other_settings: Option<&R::Settings>,
        options: &Options,
        mut watch: Watch<'_>,
    ) -> Result<GameStore<R>> {
        let mut store = GameStore::<R> {
            name: source.name().to_owned(),
            settings: other_settings.unwrap_or(settings).clone(),
            games: Vec::new(),
            unreadable: 0,
            error: None,
            file: SpooledTempFile::new(MOST_IN_MEMORY),
            impossible: None,
        };
        let mut size = 0;
        let read = source.run_under(settings, other_settings, options, Digester::<R>::new, |part| {
            watch(&part.problems, size)?;
            store.unreadable +=
                part.problems.iter().filter(|problem| problem.severity != Severity::Warning).count() as u64;
            store
                .games
                .extend(part.output.digests.into_iter().map(|game| Digest { end: size + game.end, ..game }));
            store.impossible = part.output.impossible;
            size += part.output.bytes.len() as u64;
            store.file.write_all(&part.output.bytes).map_err(Error::io(TEMPORARY_FILE))
        });
        match read {
            Err(error @ (Error::Malformed(_) | Error::Damaged { .. })) => store.error = Some(error),
            other => other?,
        }
        Ok(store)
    }
}

impl<R: Rules> GameStore<R> {
    /// Opens the game at this index of `games`.
    pub(crate) fn open(&mut self, index: usize) -> Result<StoredGame<'_, R>> {
        let Digest { number, end, .. } = self.games[index];
        let start = index.checked_sub(1).map_or(0, |previous| self.games[previous].end);
        self.file.seek(SeekFrom::Start(start)).map_err(Error::io(TEMPORARY_FILE))?;
        let mut unread = Read::by_ref(&mut self.file).take(end - start);
        let append_part = move |bytes: &mut Vec<u8>| {
            let size =
                unread.by_ref().take(READ_SIZE).read_to_end(bytes).map_err(Error::io(TEMPORARY_FILE))?;
            Ok(size > 0 && unread.limit() > 0)
        };
        let mut records = BinaryRecords::of_bytes(TEMPORARY_FILE, number, Box::new(append_part));
        let impossible = self.impossible.clone().filter(|_| index + 1 == self.games.len());
        Ok(StoredGame {
            start: records.next_game().map_err(blame_the_types)?,
            settings: &self.settings,
            records: StoredRecords { records, impossible, has_ended: false },
        })
    }
}

pub(crate) struct StoredGame<'a, R: Rules> {
    pub(crate) start: GameStart<R>,
    pub(crate) settings: &'a R::Settings,
    pub(crate) records: StoredRecords<'a, R>,
}

/// A game's encoded records, then the impossible event that it stops at, if there is one.
pub(crate) struct StoredRecords<'a, R: Rules> {
    records: BinaryRecords<'a>,
    impossible: Option<(Stamp, R::Event)>,
    has_ended: bool,
}

impl<R: Rules> Records<R> for StoredRecords<'_, R> {
    fn next_record(&mut self) -> Result<Record<R>> {
        if self.has_ended {
            return Ok(Record::End { unplayed: Vec::new() });
        }
        let record = self.records.next_record().map_err(blame_the_types)?;
        self.has_ended = matches!(record, Record::End { .. });
        Ok(self
            .impossible
            .take_if(|_| self.has_ended)
            .map_or(record, |(stamp, event)| Record::Event(stamp, event)))
    }

    fn impossible_event(&self, seq: u64, misfit: Misfit) -> Error {
        Records::<R>::impossible_event(&self.records, seq, misfit)
    }
}

/// These bytes were encoded a moment ago, so if they do not decode, the rules' types are at fault.
fn blame_the_types(error: Error) -> Error {
    match error {
        Error::Damaged { cause, .. } => Error::Unstorable { cause },
        other => other,
    }
}
