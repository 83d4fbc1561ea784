//! How two snapshots differ.

use super::snapshot_text::to_log;
use crate::batch::Source;
use crate::text::Notated;
use crate::text::settings;
use crate::text::words::{clipped, put_line};
use crate::tools::compare::{Comparison, ComparisonFlags};
use crate::traits::Narrate;

/// How many games of one scenario are shown.
pub(super) const MOST_GAMES: usize = 3;

/// Returns what `diff` says of the events of two snapshots. If it says nothing, or they do not read as logs,
/// the text gives the first line that differs.
pub(super) fn explain<R: Narrate + Notated>(old: &str, new: &str) -> String {
    let as_log = |snapshot: &str| {
        let log = to_log(snapshot, R::VERSION, settings::to_values::<R>(&R::Settings::default()))?;
        Source::from_bytes("the snapshot", log).ok()
    };
    let comparison = as_log(old)
        .zip(as_log(new))
        .and_then(|logs| Comparison::<R>::read_quietly(logs.into(), &ComparisonFlags::default()).ok());
    let Some(comparison) = comparison else { return first_other_line(old, new) };
    let mut text = comparison.settings_line().map(|line| line + "\n").unwrap_or_default();
    text.push_str(&comparison.describe_games(MOST_GAMES).unwrap_or_default());
    if text.is_empty() || comparison.errors().next().is_some() {
        text.push_str(&first_other_line(old, new));
    }
    text
}

fn first_other_line(old: &str, new: &str) -> String {
    let lines = |text| str::lines(text).filter(|line| !line.is_empty());
    let same = lines(old).zip(lines(new)).take_while(|(old, new)| old == new).count();
    let mut text = "The first line that differs:\n".to_owned();
    for (sign, snapshot) in [('-', old), ('+', new)] {
        put_line!(
            &mut text,
            "{sign} {}",
            clipped(lines(snapshot).nth(same).unwrap_or("(no more lines)"), 300)
        );
    }
    text
}
