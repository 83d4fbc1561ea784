//! Playing a game whose inputs are chosen as it goes, within a limit on its length.

use crate::kernel::{Reducer, Rules, Simulation, Time};

/// The most wake-ups of one game, apart from its inputs.
pub(super) const MOST_STEPS: usize = 1_000_000;

/// Gives the inputs of all the players.
pub(super) trait Players<R: Rules> {
    /// When the next input of timed rules comes, or `None` if there are no more. `due` is the next wake-up.
    fn next_time(&mut self, now: Time, due: Option<Time>) -> Option<Time>;

    /// The input to give now, if there is one.
    fn choose(&mut self, state: &R::State, now: Time) -> Option<R::Input>;
}

/// Starts the game, and runs it to its end or to the limit.
pub(super) fn play_through<R: Rules>(
    simulation: &mut Simulation<R>,
    mut reducer: &mut dyn Reducer<R>,
    players: &mut dyn Players<R>,
) {
    simulation.start(&mut reducer);
    let (mut has_inputs, mut steps, mut planned) = (true, 0, None);
    while steps < MOST_STEPS && !simulation.has_ended() {
        let (now, due) = (simulation.now(), simulation.next_time());
        let asked_at = match R::TIMING {
            _ if !has_inputs => None,
            None => simulation.is_waiting().then_some(now),
            Some(_) => {
                planned = planned.or_else(|| players.next_time(now, due));
                has_inputs = planned.is_some();
                planned.take_if(|time| due.is_none_or(|due| due > *time))
            }
        };
        let input = asked_at.and_then(|time| players.choose(simulation.state(), time));
        // Timed players who can do nothing now may act after the next wake-up.
        has_inputs &= input.is_some() || !simulation.is_waiting();
        steps += usize::from(input.is_none());
        if !simulation.step(&mut input.as_slice(), &mut reducer) {
            return;
        }
    }
}
