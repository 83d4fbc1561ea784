//! Moves and move numbers.

use super::{Kind, Reader, Then};
use crate::games::checkers::Move;
use crate::games::checkers::moves::MAX_PATH;
use crate::games::checkers::pdn::outcome;
use crate::games::checkers::pdn::prose::{self, Numeral};
use crate::games::checkers::spelling::{Spacing, plain_move, read_move, separator_at};
use crate::input::Fault;
use crate::words::clipped;

impl Reader<'_, '_> {
    /// Reads on for as long as there are only short move numbers and plain moves.
    #[inline]
    pub(super) fn read_plain_moves(&mut self) {
        let mut at = self.scanner.skip_blanks();
        while let Some(window) = self.scanner.window::<8>(at) {
            let digits = 1 + usize::from(window[1].is_ascii_digit());
            if window[digits] == b'.' {
                let is_plain = window[0].is_ascii_digit()
                    & matches!(window[digits + 1], b' ' | b'\n')
                    & window[digits + 2].is_ascii_digit();
                if !is_plain || self.number_at.is_some() {
                    break;
                }
                self.number_at = Some(at);
                at += digits + 2;
            } else {
                // Numbers this small may be a result, and large ones mark another variant.
                let Some((ends, length)) =
                    plain_move(window).filter(|&([from, to], _)| (from + to > 2) & (from.max(to) <= 32))
                else {
                    break;
                };
                self.game.moves.push(Move::between(ends));
                self.game.move_offsets.push(at as u32);
                self.number_at = None;
                at += length + 1;
            }
        }
        self.scanner.seek(at);
    }

    pub(super) fn number(&mut self, previous_end: usize, at: usize) -> Then {
        let Some((number, end)) = self.scanner.digits_at(at) else { return Then::Done };
        if self.scanner.byte_at(end) == Some(b'.') {
            let has_ellipsis =
                self.scanner.byte_at(end + 1) == Some(b'.') && self.scanner.byte_at(end + 2) == Some(b'.');
            let restarts = number == 1
                && !has_ellipsis
                && !self.has_tags
                && self.open.is_empty()
                && self.game.moves.len() > 1;
            if restarts && self.scanner.between(previous_end, at).contains('\n') {
                return Then::Done;
            }
            self.expect_no_number();
            self.number_at = Some(at);
            self.scanner.seek(end + if has_ellipsis { 3 } else { 1 });
            return Then::More;
        }
        if let Some(end) = prose::draw_end(self.scanner, at) {
            return self.terminator(Some("1/2-1/2"), at, end);
        }
        if self.starts_bare_game(previous_end, at) {
            self.tolerate(at, "missing_terminator", "a line that can only start a game", " is read as one");
            return Then::Done;
        }
        let Some(written) = read_move(self.scanner, Spacing::Flowing) else {
            self.bare_number(number, at, end);
            return Then::More;
        };
        let end = self.scanner.offset();
        let text = self.scanner.between(at, end);
        if let Some(result) = outcome::spelled_by(written.path())
            .filter(|_| !text.contains(['x', 'X', ':', '×']) && !text.starts_with("01"))
        {
            return self.terminator(Some(result), at, end);
        }
        if written.path().len() > MAX_PATH || written.path().contains(&u32::MAX) {
            self.fail(Fault::new(
                at,
                "bad_move",
                format_args!("`{}` is too long for a move", clipped(text, 30)),
            ));
        } else if self.scanner.is_strict() && !is_standard_move(text, &written) {
            self.forbid(at, "bad_move", "a move is two squares joined by `-`, or more joined by `x` or `:`");
        }
        (self.number_at, self.move_end) = (None, end);
        if self.open.is_empty() {
            let beyond = written.path().iter().find(|&&number| number > 32);
            self.game.off_board = self.game.off_board.or(beyond.map(|&number| (at, number.into())));
            self.game.moves.push(written);
            self.game.move_offsets.push(at as u32);
        } else {
            self.game.side_moves.push(written);
            self.push(Kind::Move, at..end, end);
        }
        Then::More
    }

    /// A number that is no part of a move: a move number without its dot, words, or a broken move.
    #[cold]
    fn bare_number(&mut self, number: u64, at: usize, end: usize) {
        let next = self.scanner.after_blanks(end, true);
        let is_due = number == self.game.moves.len() as u64 / 2 + 1 && self.number_at.is_none();
        let has_separator = separator_at(self.scanner, end).is_some_and(|(after, _)| {
            !self.scanner.byte_at(after).is_some_and(|byte| byte.is_ascii_alphabetic())
        });
        if self.scanner.byte_at(next) == Some(b'.')
            || (is_due && next > end && prose::numeral_at(self.scanner, next) == Some(Numeral::Move))
        {
            self.forbid(at, "bad_syntax", "a move number must have its dot straight after it");
            self.expect_no_number();
            self.number_at = Some(at);
            self.scanner.seek(if self.scanner.byte_at(next) == Some(b'.') { next + 1 } else { end });
        } else if !has_separator
            && self.number_at.is_none()
            && self.scanner.char_at(next).is_some_and(char::is_alphabetic)
        {
            self.words(at, prose::words_end(self.scanner, at));
        } else {
            let end = separator_at(self.scanner, end).map_or(end, |(after, _)| after);
            self.fail(Fault::new(
                at,
                "bad_move",
                format_args!("`{}` is not a whole move", clipped(self.scanner.between(at, end), 30)),
            ));
            self.number_at = None;
            self.scanner.seek(end);
        }
    }
}

fn is_standard_move(text: &str, written: &Move) -> bool {
    let dashes = text.matches('-').count();
    text.bytes()
        .all(|byte| byte.is_ascii_digit() || byte.is_ascii_whitespace() || matches!(byte, b'-' | b'x' | b':'))
        && (dashes == 0 || written.path().len() == 2)
        && written.path().iter().all(|number| (1..100).contains(number))
}
