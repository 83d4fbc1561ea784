//! Putting differences into words, or into JSON.

use serde_json::{Value, json};

use super::difference::{CONTEXT, Difference, Divergence, Side};
use super::events::{Timed, event_line, to_json};
use super::{Pair, align};
use crate::traits::Narrate;
use crate::words::{clipped, count, printable, put_line};

/// How many rows of one aligned diff are shown, and how many in a row from one side.
const MOST_ROWS: usize = 40;
const MOST_IN_A_RUN: usize = 8;

#[derive(Default)]
pub(crate) struct Summary {
    equal: u64,
    changed: u64,
    other_verdicts: u64,
    removed: u64,
    added: u64,
    moved: u64,
}

impl Summary {
    pub(crate) fn count_equal(&mut self) {
        self.equal += 1;
    }

    pub(crate) fn count<R: Narrate>(&mut self, difference: &Difference<R>) {
        self.other_verdicts += u64::from(difference.verdict_changed());
        *match difference.pair {
            Pair::Equal(..) => &mut self.equal,
            Pair::Moved(..) => &mut self.moved,
            Pair::Changed(..) => &mut self.changed,
            Pair::Removed(_) => &mut self.removed,
            Pair::Added(_) => &mut self.added,
        } += 1;
    }

    pub(crate) fn line(&self) -> String {
        let Summary { equal, changed, other_verdicts, removed, added, moved } = *self;
        let moved = if moved > 0 { format!(", {moved} moved") } else { String::new() };
        format!(
            "{} changed ({other_verdicts} with another verdict), {added} added, {removed} removed{moved}, {equal} equal\n",
            count(changed, "game")
        )
    }
}

impl<R: Narrate> Difference<R> {
    pub(crate) fn to_json(&self) -> Value {
        let sides = [&self.a, &self.b].map(Option::as_ref);
        let [event_a, event_b] = sides.map(|side| {
            let (time, event) = side.filter(|_| self.divergence.is_some())?.window.first()?;
            Some(json!({ "time": time, "event": to_json(event) }))
        });
        json!({
            "game_a": sides[0].map(|side| side.number),
            "game_b": sides[1].map(|side| side.number),
            "seq": self.divergence.as_ref().map(|divergence| divergence.seq),
            "change": self.change(),
            "a": event_a,
            "b": event_b,
            "fields": self.divergence.as_ref().map_or(&[][..], |divergence| &divergence.fields),
            "setup": self.setup,
            "notes_a": self.notes[0],
            "notes_b": self.notes[1],
            "unplayed_changed": !self.unplayed.is_empty(),
            "verdict_a": sides[0].map(|side| &side.verdict),
            "verdict_b": sides[1].map(|side| &side.verdict),
            "verdict_changed": self.verdict_changed(),
        })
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
        let time = a
            .window
            .first()
            .into_iter()
            .chain(b.window.first())
            .map(|(time, _)| *time)
            .min()
            .unwrap_or_default();
        let verdict = if self.verdict_changed() { "; the verdict changes" } else { "" };
        match &self.divergence {
            Some(divergence) => format!(
                "{game} first differs at event {} ({}){verdict}\n",
                divergence.seq,
                R::CLOCK.label(time)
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
        if let Some(divergence) = &self.divergence {
            for (sign, side) in [('-', a), ('+', b)] {
                put_line!(
                    out,
                    "{sign} {}",
                    side.first_in_words
                        .as_deref()
                        .map_or("the log stops".to_owned(), |words| clipped(words, 300))
                );
            }
            divergence.fields.iter().for_each(|change| put_line!(out, "  Differs in {}", change.describe()));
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
            false if self.divergence.is_some() => {
                put_line!(out, "  Verdict unchanged: {}", clipped(&a.verdict, 200))
            }
            false => {}
        }
        if let Some(divergence) = &self.divergence {
            describe_states(a, b, out);
            out.push_str("  Events (equal ones are numbered as in the first):\n");
            align_events(divergence, a, b, out);
        }
        text
    }
}

fn describe_states<R: Narrate>(a: &Side<R>, b: &Side<R>, out: &mut String) {
    let [a, b] = [a, b].map(|side| {
        let mut text = String::new();
        side.before.iter().for_each(|state| R::describe_state(state, &mut text));
        text.lines().map(|line| format!("  {}\n", clipped(line, 300))).collect::<String>()
    });
    out.push_str(&if a == b {
        format!("  State just before:\n{a}")
    } else {
        format!("  State just before, in the first (-):\n{a}  State just before, in the second (+):\n{b}")
    });
}

fn align_events<R: Narrate>(divergence: &Divergence<R>, a: &Side<R>, b: &Side<R>, out: &mut String) {
    let lines = |window: &[Timed<R>]| window.iter().map(event_line::<R>).collect::<Vec<String>>();
    let (lines_a, lines_b) = (lines(&a.window), lines(&b.window));
    let mut row = |sign: char, seq: Option<u64>, line: &str| {
        put_line!(out, "{sign} {:>7}  {line}", seq.map(|seq| format!("#{seq}")).unwrap_or_default())
    };
    for (seq, event) in (divergence.seq - divergence.context.len() as u64..).zip(&divergence.context) {
        row(' ', Some(seq), &event_line::<R>(event));
    }
    let sign_of = |row: &align::Row| match row {
        (Some(_), Some(_)) => ' ',
        (Some(_), None) => '-',
        _ => '+',
    };
    let (mut shown, mut passed) = (0, [divergence.seq; 2]);
    for run in align::rows(&lines_a, &lines_b).chunk_by(|left, right| sign_of(left) == sign_of(right)) {
        let sign = sign_of(&run[0]);
        if shown >= MOST_ROWS && sign != '+' {
            break;
        }
        let (head, tail) = if sign == ' ' { (CONTEXT, CONTEXT) } else { (MOST_IN_A_RUN, 1) };
        for (place, &(in_a, in_b)) in run.iter().enumerate() {
            let (index, lines) = in_a.map_or((in_b.unwrap_or_default(), &lines_b), |index| (index, &lines_a));
            if place < head || place + tail >= run.len() || run.len() == head + tail + 1 {
                row(sign, Some(divergence.seq + index as u64), &lines[index]);
                shown += 1;
            } else if place == head {
                row(sign, None, &format!("... {} more", run.len() - head - tail));
            }
            passed = [passed[0] + u64::from(in_a.is_some()), passed[1] + u64::from(in_b.is_some())];
        }
    }
    if passed != [a.events, b.events] {
        row(
            ' ',
            None,
            &format!(
                "... A has {}, and B has {}",
                count(a.events - passed[0], "more event"),
                b.events - passed[1]
            ),
        );
    }
}
