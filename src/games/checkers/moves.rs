//! A move as a player gives it, legal or not.

use std::fmt;
use std::str::FromStr;

use arrayvec::ArrayVec;
use serde::de::{Deserializer, Error};
use serde::{Deserialize, Serialize};

use super::Square;
use crate::kernel::bounded;
pub(super) use crate::pdn::MAX_PATH;
use crate::pdn::{self, Path, Spelling};

/// Every square that a piece visits, by number. The numbers need not be on the board.
///
/// It displays as `9x18x25` if it is shaped like a capture, and otherwise as `11-15`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(transparent)]
pub struct Move(pub(in crate::games) Path);

/// The error for text that is not a move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a move is from 2 to {MAX_PATH} square numbers joined by `-` or `x`, such as 11-15 or 9x18x25")]
#[non_exhaustive]
pub struct ParseMoveError;

impl Move {
    /// The move along these squares, if there are from 2 to 32.
    pub fn new(path: &[u32]) -> Option<Move> {
        (2..=MAX_PATH).contains(&path.len()).then(|| Move(path.into()))
    }

    /// The squares that it visits.
    #[inline]
    pub fn path(&self) -> &[u32] {
        &self.0
    }

    pub(super) fn along(path: &[Square]) -> Move {
        Move(path.iter().map(|square| square.number()).collect())
    }

    /// Its first and last squares.
    pub(in crate::games) fn ends(&self) -> [u32; 2] {
        let path = self.path();
        [path[0], path[path.len() - 1]]
    }

    /// How it is written, with all its squares.
    pub(in crate::games) fn spelling(&self) -> Spelling {
        let squares = self.path().iter().map(|&number| pdn::Square::Numbered(number)).collect();
        Spelling { squares, separator: separator(self.ends(), self.path().len()) }
    }
}

/// `x` for a move of `length` squares that is shaped like a capture, and otherwise a dash.
///
/// Every capture ends an even number of rows from its start. A move such as `1x0` counts too,
/// because with a dash it would be read back as a result.
#[inline]
pub(super) fn separator([from, to]: [u32; 2], length: usize) -> char {
    let row = |number: u32| Square::new(number).map(|square| square.row_and_column().0);
    let is_even = row(from).zip(row(to)).is_some_and(|(from, to)| from % 2 == to % 2);
    if length > 2 || from.saturating_add(to) <= 2 || is_even { 'x' } else { '-' }
}

impl FromStr for Move {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Move, ParseMoveError> {
        pdn::parse_path(text).map(Move).ok_or(ParseMoveError)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.spelling().to_string())
    }
}

impl<'de> Deserialize<'de> for Move {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Move, D::Error> {
        let path: ArrayVec<u32, MAX_PATH> = bounded::list::<D, u32, _, MAX_PATH>(deserializer)?;
        match path[..] {
            [] | [_] => Err(D::Error::custom("a move has at least two squares")),
            [from, to] => Ok(Move(pdn::path_between([from, to]))),
            _ => Ok(Move(Path::from_slice(&path))),
        }
    }
}
