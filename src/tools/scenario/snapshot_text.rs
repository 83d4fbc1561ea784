//! The text of a snapshot, and reading it back as a log. `docs/scenarios.md` specifies it.
//!
//! Users keep snapshots in their repositories, so nothing that is written here may ever change.

use serde_json::{Map, Value, json};
use xxhash_rust::xxh3::Xxh3Default;

use crate::batch::Job;
use crate::kernel::{Bug, Ending, Heading, InvariantCheck, Reducer, Rules, Stamp, Time};
use crate::log::{FORMAT_VERSION, encode};
use crate::text::Problem;
use crate::text::json::to_json;
use crate::text::settings::{self, SettingValues};
use crate::text::words::{printable, put, put_line};
use crate::traits::Narrate;

/// A snapshot lists this many events of a game, and sums up any later ones in one line.
const MOST_EVENTS: u64 = 10_000;

const RULES: &str = "rules: ";
const SETTINGS: &str = "settings: ";
const GAME: &str = "game ";
const SETUP: &str = "setup: ";

/// The lines above the games. Only changed settings are named, so a new setting changes no snapshot.
pub(super) fn preamble<R: Rules>(own: &R::Settings) -> String {
    let changed = settings::off_default::<R>(own);
    let mut text = format!("{RULES}{}\n", R::NAME);
    if !changed.is_empty() {
        put_line!(&mut text, "{SETTINGS}{}", Value::Object(changed));
    }
    text
}

/// Whether a text starts as a snapshot does: with its preamble, and then a game or a refusal.
pub(super) fn looks_like_snapshot(text: &str) -> bool {
    let mut lines = text.lines().filter(|line| !line.is_empty() && !line.starts_with(SETTINGS));
    lines.next().is_some_and(|line| line.starts_with(RULES))
        && lines.next().is_some_and(|line| line.starts_with(GAME) || line.starts_with("refused: "))
}

/// Appends a line with the code and the place of a fault, but not its wording.
pub(super) fn put_refusal(problem: &Problem, out: &mut String) {
    let place = problem.position.map(|at| format!(" at line {}, column {}", at.line, at.column));
    put_line!(out, "\nrefused: {}{}", problem.code, place.unwrap_or_default());
}

pub(super) struct Snapshotter<R: Rules> {
    invariant: InvariantCheck<R>,
    text: String,
    /// How many events of this game are past [`MOST_EVENTS`], and a hash of their binary form.
    later: u64,
    later_hash: Xxh3Default,
    buffer: Vec<u8>,
}

impl<R: Rules> Snapshotter<R> {
    pub(super) fn new() -> Snapshotter<R> {
        let (invariant, text, later, later_hash, buffer) = Default::default();
        Snapshotter { invariant, text, later, later_hash, buffer }
    }
}

impl<R: Narrate> Reducer<R> for Snapshotter<R> {
    fn begin(&mut self, heading: &Heading<'_, R>, state: &R::State) {
        self.invariant.begin(heading, state);
        put_line!(&mut self.text, "\n{GAME}{}\n{SETUP}{}", heading.number, to_json(heading.setup));
        self.later = 0;
        self.later_hash.reset();
    }

    fn event(&mut self, stamp @ Stamp { seq, time }: Stamp, event: &R::Event, state: &R::State) {
        self.invariant.event(stamp, event, state);
        if seq < MOST_EVENTS {
            return put_event(time, &to_json(event), &mut self.text);
        }
        self.buffer.clear();
        if encode(&(time, event), &mut self.buffer).is_err() {
            self.buffer = json!([time, to_json(event)]).to_string().into_bytes();
        }
        self.later += 1;
        self.later_hash.update(&self.buffer);
    }

    fn end(&mut self, _heading: &Heading<'_, R>, _ending: &Ending<'_, R>, state: &R::State) {
        if self.later > 0 {
            put_line!(&mut self.text, "more events: {}, xxh3 {:016x}", self.later, self.later_hash.digest());
        }
        let mut verdict = String::new();
        R::verdict(state, &mut verdict);
        verdict.lines().for_each(|line| {
            put_line!(&mut self.text, "{}", format!("verdict: {}", printable(line)).trim_end())
        });
    }
}

impl<R: Narrate> Job<R> for Snapshotter<R> {
    type Output = String;

    fn take_bug(&mut self) -> Option<Bug> {
        self.invariant.broken.take()
    }

    fn take(&mut self) -> String {
        std::mem::take(&mut self.text)
    }

    fn held(&self) -> usize {
        self.text.len()
    }

    fn unreadable(&mut self, problem: &Problem) {
        put_refusal(problem, &mut self.text);
    }
}

/// Whether a string needs no quotes.
fn is_plain(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_alphabetic())
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'-')
        && !matches!(word, "null" | "true" | "false")
}

/// Appends a line such as `500 action_started robot=A card=S2`, or the time and JSON for an event of another
/// shape.
fn put_event(time: Time, event: &Value, out: &mut String) {
    let only = event.as_object().filter(|object| object.len() == 1).and_then(|object| object.iter().next());
    match only {
        Some((kind, Value::Object(fields))) if is_plain(kind) && fields.keys().all(|key| is_plain(key)) => {
            put!(out, "{time} {kind}");
            for (name, value) in fields {
                out.extend([" ", name, "="]);
                match value {
                    Value::String(word) if is_plain(word) => out.push_str(word),
                    _ => put!(out, "{value}"),
                }
            }
            out.push('\n');
        }
        _ => put_line!(out, "{time} {event}"),
    }
}

fn parse_event(text: &str) -> Option<Value> {
    let (kind, mut rest) = text.split_once(' ').unwrap_or((text, ""));
    if !is_plain(kind) {
        return serde_json::from_str(text).ok();
    }
    let mut fields = Map::new();
    while !rest.is_empty() {
        let (name, after) = rest.split_once('=')?;
        let word = after.split(' ').next()?;
        let mut values = serde_json::Deserializer::from_str(after).into_iter();
        let (value, length) = match is_plain(word) {
            true => (word.into(), word.len()),
            false => (values.next()?.ok()?, values.byte_offset()),
        };
        fields.insert(name.to_owned(), value);
        rest = after[length..].trim_start();
    }
    Some(json!({ kind: fields }))
}

/// The JSONL log of a snapshot's events, unless it has been edited out of shape.
pub(super) fn to_log(snapshot: &str, rules_version: u32, mut settings: SettingValues) -> Option<String> {
    let (mut lines, mut game, mut seq) = (String::new(), 0_u64, 0_u64);
    let rules = snapshot.lines().next()?.strip_prefix(RULES)?;
    for line in snapshot.lines() {
        if let Some(changed) = line.strip_prefix(SETTINGS) {
            settings.extend(serde_json::from_str::<SettingValues>(changed).ok()?);
        } else if let Some(number) = line.strip_prefix(GAME) {
            (game, seq) = (number.parse().ok()?, 0);
        } else if let Some(setup) = line.strip_prefix(SETUP) {
            put_line!(&mut lines, r#"{{"game":{game},"setup":{setup}}}"#);
        } else if let Some((time, event)) = line.split_once(' ')
            && let Ok(time) = time.parse::<u64>()
        {
            put_line!(
                &mut lines,
                r#"{{"game":{game},"seq":{seq},"time":{time},"event":{}}}"#,
                parse_event(event)?
            );
            seq += 1;
        } else if line.starts_with("more events: ") {
            put_line!(&mut lines, r#"{{"game":{game},"unfinished":true}}"#);
        }
    }
    let header = json!({ "tabletape": FORMAT_VERSION, "rules": rules, "rules_version": rules_version, "settings": settings });
    Some(format!("{header}\n{lines}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_event_of_any_shape_reads_back() {
        for event in [
            json!({"said": {"word": "two words=", "digits": "12", "null": 1, "none": null}}),
            json!({"said": {"word": "null", "list": ["a b", {"c": -1.5}], "empty": "", "card": "S2"}}),
            json!({"passed": {}}),
            json!({"pair": [1, "a b"]}),
            json!("ended"),
        ] {
            let mut line = String::new();
            put_event(Time::new(7), &event, &mut line);
            assert_eq!(parse_event(line.trim_end().strip_prefix("7 ").unwrap()), Some(event), "{line}");
        }
    }
}
