//! Inputs that come at a time of the player's choosing.

use serde::{Deserialize, Serialize};

use super::{Rules, Time};

/// An input with its time. It is the input type of rules that set [`Rules::TIMING`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timed<I> {
    /// When the input is given.
    pub time: Time,
    /// What the player does.
    pub input: I,
}

impl<I> Timed<I> {
    /// The input at `time`.
    pub fn at(time: Time, input: I) -> Timed<I> {
        Timed { time, input }
    }

    /// The input, for [`Rules::recover_inputs`] and [`Rules::legal_inputs`]. Their callers fill in the time.
    pub fn now(input: I) -> Timed<I> {
        Timed { time: Time::ZERO, input }
    }
}

/// How the kernel finds the time of an input. Its only value is [`Timing::OPEN`].
#[derive(Debug)]
pub struct Timing<I> {
    time: fn(&I) -> Time,
    set_time: fn(&mut I, Time),
}

impl<I> Timing<Timed<I>> {
    /// The game takes an input from any player at any time, from its start to its end.
    pub const OPEN: Timing<Timed<I>> =
        Timing { time: |timed| timed.time, set_time: |timed, time| timed.time = time };
}

/// The time of an input, if the rules are timed.
#[inline]
pub(crate) fn time_of<R: Rules>(input: &R::Input) -> Option<Time> {
    R::TIMING.map(|timing| (timing.time)(input))
}

/// Gives inputs a time, if the rules are timed.
#[inline]
pub(crate) fn set_times<R: Rules>(inputs: &mut [R::Input], time: Time) {
    if let Some(timing) = R::TIMING {
        inputs.iter_mut().for_each(|input| (timing.set_time)(input, time));
    }
}

/// Says which input is the first that is earlier than the one before it, if any is.
#[inline]
pub(crate) fn first_backward<R: Rules>(inputs: &[R::Input]) -> Option<String> {
    R::TIMING.as_ref()?;
    (2..).zip(inputs.array_windows()).find_map(|(number, [before, after])| {
        let (before, after) =
            time_of::<R>(before).zip(time_of::<R>(after)).filter(|(before, after)| after < before)?;
        let [before, after] = [before, after].map(|time| R::CLOCK.label(time));
        Some(format!(
            "input {number} is at {after}, and the one before it at {before}; list inputs in order of time"
        ))
    })
}
