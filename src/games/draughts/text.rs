//! Draughts in words.

use super::diagram::describe_board;
use super::explain::{explain_rejection, how_won, legal_moves, rule_broken};
use super::{Draughts, Event, Move, Notes, Position, Reason, Square, State, TooManyRoutes};
use crate::games::archive;
use crate::games::board::{BoardGame, MoveList, Part, put_verdict};
use crate::kernel::Time;
use crate::pdn::Spelling;
use crate::traits::{Narrate, Narrator, Objection, Search};
use crate::words::put_line;

impl Position {
    /// A legal move as PDN writes it with all its squares: `32-28`, `28x19x10` or `c3:e5`.
    pub fn spell(&self, played: &Move) -> String {
        self.spelling(played.path(), self.can_capture()).to_string()
    }

    /// For a move whose position is not known. One over a single square is more often a jump.
    pub(in crate::games) fn is_shaped_like_step(&self, played: &Move) -> bool {
        let grid = self.grid();
        let [Some(from), Some(to)] = played.ends().map(|square| grid.cell(square)) else { return true };
        grid.direction(from, to).is_some() && grid.between(from, to).count() != 1
    }

    pub(in crate::games) fn spelling(&self, path: &[Square], is_capture: bool) -> Spelling {
        let separator = self.separator(path, is_capture);
        Spelling { squares: path.iter().map(|square| square.written()).collect(), separator }
    }

    fn separator(&self, path: &[Square], is_capture: bool) -> char {
        if is_capture || path.len() > 2 { self.variant.rulebook().capture_sign } else { '-' }
    }
}

impl Narrate for Draughts {
    const SEARCH: Option<&'static dyn Search<Draughts>> = Some(&archive::Pdn);

    fn state_as_json(state: &State) -> serde_json::Value {
        serde_json::json!(state.position())
    }

    fn verdict(state: &State, out: &mut String) {
        match state.rejection() {
            Some(Reason::TooManyRoutes) => put_line!(out, "Not judged: {TooManyRoutes}"),
            rejection => put_verdict(rejection.map(|_| state.ply()), out),
        }
    }

    fn describe_state(state: &State, out: &mut String) {
        describe_board(state.position(), out);
        if state.is_mid_move() {
            let mover = state.position().to_move().other();
            put_line!(out, "  {mover}'s move is still under way; the turn above is the next one.");
        }
    }

    fn describe_event(event: &Event, state: &State) -> String {
        let (position, mover) = (state.position(), state.position().to_move().other());
        match *event {
            Event::Moved { from, to } if state.jumped().is_some() => {
                format!("{mover} jumps {}", position.spelling(&[from, to], true))
            }
            Event::Moved { from, to } => format!("{mover} moves {from}-{to}"),
            Event::Captured { square } => format!("{mover} captures the piece on {square}"),
            Event::Promoted { square } => format!("{mover}'s man is crowned on {square}"),
            Event::MoveRejected { reason, ref path } => explain_rejection(position, path, reason),
            Event::Ended { winner: Some(winner) } => format!("{winner} wins: {}", how_won(position)),
            Event::Ended { winner: None } => "the game ends undecided".to_owned(),
        }
    }

    fn narrator() -> impl Narrator<Draughts> {
        MoveList::new()
    }

    fn title(notes: &Notes) -> Option<String> {
        notes.players_as_listed()
    }

    fn describe_notes(position: &Position, notes: &Notes) -> Vec<String> {
        notes.as_lines(archive::tag_lines(position, notes))
    }

    #[inline(always)]
    fn objection(event: &Event, state: &State) -> Option<Objection> {
        let Event::MoveRejected { reason, path } = event else { return None };
        Some(Objection::new(reason.code(), explain_rejection(state.position(), path, *reason)))
    }
}

impl BoardGame for Draughts {
    type Square = Square;

    fn part(event: &Event) -> Part<'_, Draughts> {
        match *event {
            Event::Moved { from, to } => Part::Hop(from, to),
            Event::Captured { square } => Part::Capture(square),
            Event::Promoted { square } => Part::Crowning(square),
            Event::MoveRejected { ref path, .. } => Part::Rejection(path),
            Event::Ended { winner } => Part::End { has_winner: winner.is_some() },
        }
    }

    fn sides(state: &State) -> [&'static str; 2] {
        let side = state.position().to_move();
        [side.name(), side.other().name()]
    }

    fn last_ply(state: &State) -> (Time, bool) {
        (state.ply(), state.rejection().is_some())
    }

    fn separator(state: &State, path: &[Square], is_capture: bool) -> char {
        state.position().separator(path, is_capture)
    }

    fn as_given(attempt: &Move) -> String {
        attempt.to_string()
    }

    fn explain(state: &State, rejection: &Event) -> [String; 2] {
        let Event::MoveRejected { reason, path } = rejection else { return Default::default() };
        [rule_broken(state.position(), path, *reason), legal_moves(state.position())]
    }

    fn describe_board(state: &State, out: &mut String) {
        describe_board(state.position(), out);
    }
}
