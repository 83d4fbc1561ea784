//! A game as players read it: moves, comments and side lines. Only the viewer asks for it.

use serde::Serialize;

use super::Victor;
use crate::kernel::{Game, Rules};

/// The move list of one game in the viewer. See [`Drawing::studied`](crate::Drawing::studied).
pub struct Study<R: Rules> {
    /// The main line and the variations. The main line comes first, and each variation comes
    /// after its parent.
    pub lines: Vec<Line>,
    /// For each line but the first, the game that the engine plays to show it.
    pub side_games: Vec<Game<R>>,
    /// The game as text, for copying.
    pub pdn: String,
    /// The names above the two columns of moves.
    pub sides: [&'static str; 2],
    /// Who has won, if that is known.
    pub victor: Option<Victor>,
    /// What to say of a game without moves, in place of a verdict.
    pub position: Option<String>,
    /// The name of the variant that it is played under.
    pub variant: String,
    /// Whether the game's own notes name that variant.
    pub is_variant_named: bool,
}

/// The main line or a variation.
#[derive(Serialize)]
pub struct Line {
    /// The index in `lines` of the line that this one branches from.
    pub parent: usize,
    /// How many plies of the game come before it.
    pub after: usize,
    /// Whether it starts from a position of its own.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub set_up: bool,
    /// Its first move's number, counted in half moves from 0.
    pub first: u64,
    /// Its moves and remarks, in order.
    pub items: Vec<Item>,
}

/// One thing in a line.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Item {
    /// A move, with its marks.
    Move(String),
    /// A comment, in pieces.
    Comment(Vec<Words>),
    /// A variation, given by its index in `lines`.
    Variation(usize),
}

/// A piece of a comment.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Words {
    /// Text that is only shown.
    Plain(String),
    /// A move that can be played: its text, the index of its line, and its ply in the game.
    Move(String, usize, usize),
}
