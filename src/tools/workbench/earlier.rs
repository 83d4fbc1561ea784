//! Simpler times for the inputs of timed rules.

use crate::kernel::{Game, Rules, Time, set_times, time_of};

/// A longer game only loses inputs, until it is this short.
const MOST_INPUTS: usize = 100;

/// Copies of a timed game in which one input is earlier or rounder, alone or with all that follow it. In
/// others an input is gone, and so is the wait for it.
pub(super) fn earlier_games<R: Rules>(game: &Game<R>) -> Vec<Game<R>> {
    let times: Vec<u64> = game.inputs.iter().filter_map(time_of::<R>).map(Time::ticks).collect();
    let mut games = Vec::new();
    for (place, &time) in times.iter().enumerate().filter(|_| times.len() <= MOST_INPUTS) {
        let wait = time.saturating_sub(place.checked_sub(1).map_or(0, |before| times[before]));
        let moved = |saved: u64, end: usize| {
            let mut moved = game.clone();
            for (input, time) in moved.inputs[place..end].chunks_mut(1).zip(&times[place..]) {
                set_times::<R>(input, Time::new(time.saturating_sub(saved)));
            }
            moved
        };
        let powers = || {
            std::iter::successors(Some(1_u64), |power| power.checked_mul(10))
                .take_while(|&power| power <= time)
        };
        let savings = [wait, wait / 2].into_iter().chain(powers().flat_map(|power| [power, time % power]));
        for saved in savings.filter(|saved| (1..=wait).contains(saved)) {
            games.extend([moved(saved, place + 1), moved(saved, times.len())]);
        }
        let mut without = moved(wait, times.len());
        without.inputs.remove(place);
        games.push(without);
    }
    games
}
