//! Playing cards, and sets of them.

use std::fmt;
use std::str::FromStr;

use serde::de::{self, Deserialize, Deserializer};
use serde::{Serialize, Serializer};

const SUITS: &[u8; 4] = b"CDHS";
const RANKS: &[u8; 13] = b"23456789XJQKA";

/// A playing card, written as suit then rank: `SA`, `HX`, `C2`. Cards compare by strength.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(u8);

/// The error for text that is not a card.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a card is a suit (S H D C), then a rank (A K Q J X 9 to 2)")]
#[non_exhaustive]
pub struct ParseCardError;

/// Builds a table of each byte's index in `letters`, in either letter case. Any other byte has 255.
const fn lookup(letters: &[u8]) -> [u8; 256] {
    let mut table = [u8::MAX; 256];
    let mut place = 0;
    while place < letters.len() {
        table[letters[place] as usize] = place as u8;
        table[letters[place].to_ascii_lowercase() as usize] = place as u8;
        place += 1;
    }
    table
}

impl Card {
    /// What a seat sees of a card that lies face down. No file can hold it.
    pub(super) const FACE_DOWN: Card = Card(52);

    #[inline]
    pub(super) fn name(self) -> &'static str {
        const NAMES: &str = "C2D2H2S2C3D3H3S3C4D4H4S4C5D5H5S5C6D6H6S6C7D7H7S7C8D8H8S8C9D9H9S9\
                             CXDXHXSXCJDJHJSJCQDQHQSQCKDKHKSKCADAHASA";
        NAMES.get(2 * usize::from(self.0)..2 * usize::from(self.0) + 2).unwrap_or("?")
    }

    /// The card at this place in the order of strength, from 0 for `C2` to 51 for `SA`.
    pub(super) fn from_strength(strength: u8) -> Option<Card> {
        (strength < 52).then_some(Card(strength))
    }

    #[inline]
    pub(super) fn from_letters(suit: u8, rank: u8) -> Option<Card> {
        static SUIT_OF: [u8; 256] = lookup(SUITS);
        static RANK_OF: [u8; 256] = lookup(RANKS);
        let (suit, rank) = (SUIT_OF[usize::from(suit)], RANK_OF[usize::from(rank)]);
        (suit < 4 && rank < 13).then(|| Card(rank * 4 + suit))
    }

    /// The rank, from 0 for a two to 12 for an ace.
    pub(super) fn rank(self) -> u8 {
        self.0 / 4
    }

    /// The suit, from 0 for clubs to 3 for spades.
    pub(super) fn suit(self) -> u8 {
        self.0 % 4
    }

    /// The cards that fit on this one: a rank above or below, where the ace is next to the two.
    #[inline]
    pub(super) fn neighbours(self) -> CardSet {
        let rank = 0b1111_u64 << (self.rank() * 4);
        CardSet((rank << 4 | rank >> 4 | rank << 48 | rank >> 48) & ((1 << 52) - 1))
    }
}

impl FromStr for Card {
    type Err = ParseCardError;

    /// Accepts upper or lower case, and `10` or `T` in place of `X`.
    fn from_str(text: &str) -> Result<Card, ParseCardError> {
        match *text.as_bytes() {
            [suit, b'1', b'0'] | [suit, b'T' | b't'] => Card::from_letters(suit, b'X'),
            [suit, rank] => Card::from_letters(suit, rank),
            _ => None,
        }
        .ok_or(ParseCardError)
    }
}

impl fmt::Display for Card {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl Serialize for Card {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.serialize_str(self.name())
        } else {
            serializer.serialize_u8(self.0)
        }
    }
}

impl<'de> Deserialize<'de> for Card {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Card, D::Error> {
        match deserializer.is_human_readable() {
            true => deserializer.deserialize_str(CardName),
            false => Card::from_strength(u8::deserialize(deserializer)?)
                .ok_or_else(|| de::Error::custom("a card is past the 52nd")),
        }
    }
}

/// Reads a card without copying its name into a `String`.
struct CardName;

impl de::Visitor<'_> for CardName {
    type Value = Card;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a string")
    }

    #[inline]
    fn visit_str<E: de::Error>(self, name: &str) -> Result<Card, E> {
        name.parse().map_err(E::custom)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct CardSet(u64);

impl CardSet {
    #[inline]
    pub(super) fn contains(self, card: Card) -> bool {
        self.0 >> card.0 & 1 == 1
    }

    /// Adds the card if it is absent, and removes it if it is present.
    #[inline]
    pub(super) fn toggle(&mut self, card: Card) {
        self.0 ^= 1 << card.0;
    }

    #[inline]
    pub(super) fn weakest_shared_with(self, other: CardSet) -> Option<Card> {
        let shared = self.0 & other.0;
        (shared != 0).then(|| Card(shared.trailing_zeros() as u8))
    }
}
