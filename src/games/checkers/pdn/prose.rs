//! Telling move text from the words that real files put among it.

use super::tags::is_tag_at;
use super::{outcome, syntax::MAX_DEPTH};
use crate::games::checkers::spelling::separator_at;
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
    let (second, _) = scanner.digits_at(scanner.after_blanks(after, false))?;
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

/// The end of a title: its line, or the part of it before a tag or a first move number.
pub(super) fn title_end(scanner: &Scanner<'_>, start: usize) -> usize {
    let mut end = words_end(scanner, start);
    loop {
        let next = scanner.after_blanks(end, false);
        let starts_game =
            is_tag_at(scanner, next) || numeral_at(scanner, next) == Some(Numeral::MoveNumber(1));
        if starts_game || matches!(scanner.byte_at(next), None | Some(b'\n')) {
            return end;
        }
        end = words_end(scanner, next);
    }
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
