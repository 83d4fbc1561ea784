//! Writing a command for the user to paste into a shell.

use std::sync::OnceLock;

use crate::text::settings::Assignment;
use crate::text::words::{join, printable};

pub(super) static PROGRAM: OnceLock<&str> = OnceLock::new();

/// A command of this program, with each word quoted as it needs.
pub(super) fn command(words: &[String]) -> String {
    let words = words.iter().map(|word| quoted(word));
    format!("{} {}", PROGRAM.get().unwrap_or(&env!("CARGO_PKG_NAME")), join(words, " "))
}

pub(super) fn quoted(word: &str) -> String {
    let is_plain =
        !word.is_empty() && word.chars().all(|letter| letter.is_alphanumeric() || "-_=./,:".contains(letter));
    let word = printable(word).into_owned();
    if is_plain { word } else { shlex::try_quote(&word).unwrap_or_default().into_owned() }
}

/// A file's name, spelled so that it cannot be taken for a flag.
pub(super) fn file(name: &str) -> String {
    if name.starts_with('-') && name != "-" { format!("./{name}") } else { name.to_owned() }
}

/// The words that give each assignment to `flag`.
pub(super) fn assignments(flag: &str, assignments: &[Assignment]) -> Vec<String> {
    assignments.iter().flat_map(|set| [flag.to_owned(), format!("{}={}", set.key, set.value)]).collect()
}
