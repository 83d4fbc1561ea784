//! Putting differences into words, or into JSON.

use serde::Serialize;
use serde_json::Value;

use super::Pair;
use super::difference::{Difference, Side};
use super::event_rows::{MOST_ROWS, align_events};
use super::events::Change;
use crate::kernel::Time;
use crate::text::words::{clipped, count, printable, put_line};

/// A line of `diff --format json`.
#[derive(Serialize)]
pub(crate) struct JsonLine<'a> {
    game_a: Option<u64>,
    game_b: Option<u64>,
    seq: Option<u64>,
    change: &'static str,
    a: Option<JsonEvent<'a>>,
    b: Option<JsonEvent<'a>>,
    fields: &'a [Change],
    setup: &'a [Change],
    notes_a: &'a [String],
    notes_b: &'a [String],
    unplayed_changed: bool,
    verdict_a: Option<&'a str>,
    verdict_b: Option<&'a str>,
    verdict_changed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) file: Option<&'a str>,
}

#[derive(Serialize)]
struct JsonEvent<'a> {
    time: Time,
    event: &'a Value,
}

impl Difference {
    pub(crate) fn json_line(&self) -> JsonLine<'_> {
        let sides = [&self.a, &self.b].map(Option::as_ref);
        let [a, b] = sides
            .map(|side| side?.first.as_ref().map(|first| JsonEvent { time: first.time, event: &first.json }));
        let ([game_a, game_b], [verdict_a, verdict_b]) =
            (self.numbers(), sides.map(|side| Some(side?.verdict.as_str())));
        JsonLine {
            game_a,
            game_b,
            seq: self.seq(),
            change: self.change(),
            a,
            b,
            fields: &self.fields,
            setup: &self.setup,
            notes_a: &self.notes[0],
            notes_b: &self.notes[1],
            unplayed_changed: !self.unplayed.is_empty(),
            verdict_a,
            verdict_b,
            verdict_changed: self.verdict_changed(),
            file: None,
        }
    }

    /// The game's number in each input that has it.
    pub(crate) fn numbers(&self) -> [Option<u64>; 2] {
        [&self.a, &self.b].map(|side| side.as_ref().map(|side| side.number))
    }

    /// The number of the first event that differs, if any does.
    pub(crate) fn seq(&self) -> Option<u64> {
        self.divergence.as_ref().map(|divergence| divergence.seq_a)
    }

    /// What differs besides the events: for each thing, its name and what each side has.
    pub(crate) fn rows(&self) -> Vec<[String; 3]> {
        let named = |name: &str, [place, a, b]: [String; 3]| [format!("{name} {place}"), a, b];
        let setup = self.setup.iter().map(|change| named("Setup", change.parts()));
        let mut rows: Vec<_> =
            setup.chain(self.unplayed.iter().map(|change| named("The", change.parts()))).collect();
        if self.notes.iter().any(|lines| !lines.is_empty()) {
            let [a, b] = self.notes.each_ref().map(|lines| clipped(&lines.join("  "), 2000));
            rows.push(["Notes".to_owned(), a, b]);
        }
        rows
    }

    fn change(&self) -> &'static str {
        match self.pair {
            Pair::Equal(..) => "equal",
            Pair::Moved(..) => "moved",
            Pair::Changed(..) => "changed",
            Pair::Removed(_) => "removed",
            Pair::Added(_) => "added",
        }
    }

    /// One line: which game, and what became of it.
    pub(crate) fn headline(&self) -> String {
        let title = self
            .a
            .iter()
            .chain(&self.b)
            .find_map(|side| side.title.as_deref())
            .map(|title| format!(" ({})", printable(title)))
            .unwrap_or_default();
        let (a, b) = match (&self.a, &self.b) {
            (Some(a), Some(b)) => (a, b),
            (a, b) => {
                let (number, verdict) = a
                    .iter()
                    .chain(b)
                    .map(|side| (side.number, clipped(&side.verdict, 80)))
                    .next()
                    .unwrap_or_default();
                return format!(
                    "Game {number} of {}{title} is {}; its verdict: {verdict}\n",
                    if a.is_some() { "A" } else { "B" },
                    self.change()
                );
            }
        };
        let game = if a.number == b.number {
            format!("Game {}{title}", a.number)
        } else {
            format!("Game {} of A, {} of B{title}", a.number, b.number)
        };
        let time = a.first.iter().chain(&b.first).map(|first| first.time).min().unwrap_or_default();
        let verdict = if self.verdict_changed() { "; the verdict changes" } else { "" };
        match &self.divergence {
            Some(divergence) => format!(
                "{game} first differs at event {} ({}){verdict}\n",
                divergence.seq_a,
                self.clock.label(time)
            ),
            None if matches!(self.pair, Pair::Moved(..)) => {
                format!("{game} is the same, but in another place\n")
            }
            None => format!(
                "{game} has the same events, but other {}{verdict}\n",
                if !self.setup.is_empty() {
                    "setup"
                } else if !self.unplayed.is_empty() {
                    "unplayed inputs"
                } else {
                    "notes"
                }
            ),
        }
    }

    /// What follows the headline.
    pub(crate) fn details(&self) -> String {
        let (mut text, Some(a), Some(b)) = (String::new(), &self.a, &self.b) else { return String::new() };
        let out = &mut text;
        if self.divergence.is_some() {
            for (sign, side) in [('-', a), ('+', b)] {
                let words = side
                    .first
                    .as_ref()
                    .map(|first| format!("{}, {}", self.clock.label(first.time), first.words));
                put_line!(
                    out,
                    "{sign} {}",
                    words.map_or("the log stops".to_owned(), |words| clipped(&words, 300))
                );
            }
            self.fields.iter().for_each(|change| put_line!(out, "  Differs in {}", change.describe()));
        }
        self.setup.iter().for_each(|change| put_line!(out, "  Setup differs in {}", change.describe()));
        self.unplayed.iter().for_each(|change| put_line!(out, "  Differs in {}", change.describe()));
        for (sign, lines) in ['-', '+'].into_iter().zip(&self.notes) {
            lines.iter().take(MOST_ROWS).for_each(|line| put_line!(out, "{sign} {}", clipped(line, 300)));
            if lines.len() > MOST_ROWS {
                put_line!(out, "{sign} ... {}", count((lines.len() - MOST_ROWS) as u64, "more line"));
            }
        }
        match self.verdict_changed() {
            true => put_line!(out, "  Verdict: {} -> {}", clipped(&a.verdict, 200), clipped(&b.verdict, 200)),
            false if self.is_verdict_unknown() => {
                put_line!(
                    out,
                    "  Verdict: {}; today's rules cannot tell the old one",
                    clipped(&b.verdict, 200)
                )
            }
            false if self.divergence.is_some() => {
                put_line!(out, "  Verdict unchanged: {}", clipped(&a.verdict, 200))
            }
            false => {}
        }
        if let Some(divergence) = &self.divergence {
            describe_states(a, b, out);
            out.push_str("  Events (equal ones are numbered as in the first):\n");
            align_events(divergence, a, b, self.order, out);
        }
        text
    }
}

fn describe_states(a: &Side, b: &Side, out: &mut String) {
    let [a, b] = [a, b].map(|side| {
        side.before.lines().map(|line| format!("  {}\n", clipped(line, 300))).collect::<String>()
    });
    out.push_str(&if a == b {
        format!("  State just before:\n{a}")
    } else {
        format!("  State just before, in the first (-):\n{a}  State just before, in the second (+):\n{b}")
    });
}
