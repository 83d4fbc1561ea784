//! Cutting one game into tags, moves and everything else.
//!
//! A fault does not stop the reading, which goes on to the game's end so that the next is found.

mod ending;
mod header;
mod numbers;

use std::ops::Range;

use super::meaning::setup_fen;
use super::{prose, tags};
use crate::games::checkers::spelling::separator_at;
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
    /// The `}` that closes the comment at `at`.
    fn comment_end(&self, at: usize) -> Option<usize> {
        Some(self.scanner.find(at + 1, [b'{', b'}', b'}']))
            .filter(|&end| self.scanner.byte_at(end) == Some(b'}'))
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
            b')' if self.open.pop().is_some() => {
                self.expect_no_number();
                self.push(Kind::Close, at..at + 1, at + 1);
            }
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
        if self.game.fault.is_none() {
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
        }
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
            .filter(|&end| self.scanner.byte_at(end) == Some(b'/'))
            .filter(|&end| {
                self.scanner.is_strict() || setup_fen(self.scanner.between(at + 1, end)).is_some()
            });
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
        } else if matches!(byte, b',' | b';' | b'/') && self.scanner.is_word_end(at + 1) {
            self.tolerate(at, "stray_symbol", &format!("a stray `{}`", char::from(byte)), " is ignored");
            self.scanner.seek(at + 1);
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
        } else if self.game.fault.is_none() && self.scanner.warnings() < Scanner::MAX_WARNINGS {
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
        // A block can hold thousands of tiny games, each with room for a whole one.
        if self.game.moves.len() < 8 {
            self.game.moves.shrink_to_fit();
        }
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
            && self.scanner.warnings() > 0
        {
            self.fail(Fault::new(self.game.start, "bad_syntax", "this text has neither tags nor moves"));
        }
        self.game
    }
}
