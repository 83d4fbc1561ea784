//! The lines of a study as they are gathered, each with the game that the engine plays to show it.

use super::place::Place;
use crate::games::draughts::{Move, Position};
use crate::traits::study::{Item, Line};

/// The most lines that a study has, which is more than a page can show. Later variations are left out, and
/// later moves in comments stay plain text.
const MOST_LINES: usize = 20_000;

pub(super) struct Lines {
    /// The game's first position. It stands in for the start of a line whose position is not known.
    start: Position,
    pub(super) lines: Vec<Line>,
    /// The first position and the moves of each line.
    pub(super) games: Vec<(Position, Vec<Move>)>,
}

impl Lines {
    pub(super) fn new(start: Position) -> Lines {
        Lines { start, lines: Vec::new(), games: Vec::new() }
    }

    pub(super) fn is_full(&self) -> bool {
        self.lines.len() >= MOST_LINES
    }

    /// Adds a line that branches off at `from`, and returns the same place in the new line.
    pub(super) fn branch(&mut self, from: Place, set_up: bool) -> Place {
        let Place { line: parent, ply: after, half_moves: first, position } = from;
        self.lines.push(Line { parent, after, set_up, first, items: Vec::new() });
        self.games.push((position.unwrap_or(self.start), Vec::new()));
        Place { line: self.lines.len() - 1, ..from }
    }

    /// Whether a place is after the last move so far of its line.
    pub(super) fn ends_at(&self, place: Place) -> bool {
        self.lines[place.line].after + self.games[place.line].1.len() == place.ply
    }

    /// The items so far of the line that a place is in.
    pub(super) fn items(&mut self, place: Place) -> &mut Vec<Item> {
        &mut self.lines[place.line].items
    }

    /// Adds a move to the line that ends at `place`, and returns the place after it.
    pub(super) fn push_move(&mut self, place: Place, played: &Move, text: &str) -> Place {
        self.items(place).push(Item::Move(text.to_owned()));
        self.games[place.line].1.push(played.clone());
        place.after(played)
    }
}
