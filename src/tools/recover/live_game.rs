//! The game of a live log, which may break off in the middle of a move.

use crate::batch::Listener;
use crate::kernel::{Ending, Heading, InputRecovery, Reducer, Rules, Simulation, Stamp};
use crate::log::HeldGame;

/// Holds back the events of the latest instant, until it is known to be whole.
pub(super) struct LiveLogGame<'a, R: Rules> {
    held: &'a mut HeldGame,
    recovery: InputRecovery<R>,
    instant: Vec<(Stamp, R::Event)>,
}

impl<'a, R: Rules> LiveLogGame<'a, R> {
    pub(super) fn new(held: &'a mut HeldGame) -> LiveLogGame<'a, R> {
        LiveLogGame { held, recovery: InputRecovery::new(), instant: Vec::new() }
    }

    /// Ends the game after its last whole move.
    pub(super) fn end_unfinished(&mut self, heading: &Heading<'_, R>) {
        let whole = self.whole_events(heading);
        self.instant.truncate(whole);
        self.release_instant();
        self.held.end_game(&Ending::<R> { finished: false, unplayed: &[] });
    }

    /// How many events of the last instant are of whole moves. A torn line may be too short to show which
    /// move it was of. So the engine plays the inputs, and a move is whole if the log has all of its events.
    fn whole_events(&mut self, heading: &Heading<'_, R>) -> usize {
        let Some(&(first, _)) = self.instant.first().filter(|_| InputRecovery::<R>::HAS_INPUTS) else {
            return self.instant.len();
        };
        self.recovery.close_instant();
        let mut fresh = EventsFrom::<R> { seq: first.seq, events: Vec::new() };
        let (mut simulation, mut inputs) =
            (Simulation::<R>::new(heading.setup, heading.settings), &self.recovery.inputs[..]);
        simulation.start(&mut fresh);
        let mut whole = 0;
        while self.instant.get(whole..fresh.events.len()) == Some(&fresh.events[whole..]) {
            whole = fresh.events.len();
            if whole == self.instant.len() || !simulation.step(&mut inputs, &mut fresh) {
                break;
            }
        }
        whole
    }

    fn release_instant(&mut self) {
        self.instant.drain(..).for_each(|(stamp, event)| self.held.push_event::<R>(stamp, &event));
    }
}

impl<R: Rules> Reducer<R> for LiveLogGame<'_, R> {
    fn begin(&mut self, heading: &Heading<'_, R>, state: &R::State) {
        self.held.begin(heading, state);
    }

    fn event(&mut self, stamp: Stamp, event: &R::Event, _state: &R::State) {
        if self.instant.first().is_some_and(|(first, _)| first.time != stamp.time) {
            self.release_instant();
        }
        self.recovery.push(stamp.time, event);
        self.instant.push((stamp, event.clone()));
    }

    fn end(&mut self, heading: &Heading<'_, R>, ending: &Ending<'_, R>, state: &R::State) {
        self.release_instant();
        self.held.end(heading, ending, state);
    }
}

impl<R: Rules> Listener<R> for LiveLogGame<'_, R> {}

struct EventsFrom<R: Rules> {
    seq: u64,
    events: Vec<(Stamp, R::Event)>,
}

impl<R: Rules> Reducer<R> for EventsFrom<R> {
    fn event(&mut self, stamp: Stamp, event: &R::Event, _state: &R::State) {
        if stamp.seq >= self.seq {
            self.events.push((stamp, event.clone()));
        }
    }
}
