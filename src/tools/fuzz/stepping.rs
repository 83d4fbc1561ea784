//! Playing a game whose inputs are chosen as it goes, within a limit on its length.

use crate::kernel::{Reducer, Rules, Simulation};

/// The most wake-ups of one game, apart from its inputs.
pub(super) const MOST_STEPS: usize = 1_000_000;

/// Starts the game and runs it to its end, or to the limit. `choose` gives each input that is due, and `None`
/// when there are no more.
pub(super) fn play_through<R: Rules>(
    simulation: &mut Simulation<R>,
    mut reducer: &mut dyn Reducer<R>,
    choose: &mut dyn FnMut(&R::State) -> Option<R::Input>,
) {
    simulation.start(&mut reducer);
    let (mut has_inputs, mut steps) = (true, 0);
    while steps < MOST_STEPS {
        let is_asked = has_inputs && simulation.is_waiting();
        let input = if is_asked { choose(simulation.state()) } else { None };
        has_inputs &= !is_asked || input.is_some();
        steps += usize::from(input.is_none());
        if !simulation.step(&mut input.as_slice(), &mut reducer) {
            return;
        }
    }
}
