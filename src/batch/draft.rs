//! Playing a game whose reader has not followed its moves.
//!
//! To complete PDN's short captures, a reader must play the whole game, and the engine then plays it
//! again. A draft leaves that to the one run of the engine. The few games in which this meets anything
//! to report are dropped, and read again in full.

use super::feed::{Flow, Listener};
use crate::input::Notated;
use crate::kernel::{Heading, Simulation};

/// Runs the engine on a game that may be a draft. `None` if it has to be read again, in which case
/// `listener` has not been told of its end.
#[inline]
pub(super) fn simulate<R: Notated>(
    heading: &Heading<'_, R>,
    mut inputs: &mut [R::Input],
    is_draft: bool,
    listener: &mut impl Listener<R>,
) -> Option<Flow> {
    let mut simulation = Simulation::<R>::new(heading.setup, heading.settings);
    listener.begin(heading, simulation.state());
    simulation.start(listener);
    loop {
        if let Some(next) = inputs.first_mut().filter(|_| is_draft) {
            R::complete_draft(simulation.state(), next);
        }
        let mut rest = &*inputs;
        let goes_on = simulation.step(&mut rest, listener);
        if rest.len() < inputs.len() {
            inputs = &mut inputs[1..];
        }
        if !goes_on {
            break;
        }
        // A draft is short, and what it makes must not be handed over before it stands.
        if !is_draft && !listener.wants_more() {
            return Some(Flow::Stop);
        }
    }
    if is_draft && !R::draft_stands(simulation.state(), heading.notes) {
        return None;
    }
    listener.end(heading, &simulation.ending(inputs), simulation.state());
    Some(if listener.wants_more() { Flow::Continue } else { Flow::Stop })
}

/// The copy of the engine that is shared by the jobs that need none of their own.
#[inline(never)]
pub(super) fn simulate_any<R: Notated>(
    heading: &Heading<'_, R>,
    inputs: &mut [R::Input],
    is_draft: bool,
    mut listener: &mut dyn Listener<R>,
) -> Option<Flow> {
    simulate(heading, inputs, is_draft, &mut listener)
}
