//! What the reader has to ask the rules.

use super::moves::WrittenMove;
use super::tree::Nodes;

/// The rules of a variant, as far as they are needed to tell one game from the next.
///
/// The reader asks only about games without tags, which nothing else may separate.
pub(crate) trait Dialect {
    /// Whether a game can begin with this move.
    fn is_opening_move(&self, first: WrittenMove<'_>) -> bool;

    /// Whether the moves of `line` and then `next` can all be played from the usual first position.
    fn can_continue(&self, line: Nodes<'_>, next: WrittenMove<'_>) -> bool;
}
