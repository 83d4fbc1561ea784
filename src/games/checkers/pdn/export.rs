//! Exporting a game as PDN 3.0.

use super::cursor::Cursor;
use super::routes::meanings;
use crate::games::checkers::{Checkers, Move, Notes, Position};
use crate::kernel::Game;
use crate::pdn::{FULL_PATHS_TAG, Tag, tag_line, write_move_text};
use crate::words::put_line;

/// The game's own tags, and those that it needs in order to be read back as it is.
pub(in crate::games::checkers) fn tag_lines<'a>(
    start: &Position,
    notes: &'a Notes,
) -> impl Iterator<Item = String> + use<'a> {
    let game_type = notes.tags.is_empty().then(|| tag_line(Tag { name: "GameType", value: "21" }));
    let fen = (*start != Position::START && notes.tag("FEN").is_none())
        .then(|| tag_line(Tag { name: "FEN", value: &start.to_string() }));
    game_type.into_iter().chain(notes.tags.iter().map(tag_line)).chain(fen)
}

pub(super) fn write_game(game: &Game<Checkers>, out: &mut String) {
    let needs_full_paths = illegal_move_looks_shortened(game);
    for line in tag_lines(&game.setup, &game.notes).chain(needs_full_paths.then(|| tag_line(FULL_PATHS_TAG)))
    {
        put_line!(out, "{line}");
    }
    let mut cursor = Cursor::new(game.setup);
    let counter = cursor.counter;
    let spell = |played: &Move| {
        let spelling = if needs_full_paths { played.spelling() } else { cursor.shortest_spelling(played) };
        cursor.advance(played);
        spelling
    };
    write_move_text(counter, game.inputs.iter().map(spell), &game.notes.remarks, out);
}

/// Whether the game has an illegal move that PDN would take for a shortened legal one. In contest
/// text `9-25` is illegal even where `9-18-25` is legal.
fn illegal_move_looks_shortened(game: &Game<Checkers>) -> bool {
    let mut position = game.setup;
    for played in &game.inputs {
        match position.after(played) {
            Some(next) => position = next,
            None => return !meanings(&position, played).is_empty(),
        }
    }
    false
}
