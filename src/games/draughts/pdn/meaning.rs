//! Turning a game as it is written into a position, full moves and remarks.

use super::as_written::{AsWritten, MOST_FIRST_NUMBER};
use super::cursor::Cursor;
use super::remarks::Walker;
use super::routes::{self, Obstacle, Progress};
use crate::games::draughts::pdn::syntax::{
    FenCounters, Item, Outcome, RemarkWriter, Remarks, Tags, WrittenGame, is_stated,
};
use crate::games::draughts::rules::fen::Fen;
use crate::games::draughts::rules::naming::Naming;
use crate::games::draughts::{Move, Position, TooManyRoutes};
use crate::text::words::clipped;
use crate::text::{Fault, Scanner};

/// A game that the engine can judge.
pub(super) struct Meaning {
    pub(super) start: Position,
    /// The moves of the main line. Up to the first illegal one, they list every square.
    pub(super) moves: Vec<Move>,
    pub(super) remarks: Remarks,
    pub(super) as_written: AsWritten,
    pub(super) is_legal: bool,
}

/// Why a game cannot be played.
pub(super) enum Refusal {
    Malformed(Fault),
    Unsupported(Fault),
}

/// Works out a game's position, moves and remarks. It starts from `usual_start` unless it has a FEN. This
/// also brings the game's FEN and Result tags into line with what is found.
#[inline]
pub(super) fn interpret(
    game: &mut WrittenGame<'_>,
    usual_start: Position,
    naming: Naming,
    scanner: &mut Scanner<'_>,
) -> Result<Meaning, Refusal> {
    if let Some(at) = game.unknown_move {
        let message = "a game with an unknown or null move in its main line is not supported";
        return Err(Refusal::Unsupported(Fault::new(at, "unsupported_move", message)));
    }
    let mut moves = main_line_moves(game, naming);
    let start = position_in_fen(game, naming, moves.first(), scanner)
        .map_err(Refusal::Malformed)?
        .unwrap_or(usual_start);
    let progress = routes::complete(start, &mut moves, !game.has_full_paths);
    report_ambiguities(game, &progress, scanner).map_err(Refusal::Malformed)?;
    let overruled = reconcile_result(game, (progress.legal == moves.len()).then_some(&progress.end), scanner);

    let mut as_written = AsWritten::default();
    if start.is_second_side_to_move()
        || game.fen().is_some()
        || game.first_number.is_some_and(|first| first != (1, 0))
    {
        as_written.keep_numbering(game, scanner);
    }
    if progress.legal < moves.len() {
        let unplayable = game.main_line().moves().skip(progress.written_index(progress.legal));
        as_written.keep_spellings(unplayable.map(|written| written.value), naming);
    }
    let mut remarks = Remarks::default();
    if game.has_remarks() || overruled.is_some() {
        let mut writer = RemarkWriter::for_game(game);
        let mut walker = Walker { writer: &mut writer, as_written: &mut as_written, scanner, naming };
        let first_number = FenCounters::of(game.tags.value("FEN").unwrap_or_default()).first_move();
        walker
            .main_line(game.main_line(), Cursor::new(start).numbered_from(first_number), &moves, &progress)
            .map_err(Refusal::Unsupported)?;
        if let Some(terminator) = overruled {
            writer.comment(terminator);
        }
        remarks = writer.finish();
    }
    let offsets = game.take_move_offsets();
    match progress.has_joined_hops() {
        false => scanner.mark_inputs(offsets),
        true => scanner.mark_inputs(
            offsets.enumerate().filter(|&(index, _)| progress.starts_move(index)).map(|(_, at)| at),
        ),
    }
    Ok(Meaning { start, is_legal: progress.legal == moves.len(), moves, remarks, as_written })
}

pub(super) fn main_line_moves(game: &WrittenGame<'_>, naming: Naming) -> Vec<Move> {
    let (mut moves, mut rest) = (Vec::with_capacity(game.moves), game.main_line());
    loop {
        if naming.keeps_numbers() {
            moves.extend(rest.small_moves().map(|ends| Move::between_numbers(ends.map(u32::from))));
        }
        match rest.next().map(|node| node.item) {
            Some(Item::Move(written)) => moves.push(naming.read(written)),
            Some(_) => {}
            None => return moves,
        }
    }
}

#[inline]
fn position_in_fen(
    game: &mut WrittenGame<'_>,
    naming: Naming,
    first_move: Option<&Move>,
    scanner: &mut Scanner<'_>,
) -> Result<Option<Position>, Fault> {
    let Some(fen) = game.fen() else { return Ok(None) };
    let at = fen.offset;
    let setup = Fen::parse(fen.value, naming).map_err(|cause| Fault::new(at, "bad_fen", cause))?;
    if fen_tags_disagree(&game.tags, naming) {
        return Err(Fault::new(at, "bad_fen", "the game has FEN tags that disagree"));
    }
    for square in &setup.crowned {
        let message = format_args!("the man on {square} is on its crowning row, and is read as a king");
        scanner.warn(Fault::new(at, "uncrowned_man", message));
    }
    let mut counters = FenCounters::of(fen.value);
    let start = setup.before(first_move);
    if let Some((number, earlier_plies)) = game.first_number.filter(|_| game.moves > 0) {
        let earlier_moves = (earlier_plies as u64 + u64::from(start.is_second_side_to_move())) / 2;
        let first = Some(number.saturating_sub(earlier_moves))
            .filter(|first| (2..=MOST_FIRST_NUMBER).contains(first));
        counters.move_number = first.map(|first| first as u32).or(counters.move_number);
    }
    let mut canonical = format!("{}{counters}", setup.position);
    if !setup.names_turn {
        canonical.replace_range(..1, "?");
    }
    game.tags.set("FEN", &canonical);
    Ok(Some(start))
}

fn fen_tags_disagree(tags: &Tags, naming: Naming) -> bool {
    let given = || tags.iter().filter(|tag| tag.name == "FEN");
    let mut positions = given().map(|tag| Fen::parse(tag.value, naming).ok().map(|setup| setup.position));
    given().nth(1).is_some() && positions.next().is_some_and(|first| positions.any(|other| other != first))
}

/// Warns of each capture whose route the later moves settled, and fails at one that they did not.
#[inline]
fn report_ambiguities(
    game: &WrittenGame<'_>,
    progress: &Progress,
    scanner: &mut Scanner<'_>,
) -> Result<(), Fault> {
    let at_move = |index: usize, code: &'static str, message: String| {
        let offset =
            game.main_line().moves().nth(progress.written_index(index)).map_or(0, |written| written.offset);
        Fault::new(offset, code, message).at_ply(index as u64 + 1)
    };
    match &progress.obstacle {
        Some(Obstacle::Tie(tie)) => {
            let message = format!("{}, and the rest of the game does not say which", tie.routes);
            return Err(at_move(tie.index, "ambiguous_capture", message));
        }
        Some(Obstacle::TooManyRoutes(index)) => {
            return Err(at_move(*index, "too_many_routes", TooManyRoutes.to_string()));
        }
        None => {}
    }
    for settled in &progress.settled {
        let message = format!("{}; {} lets the most of the game be played", settled.routes, settled.taken);
        scanner.warn(at_move(settled.index, "ambiguous_capture", message));
    }
    Ok(())
}

/// Takes a missing or unknown Result tag from the terminator, and warns if the tag contradicts the terminator
/// or the `end` of a legal game. Returns the terminator if the tag overrules it.
fn reconcile_result(
    game: &mut WrittenGame<'_>,
    end: Option<&Position>,
    scanner: &mut Scanner<'_>,
) -> Option<&'static str> {
    let is_unknown = |tag: &str| !is_stated(tag) && tag.trim() != "*";
    if let Some(terminator) = game.result.filter(|_| game.tags.value("Result").is_some_and(is_unknown)) {
        game.tags.set("Result", terminator.value);
    }
    let tag = match game.tag("Result") {
        Some(tag) => tag,
        None => {
            let terminator = game.result?;
            game.tags.push("Result", terminator.value);
            terminator
        }
    };
    let claimed = Outcome::parse(tag.value);
    if claimed.is_none() && is_stated(tag.value) {
        let message =
            format_args!("the result \"{}\" is not understood, and counts as *", clipped(tag.value, 30));
        scanner.warn(Fault::new(tag.offset, "bad_result", message));
    }
    if let Some((end, claimed)) = end.zip(claimed)
        && end.outcome().is_some_and(|outcome| outcome != claimed)
    {
        let message =
            format!("the result is given as {}, but {}", clipped(tag.value, 30), end.explain_outcome());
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
