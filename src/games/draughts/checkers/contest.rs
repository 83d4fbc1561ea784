//! The contest's input: a position, a list of moves, and a closing `0 0`.

use super::stored::signed_squares;
use crate::games::draughts::pdn::syntax::{Spacing, plain_move, read_path};
use crate::games::draughts::{DraughtsRules, Edition, Move, Notes, Piece, Position, Side, Square, Variant};
use crate::kernel::Game;
use crate::kernel::bounded::MAX_INPUTS;
use crate::text::words::{clipped, count, join, put_line};
use crate::text::{Entry, Fault, Likeness, Notation, Scanner, words_of};

pub(super) const MAX_PIECES: usize = 12;
pub(super) const MAX_SQUARES: usize = 13;

pub(crate) struct ContestText;

impl<E: Edition> Notation<DraughtsRules<E>> for ContestText {
    fn read(&self, scanner: &mut Scanner<'_>) -> Result<Entry<DraughtsRules<E>>, Fault> {
        let start = scanner.offset();
        if scanner.peek() == Some(b'0') {
            if scanner.word() == "0" && matches!(scanner.word(), "0" | "") {
                return Ok(Entry::Closed);
            }
            scanner.seek(start);
        }
        let reds = scanner.number("the number of red pieces", 1..=MAX_PIECES as u64)?;
        let whites = scanner.number("the number of white pieces", 1..=MAX_PIECES as u64)?;
        let mut position = Position::empty(Variant::English, Side::Black);
        let red_line = Some(scanner.offset()).filter(|_| scanner.at_line_end());
        read_pieces(scanner, Side::Black, reds, &mut position)?;
        // If Red's line had too few pieces, White's line was misread as the rest of it, so blame Red's line.
        read_pieces(scanner, Side::White, whites, &mut position).map_err(|fault| {
            let short = red_line
                .and_then(|end| wrong_count(scanner, scanner.after_blanks(end, true), Side::Black, reds));
            short.unwrap_or(fault)
        })?;
        let listed = scanner.number("the number of moves", 1..=MAX_INPUTS as u64)?;
        let position = position.with_turn(read_side(scanner)?);
        Ok(Entry::Game(E::game(position, read_moves(scanner, listed)?, Notes::default())))
    }

    fn write(&self, game: &Game<DraughtsRules<E>>, out: &mut String) -> Result<(), String> {
        let (start, moves) = E::parts(game);
        if start.variant() != Variant::English {
            return Err(format!("contest text is for English, and not {}", start.variant()));
        }
        let [red, white] = [Side::Black, Side::White].map(|side| signed_squares(&start, side));
        if [&red, &white].iter().any(|pieces| !(1..=MAX_PIECES).contains(&pieces.len())) {
            return Err(format!("contest text needs from 1 to {MAX_PIECES} pieces on each side"));
        }
        if moves.is_empty() {
            return Err("contest text needs at least one move".to_owned());
        }
        if moves.iter().any(|attempt| attempt.path().len() > MAX_SQUARES) {
            return Err(format!("contest text allows at most {MAX_SQUARES} squares in a move"));
        }
        if moves.iter().flat_map(Move::path).any(|square| square.number().is_none()) {
            return Err("contest text needs numbered squares".to_owned());
        }
        let side = if start.to_move() == Side::Black { 'R' } else { 'W' };
        put_line!(
            out,
            "{} {}\n{}\n{}\n{} {side}",
            red.len(),
            white.len(),
            join(&red, " "),
            join(&white, " "),
            moves.len()
        );
        for attempt in &moves {
            put_line!(out, "{attempt}");
        }
        Ok(())
    }

    fn closing(&self) -> &'static str {
        "0 0\n"
    }

    fn has_fixed_layout(&self) -> bool {
        true
    }

    fn likeness(&self, head: &str) -> Likeness {
        let is_number = |word: &&str| word.trim_start_matches(['-', '–', '−']).parse::<u64>().is_ok();
        let numbers = words_of(head).take(64).take_while(is_number).count();
        let first_line = words_of(head.lines().next().unwrap_or_default()).count();
        match words_of(head).nth(numbers) {
            Some("R" | "W" | "r" | "w") if numbers >= 3 => Likeness::Certain,
            _ if numbers >= 2 && first_line == 2 => Likeness::Likely,
            _ => Likeness::None,
        }
    }

    /// Finds the last `R` or `W` and goes back three lines, since a game's fourth line says who moves first.
    fn split(&self, text: &str) -> Option<usize> {
        let side = text.bytes().rposition(|byte| matches!(byte, b'R' | b'W' | b'r' | b'w'))?;
        let first_line = text[..side].rsplit('\n').filter(|line| !line.trim().is_empty()).nth(3)?;
        Some(first_line.as_ptr().addr() - text.as_ptr().addr())
    }
}

/// Reads one side's pieces. The list may wrap, but if it starts a line it must also end one. Otherwise a
/// wrong count would silently shift every later number.
fn read_pieces(
    scanner: &mut Scanner<'_>,
    side: Side,
    listed: u64,
    position: &mut Position,
) -> Result<(), Fault> {
    let (has_own_line, name) = (scanner.at_line_end(), Variant::English.name_of(side));
    let start = scanner.skip_blanks();
    let mut misplaced = None;
    for _ in 0..listed {
        let at = scanner.skip_blanks();
        let sign = match scanner.peek() {
            Some(0x80..) => {
                scanner.char_at(at).filter(|dash| matches!(dash, '–' | '−')).map_or(0, char::len_utf8)
            }
            byte => usize::from(byte == Some(b'-')),
        };
        let Some((number, end)) = scanner.digits_at(at + sign).filter(|&(_, end)| scanner.is_word_end(end))
        else {
            let mismatch =
                wrong_count(scanner, start, side, listed).filter(|_| has_own_line && !scanner.at_end());
            return Err(mismatch.unwrap_or_else(|| {
                scanner.expected("bad_number", format_args!("the square of a {name} piece"))
            }));
        };
        scanner.seek(end);
        let square = Square::numbered(number.try_into().unwrap_or(u32::MAX));
        if let Err(cause) = position.place_as_it_is(square, Piece { side, is_king: sign > 0 }) {
            misplaced.get_or_insert(Fault::new(at, "impossible_position", cause));
        }
    }
    if has_own_line && (!scanner.at_line_end() || misplaced.is_some()) {
        let overrun = || {
            Fault::new(start, "count_mismatch", format_args!("{name} should have {}", count(listed, "piece")))
        };
        return Err(wrong_count(scanner, start, side, listed).or(misplaced).unwrap_or_else(overrun));
    }
    misplaced.map_or(Ok(()), Err)
}

#[cold]
fn wrong_count(scanner: &Scanner<'_>, start: usize, side: Side, listed: u64) -> Option<Fault> {
    let found = words_of(scanner.between(start, scanner.line_end(start))).count() as u64;
    let name = Variant::English.name_of(side);
    let message = format!("{name} should have {}, but this line lists {found}", count(listed, "piece"));
    (found != listed).then(|| Fault::new(start, "count_mismatch", message))
}

fn read_side(scanner: &mut Scanner<'_>) -> Result<Side, Fault> {
    let start = scanner.skip_blanks();
    match scanner.word() {
        "R" | "r" => Ok(Side::Black),
        "W" | "w" => Ok(Side::White),
        _ => {
            scanner.seek(start);
            Err(scanner.expected("bad_side", "R or W for the side that moves first"))
        }
    }
}

fn read_moves(scanner: &mut Scanner<'_>, listed: u64) -> Result<Vec<Move>, Fault> {
    let mut moves = Vec::with_capacity(listed.min(1024) as usize);
    while (moves.len() as u64) < listed {
        let start = scanner.skip_blanks();
        scanner.mark_input(start);
        match scanner.window(start).and_then(plain_move).filter(|_| !scanner.is_strict()) {
            Some(plain) => {
                moves.push(Move::between_numbers(plain.ends));
                scanner.seek(start + plain.length);
            }
            None => moves.push(read_any_move(scanner, moves.len(), listed)?),
        }
    }
    let (end, next) = (scanner.offset(), scanner.skip_blanks());
    if read_path(scanner, Spacing::OneLine).is_some() {
        return Err(Fault::new(
            next,
            "count_mismatch",
            format_args!("the game should have {}, but has more", count(listed, "move")),
        ));
    }
    scanner.seek(end);
    Ok(moves)
}

fn read_any_move(scanner: &mut Scanner<'_>, found: usize, listed: u64) -> Result<Move, Fault> {
    let start = scanner.offset();
    let Some(path) = read_path(scanner, Spacing::OneLine).filter(|_| scanner.is_word_end(scanner.offset()))
    else {
        scanner.seek(start);
        return Err(not_a_move(scanner, found, listed));
    };
    let out_of_range = |message: &str| Err(Fault::new(start, "out_of_range", message));
    if path.len() > MAX_SQUARES {
        out_of_range(&format!("a move lists at most {MAX_SQUARES} squares"))
    } else if path.iter().any(|&number| number > Square::HIGHEST_STORED) {
        out_of_range("a number in this move is far too large for a square")
    } else if scanner.is_strict() && path.iter().any(|number| !(1..=32).contains(number)) {
        out_of_range("the contest promises squares from 1 to 32")
    } else {
        Ok(Move(path.into_iter().map(Square::numbered).collect()))
    }
}

#[cold]
fn not_a_move(scanner: &mut Scanner<'_>, found: usize, listed: u64) -> Fault {
    let start = scanner.offset();
    let line = scanner.between(start, scanner.line_end(start));
    if line.is_empty() {
        scanner.expected("cut_short", format_args!("move {} of {listed}", found + 1))
    } else if words_of(line).map(|word| word.parse::<u64>().is_ok()).eq([true, true]) {
        let message = format_args!(
            "the game should have {}, but has {found} before this line; a move joins its squares with dashes",
            count(listed, "move")
        );
        Fault::new(start, "count_mismatch", message)
    } else {
        Fault::new(
            start,
            "bad_move",
            format_args!(
                "`{}` is not a move: expected square numbers joined by dashes",
                clipped(line.trim(), 40)
            ),
        )
    }
}
