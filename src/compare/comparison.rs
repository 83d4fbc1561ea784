//! Two inputs, read and paired. `diff`, `view` and golden tests all start here.

use serde_json::Value;

use super::events::changes;
use super::pairing::pair_games;
use super::{Difference, GameStore, Pair, Watch};
use crate::batch::{Options, Source};
use crate::error::{Error, Result};
use crate::input::Notated;
use crate::kernel::Rules;
use crate::kernel::settings::{self, Assignment};
use crate::traits::Narrate;
use crate::words::join;

pub(crate) struct Comparison<R: Rules> {
    pub(crate) a: GameStore<R>,
    pub(crate) b: GameStore<R>,
}

impl<R: Narrate + Notated> Comparison<R> {
    /// `set` is for both inputs, and `set_b` simulates B alone under other settings.
    pub(crate) fn read(
        [a, b]: [Source; 2],
        set: &[Assignment],
        set_b: &[Assignment],
        options: &Options,
        [watch_a, watch_b]: [Watch<'_>; 2],
    ) -> Result<Comparison<R>> {
        let [settings_a, settings_b] = settings_of::<R>(&a, &b, set)?;
        let changed_b = settings::assigned::<R>(&settings_b, set_b).map_err(Error::Request)?;
        Ok(Comparison {
            a: GameStore::read(a, &settings_a, None, options, watch_a)?,
            b: GameStore::read(b, &settings_b, (!set_b.is_empty()).then_some(&changed_b), options, watch_b)?,
        })
    }
}

impl<R: Narrate> Comparison<R> {
    /// Every game of both inputs, in A's order, with each added game where it comes in B.
    pub(crate) fn pairs(&mut self) -> Result<Vec<Pair>> {
        let mut pairs = pair_games(&mut self.a, &mut self.b)?;
        // An input that could not be read to its end may hold the games that seem to be missing.
        pairs.retain(|pair| match pair {
            Pair::Added(_) => self.a.error.is_none(),
            Pair::Removed(_) => self.b.error.is_none(),
            _ => true,
        });
        Ok(pairs)
    }

    pub(crate) fn difference(&mut self, pair: Pair) -> Result<Difference<R>> {
        Difference::of(pair, &mut self.a, &mut self.b)
    }

    /// A line on the settings that differ, if any do.
    pub(crate) fn settings_line(&self) -> Option<String> {
        let [a, b] = [&self.a, &self.b].map(|store| Value::from(settings::to_values::<R>(&store.settings)));
        let changed = changes("settings", a, b);
        (!changed.is_empty()).then(|| {
            format!("Settings differ: {}", join(changed.iter().map(|change| change.describe()), ", "))
        })
    }

    /// Why either input could not be read to its end.
    pub(crate) fn errors(&self) -> impl Iterator<Item = &Error> {
        self.a.error.iter().chain(&self.b.error)
    }
}

/// Beside a text, a log keeps its own settings and `--set` is for the text. A log that states none
/// has those of the other side.
fn settings_of<R: Rules>(a: &Source, b: &Source, assignments: &[Assignment]) -> Result<[R::Settings; 2]> {
    let has_text = a.header().is_none() || b.header().is_none();
    let own = |source: &Source| {
        source.settings::<R>(if has_text && source.header().is_some() { &[] } else { assignments })
    };
    let states_none = |source: &Source| source.header().is_some_and(|header| header.settings.is_empty());
    Ok(match (own(a)?, own(b)?) {
        (_, b) if states_none(a) => [b.clone(), b],
        (a, _) if states_none(b) => [a.clone(), a],
        (a, b) => [a, b],
    })
}
