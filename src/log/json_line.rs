//! One line of a JSONL log, after the header.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::codec::Undecodable;
use super::upgrader::{Decoded, Stored, Upgrader};
use crate::kernel::bounded::StoredInputs;
use crate::kernel::{Rules, Time};

/// Lines and fields that are not known are ignored. The parameters are the types of the setup, the
/// notes, the event and the unplayed inputs.
#[derive(Deserialize)]
#[serde(
    expecting = "a JSON object",
    bound = "S: DeserializeOwned, N: DeserializeOwned, E: DeserializeOwned, U: DeserializeOwned"
)]
pub(super) struct JsonLine<S, N, E, U> {
    pub(super) game: Option<u64>,
    /// It is `Some(None)` for `null`, which is how rules whose setup is `()` write it. What few lines
    /// have is boxed, since every line is moved.
    #[serde(default, deserialize_with = "present")]
    setup: Option<Option<Box<S>>>,
    pub(super) notes: Option<Box<N>>,
    pub(super) seq: Option<u64>,
    pub(super) time: Option<Time>,
    pub(super) event: Option<E>,
    pub(super) unplayed: Option<Box<U>>,
    pub(super) unfinished: Option<bool>,
    pub(super) end: Option<Box<End>>,
    pub(super) tabletape: Option<u64>,
}

pub(super) type LineOf<R> = JsonLine<
    <R as Rules>::Setup,
    <R as Rules>::Notes,
    <R as Rules>::Event,
    StoredInputs<<R as Rules>::Input>,
>;

/// A line of another version of the rules, whose values are still text.
pub(super) type OldLine = JsonLine<Box<RawValue>, Box<RawValue>, Box<RawValue>, Box<RawValue>>;

#[derive(Deserialize)]
#[serde(expecting = "an object with `games`")]
pub(super) struct End {
    pub(super) games: u64,
}

fn present<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}

impl<S: DeserializeOwned, N, E, U> JsonLine<S, N, E, U> {
    /// Reads `"setup":null` as the start of a game, if the setup's type reads `null`, as `()` does.
    pub(super) fn accepting_null_setup(mut self) -> Self {
        if matches!(self.setup, Some(None)) && self.game.is_some() && !self.is_inside_game() {
            self.setup = Some(serde_json::from_str("null").ok());
        }
        self
    }

    pub(super) fn has_setup(&self) -> bool {
        matches!(self.setup, Some(Some(_)))
    }

    /// The number of the game that `line` starts, if it starts one.
    pub(super) fn game_started_by(line: &str) -> Option<u64>
    where
        Self: DeserializeOwned,
    {
        let line = serde_json::from_str::<Self>(line).ok()?.accepting_null_setup();
        line.game.filter(|&game| game > 0 && line.has_setup())
    }

    pub(super) fn take_setup(&mut self) -> Option<S> {
        self.setup.take().flatten().map(|setup| *setup)
    }

    pub(super) fn is_inside_game(&self) -> bool {
        self.event.is_some() || self.unplayed.is_some() || self.unfinished.is_some()
    }

    pub(super) fn is_outside_game(&self) -> bool {
        self.has_setup() || self.end.is_some() || self.tabletape.is_some()
    }
}

impl OldLine {
    pub(super) fn upgraded<R: Rules>(mut self, upgrader: &mut Upgrader<R>) -> Result<LineOf<R>, String> {
        let time = self.time.unwrap_or_default();
        let setup = read(self.take_setup(), |stored| upgrader.read_setup(stored))?;
        // If the old version had no notes, its lines have none, so the upgrade is given `null`.
        let from_null = || upgrader.read_notes(Stored::Json("null")).ok().map(|(notes, _)| notes);
        let notes = read(self.notes.map(|notes| *notes), |stored| upgrader.read_notes(stored))?
            .or_else(|| setup.as_ref().and_then(|_| from_null()));
        Ok(JsonLine {
            game: self.game,
            setup: Some(setup.map(Box::new)),
            notes: notes.map(Box::new),
            seq: self.seq,
            time: self.time,
            event: read(self.event, |stored| upgrader.read_event(stored, time))?,
            unplayed: read(self.unplayed.map(|unplayed| *unplayed), |stored| upgrader.read_unplayed(stored))?
                .map(|unplayed| Box::new(StoredInputs(unplayed))),
            unfinished: self.unfinished,
            end: self.end,
            tabletape: self.tabletape,
        })
    }
}

fn read<T>(
    text: Option<Box<RawValue>>,
    decode: impl FnOnce(Stored<'_>) -> Decoded<T>,
) -> Result<Option<T>, String> {
    match text.map(|text| decode(Stored::Json(text.get()))) {
        None => Ok(None),
        Some(Ok((value, _))) => Ok(Some(value)),
        Some(Err(Undecodable::Invalid(cause))) => Err(cause),
        Some(Err(Undecodable::CutShort)) => Err("a value is cut short".to_owned()),
    }
}
