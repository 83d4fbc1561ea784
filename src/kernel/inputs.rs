//! Getting the players' inputs back from the events that they caused.

use super::{Ending, Game, Heading, Reducer, Rules, Stamp, Time, set_times};

/// Appends the inputs that caused the events of the instant `time`.
#[inline]
pub(crate) fn recover_instant<R: Rules>(time: Time, events: &[R::Event], inputs: &mut Vec<R::Input>) {
    let first = inputs.len();
    R::recover_inputs(events, inputs);
    set_times::<R>(inputs.get_mut(first..).unwrap_or_default(), time);
}

/// The reducer that rebuilds a game's inputs.
pub(crate) struct InputRecovery<R: Rules> {
    now: Time,
    instant: Vec<R::Event>,
    /// The inputs of every instant that is over.
    pub(crate) inputs: Vec<R::Input>,
}

impl<R: Rules> InputRecovery<R> {
    /// Whether the rules take inputs, which they do unless their input type is [`Never`](super::Never). The
    /// test works because `Option<T>` has size 0 only if `T` has no values.
    pub(crate) const HAS_INPUTS: bool = size_of::<Option<R::Input>>() > 0;

    pub(crate) fn new() -> InputRecovery<R> {
        InputRecovery { now: Time::ZERO, instant: Vec::new(), inputs: Vec::new() }
    }

    #[inline]
    pub(crate) fn push(&mut self, time: Time, event: &R::Event) {
        if Self::HAS_INPUTS {
            if time != self.now {
                self.close_instant();
                self.now = time;
            }
            self.instant.push(event.clone());
        }
    }

    #[inline]
    pub(crate) fn close_instant(&mut self) {
        if Self::HAS_INPUTS && !self.instant.is_empty() {
            recover_instant::<R>(self.now, &self.instant, &mut self.inputs);
            self.instant.clear();
        }
    }

    pub(crate) fn clear(&mut self) {
        self.instant.clear();
        self.inputs.clear();
    }

    /// The game that has just ended, as a file would give it.
    pub(crate) fn take_game(&mut self, heading: &Heading<'_, R>) -> Game<R> {
        heading.game(std::mem::take(&mut self.inputs))
    }
}

impl<R: Rules> Reducer<R> for InputRecovery<R> {
    fn begin(&mut self, _heading: &Heading<'_, R>, _state: &R::State) {
        self.clear();
    }

    #[inline]
    fn event(&mut self, stamp: Stamp, event: &R::Event, _state: &R::State) {
        self.push(stamp.time, event);
    }

    fn end(&mut self, _heading: &Heading<'_, R>, ending: &Ending<'_, R>, _state: &R::State) {
        self.close_instant();
        self.inputs.extend_from_slice(ending.unplayed);
    }
}
