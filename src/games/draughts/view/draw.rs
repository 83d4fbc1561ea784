//! What the viewer shows of checkers and draughts.

use std::borrow::Borrow;

use super::study::study;
use super::text::describe_event;
use crate::games::draughts::rules::explain::first_legal_moves;
use crate::games::draughts::rules::grid::Cell;
use crate::games::draughts::{DraughtsRules, Edition, Event, Move, Piece, Side, State};
use crate::kernel::Game;
use crate::text::words::join;
use crate::traits::{Annotations, Draw, Drawing, Stage};

const PARTS: &[&str] = &["board", "path", "turn", "captured", "crowned", "attempt", "legal", "grid", "sides"];

impl<E: Edition> Draw for DraughtsRules<E> {
    fn drawing() -> Drawing<Self> {
        let stage = Stage::new(PARTS, include_str!("stage.js"), include_str!("stage.css"));
        Drawing::on_stage(stage, paint::<E>).annotated(annotate).studied(study)
    }

    /// Never calls a game undecided: it may have been resigned or drawn, and the page shows its Result tag.
    fn caption(event: &E::Event, state: &State, _earlier: &[E::Event]) -> String {
        match &*E::event(event) {
            Event::Ended { winner: None } if state.rejection().is_some() => {
                "play stops at the illegal move".to_owned()
            }
            Event::Ended { winner: None } => "the recorded moves end here".to_owned(),
            other => describe_event(other, state),
        }
    }
}

fn paint<E: Edition>(state: &State, ply: &[E::Event]) -> Vec<String> {
    let (position, variant) = (state.position(), state.position().variant());
    let man = |side: Side| variant.letter(Piece { side, is_king: false });
    // The letter is a capital for the side that moves next, and a small one in the middle of a side's move.
    let mut turn = match state.is_mid_move() {
        true => man(position.to_move().other()).to_string(),
        false => man(position.to_move()).to_ascii_uppercase().to_string(),
    };
    let (mut path, mut captured) = (Vec::new(), Vec::new());
    let [mut crowned, mut attempt, mut legal] = [const { String::new() }; 3];
    for event in ply {
        match *E::event(event) {
            Event::Moved { from, to } if path.is_empty() => path.extend([from, to]),
            Event::Moved { to, .. } => path.push(to),
            Event::Captured { square } => captured.push(square),
            Event::Promoted { square } => crowned = square.to_string(),
            Event::MoveRejected { path: ref given, .. } => {
                attempt = given.to_string();
                legal = first_legal_moves(position).map(|(listed, _)| join(listed, " ")).unwrap_or_default();
            }
            Event::Ended { winner: Some(_) } => turn.clear(),
            Event::Ended { winner: None } => {}
        }
    }
    let letter = |cell: Cell| position.piece_on(cell).map_or('.', |piece| variant.letter(piece));
    let board = variant.rows().flatten().flatten().map(letter).collect();
    let name =
        |cell: Option<Cell>| cell.map(|cell| position.grid().square(cell).to_string()).unwrap_or_default();
    let grid = join(variant.rows().map(|row| join(row.map(name), ",")), "/");
    let sides = [variant.near_side().other(), variant.near_side()].map(man).iter().collect();
    vec![board, join(path, "-"), turn, join(captured, " "), crowned, attempt, legal, grid, sides]
}

/// The tags, and any moves that were not played. The remarks are left out, since the study shows them.
fn annotate<E: Edition>(game: &Game<DraughtsRules<E>>) -> Annotations {
    let mut tags: Vec<_> =
        game.notes.tags().map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
    if !game.inputs.is_empty() {
        let spell = |own: &Move| {
            game.notes.as_written.spelling_of(own).map_or_else(|| own.to_string(), str::to_owned)
        };
        tags.push((
            "Not played".to_owned(),
            join(game.inputs.iter().map(Borrow::<Move>::borrow).map(spell), " "),
        ));
    }
    Annotations { tags, ..Annotations::default() }
}
