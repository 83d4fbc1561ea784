//! A place between two moves of a study's line.

use crate::games::draughts::pdn::routes::meanings;
use crate::games::draughts::pdn::syntax::parse_move;
use crate::games::draughts::rules::naming::Naming;
use crate::games::draughts::{Move, Position};

#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) line: usize,
    pub(super) ply: usize,
    /// The next move's number, counted in half moves from 0.
    pub(super) half_moves: u64,
    /// The position here, or `None` after an illegal or unknown move.
    pub(super) position: Option<Position>,
}

impl Place {
    pub(super) fn after(self, played: &Move) -> Place {
        let position = self.position.and_then(|position| position.after(played));
        Place { ply: self.ply + 1, half_moves: self.half_moves + 1, position, ..self }
    }

    /// The number that a score sheet gives the next move.
    pub(super) fn move_number(self) -> u64 {
        self.half_moves / 2 + 1
    }

    /// The legal move that a word means here.
    pub(super) fn legal_move(self, word: &str) -> Option<Move> {
        let position = self.position?;
        let written = Naming::usual(position.variant()).read(parse_move(word)?);
        let mut found = meanings(&position, &written).ok()?;
        found.pop().filter(|_| found.is_empty()).map(|(full, _)| full)
    }

    /// The moves that these words mean, played in turn from here for as long as they are legal.
    pub(super) fn legal_line<'a>(self, words: impl Iterator<Item = &'a str>) -> Vec<Move> {
        words.scan(self, |now, word| now.legal_move(word).inspect(|legal| *now = now.after(legal))).collect()
    }
}
