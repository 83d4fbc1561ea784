//! The names of squares.

use std::fmt;
use std::str::FromStr;

use serde::de::{self, Deserialize, Deserializer, Visitor};
use serde::{Serialize, Serializer};

use crate::pdn;
use crate::words::Word;

/// The most files and ranks that a board has.
const MOST_LINES: u32 = 12;
/// One more than the code of the last lettered square, and of any number that is on a board.
pub(super) const CODES: usize = 2 * (MOST_LINES * (MOST_LINES + 1)) as usize;

/// A square as its variant writes it: `28` or `c3`. It need not be on the board.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// Even for a number and odd for a letter, so that nearly all are stored in one byte.
    code: u32,
}

/// The error for text that is not a square.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a square is a number, or a letter from a to l and a number from 1 to 12")]
#[non_exhaustive]
pub struct ParseSquareError;

impl Square {
    #[inline(always)]
    pub(in crate::games) const fn numbered(number: u32) -> Square {
        Square { code: number.saturating_mul(2) & !1 }
    }

    /// Both count from 1. Rank 0 stands for a file alone, as in the short move `ab4`.
    #[inline]
    pub(super) const fn lettered(file: u8, rank: u8) -> Square {
        Square { code: 2 * ((file as u32 - 1) * (MOST_LINES + 1) + rank as u32) + 1 }
    }

    pub(in crate::games) fn is_file_alone(self) -> bool {
        matches!(self.written(), pdn::Square::Lettered { rank: 0, .. })
    }

    #[inline(always)]
    pub(super) const fn code(self) -> usize {
        self.code as usize
    }

    #[inline]
    pub(in crate::games) fn from_written(written: pdn::Square) -> Square {
        match written {
            pdn::Square::Numbered(number) => Square::numbered(number),
            pdn::Square::Lettered { file, rank } => Square::lettered(file, rank),
        }
    }

    #[inline]
    pub(in crate::games) fn written(self) -> pdn::Square {
        let half = self.code / 2;
        match self.code % 2 {
            0 => pdn::Square::Numbered(half),
            _ => pdn::Square::Lettered {
                file: (half / (MOST_LINES + 1)) as u8 + 1,
                rank: (half % (MOST_LINES + 1)) as u8,
            },
        }
    }
}

impl FromStr for Square {
    type Err = ParseSquareError;

    fn from_str(text: &str) -> Result<Square, ParseSquareError> {
        pdn::Square::parse(text).map(Square::from_written).ok_or(ParseSquareError)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.written().fmt(formatter)
    }
}

impl Word for Square {
    #[inline]
    fn push_to(self, out: &mut String) {
        self.written().push_to(out);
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
        match self.written() {
            _ if !serializer.is_human_readable() => serializer.serialize_u32(self.code),
            pdn::Square::Numbered(number) => serializer.serialize_u32(number),
            lettered => serializer.collect_str(&lettered),
        }
    }
}

impl<'de> Deserialize<'de> for Square {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Square, D::Error> {
        if deserializer.is_human_readable() {
            return deserializer.deserialize_any(NumberOrName);
        }
        let code = u32::deserialize(deserializer)?;
        if code % 2 == 1 && code as usize >= CODES {
            return Err(de::Error::custom("a square's letter is past l"));
        }
        Ok(Square { code })
    }
}

struct NumberOrName;

impl Visitor<'_> for NumberOrName {
    type Value = Square;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a square, such as 28 or \"c3\"")
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Square, E> {
        Ok(Square::numbered(number.try_into().unwrap_or(u32::MAX)))
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Square, E> {
        name.parse().map_err(E::custom)
    }
}
