//! Comment lines that have an effect, such as `# set: left-ms=600`.

use super::guess::may_be_title;
use super::{Notation, TextPosition, is_blank, words_of};
use crate::kernel::Rules;
use crate::text::error::{Error, Result};
use crate::text::settings::{self, Assignment};

/// This many bytes from the start of a line are enough to tell whether it is a `set` line.
const LINE_START: usize = 256;

/// What follows the `#` or `%` of a comment line.
pub(crate) fn comment_in(line: &str) -> Option<&str> {
    Some(line.trim_start_matches(is_blank).strip_prefix(['#', '%'])?.trim_start_matches(['#', '%']))
}

/// Splits a comment line into a lower-case key and a value: `# Set: a=1` gives `set` and `a=1`.
pub(crate) fn key_and_value(line: &str) -> Option<(String, &str)> {
    let (key, value) = comment_in(line)?.split_once(':')?;
    Some((key.trim_matches(is_blank).to_lowercase(), value.trim_matches(is_blank)))
}

/// Whether a comment line is one that a scenario obeys, and so no remark on a game.
pub(crate) fn is_directive(line: &str) -> bool {
    assigned_by(line).is_some() || key_and_value(line).is_some_and(|(key, _)| key == "expect")
}

/// What a `set` line assigns. Without an `=`, such a line is only prose.
fn assigned_by(line: &str) -> Option<&str> {
    key_and_value(line).filter(|(key, value)| key == "set" && value.contains('=')).map(|(_, value)| value)
}

/// A comment line that has an effect, as `notation` marks it.
pub(crate) fn directive<R: Rules>(notation: &dyn Notation<R>, key: &str, value: &str) -> String {
    format!("{} {key}: {value}\n", if notation.is_pdn() { '%' } else { '#' })
}

/// A `set` line for each setting that is not at its default.
pub(crate) fn set_lines<R: Rules>(notation: &dyn Notation<R>, settings: &R::Settings) -> String {
    let changed = settings::off_default::<R>(settings);
    changed.iter().map(|(key, value)| directive(notation, "set", &format!("{key}={value}"))).collect()
}

/// The assignments of a file's `set` lines, each with the number of its line.
#[derive(Clone, Default)]
pub(crate) struct SetLines(Vec<(u64, Assignment)>);

impl SetLines {
    /// The `set` lines above the first game of a text that starts on `first_line`, and where they end.
    pub(super) fn above_games(file: &str, text: &str, first_line: u64) -> Result<(SetLines, usize)> {
        let (mut found, mut end) = (SetLines::default(), 0);
        let is_above =
            |line: &&str| comment_in(line).is_some() || line.chars().all(is_blank) || may_be_title(line);
        for (number, line) in (first_line..).zip(text.split_inclusive('\n').take_while(is_above)) {
            assigned_by(line).map_or(Ok(()), |value| found.add(file, number, value))?;
            end += line.len();
        }
        Ok((found, end))
    }

    /// Adds one `KEY=VALUE`, whose value may hold spaces, or several with spaces or commas between them.
    pub(crate) fn add(&mut self, file: &str, line: u64, text: &str) -> Result<()> {
        let words: Vec<&str> = words_of(text).map(|word| word.trim_end_matches(',')).collect();
        let are_several = words.len() > 1 && words.iter().all(|word| word.contains('='));
        for assignment in if are_several { words } else { vec![text] } {
            let parsed =
                assignment.parse().map_err(|cause| Error::Request(format!("{file}:{line}: {cause}")))?;
            self.0.push((line, parsed));
        }
        Ok(())
    }

    /// The settings with each assignment made.
    pub(crate) fn applied_to<R: Rules>(&self, settings: R::Settings, file: &str) -> Result<R::Settings> {
        self.0.iter().try_fold(settings, |settings, (line, assignment)| {
            settings::assigned::<R>(&settings, std::slice::from_ref(assignment))
                .map_err(|cause| Error::Request(format!("{file}:{line}: {cause}")))
        })
    }
}

/// Refuses `set` lines below the first game, in a text that arrives in pieces. The games above such a
/// line may have been played already, so it cannot be obeyed.
#[derive(Default)]
pub(super) struct LateSetGuard {
    /// The start of the line that the last piece ended in.
    open_line: String,
}

impl LateSetGuard {
    /// Checks the piece of `text` from `offset` on. The text begins at `start` in the file.
    pub(super) fn check(&mut self, file: &str, text: &str, offset: usize, start: TextPosition) -> Result<()> {
        let piece = &text[offset..];
        let line_at = |at: usize| {
            let rest = &piece[at..piece.floor_char_boundary(at + LINE_START)];
            rest.split('\n').next().unwrap_or_default()
        };
        let starts_line = |&mark: &usize| {
            piece[..mark].trim_end_matches(|blank: char| is_blank(blank) && blank != '\n').ends_with('\n')
        };
        self.open_line.push_str(line_at(0));
        let mut marks = memchr::memchr2_iter(b'#', b'%', piece.as_bytes()).filter(starts_line);
        let late = assigned_by(&self.open_line).map(|_| 0);
        if let Some(at) = late.or_else(|| marks.find(|&mark| assigned_by(line_at(mark)).is_some())) {
            let line = start.after(&text[..offset + at]).line;
            return Err(Error::Request(format!(
                "{file}:{line}: a `set` line holds for the whole file; move it up, above the first game"
            )));
        }
        if let Some(last_break) = piece.rfind('\n') {
            self.open_line = line_at(last_break + 1).to_owned();
        }
        self.open_line.truncate(self.open_line.floor_char_boundary(LINE_START));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_late_set_line_may_straddle_two_pieces() {
        for (text, is_late) in [("1\n2\n  # set: a=1\n3\n", true), ("1\n2 # set: a=1\n# set: it\n", false)] {
            for cut in 0..=text.len() {
                let mut guard = LateSetGuard::default();
                let mut check =
                    |end: usize, offset: usize| guard.check("f", &text[..end], offset, TextPosition::START);
                let refusal = check(cut, 0).and_then(|()| check(text.len(), cut)).err();
                assert_eq!(
                    refusal.is_some_and(|error| error.to_string().starts_with("f:3:")),
                    is_late,
                    "{cut}"
                );
            }
        }
    }
}
