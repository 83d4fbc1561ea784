//! One side of a comparison, set aside so that its games can be fetched in any order.
//!
//! Memory holds a few hashes for each game. The games themselves go to a temporary file.

use std::io::{Read, Seek, SeekFrom, Write};
use std::ops::Range;

use serde::de::DeserializeOwned;
use tempfile::SpooledTempFile;
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

use super::events::Timed;
use crate::batch::{Job, Options, Outlet, Part, Source};
use crate::error::{Error, Result};
use crate::input::{Notated, Problem};
use crate::kernel::{Ending, Heading, InputRecovery, Reducer, Rules, Stamp};
use crate::log::{Undecodable, decode, encode};
use crate::report::{Gatherer, Narrate};

const FILE: &str = "temporary file";

/// What pairing needs to know of a game. The hashes are for telling games apart, not for security.
#[derive(Clone, Debug, Default)]
pub(crate) struct Digest {
    pub(crate) number: u64,
    pub(super) whole: u128,
    /// The setup and the inputs.
    pub(super) play: u64,
    pub(super) setup: u64,
    /// `None` for a game without notes.
    pub(super) notes: Option<u64>,
    start: u64,
}

pub(crate) struct Spool {
    file: SpooledTempFile,
    pub(crate) games: Vec<Digest>,
    size: u64,
    /// Why the input could not be read to its end. The games before that are here, and so is a game
    /// up to an event that cannot happen, since that is where it parts from the other side.
    pub(crate) error: Option<Error>,
}

impl Spool {
    /// Reads a source. A log is simulated again if `afresh` gives settings for that.
    pub(crate) fn fill<R: Narrate + Notated>(
        source: Source,
        settings: &R::Settings,
        afresh: Option<&R::Settings>,
        options: &Options,
        mut report: impl FnMut(&[Problem]) + Send,
    ) -> Result<Spool> {
        Spool::fill_watched::<R>(source, settings, afresh, options, |problems, _| {
            report(problems);
            Ok(())
        })
    }

    /// As `fill`, but `watch` also sees how many bytes are set aside so far, and may give up.
    pub(crate) fn fill_watched<R: Narrate + Notated>(
        source: Source,
        settings: &R::Settings,
        afresh: Option<&R::Settings>,
        options: &Options,
        mut watch: impl FnMut(&[Problem], u64) -> Result<()> + Send,
    ) -> Result<Spool> {
        let mut spool =
            Spool { file: SpooledTempFile::new(16 << 20), games: Vec::new(), size: 0, error: None };
        let mut unclaimed = 0;
        let mut keep = |part: Part<Spooled>| {
            watch(&part.problems, spool.size)?;
            for (end, digest) in part.output.ends {
                spool.games.push(Digest {
                    start: std::mem::replace(&mut unclaimed, spool.size + end as u64),
                    ..digest
                });
            }
            spool.size += part.output.bytes.len() as u64;
            spool.file.write_all(&part.output.bytes).map_err(Error::io(FILE))
        };
        let read = match afresh {
            None => source.run::<R, _>(settings, options, Spooler::<R>::new, keep),
            Some(afresh) => source.run::<R, _>(settings, options, Gatherer::<R>::new, |part| {
                let mut outlet = Outlet::new(Spooler::<R>::new(), &mut keep);
                outlet.problems = part.problems;
                part.output.iter().try_for_each(|(number, game)| {
                    outlet.simulate(&game.heading(*number, afresh), &game.inputs)
                })?;
                outlet.flush()
            }),
        };
        match read {
            Err(error @ (Error::Malformed(_) | Error::Damaged { .. })) => spool.error = Some(error),
            other => other?,
        }
        Ok(spool)
    }

    /// Opens the game at this index of `games`.
    pub(crate) fn open<R: Rules>(&mut self, index: usize) -> Result<SpooledGame<'_, R>> {
        let end = self.games.get(index + 1).map_or(self.size, |next| next.start);
        let mut reader =
            Reader { file: &mut self.file, unread: self.games[index].start..end, bytes: Vec::new(), used: 0 };
        let (setup, notes) = reader.read()?;
        Ok(SpooledGame { reader, setup, notes, unplayed: None })
    }
}

pub(crate) struct SpooledGame<'a, R: Rules> {
    reader: Reader<'a>,
    pub(crate) setup: R::Setup,
    pub(crate) notes: R::Notes,
    /// Known once the events have run out.
    pub(crate) unplayed: Option<Vec<R::Input>>,
}

impl<R: Rules> SpooledGame<'_, R> {
    pub(crate) fn next_event(&mut self) -> Result<Option<Timed<R>>> {
        if self.unplayed.is_some() {
            return Ok(None);
        }
        let event = self.reader.read::<Option<Timed<R>>>()?;
        if event.is_none() {
            self.unplayed = Some(self.reader.read()?);
        }
        Ok(event)
    }
}

struct Reader<'a> {
    file: &'a mut SpooledTempFile,
    unread: Range<u64>,
    bytes: Vec<u8>,
    used: usize,
}

impl Reader<'_> {
    fn read<T: DeserializeOwned>(&mut self) -> Result<T> {
        loop {
            match decode(&self.bytes[self.used..]) {
                Ok((value, size)) => {
                    self.used += size;
                    return Ok(value);
                }
                Err(Undecodable::CutShort) if !self.unread.is_empty() => {
                    self.read_more().map_err(Error::io(FILE))?
                }
                Err(cause) => {
                    return Err(Error::Request(format!(
                        "a game does not decode as it was encoded: {cause:?}"
                    )));
                }
            }
        }
    }

    fn read_more(&mut self) -> std::io::Result<()> {
        self.bytes.drain(..std::mem::take(&mut self.used));
        let held = self.bytes.len();
        let wanted = (self.unread.end - self.unread.start).min(held.max(64 << 10) as u64);
        self.bytes.resize(held + wanted as usize, 0);
        self.file.seek(SeekFrom::Start(self.unread.start))?;
        self.unread.start += wanted;
        self.file.read_exact(&mut self.bytes[held..])
    }
}

#[derive(Default)]
struct Spooled {
    bytes: Vec<u8>,
    /// Each game that ends in these bytes, and where.
    ends: Vec<(usize, Digest)>,
}

struct Spooler<R: Rules> {
    out: Spooled,
    recovery: InputRecovery<R>,
    events: Xxh3Default,
    /// Where the bytes that `events` has not seen begin.
    hashed: usize,
}

impl<R: Narrate> Spooler<R> {
    fn new() -> Spooler<R> {
        Spooler {
            out: Spooled::default(),
            recovery: InputRecovery::new(),
            events: Xxh3Default::new(),
            hashed: 0,
        }
    }

    fn hash_events(&mut self) {
        self.events.update(&self.out.bytes[self.hashed..]);
        self.hashed = self.out.bytes.len();
    }

    fn close(&mut self, heading: &Heading<'_, R>, unplayed: &[R::Input]) {
        encode(&(None::<Timed<R>>, unplayed), &mut self.out.bytes);
        self.hash_events();
        self.recovery.close_instant();
        let mut bytes = Vec::new();
        encode(heading.setup, &mut bytes);
        let setup = xxh3_64(&bytes);
        encode(&(&self.recovery.inputs, unplayed), &mut bytes);
        let notes = xxh3_64(R::describe_notes(heading.setup, heading.notes).join("\n").as_bytes());
        self.events.update(&[setup, notes].map(u64::to_le_bytes).concat());
        let notes = (*heading.notes != R::Notes::default()).then_some(notes);
        let digest = Digest {
            number: heading.number,
            whole: self.events.digest128(),
            play: xxh3_64(&bytes),
            setup,
            notes,
            start: 0,
        };
        self.out.ends.push((self.out.bytes.len(), digest));
    }
}

impl<R: Narrate> Reducer<R> for Spooler<R> {
    fn begin(&mut self, heading: &Heading<'_, R>, _state: &R::State) {
        encode(&(heading.setup, heading.notes), &mut self.out.bytes);
        self.hashed = self.out.bytes.len();
        self.events.reset();
        self.recovery.clear();
    }

    #[inline]
    fn event(&mut self, stamp: Stamp, event: &R::Event, _state: &R::State) {
        encode(&Some((stamp.time, event)), &mut self.out.bytes);
        self.recovery.push(stamp.time, event);
    }

    fn end(&mut self, heading: &Heading<'_, R>, ending: &Ending<'_, R>, _state: &R::State) {
        self.close(heading, ending.unplayed);
    }
}

impl<R: Narrate> Job<R> for Spooler<R> {
    type Output = Spooled;

    fn take(&mut self) -> Spooled {
        self.hash_events();
        self.hashed = 0;
        std::mem::take(&mut self.out)
    }

    #[inline]
    fn held(&self) -> usize {
        self.out.bytes.len()
    }

    fn misfit(&mut self, heading: &Heading<'_, R>, stamp: Stamp, event: &R::Event) {
        encode(&Some((stamp.time, event)), &mut self.out.bytes);
        self.close(heading, &[]);
    }
}
