//! Keeping what other programs have added to a JSONL log, when the log is written again in its place.

use std::collections::{BTreeMap, HashMap};

use serde_json::value::RawValue;
use serde_json::{Map, Value, json};

use crate::text::is_blank;
use crate::text::words::{join, put_line};

/// The keys that tabletape writes, in the header and in other lines.
const HEADER_KEYS: [&str; 7] =
    ["tabletape", "rules", "rules_version", "settings", "closed", "live", "scenario"];
const LINE_KEYS: [&str; 9] =
    ["game", "setup", "notes", "seq", "time", "event", "unplayed", "unfinished", "end"];

type Line = Map<String, Value>;
/// A line whose values keep their spelling, so that no number is rounded.
type RawLine = BTreeMap<String, Box<RawValue>>;

/// The lines of a log that hold more than tabletape would write, or that other lines follow.
pub(crate) struct UnknownKeys {
    is_one_game: bool,
    additions: Vec<Addition>,
    index_by_place: HashMap<Value, usize>,
}

struct Addition {
    /// The line as tabletape writes it.
    plain: Line,
    found: RawLine,
    /// The lines that follow it, and that mean nothing to tabletape.
    others: Vec<String>,
}

impl UnknownKeys {
    /// Finds what the log `found` has beyond `plain`, which is what tabletape writes for the same games. A
    /// line that is not JSON is passed over, since it can only be a torn last one.
    pub(crate) fn of(found: &str, plain: &str, is_one_game: bool) -> UnknownKeys {
        let (mut places, mut counter) = (Places::new(is_one_game), Counter::default());
        let mut plain_lines: HashMap<Value, (Value, &str)> = HashMap::new();
        for (text, line) in lines_of(plain) {
            plain_lines.extend(counter.of(&line).zip(places.of(&line).map(|place| (place, text))));
        }
        let mut keys = UnknownKeys { is_one_game, additions: Vec::new(), index_by_place: HashMap::new() };
        let (mut counter, mut lines) = (Counter::default(), lines_of(found).peekable());
        while let Some((text, line)) = lines.next() {
            let others = std::iter::from_fn(|| lines.next_if(|(_, other)| kind_of(other).is_none()));
            let others: Vec<String> = others.map(|(other, _)| other.to_owned()).collect();
            let (place, plain) = counter.of(&line).and_then(|key| plain_lines.remove(&key)).unzip();
            if plain != Some(text) || !others.is_empty() {
                keys.index_by_place.extend(place.map(|place| (place, keys.additions.len())));
                keys.additions.push(Addition {
                    plain: plain.and_then(|plain| serde_json::from_str(plain).ok()).unwrap_or_default(),
                    found: serde_json::from_str(text).unwrap_or_default(),
                    others,
                });
            }
        }
        keys
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.additions.is_empty()
    }

    /// Returns the new `log` with the unknown keys put back. Keys whose line is gone get a line of their own
    /// at the end.
    pub(crate) fn put_into(&self, log: &str) -> String {
        let mut waiting: Vec<Option<&Addition>> = self.additions.iter().map(Some).collect();
        let (mut places, mut out) = (Places::new(self.is_one_game), String::new());
        for (text, line) in lines_of(log) {
            match places.of(&line).and_then(|place| waiting[*self.index_by_place.get(&place)?].take()) {
                Some(addition) => addition.put(&line, &mut out),
                None => put_line!(&mut out, "{text}"),
            }
        }
        waiting.into_iter().flatten().for_each(|addition| addition.put(&Line::new(), &mut out));
        out
    }
}

impl Addition {
    fn put(&self, line: &Line, out: &mut String) {
        // A value that has not changed is written as it was found, with any unknown keys inside it.
        let own = line.iter().map(|(key, value)| match self.found.get(key) {
            Some(found) if key != "game" && self.plain.get(key) == Some(value) => {
                (key, found.get().to_owned())
            }
            _ => (key, value.to_string()),
        });
        let known: &[&str] = if self.found.contains_key("tabletape") { &HEADER_KEYS } else { &LINE_KEYS };
        let unknown = self.found.iter().filter(|(key, _)| !known.contains(&key.as_str()));
        let fields = own.chain(unknown.map(|(key, value)| (key, value.get().to_owned())));
        let fields = join(fields.map(|(key, value)| format!("{}:{value}", json!(key))), ",");
        if !fields.is_empty() {
            put_line!(out, "{{{fields}}}");
        }
        self.others.iter().for_each(|other| put_line!(out, "{other}"));
    }
}

fn lines_of(log: &str) -> impl Iterator<Item = (&str, Line)> {
    let texts = log.lines().map(|text| text.trim_matches(is_blank));
    texts.filter_map(|text| Some((text, serde_json::from_str(text).ok()?)))
}

/// The key that says what kind of line this is, or `None` if the line means nothing to tabletape.
fn kind_of(line: &Line) -> Option<&'static str> {
    let kinds = ["tabletape", "end", "setup", "event", "unplayed", "unfinished"];
    kinds.into_iter().find(|&kind| line.get(kind).is_some_and(|value| kind == "setup" || !value.is_null()))
}

/// Names each line by its kind, its game's place in the log and its `seq`, however its values are spelled.
#[derive(Default)]
struct Counter {
    games: u64,
}

impl Counter {
    fn of(&mut self, line: &Line) -> Option<Value> {
        let kind = kind_of(line)?;
        self.games += u64::from(kind == "setup");
        Some(json!([kind, self.games, line.get("seq").filter(|_| kind == "event")]))
    }
}

/// Names each line that tabletape writes in a way that lasts when its games are sorted and numbered afresh.
struct Places {
    is_one_game: bool,
    /// The notes that identify the current game. They are not used in a log of one game, whose notes may
    /// change.
    notes: Value,
}

impl Places {
    fn new(is_one_game: bool) -> Places {
        Places { is_one_game, notes: Value::Null }
    }

    fn of(&mut self, line: &Line) -> Option<Value> {
        let kind = kind_of(line)?;
        if kind == "setup" && !self.is_one_game {
            self.notes = line.get("notes").cloned().unwrap_or_default();
        }
        Some(match kind {
            "tabletape" | "end" => json!(kind),
            _ => json!([kind, self.notes, line.get("seq"), line.get("event")]),
        })
    }
}
