//! The names of squares.

use std::fmt;
use std::str::FromStr;

use serde::de::{self, Deserialize, Deserializer, Visitor};
use serde::{Serialize, Serializer};

use crate::games::draughts::pdn::syntax;
use crate::text::words::{push_number, put};

/// The most files and ranks that a board has.
const MOST_LINES: u32 = 12;
/// How many lettered squares there are, with those that are a file alone.
const LETTERED: u32 = MOST_LINES * (MOST_LINES + 1);
/// One more than the code of any square that is on a board.
pub(crate) const CODES: usize = 2 * LETTERED as usize;

/// A square as its variant writes it: `28` or `c3`. It need not be on the board.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// The square as one number. Lettered squares have the lowest codes, and numbered ones follow them.
    code: u32,
}

/// The error for text that is not a square.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a square is a number, or a letter from a to l and a number from 1 to 12")]
#[non_exhaustive]
pub struct ParseSquareError;

impl Square {
    /// The highest number that a log can store.
    pub(crate) const HIGHEST_STORED: u32 = u32::MAX / 2;

    /// The square with this number.
    #[inline]
    pub const fn numbered(number: u32) -> Square {
        Square { code: number.saturating_add(LETTERED) }
    }

    /// Its number, unless it has a letter.
    #[inline]
    pub const fn number(self) -> Option<u32> {
        self.code.checked_sub(LETTERED)
    }

    /// The square with this file and rank, which count from 1. Rank 0 stands for a file alone, as in the
    /// short move `ab4`.
    #[inline]
    pub(crate) const fn lettered(file: u8, rank: u8) -> Square {
        Square { code: (file as u32 - 1) * (MOST_LINES + 1) + rank as u32 }
    }

    pub(crate) fn lettered_with_code(code: u32) -> Option<Square> {
        (code < LETTERED).then_some(Square { code })
    }

    /// The square with this number, capped at what a log can store.
    fn storable(number: u64) -> Square {
        Square::numbered(number.min(Square::HIGHEST_STORED.into()) as u32)
    }

    pub(crate) fn is_file_alone(self) -> bool {
        matches!(self.written(), syntax::Square::Lettered { rank: 0, .. })
    }

    #[inline]
    pub(crate) const fn code(self) -> usize {
        self.code as usize
    }

    #[inline]
    pub(crate) fn from_written(written: syntax::Square) -> Square {
        match written {
            syntax::Square::Numbered(number) => Square::storable(number.into()),
            syntax::Square::Lettered { file, rank } => Square::lettered(file, rank),
        }
    }

    #[inline]
    pub(crate) fn written(self) -> syntax::Square {
        let (file, rank) = (self.code / (MOST_LINES + 1), self.code % (MOST_LINES + 1));
        match self.number() {
            Some(number) => syntax::Square::Numbered(number),
            None => syntax::Square::Lettered { file: file as u8 + 1, rank: rank as u8 },
        }
    }

    /// Appends the square's name, padded on the left to `width`. A story names many squares, so this avoids
    /// the slow formatter.
    pub(crate) fn append_to(self, out: &mut String, width: usize) {
        match self.number() {
            Some(number) => push_number(out, number.into(), width),
            None => put!(out, "{self:>width$}"),
        }
    }
}

impl FromStr for Square {
    type Err = ParseSquareError;

    fn from_str(text: &str) -> Result<Square, ParseSquareError> {
        syntax::Square::parse(text).map(Square::from_written).ok_or(ParseSquareError)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.written().fmt(formatter)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl Serialize for Square {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // In binary, a numbered square is even and a lettered one odd, so that nearly all take one byte.
        match (self.number(), serializer.is_human_readable()) {
            (Some(number), false) => serializer.serialize_u32(number.saturating_mul(2) & !1),
            (None, false) => serializer.serialize_u32(2 * self.code + 1),
            (Some(number), true) => serializer.serialize_u32(number),
            (None, true) => serializer.collect_str(self),
        }
    }
}

impl<'de> Deserialize<'de> for Square {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Square, D::Error> {
        if deserializer.is_human_readable() {
            return deserializer.deserialize_any(NumberOrName);
        }
        let stored = u32::deserialize(deserializer)?;
        match stored / 2 {
            number if stored % 2 == 0 => Ok(Square::numbered(number)),
            code if code < LETTERED => Ok(Square { code }),
            _ => Err(de::Error::custom("a square's letter is past l")),
        }
    }
}

struct NumberOrName;

impl Visitor<'_> for NumberOrName {
    type Value = Square;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a square, such as 28 or \"c3\"")
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Square, E> {
        Ok(Square::storable(number))
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Square, E> {
        name.parse().map_err(E::custom)
    }
}
