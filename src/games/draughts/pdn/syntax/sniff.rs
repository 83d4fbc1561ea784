//! Quick guesses about a text that has not been read: whether it is PDN, and where its games start.

use super::moves::Square;
use super::read::{is_tag_at, next_tag_line};
use super::spelling::{Spacing, lettered_move_end, parse_move, parse_path, read_path};
use crate::text::{Likeness, Scanner, words_of};

/// How much the start of a file looks like PDN.
pub(crate) fn likeness(head: &str) -> Likeness {
    let mut scanner = Scanner::new(head, false);
    let starts_with_move =
        read_path(&mut scanner, Spacing::OneLine).is_some() || lettered_move_end(&scanner, 0).is_some();
    let is_lettered_move = |word: &str| {
        Square::looks_lettered(word) && word.contains(['-', ':', 'x']) && parse_move(word).is_some()
    };
    let is_move = |word: &str| parse_path(word).is_some() || is_lettered_move(word);
    let starts_with_dotless_number = head.starts_with("1 ") && words_of(head).nth(1).is_some_and(is_move);
    let after_digits = head.trim_start_matches(|digit: char| digit.is_ascii_digit());
    let starts_with_digit = after_digits != head;
    if is_tag_at(&scanner, 0)
        || starts_with_move
        || (starts_with_digit && words_of(head).next().is_some_and(is_first_move_number))
    {
        Likeness::Certain
    } else if next_tag_line(&scanner, 0, head.len()).is_some()
        || head.starts_with(['{', '%', '[', '*', '/'])
        || head.starts_with("1/2-")
    {
        Likeness::Likely
    } else if words_of(head).any(is_first_move_number)
        || starts_with_dotless_number
        || (!starts_with_digit && words_of(head).any(is_move))
        || (starts_with_digit && after_digits.starts_with(". "))
    {
        Likeness::Possible
    } else {
        Likeness::None
    }
}

/// Whether a word is `1.`, alone or with a move joined to it.
fn is_first_move_number(word: &str) -> bool {
    word.strip_prefix("1.")
        .is_some_and(|rest| rest.is_empty() || rest.contains(['-', 'x']) || Square::looks_lettered(rest))
}

/// Where the last game in `text` probably starts: at the last tag line that does not follow another.
/// The text's last line may be cut short, so it is left out.
pub(crate) fn split(text: &str) -> Option<usize> {
    let mut lines = text.rsplit('\n').skip(1).filter(|line| !line.trim().is_empty());
    let mut later = lines.next()?;
    let is_tag_only = |line: &str| line.starts_with('[') && line.trim_end().ends_with(']');
    let first = lines.find_map(|earlier| {
        let line = std::mem::replace(&mut later, earlier);
        (line.starts_with('[') && !is_tag_only(earlier)).then_some(line)
    })?;
    Some(first.as_ptr().addr() - text.as_ptr().addr())
}

/// Where the first game starts in `text`, which begins in the middle of one.
pub(crate) fn resume(text: &str) -> Option<usize> {
    let scanner = Scanner::new(text, false);
    if is_tag_at(&scanner, 0) { Some(0) } else { next_tag_line(&scanner, 0, text.len()) }
}
