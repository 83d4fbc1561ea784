//! The time of a line in a timed game. The real clock is read here alone, and never by an engine.

use std::time::{Duration, Instant};

use crate::kernel::Time;
use crate::text::words::clipped;

pub(super) struct RealClock {
    started: Instant,
    /// The game's time at that moment.
    first: Time,
}

impl RealClock {
    pub(super) fn start_at(first: Time) -> RealClock {
        RealClock { started: Instant::now(), first }
    }

    pub(super) fn now(&self) -> Time {
        self.first + Time::new(self.started.elapsed().as_millis() as u64)
    }

    pub(super) fn until(&self, time: Time) -> Duration {
        Duration::from_millis(time.ticks().saturating_sub(self.now().ticks()))
    }
}

/// Splits `@1200 INPUT` into its time and the rest. A line without `@` has no time.
pub(super) fn split_time(line: &str) -> Result<(Option<Time>, &str), String> {
    let Some(timed) = line.strip_prefix('@').map(str::trim_start) else { return Ok((None, line)) };
    let (number, rest) = timed.split_once(char::is_whitespace).unwrap_or((timed, ""));
    match number.parse() {
        Ok(ticks) => Ok((Some(Time::new(ticks)), rest.trim_start())),
        Err(_) => {
            Err(format!("`@{}` is not a time; give a whole number, as in `@1200`", clipped(number, 40)))
        }
    }
}
