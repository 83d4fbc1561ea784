//! Which games of a file are wanted.

use std::str::FromStr;

use crate::error::Error;
use crate::words::count;

/// An inclusive range of game numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Selection {
    pub(crate) first: u64,
    pub(crate) last: u64,
}

impl Selection {
    pub(crate) const ALL: Selection = Selection { first: 1, last: u64::MAX };

    pub(crate) fn contains(self, game: u64) -> bool {
        (self.first..=self.last).contains(&game)
    }

    /// The error for a file that holds none of these games.
    pub(crate) fn not_in(self, file: &str, games: u64) -> Error {
        Error::Request(format!("{file} has no game {}: it holds {}", self.first, count(games, "game")))
    }
}

impl FromStr for Selection {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Selection, &'static str> {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        match (first.trim().parse(), last.trim().parse()) {
            (Ok(0), _) => Err("games are numbered from 1"),
            (Ok(first), Ok(last)) if first <= last => Ok(Selection { first, last }),
            (Ok(_), Ok(_)) => Err("the range ends before it starts"),
            _ => Err("expected N or N-M, such as 3 or 10-20"),
        }
    }
}
