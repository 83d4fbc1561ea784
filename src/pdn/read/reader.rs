//! The reader's state, and the ways in which it keeps or refuses what it finds.

use std::fmt::Display;
use std::ops::Range;

use crate::input::{Fault, Scanner};
use crate::pdn::dialect::Dialect;
use crate::pdn::game::WrittenGame;
use crate::pdn::tree::{Kind, OpenVariation, Tree};

pub(super) struct Reader<'s, 'a> {
    pub(super) scanner: &'s mut Scanner<'a>,
    pub(super) dialect: &'s dyn Dialect,
    pub(super) game: WrittenGame<'a>,
    /// Where the game starts.
    pub(super) start: usize,
    /// Whether the game has a tag, even a broken one.
    pub(super) has_tags: bool,
    pub(super) has_fen_tag: bool,
    pub(super) has_variations: bool,
    /// The variations that the cursor is in, the outermost first.
    pub(super) open: Vec<OpenVariation>,
    /// Where the move number is that has not had its move yet.
    pub(super) number_at: Option<usize>,
    /// How many move numbers had no move.
    pub(super) empty_numbers: usize,
    /// Where the first numbered move of the main line is. Kept only for a game without tags.
    pub(super) first_move_at: Option<usize>,
    /// Where the last move ended, with its marks.
    pub(super) move_end: Option<usize>,
}

/// Whether the game goes on after what was just read.
#[derive(PartialEq, Eq)]
pub(super) enum Then {
    More,
    Done,
}

impl<'s, 'a> Reader<'s, 'a> {
    #[inline]
    pub(super) fn new(scanner: &'s mut Scanner<'a>, dialect: &'s dyn Dialect) -> Reader<'s, 'a> {
        Reader {
            start: scanner.offset(),
            scanner,
            dialect,
            game: WrittenGame { tree: Tree::new(), ..WrittenGame::default() },
            has_tags: false,
            has_fen_tag: false,
            has_variations: false,
            open: Vec::new(),
            number_at: None,
            empty_numbers: 0,
            first_move_at: None,
            move_end: None,
        }
    }

    /// Adds `text` to the tree, unless the game is malformed already, and moves the cursor to `end`.
    pub(super) fn keep(&mut self, kind: Kind, text: Range<usize>, end: usize) {
        if self.game.fault.is_none() {
            self.game.tree.push(kind, text.start, text.len());
        }
        self.scanner.seek(end);
    }

    /// Call this where no move can follow any more: a move number that is waiting for one is reported.
    #[inline]
    pub(super) fn expect_no_number(&mut self) {
        if let Some(at) = self.number_at.take() {
            self.empty_numbers += 1;
            self.tolerate(at, "empty_move_number", "a move number with no move", "is ignored");
        }
    }

    /// Reports something outside the grammar: as a warning, or under `--strict` as a fault.
    #[cold]
    pub(super) fn tolerate(&mut self, at: usize, code: &'static str, what: impl Display, treatment: &str) {
        if self.game.fault.is_some() {
            return;
        }
        if self.scanner.is_strict() {
            self.fail(Fault::new(at, code, format_args!("{what} is not allowed in PDN 3.0")));
        } else if self.scanner.warnings() < Scanner::MAX_WARNINGS {
            self.scanner.warn(Fault::new(at, code, format_args!("{what} {treatment}")));
        }
    }

    /// Reports, only under `--strict`, something outside the grammar that is too common to warn about.
    #[inline]
    pub(super) fn forbid(&mut self, at: usize, code: &'static str, message: &str) {
        if self.scanner.is_strict() {
            self.fail(Fault::new(at, code, message));
        }
    }

    /// Makes the game malformed. Only its first fault is kept.
    #[cold]
    pub(super) fn fail(&mut self, fault: Fault) {
        self.game.fault.get_or_insert(fault);
    }
}
