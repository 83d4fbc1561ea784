//! Where a game ends: at a terminator, or where the next one plainly starts.

use std::ops::Range;

use super::{Kind, Reader, Then};
use crate::games::checkers::pdn::prose::{self, Numeral};
use crate::games::checkers::pdn::{outcome, routes, tags};
use crate::games::checkers::{Move, Position};

impl Reader<'_, '_> {
    /// A tag, or a line that was meant as one.
    pub(super) fn starts_next_game(&self, previous_end: usize, at: usize) -> bool {
        let starts_line = self.scanner.between(previous_end.saturating_sub(1), at).contains('\n');
        tags::is_tag_at(self.scanner, at)
            || (starts_line && self.scanner.byte_at(at + 1).is_some_and(|byte| byte.is_ascii_uppercase()))
    }

    /// With one game a line and nothing else, only the moves show where the next game starts.
    pub(super) fn starts_bare_game(&self, previous_end: usize, at: usize) -> bool {
        let is_bare = !self.has_tags
            && self.number_at.is_none()
            && self.open.is_empty()
            && (2..1000).contains(&self.game.moves.len());
        let has_break = |start: usize, end: usize| self.scanner.between(start, end).contains('\n');
        is_bare
            && has_break(previous_end, at)
            && !has_break(self.game.move_offsets[0] as usize, previous_end)
            && prose::is_opening_move(self.scanner, at)
            && {
                let next =
                    self.scanner.between(at, (at..).find(|&end| self.scanner.is_word_end(end)).unwrap_or(at));
                let mut moves: Vec<Move> = self.game.moves.iter().cloned().chain(next.parse().ok()).collect();
                routes::complete(Position::START, &mut moves, true).legal < moves.len()
            }
    }

    /// `*` ends the game, unless it stands straight after a move and the game goes on.
    pub(super) fn asterisk(&mut self, at: usize) -> Then {
        if at != self.move_end || at == 0 {
            return self.terminator(None, at, at + 1);
        }
        let mut next = self.scanner.after_blanks(at + 1, true);
        while self.scanner.byte_at(next) == Some(b'{') {
            let Some(end) = self.comment_end(next) else { break };
            next = self.scanner.after_blanks(end + 1, true);
        }
        let is_on_line = !self.scanner.between(at, next).contains('\n');
        let goes_on = match prose::numeral_at(self.scanner, next) {
            Some(Numeral::MoveNumber(1)) => self.game.moves.len() < 2 && self.has_tags,
            Some(Numeral::Move) => self.has_tags || is_on_line || !prose::is_opening_move(self.scanner, next),
            Some(_) => true,
            None => match self.scanner.byte_at(next) {
                Some(b'(' | b'$' | b'!' | b'?' | b'*') => true,
                None | Some(b'[') => false,
                Some(_) => is_on_line,
            },
        };
        if goes_on || !self.open.is_empty() {
            self.push(Kind::Forced, at..at + 1, at + 1);
            return Then::More;
        }
        self.terminator(None, at, at + 1)
    }

    pub(super) fn terminator(&mut self, result: Option<&'static str>, at: usize, end: usize) -> Then {
        if !self.open.is_empty() && self.scanner.byte_at(self.scanner.after_blanks(end, true)) == Some(b')') {
            self.words(at, end);
            return Then::More;
        }
        self.expect_no_number();
        if !self.has_tags && at == self.game.start {
            self.forbid(at, "bad_syntax", "this terminator ends no game");
        }
        self.game.result = result.map(|result| (result, at));
        self.scanner.seek(end);
        if self.open.is_empty() {
            self.read_second_terminator();
            self.read_trailer();
        }
        Then::Done
    }

    /// A result straight after the terminator would otherwise be a game of its own.
    fn read_second_terminator(&mut self) {
        let at = self.scanner.after_blanks(self.scanner.offset(), true);
        if !self.has_tags || !self.scanner.byte_at(at).is_some_and(|byte| byte.is_ascii_digit()) {
            return;
        }
        let end = (at..at + 8).find(|&end| self.scanner.is_word_end(end)).unwrap_or(at);
        let Some(second) =
            outcome::STANDARD.into_iter().find(|result| *result == self.scanner.between(at, end))
        else {
            return;
        };
        self.tolerate(at, "stray_symbol", "a second terminator", " is taken as part of the same game");
        match self.game.result {
            Some((first, _)) if first != second => self.push(Kind::Comment, at..end, end),
            _ => self.game.result = Some((second, at)),
        }
        self.scanner.seek(end);
    }

    /// Takes in the comments and words after the terminator that would otherwise be a game of their
    /// own, or be given to the next: those on its line, and those at the end of the file.
    fn read_trailer(&mut self) {
        let mut found: Vec<(Range<usize>, usize)> = Vec::new();
        let (mut end, mut on_line) = (self.scanner.offset(), None);
        loop {
            let at = self.scanner.after_blanks(end, true);
            let byte = self.scanner.byte_at(at);
            if byte == Some(b'[') && found.is_empty() {
                return;
            }
            if self.scanner.between(end, at).contains('\n') {
                on_line.get_or_insert(found.len());
            }
            let close = |closer: usize| (at + 1..closer, closer + 1);
            let next = match byte {
                None => break,
                Some(b'{') => self.comment_end(at).map(close),
                Some(b'%') => Some(self.scanner.find(at, [b'\n'; 3])).map(|end| (at + 1..end, end)),
                Some(b'(') if !prose::opens_variation(self.scanner, at) => {
                    prose::closing_parenthesis(self.scanner, at).map(close)
                }
                Some(b'*')
                    if on_line.is_none() && self.game.result.is_some() && !self.scanner.is_strict() =>
                {
                    Some((at..at, at + 1))
                }
                Some(b'[') => None,
                Some(byte) => (!self.starts_move_text(at, byte))
                    .then(|| prose::title_end(self.scanner, at))
                    .map(|end| (at..end, end)),
            };
            let Some(next) = next else {
                found.truncate(on_line.unwrap_or(if byte == Some(b'[') { found.len() } else { 0 }));
                break;
            };
            end = next.1;
            found.push(next);
        }
        for (text, end) in found {
            let at = self.scanner.skip_blanks();
            match self.scanner.byte_at(at) {
                Some(b'*') if text.is_empty() => self.scanner.seek(end),
                Some(b'{' | b'%') => self.push(Kind::Comment, text, end),
                _ => self.prose(at, text, end),
            }
        }
    }
}
