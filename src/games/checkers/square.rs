//! Squares, and sets of them as bitboards.
//!
//! Square `n` is bit `n - 1 + (n - 1) / 8`. Leaving bits 8, 17 and 26 unused makes every diagonal
//! step a shift by 4 or 5, and a step off the side of the board lands on an unused bit.

use std::fmt;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use crate::words::Word;

/// A set of squares.
pub(super) type Bits = u64;

pub(super) const BOARD: Bits = ((1 << 35) - 1) & !(1 << 8 | 1 << 17 | 1 << 26);

/// One of the 32 dark squares, numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(into = "u32")]
pub struct Square {
    bit: u8,
}

impl Square {
    /// The square of this number, if it is on the board.
    #[inline]
    pub fn new(number: u32) -> Option<Square> {
        let index = number.wrapping_sub(1);
        (index < 32).then(|| Square { bit: (index + index / 8) as u8 })
    }

    /// From 1 to 32.
    #[inline]
    pub fn number(self) -> u32 {
        u32::from(self.bit - self.bit / 9) + 1
    }

    /// Every square, ascending.
    pub fn all() -> impl Iterator<Item = Square> {
        squares(BOARD)
    }

    /// The row and the column, each from 0 to 7, with square 1 in the top row.
    pub fn row_and_column(self) -> (u8, u8) {
        let index = self.number() as u8 - 1;
        (index / 4, index % 4 * 2 + (1 - index / 4 % 2))
    }

    #[inline]
    pub(super) fn bits(self) -> Bits {
        1 << self.bit
    }

    /// The lowest square of a set that is not empty.
    #[inline]
    pub(super) fn first_of(set: Bits) -> Square {
        Square { bit: set.trailing_zeros() as u8 }
    }

    /// Whether the two are a step apart.
    #[inline]
    pub(super) fn is_next_to(self, to: Square) -> bool {
        matches!(self.bit.abs_diff(to.bit), 4 | 5)
    }

    /// The square between this one and one that is known to be a jump away.
    #[inline]
    pub(super) fn halfway_to(self, to: Square) -> Square {
        Square { bit: (self.bit + to.bit) / 2 }
    }

    /// The square that a jump from here to `to` passes over, if the two are a jump apart.
    #[inline]
    pub(super) fn jumped_to(self, to: Square) -> Option<Square> {
        let between = self.halfway_to(to);
        (matches!(self.bit.abs_diff(to.bit), 8 | 10) && between.bits() & BOARD != 0).then_some(between)
    }
}

/// The squares of a set, ascending.
#[inline]
pub(super) fn squares(mut set: Bits) -> impl Iterator<Item = Square> {
    std::iter::from_fn(move || {
        let square = (set != 0).then(|| Square::first_of(set));
        set &= set.wrapping_sub(1);
        square
    })
}

impl TryFrom<u32> for Square {
    type Error = super::PositionError;

    #[inline]
    fn try_from(number: u32) -> Result<Square, Self::Error> {
        Square::new(number).ok_or(super::PositionError::OffBoard(number.into()))
    }
}

// Not derived, so that it can be inlined: a replay is mostly squares.
impl<'de> Deserialize<'de> for Square {
    #[inline(always)]
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Square, D::Error> {
        u32::deserialize(deserializer)?.try_into().map_err(D::Error::custom)
    }
}

impl From<Square> for u32 {
    #[inline]
    fn from(square: Square) -> u32 {
        square.number()
    }
}

impl fmt::Display for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(formatter)
    }
}

impl Word for Square {
    #[inline]
    fn push_to(self, out: &mut String) {
        u64::from(self.number()).push_to(out);
    }
}
