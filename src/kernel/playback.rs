//! Folding stored events, which are untrusted, back into a state.

use super::{Misfit, Rules, Stamp, Time};

/// Tools hold one instant's events at a time, so a forged log must not make an instant endless.
const MAX_EVENTS_PER_INSTANT: u64 = 65_536;

pub(crate) struct Playback<R: Rules> {
    state: R::State,
    next_seq: u64,
    /// The first event of the present instant.
    instant: Stamp,
    ended: bool,
}

impl<R: Rules> Playback<R> {
    pub(crate) fn new(setup: &R::Setup, settings: &R::Settings) -> Playback<R> {
        Playback {
            state: R::initial_state(setup, settings),
            next_seq: 0,
            instant: Stamp::default(),
            ended: false,
        }
    }

    pub(crate) fn state(&self) -> &R::State {
        &self.state
    }

    fn now(&self) -> Time {
        self.instant.time
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.ended
    }

    pub(crate) fn next_seq(&self) -> u64 {
        self.next_seq
    }

    #[inline]
    pub(crate) fn apply(&mut self, stamp: Stamp, event: &R::Event) -> Result<(), Misfit> {
        let Stamp { seq, time } = stamp;
        if seq != self.next_seq {
            return Err(Misfit::new(format_args!(
                "event {} is due, so a line is missing, repeated or moved",
                self.next_seq
            )));
        }
        if self.ended {
            return Err(Misfit::new("the game has already ended"));
        }
        if time < self.now() {
            return Err(Misfit::new(format_args!("time runs backward, from {} to {time}", self.now())));
        }
        if time > self.now() {
            self.instant = stamp;
        } else if self.next_seq - self.instant.seq >= MAX_EVENTS_PER_INSTANT {
            return Err(Misfit::new(format_args!(
                "more than {MAX_EVENTS_PER_INSTANT} events share one instant"
            )));
        }
        R::apply(&mut self.state, time, event)?;
        self.next_seq += 1;
        self.ended = R::is_end(event);
        Ok(())
    }
}
