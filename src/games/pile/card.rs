//! Pile's cards.

use std::fmt;
use std::num::NonZeroU16;

use serde::{Deserialize, Serialize};

/// A card, valued from 1 to 65,535.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Card(NonZeroU16);

impl Card {
    /// The card of this value, unless it is 0.
    pub fn new(value: u16) -> Option<Card> {
        NonZeroU16::new(value).map(Card)
    }

    /// The card's value.
    #[inline]
    pub fn value(self) -> u16 {
        self.0.get()
    }
}

impl fmt::Display for Card {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
