//! Positions as PDN's FEN: `W:W31-50:B1-20`.

use std::fmt;

use super::naming::Naming;
use super::{Move, Piece, Position, Side, Square, Variant};
use crate::games::draughts::pdn::syntax::{self, Colour, FenFault, Placement};

/// Why text is not a position of a variant.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct FenError(String);

impl FenError {
    pub(crate) fn new(cause: impl fmt::Display) -> FenError {
        FenError(cause.to_string())
    }

    fn from_syntax(fault: FenFault, variant: Variant) -> FenError {
        let example = if variant == Variant::English { "B:W21-32:B1-12" } else { "W:W31-50:B1-20" };
        FenError(match fault {
            FenFault::Unexpected { expected, found } => {
                format!("expected {expected} in the FEN, found `{found}`; a FEN looks like {example}")
            }
            FenFault::BadLetteredSquare => "the FEN has a square that is not written as `c3` is".to_owned(),
        })
    }
}

/// A FEN, with what reading it had to assume.
pub(crate) struct Fen {
    pub(crate) position: Position,
    /// Whether the FEN says whose turn it is. If it has `?`, the variant's starter is to move.
    pub(crate) names_turn: bool,
    /// The men that stood on their crowning row, and are kings in the position.
    pub(crate) crowned: Vec<Square>,
}

impl Fen {
    pub(crate) fn parse(text: &str, naming: Naming) -> Result<Fen, FenError> {
        let starter = naming.variant.rulebook().starter;
        let (mut position, mut crowned, mut placed) =
            (Position::empty(naming.variant, starter), Vec::new(), Ok(()));
        let state = syntax::read_fen(text, |Placement { colour, is_king, first, last }| {
            let mut place = |written: syntax::Square| {
                let square = naming.square(written);
                let is_crowned = position.place(square, Piece { side: naming.side(colour), is_king })?;
                crowned.extend(is_crowned.then_some(square));
                Ok(())
            };
            placed = placed.clone().and_then(|()| match first.number().zip(last.number()) {
                Some((first, last)) => (first..=last).map(syntax::Square::Numbered).try_for_each(place),
                None => place(first),
            });
        });
        let state = state.map_err(|fault| FenError::from_syntax(fault, naming.variant))?;
        placed?;
        for (square, steps) in state.king_steps {
            position.set_king_run(naming.square(square), steps)?;
        }
        position.end_lapsed_runs();
        let position = position.with_turn(state.to_move.map_or(starter, |colour| naming.side(colour)));
        Ok(Fen { position, names_turn: state.to_move.is_some(), crowned })
    }

    /// The position before the move `first`. If the FEN does not say whose turn it is, the turn goes to the
    /// side whose piece makes that move.
    pub(crate) fn before(&self, first: Option<&Move>) -> Position {
        let mover = first.filter(|_| !self.names_turn).and_then(|first| self.position.piece(first.path()[0]));
        mover.map_or(self.position, |piece| self.position.with_turn(piece.side))
    }
}

impl Position {
    /// Reads a FEN. A man on its crowning row is taken for a king, and `?` for the variant's starter.
    pub fn from_fen(variant: Variant, fen: &str) -> Result<Position, FenError> {
        Fen::parse(fen, Naming::usual(variant)).map(|fen| fen.position)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let to_move = if self.to_move == Side::White { Colour::White } else { Colour::Black };
        formatter.write_str(&syntax::write_fen(Some(to_move), |colour| {
            self.pieces(Naming::usual(self.variant).side(colour)).map(
                move |(square, Piece { is_king, .. })| Placement {
                    colour,
                    is_king,
                    first: square.written(),
                    last: square.written(),
                },
            )
        }))?;
        if self.king_runs.iter().any(|run| run.steps > 0) {
            formatter.write_str(":")?;
            for run in self.king_runs.iter().rev() {
                match run.steps {
                    0 => formatter.write_str("+0")?,
                    steps => write!(formatter, "+{steps}{}", self.grid().square(run.cell))?,
                }
            }
        }
        Ok(())
    }
}
