//! Following a line of moves in order to number and spell them.

use super::board::Board;
use crate::pdn::{MoveCounter, Spelling};

/// A place in a line of moves.
#[derive(Clone, Copy)]
pub(super) struct Cursor<B> {
    /// `None` after an illegal move.
    pub(super) position: Option<B>,
    pub(super) counter: MoveCounter,
}

impl<B: Board> Cursor<B> {
    pub(super) fn new(start: B) -> Cursor<B> {
        Cursor { position: Some(start), counter: MoveCounter::new(start.is_second_side_to_move()) }
    }

    pub(super) fn advance(&mut self, played: &B::Move) {
        self.position = self.position.and_then(|position| position.play(played));
        self.counter.plies += 1;
    }

    /// The next move as PDN 3.0 wants it: by its two ends alone, unless another route has them too.
    pub(super) fn shortest_spelling(&self, played: &B::Move) -> Spelling {
        let full = B::spell(played);
        let can_shorten =
            full.squares.len() > 2 && self.position.is_some_and(|position| position.is_only_route(played));
        if can_shorten { full.ends_only() } else { full }
    }
}
