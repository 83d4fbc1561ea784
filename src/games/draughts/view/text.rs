//! Draughts in words.

use std::borrow::Borrow;

use super::diagram::describe_board;
use super::move_list::MoveList;
use crate::games::draughts::checkers::Checkers;
use crate::games::draughts::pdn::Pdn;
use crate::games::draughts::pdn::export::tag_lines;
use crate::games::draughts::{
    DraughtsRules, Edition, Event, Notes, Position, Reason, State, TooManyRoutes, Variant, explain_rejection,
    how_won,
};
use crate::kernel::Rules;
use crate::text::words::put_line;
use crate::traits::{Narrate, Narrator, Objection, Search};

impl<E: Edition> Narrate for DraughtsRules<E> {
    const SEARCH: Option<&'static dyn Search<Self>> = Some(&Pdn::NEW);

    fn state_as_json(state: &State) -> serde_json::Value {
        serde_json::json!(E::setup(*state.position()))
    }

    fn verdict(state: &State, out: &mut String) {
        match state.rejection() {
            None => out.push_str("All moves valid\n"),
            Some(Reason::TooManyRoutes) => put_line!(out, "Not judged: {TooManyRoutes}"),
            Some(_) => put_line!(out, "Move {} is invalid", state.ply()),
        }
    }

    fn describe_state(state: &State, out: &mut String) {
        describe_board(state.position(), out);
        if state.is_mid_move() {
            let [_, mover] = state.position().side_names();
            put_line!(out, "  {mover}'s move is still under way; the turn above is the next one.");
        }
    }

    fn describe_event(event: &E::Event, state: &State) -> String {
        describe_event(&E::event(event), state)
    }

    fn narrator() -> impl Narrator<Self> {
        MoveList::default()
    }

    fn kind(setup: &E::Setup) -> &'static str {
        if variant_of(setup) == Variant::English { Checkers::NAME } else { E::NAME }
    }

    fn title(setup: &E::Setup, notes: &Notes) -> Option<String> {
        notes.players(Some(variant_of(setup)))
    }

    fn describe_notes(setup: &E::Setup, notes: &Notes) -> Vec<String> {
        notes.as_lines(tag_lines::<E>(setup.borrow(), notes))
    }

    fn optional_note(notes: &Notes) -> Option<String> {
        notes.fen_counters().move_number.map(|number| format!("starts at move {number}"))
    }

    #[inline]
    fn objection(event: &E::Event, state: &State) -> Option<Objection> {
        let Event::MoveRejected { reason, path } = &*E::event(event) else { return None };
        Some(Objection::new(reason.code(), explain_rejection(state.position(), path, *reason)))
    }
}

fn variant_of(setup: &impl Borrow<Position>) -> Variant {
    setup.borrow().variant()
}

pub(super) fn describe_event(event: &Event, state: &State) -> String {
    let position = state.position();
    let [_, mover] = position.side_names();
    match *event {
        Event::Moved { from, to } if state.jumped().is_some() => {
            format!("{mover} jumps {}", position.spelling(&[from, to], true))
        }
        Event::Moved { from, to } => format!("{mover} moves {from}-{to}"),
        Event::Captured { square } => format!("{mover} captures the piece on {square}"),
        Event::Promoted { square } => format!("{mover}'s man is crowned on {square}"),
        Event::MoveRejected { reason, ref path } => explain_rejection(position, path, reason),
        // Another program's log may name a winner that the board does not bear out.
        Event::Ended { winner: Some(winner) } if position.winner() != Some(winner) => {
            format!("{} wins", position.variant().name_of(winner))
        }
        Event::Ended { winner: Some(winner) } => {
            format!("{} wins: {}", position.variant().name_of(winner), how_won(position))
        }
        Event::Ended { winner: None } => "the game ends undecided".to_owned(),
    }
}
