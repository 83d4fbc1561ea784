//! The events of two games from where they part, aligned as rows.

use super::difference::Side;
use super::divergence::{CONTEXT, Divergence};
use super::{EventOrder, align};
use crate::words::{count, put_line};

/// How many rows of one aligned diff are shown, and how many in a row from one side.
pub(super) const MOST_ROWS: usize = 40;
const MOST_IN_A_RUN: usize = 8;

pub(super) fn align_events(divergence: &Divergence, a: &Side, b: &Side, order: EventOrder, out: &mut String) {
    let lines = |side: &Side| side.window.iter().map(|(_, line)| line.clone()).collect::<Vec<String>>();
    let (lines_a, mut lines_b) = (lines(a), lines(b));
    let mut places_b: Vec<usize> = (0..lines_b.len()).collect();
    if order == EventOrder::Ignored {
        // Within each instant, B's events take the order of A's.
        let place_in_a = |line: &String| lines_a.iter().position(|own| own == line).unwrap_or(usize::MAX);
        let ranks: Vec<usize> = lines_b.iter().map(place_in_a).collect();
        places_b.sort_unstable_by_key(|&place| (b.window[place].0, ranks[place], place));
        lines_b = places_b.iter().map(|&place| std::mem::take(&mut lines_b[place])).collect();
    }
    let mut row = |sign: char, seq: Option<u64>, line: &str| {
        put_line!(out, "{sign} {:>7}  {line}", seq.map(|seq| format!("#{seq}")).unwrap_or_default())
    };
    for (seq, line) in (divergence.shared - divergence.context.len() as u64..).zip(&divergence.context) {
        row(' ', Some(seq), line);
    }
    let sign_of = |row: &align::Row| match row {
        (Some(_), Some(_)) => ' ',
        (Some(_), None) => '-',
        _ => '+',
    };
    let (mut shown, mut passed) = (0, [divergence.shared; 2]);
    for run in align::rows(&lines_a, &lines_b).chunk_by(|left, right| sign_of(left) == sign_of(right)) {
        let sign = sign_of(&run[0]);
        if shown >= MOST_ROWS && sign != '+' {
            break;
        }
        let (head, tail) = if sign == ' ' { (CONTEXT, CONTEXT) } else { (MOST_IN_A_RUN, 1) };
        for (place, &(in_a, in_b)) in run.iter().enumerate() {
            let (index, line) = match (in_a, in_b) {
                (None, Some(in_b)) => (places_b[in_b], &lines_b[in_b]),
                _ => (in_a.unwrap_or_default(), &lines_a[in_a.unwrap_or_default()]),
            };
            if place < head || place + tail >= run.len() || run.len() == head + tail + 1 {
                row(sign, Some(divergence.shared + index as u64), line);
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
