//! Comparing contest text with the way in which its notation writes it.

use super::guess::later_lines;
use super::{Entry, Fault, Notation, Scanner, is_blank, words_of};
use crate::kernel::Rules;
use crate::text::words::{clipped, join};

/// How many lines above a game are suspected of being stray.
const STRAY_LINES: usize = 3;

/// Finds the first place where the text at `start` differs from `written`, which is how the notation writes
/// the same game. The words of one line may come in another order, as the pieces of a position do.
pub(crate) fn layout_fault(scanner: &Scanner<'_>, mut start: usize, written: &str) -> Option<Fault> {
    for expected in written.lines() {
        let end = scanner.line_end(start);
        if let Some(fault) = line_fault(start, scanner.between(start, end), expected) {
            return Some(fault);
        }
        start = end + 1;
    }
    let is_followed_by_blank = scanner.char_at(start).is_some_and(is_blank);
    is_followed_by_blank.then(|| leading_blank(start))
}

pub(crate) fn leading_blank(offset: usize) -> Fault {
    Fault::new(offset, "bad_layout", "the contest allows no blank line, comment or indentation")
}

fn line_fault(start: usize, line: &str, expected: &str) -> Option<Fault> {
    if line == expected {
        return None;
    }
    if line.chars().next().is_none_or(is_blank) {
        return Some(leading_blank(start));
    }
    let (words, wanted): (Vec<&str>, Vec<&str>) = (words_of(line).collect(), words_of(expected).collect());
    let spaced = join(&words, " ");
    if line != spaced {
        let same = line.bytes().zip(spaced.bytes()).take_while(|(own, tidy)| own == tidy).count();
        let message = "the contest puts one space between words, and none after the last";
        return Some(Fault::new(start + line.floor_char_boundary(same), "bad_layout", message));
    }
    if words.len() != wanted.len() {
        let message = format_args!("in the contest's format, this whole line is `{}`", clipped(expected, 40));
        return Some(Fault::new(start, "bad_layout", message));
    }
    let odd = words.iter().position(|word| !wanted.contains(word))?;
    let right = wanted.iter().find(|word| !words.contains(word)).unwrap_or(&wanted[odd]);
    let offset = start + words[..odd].iter().map(|word| word.len() + 1).sum::<usize>();
    let message = format_args!("the contest writes `{}` as `{right}`", clipped(words[odd], 40));
    Some(Fault::new(offset, "bad_spelling", message))
}

/// Detects a stray line above a game, such as a count of tests. Lists may wrap, so such a number can be
/// misread as the start of the game. It shows when the lines below it are laid out as a game of their own,
/// and the whole text is not.
pub(crate) fn stray_line<R: Rules>(notation: &dyn Notation<R>, text: &str) -> Option<Fault> {
    let mut scanner = Scanner::new(text, false);
    let start = scanner.skip_blanks();
    let end = match notation.read(&mut scanner).ok()? {
        Entry::Game(_) if starts_with_tidy_game(notation, &text[start..]) => return None,
        Entry::Closed => scanner.skip_blanks() + 1,
        _ => scanner.offset(),
    };
    let mut below = later_lines(text).take(STRAY_LINES).take_while(|&line| line < end);
    let message = "this line is not part of the game below it; start a comment with `#`";
    below
        .any(|line| starts_with_tidy_game(notation, &text[line..]))
        .then(|| Fault::new(start, "stray_line", message))
}

fn starts_with_tidy_game<R: Rules>(notation: &dyn Notation<R>, text: &str) -> bool {
    let (mut scanner, mut written) = (Scanner::new(text, false), String::new());
    matches!(notation.read(&mut scanner), Ok(Entry::Game(game)) if notation.write(&game, &mut written).is_ok())
        && has_lines_of(&text[..scanner.offset()], &written)
}

/// Whether `text` has as many lines as `written`, and as many words on each. The last line is not compared,
/// since it may lack a closing mark.
fn has_lines_of(text: &str, written: &str) -> bool {
    let lengths = |text: &str| -> Vec<usize> {
        text.lines().map(|line| words_of(line).count()).filter(|&words| words > 0).collect()
    };
    let (own, wanted) = (lengths(text), lengths(written));
    own.len() == wanted.len() && own.iter().zip(&wanted).rev().skip(1).all(|(own, wanted)| own == wanted)
}
