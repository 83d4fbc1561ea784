//! Finding what a seat is shown of things that it has not seen.

use std::fmt::Debug;

use super::examine::first_difference;
use crate::batch::{Listener, Seat, simulate_any};
use crate::kernel::{Bug, BugKind, EventLog, Game, Heading, Reducer, Rules, Stamp, caught, simulate};
use crate::traits::{Random, Workbench};

/// How many other deals are tried at each point of a game.
const DEALS: u64 = 2;

/// Plays the game beside others that differ only in what a seat has not seen, up to several points of it.
pub(super) fn check_for_leaks<R: Workbench>(game: &Game<R>, settings: &R::Settings) -> Result<(), Bug> {
    if R::SECRETS.is_none() {
        return Ok(());
    }
    let mut log = EventLog::default();
    simulate(game, settings, &mut log);
    let events: Vec<R::Event> = log.events.into_iter().map(|(_, event)| event).collect();
    let doubling =
        std::iter::successors(Some(1), |count| Some(count * 2)).take_while(|&count| count + 1 < events.len());
    let counts: Vec<usize> =
        [0].into_iter().chain(doubling).chain([events.len() - 1, events.len()]).collect();
    for (index, name) in R::seats(&game.setup).iter().enumerate() {
        for (&count, deal) in counts.iter().flat_map(|count| (0..DEALS).map(move |deal| (count, deal))) {
            // The deals do not depend on the seed, so that a shrunk scenario shows its leak again.
            let mut random = Random::new(deal, count as u64);
            let Some(other) = caught(|| R::deal_again(index, &game.setup, &events[..count], &mut random))?
            else {
                continue;
            };
            let sights = [&game.setup, &other].map(|setup| {
                let mut sight = Sight::<R> {
                    seat: Seat { index },
                    events_left: count,
                    setups: Vec::new(),
                    events: Vec::new(),
                    states: Vec::new(),
                };
                simulate_any(&Heading { setup, ..game.heading(1, settings) }, &game.inputs, &mut sight)
                    .map(|_| sight)
            });
            let [own, other] = sights;
            let (own, other) = (own?, other?);
            let leak = told_apart(name, "the setup", &own.setups, &other.setups)
                .or_else(|| told_apart(name, "an event", &own.events, &other.events))
                .or_else(|| told_apart(name, "the state", &own.states, &other.states));
            leak.map_or(Ok(()), Err)?;
        }
    }
    Ok(())
}

fn told_apart<T: PartialEq + Debug>(seat: &str, part: &str, own: &[T], other: &[T]) -> Option<Bug> {
    let cause = format!("seat {seat} can tell from {part} that what it has not seen was dealt again");
    first_difference(BugKind::Leak, &cause, own, other).map(|bug| Bug { seq: None, ..bug })
}

/// All that a seat is shown of the first events of a game.
struct Sight<R: Rules> {
    seat: Seat,
    events_left: usize,
    setups: Vec<R::Setup>,
    events: Vec<(u64, R::Event)>,
    states: Vec<R::State>,
}

impl<R: Rules> Sight<R> {
    fn see_state(&mut self, state: &R::State) {
        self.states.extend(self.seat.state::<R>(state).ok().map(|seen| seen.into_owned()));
    }
}

impl<R: Rules> Reducer<R> for Sight<R> {
    fn begin(&mut self, heading: &Heading<'_, R>, state: &R::State) {
        self.setups.push(self.seat.setup::<R>(heading.setup));
        self.see_state(state);
    }

    fn event(&mut self, stamp: Stamp, event: &R::Event, state: &R::State) {
        let Some(left) = self.events_left.checked_sub(1) else { return };
        self.events_left = left;
        if let Some(seen) = self.seat.event::<R>(event, state) {
            self.events.push((stamp.time.ticks(), seen));
            self.see_state(state);
        }
    }
}

impl<R: Rules> Listener<R> for Sight<R> {
    fn wants_more(&mut self) -> bool {
        self.events_left > 0
    }
}
