//! How alike two games are.

use std::ops::Range;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::stored_game::StoredGame;
use crate::kernel::InputRecovery;
use crate::log::{Record, Records, encode};
use crate::text::error::Result;
use crate::text::names::{known_tag, name_key, players};
use crate::traits::{Narrate, tags};

/// Only this many items of a list are compared, which bounds the time for any two games.
const MOST_ITEMS: usize = 256;
/// Where two setups differ, their likeness counts for as much as this many moves.
const SETUP_WEIGHT: f32 = 4.0;
/// With fewer moves, or fewer bytes of setup, two games can be alike or unlike by chance.
const FEW_MOVES: usize = 8;
const FEW_BYTES: usize = 16;
/// The parts of a game that it is looked up by. One small change leaves at least one of them as it was.
const KEY_PARTS: [Range<usize>; 4] = [0..4, 4..12, 12..28, 0..MOST_ITEMS];

/// Enough of a game to compare it with others.
#[derive(Default)]
pub(super) struct Sketch {
    /// The bytes of its setup.
    setup: Vec<u16>,
    /// A hash of each input.
    moves: Vec<u16>,
    notes: Vec<u64>,
    pub(super) fixture: Option<Fixture>,
}

/// A game's place in a match or a tournament.
#[derive(Clone, Copy)]
pub(super) struct Fixture {
    /// A hash of its Round and its players.
    pub(super) round: u64,
    /// A hash of the tags that tell one match from another.
    pub(super) event: u64,
}

impl Fixture {
    fn of(tags: &[(&str, &str)]) -> Option<Fixture> {
        let (round, [white, black]) = (known_tag(tags, "Round")?, players(tags.iter().copied()));
        let names = [white?, black?].map(name_key);
        let event = ["Event", "Date"].map(|name| known_tag(tags, name));
        (!names.iter().all(String::is_empty)).then(|| Fixture {
            round: xxh3_64(&encoded(&(round.trim(), names))),
            event: xxh3_64(&encoded(&event)),
        })
    }
}

pub(super) struct Likeness {
    /// From 0 to 1: how much of the moves is shared, or of the setups if there are none.
    pub(super) play: f32,
    /// How many moves both games begin with.
    pub(super) opening: usize,
    /// Whether both games are too short for `play` to mean much.
    pub(super) is_short: bool,
}

impl Sketch {
    pub(super) fn of<R: Narrate>(mut game: StoredGame<'_, R>) -> Result<Sketch> {
        let mut recovery = InputRecovery::<R>::new();
        while InputRecovery::<R>::HAS_INPUTS && recovery.inputs.len() < MOST_ITEMS {
            match game.records.next_record()? {
                Record::Event(stamp, event) => {
                    recovery.push(stamp.time, &event);
                    // An unfinished game may stop in the middle of its last move, so that is left out.
                    if R::is_end(&event) {
                        recovery.close_instant();
                    }
                }
                Record::End { unplayed } => {
                    recovery.inputs.extend(unplayed);
                    break;
                }
            }
        }
        let lines = R::describe_notes(&game.start.setup, &game.start.notes);
        let mut notes: Vec<u64> =
            lines.iter().take(MOST_ITEMS).map(|line| xxh3_64(line.as_bytes())).collect();
        notes.sort_unstable();
        Ok(Sketch {
            setup: encoded(&game.start.setup).into_iter().take(MOST_ITEMS).map(u16::from).collect(),
            moves: recovery
                .inputs
                .iter()
                .take(MOST_ITEMS)
                .map(|input| xxh3_64(&encoded(input)) as u16)
                .collect(),
            notes,
            fixture: Fixture::of(&tags::<R>(&game.start.notes)),
        })
    }

    /// A hash of each line of its notes, in ascending order.
    pub(super) fn lines(&self) -> &[u64] {
        &self.notes
    }

    /// Hashes of its parts. Games that are much alike share at least one.
    pub(super) fn keys(&self) -> impl Iterator<Item = u64> {
        let items = if self.moves.is_empty() { &self.setup } else { &self.moves };
        let parts = KEY_PARTS.map(|part| &items[part.start.min(items.len())..part.end.min(items.len())]);
        let ending = &items[items.len().saturating_sub(FEW_MOVES)..];
        let numbered = (0..).zip(parts.into_iter().chain([ending])).filter(|(_, part)| !part.is_empty());
        numbered.map(|(seed, part)| {
            part.iter().fold(seed, |hash, item| xxh3_64_with_seed(&item.to_le_bytes(), hash))
        })
    }

    pub(super) fn likeness(&self, other: &Sketch) -> Likeness {
        let length = self.moves.len().max(other.moves.len());
        let opening = self.moves.iter().zip(&other.moves).take_while(|(own, other)| own == other).count();
        let play = if length == 0 {
            share(&self.setup, &other.setup)
        } else if self.setup != other.setup {
            let length = length as f32;
            (share(&self.moves, &other.moves) * length + share(&self.setup, &other.setup) * SETUP_WEIGHT)
                / (length + SETUP_WEIGHT)
        } else if opening == self.moves.len().min(other.moves.len()) {
            // One game is the other cut short, which is a single edit however much is missing.
            (2.0 + opening as f32 / length as f32) / 3.0
        } else {
            share(&self.moves, &other.moves)
        };
        Likeness {
            play,
            opening,
            is_short: if length == 0 {
                self.setup.len().max(other.setup.len()) < FEW_BYTES
            } else {
                length < FEW_MOVES
            },
        }
    }
}

/// The binary form of a value. An error is ignored, since the store refuses values that cannot be encoded.
pub(crate) fn encoded(value: &impl serde::Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    let _ = encode(value, &mut bytes);
    bytes
}

/// The part of the longer list that the other has too, allowing for any changed items and for one run
/// of added ones.
fn share(a: &[u16], b: &[u16]) -> f32 {
    let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    let from_end = &long[long.len() - short.len()..];
    // Each place for the added run is tried, from the front to the back.
    let mut matched = short.iter().zip(from_end).filter(|(own, other)| own == other).count();
    let mut most = matched;
    for (index, item) in short.iter().enumerate() {
        matched = matched + usize::from(*item == long[index]) - usize::from(*item == from_end[index]);
        most = most.max(matched);
    }
    if long.is_empty() { 1.0 } else { most as f32 / long.len() as f32 }
}
