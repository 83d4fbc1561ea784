//! Telling move text from the words that real files put among it.

use super::tags::is_tag_at;
use super::{outcome, syntax::MAX_DEPTH};
use crate::games::checkers::spelling::separator_at;
use crate::games::checkers::{Move, Position};
use crate::input::Scanner;

pub(super) fn starts_like_square(text: &str) -> bool {
    matches!(text.as_bytes(), [b'a'..=b'l' | b'A'..=b'L', b'1'..=b'9', ..])
}

/// The end of a move such as `c3-d4`, `d4:b6` or `a3b4`.
pub(super) fn algebraic_move_end(scanner: &Scanner<'_>, start: usize) -> Option<usize> {
    let square_end = |at: usize| {
        let is_file = matches!(scanner.byte_at(at)?.to_ascii_lowercase(), b'a'..=b'l');
        scanner.digits_at(at + 1).filter(|&(rank, _)| is_file && (1..=12).contains(&rank)).map(|(_, end)| end)
    };
    let next_square_end = |at: usize| match separator_at(scanner, scanner.after_blanks(at, false)) {
        Some((after, _)) => square_end(scanner.after_blanks(after, true)),
        None => square_end(at),
    };
    std::iter::successors(next_square_end(square_end(start)?), |&end| next_square_end(end)).last()
}

/// The end of a draw written with halves.
pub(super) fn draw_end(scanner: &Scanner<'_>, start: usize) -> Option<usize> {
    let half_end = |at: usize| match scanner.byte_at(at)? {
        b'1' => (scanner.byte_at(at + 1)? == b'/' && scanner.byte_at(at + 2)? == b'2').then_some(at + 3),
        0xc2 => (scanner.char_at(at)? == '½').then_some(at + 2),
        _ => None,
    };
    let first = half_end(start)?;
    let second = separator_at(scanner, scanner.after_blanks(first, false))
        .and_then(|(after, _)| half_end(scanner.after_blanks(after, false)));
    second.or(scanner.is_word_end(first).then_some(first))
}

/// What the number at an offset begins.
#[derive(PartialEq, Eq)]
pub(super) enum Numeral {
    MoveNumber(u64),
    Move,
    Result,
}

pub(super) fn numeral_at(scanner: &Scanner<'_>, start: usize) -> Option<Numeral> {
    if draw_end(scanner, start).is_some() {
        return Some(Numeral::Result);
    }
    if algebraic_move_end(scanner, start).is_some() {
        return Some(Numeral::Move);
    }
    let (first, end) = scanner.digits_at(start)?;
    if scanner.byte_at(end) == Some(b'.') {
        return (first < 1000).then_some(Numeral::MoveNumber(first));
    }
    let (after, is_capture) = separator_at(scanner, scanner.after_blanks(end, false))?;
    // In `Game 2: 9-13` the colon is punctuation.
    let start = if scanner.byte_at(end) == Some(b':') { after } else { scanner.after_blanks(after, false) };
    let (second, _) = scanner.digits_at(start)?;
    match (u32::try_from(first), u32::try_from(second)) {
        (Ok(first), Ok(second)) if !is_capture && outcome::spelled_by(&[first, second]).is_some() => {
            Some(Numeral::Result)
        }
        (Ok(..100), Ok(..100)) => Some(Numeral::Move),
        _ => None,
    }
}

/// Whether what stands at `start` belongs to the grammar, wherever in a game it is.
pub(super) fn is_notation(scanner: &Scanner<'_>, start: usize) -> bool {
    matches!(scanner.byte_at(start), None | Some(b'{' | b'}' | b'(' | b')' | b'*' | b'$' | b'%'))
        || is_tag_at(scanner, start)
        || numeral_at(scanner, start).is_some()
}

/// The end of the run of words at `start`, which is within its line.
pub(super) fn words_end(scanner: &Scanner<'_>, start: usize) -> usize {
    let mut end = start;
    loop {
        end += scanner.char_at(end).map_or(1, char::len_utf8);
        while !scanner.is_word_end(end)
            && !matches!(scanner.byte_at(end), Some(b'{' | b'}' | b'(' | b')' | b'['))
        {
            end += 1;
        }
        let next = scanner.after_blanks(end, false);
        if scanner.byte_at(next) == Some(b'\n') || is_notation(scanner, next) {
            return end;
        }
        end = next;
    }
}

/// The end of a title: its line, or the part of it before a tag or move text.
pub(super) fn title_end(scanner: &Scanner<'_>, start: usize) -> usize {
    let mut end = words_end(scanner, start);
    loop {
        let next = scanner.after_blanks(end, false);
        let starts_game = is_tag_at(scanner, next)
            || numeral_at(scanner, next) == Some(Numeral::MoveNumber(1))
            || starts_two_moves(scanner, next);
        if starts_game || matches!(scanner.byte_at(next), None | Some(b'\n')) {
            return end;
        }
        end = words_end(scanner, next);
    }
}

fn starts_two_moves(scanner: &Scanner<'_>, start: usize) -> bool {
    let second =
        || (start..).find(|&end| scanner.is_word_end(end)).map(|end| scanner.after_blanks(end, false));
    numeral_at(scanner, start) == Some(Numeral::Move)
        && second().and_then(|second| numeral_at(scanner, second)).is_some()
}

/// The end of a short line that stands above a tag and holds no move, result or quote. It is a title
/// even if it starts as notation does: `1. Openings`, `[My games]`.
pub(super) fn heading_end(scanner: &Scanner<'_>, start: usize) -> Option<usize> {
    let end = (start..start + 200)
        .find(|&end| matches!(scanner.byte_at(end), None | Some(b'\n' | b'"' | b'{' | b'*' | b'%')))?;
    let is_above_tag =
        scanner.byte_at(end) == Some(b'\n') && is_tag_at(scanner, scanner.after_blanks(end, true));
    (is_above_tag
        && !(start..end).any(|at| matches!(numeral_at(scanner, at), Some(Numeral::Move | Numeral::Result))))
    .then_some(end)
}

/// Whether the move at `start` is one that a game can begin with.
pub(super) fn is_opening_move(scanner: &Scanner<'_>, start: usize) -> bool {
    let text =
        scanner.between(start, (start..start + 6).find(|&end| scanner.is_word_end(end)).unwrap_or(start));
    text.parse().is_ok_and(|first: Move| Position::START.after(&first).is_some())
}

/// Whether the parenthesis at `open` holds move text rather than words.
pub(super) fn opens_variation(scanner: &Scanner<'_>, open: usize) -> bool {
    let first = scanner.after_blanks(open + 1, true);
    let is_numbered = scanner.digits_at(first).is_some_and(|(_, end)| {
        scanner.byte_at(end) == Some(b'.') && !scanner.is_word_end(end + 1)
            || scanner.window(end) == Some(b". ")
    });
    matches!(scanner.byte_at(first), Some(b'{' | b'(' | b'$' | b'/' | b'.' | b'%'))
        || is_numbered
        || matches!(numeral_at(scanner, first), Some(Numeral::Move | Numeral::MoveNumber(_)))
}

/// The offset of the `)` that closes the words at `open`, unless the next game comes first.
pub(super) fn closing_parenthesis(scanner: &Scanner<'_>, open: usize) -> Option<usize> {
    let (mut at, mut depth) = (open, 1);
    while (1..=MAX_DEPTH).contains(&depth) {
        at = scanner.find(at + 1, [b'(', b')', b'[']);
        match scanner.byte_at(at)? {
            b'(' => depth += 1,
            b')' => depth -= 1,
            _ if is_tag_at(scanner, at) => return None,
            _ => {}
        }
    }
    (depth == 0).then_some(at)
}
