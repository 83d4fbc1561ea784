//! Folds over events.

use super::{Ending, Heading, Rules, Stamp};

/// A streaming fold over games. It cannot tell a live game from a stored one.
///
/// A pair of reducers is a reducer, so one run can feed several; `()` ignores everything.
pub trait Reducer<R: Rules> {
    /// A game begins in `state`.
    fn begin(&mut self, _heading: &Heading<'_, R>, _state: &R::State) {}

    /// An event has happened, and `state` is the result.
    fn event(&mut self, _stamp: Stamp, _event: &R::Event, _state: &R::State) {}

    /// The game has no more events.
    fn end(&mut self, _heading: &Heading<'_, R>, _ending: &Ending<'_, R>, _state: &R::State) {}
}

impl<R: Rules> Reducer<R> for () {}

impl<R: Rules, T: Reducer<R> + ?Sized> Reducer<R> for &mut T {
    fn begin(&mut self, heading: &Heading<'_, R>, state: &R::State) {
        (**self).begin(heading, state);
    }

    #[inline]
    fn event(&mut self, stamp: Stamp, event: &R::Event, state: &R::State) {
        (**self).event(stamp, event, state);
    }

    fn end(&mut self, heading: &Heading<'_, R>, ending: &Ending<'_, R>, state: &R::State) {
        (**self).end(heading, ending, state);
    }
}

impl<R: Rules, A: Reducer<R>, B: Reducer<R>> Reducer<R> for (A, B) {
    fn begin(&mut self, heading: &Heading<'_, R>, state: &R::State) {
        self.0.begin(heading, state);
        self.1.begin(heading, state);
    }

    #[inline]
    fn event(&mut self, stamp: Stamp, event: &R::Event, state: &R::State) {
        self.0.event(stamp, event, state);
        self.1.event(stamp, event, state);
    }

    fn end(&mut self, heading: &Heading<'_, R>, ending: &Ending<'_, R>, state: &R::State) {
        self.0.end(heading, ending, state);
        self.1.end(heading, ending, state);
    }
}

/// The reducer that keeps every event.
#[non_exhaustive]
pub struct EventLog<R: Rules> {
    /// The events so far, oldest first.
    pub events: Vec<(Stamp, R::Event)>,
}

impl<R: Rules> Default for EventLog<R> {
    fn default() -> EventLog<R> {
        EventLog { events: Vec::new() }
    }
}

impl<R: Rules> Reducer<R> for EventLog<R> {
    fn event(&mut self, stamp: Stamp, event: &R::Event, _state: &R::State) {
        self.events.push((stamp, event.clone()));
    }
}
