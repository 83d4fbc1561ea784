//! Cutting one game into tags, moves and everything else.
//!
//! A fault does not stop the reading, which goes on to the game's end so that the next is found.

use std::ops::Range;

use super::prose::{self, Numeral};
use super::{outcome, tags};
use crate::games::checkers::moves::MAX_PATH;
use crate::games::checkers::spelling::{Spacing, plain_move, read_move, separator_at};
use crate::games::checkers::{Move, Notes};
use crate::input::{Fault, Scanner};
use crate::words::clipped;

pub(super) const MAX_DEPTH: usize = 200;

/// Anything but a main-line move.
#[derive(Clone, Copy)]
pub(super) struct Token {
    pub(super) kind: Kind,
    /// How many main-line moves come before it.
    pub(super) ply: u32,
    start: u32,
    end: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// The text of a comment, or words that are kept as one.
    Comment,
    /// `!?` or `(!)`.
    Mark,
    /// `$12`.
    Glyph,
    /// The old `*` for an only move.
    Forced,
    /// What stands between two slashes.
    Setup,
    Open,
    Close,
    /// The next of [`Written::side_moves`].
    Move,
}

impl Token {
    pub(super) fn span(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A game as it is written, before any rule is consulted.
#[derive(Default)]
pub(super) struct Written {
    pub(super) start: usize,
    /// The tags so far.
    pub(super) notes: Notes,
    /// Where the tags that matter are.
    pub(super) fen_at: Option<usize>,
    pub(super) game_type_at: Option<usize>,
    pub(super) result_at: Option<usize>,
    pub(super) has_full_paths: bool,
    /// The first main-line move with a square over 32, and that square.
    pub(super) off_board: Option<(usize, u64)>,
    pub(super) moves: Vec<Move>,
    pub(super) move_offsets: Vec<u32>,
    /// The moves of variations, in the order in which they are written.
    pub(super) side_moves: Vec<Move>,
    pub(super) tokens: Vec<Token>,
    /// A terminator other than `*`, and where it is.
    pub(super) result: Option<(&'static str, usize)>,
    /// The first main-line move like `c3-d4`.
    pub(super) algebraic_at: Option<usize>,
    pub(super) fault: Option<Fault>,
}

/// The tag with which an export says that no capture in it is shortened.
pub(super) const FULL_PATHS_TAG: (&str, &str) = ("CapturePaths", "full");

pub(super) fn read_game(scanner: &mut Scanner<'_>) -> Written {
    let game = Written {
        start: scanner.offset(),
        moves: Vec::with_capacity(64),
        move_offsets: Vec::with_capacity(64),
        ..Written::default()
    };
    let mut reader = Reader {
        scanner,
        game,
        open: Vec::new(),
        number_at: None,
        empty_numbers: 0,
        move_end: 0,
        has_tags: false,
    };
    if reader.read_header() {
        reader.read_move_text();
    }
    reader.finish()
}

struct Reader<'s, 'a> {
    scanner: &'s mut Scanner<'a>,
    game: Written,
    /// Where each variation that is open began.
    open: Vec<usize>,
    /// A move number that still waits for its move.
    number_at: Option<usize>,
    empty_numbers: usize,
    /// Where the last move, with its marks, ended.
    move_end: usize,
    has_tags: bool,
}

/// Whether the game goes on after a token.
#[derive(PartialEq, Eq)]
enum Then {
    More,
    Done,
}

impl Reader<'_, '_> {
    /// Reads the tags, and any title or comments before them. False if the game ends there.
    fn read_header(&mut self) -> bool {
        let mut first_name = None;
        loop {
            let (previous_end, at) = (self.scanner.offset(), self.scanner.skip_blanks());
            match self.scanner.peek() {
                Some(b'[') if self.has_tags && self.scanner.byte_at(at + 1) == Some(b'%') => return true,
                Some(b'[') => {
                    let tag = tags::read_tag(self.scanner);
                    if let (Ok(tag), Some(first)) = (&tag, &first_name)
                        && tag.name == *first
                        && self.starts_next_header(previous_end, at, &tag.name)
                    {
                        self.scanner.seek(previous_end);
                        return false;
                    }
                    first_name = first_name.or_else(|| tag.as_ref().ok().map(|tag| tag.name.clone()));
                    self.keep_tag(at, tag);
                }
                Some(b'%') => self.line_comment(at),
                Some(b'{') if !self.has_tags => {
                    if self.comment(at) == Then::Done {
                        return false;
                    }
                    if self.scanner.byte_at(self.scanner.after_blanks(self.scanner.offset(), true))
                        == Some(b'[')
                    {
                        self.forbid(
                            at,
                            "missing_terminator",
                            "a comment before a game's tags needs a terminator after it",
                        );
                    }
                }
                Some(byte) if !self.has_tags && !self.starts_move_text(at, byte) => {
                    self.words(at, prose::title_end(self.scanner, at))
                }
                _ => return true,
            }
        }
    }

    fn starts_move_text(&self, at: usize, byte: u8) -> bool {
        let is_bare_number = || {
            self.scanner.digits_at(at).is_some_and(|(_, end)| {
                prose::numeral_at(self.scanner, self.scanner.after_blanks(end, false)) == Some(Numeral::Move)
            })
        };
        match byte {
            b'*' => self.scanner.byte_at(at + 1) != Some(b'*') && self.scanner.is_word_end(at + 1),
            b'/' => self.scanner.byte_at(at + 1) != Some(b'/'),
            _ => prose::is_notation(self.scanner, at) || is_bare_number(),
        }
    }

    /// Problems may follow each other with neither moves nor terminators. Then the first tag comes
    /// round again after a blank line.
    #[cold]
    fn starts_next_header(&self, previous_end: usize, at: usize, name: &str) -> bool {
        self.scanner.between(previous_end, at).matches('\n').count() > 1
            && self.game.notes.last_tag_name() != Some(name)
    }

    #[inline]
    fn keep_tag(&mut self, at: usize, tag: Result<tags::Tag<'_>, Fault>) {
        self.has_tags = true;
        let tag = match tag {
            Ok(tag) => tag,
            Err(fault) => return self.fail(fault),
        };
        if let Some(liberty) = tag.liberty {
            self.forbid(at, "bad_tag", liberty);
        }
        if (&*tag.name, &*tag.value) == FULL_PATHS_TAG {
            return self.game.has_full_paths = true;
        }
        for (name, offset) in [
            ("FEN", &mut self.game.fen_at),
            ("GameType", &mut self.game.game_type_at),
            ("Result", &mut self.game.result_at),
        ] {
            if tag.name.eq_ignore_ascii_case(name) {
                offset.get_or_insert(at);
                return self.game.notes.push_tag(name, &tag.value);
            }
        }
        self.game.notes.push_tag(&tag.name, &tag.value);
    }

    fn read_move_text(&mut self) {
        loop {
            if self.open.is_empty() && !self.scanner.is_strict() && self.has_tags {
                self.read_plain_moves();
            }
            if self.read_token() == Then::Done {
                return;
            }
        }
    }

    /// Reads on for as long as there are only short move numbers and plain moves.
    #[inline]
    fn read_plain_moves(&mut self) {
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

    fn read_token(&mut self) -> Then {
        let (previous_end, at) = (self.scanner.offset(), self.scanner.skip_blanks());
        let Some(byte) = self.scanner.peek() else { return Then::Done };
        match byte {
            b'0'..=b'9' => return self.number(previous_end, at),
            b'{' => return self.comment(at),
            b'*' => return self.asterisk(at),
            b'[' if self.starts_next_game(previous_end, at) => {
                self.forbid(at, "missing_terminator", "no terminator stands between this game and the next");
                return Then::Done;
            }
            b'(' => self.open_parenthesis(at),
            b')' if self.open.pop().is_some() => self.push(Kind::Close, at..at + 1, at + 1),
            b')' | b'}' => {
                self.fail(Fault::new(
                    at,
                    "bad_syntax",
                    format_args!("this `{}` closes nothing", char::from(byte)),
                ));
                self.scanner.seek(at + 1);
            }
            b'!' | b'?' => self.mark(at, self.marks_end(at)),
            b'%' => self.line_comment(at),
            b'.' => self.dots(at),
            _ => return self.other(at, byte),
        }
        Then::More
    }

    /// A tag, or a line that was meant as one.
    fn starts_next_game(&self, previous_end: usize, at: usize) -> bool {
        let starts_line = self.scanner.between(previous_end.saturating_sub(1), at).contains('\n');
        tags::is_tag_at(self.scanner, at)
            || (starts_line && self.scanner.byte_at(at + 1).is_some_and(|byte| byte.is_ascii_uppercase()))
    }

    fn number(&mut self, previous_end: usize, at: usize) -> Then {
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

    /// `*` ends the game, unless it stands straight after a move and the game goes on.
    fn asterisk(&mut self, at: usize) -> Then {
        if at != self.move_end || at == 0 {
            return self.terminator(None, at, at + 1);
        }
        let mut next = self.scanner.after_blanks(at + 1, true);
        while self.scanner.byte_at(next) == Some(b'{') {
            let end = self.scanner.find(next + 1, [b'{', b'}', b'}']);
            if self.scanner.byte_at(end) != Some(b'}') {
                break;
            }
            next = self.scanner.after_blanks(end + 1, true);
        }
        let goes_on = match prose::numeral_at(self.scanner, next) {
            Some(Numeral::MoveNumber(1)) => self.game.moves.len() < 2 && self.has_tags,
            Some(Numeral::Move) => self.has_tags || !self.scanner.between(at, next).contains('\n'),
            Some(_) => true,
            None => matches!(self.scanner.byte_at(next), Some(b'(' | b'$' | b'!' | b'?' | b'*')),
        };
        if goes_on || !self.open.is_empty() {
            self.push(Kind::Forced, at..at + 1, at + 1);
            return Then::More;
        }
        self.terminator(None, at, at + 1)
    }

    fn terminator(&mut self, result: Option<&'static str>, at: usize, end: usize) -> Then {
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
            self.read_trailer();
        }
        Then::Done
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
                Some(b'{') => Some(self.scanner.find(at + 1, [b'{', b'}', b'}']))
                    .filter(|&end| self.scanner.byte_at(end) == Some(b'}'))
                    .map(close),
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

    fn comment(&mut self, at: usize) -> Then {
        let end = self.scanner.find(at + 1, [b'{', b'}', b'}']);
        if self.scanner.byte_at(end) == Some(b'}') {
            if let Some(number) = self.number_at.filter(|_| self.scanner.is_strict()) {
                self.forbid(
                    number,
                    "empty_move_number",
                    "a move number must have its move straight after it",
                );
            }
            self.push(Kind::Comment, at + 1..end, end + 1);
            return Then::More;
        }
        let cause = if self.scanner.byte_at(end).is_some() {
            "another `{`, and comments do not nest"
        } else {
            "the end of the file"
        };
        self.fail(Fault::new(
            at,
            "unclosed_comment",
            format_args!("this comment is not closed before {cause}"),
        ));
        let next_game = tags::next_tag_line(self.scanner, at, end);
        // Without tags, only a terminator inside the comment can show where the next game starts.
        self.scanner.seek(next_game.unwrap_or(if self.has_tags { end } else { at + 1 }));
        if next_game.is_some() { Then::Done } else { Then::More }
    }

    fn line_comment(&mut self, at: usize) {
        let end = self.scanner.find(at, [b'\n'; 3]);
        self.push(Kind::Comment, at + 1..end, end);
    }

    fn open_parenthesis(&mut self, at: usize) {
        let marks_end = self.marks_end(at + 1);
        if marks_end > at + 1 && self.scanner.byte_at(marks_end) == Some(b')') {
            return self.mark(at, marks_end + 1);
        }
        // Once the game is malformed, searching for each closing parenthesis could be quadratic.
        if self.game.fault.is_none() && !prose::opens_variation(self.scanner, at) {
            match prose::closing_parenthesis(self.scanner, at) {
                Some(close) => return self.prose(at, at + 1..close, close + 1),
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
            self.open.push(at);
        }
        self.push(Kind::Open, at..at + 1, at + 1);
    }

    fn marks_end(&self, start: usize) -> usize {
        (start..).find(|&offset| !matches!(self.scanner.byte_at(offset), Some(b'!' | b'?'))).unwrap_or(start)
    }

    fn mark(&mut self, at: usize, end: usize) {
        if self.scanner.is_strict()
            && (self.move_end == 0 || self.scanner.after_blanks(self.move_end, true) != at)
        {
            self.forbid(at, "bad_syntax", "a mark must follow a move");
        }
        self.push(Kind::Mark, at..end, end);
        self.move_end = end;
    }

    /// `...` stands for the move that is skipped when a line starts with the second side.
    fn dots(&mut self, at: usize) {
        let end = (at..).find(|&offset| self.scanner.byte_at(offset) != Some(b'.')).unwrap_or(at);
        if end - at == 3 {
            self.number_at = None;
        } else if self.number_at.is_some() {
            self.forbid(at, "stray_symbol", "a move number has one dot or three");
        } else {
            self.tolerate(at, "stray_symbol", "a stray `.`", " is ignored");
        }
        self.scanner.seek(end);
    }

    #[cold]
    fn other(&mut self, at: usize, byte: u8) -> Then {
        let setup_end = (byte == b'/')
            .then(|| self.scanner.find(at + 1, [b'/', b'\n', b'\n']))
            .filter(|&end| self.scanner.byte_at(end) == Some(b'/'));
        if let Some(end) = setup_end {
            self.push(Kind::Setup, at + 1..end, end + 1);
        } else if let Some((_, end)) = self.scanner.digits_at(at + 1).filter(|_| byte == b'$') {
            self.push(Kind::Glyph, at..end, end);
        } else if let Some(end) = prose::draw_end(self.scanner, at) {
            return self.terminator(Some("1/2-1/2"), at, end);
        } else if let Some(end) = prose::algebraic_move_end(self.scanner, at) {
            if self.open.is_empty() {
                self.game.algebraic_at.get_or_insert(at);
            }
            (self.number_at, self.move_end) = (None, end);
            self.push(Kind::Comment, at..end, end);
        } else if let Some((end, _)) = separator_at(self.scanner, at).filter(|&(_, is_capture)| !is_capture) {
            self.tolerate(at, "stray_symbol", "a stray `-`", " is ignored");
            self.scanner.seek(end);
        } else if self.scanner.char_at(at) == Some('…') {
            self.forbid(at, "stray_symbol", "an ellipsis must be written as three dots");
            self.number_at = None;
            self.scanner.seek(at + '…'.len_utf8());
        } else {
            self.words(at, prose::words_end(self.scanner, at));
        }
        Then::More
    }

    fn words(&mut self, at: usize, end: usize) {
        self.prose(at, at..end, end);
    }

    fn prose(&mut self, at: usize, text: Range<usize>, end: usize) {
        let what = format!("the text `{}` outside a comment", clipped(self.scanner.between(at, end), 30));
        self.tolerate(at, "prose", &what, " is kept as a comment");
        self.push(Kind::Comment, text, end);
    }

    fn expect_no_number(&mut self) {
        if let Some(at) = self.number_at.take() {
            self.empty_numbers += 1;
            self.tolerate(at, "empty_move_number", "a move number with no move", " is ignored");
        }
    }

    fn push(&mut self, kind: Kind, text: Range<usize>, end: usize) {
        if self.game.fault.is_none() {
            self.game.tokens.push(Token {
                kind,
                ply: self.game.moves.len() as u32,
                start: text.start as u32,
                end: text.end as u32,
            });
        }
        self.scanner.seek(end);
    }

    /// Something outside the grammar: a warning, or under `--strict` a fault.
    #[cold]
    fn tolerate(&mut self, at: usize, code: &'static str, what: &str, reading: &str) {
        if self.scanner.is_strict() {
            self.fail(Fault::new(at, code, format_args!("{what} is not allowed in PDN 3.0")));
        } else if self.game.fault.is_none() {
            self.scanner.warn(Fault::new(at, code, format_args!("{what}{reading}")));
        }
    }

    /// Something outside the grammar that is too common to warn about.
    fn forbid(&mut self, at: usize, code: &'static str, message: &str) {
        if self.scanner.is_strict() {
            self.fail(Fault::new(at, code, message));
        }
    }

    fn fail(&mut self, fault: Fault) {
        self.game.fault.get_or_insert(fault);
    }

    fn finish(mut self) -> Written {
        self.expect_no_number();
        if let Some(&at) = self.open.first() {
            self.fail(Fault::new(at, "unclosed_variation", "this variation is never closed"));
        }
        if self.empty_numbers > 1 && self.game.moves.is_empty() && self.game.algebraic_at.is_none() {
            self.fail(Fault::new(
                self.game.start,
                "bad_move",
                "the game has move numbers, but no moves of draughts",
            ));
        }
        if !self.has_tags
            && self.game.moves.is_empty()
            && self.game.algebraic_at.is_none()
            && self.scanner.has_warnings()
        {
            self.fail(Fault::new(self.game.start, "bad_syntax", "this text has neither tags nor moves"));
        }
        self.game
    }
}

fn is_standard_move(text: &str, written: &Move) -> bool {
    let dashes = text.matches('-').count();
    text.bytes()
        .all(|byte| byte.is_ascii_digit() || byte.is_ascii_whitespace() || matches!(byte, b'-' | b'x' | b':'))
        && (dashes == 0 || written.path().len() == 2)
        && written.path().iter().all(|number| (1..100).contains(number))
}
