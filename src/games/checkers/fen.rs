//! Positions as PDN's FEN: `B:W21-32:B1-12`.

use std::fmt;
use std::str::FromStr;

use super::{Piece, Position, PositionError, Side, Square};
use crate::input::is_blank;
use crate::words::{clipped, join};

/// Why text is not a FEN of English checkers.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FenError {
    /// It is not shaped like a FEN.
    #[error("expected {expected} in the FEN, found `{found}`; a FEN looks like B:W21-32:B1-12")]
    #[non_exhaustive]
    Syntax {
        /// What should have come.
        expected: &'static str,
        /// What came instead.
        found: String,
    },
    /// It names squares by letter and number.
    #[error("the FEN names squares as `a3`, but English checkers numbers them")]
    Algebraic,
    /// It describes a position that cannot exist.
    #[error(transparent)]
    Position(#[from] PositionError),
}

/// A FEN, with what reading it had to assume.
pub(super) struct Fen {
    pub(super) position: Position,
    /// False for `?`, in which case the position has Red to move.
    pub(super) names_turn: bool,
    /// The men that stood on their crowning row, and are kings in the position.
    pub(super) crowned: Vec<Square>,
}

impl Fen {
    pub(super) fn parse(text: &str) -> Result<Fen, FenError> {
        let text: String = text
            .chars()
            .filter(|&character| !is_blank(character))
            .map(|character| character.to_ascii_uppercase())
            .collect();
        let mut fields = text.trim_end_matches('.').split(':');
        let turn = fields.next().unwrap_or_default();
        let to_move = side(turn)
            .or((turn == "?").then_some(Side::Red))
            .ok_or_else(|| syntax("B, W or ? for the side to move", turn))?;
        let mut ranges = Vec::new();
        let (mut has_fields, mut listed) = (false, None);
        for field in fields {
            has_fields = true;
            // Some programs add a half-move clock and a move number, as `H0:F1`.
            if field.is_empty()
                || field.strip_prefix(['H', 'F']).is_some_and(|count| count.parse::<u32>().is_ok())
            {
                continue;
            }
            let (side, list) = field
                .split_at_checked(1)
                .and_then(|(letter, list)| Some((side(letter)?, list)))
                .ok_or_else(|| syntax("W or B", field))?;
            if listed.replace(side) == Some(side) {
                return Err(syntax("the other colour", field));
            }
            for item in list.split(',').filter(|item| !item.is_empty()) {
                let range = item.strip_prefix('K').unwrap_or(item);
                ranges.push((Piece { side, is_king: range != item }, squares(range)?));
            }
        }
        if !has_fields {
            return Err(syntax("`:` and the pieces", &text));
        }
        // Before any other fault, because it may mark another variant.
        if let Some(&(_, (_, last))) =
            ranges.iter().filter(|(_, (_, last))| *last > 32).max_by_key(|(_, (_, last))| *last)
        {
            return Err(PositionError::OffBoard(last.into()).into());
        }
        let mut fen =
            Fen { position: Position::empty(to_move), names_turn: turn != "?", crowned: Vec::new() };
        for (piece, (first, last)) in ranges {
            (first..=last).try_for_each(|number| fen.place(number.try_into()?, piece))?;
        }
        Ok(fen)
    }

    fn place(&mut self, square: Square, piece: Piece) -> Result<(), PositionError> {
        match self.position.place(square, piece) {
            Err(PositionError::Uncrowned(_)) => {
                self.crowned.push(square);
                self.position.place(square, Piece { is_king: true, ..piece })
            }
            placed => placed,
        }
    }

    /// As tabletape writes it, keeping an unknown side to move unknown.
    pub(super) fn canonical(&self) -> String {
        let text = self.position.to_string();
        if self.names_turn { text } else { format!("?{}", &text[1..]) }
    }
}

fn side(letter: &str) -> Option<Side> {
    match letter {
        "B" | "R" => Some(Side::Red),
        "W" => Some(Side::White),
        _ => None,
    }
}

fn squares(range: &str) -> Result<(u32, u32), FenError> {
    if matches!(range.as_bytes(), [b'A'..=b'L', b'1'..=b'9', ..]) {
        return Err(FenError::Algebraic);
    }
    let (first, last) = range.split_once(['-', '–']).unwrap_or((range, range));
    let ends = first.parse().ok().zip(last.trim_start_matches('K').parse().ok());
    ends.filter(|(first, last)| first <= last).ok_or_else(|| syntax("a square or a range of squares", range))
}

fn syntax(expected: &'static str, found: &str) -> FenError {
    FenError::Syntax { expected, found: clipped(found, 30) }
}

impl FromStr for Position {
    type Err = FenError;

    /// A man on its crowning row is taken for a king, and `?` for Red to move.
    fn from_str(text: &str) -> Result<Position, FenError> {
        Fen::parse(text).map(|fen| fen.position)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |side: Side| {
            join(
                self.pieces(side)
                    .map(|(square, piece)| format!("{}{square}", if piece.is_king { "K" } else { "" })),
                ",",
            )
        };
        write!(
            formatter,
            "{}:W{}:B{}",
            if self.to_move == Side::Red { 'B' } else { 'W' },
            list(Side::White),
            list(Side::Red)
        )
    }
}
