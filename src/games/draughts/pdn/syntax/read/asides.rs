//! Telling the remarks that PDN has no syntax for from move text: line comments, clock times and sentences.

use super::lookahead::{Numeral, numeral_at};
use crate::games::draughts::pdn::syntax::results::STANDARD;
use crate::text::Scanner;

/// How many bytes of a line are examined, so that a long line does not take quadratic time.
const REACH: usize = 400;

/// The text from `start` up to one of the `stops`, or up to about `REACH` bytes.
fn text_until<'a>(scanner: &Scanner<'a>, start: usize, stops: &[u8]) -> &'a str {
    let is_stop = |&at: &usize| match scanner.byte_at(at) {
        Some(byte) => stops.contains(&byte) || at >= start + REACH && byte.is_ascii(),
        None => true,
    };
    scanner.between(start, (start..).find(is_stop).unwrap_or(start))
}

/// Whether this is a word of some language. No move or mark has two letters and no digit.
fn is_word(token: &str) -> bool {
    !token.contains(|character: char| character.is_ascii_digit())
        && token.chars().filter(|character| character.is_alphabetic()).nth(1).is_some()
}

fn numeral(token: &str) -> Option<Numeral> {
    numeral_at(&Scanner::new(token, false), 0)
}

/// The end of the line, if a comment starts at `at` with `;`, `//` or `#`.
pub(super) fn line_comment_end(scanner: &Scanner<'_>, at: usize) -> Option<usize> {
    let before = at.checked_sub(1).and_then(|before| scanner.byte_at(before));
    let (starts_line, starts_word) =
        (matches!(before, None | Some(b'\n')), matches!(before, None | Some(b'\n' | b' ' | b'\t')));
    let is_comment = match (scanner.byte_at(at)?, scanner.byte_at(at + 1)) {
        (b'/', Some(b'/')) => starts_word,
        // `#12` is the number of a game.
        (b'#', next) => starts_line && !next.is_some_and(|next| next.is_ascii_digit()),
        (b';', _) => starts_line || semicolon_opens_comment(scanner, at, starts_word),
        _ => false,
    };
    is_comment.then(|| scanner.line_end(at))
}

/// Whether the `;` at `at` opens a comment. It may instead be punctuation between moves, with more of the
/// game after it on the line.
fn semicolon_opens_comment(scanner: &Scanner<'_>, at: usize, starts_word: bool) -> bool {
    let tokens = || text_until(scanner, at + 1, b"\n{").split_whitespace();
    let is_move_text = |token: &str| {
        token == "*" || STANDARD.contains(&token) || matches!(numeral(token), Some(Numeral::MoveNumber(_)))
    };
    let is_plain = || !tokens().any(is_move_text);
    match tokens().next() {
        Some(first) if first.starts_with('[') => false,
        Some(first) if is_word(first) => starts_word || is_plain(),
        _ => starts_word && tokens().any(is_word) && !tokens().any(|token| token.contains(';')),
    }
}

/// The offset of the `)` after clock times, such as `(10:35)`, `(0.35)` or `(1:02:07/0:58:12)`.
pub(super) fn clock_end(scanner: &Scanner<'_>, open: usize) -> Option<usize> {
    let (_, colon) =
        scanner.digits_at(open + 1).filter(|&(_, end)| matches!(scanner.byte_at(end), Some(b':' | b'.')))?;
    let inside = text_until(scanner, open + 1, b")");
    let is_clock = |token: &str| {
        token.contains([':', '.'])
            && !token.ends_with('.')
            && token.bytes().all(|byte| byte.is_ascii_digit() || matches!(byte, b':' | b'.'))
            && token
                .split(':')
                .skip(1)
                .all(|part| matches!(part.as_bytes(), [b'0'..=b'5', _] | [b'0'..=b'5', _, b'.', ..]))
    };
    let close = open + 1 + inside.len();
    let mut tokens = inside.split([' ', '/', ',', '-']).filter(|token| !token.is_empty());
    (close > colon && scanner.byte_at(close) == Some(b')') && tokens.all(is_clock)).then_some(close)
}

/// Whether the parenthesis at `open`, which starts as a variation does, holds a sentence: its first move
/// is followed by a word, or a move comes straight after one.
pub(super) fn opens_sentence(scanner: &Scanner<'_>, open: usize) -> bool {
    let (mut moves, mut follows_word) = (0, false);
    for token in text_until(scanner, open + 1, b"(){/%;").split_whitespace() {
        let is_move =
            !is_word(token) && token.contains(['-', 'x', ':']) || numeral(token) == Some(Numeral::Move);
        if is_word(token) && moves == 1 || follows_word && numeral(token) == Some(Numeral::Move) {
            return true;
        }
        (moves, follows_word) = (moves + u32::from(is_move), is_word(token));
    }
    false
}
