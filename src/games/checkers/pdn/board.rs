//! What must be known of the rules in order to complete captures and to check variations.

use std::fmt::Display;
use std::str::FromStr;

use crate::pdn::{Spelling, WrittenMove};

/// A position. It parses from and displays as a FEN.
pub(super) trait Board: Copy + Eq + FromStr + Display {
    /// A move, legal or not. It displays with all its squares.
    type Move: Clone + Eq + Display;

    /// `None` if the move names its squares in a way that this board does not.
    fn read_move(written: WrittenMove<'_>) -> Option<Self::Move>;

    /// The move with all its squares.
    fn spell(played: &Self::Move) -> Spelling;

    /// Whether the side to move is the one that does not start a usual game.
    fn is_second_side_to_move(&self) -> bool;

    /// The position after a move, if the move is legal and lists every square.
    fn play(&self, played: &Self::Move) -> Option<Self>;

    /// The legal captures that `short` may be a short form of, in ascending order.
    fn captures_matching(&self, short: &Self::Move) -> impl Iterator<Item = Route<Self>>;

    /// Whether the move is legal, and no other legal move has the same first and last squares.
    fn is_only_route(&self, played: &Self::Move) -> bool;

    /// Why a move is illegal, in words.
    fn explain_illegal(&self, attempt: &Self::Move) -> String;
}

/// A legal move with all its squares, and the position that it leads to.
pub(super) struct Route<B: Board> {
    pub(super) full: B::Move,
    pub(super) next: B,
}
