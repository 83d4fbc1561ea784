//! Turning a game as it is written into a position, full moves and notes.

use super::outcome::Outcome;
use super::routes::{self, Line};
use super::syntax::{Kind, Written};
use super::{Refusal, remarks, variant};
use crate::games::checkers::fen::Fen;
use crate::games::checkers::{FenError, Notes, Position, Square};
use crate::input::{Fault, Scanner};
use crate::words::clipped;

/// Completes the game's moves and notes in place, and returns its first position.
pub(super) fn interpret(game: &mut Written, scanner: &mut Scanner<'_>) -> Result<Position, Refusal> {
    if let Some(fault) = game.fault.take() {
        return Err(fault.into());
    }
    let fen = first_fen(game, scanner);
    if let Some(fault) = variant::other_variant(game, fen.as_ref()) {
        return Err(Refusal::Unsupported(fault));
    }
    let start = fen.map_or(Ok(Position::START), |(at, fen)| start_position(game, scanner, at, fen))?;

    let line = routes::complete(start, &mut game.moves, !game.has_full_paths);
    let at_move = |index: usize, code: &'static str, message: String| {
        Fault::new(game.move_offsets[index] as usize, code, message).at_ply(index as u64 + 1)
    };
    if let Some(tie) = &line.tie {
        return Err(at_move(
            tie.index,
            "ambiguous_capture",
            format!("{}, and the rest of the game does not say which", tie.describe()),
        )
        .into());
    }
    for settled in &line.settled {
        let message = format!(
            "{}; {} lets the most of the game be played",
            settled.describe(),
            game.moves[settled.index]
        );
        scanner.warn(at_move(settled.index, "ambiguous_capture", message));
    }
    scanner.mark_inputs(game.move_offsets.iter().map(|&offset| offset as usize));

    let overruled = reconcile_result(game, &line, scanner);
    if !game.tokens.is_empty() || overruled.is_some() {
        remarks::collect(game, start, overruled, scanner)?;
    }
    Ok(start)
}

/// The FEN inside a setup such as `/FEN "B:W18:B12"/`, if it holds one.
pub(super) fn setup_fen(text: &str) -> Option<&str> {
    let text = text.trim();
    let named = text.get(..3).filter(|name| name.eq_ignore_ascii_case("FEN")).map(|_| &text[3..]);
    Some(named.unwrap_or(text).trim().trim_matches('"'))
        .filter(|fen| named.is_some() || fen.get(1..2) == Some(":"))
}

/// The last setup before the first move, or else the FEN tag.
fn first_fen(game: &mut Written, scanner: &Scanner<'_>) -> Option<(usize, Result<Fen, FenError>)> {
    let mut first = game
        .fen_at
        .and_then(|at| Some((at, game.notes.tag("FEN")?)))
        .filter(|(_, text)| !text.trim().is_empty());
    let mut is_leading = true;
    game.tokens.retain(|token| {
        is_leading &= token.ply == 0 && token.kind != Kind::Open;
        let span = token.span();
        let fen = (is_leading && token.kind == Kind::Setup)
            .then(|| setup_fen(scanner.between(span.start, span.end)))
            .flatten();
        first = fen.map(|fen| (span.start, fen)).or(first);
        fen.is_none()
    });
    first.map(|(at, text)| (at, Fen::parse(text)))
}

fn start_position(
    game: &mut Written,
    scanner: &mut Scanner<'_>,
    at: usize,
    fen: Result<Fen, FenError>,
) -> Result<Position, Fault> {
    let fen = fen.map_err(|cause| Fault::new(at, "bad_fen", cause))?;
    if fen_tags_disagree(&game.notes) {
        return Err(Fault::new(at, "bad_fen", "the game has FEN tags that disagree"));
    }
    for square in &fen.crowned {
        scanner.warn(Fault::new(
            at,
            "uncrowned_man",
            format_args!("the man on {square} is on its crowning row, and is read as a king"),
        ));
    }
    game.notes.set_tag("FEN", &fen.canonical());
    let first_mover = game.moves.first().and_then(|first| fen.position.piece(Square::new(first.path()[0])?));
    Ok(first_mover
        .filter(|_| !fen.names_turn)
        .map_or(fen.position, |piece| fen.position.with_turn(piece.side)))
}

fn fen_tags_disagree(notes: &Notes) -> bool {
    let mut given =
        notes.tags().filter(|(name, _)| *name == "FEN").map(|(_, value)| value.parse::<Position>().ok());
    given.next().is_some_and(|first| given.any(|other| other != first))
}

/// Settles the Result tag, and returns the terminator if the tag overrules it.
fn reconcile_result(game: &mut Written, line: &Line, scanner: &mut Scanner<'_>) -> Option<&'static str> {
    if let (None, Some((result, at))) = (game.result_at, game.result) {
        game.notes.push_tag("Result", result);
        game.result_at = Some(at);
    }
    let (at, tag) = game.result_at.zip(game.notes.tag("Result"))?;
    let claimed = Outcome::parse(tag);
    let winner = line.end.to_move().other();
    let is_finished = line.legal == game.moves.len() && line.end.is_lost() && line.end.enemy != 0;
    if is_finished && claimed.is_some_and(|claimed| claimed != Outcome::Win(winner)) {
        let message = format!(
            "the result is given as {}, but {winner} has won: {} has no legal move",
            clipped(tag, 30),
            winner.other()
        );
        scanner.warn(Fault::new(at, "result_contradicts_position", message));
    }
    let (result, at) = game.result.filter(|(result, _)| Outcome::parse(result) != claimed)?;
    let message = format!(
        "the game ends with {result}, but its Result tag is \"{}\"; the tag stands",
        clipped(tag, 30)
    );
    scanner.warn(Fault::new(at, "result_contradicts_terminator", message));
    Some(result)
}
