//! Looking ahead in the text, mostly to tell move text from the words that real files put among it.

use super::tag::{has_common_name, is_tag_at};
use crate::games::draughts::pdn::syntax::moves::{MAX_PATH, WrittenMove};
use crate::games::draughts::pdn::syntax::results::{draw_end, spelled_by};
use crate::games::draughts::pdn::syntax::spelling::{lettered_move_end, parse_path, separator_at};
use crate::games::draughts::pdn::syntax::tree::MAX_DEPTH;
use crate::text::Scanner;

/// The most bytes that [`heading_end`] takes for a title.
const MAX_HEADING: usize = 200;

/// What a token that has digits in it is.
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
    if lettered_move_end(scanner, start).is_some() {
        return Some(Numeral::Move);
    }
    let (first, end) = scanner.digits_at(start)?;
    if matches!(scanner.char_at(end), Some('.' | '…')) {
        return (first < 1000).then_some(Numeral::MoveNumber(first));
    }
    let separator = separator_at(scanner, scanner.after_blanks(end, false))?;
    // In `Game 2: 9-13` the colon is punctuation.
    let is_colon = scanner.byte_at(end) == Some(b':');
    let start = if is_colon { separator.end } else { scanner.after_blanks(separator.end, false) };
    let (second, _) = scanner.digits_at(start)?;
    match (u32::try_from(first), u32::try_from(second)) {
        (Ok(first), Ok(second))
            if (is_colon || !separator.is_capture) && spelled_by(&[first, second]).is_some() =>
        {
            Some(Numeral::Result)
        }
        (Ok(..100), Ok(..100)) => Some(Numeral::Move),
        _ => None,
    }
}

/// Whether what stands at `start` belongs to the grammar, wherever in a game it is.
fn is_notation(scanner: &Scanner<'_>, start: usize) -> bool {
    matches!(scanner.byte_at(start), None | Some(b'{' | b'}' | b'(' | b')' | b'*' | b'$' | b'%'))
        || is_tag_at(scanner, start)
        || numeral_at(scanner, start).is_some()
}

/// Whether what stands at `start`, outside any game's moves, is move text and not a title.
pub(super) fn starts_move_text(scanner: &Scanner<'_>, start: usize) -> bool {
    let is_dotless_move_number = || {
        scanner.digits_at(start).is_some_and(|(_, end)| {
            numeral_at(scanner, scanner.after_blanks(end, false)) == Some(Numeral::Move)
        })
    };
    // Titles are often decorated, as `*** Openings ***` or `// Openings`.
    match scanner.byte_at(start) {
        Some(b'*') => scanner.is_word_end(start + 1),
        Some(b'/') => scanner.byte_at(start + 1) != Some(b'/'),
        _ => is_notation(scanner, start) || is_dotless_move_number(),
    }
}

/// The offset of the `}` that closes the comment at `open`.
pub(super) fn comment_end(scanner: &Scanner<'_>, open: usize) -> Option<usize> {
    Some(scanner.find(open + 1, [b'{', b'}', b'}'])).filter(|&end| scanner.byte_at(end) == Some(b'}'))
}

/// The end of the ellipsis at `start`, which may have more than three dots.
pub(super) fn ellipsis_end(scanner: &Scanner<'_>, start: usize) -> Option<usize> {
    match scanner.char_at(start)? {
        ellipsis @ '…' => Some(start + ellipsis.len_utf8()),
        _ => Some(run_end(scanner, start, b'.')).filter(|end| end - start >= 3),
    }
}

/// The end of the run of one byte at `start`.
pub(super) fn run_end(scanner: &Scanner<'_>, start: usize, byte: u8) -> usize {
    (start..).find(|&offset| scanner.byte_at(offset) != Some(byte)).unwrap_or(start)
}

/// The end of the run of `!` and `?` at `start`.
pub(super) fn marks_end(scanner: &Scanner<'_>, start: usize) -> usize {
    (start..).find(|&offset| !matches!(scanner.byte_at(offset), Some(b'!' | b'?'))).unwrap_or(start)
}

/// The end of the words at `start`. They run until notation follows, or until the line ends.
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

/// Whether a move at `start` is followed by more move text. One move alone may be part of a title.
pub(super) fn starts_two_moves(scanner: &Scanner<'_>, start: usize) -> bool {
    numeral_at(scanner, start) == Some(Numeral::Move)
        && scanner.word_at(start, usize::MAX).is_some_and(|first| {
            numeral_at(scanner, scanner.after_blanks(start + first.len(), false)).is_some()
        })
}

/// The end of a short line that stands above a tag and holds no move, result or quote. It is a title
/// even if it starts as notation does: `1. Openings`, `[My games]`.
pub(super) fn heading_end(scanner: &Scanner<'_>, start: usize) -> Option<usize> {
    let end = (start..start + MAX_HEADING)
        .find(|&end| matches!(scanner.byte_at(end), None | Some(b'\n' | b'"' | b'{' | b'*' | b'%')))?;
    let is_above_tag =
        scanner.byte_at(end) == Some(b'\n') && is_tag_at(scanner, scanner.after_blanks(end, true));
    (is_above_tag
        && !has_common_name(scanner, start)
        && !(start..end).any(|at| matches!(numeral_at(scanner, at), Some(Numeral::Move | Numeral::Result))))
    .then_some(end)
}

/// The word at `start`, if it is a move.
pub(super) fn move_at<'a>(scanner: &Scanner<'a>, start: usize) -> Option<WrittenMove<'a>> {
    let word = scanner.word_at(start, 4 * MAX_PATH)?;
    let is_move = parse_path(word).is_some() || lettered_move_end(scanner, start) == Some(start + word.len());
    (is_move && numeral_at(scanner, start) == Some(Numeral::Move)).then(|| WrittenMove::new(word))
}

/// Whether the parenthesis at `open` holds move text rather than words.
pub(super) fn opens_variation(scanner: &Scanner<'_>, open: usize) -> bool {
    let first = scanner.after_blanks(open + 1, true);
    let is_numbered = scanner.digits_at(first).is_some_and(|(_, end)| {
        scanner.byte_at(end) == Some(b'.') && !scanner.is_word_end(end + 1)
            || scanner.window(end) == Some(b". ")
    });
    matches!(scanner.byte_at(first), Some(b'{' | b'(' | b'$' | b'/' | b'.' | b'%'))
        || run_end(scanner, first, b'-') == first + 2
            && numeral_at(scanner, scanner.after_blanks(first + 2, true)).is_some()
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
