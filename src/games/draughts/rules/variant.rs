//! The variants, and their names.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Side;
use super::rulebook::{RULEBOOKS, Rulebook};
use crate::games::draughts::pdn::syntax::Outcome;
use crate::text::words::{clipped, join};

/// A kind of draughts. It parses from and displays as its name in logs, such as `international`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Variant {
    /// Played on 10×10, by the rules of the FMJD.
    International,
    /// The game of [`Checkers`](crate::games::Checkers).
    English,
    /// Men cannot take kings, and captures have four rules of precedence.
    Italian,
    /// American pool checkers.
    Pool,
    /// Kings fly, and men capture only forward.
    Spanish,
    /// A man is crowned in the middle of a capture.
    Russian,
    /// International rules on 8×8.
    Brazilian,
    /// International rules on 12×12.
    Canadian,
    /// It has the same rules as Spanish.
    Portuguese,
    /// A capture by a king takes precedence over one by a man.
    Czech,
    /// Pieces move along ranks and files, on all 64 squares.
    Turkish,
    /// Each side has eight men, and a king lands just behind the piece that it takes.
    Thai,
    /// Captures run along ranks and files too.
    Frisian,
    /// Russian rules on 10×8.
    Spantsiretti,
    /// Pieces move as in International, and the first king wins.
    Breakthrough,
    /// Frisian with five men a side.
    Frysk,
    /// Pieces move as in International, and the side that cannot move wins.
    Antidraughts,
}

/// The error for a name that no variant has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no variant `{0}`; there are {names}", names = join(Variant::all(), ", "))]
pub struct ParseVariantError(String);

impl Variant {
    /// Every variant.
    pub fn all() -> impl Iterator<Item = Variant> + Clone {
        RULEBOOKS.iter().map(|rulebook| rulebook.variant)
    }

    /// Its name in logs and on the command line.
    pub fn name(self) -> &'static str {
        self.rulebook().name
    }

    /// What the variant calls a side. English calls Black `Red`.
    pub fn name_of(self, side: Side) -> &'static str {
        if side == Side::White { "White" } else { self.rulebook().black_name }
    }

    /// The Result tag of a game that `winner` has won, or of a draw if there is no winner.
    pub(crate) fn result(self, winner: Option<Side>) -> &'static str {
        winner.map_or(Outcome::Draw, |side| self.win_for(side)).spelled(self.rulebook().points_for_win)
    }

    pub(crate) fn win_for(self, side: Side) -> Outcome {
        if side == self.rulebook().starter { Outcome::FirstWins } else { Outcome::SecondWins }
    }

    #[inline]
    pub(crate) const fn rulebook(self) -> &'static Rulebook {
        &RULEBOOKS[self as usize]
    }
}

impl FromStr for Variant {
    type Err = ParseVariantError;

    fn from_str(text: &str) -> Result<Variant, ParseVariantError> {
        let found = Variant::all().find(|variant| variant.name().eq_ignore_ascii_case(text));
        found.ok_or_else(|| ParseVariantError(clipped(text, 40)))
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}
