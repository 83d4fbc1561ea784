//! Checkers in words: a line for each move, and the board.

use super::explain::{as_given, explain_rejection, legal_moves, rule_broken};
use super::moves::separator;
use super::{Checkers, Event, Move, Notes, Piece, Position, Side, Square, State};
use crate::games::archive;
use crate::games::board::{BoardGame, MoveList, Part, put_verdict};
use crate::kernel::Time;
use crate::traits::{Narrate, Narrator, Objection, Search};
use crate::words::{push, put_line};

impl Narrate for Checkers {
    const SEARCH: Option<&'static dyn Search<Checkers>> = Some(&archive::Pdn);

    fn state_as_json(state: &State) -> serde_json::Value {
        serde_json::json!(state.position())
    }

    fn verdict(state: &State, out: &mut String) {
        put_verdict(state.rejected_ply(), out);
    }

    fn describe_state(state: &State, out: &mut String) {
        describe_board(state.position(), out);
        if state.is_mid_move() {
            put_line!(
                out,
                "  {}'s move is still under way; the turn above is the next one.",
                state.position().to_move().other()
            );
        }
    }

    fn describe_event(event: &Event, state: &State) -> String {
        let mover = state.position().to_move().other();
        match event {
            Event::Moved { from, to } if from.jumped_to(*to).is_some() => {
                format!("{mover} jumps {from}x{to}")
            }
            Event::Moved { from, to } => format!("{mover} moves {from}-{to}"),
            Event::Captured { square } => format!("{mover} captures the piece on {square}"),
            Event::Promoted { square } => format!("{mover}'s man is crowned on {square}"),
            Event::MoveRejected { reason, path } => explain_rejection(state.position(), path, *reason),
            Event::Ended { winner: Some(winner) } => {
                format!("{winner} wins: {} has no legal move", winner.other())
            }
            Event::Ended { winner: None } => "the game ends undecided".to_owned(),
        }
    }

    fn narrator() -> impl Narrator<Checkers> {
        MoveList::new()
    }

    fn title(notes: &Notes) -> Option<String> {
        notes.players()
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

impl BoardGame for Checkers {
    type Square = Square;

    fn part(event: &Event) -> Part<'_, Checkers> {
        match *event {
            Event::Moved { from, to } => Part::Hop(from, to),
            Event::Captured { square } => Part::Capture(square),
            Event::Promoted { square } => Part::Crowning(square),
            Event::MoveRejected { ref path, .. } => Part::Rejection(path),
            Event::Ended { winner } => Part::End { has_winner: winner.is_some() },
        }
    }

    fn sides(state: &State) -> [&'static str; 2] {
        if state.position().to_move() == Side::Red { ["Red", "White"] } else { ["White", "Red"] }
    }

    fn last_ply(state: &State) -> (Time, bool) {
        (state.ply(), state.rejected_ply().is_some())
    }

    #[inline]
    fn separator(_state: &State, path: &[Square], _is_capture: bool) -> char {
        separator([path[0], path[path.len() - 1]].map(Square::number), path.len())
    }

    fn as_given(attempt: &Move) -> String {
        as_given(attempt)
    }

    fn explain(state: &State, rejection: &Event) -> [String; 2] {
        let Event::MoveRejected { reason, path } = rejection else { return Default::default() };
        [rule_broken(state.position(), path, *reason), legal_moves(state.position())]
    }

    fn describe_board(state: &State, out: &mut String) {
        describe_board(state.position(), out);
    }
}

/// Appends the board beside its square numbers, and its FEN.
pub(crate) fn describe_board(position: &Position, out: &mut String) {
    const NUMBERS: [&str; 8] = [
        "   1   2   3   4",
        " 5   6   7   8  ",
        "   9  10  11  12",
        "13  14  15  16  ",
        "  17  18  19  20",
        "21  22  23  24  ",
        "  25  26  27  28",
        "29  30  31  32  ",
    ];
    let turn = if position.to_move() == Side::Red { "Red to move" } else { "White to move" };
    let legend = ["r, R  Red (Black) man, king", "w, W  White man, king", "", turn, "", "", "", ""];
    let mut squares = Square::all();
    for (row, (numbers, legend)) in NUMBERS.into_iter().zip(legend).enumerate() {
        let (before, after) = if row % 2 == 0 { ("      ", " ") } else { ("    ", "   ") };
        out.push_str(before);
        for square in squares.by_ref().take(4) {
            push!(out, position.piece(square).map_or('.', letter), "   ");
        }
        push!(out, after, numbers, "    ", legend);
        out.truncate(out.trim_end_matches(' ').len());
        out.push('\n');
    }
    put_line!(out, "  FEN {position}");
}

/// A capital for a king.
pub(super) fn letter(Piece { side, is_king }: Piece) -> char {
    let small = if side == Side::Red { 'r' } else { 'w' };
    if is_king { small.to_ascii_uppercase() } else { small }
}
