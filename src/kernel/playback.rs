//! Folding stored events, which are untrusted, back into a state.

use super::{Misfit, Rules, Stamp};

/// The most events that may share one time. Tools hold an instant's events in memory, so a forged log must
/// not make an instant endless.
pub(crate) const MAX_EVENTS_PER_INSTANT: u64 = 65_536;

pub(crate) struct Playback<R: Rules> {
    state: R::State,
    pub(crate) order: EventOrderCheck,
}

impl<R: Rules> Playback<R> {
    pub(crate) fn new(setup: &R::Setup, settings: &R::Settings) -> Playback<R> {
        Playback { state: R::initial_state(setup, settings), order: EventOrderCheck::default() }
    }

    pub(crate) fn state(&self) -> &R::State {
        &self.state
    }

    #[inline(always)]
    pub(crate) fn apply(&mut self, stamp: Stamp, event: &R::Event) -> Result<(), Misfit> {
        self.order.check(stamp)?;
        R::apply(&mut self.state, stamp.time, event)?;
        self.order.count(R::is_end(event));
        Ok(())
    }
}

/// What holds for the events of a game under any rules: they are numbered in order, their time never runs
/// backward, and none follows the last.
#[derive(Default)]
pub(crate) struct EventOrderCheck {
    next_seq: u64,
    /// The first event of the present instant.
    instant: Stamp,
    ended: bool,
}

impl EventOrderCheck {
    pub(crate) fn has_ended(&self) -> bool {
        self.ended
    }

    pub(crate) fn next_seq(&self) -> u64 {
        self.next_seq
    }

    /// Checks that an event with this stamp may come next.
    #[inline(always)]
    pub(crate) fn check(&mut self, stamp: Stamp) -> Result<(), Misfit> {
        if stamp.time > self.instant.time {
            self.instant = stamp;
        }
        let is_too_long = stamp.seq.wrapping_sub(self.instant.seq) >= MAX_EVENTS_PER_INSTANT;
        if (stamp.seq != self.next_seq) | self.ended | (stamp.time < self.instant.time) | is_too_long {
            return Err(self.out_of_place(stamp));
        }
        Ok(())
    }

    /// Counts the event that was checked last.
    #[inline(always)]
    pub(crate) fn count(&mut self, is_end: bool) {
        self.next_seq += 1;
        self.ended = is_end;
    }

    #[cold]
    fn out_of_place(&self, Stamp { seq, time }: Stamp) -> Misfit {
        if seq != self.next_seq {
            Misfit::new(format_args!(
                "event {} is due, so a line is missing, repeated or moved",
                self.next_seq
            ))
        } else if self.ended {
            Misfit::new("the game has already ended")
        } else if time < self.instant.time {
            Misfit::new(format_args!("time runs backward, from {} to {time}", self.instant.time))
        } else {
            Misfit::new(format_args!("more than {MAX_EVENTS_PER_INSTANT} events share one instant"))
        }
    }
}
