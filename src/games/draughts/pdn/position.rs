//! What reading and writing PDN ask of a position.

use super::syntax::{self, Outcome, Spelling};
use crate::games::draughts::{Move, Position, Square, explain_rejection, how_won};

impl Position {
    /// A legal move as PDN writes it with all its squares: `32-28`, `28x19x10` or `c3:e5`.
    pub fn spell(&self, played: &Move) -> String {
        self.spelling(played.path(), self.can_capture()).to_string()
    }

    pub(crate) fn spelling(&self, path: &[Square], is_capture: bool) -> Spelling {
        let separator = self.separator(path, is_capture);
        Spelling { squares: path.iter().map(|square| square.written()).collect(), separator }
    }

    pub(crate) fn separator(&self, path: &[Square], is_capture: bool) -> char {
        if is_capture || path.len() > 2 { self.variant().rulebook().capture_sign } else { '-' }
    }

    /// Spells a move that is not known to be legal here, by its shape on this board.
    pub(crate) fn spelling_by_shape(&self, attempt: &Move) -> Spelling {
        let grid = self.grid();
        // A move over a single square is more often a jump than a step.
        let is_step = match attempt.ends().map(|square| grid.cell(square)) {
            [Some(from), Some(to)] => {
                grid.direction(from, to).is_some() && grid.between(from, to).count() != 1
            }
            _ => true,
        };
        let spelling = self.spelling(attempt.path(), !is_step);
        // A move such as `1-1` or `1:1` would be read back as a result, so it is written `1x1`.
        let is_like_result =
            matches!(spelling.squares[..], [syntax::Square::Numbered(..3), syntax::Square::Numbered(..3)]);
        if is_like_result { Spelling { separator: 'x', ..spelling } } else { spelling }
    }

    /// Whether a legal move is the only one with its first and last squares.
    pub(super) fn is_only_route(&self, played: &Move) -> bool {
        let [from, to] = played.ends();
        self.successors_matching(&Move::between(from, to)).is_ok_and(|routes| routes.len() == 1)
    }

    pub(super) fn is_usual_start(&self) -> bool {
        *self == Position::start(self.variant())
    }

    /// Whether the side to move is the one that does not start a usual game.
    pub(crate) fn is_second_side_to_move(&self) -> bool {
        self.to_move() != self.variant().rulebook().starter
    }

    /// Why a move is illegal, in words.
    pub(super) fn explain_illegal(&self, attempt: &Move) -> String {
        self.objection(attempt).map(|reason| explain_rejection(self, attempt, reason)).unwrap_or_default()
    }

    /// The result, if play has decided it. A diagram with no pieces is no game.
    pub(crate) fn outcome(&self) -> Option<Outcome> {
        let winner = self.winner().filter(|_| self.has_pieces(self.to_move().other()))?;
        Some(self.variant().win_for(winner))
    }

    /// Who has won and why, if there is an [`outcome`](Position::outcome).
    pub(crate) fn explain_outcome(&self) -> String {
        let winner = self.winner().map(|winner| self.variant().name_of(winner));
        winner.map(|winner| format!("{winner} has won: {}", how_won(self))).unwrap_or_default()
    }
}
