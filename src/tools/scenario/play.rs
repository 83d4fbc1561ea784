//! Simulating a scenario, for its snapshot and its verdicts.

use super::explain::{MOST_GAMES, explain};
use super::script::{MOST_BYTES, Scenario};
use super::snapshot_text::{Snapshotter, preamble, put_refusal};
use crate::batch::{Options, Source};
use crate::text::error::{Error, Result};
use crate::text::words::{count, put_line};
use crate::text::{Notated, Problem};
use crate::tools::compare::{RerunFlags, compare_with_rerun};
use crate::traits::Narrate;

/// What `# expect:` calls a game that cannot be read.
const REFUSED: &str = "refused";

pub(crate) struct Played {
    pub(crate) snapshot: String,
    /// Why each refused game is refused, in words.
    pub(super) refusals: Vec<Problem>,
    /// How a log without a snapshot differs from its own events, which is empty if it does not. It is `None`
    /// for any other scenario.
    pub(super) against_itself: Option<String>,
    /// Tells how an older snapshot differs from a newer one.
    pub(super) explain: fn(&str, &str) -> String,
}

impl Played {
    /// The verdict lines that an expectation is compared with.
    pub(super) fn verdicts(&self) -> impl Iterator<Item = &str> {
        let verdict = |line| str::strip_prefix(line, "verdict: ");
        self.snapshot
            .lines()
            .filter_map(move |line| verdict(line).or(line.starts_with(REFUSED).then_some(REFUSED)))
    }
}

/// Plays a scenario, whose games `source` holds.
pub(crate) fn play<R: Narrate + Notated>(scenario: &Scenario, source: Source) -> Result<Played> {
    let (name, settings) = (source.name().to_owned(), scenario.settings::<R>(&source)?);
    let (mut snapshot, mut refusals) = (preamble::<R>(&settings), Vec::new());
    let is_log = source.header().is_some();
    let against_itself =
        if is_log && scenario.lacks_snapshot { against_itself::<R>(scenario)? } else { None };
    // A whole archive may be a test of itself, though its snapshot would be too large.
    let needs_text = against_itself.as_deref() != Some("") || !scenario.expectations.is_empty();
    let mut games = 0;
    let read =
        source.rerun(Vec::new()).run::<R, _>(&settings, &Options::default(), Snapshotter::new, |part| {
            snapshot.push_str(if needs_text { &part.output } else { "" });
            games += part.games;
            refusals.extend(part.problems.into_iter().filter(Problem::is_failure));
            if snapshot.len() > MOST_BYTES {
                let most = MOST_BYTES >> 20;
                return Err(Error::Request(format!(
                    "{name}: its snapshot would be past the limit of {most} MiB"
                )));
            }
            Ok(())
        });
    match read {
        Err(Error::Malformed(problem)) if !is_log => {
            put_refusal(&problem, &mut snapshot);
            refusals.push(*problem);
        }
        other => other?,
    }
    if scenario.lacks_snapshot && games == 0 && refusals.is_empty() {
        return Err(Error::Request(format!("{name} holds no game, so it would test nothing")));
    }
    Ok(Played { snapshot, refusals, against_itself, explain: explain::<R> })
}

/// What `diff --rerun` says of a log, or `None` if some game has no events to compare.
fn against_itself<R: Narrate + Notated>(scenario: &Scenario) -> Result<Option<String>> {
    let (mut text, mut changed, mut eventless) = (String::new(), 0, 0);
    let flags = RerunFlags { detailed: MOST_GAMES, ..RerunFlags::default() };
    compare_with_rerun::<R>(scenario.source()?, flags, &Options::default(), &mut |reruns| {
        let shown = reruns.differences.iter().take(MOST_GAMES.saturating_sub(changed));
        text.extend(shown.flat_map(|difference| [difference.headline(), difference.details()]));
        (changed, eventless) = (changed + reruns.differences.len(), eventless + reruns.eventless);
        Ok(())
    })?;
    if let more @ 1.. = changed.saturating_sub(MOST_GAMES) {
        put_line!(&mut text, "... and {}", count(more as u64, "more game"));
    }
    Ok((eventless == 0 || changed > 0).then_some(text))
}
