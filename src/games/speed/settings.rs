//! How long each action takes.

use serde::de::{Deserializer, Error};
use serde::{Deserialize, Serialize};

use super::Action;
use crate::kernel::Time;

const HOUR: u64 = 3_600_000;

/// The durations of the four actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Settings {
    #[serde(deserialize_with = "duration")]
    draw_ms: Time,
    #[serde(deserialize_with = "duration")]
    right_ms: Time,
    #[serde(deserialize_with = "duration")]
    left_ms: Time,
    #[serde(deserialize_with = "duration")]
    return_ms: Time,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            draw_ms: Time::new(300),
            right_ms: Time::new(500),
            left_ms: Time::new(700),
            return_ms: Time::new(500),
        }
    }
}

impl Settings {
    /// How long an action takes.
    #[inline]
    pub fn duration(&self, action: Action) -> Time {
        [self.draw_ms, self.right_ms, self.left_ms, self.return_ms][action as usize]
    }

    /// These settings with one duration changed, if it is from 1 ms to 1 hour.
    pub fn with_duration(mut self, action: Action, duration: Time) -> Option<Settings> {
        *[&mut self.draw_ms, &mut self.right_ms, &mut self.left_ms, &mut self.return_ms][action as usize] =
            duration;
        is_allowed(duration).then_some(self)
    }
}

fn is_allowed(duration: Time) -> bool {
    (1..=HOUR).contains(&duration.ticks())
}

fn duration<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Time, D::Error> {
    let duration = Time::deserialize(deserializer).ok().filter(|&duration| is_allowed(duration));
    duration.ok_or_else(|| {
        D::Error::custom(format_args!("it must be a whole number of milliseconds from 1 to {HOUR}"))
    })
}
