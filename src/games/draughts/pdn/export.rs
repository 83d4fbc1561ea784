//! Exporting a game as PDN 3.0.

use super::cursor::Cursor;
use super::game_type::GameType;
use super::routes;
use crate::games::draughts::pdn::syntax::{FULL_PATHS_TAG, Outcome, Tag, tag_line, write_move_text};
use crate::games::draughts::rules::fen::Fen;
use crate::games::draughts::rules::naming::Naming;
use crate::games::draughts::{Edition, Move, Notes, Position};

/// The tag lines of an export: the game's own tags, spelled for its variant, and any GameType or FEN that is
/// needed to read it back unchanged.
pub(crate) fn tag_lines<E: Edition>(start: &Position, notes: &Notes) -> Vec<String> {
    let own_type = notes.tag("GameType");
    let (variant, number) = (start.variant(), start.variant().rulebook().game_type.to_string());
    let is_right = |own: &&str| GameType::parse(own).is_ok_and(|stated| stated.is_standard_for(variant));
    let game_type = match E::ONLY_VARIANT {
        // A file of English games needs no GameType, but a game needs some tag to start it.
        Some(_) => own_type.or(notes.tags.is_empty().then_some(&number)),
        None => Some(own_type.filter(is_right).unwrap_or(&number)),
    };
    let line = |name: &str, value: &str| tag_line(Tag { name, value });
    let respelled = |Tag { name, value }: Tag<'_>| match (name, game_type) {
        ("GameType", Some(right)) if Some(right) != own_type => line(name, right),
        ("Result", _) => {
            let points = start.variant().rulebook().points_for_win;
            line(name, Outcome::parse(value).map_or(value, |outcome| outcome.spelled(points)))
        }
        _ => line(name, value),
    };
    let added_type = game_type.filter(|_| own_type.is_none()).map(|right| line("GameType", right));
    let lacks_fen = match notes.tag("FEN").filter(|fen| !fen.trim().is_empty()) {
        Some(fen) => !is_fen_of(fen, start),
        None => !start.is_usual_start(),
    };
    let own = notes.tags.iter().filter(|tag| !lacks_fen || tag.name != "FEN").map(respelled);
    added_type.into_iter().chain(own).chain(lacks_fen.then(|| line("FEN", &start.to_string()))).collect()
}

/// Another program's log may have a FEN tag that disagrees with its setup.
fn is_fen_of(fen: &str, start: &Position) -> bool {
    Fen::parse(fen, Naming::usual(start.variant())).is_ok_and(|Fen { position, names_turn, .. }| {
        *start == if names_turn { position } else { position.with_turn(start.to_move()) }
    })
}

pub(crate) fn write_game<E: Edition>(start: Position, moves: &[Move], notes: &Notes, out: &mut String) {
    let needs_full_paths = illegal_move_looks_shortened(start, moves);
    let mut lines = tag_lines::<E>(&start, notes);
    lines.extend(needs_full_paths.then(|| tag_line(FULL_PATHS_TAG)));
    let first_name = lines.first().and_then(|line| line.split(' ').next());
    let is_first = |line: &String| line.split(' ').next() == first_name;
    for (index, line) in lines.iter().enumerate() {
        // The first tag's name, repeated at the start of a line, could be read as the start of the next game.
        let joins_next = lines.get(index + 1).is_some_and(is_first) && !is_first(line);
        out.extend([line.as_str(), if joins_next { " " } else { "\n" }]);
    }
    let mut cursor = Cursor::new(start).numbered_from(notes.fen_counters().first_move());
    let counter = cursor.counter;
    let spelled = moves.iter().map(|played| cursor.spell_and_advance(played, !needs_full_paths));
    write_move_text(counter, spelled, &notes.remarks, out);
}

/// Whether the game has an illegal move that PDN would take for a part of a legal one. In contest
/// text `9-25` is illegal even where `9-18-25` is legal.
fn illegal_move_looks_shortened(start: Position, moves: &[Move]) -> bool {
    let (position, rest) = routes::after_legal(start, moves);
    let progress = routes::complete(position, &mut rest.to_vec(), true);
    progress.legal > 0 || progress.obstacle.is_some()
}
