//! Counting the games that differ, and grouping them by how they first do.

use std::cmp::Reverse;
use std::collections::HashMap;

use serde::Serialize;
use serde_json::{Value, json};

use super::{Difference, Pair};
use crate::text::json::kind_of;
use crate::text::words::{count, join};

/// One way in which games first differ, and the games that do.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Departure {
    /// The kind of the first side's event there. It is `None` if that log stops, or no event differs.
    pub a: Option<String>,
    /// The same for the second side.
    pub b: Option<String>,
    /// The names of what differs: `time`, `event` or fields of the event; or else `setup`, `unplayed` or `notes`.
    pub fields: Vec<String>,
    /// How many games first differ in this way.
    pub games: u64,
    /// How many of them have another verdict.
    pub verdicts_changed: u64,
    /// The earliest of them.
    pub example: Example,
}

/// The game that stands for a [`Departure`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Example {
    /// The name of the first side's file.
    pub file: String,
    /// The game's number in it.
    pub game: u64,
    /// The first event that differs, if any does.
    pub seq: Option<u64>,
}

impl Departure {
    /// The way in words, as in `action_finished: other time`.
    pub(crate) fn describe(&self) -> String {
        let fields = join(self.fields.iter().filter(|field| *field != "event"), ", ");
        let other = if fields.is_empty() { String::new() } else { format!(", with other {fields}") };
        match (&self.a, &self.b) {
            (None, None) => format!("the same events{other}"),
            (Some(a), Some(b)) if a == b => format!("{a}{other}"),
            (a, b) => {
                let [a, b] = [a, b].map(|kind| kind.as_deref().unwrap_or("the end of the log"));
                format!("{a} becomes {b}{other}")
            }
        }
    }
}

type Way = ([Option<String>; 2], Vec<String>);

/// Its size depends on the rules' kinds of event, and not on the number of games.
#[derive(Default)]
pub(crate) struct Summary {
    pub(crate) equal: u64,
    pub(crate) changed: u64,
    verdicts_changed: u64,
    verdicts_unknown: u64,
    removed: u64,
    added: u64,
    moved: u64,
    /// The departures in the order in which they were met, and the index of each.
    departures: Vec<Departure>,
    indices: HashMap<Way, usize>,
}

impl Summary {
    pub(crate) fn count(&mut self, pair: Pair) {
        *match pair {
            Pair::Equal(..) => &mut self.equal,
            Pair::Moved(..) => &mut self.moved,
            Pair::Changed(..) => &mut self.changed,
            Pair::Removed(_) => &mut self.removed,
            Pair::Added(_) => &mut self.added,
        } += 1;
    }

    /// Counts a game of `file` that is not the same on both sides.
    pub(crate) fn add(&mut self, file: &str, difference: &Difference) {
        self.count(difference.pair);
        let (Pair::Changed(..), [Some(game), _]) = (difference.pair, difference.numbers()) else { return };
        let index = *self.indices.entry(way_of(difference)).or_insert_with_key(|way| {
            let ([a, b], fields) = way.clone();
            let example = Example { file: file.to_owned(), game, seq: difference.seq() };
            self.departures.push(Departure { a, b, fields, games: 0, verdicts_changed: 0, example });
            self.departures.len() - 1
        });
        let (departure, verdicts) = (&mut self.departures[index], u64::from(difference.verdict_changed()));
        departure.games += 1;
        departure.verdicts_changed += verdicts;
        self.verdicts_changed += verdicts;
        self.verdicts_unknown += u64::from(difference.is_verdict_unknown());
    }

    /// The departures, commonest first.
    pub(crate) fn departures(&self) -> Vec<Departure> {
        let mut departures = self.departures.clone();
        departures.sort_by_key(|departure| Reverse(departure.games));
        departures
    }

    pub(crate) fn has_differences(&self) -> bool {
        self.changed + self.removed + self.added + self.moved > 0
    }

    pub(crate) fn line(&self) -> String {
        let Summary { equal, changed, verdicts_changed, removed, added, moved, .. } = *self;
        let moved = if moved > 0 { format!(", {moved} moved") } else { String::new() };
        let unknown = match self.verdicts_unknown {
            0 => String::new(),
            games => format!(", and {games} whose old verdict today's rules cannot tell"),
        };
        format!(
            "{} changed ({verdicts_changed} with another verdict{unknown}), {added} added, {removed} removed{moved}, {equal} equal\n",
            count(changed, "game")
        )
    }

    pub(crate) fn to_json(&self) -> Value {
        let Summary { equal, changed, verdicts_changed, removed, added, moved, .. } = *self;
        json!({
            "games": equal + changed + removed + added + moved,
            "changed": changed,
            "verdicts_changed": verdicts_changed,
            "added": added,
            "removed": removed,
            "moved": moved,
            "verdicts_unknown": self.verdicts_unknown,
        })
    }
}

fn way_of(difference: &Difference) -> Way {
    let kinds = [&difference.a, &difference.b]
        .map(|side| Some(kind_of(&side.as_ref()?.first.as_ref()?.json).to_owned()));
    let fields = match &difference.divergence {
        Some(_) => difference.fields.iter().map(|change| change.field.clone()).collect(),
        None => {
            let parts = [
                ("setup", difference.setup.len()),
                ("unplayed", difference.unplayed.len()),
                ("notes", difference.notes[0].len() + difference.notes[1].len()),
            ];
            parts.iter().filter(|(_, changes)| *changes > 0).map(|(name, _)| (*name).to_owned()).collect()
        }
    };
    (kinds, fields)
}
