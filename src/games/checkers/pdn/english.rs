//! The answers of English checkers to the questions that reading and writing PDN raise.

use super::board::{Board, Route};
use super::routes;
use crate::games::checkers::explain::explain_rejection;
use crate::games::checkers::{Move, Position, Side};
use crate::pdn::{Dialect, Nodes, Spelling, WrittenMove};

impl Board for Position {
    type Move = Move;

    #[inline(always)]
    fn read_move(written: WrittenMove<'_>) -> Option<Move> {
        written.path().map(Move)
    }

    fn spell(played: &Move) -> Spelling {
        played.spelling()
    }

    fn is_second_side_to_move(&self) -> bool {
        self.to_move() == Side::White
    }

    #[inline(always)]
    fn play(&self, played: &Move) -> Option<Position> {
        self.after(played)
    }

    fn captures_matching(&self, short: &Move) -> impl Iterator<Item = Route<Position>> {
        let captures =
            if short.path().len() == 2 && self.can_jump() { self.successors() } else { Vec::new() };
        captures
            .into_iter()
            .filter(|(full, _)| full.ends() == short.ends())
            .map(|(full, next)| Route { full, next })
    }

    fn is_only_route(&self, played: &Move) -> bool {
        self.legal_moves().iter().filter(|legal| legal.ends() == played.ends()).eq([played])
    }

    fn explain_illegal(&self, attempt: &Move) -> String {
        explain_rejection(self, attempt, self.flaw(attempt).reason)
    }
}

pub(super) struct English;

impl Dialect for English {
    fn is_opening_move(&self, first: WrittenMove<'_>) -> bool {
        Position::read_move(first).is_some_and(|first| Position::START.after(&first).is_some())
    }

    fn can_continue(&self, line: Nodes<'_>, next: WrittenMove<'_>) -> bool {
        let written = line.moves().map(|written| written.value).chain([next]);
        let mut moves: Vec<Move> = written.filter_map(Position::read_move).collect();
        routes::complete(Position::START, &mut moves, true).legal == moves.len()
    }
}

/// The full path of a move that may be shortened; an illegal one comes back as it is. The error lists
/// the routes of an ambiguous one.
#[cfg(feature = "cli")]
pub(crate) fn complete_move(position: &Position, written: Move) -> Result<Move, String> {
    let mut found: Vec<Move> =
        routes::meanings(position, &written).into_iter().map(|route| route.full).collect();
    if found.len() > 1 {
        Err(routes::Ambiguity::<Position> { index: 0, routes: found }.describe())
    } else {
        Ok(found.pop().unwrap_or(written))
    }
}
