//! The games of one input, set aside so that they can be read in any order.
//!
//! Memory holds a few hashes for each game. The games themselves go to a temporary file.

use std::cell::RefCell;
use std::io::{Read, Seek, SeekFrom, Write};

use tempfile::SpooledTempFile;

use super::digest::{BreakOff, Digest, Digested, Digester, EventOrder};
use crate::batch::{Options, Source};
use crate::kernel::{Heading, Misfit, Rules, Stamp};
use crate::log::{BinaryRecords, GameStart, Obstacle, Record, Recorded, Records, Unstorable};
use crate::text::error::{Error, Result};
use crate::text::{Notated, Problem};
use crate::traits::Narrate;

/// WebAssembly has no temporary files.
const MOST_IN_MEMORY: usize = if cfg!(target_family = "wasm") { usize::MAX } else { 16 << 20 };
const READ_SIZE: u64 = 64 << 10;

/// Hears of an input's problems, and of how many bytes are set aside so far. It stops the reading by
/// returning an error.
pub(crate) type ProblemListener<'a> = Box<dyn FnMut(&[Problem], u64) -> Result<()> + Send + 'a>;

pub(crate) struct GameStore<R: Rules> {
    /// The input's name in messages.
    pub(crate) name: String,
    pub(crate) settings: R::Settings,
    pub(crate) games: Vec<Digest>,
    /// How many games could not be read.
    pub(crate) unreadable: u64,
    /// Why the input could not be read to its end. The games before that are here, and so is the
    /// game that it breaks off in, as far as that goes.
    pub(crate) error: Option<Error>,
    pub(super) break_off: Option<BreakOff<R>>,
    /// Set if the rules' types do not read back. Games can then be told apart, but not opened.
    undecodable: Option<Unstorable>,
    file: RefCell<SpooledTempFile>,
}

impl<R: Narrate + Notated> GameStore<R> {
    /// Reads a source whose games have `settings`, or simulates them under `other_settings`.
    pub(crate) fn read(
        source: Source,
        settings: &R::Settings,
        other_settings: Option<&R::Settings>,
        order: EventOrder,
        options: &Options,
        mut watch: ProblemListener<'_>,
    ) -> Result<GameStore<R>> {
        let mut store = GameStore::<R> {
            name: source.name().to_owned(),
            settings: other_settings.unwrap_or(settings).clone(),
            games: Vec::new(),
            unreadable: 0,
            error: None,
            break_off: None,
            undecodable: None,
            file: RefCell::new(SpooledTempFile::new(MOST_IN_MEMORY)),
        };
        let mut size = 0;
        let read = source.run_under(
            settings,
            other_settings,
            options,
            || Digester::<R>::new(order),
            |part| {
                let Digested { encoded, digests, break_off } = part.output;
                watch(&part.problems, size)?;
                match encoded.unstorable {
                    Some(unstorable) if unstorable.obstacle == Obstacle::Unencodable => {
                        return Err(unstorable.error());
                    }
                    Some(unstorable) if unstorable.obstacle == Obstacle::Undecodable => {
                        store.undecodable = store.undecodable.take().or(Some(unstorable))
                    }
                    _ => {}
                }
                store.unreadable += count_unreadable(&part.problems);
                store.games.extend(digests.into_iter().map(|game| Digest { end: size + game.end, ..game }));
                store.break_off = break_off;
                size += encoded.bytes.len() as u64;
                store.file.get_mut().write_all(&encoded.bytes).map_err(Error::temporary)
            },
        );
        match read {
            Err(error) if error.is_fault_in_file() => store.error = Some(error),
            other => other?,
        }
        Ok(store)
    }
}

pub(super) fn count_unreadable(problems: &[Problem]) -> u64 {
    problems.iter().filter(|problem| problem.is_failure()).count() as u64
}

impl<R: Rules> GameStore<R> {
    /// Whether the game at this index of `games` stops at a fault in the log.
    pub(super) fn breaks_off_in(&self, index: usize) -> bool {
        self.break_off.is_some() && index + 1 == self.games.len()
    }

    /// Opens the game at this index of `games`.
    pub(crate) fn open(&self, index: usize) -> Result<StoredGame<'_, R>> {
        if let Some(undecodable) = &self.undecodable {
            let (name, error) = (&self.name, undecodable.error());
            let cause = format!(
                "{name}: comparing and viewing need types that a binary replay can hold, but {error}"
            );
            return Err(Error::Unstorable { cause });
        }
        let Digest { number, end, .. } = self.games[index];
        let mut offset = index.checked_sub(1).map_or(0, |previous| self.games[previous].end);
        let append_part = move |bytes: &mut Vec<u8>| {
            let (mut file, held, size) = (self.file.borrow_mut(), bytes.len(), READ_SIZE.min(end - offset));
            bytes.resize(held + size as usize, 0);
            file.seek(SeekFrom::Start(offset))
                .and_then(|_| file.read_exact(&mut bytes[held..]))
                .map_err(Error::temporary)?;
            offset += size;
            Ok(offset < end)
        };
        let mut records = BinaryRecords::of_bytes(&self.name, number, Box::new(append_part));
        let impossible = self
            .break_off
            .as_ref()
            .filter(|_| self.breaks_off_in(index))
            .and_then(|end| end.impossible.clone());
        Ok(StoredGame {
            start: records.next_game()?,
            settings: &self.settings,
            records: StoredRecords::Encoded(EncodedRecords { records, impossible, has_ended: false }),
        })
    }
}

pub(crate) struct StoredGame<'a, R: Rules> {
    pub(crate) start: GameStart<R>,
    pub(crate) settings: &'a R::Settings,
    pub(crate) records: StoredRecords<'a, R>,
}

impl<'a, R: Rules> StoredGame<'a, R> {
    pub(super) fn in_memory(heading: &Heading<'a, R>, recorded: &'a Recorded<R>) -> StoredGame<'a, R> {
        StoredGame {
            start: GameStart {
                number: heading.number,
                setup: heading.setup.clone(),
                notes: heading.notes.clone(),
            },
            settings: heading.settings,
            records: StoredRecords::InMemory { events: recorded.events.iter(), unplayed: &recorded.unplayed },
        }
    }
}

pub(crate) enum StoredRecords<'a, R: Rules> {
    Encoded(EncodedRecords<'a, R>),
    InMemory { events: std::slice::Iter<'a, (Stamp, R::Event)>, unplayed: &'a [R::Input] },
}

impl<R: Rules> Records<R> for StoredRecords<'_, R> {
    fn next_record(&mut self) -> Result<Record<R>> {
        match self {
            StoredRecords::Encoded(encoded) => encoded.next_record(),
            StoredRecords::InMemory { events, unplayed } => Ok(match events.next() {
                Some((stamp, event)) => Record::Event(*stamp, event.clone()),
                None => Record::End { unplayed: unplayed.to_vec() },
            }),
        }
    }

    fn impossible_event(&self, seq: u64, misfit: Misfit) -> Error {
        Error::Request(format!("event {seq} cannot happen: {misfit}"))
    }
}

/// A game's encoded records, then the impossible event that it stops at, if there is one.
pub(crate) struct EncodedRecords<'a, R: Rules> {
    records: BinaryRecords<'a, R>,
    impossible: Option<(Stamp, R::Event)>,
    has_ended: bool,
}

impl<R: Rules> EncodedRecords<'_, R> {
    fn next_record(&mut self) -> Result<Record<R>> {
        if self.has_ended {
            return Ok(Record::End { unplayed: Vec::new() });
        }
        let record = self.records.next_record()?;
        self.has_ended = matches!(record, Record::End { .. });
        Ok(self
            .impossible
            .take_if(|_| self.has_ended)
            .map_or(record, |(stamp, event)| Record::Event(stamp, event)))
    }
}
