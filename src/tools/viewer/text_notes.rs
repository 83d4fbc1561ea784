//! The notes of an archive's games, straight from its text.
//!
//! A store keeps only what a log does. The reader's own notes also know how the text spells and numbers its
//! moves, so the text is read a second time, without being played.

use std::collections::{HashMap, HashSet};

use crate::batch::{Job, Options, Source};
use crate::kernel::{Heading, Reducer, Rules};
use crate::text::Notated;
use crate::tools::compare::GameStore;

/// The notes of a store's games, by number. `source` is the store's input, opened again.
pub(super) fn text_notes<R: Notated>(
    source: Source,
    store: &GameStore<R>,
    options: &Options,
) -> HashMap<u64, R::Notes> {
    let wanted: HashSet<u64> = store.games.iter().map(|game| game.number).collect();
    let mut notes = HashMap::new();
    // The first reading has reported any fault. The games after one keep the notes of the store.
    let _ = source.run(
        &store.settings,
        options,
        || NoteTaker::<R> { wanted: &wanted, taken: Vec::new() },
        |part| {
            notes.extend(part.output);
            Ok(())
        },
    );
    notes
}

struct NoteTaker<'a, R: Rules> {
    wanted: &'a HashSet<u64>,
    taken: Vec<(u64, R::Notes)>,
}

impl<R: Rules> Reducer<R> for NoteTaker<'_, R> {}

impl<R: Rules> Job<R> for NoteTaker<'_, R> {
    type Output = Vec<(u64, R::Notes)>;

    fn wants(&mut self, heading: &Heading<'_, R>) -> bool {
        if self.wanted.contains(&heading.number) {
            self.taken.push((heading.number, heading.notes.clone()));
        }
        false
    }

    fn take(&mut self) -> Self::Output {
        std::mem::take(&mut self.taken)
    }
}
