//! Pile's cards.

use std::fmt;
use std::num::NonZeroU16;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A card, valued from 1 to 65,535.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(u16);

impl Card {
    /// What a seat sees of a card that lies face down. No file can hold it.
    pub(super) const FACE_DOWN: Card = Card(0);

    /// The card of this value, unless it is 0.
    pub fn new(value: u16) -> Option<Card> {
        (value > 0).then_some(Card(value))
    }

    /// The card's value. In a seat's view, it is 0 for a card that lies face down.
    #[inline]
    pub fn value(self) -> u16 {
        self.0
    }
}

impl fmt::Display for Card {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Card::FACE_DOWN { formatter.pad("?") } else { self.0.fmt(formatter) }
    }
}

impl Serialize for Card {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match serializer.is_human_readable() && *self == Card::FACE_DOWN {
            true => serializer.serialize_str("?"),
            false => serializer.serialize_u16(self.0),
        }
    }
}

impl<'de> Deserialize<'de> for Card {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Card, D::Error> {
        NonZeroU16::deserialize(deserializer).map(|value| Card(value.get()))
    }
}
