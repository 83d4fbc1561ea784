//! What stands between the moves: comments, loose words, marks, setups and parentheses.

use std::ops::Range;

use super::asides::{clock_end, opens_sentence};
use super::lookahead::{closing_parenthesis, marks_end, opens_variation, run_end};
use super::reader::{Reader, Then};
use super::tag::next_tag_line;
use crate::games::draughts::pdn::syntax::fen::setup_fen;
use crate::games::draughts::pdn::syntax::tree::{Kind, Located, MAX_DEPTH};
use crate::text::words::clipped;
use crate::text::{Fault, is_directive};

impl Reader<'_, '_> {
    /// Reads the comment whose `{` is at `at`.
    pub(super) fn comment(&mut self, at: usize) -> Then {
        let end = self.scanner.find(at + 1, [b'{', b'}', b'}']);
        if self.scanner.byte_at(end) != Some(b'}') {
            return self.unclosed_comment(at, end);
        }
        if self.move_command(at + 1..end).is_some() {
            return Then::More;
        }
        if let Some(number) = self.number_at {
            self.forbid(number, "empty_move_number", "a move number must have its move straight after it");
        }
        self.keep(Kind::Comment, at + 1..end, end + 1);
        Then::More
    }

    /// Reports the comment at `at` as unclosed. It runs into another `{`, or the end of the file, at `end`.
    #[cold]
    fn unclosed_comment(&mut self, at: usize, end: usize) -> Then {
        self.oddities += 1;
        if self.game.fault.is_none() {
            let cause = match self.scanner.byte_at(end) {
                Some(_) => "another `{`, and comments do not nest",
                None => "the end of the file",
            };
            self.fail(Fault::new(
                at,
                "unclosed_comment",
                format_args!("this comment is not closed before {cause}"),
            ));
        }
        if let Some(next_game) = next_tag_line(self.scanner, at, end) {
            self.scanner.seek(next_game);
            return Then::Done;
        }
        // Without tags, only a terminator shows where the next game starts. One may be in the comment.
        self.scanner.seek(if self.has_tags { end } else { at + 1 });
        Then::More
    }

    /// Reads from the `%` at `at` to the end of its line.
    pub(super) fn line_comment(&mut self, at: usize) {
        let end = self.scanner.line_end(at);
        let starts_line =
            matches!(at.checked_sub(1).and_then(|before| self.scanner.byte_at(before)), None | Some(b'\n'));
        match starts_line && is_directive(self.scanner.between(at, end)) {
            true => self.scanner.seek(end),
            false => self.keep(Kind::Comment, at + 1..end, end),
        }
    }

    /// Reads a comment that starts at `at` with `;`, `//` or `#`, and runs to the end of its line at `end`.
    pub(super) fn loose_line_comment(&mut self, at: usize, end: usize) {
        let follows_move = self.move_end == Some(at);
        if self.scanner.byte_at(at) != Some(b';') || follows_move || self.scanner.is_strict() {
            return self.words(at, end);
        }
        self.keep(Kind::Comment, at + 1..end, end);
    }

    /// Keeps words outside any comment as a comment.
    pub(super) fn words(&mut self, at: usize, end: usize) {
        self.prose(at..end, at..end);
    }

    /// Keeps `text` as a comment, with a warning. `whole` is the text with any parentheses around it.
    pub(super) fn prose(&mut self, whole: Range<usize>, text: Range<usize>) {
        let shown = clipped(self.scanner.between(whole.start, whole.end), 30);
        self.tolerate(
            whole.start,
            "prose",
            format_args!("the text `{shown}` outside a comment"),
            "is kept as a comment",
        );
        self.keep(Kind::Comment, text, whole.end);
    }

    pub(super) fn mark(&mut self, at: usize, end: usize) {
        if self.number_at.is_some() && run_end(self.scanner, at, b'?') == end && self.stands_for_move(end) {
            self.forbid(at, "bad_syntax", "a mark must follow a move");
            return self.unknown_move(at..end);
        }
        if self.scanner.is_strict()
            && self.move_end.is_none_or(|end| self.scanner.after_blanks(end, true) != at)
        {
            self.forbid(at, "bad_syntax", "a mark must follow a move");
        }
        self.keep(Kind::Mark, at..end, end);
        self.move_end = Some(end);
    }

    /// The closing slash of the setup at `at`. Words have slashes too, so unless the reader is
    /// strict, a setup must hold a FEN.
    pub(super) fn setup_end(&self, at: usize) -> Option<usize> {
        let end = self.scanner.find(at + 1, [b'/', b'\n', b'\n']);
        let is_setup = self.scanner.byte_at(end) == Some(b'/')
            && (self.scanner.is_strict() || setup_fen(self.scanner.between(at + 1, end)).is_some());
        is_setup.then_some(end)
    }

    /// Reads the setup whose slashes are at `at` and `end`.
    pub(super) fn setup(&mut self, at: usize, end: usize) {
        let is_opening = self.game.moves == 0 && !self.has_variations;
        match setup_fen(self.scanner.between(at + 1, end)) {
            Some(fen) if is_opening => {
                self.game.opening_setup = Some(Located { offset: at + 1, value: fen });
                self.scanner.seek(end + 1);
            }
            _ => self.keep(Kind::Setup, at + 1..end, end + 1),
        }
    }

    /// Reads what the `(` at `at` opens: a mark such as `(!)`, a clock time, words, or a variation.
    pub(super) fn open_parenthesis(&mut self, at: usize) {
        let marks_end = marks_end(self.scanner, at + 1);
        if marks_end > at + 1 && self.scanner.byte_at(marks_end) == Some(b')') {
            return self.mark(at, marks_end + 1);
        }
        if let Some(close) = clock_end(self.scanner, at).filter(|_| !self.scanner.is_strict()) {
            return self.keep(Kind::Comment, at + 1..close, close + 1);
        }
        // A malformed game may have many parentheses that never close, and a search for each would
        // take quadratic time.
        if self.game.fault.is_none()
            && (!opens_variation(self.scanner, at) || opens_sentence(self.scanner, at))
        {
            match closing_parenthesis(self.scanner, at) {
                Some(close) => return self.prose(at..close + 1, at + 1..close),
                None => self.fail(Fault::new(at, "unclosed_variation", "this parenthesis is never closed")),
            }
        }
        if self.open.len() == MAX_DEPTH {
            self.fail(Fault::new(
                at,
                "too_deep",
                format_args!("variations are nested more than {MAX_DEPTH} deep"),
            ));
        } else {
            self.expect_no_number();
            self.open.push((self.game.tree.open_variation(at), std::mem::take(&mut self.count)));
            self.has_variations = true;
        }
        self.scanner.seek(at + 1);
    }

    pub(super) fn close_parenthesis(&mut self, at: usize) {
        let Some((variation, count)) = self.open.pop() else { return self.closes_nothing(at, ')') };
        self.expect_no_number();
        self.game.tree.close_variation(variation);
        self.count = count;
        self.scanner.seek(at + 1);
    }

    pub(super) fn closes_nothing(&mut self, at: usize, bracket: char) {
        self.fail(Fault::new(at, "bad_syntax", format_args!("this `{bracket}` closes nothing")));
        self.scanner.seek(at + 1);
    }
}
