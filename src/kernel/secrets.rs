//! What the rules hide from each seat.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Rules;

/// What each seat can know, for [`Rules::SECRETS`]. A seat is its index in [`Rules::seats`].
///
/// Each method gives a copy with the hidden parts taken out, usually by way of [`Secret::Hidden`]. All that
/// a seat is shown, the verdict too, is made from those copies alone. Settings are known to all.
pub trait Secrets<R: Rules>: Sync {
    /// The setup as the seat knows it before any event.
    fn setup(&self, seat: usize, setup: &R::Setup) -> R::Setup;

    /// An event as the seat sees it, or `None` if the seat does not even learn that it happens. `state` is
    /// the whole state after it.
    fn event(&self, seat: usize, event: &R::Event, state: &R::State) -> Option<R::Event>;

    /// The state as the seat knows it. Without this, only a seat's events can be shown, and its stories,
    /// pages and `play` are refused.
    fn state(&self, _seat: usize, _state: &R::State) -> Option<R::State> {
        None
    }

    /// The notes that the seat may read. By default there are none.
    fn notes(&self, _seat: usize, _notes: &R::Notes) -> R::Notes {
        R::Notes::default()
    }
}

/// A value that a seat may not know, such as a card. In JSON and in words it is the value itself, or `?`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Secret<T> {
    /// The value. In a whole game, every secret is known.
    Known(T),
    /// What a seat is shown instead.
    Hidden,
}

impl<T> Secret<T> {
    /// The value, unless it is hidden.
    pub fn known(self) -> Option<T> {
        match self {
            Secret::Known(value) => Some(value),
            Secret::Hidden => None,
        }
    }

    /// The secret as it is if it `is_seen`, and otherwise hidden.
    #[must_use]
    pub fn seen_if(self, is_seen: bool) -> Secret<T> {
        if is_seen { self } else { Secret::Hidden }
    }
}

impl<T: fmt::Display> fmt::Display for Secret<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Secret::Known(value) => value.fmt(formatter),
            Secret::Hidden => formatter.pad("?"),
        }
    }
}

impl<T: Serialize> Serialize for Secret<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match (self, serializer.is_human_readable()) {
            (Secret::Known(value), true) => value.serialize(serializer),
            (Secret::Hidden, true) => serializer.serialize_str("?"),
            (Secret::Known(value), false) => serializer.serialize_some(value),
            (Secret::Hidden, false) => serializer.serialize_none(),
        }
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Secret<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Secret<T>, D::Error> {
        if !deserializer.is_human_readable() {
            return Ok(Option::deserialize(deserializer)?.map_or(Secret::Hidden, Secret::Known));
        }
        match serde_json::Value::deserialize(deserializer)? {
            mark if mark == "?" => Ok(Secret::Hidden),
            value => T::deserialize(value).map(Secret::Known).map_err(serde::de::Error::custom),
        }
    }
}
