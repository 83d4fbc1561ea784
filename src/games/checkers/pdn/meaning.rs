//! Turning a game as it is written into a position, full moves and notes.

use super::board::Board;
use super::remarks::write_remarks;
use super::routes::{self, Progress};
use super::variant::other_variant;
use crate::games::checkers::fen::Fen;
use crate::games::checkers::{FenError, Move, Position, Side, Square};
use crate::input::{Fault, Scanner};
use crate::pdn::{Located, Outcome, RemarkWriter, Remarks, Tags, WrittenGame};
use crate::words::clipped;

/// A game that the engine can judge.
pub(super) struct Meaning {
    pub(super) start: Position,
    /// As far as they are legal, they list every square.
    pub(super) moves: Vec<Move>,
    pub(super) remarks: Remarks,
}

/// Why a game cannot be played.
pub(super) enum Refusal {
    Malformed(Fault),
    Unsupported(Fault),
}

/// Also brings the game's FEN and Result tags into line with what it finds.
#[inline]
pub(super) fn interpret(game: &mut WrittenGame<'_>, scanner: &mut Scanner<'_>) -> Result<Meaning, Refusal> {
    if let Some(fault) = game.fault.take() {
        return Err(Refusal::Malformed(fault));
    }
    let fen = game.fen().map(|fen| Located { offset: fen.offset, value: Fen::parse(fen.value) });
    if let Some(fault) = other_variant(game, fen.as_ref()) {
        return Err(Refusal::Unsupported(fault));
    }
    let mut moves = main_line_moves(game);
    let start = match fen {
        Some(fen) => {
            start_position(fen, moves.first(), &mut game.tags, scanner).map_err(Refusal::Malformed)?
        }
        None => Position::START,
    };
    let progress = routes::complete(start, &mut moves, !game.has_full_paths);
    report_ambiguities(game, &progress, &moves, scanner).map_err(Refusal::Malformed)?;

    let is_over = progress.legal == moves.len() && progress.end.is_lost() && progress.end.enemy != 0;
    let overruled = reconcile_result(game, is_over.then(|| progress.end.to_move().other()), scanner);

    let mut remarks = Remarks::default();
    if game.has_remarks() || overruled.is_some() {
        let mut writer = RemarkWriter::for_game(game);
        write_remarks(game.main_line(), start, &moves, &mut writer, scanner).map_err(Refusal::Unsupported)?;
        if let Some(terminator) = overruled {
            writer.comment(terminator);
        }
        remarks = writer.finish();
    }
    scanner.mark_inputs(game.take_move_offsets());
    Ok(Meaning { start, moves, remarks })
}

#[inline]
fn main_line_moves(game: &WrittenGame<'_>) -> Vec<Move> {
    let mut moves = Vec::with_capacity(game.numbered_moves);
    match game.bare_moves() {
        Some(bare) => moves.extend(bare.map(|written| Move(written.numbers()))),
        None => {
            moves.extend(game.main_line().moves().filter_map(|written| Position::read_move(written.value)))
        }
    }
    moves
}

fn start_position(
    fen: Located<Result<Fen, FenError>>,
    first_move: Option<&Move>,
    tags: &mut Tags,
    scanner: &mut Scanner<'_>,
) -> Result<Position, Fault> {
    let at = fen.offset;
    let fen = fen.value.map_err(|cause| Fault::new(at, "bad_fen", cause))?;
    if fen_tags_disagree(tags) {
        return Err(Fault::new(at, "bad_fen", "the game has FEN tags that disagree"));
    }
    for square in &fen.crowned {
        scanner.warn(Fault::new(
            at,
            "uncrowned_man",
            format_args!("the man on {square} is on its crowning row, and is read as a king"),
        ));
    }
    tags.set("FEN", &fen.canonical());
    // If the FEN does not say whose turn it is, the piece that moves first does.
    let first_mover = first_move.and_then(|first| fen.position.piece(Square::new(first.path()[0])?));
    Ok(match first_mover {
        Some(piece) if !fen.names_turn => fen.position.with_turn(piece.side),
        _ => fen.position,
    })
}

fn fen_tags_disagree(tags: &Tags) -> bool {
    let mut given = tags.iter().filter(|tag| tag.name == "FEN").map(|tag| tag.value.parse::<Position>().ok());
    given.next().is_some_and(|first| given.any(|other| other != first))
}

/// Warns of each capture whose route the later moves settled, and fails at one that they did not.
fn report_ambiguities(
    game: &WrittenGame<'_>,
    progress: &Progress<Position>,
    moves: &[Move],
    scanner: &mut Scanner<'_>,
) -> Result<(), Fault> {
    let at_move = |index: usize, message: String| {
        let offset = game.main_line().moves().nth(index).map_or(0, |written| written.offset);
        Fault::new(offset, "ambiguous_capture", message).at_ply(index as u64 + 1)
    };
    if let Some(tie) = &progress.tie {
        return Err(at_move(
            tie.index,
            format!("{}, and the rest of the game does not say which", tie.describe()),
        ));
    }
    for settled in &progress.settled {
        let message =
            format!("{}; {} lets the most of the game be played", settled.describe(), moves[settled.index]);
        scanner.warn(at_move(settled.index, message));
    }
    Ok(())
}

/// Takes a missing Result tag from the terminator, and warns if the tag contradicts the terminator or
/// the `winner` on the board. Returns the terminator if the tag overrules it.
fn reconcile_result(
    game: &mut WrittenGame<'_>,
    winner: Option<Side>,
    scanner: &mut Scanner<'_>,
) -> Option<&'static str> {
    let tag = match game.tag("Result") {
        Some(tag) => tag,
        None => {
            let terminator = game.result?;
            game.tags.push("Result", terminator.value);
            terminator
        }
    };
    let claimed = Outcome::parse(tag.value);
    if let Some(winner) = winner
        && claimed.is_some_and(|claimed| claimed != win_for(winner))
    {
        let message = format!(
            "the result is given as {}, but {winner} has won: {} has no legal move",
            clipped(tag.value, 30),
            winner.other()
        );
        scanner.warn(Fault::new(tag.offset, "result_contradicts_position", message));
    }
    let terminator = game.result.filter(|terminator| Outcome::parse(terminator.value) != claimed)?;
    let message = format!(
        "the game ends with {}, but its Result tag is \"{}\"; the tag stands",
        terminator.value,
        clipped(tag.value, 30)
    );
    scanner.warn(Fault::new(terminator.offset, "result_contradicts_terminator", message));
    Some(terminator.value)
}

/// English results name Red first, which PDN calls Black.
fn win_for(side: Side) -> Outcome {
    if side == Side::Red { Outcome::FirstWins } else { Outcome::SecondWins }
}
