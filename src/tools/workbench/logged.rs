//! Judging the JSONL log that a program prints.

use super::{Contest, Sample};
use crate::batch::{Job, Options, Source};
use crate::kernel::{Ending, Heading, Reducer, Rules, Stamp, simulate};
use crate::text::Notated;
use crate::text::error::{Error, Result};
use crate::text::words::clipped;
use crate::tools::compare::{EventOrder, encoded};

/// A game's setup and events. A log's notes and unplayed inputs do not count.
type Logged<R> = (<R as Rules>::Setup, Vec<(Stamp, <R as Rules>::Event)>);

struct Logger<R: Rules> {
    events: Vec<(Stamp, R::Event)>,
    games: Vec<Logged<R>>,
}

impl<R: Rules> Logger<R> {
    fn new() -> Logger<R> {
        Logger { events: Vec::new(), games: Vec::new() }
    }
}

impl<R: Rules> Reducer<R> for Logger<R> {
    fn event(&mut self, stamp: Stamp, event: &R::Event, _state: &R::State) {
        self.events.push((stamp, event.clone()));
    }

    fn end(&mut self, heading: &Heading<'_, R>, _ending: &Ending<'_, R>, _state: &R::State) {
        self.games.push((heading.setup.clone(), std::mem::take(&mut self.events)));
    }
}

impl<R: Rules> Job<R> for Logger<R> {
    type Output = Vec<Logged<R>>;

    fn take(&mut self) -> Vec<Logged<R>> {
        std::mem::take(&mut self.games)
    }
}

/// A program's output, if it starts as a log does.
pub(crate) fn open_log(output: &str) -> Result<Source> {
    let log = Source::from_bytes("its output", output)?;
    match log.head() {
        None => Ok(log),
        Some(head) => Err(Error::Request(format!(
            "its output is not a JSONL log: it starts with `{}`, and not with a header",
            clipped(head.text.lines().next().unwrap_or_default(), 40)
        ))),
    }
}

/// The indices of the games that the program's log has wrong, or does not reach.
pub(super) fn wrong_logs<R: Notated>(
    contest: &Contest<R>,
    samples: &[Sample<R>],
    output: &str,
    order: EventOrder,
) -> Vec<usize> {
    let (mut printed, mut right) = (Vec::new(), Logger::new());
    let read = open_log(output).and_then(|log| {
        log.run::<R, _>(&contest.settings, &Options::default(), Logger::new, |part| {
            printed.extend(part.output);
            Ok(())
        })
    });
    for Sample { game, .. } in samples {
        simulate(game, &contest.settings, &mut right);
    }
    let compared = printed.len().min(samples.len());
    let mut wrong: Vec<usize> =
        (0..compared).filter(|&place| !is_same::<R>(&printed[place], &right.games[place], order)).collect();
    wrong.extend(compared..samples.len());
    // Anything that is printed after the last game makes that game wrong.
    let last = samples.len() - 1;
    if (read.is_err() || printed.len() > samples.len()) && wrong.last() != Some(&last) {
        wrong.push(last);
    }
    wrong
}

fn is_same<R: Rules>(a: &Logged<R>, b: &Logged<R>, order: EventOrder) -> bool {
    let in_any_order = |(_, events): &Logged<R>| {
        let mut keys: Vec<Vec<u8>> =
            events.iter().map(|(stamp, event)| encoded(&(stamp.time, event))).collect();
        keys.sort_unstable();
        keys
    };
    a == b || order == EventOrder::Ignored && a.0 == b.0 && in_any_order(a) == in_any_order(b)
}
