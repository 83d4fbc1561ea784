//! The trait of a text format for games.

use super::typed::DefaultTyping;
use super::{Fault, Scanner, Typing};
use crate::kernel::{Game, Rules};

/// The text formats of some rules. Rules that have only logs need no more than an empty `impl`.
pub trait Notated: Rules {
    /// The format of a contest's input, which `replay --format input` writes.
    const CONTEST: &'static dyn Notation<Self> = &NoText;
    /// The reader for any text that is not in the archive's format. By default it is `CONTEST`.
    const CONTEST_READER: &'static dyn Notation<Self> = Self::CONTEST;
    /// A richer format for archives, which `replay --format pdn` writes.
    const ARCHIVE: Option<&'static dyn Notation<Self>> = None;
    /// What the `rules` command prints: a line that sums the game up, then its rules and its format.
    const HELP: &'static str = "";
    /// A small game as contest text, which `rules` prints with its verdict and its log.
    const EXAMPLE: &'static str = "";
    /// How `play` reads and writes setups, inputs and results.
    const TYPING: &'static dyn Typing<Self> = &DefaultTyping;
}

/// How much a text looks like a notation. The likeliest one reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Likeness {
    /// The text cannot be in this notation.
    None,
    /// The text might be in this notation, if no other claims it.
    Possible,
    /// The text starts as this notation does.
    Likely,
    /// The text holds something that only this notation has.
    Certain,
}

/// What a notation found next.
#[non_exhaustive]
pub enum Entry<R: Rules> {
    /// A game.
    Game(Game<R>),
    /// A broken game, which the scanner has been moved past.
    Malformed(Fault),
    /// A game of a variant that these rules do not cover, which the scanner has been moved past.
    Unsupported(Fault),
    /// The mark that closes the input, such as `0`.
    Closed,
}

/// A text format for games.
pub trait Notation<R: Rules>: Sync {
    /// Reads one entry. The scanner is at something other than white space. An error ends the file.
    ///
    /// Large files are read in blocks, so the same game may be read again with more text after it.
    fn read(&self, scanner: &mut Scanner<'_>) -> Result<Entry<R>, Fault>;

    /// Like [`read`](Notation::read), but it may return any game in place of the real one. A file is skimmed
    /// only to learn whether it needs [other rules](Fault::for_rules), so this need not read the moves.
    fn skim(&self, scanner: &mut Scanner<'_>) -> Result<Entry<R>, Fault> {
        self.read(scanner)
    }

    /// A reader for one file, if how its games are read depends on its first games or on `--variant`.
    fn for_file(&self, _head: &str, _variant: Option<&str>) -> Option<Box<dyn Notation<R>>> {
        None
    }

    /// Appends one game, or says why this notation cannot express it.
    fn write(&self, game: &Game<R>, out: &mut String) -> Result<(), String>;

    /// What follows the last game.
    fn closing(&self) -> &'static str {
        ""
    }

    /// Whether this only stands in for the text format of rules that have none.
    fn is_absent(&self) -> bool {
        false
    }

    /// Whether this is PDN, so that a file of it may be named `.pdn`, and its comments start with `%`.
    fn is_pdn(&self) -> bool {
        false
    }

    /// Whether the format's own rules allow only the lines that [`write`](Notation::write) gives, none of
    /// which starts with `#`. Then `check --strict` refuses any other spelling or layout, and a `#`
    /// comment may stand inside a game as well as before one.
    fn has_fixed_layout(&self) -> bool {
        false
    }

    /// How much the start of a file looks like this notation.
    fn likeness(&self, _head: &str) -> Likeness {
        Likeness::Possible
    }

    /// Where the last game in `text` probably starts, given that one starts at 0. Good guesses let
    /// threads read blocks at once; a bad one costs only time.
    fn split(&self, _text: &str) -> Option<usize> {
        None
    }

    /// The most text that one game may take, in bytes.
    fn game_limit(&self) -> usize {
        32 << 20
    }

    /// Whether reading goes on after a broken game. If so, [`resume`](Notation::resume) is used.
    fn survives_faults(&self) -> bool {
        false
    }

    /// Finds where the next game starts in `text`, which begins inside a game that is over the size limit.
    fn resume(&self, _text: &str) -> Option<usize> {
        None
    }
}

struct NoText;

impl<R: Rules> Notation<R> for NoText {
    fn read(&self, scanner: &mut Scanner<'_>) -> Result<Entry<R>, Fault> {
        let message = format_args!("this is not a log, and {} has no text format", R::NAME);
        Err(Fault::new(scanner.offset(), "bad_syntax", message))
    }

    fn write(&self, _game: &Game<R>, _out: &mut String) -> Result<(), String> {
        Err(format!("{} has no text format", R::NAME))
    }

    fn is_absent(&self) -> bool {
        true
    }

    fn likeness(&self, _head: &str) -> Likeness {
        Likeness::None
    }
}

/// A [`Notation::split`] for games that take a fixed number of lines, blank ones aside.
pub fn split_by_lines(text: &str, lines_per_game: usize) -> Option<usize> {
    let bytes = text.as_bytes();
    let (mut start, mut lines, mut last_game) = (0, 0, None);
    for end in memchr::memchr_iter(b'\n', bytes) {
        if !bytes[start..end].trim_ascii_start().is_empty() {
            if lines == 0 {
                (lines, last_game) = (lines_per_game.max(1), Some(start));
            }
            lines -= 1;
        }
        start = end + 1;
    }
    last_game
}
