//! Where a game ends: at a terminator, or where the next one plainly starts.

use std::ops::Range;

use super::asides::line_comment_end;
use super::lookahead::{
    Numeral, closing_parenthesis, comment_end, numeral_at, opens_variation, starts_move_text, title_end,
};
use super::reader::{Reader, Then};
use super::tag::{has_common_name, is_tag_at};
use crate::games::draughts::pdn::syntax::results::{DRAW, STANDARD};
use crate::games::draughts::pdn::syntax::tree::{Kind, Located};

/// Something after the terminator that may still belong to the game.
struct Trailing {
    /// The part of it that is kept as a comment.
    text: Range<usize>,
    /// The offset after it.
    end: usize,
}

impl Reader<'_, '_> {
    /// Whether the `[` at `at` opens a tag, or a line that was meant as one.
    pub(super) fn starts_next_game(&self, previous_end: usize, at: usize) -> bool {
        let starts_line = self.has_line_break(previous_end.saturating_sub(1), at);
        is_tag_at(self.scanner, at)
            || has_common_name(self.scanner, at)
            || (starts_line && self.scanner.char_at(at + 1).is_some_and(char::is_uppercase))
    }

    /// Reads a `*`. It ends the game, unless it stands straight after a move and the game goes on.
    pub(super) fn asterisk(&mut self, at: usize) -> Then {
        if self.move_end == Some(at) && (self.goes_on_after_asterisk(at) || !self.open.is_empty()) {
            self.keep(Kind::OnlyMove, at..at + 1, at + 1);
            return Then::More;
        }
        self.terminator(None, at, at + 1)
    }

    fn goes_on_after_asterisk(&self, at: usize) -> bool {
        let mut next = self.scanner.after_blanks(at + 1, true);
        while self.scanner.byte_at(next) == Some(b'{') {
            let Some(end) = comment_end(self.scanner, next) else { break };
            next = self.scanner.after_blanks(end + 1, true);
        }
        let is_on_line = !self.has_line_break(at, next);
        match numeral_at(self.scanner, next) {
            Some(Numeral::MoveNumber(1)) => self.game.moves < 2 && self.has_tags,
            Some(Numeral::Move) => self.has_tags || is_on_line || !self.is_opening_move_at(next),
            Some(_) => true,
            None => match self.scanner.byte_at(next) {
                Some(b'(' | b'$' | b'!' | b'?' | b'*') => true,
                None | Some(b'[') => false,
                Some(_) => is_on_line,
            },
        }
    }

    /// Reads the terminator from `at` to `end`. `result` is `None` for `*`.
    pub(super) fn terminator(&mut self, result: Option<&'static str>, at: usize, end: usize) -> Then {
        // A result at the end of a variation says how that variation would end.
        if !self.open.is_empty() && self.scanner.byte_at(self.scanner.after_blanks(end, true)) == Some(b')') {
            self.words(at, end);
            return Then::More;
        }
        self.expect_no_number();
        if !self.has_tags && at == self.game.start {
            self.forbid(at, "bad_syntax", "this terminator ends no game");
        }
        self.game.result = result.map(|value| Located { offset: at, value });
        self.scanner.seek(end);
        if self.open.is_empty() {
            self.read_second_terminator();
            self.read_trailer();
        }
        Then::Done
    }

    /// Takes in a result straight after the terminator, which would otherwise be a game of its own.
    fn read_second_terminator(&mut self) {
        let at = self.scanner.after_blanks(self.scanner.offset(), true);
        if !self.has_tags || !self.scanner.byte_at(at).is_some_and(|byte| byte.is_ascii_digit()) {
            return;
        }
        // No result has a longer spelling than `1/2-1/2`.
        let word = self.scanner.word_at(at, DRAW.len());
        let Some(second) = STANDARD.into_iter().find(|&result| word == Some(result)) else { return };
        let end = at + second.len();
        self.tolerate(at, "stray_symbol", "a second terminator", "is taken as part of the same game");
        match self.game.result {
            Some(first) if first.value != second => self.keep(Kind::Comment, at..end, end),
            _ => self.game.result = Some(Located { offset: at, value: second }),
        }
        self.scanner.seek(end);
    }

    /// Takes in the comments and words after the terminator that would otherwise be a game of their
    /// own, or be given to the next game.
    fn read_trailer(&mut self) {
        let (trailer_end, mut is_on_line) = (self.trailer_end(), true);
        while self.scanner.offset() < trailer_end {
            let (previous_end, at) = (self.scanner.offset(), self.scanner.skip_blanks());
            is_on_line &= !self.has_line_break(previous_end, at);
            let Some(Trailing { text, end }) = self.trailing_at(at, is_on_line) else { return };
            match self.scanner.byte_at(at) {
                Some(b'*') if text.is_empty() => self.scanner.seek(end),
                Some(b'%') => self.line_comment(at),
                Some(b'{') => self.keep(Kind::Comment, text, end),
                _ => self.prose(at..end, text),
            }
        }
    }

    /// The end of the text after the terminator that belongs to this game. At the end of the file, that is
    /// all of it. Before another game, it is only what is on the terminator's line.
    fn trailer_end(&self) -> usize {
        let start = self.scanner.offset();
        let (mut end, mut end_on_line) = (start, None);
        loop {
            let at = self.scanner.after_blanks(end, true);
            let Some(byte) = self.scanner.byte_at(at) else { return end };
            if byte == b'[' && end == start {
                return start;
            }
            if self.has_line_break(end, at) {
                end_on_line.get_or_insert(end);
            }
            match self.trailing_at(at, end_on_line.is_none()) {
                Some(trailing) => end = trailing.end,
                // Words before move text on the same line are the next game's title.
                None => return end_on_line.unwrap_or(if byte == b'[' { end } else { start }),
            }
        }
    }

    /// What stands at `at`, if it can follow a terminator. `is_on_line` says whether `at` is on the
    /// terminator's line.
    fn trailing_at(&self, at: usize, is_on_line: bool) -> Option<Trailing> {
        let bracketed = |close: usize| Trailing { text: at + 1..close, end: close + 1 };
        let words = || {
            let end = line_comment_end(self.scanner, at).unwrap_or_else(|| title_end(self.scanner, at));
            Trailing { text: at..end, end }
        };
        match self.scanner.byte_at(at)? {
            b'{' => comment_end(self.scanner, at).map(bracketed),
            b'%' => {
                let end = self.scanner.line_end(at);
                Some(Trailing { text: at + 1..end, end })
            }
            b'(' if !opens_variation(self.scanner, at) => {
                closing_parenthesis(self.scanner, at).map(bracketed)
            }
            b'*' if is_on_line && self.game.result.is_some() && !self.scanner.is_strict() => {
                Some(Trailing { text: at..at, end: at + 1 })
            }
            b'[' => None,
            _ if starts_move_text(self.scanner, at) => None,
            _ => Some(words()),
        }
    }
}
