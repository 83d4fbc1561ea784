//! The job that encodes games for a [`GameStore`](super::GameStore), and sums each up in a few hashes.
//!
//! A game whose events are those that the rules give is stored as its inputs alone, and is played only if
//! somebody looks at it. Any other game is stored with its events.

use xxhash_rust::xxh3::{Xxh3Default, xxh3_64, xxh3_64_with_seed};

use super::sketch::encoded;
use crate::batch::{Job, Listener, simulate};
use crate::kernel::{Ending, Heading, InputRecovery, Reducer, Rules, Stamp};
use crate::log::{Encoded, Encoder, LogFormat};
use crate::traits::Narrate;

/// A longer game of a log is stored with its events, so that they need not be held until its end.
const MOST_HELD_EVENTS: usize = 100_000;

/// What pairing needs to know of a game. The hashes are for telling games apart, not for security.
#[derive(Clone, Debug)]
pub(crate) struct Digest {
    pub(crate) number: u64,
    /// A hash of all that is stored. Games in which it differs may still have the same events.
    pub(super) whole: u128,
    /// A hash of the setup and the inputs.
    pub(super) play: u64,
    pub(super) setup: u64,
    /// A hash of the notes, if the game has any.
    pub(super) notes: Option<u64>,
    /// A hash of the setup and the notes' words.
    heading: u64,
    /// A hash of [`Narrate::optional_note`], which the other hashes leave out.
    optional_note: Option<u64>,
    pub(super) has_only_inputs: bool,
    /// The offset at which the game's encoded bytes end.
    pub(super) end: u64,
}

impl Digest {
    pub(super) fn has_heading_of(&self, other: &Digest) -> bool {
        self.heading == other.heading
            && self.optional_note.zip(other.optional_note).is_none_or(|(own, other)| own == other)
    }

    pub(super) fn ending_after(self, offset: u64) -> Digest {
        Digest { end: offset + self.end, ..self }
    }
}

/// Whether the order of the events within an instant counts as a difference.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum EventOrder {
    #[default]
    Counts,
    Ignored,
}

/// A stretch of encoded games, which may begin and end in the middle of one.
pub(super) struct Digested<R: Rules> {
    pub(super) encoded: Encoded,
    /// The games that end in it.
    pub(super) digests: Vec<Digest>,
    /// This is set if the last of those games stops at a fault in the log.
    pub(super) break_off: Option<BreakOff<R>>,
}

pub(super) struct BreakOff<R: Rules> {
    /// The event that cannot happen, if that is the fault. Its time may be one that cannot be encoded.
    pub(super) impossible: Option<(Stamp, R::Event)>,
}

pub(super) struct Digester<R: Rules> {
    encoder: Encoder,
    digests: Vec<Digest>,
    break_off: Option<BreakOff<R>>,
    recovery: InputRecovery<R>,
    /// The events of the present game that have not been encoded.
    held: Vec<(Stamp, R::Event)>,
    /// The running hash of what is encoded after the game's heading, and how many bytes it has seen or skipped.
    hash: Xxh3Default,
    hashed: usize,
}

impl<R: Narrate> Digester<R> {
    pub(super) fn new() -> Digester<R> {
        let (digests, break_off, held, hash, hashed) = Default::default();
        let (encoder, recovery) = (Encoder::new(LogFormat::Binary), InputRecovery::new());
        Digester { encoder, digests, break_off, recovery, held, hash, hashed }
    }

    fn begin_game(&mut self, heading: &Heading<'_, R>) {
        self.encoder.begin_game(heading);
        self.hashed = self.encoder.bytes().len();
        self.hash.reset();
        self.recovery.clear();
    }

    fn hash_new_bytes(&mut self) {
        self.hash.update(&self.encoder.bytes()[self.hashed..]);
        self.hashed = self.encoder.bytes().len();
    }

    fn encode_held_events(&mut self) {
        self.held.drain(..).for_each(|(stamp, event)| self.encoder.push_event::<R>(stamp, &event));
    }

    /// Whether the held events are a whole game, and just what the rules give for its inputs.
    fn is_as_rules_give(&self, heading: &Heading<'_, R>, unplayed: usize) -> bool {
        let mut expected = Expected::<R> { events: &self.held, unplayed, is_met: true };
        simulate(heading, &self.recovery.inputs, &mut expected).is_ok() && expected.is_met
    }

    fn end_stored_game(&mut self, heading: &Heading<'_, R>, ending: &Ending<'_, R>) {
        self.recovery.close_instant();
        self.recovery.inputs.extend_from_slice(ending.unplayed);
        let has_only_inputs = ending.finished && self.is_as_rules_give(heading, ending.unplayed.len());
        let inputs = std::mem::take(&mut self.recovery.inputs);
        if has_only_inputs {
            self.held.clear();
        }
        self.encode_held_events();
        self.end_game(heading, &inputs, Some(ending.unplayed).filter(|_| !has_only_inputs));
        self.recovery.inputs = inputs;
    }

    /// Ends a game whose events are stored if `unplayed` is given, and otherwise stores its inputs.
    fn end_game(&mut self, heading: &Heading<'_, R>, inputs: &[R::Input], unplayed: Option<&[R::Input]>) {
        let (start, setup) = (self.encoder.bytes().len(), xxh3_64(&encoded(heading.setup)));
        self.encoder.end_game(&Ending::<R> { finished: false, unplayed: unplayed.unwrap_or(inputs) });
        // The encoder ends the events with a 0, and then lists the inputs.
        let play = match unplayed {
            None => xxh3_64_with_seed(&self.encoder.bytes()[start..], setup),
            Some(_) => xxh3_64_with_seed(&encoded(&(0_u64, inputs)), setup),
        };
        let notes = xxh3_64(R::describe_notes(heading.setup, heading.notes).join("\n").as_bytes());
        let heading_hash = xxh3_64_with_seed(&notes.to_le_bytes(), setup);
        self.hash_new_bytes();
        self.hash.update([heading_hash, unplayed.is_none().into()].map(u64::to_le_bytes).as_flattened());
        self.digests.push(Digest {
            number: heading.number,
            whole: self.hash.digest128(),
            play,
            setup,
            notes: (*heading.notes != R::Notes::default()).then_some(notes),
            heading: heading_hash,
            optional_note: R::optional_note(heading.notes).map(|note| xxh3_64(note.as_bytes())),
            has_only_inputs: unplayed.is_none(),
            end: self.hashed as u64,
        });
    }
}

impl<R: Narrate> Reducer<R> for Digester<R> {
    fn begin(&mut self, heading: &Heading<'_, R>, _state: &R::State) {
        self.begin_game(heading);
    }

    #[inline]
    fn event(&mut self, stamp: Stamp, event: &R::Event, _state: &R::State) {
        if self.held.len() == MOST_HELD_EVENTS {
            self.encode_held_events();
        }
        self.held.push((stamp, event.clone()));
        self.recovery.push(stamp.time, event);
    }

    fn end(&mut self, heading: &Heading<'_, R>, ending: &Ending<'_, R>, _state: &R::State) {
        self.end_stored_game(heading, ending);
    }
}

impl<R: Narrate> Job<R> for Digester<R> {
    type Output = Digested<R>;

    const INLINE_IN_FOLD: bool = true;

    fn wants_played(&mut self, heading: &Heading<'_, R>, inputs: &[R::Input]) -> bool {
        self.begin_game(heading);
        self.end_game(heading, inputs, None);
        false
    }

    fn take(&mut self) -> Digested<R> {
        self.hash_new_bytes();
        self.hashed = 0;
        Digested {
            encoded: self.encoder.take_encoded(),
            digests: std::mem::take(&mut self.digests),
            break_off: self.break_off.take(),
        }
    }

    #[inline]
    fn held(&self) -> usize {
        self.encoder.bytes().len()
    }

    fn misfit(&mut self, heading: &Heading<'_, R>, stamp: Stamp, event: &R::Event) {
        self.break_off = Some(BreakOff { impossible: Some((stamp, event.clone())) });
        self.end_stored_game(heading, &Ending { finished: false, unplayed: &[] });
    }

    fn cut_short(&mut self, heading: &Heading<'_, R>) {
        self.break_off = Some(BreakOff { impossible: None });
        self.end_stored_game(heading, &Ending { finished: false, unplayed: &[] });
    }
}

/// Stops a simulation at the first event that is not the stored one.
struct Expected<'a, R: Rules> {
    events: &'a [(Stamp, R::Event)],
    unplayed: usize,
    is_met: bool,
}

impl<R: Rules> Reducer<R> for Expected<'_, R> {
    #[inline]
    fn event(&mut self, stamp: Stamp, event: &R::Event, _state: &R::State) {
        self.is_met &=
            self.events.split_off_first().is_some_and(|stored| stored.0 == stamp && stored.1 == *event);
    }

    fn end(&mut self, _heading: &Heading<'_, R>, ending: &Ending<'_, R>, _state: &R::State) {
        self.is_met &= self.events.is_empty() && ending.unplayed.len() == self.unplayed;
    }
}

impl<R: Rules> Listener<R> for Expected<'_, R> {
    #[inline]
    fn wants_more(&mut self) -> bool {
        self.is_met
    }
}
