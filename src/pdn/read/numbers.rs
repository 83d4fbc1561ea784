//! Moves and move numbers.

use super::lookahead::{Numeral, numeral_at, words_end};
use super::reader::{Reader, Then};
use crate::input::Fault;
use crate::pdn::moves::{MAX_PATH, WrittenMove};
use crate::pdn::results::{DRAW, draw_end, spelled_by};
use crate::pdn::spelling::{PlainMove, Spacing, plain_move, read_path, separator_at};
use crate::pdn::tree::Kind;
use crate::words::clipped;

impl Reader<'_, '_> {
    /// The fast path for the main line. Reads on while there are only plain moves, and move numbers
    /// of one or two digits.
    ///
    /// It is never inlined, so that its loop does not share registers with the rest of the reader.
    #[inline(never)]
    pub(super) fn read_plain_moves(&mut self) {
        let mut at = self.scanner.skip_blanks();
        let nodes_before = self.game.tree.len();
        let (mut number_at, mut highest) = (self.number_at, self.game.highest_square);
        let scanner = &*self.scanner;
        while let Some(window) = scanner.window::<8>(at) {
            let digits = 1 + usize::from(window[1].is_ascii_digit());
            if window[digits] == b'.' {
                let is_plain = window[0].is_ascii_digit()
                    & matches!(window[digits + 1], b' ' | b'\n')
                    & window[digits + 2].is_ascii_digit();
                if !is_plain || number_at.is_some() {
                    break;
                }
                number_at = Some(at);
                at += digits + 2;
            } else {
                let Some(PlainMove { ends: [from, to], length }) = plain_move(window) else { break };
                // Numbers this small may be a result, such as `1-0`.
                if from + to <= 2 {
                    break;
                }
                self.game.tree.push_short_move([from as u8, to as u8], at, length as u8);
                highest = highest.max(from).max(to);
                number_at = None;
                at += length + 1;
            }
        }
        (self.number_at, self.game.highest_square) = (number_at, highest);
        self.game.numbered_moves += self.game.tree.len() - nodes_before;
        self.scanner.seek(at);
    }

    /// Reads what starts with a digit: a move number, a result or a move.
    pub(super) fn number(&mut self, previous_end: usize, at: usize) -> Then {
        let Some((number, end)) = self.scanner.digits_at(at) else { return Then::Done };
        if self.scanner.byte_at(end) == Some(b'.') {
            let has_ellipsis =
                self.scanner.byte_at(end + 1) == Some(b'.') && self.scanner.byte_at(end + 2) == Some(b'.');
            if number == 1 && !has_ellipsis && self.restarts_numbering(previous_end, at) {
                return Then::Done;
            }
            self.expect_no_number();
            self.number_at = Some(at);
            self.scanner.seek(end + if has_ellipsis { 3 } else { 1 });
            return Then::More;
        }
        if let Some(end) = draw_end(self.scanner, at) {
            return self.terminator(Some(DRAW), at, end);
        }
        if self.starts_bare_game(previous_end, at) {
            self.tolerate(at, "missing_terminator", "a line that can only start a game", "is read as one");
            return Then::Done;
        }
        let Some(path) = read_path(self.scanner, Spacing::AcrossLines) else {
            self.bare_number(number, at, end);
            return Then::More;
        };
        let end = self.scanner.offset();
        let text = self.scanner.between(at, end);
        // A leading zero, as in `01-01`, is how squares are padded, and not how results are written.
        if let Some(result) = spelled_by(&path)
            && !WrittenMove::new(text).has_capture_sign()
            && !text.starts_with("01")
        {
            return self.terminator(Some(result), at, end);
        }
        self.numbered_move(&path, text, at);
        Then::More
    }

    fn numbered_move(&mut self, path: &[u32], text: &str, at: usize) {
        let highest = path.iter().copied().fold(0, u32::max);
        if path.len() > MAX_PATH || highest == u32::MAX {
            self.fail(Fault::new(
                at,
                "bad_move",
                format_args!("`{}` is too long for a move", clipped(text, 30)),
            ));
        } else if self.scanner.is_strict() && !is_standard_move(text, path) {
            self.forbid(at, "bad_move", "a move is two squares joined by `-`, or more joined by `x` or `:`");
        }
        // Even a malformed game keeps its moves, because they may show where the next game starts.
        self.game.tree.push_move(path, at, text.len());
        (self.number_at, self.move_end) = (None, Some(at + text.len()));
        if self.open.is_empty() {
            self.first_move_at.get_or_insert(at);
            self.game.numbered_moves += 1;
            self.game.highest_square = self.game.highest_square.max(highest);
        }
    }

    pub(super) fn lettered_move(&mut self, at: usize, end: usize) {
        if self.open.is_empty() {
            self.game.first_lettered_move.get_or_insert(at);
        }
        (self.number_at, self.move_end) = (None, Some(end));
        self.keep(Kind::Move, at..end, end);
    }

    /// A number that is no part of a move: a move number without its dot, words, or a broken move.
    #[cold]
    fn bare_number(&mut self, number: u64, at: usize, end: usize) {
        let next = self.scanner.after_blanks(end, true);
        let has_late_dot = self.scanner.byte_at(next) == Some(b'.');
        let is_due = number == self.game.numbered_moves as u64 / 2 + 1 && self.number_at.is_none();
        let separator = separator_at(self.scanner, end);
        // In `3xmas` the `x` belongs to a word.
        let starts_move = separator.is_some_and(|separator| {
            !self.scanner.byte_at(separator.end).is_some_and(|byte| byte.is_ascii_alphabetic())
        });
        if has_late_dot || (is_due && next > end && numeral_at(self.scanner, next) == Some(Numeral::Move)) {
            self.forbid(at, "bad_syntax", "a move number must have its dot straight after it");
            self.expect_no_number();
            self.number_at = Some(at);
            self.scanner.seek(if has_late_dot { next + 1 } else { end });
        } else if !starts_move
            && self.number_at.is_none()
            && self.scanner.char_at(next).is_some_and(char::is_alphabetic)
        {
            self.words(at, words_end(self.scanner, at));
        } else {
            let end = separator.map_or(end, |separator| separator.end);
            let shown = clipped(self.scanner.between(at, end), 30);
            self.fail(Fault::new(at, "bad_move", format_args!("`{shown}` is not a whole move")));
            self.number_at = None;
            self.scanner.seek(end);
        }
    }
}

/// Whether the PDN 3.0 grammar allows a move that is spelled as `text`.
fn is_standard_move(text: &str, path: &[u32]) -> bool {
    text.bytes()
        .all(|byte| byte.is_ascii_digit() || byte.is_ascii_whitespace() || matches!(byte, b'-' | b'x' | b':'))
        && (path.len() == 2 || !text.contains('-'))
        && path.iter().all(|number| (1..100).contains(number))
}
