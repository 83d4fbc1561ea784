//! What the viewer shows of checkers.

use super::text::letter;
use super::{Checkers, Event, Piece, Square, State};
use crate::kernel::Game;
use crate::traits::{Annotations, Draw, Drawing, Narrate, Stage};
use crate::words::join;

const STAGE: Stage = Stage::new(
    &["board", "path", "turn", "captured", "crowned", "attempt", "legal"],
    include_str!("stage.js"),
    include_str!("stage.css"),
);

impl Draw for Checkers {
    fn drawing() -> Drawing<Checkers> {
        Drawing::on_stage(STAGE, paint).annotated(annotate)
    }

    /// The page shows the Result tag, and a game left open on the board may have been resigned or drawn.
    fn caption(event: &Event, state: &State, earlier: &[Event]) -> String {
        match (event, earlier.last()) {
            (Event::Ended { winner: None }, Some(Event::MoveRejected { .. })) => {
                "play stops at the illegal move".to_owned()
            }
            (Event::Ended { winner: None }, _) => "the recorded moves end here".to_owned(),
            _ => Self::describe_event(event, state),
        }
    }
}

fn paint(state: &State, ply: &[Event]) -> Vec<String> {
    let position = state.position();
    let (mut path, mut captured) = (Vec::new(), Vec::new());
    let [mut crowned, mut attempt, mut legal] = [const { String::new() }; 3];
    for event in ply {
        match event {
            Event::Moved { from, to } if path.is_empty() => path.extend([from, to]),
            Event::Moved { to, .. } => path.push(to),
            Event::Captured { square } => captured.push(square),
            Event::Promoted { square } => crowned = square.to_string(),
            Event::MoveRejected { path, .. } => {
                (attempt, legal) = (join(path.path(), "-"), join(position.legal_moves(), " "));
            }
            Event::Ended { .. } => {}
        }
    }
    // A capital letter is to move next; a small one is in the middle of its move.
    let turn = match state.is_mid_move() {
        true => letter(Piece { side: position.to_move().other(), is_king: false }),
        false => letter(Piece { side: position.to_move(), is_king: true }),
    };
    let is_over = matches!(ply.last(), Some(Event::Ended { .. }));
    let board = Square::all().map(|square| position.piece(square).map_or('.', letter)).collect();
    let turn = if is_over { String::new() } else { turn.to_string() };
    vec![board, join(path, "-"), turn, join(captured, " "), crowned, attempt, legal]
}

fn annotate(game: &Game<Checkers>) -> Annotations {
    let mut tags: Vec<_> =
        game.notes.tags().map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
    if !game.inputs.is_empty() {
        let moves = game.inputs.iter().map(|unplayed| join(unplayed.path(), "-"));
        tags.push(("Not played".to_owned(), join(moves, " ")));
    }
    Annotations { tags, remarks: game.notes.remarks().map(|(ply, text)| (ply, readable(text))).collect() }
}

/// A lone comment loses its braces. Beside marks and variations they tell it apart, and stay.
fn readable(remark: &str) -> String {
    let comment = remark.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
    join(comment.filter(|text| !text.contains('}')).unwrap_or(remark).split_whitespace(), " ")
}
