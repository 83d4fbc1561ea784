//! What the reader has said about one input, kept for its page.

use std::collections::HashMap;

use super::limits;
use super::text_notes::text_notes;
use crate::batch::{Options, Source};
use crate::kernel::Rules;
use crate::text::error::Result;
use crate::text::words::{clipped, count, printable};
use crate::text::{Notated, Problem};
use crate::tools::compare::GameStore;

/// A game may have a thousand warnings. Those past this many are only counted.
const MOST_WARNINGS_SHOWN: usize = 20;
const LONGEST_WARNING: usize = 600;

pub(crate) struct ReadingReport<R: Rules> {
    /// The problems of the games that could not be read.
    pub(super) unreadable: Vec<Problem>,
    /// Whether the reader has guessed the variant of games that name none. Each such game then says so.
    pub(super) has_guessed_variant: bool,
    /// The warnings by their game's number. Those about the whole input have none.
    warnings: HashMap<Option<u64>, Warnings>,
    warning_bytes: u64,
    /// The games' notes as the text has them, by number.
    pub(super) text_notes: HashMap<u64, R::Notes>,
}

#[derive(Default)]
struct Warnings {
    shown: Vec<String>,
    left_out: u64,
}

impl<R: Rules> ReadingReport<R> {
    pub(crate) fn new() -> ReadingReport<R> {
        ReadingReport {
            unreadable: Vec::new(),
            has_guessed_variant: false,
            warnings: HashMap::new(),
            warning_bytes: 0,
            text_notes: HashMap::new(),
        }
    }

    /// Reads the archive that `store` was read from again, so that the page can spell its games as it does.
    pub(crate) fn read_spelling(&mut self, archive: Option<Source>, store: &GameStore<R>, options: &Options)
    where
        R: Notated,
    {
        self.text_notes = archive.map(|archive| text_notes(archive, store, options)).unwrap_or_default();
    }

    pub(crate) fn add(&mut self, problem: &Problem) {
        if problem.is_failure() {
            return self.unreadable.push(problem.clone());
        }
        if problem.code == "guessed_variant" {
            self.has_guessed_variant = true;
            return;
        }
        let warnings = self.warnings.entry(problem.game).or_default();
        if warnings.shown.len() == MOST_WARNINGS_SHOWN {
            warnings.left_out += 1;
            return;
        }
        let text = with_line(&clipped(&problem.message(), LONGEST_WARNING), problem);
        self.warning_bytes += text.len() as u64;
        warnings.shown.push(text);
    }

    /// Gives up on the input `file` once it is too much for a page.
    pub(crate) fn check_size(&self, file: &str, bytes_set_aside: u64) -> Result<()> {
        limits::check_input_size(file, bytes_set_aside + self.warning_bytes, self.unreadable.len())
    }

    pub(crate) fn has_unreadable_games(&self) -> bool {
        !self.unreadable.is_empty()
    }

    /// The warnings about the game of this number, or else about the input as a whole.
    pub(super) fn warnings(&self, game: Option<u64>) -> Vec<String> {
        let Some(Warnings { shown, left_out }) = self.warnings.get(&game) else { return Vec::new() };
        let rest = (*left_out > 0)
            .then(|| format!("{}; `check --format json` lists all", count(*left_out, "more warning")));
        shown.iter().cloned().chain(rest).collect()
    }
}

/// A problem's `text`, followed by its line if it has one.
pub(super) fn with_line(text: &str, problem: &Problem) -> String {
    let line = problem.line().map(|line| format!(" (line {line})")).unwrap_or_default();
    format!("{}{line}", printable(text))
}
