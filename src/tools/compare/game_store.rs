//! The games of one input, set aside so that they can be read in any order.
//!
//! Memory holds a few hashes for each game. The games themselves go to a temporary file.

use std::io::{Read, Seek, SeekFrom, Write};
use std::sync::Mutex;

use tempfile::SpooledTempFile;

use super::digest::{BreakOff, Digest, Digested, Digester};
use super::stored_game::{StoredGame, StoredRecords};
use crate::batch::threads::lock;
use crate::batch::{Options, Source};
use crate::kernel::Rules;
use crate::log::{BinaryRecords, Obstacle, Record, Records, Unstorable};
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
    file: Mutex<SpooledTempFile>,
}

impl<R: Narrate + Notated> GameStore<R> {
    /// Reads a source whose games have `settings`, or simulates them under `other_settings`.
    pub(crate) fn read(
        source: Source,
        settings: &R::Settings,
        other_settings: Option<&R::Settings>,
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
            file: Mutex::new(SpooledTempFile::new(MOST_IN_MEMORY)),
        };
        let mut size = 0;
        let read = source.run_under(settings, other_settings, options, Digester::<R>::new, |part| {
            let Digested { encoded, digests, break_off } = part.output;
            watch(&part.problems, size + (store.games.len() * size_of::<Digest>()) as u64)?;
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
            store.games.extend(digests.into_iter().map(|game| game.ending_after(size)));
            store.break_off = break_off;
            size += encoded.bytes.len() as u64;
            lock(&store.file).write_all(&encoded.bytes).map_err(Error::temporary)
        });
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
        let Digest { number, end, has_only_inputs, .. } = self.games[index];
        let mut offset = index.checked_sub(1).map_or(0, |previous| self.games[previous].end);
        let append_part = move |bytes: &mut Vec<u8>| {
            let (mut file, held, size) = (lock(&self.file), bytes.len(), READ_SIZE.min(end - offset));
            bytes.resize(held + size as usize, 0);
            file.seek(SeekFrom::Start(offset))
                .and_then(|_| file.read_exact(&mut bytes[held..]))
                .map_err(Error::temporary)?;
            offset += size;
            Ok(offset < end)
        };
        let mut records = BinaryRecords::of_bytes(&self.name, number, Box::new(append_part));
        let start = records.next_game()?;
        let records = if has_only_inputs && let Record::End { unplayed: inputs } = records.next_record()? {
            StoredRecords::played(&self.name, &start.heading(&self.settings), inputs)?
        } else {
            let break_off = self.break_off.as_ref().filter(|_| self.breaks_off_in(index));
            StoredRecords::Encoded {
                records: Box::new(records),
                impossible: break_off.and_then(|end| end.impossible.clone()),
                has_ended: false,
            }
        };
        Ok(StoredGame { file: &self.name, start, settings: &self.settings, records, end: None })
    }
}
