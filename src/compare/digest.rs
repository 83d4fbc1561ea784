//! The job that encodes games for a [`GameStore`](super::GameStore), and sums each up in a few hashes.

use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

use crate::batch::Job;
use crate::kernel::{Ending, Heading, InputRecovery, Reducer, Rules, Stamp};
use crate::log::{Encoder, LogFormat, encode};
use crate::traits::Narrate;

/// What pairing needs to know of a game. The hashes are for telling games apart, not for security.
#[derive(Clone, Debug)]
pub(crate) struct Digest {
    pub(crate) number: u64,
    pub(super) whole: u128,
    /// The setup and the inputs.
    pub(super) play: u64,
    pub(super) setup: u64,
    /// `None` for a game without notes.
    pub(super) notes: Option<u64>,
    /// Where its bytes end.
    pub(super) end: u64,
}

/// A stretch of encoded games, which may begin and end in the middle of one.
pub(super) struct Digested<R: Rules> {
    pub(super) bytes: Vec<u8>,
    /// The games that end in it.
    pub(super) digests: Vec<Digest>,
    /// The event that the last of them stops at. It is kept apart, as its time may not be encodable.
    pub(super) impossible: Option<(Stamp, R::Event)>,
}

pub(super) struct Digester<R: Rules> {
    encoder: Encoder,
    digests: Vec<Digest>,
    impossible: Option<(Stamp, R::Event)>,
    recovery: InputRecovery<R>,
    events: Xxh3Default,
    /// How many of the encoder's bytes `events` has seen or skipped.
    hashed: usize,
}

impl<R: Narrate> Digester<R> {
    pub(super) fn new() -> Digester<R> {
        Digester {
            encoder: Encoder::new(LogFormat::Binary),
            digests: Vec::new(),
            impossible: None,
            recovery: InputRecovery::new(),
            events: Xxh3Default::new(),
            hashed: 0,
        }
    }

    fn hash_events(&mut self) {
        self.events.update(&self.encoder.bytes()[self.hashed..]);
        self.hashed = self.encoder.bytes().len();
    }

    fn end_game(&mut self, heading: &Heading<'_, R>, ending: &Ending<'_, R>) {
        self.encoder.end_game(ending);
        self.hash_events();
        self.recovery.close_instant();
        let mut bytes = Vec::new();
        encode(heading.setup, &mut bytes);
        let setup = xxh3_64(&bytes);
        encode(&(&self.recovery.inputs, ending.unplayed), &mut bytes);
        let notes = xxh3_64(R::describe_notes(heading.setup, heading.notes).join("\n").as_bytes());
        self.events.update(&[setup, notes].map(u64::to_le_bytes).concat());
        self.digests.push(Digest {
            number: heading.number,
            whole: self.events.digest128(),
            play: xxh3_64(&bytes),
            setup,
            notes: (*heading.notes != R::Notes::default()).then_some(notes),
            end: self.hashed as u64,
        });
    }
}

impl<R: Narrate> Reducer<R> for Digester<R> {
    fn begin(&mut self, heading: &Heading<'_, R>, state: &R::State) {
        self.encoder.begin(heading, state);
        self.hashed = self.encoder.bytes().len();
        self.events.reset();
        self.recovery.clear();
    }

    fn event(&mut self, stamp: Stamp, event: &R::Event, state: &R::State) {
        Reducer::<R>::event(&mut self.encoder, stamp, event, state);
        self.recovery.push(stamp.time, event);
    }

    fn end(&mut self, heading: &Heading<'_, R>, ending: &Ending<'_, R>, _state: &R::State) {
        self.end_game(heading, ending);
    }
}

impl<R: Narrate> Job<R> for Digester<R> {
    type Output = Digested<R>;

    fn take(&mut self) -> Digested<R> {
        self.hash_events();
        self.hashed = 0;
        Digested {
            bytes: self.encoder.take_encoded().bytes,
            digests: std::mem::take(&mut self.digests),
            impossible: self.impossible.take(),
        }
    }

    fn held(&self) -> usize {
        self.encoder.bytes().len()
    }

    fn misfit(&mut self, heading: &Heading<'_, R>, stamp: Stamp, event: &R::Event) {
        let mut bytes = Vec::new();
        encode(&(stamp.time, event), &mut bytes);
        self.hash_events();
        self.events.update(&bytes);
        self.impossible = Some((stamp, event.clone()));
        self.end_game(heading, &Ending { finished: false, unplayed: &[] });
    }
}
