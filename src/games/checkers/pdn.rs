//! Portable Draughts Notation: any real file is read, and only PDN 3.0 is written.
//!
//! `syntax` cuts a game into tags and tokens, `variant` checks that it is English checkers, and
//! `meaning` gives it a position, full paths and notes. The engine then judges it like any other.

mod meaning;
mod outcome;
mod prose;
mod remarks;
mod routes;
mod syntax;
mod tags;
mod variant;
mod write;

#[cfg(feature = "cli")]
pub(crate) use routes::complete_move;
pub(super) use write::tag_lines;

use super::spelling::{Spacing, read_move};
use super::{Checkers, Move};
use crate::input::{Entry, Fault, Likeness, Notation, Scanner, leading_words};
use crate::kernel::Game;

pub(super) struct Pdn;

impl Notation<Checkers> for Pdn {
    fn read(&self, scanner: &mut Scanner<'_>) -> Result<Entry<Checkers>, Fault> {
        let mut written = syntax::read_game(scanner);
        let read = meaning::interpret(&mut written, scanner);
        scanner.title_warnings(|| written.notes.players());
        Ok(match read {
            Ok(setup) => Entry::Game(Game { setup, inputs: written.moves, notes: written.notes }),
            Err(Refusal::Malformed(fault)) => Entry::Malformed(fault.in_game(written.notes.players())),
            Err(Refusal::Unsupported(fault)) => Entry::Unsupported(fault.in_game(written.notes.players())),
        })
    }

    fn write(&self, game: &Game<Checkers>, out: &mut String) -> Result<(), String> {
        write::write_game(game, out);
        Ok(())
    }

    fn likeness(&self, head: &str) -> Likeness {
        let mut scanner = Scanner::new(head, false);
        let starts_with_move = read_move(&mut scanner, Spacing::OneLine).is_some()
            || prose::algebraic_move_end(&scanner, 0).is_some();
        let is_first_move_number = |word: &str| {
            word == "1."
                || word
                    .strip_prefix("1.")
                    .is_some_and(|rest| rest.contains(['-', 'x']) || prose::starts_like_square(rest))
        };
        let starts_with_dotless_number = head.starts_with("1 ")
            && leading_words(head).nth(1).is_some_and(|word| word.parse::<Move>().is_ok());
        let numbered = head.trim_start_matches(|digit: char| digit.is_ascii_digit());
        if tags::is_tag_at(&scanner, 0)
            || starts_with_move
            || (numbered != head && is_first_move_number(leading_words(head).next().unwrap_or_default()))
        {
            Likeness::Certain
        } else if tags::next_tag_line(&scanner, 0, head.len()).is_some()
            || head.starts_with(['{', '%', '[', '*', '/'])
            || head.starts_with("1/2-")
        {
            Likeness::Likely
        } else if leading_words(head).any(is_first_move_number)
            || starts_with_dotless_number
            || (numbered == head && leading_words(head).any(|word| word.parse::<Move>().is_ok()))
            || (numbered != head && numbered.starts_with(". "))
        {
            Likeness::Possible
        } else {
            Likeness::None
        }
    }

    /// The last tag line that does not follow another, if a whole line follows it.
    fn split(&self, text: &str) -> Option<usize> {
        let mut lines = text.rsplit('\n').skip(1).filter(|line| !line.trim().is_empty());
        let mut later = lines.next()?;
        let is_tag_only = |line: &str| line.starts_with('[') && line.trim_end().ends_with(']');
        let first = lines.find_map(|earlier| {
            let line = std::mem::replace(&mut later, earlier);
            (line.starts_with('[') && !is_tag_only(earlier)).then_some(line)
        })?;
        Some(first.as_ptr().addr() - text.as_ptr().addr())
    }

    fn game_limit(&self) -> usize {
        16 << 20
    }

    fn survives_faults(&self) -> bool {
        true
    }

    fn resume(&self, text: &str) -> Option<usize> {
        let scanner = Scanner::new(text, false);
        if tags::is_tag_at(&scanner, 0) { Some(0) } else { tags::next_tag_line(&scanner, 0, text.len()) }
    }
}

/// Why a game cannot be played.
enum Refusal {
    Malformed(Fault),
    Unsupported(Fault),
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Refusal {
        Refusal::Malformed(fault)
    }
}
