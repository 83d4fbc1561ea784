//! The reducer that turns games into the bytes of a log.

use serde::Serialize;

use super::{LogFormat, codec};
use crate::kernel::{Ending, Heading, Reducer, Rules, Stamp, Time};

/// A stretch of games, which may begin and end in the middle of one.
#[derive(Default)]
pub(crate) struct Encoded {
    pub(crate) bytes: Vec<u8>,
    /// The offset and the number of each game that starts in it.
    pub(crate) starts: Vec<(usize, u64)>,
}

pub(crate) struct Encoder {
    format: LogFormat,
    out: Encoded,
    now: Time,
    /// JSONL's `ended` line is written last, so that a game that has it is known to be whole.
    ended_line: Vec<u8>,
}

impl Encoder {
    pub(crate) fn new(format: LogFormat) -> Encoder {
        Encoder { format, out: Encoded::default(), now: Time::ZERO, ended_line: Vec::new() }
    }

    pub(crate) fn take_encoded(&mut self) -> Encoded {
        std::mem::take(&mut self.out)
    }

    #[inline]
    pub(crate) fn bytes(&self) -> &[u8] {
        &self.out.bytes
    }

    pub(crate) fn end_game<R: Rules>(&mut self, ending: &Ending<'_, R>) {
        if self.format == LogFormat::Binary {
            return codec::encode(&(0_u64, ending.unplayed), &mut self.out.bytes);
        }
        if !ending.unplayed.is_empty() {
            self.json("\"unplayed\":", &ending.unplayed, "}\n");
        }
        if !ending.finished {
            self.json("\"unfinished\":", &true, "}\n");
        }
        self.out.bytes.append(&mut self.ended_line);
    }

    fn json(&mut self, before: &str, value: &impl Serialize, after: &str) {
        self.out.bytes.extend_from_slice(before.as_bytes());
        serde_json::to_writer(&mut self.out.bytes, value)
            .expect("the rules' types must be expressible in JSON");
        self.out.bytes.extend_from_slice(after.as_bytes());
    }

    #[inline(never)]
    fn json_event<R: Rules>(&mut self, stamp: Stamp, event: &R::Event) {
        let start = self.out.bytes.len();
        self.json("\"seq\":", &stamp.seq, ",");
        self.json("\"time\":", &stamp.time, ",");
        self.json("\"event\":", event, "}\n");
        if R::is_end(event) {
            self.ended_line = self.out.bytes.split_off(start);
        }
    }
}

impl<R: Rules> Reducer<R> for Encoder {
    fn begin(&mut self, heading: &Heading<'_, R>, _state: &R::State) {
        self.out.starts.push((self.out.bytes.len(), heading.number));
        self.now = Time::ZERO;
        match self.format {
            LogFormat::Binary => codec::encode(&(heading.setup, heading.notes), &mut self.out.bytes),
            LogFormat::Jsonl if *heading.notes == R::Notes::default() => {
                self.json("\"setup\":", heading.setup, "}\n")
            }
            LogFormat::Jsonl => {
                self.json("\"setup\":", heading.setup, ",");
                self.json("\"notes\":", heading.notes, "}\n");
            }
        }
    }

    #[inline]
    fn event(&mut self, stamp: Stamp, event: &R::Event, _state: &R::State) {
        if self.format == LogFormat::Jsonl {
            return self.json_event::<R>(stamp, event);
        }
        // One more than the delay, which leaves 0 to mark the end of the events.
        let delay = stamp.time.ticks() - std::mem::replace(&mut self.now, stamp.time).ticks();
        codec::encode_small(&(delay.saturating_add(1), event), &mut self.out.bytes);
    }

    fn end(&mut self, _heading: &Heading<'_, R>, ending: &Ending<'_, R>, _state: &R::State) {
        self.end_game(ending);
    }
}
