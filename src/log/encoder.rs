//! The reducer that turns games into the bytes of a log, and checks that readers would take them.

use rustc_hash::FxHashMap;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::LogFormat;
use super::binary_records::MAX_RECORD;
use super::codec::{self, Ring, Undecodable};
use super::json_line::LineOf;
use super::jsonl_writer::line_start;
use super::lines::MAX_LINE;
use crate::kernel::bounded::{MAX_INPUTS, StoredInputs};
use crate::kernel::{Ending, Heading, MAX_EVENTS_PER_INSTANT, Reducer, Rules, Stamp};
use crate::text::error::Error;
use crate::text::words::json_fault;

/// Room for the longer number that the writer may give a game.
const LONGEST_NUMBER: usize = 20;
/// How many events' JSON is cached. Speed has about 1,250 different events.
const MOST_EVENT_TEXTS: usize = 4096;

/// A stretch of games, which may begin and end in the middle of one.
#[derive(Default)]
pub(crate) struct Encoded {
    pub(crate) bytes: Vec<u8>,
    /// The offset and the number of each game that starts in it.
    pub(crate) starts: Vec<(usize, u64)>,
    /// The first of its games that readers would refuse.
    pub(crate) unstorable: Option<Unstorable>,
}

pub(crate) struct Unstorable {
    pub(super) game: u64,
    pub(crate) obstacle: Obstacle,
    cause: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Obstacle {
    /// A value has no form in this format, so its bytes are missing.
    Unencodable,
    /// A value's bytes do not decode again.
    Undecodable,
    PastLimit,
}

impl Unstorable {
    pub(crate) fn error(&self) -> Error {
        Error::Unstorable { cause: format!("game {} cannot be stored: {}", self.game, self.cause) }
    }
}

pub(crate) struct Encoder {
    pub(crate) format: LogFormat,
    out: Encoded,
    game: u64,
    /// What each JSONL line of the game starts with.
    line_start: String,
    /// The stamp of the first event of the latest instant.
    instant: Stamp,
    /// JSONL's `ended` line is written last, so that a game that has it is known to be whole.
    ended_line: Vec<u8>,
    /// A cache of the end of each event's JSONL line, keyed by the event's binary form. A large log repeats a
    /// few events very often.
    event_texts: FxHashMap<Box<[u8]>, Box<[u8]>>,
}

impl Encoder {
    pub(crate) fn new(format: LogFormat) -> Encoder {
        Encoder {
            format,
            out: Encoded::default(),
            game: 0,
            line_start: String::new(),
            instant: Stamp::default(),
            ended_line: Vec::new(),
            event_texts: FxHashMap::default(),
        }
    }

    pub(crate) fn take_encoded(&mut self) -> Encoded {
        std::mem::take(&mut self.out)
    }

    #[inline]
    pub(crate) fn bytes(&self) -> &[u8] {
        &self.out.bytes
    }

    /// Adds a game as a scenario has it: with every input, and no events.
    pub(crate) fn push_unplayed_game<R: Rules>(&mut self, heading: &Heading<'_, R>, inputs: &[R::Input]) {
        self.begin_game(heading);
        self.end_game(&Ending::<R> { finished: false, unplayed: inputs });
    }

    pub(crate) fn begin_game<R: Rules>(&mut self, heading: &Heading<'_, R>) {
        let start = self.out.bytes.len();
        self.out.starts.push((start, heading.number));
        (self.game, self.instant) = (heading.number, Stamp::default());
        if self.format == LogFormat::Jsonl {
            self.line_start = line_start(heading.number);
            self.start_line();
        }
        match self.format {
            LogFormat::Binary => self.binary(&(heading.setup, heading.notes)),
            LogFormat::Jsonl if *heading.notes == R::Notes::default() => {
                self.json("\"setup\":", heading.setup, "}\n")
            }
            LogFormat::Jsonl => {
                self.json("\"setup\":", heading.setup, ",");
                self.json("\"notes\":", heading.notes, "}\n");
            }
        }
        self.check::<R, (R::Setup, R::Notes)>(start, "its setup with its notes");
    }

    #[inline]
    pub(crate) fn push_event<R: Rules>(&mut self, stamp: Stamp, event: &R::Event) {
        let delay = stamp.time.ticks() - self.instant.time.ticks();
        self.instant = Stamp { seq: if delay > 0 { stamp.seq } else { self.instant.seq }, ..stamp };
        // The delay is stored plus one, which leaves 0 to mark the end of the events.
        let record = (delay.saturating_add(1), event);
        let needs_no_check = R::STABLE_TYPES && stamp.seq - self.instant.seq < MAX_EVENTS_PER_INSTANT;
        if !(needs_no_check
            && self.format == LogFormat::Binary
            && codec::try_encode_small(&record, &mut self.out.bytes))
        {
            self.push_checked_event::<R>(stamp, record.0, event);
        }
    }

    #[inline(never)]
    fn push_checked_event<R: Rules>(&mut self, stamp: Stamp, stored_delay: u64, event: &R::Event) {
        let start = self.out.bytes.len();
        if self.format == LogFormat::Binary {
            self.binary(&(stored_delay, event));
        } else {
            self.start_line();
            self.json_integer("\"seq\":", stamp.seq);
            self.json_integer(",\"time\":", stamp.time.ticks());
            self.json_event::<R>(event);
        }
        self.check::<R, (u64, R::Event)>(start, "an event");
        if stamp.seq - self.instant.seq == MAX_EVENTS_PER_INSTANT {
            let cause = format!("more than {MAX_EVENTS_PER_INSTANT} events share one instant");
            self.refuse(Obstacle::PastLimit, cause);
        }
        if self.format == LogFormat::Jsonl && R::is_end(event) {
            self.ended_line = self.out.bytes.split_off(start);
        }
    }

    pub(crate) fn end_game<R: Rules>(&mut self, ending: &Ending<'_, R>) {
        let start = self.out.bytes.len();
        if self.format == LogFormat::Binary {
            self.binary(&(0_u64, ending.unplayed));
        } else if !ending.unplayed.is_empty() {
            self.start_line();
            self.json("\"unplayed\":", &ending.unplayed, "}\n");
        }
        if ending.unplayed.len() > MAX_INPUTS {
            self.refuse(Obstacle::PastLimit, format!("it has more than {MAX_INPUTS} unplayed inputs"));
        } else if !ending.unplayed.is_empty() {
            self.check::<R, (u64, StoredInputs<R::Input>)>(start, "its list of unplayed inputs");
        }
        if self.format == LogFormat::Jsonl && !ending.finished {
            self.start_line();
            self.out.bytes.extend_from_slice(b"\"unfinished\":true}\n");
        }
        self.release_ended_line();
    }

    /// Writes the `ended` line now. A live game has no unplayed inputs to wait for.
    pub(crate) fn release_ended_line(&mut self) {
        self.out.bytes.append(&mut self.ended_line);
    }

    #[inline]
    fn binary(&mut self, value: &impl Serialize) {
        if let Err(cause) = codec::encode(value, &mut self.out.bytes) {
            self.unencodable(&cause);
        }
    }

    #[inline]
    fn start_line(&mut self) {
        self.out.bytes.extend_from_slice(self.line_start.as_bytes());
    }

    #[inline]
    fn json_integer(&mut self, before: &str, value: u64) {
        self.out.bytes.extend_from_slice(before.as_bytes());
        self.out.bytes.extend_from_slice(itoa::Buffer::new().format(value).as_bytes());
    }

    #[inline]
    fn json_event<R: Rules>(&mut self, event: &R::Event) {
        // Only for stable types is it known that equal binary forms have equal JSON.
        let mut ring = Ring::default();
        let key = R::STABLE_TYPES.then(|| ring.encode(event)).flatten();
        if let Some(text) = key.and_then(|key| self.event_texts.get(key)) {
            return self.out.bytes.extend_from_slice(text);
        }
        let start = self.out.bytes.len();
        self.json(",\"event\":", event, "}\n");
        if let Some(key) =
            key.filter(|_| self.out.unstorable.is_none() && self.event_texts.len() < MOST_EVENT_TEXTS)
        {
            self.event_texts.insert(key.into(), self.out.bytes[start..].into());
        }
    }

    fn json(&mut self, before: &str, value: &impl Serialize, after: &str) {
        self.out.bytes.extend_from_slice(before.as_bytes());
        if let Err(cause) = serde_json::to_writer(&mut self.out.bytes, value) {
            self.unencodable(&cause);
        }
        self.out.bytes.extend_from_slice(after.as_bytes());
    }

    /// Checks that readers would take the record from `start` on. Its binary form is a `T`, and messages call
    /// it `what`.
    #[inline]
    fn check<R: Rules, T: DeserializeOwned>(&mut self, start: usize, what: &str) {
        let record = &self.out.bytes[start..];
        let (room, read_back): (usize, ReadBack) = match self.format {
            LogFormat::Binary => {
                (MAX_RECORD, if R::STABLE_TYPES { |_| Ok(()) } else { read_back_binary::<T> })
            }
            LogFormat::Jsonl => {
                (MAX_LINE - LONGEST_NUMBER, if R::STABLE_TYPES { |_| Ok(()) } else { read_back_json::<R> })
            }
        };
        if record.len() > room {
            self.refuse_record(
                Obstacle::PastLimit,
                what,
                &format!("it is past the limit of {} MiB", room.div_ceil(1 << 20)),
            );
        } else if let Err(cause) = read_back(record) {
            self.refuse_record(Obstacle::Undecodable, what, &cause);
        }
    }

    #[cold]
    fn refuse_record(&mut self, obstacle: Obstacle, what: &str, cause: &str) {
        let log = if self.format == LogFormat::Binary { "a binary replay" } else { "a JSONL log" };
        self.refuse(obstacle, format!("{what} would not read back from {log}: {cause}"));
    }

    #[cold]
    fn unencodable(&mut self, cause: &dyn std::error::Error) {
        self.refuse(Obstacle::Unencodable, format!("a value has no form in this format: {cause}"));
    }

    #[cold]
    fn refuse(&mut self, obstacle: Obstacle, cause: String) {
        self.out.unstorable.get_or_insert(Unstorable { game: self.game, obstacle, cause });
    }
}

type ReadBack = fn(&[u8]) -> Result<(), String>;

fn read_back_binary<T: DeserializeOwned>(record: &[u8]) -> Result<(), String> {
    match codec::decode::<T>(record) {
        Ok((_, size)) if size == record.len() => Ok(()),
        Err(Undecodable::Invalid(cause)) => Err(cause),
        _ => Err("its type reads other fields than it writes, as under `skip_serializing_if`".to_owned()),
    }
}

fn read_back_json<R: Rules>(record: &[u8]) -> Result<(), String> {
    serde_json::from_slice::<LineOf<R>>(record).map(drop).map_err(|cause| json_fault(&cause))
}

impl<R: Rules> Reducer<R> for Encoder {
    fn begin(&mut self, heading: &Heading<'_, R>, _state: &R::State) {
        self.begin_game(heading);
    }

    #[inline]
    fn event(&mut self, stamp: Stamp, event: &R::Event, _state: &R::State) {
        self.push_event::<R>(stamp, event);
    }

    fn end(&mut self, _heading: &Heading<'_, R>, ending: &Ending<'_, R>, _state: &R::State) {
        self.end_game(ending);
    }
}
