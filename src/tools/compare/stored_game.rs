//! One game of a comparison, whose records can be read however it was set aside.

use std::collections::VecDeque;

use crate::batch::{Listener, fold, simulate};
use crate::kernel::{Ending, Heading, Misfit, Reducer, Rules, Simulation, Stamp, caught};
use crate::log::{BinaryRecords, GameStart, Record, Recorded, Records};
use crate::text::error::{Error, Result};

pub(crate) struct StoredGame<'a, R: Rules> {
    pub(super) file: &'a str,
    pub(crate) start: GameStart<R>,
    pub(crate) settings: &'a R::Settings,
    pub(crate) records: StoredRecords<'a, R>,
    /// How the game ends, if it has just been played, so that nobody need read it to its end for that.
    pub(super) end: Option<(&'a Ending<'a, R>, &'a R::State)>,
}

impl<'a, R: Rules> StoredGame<'a, R> {
    pub(super) fn in_memory(
        file: &'a str,
        heading: &Heading<'a, R>,
        recorded: &'a Recorded<R>,
    ) -> StoredGame<'a, R> {
        StoredGame {
            file,
            start: GameStart {
                number: heading.number,
                setup: heading.setup.clone(),
                notes: heading.notes.clone(),
            },
            settings: heading.settings,
            records: StoredRecords::InMemory { events: recorded.events.iter(), unplayed: &recorded.unplayed },
            end: None,
        }
    }

    /// Shows the whole game to `listener`. None of its records may have been read.
    pub(super) fn feed(mut self, listener: &mut impl Listener<R>) -> Result<()> {
        let heading = self.start.heading(self.settings);
        match &mut self.records {
            StoredRecords::Played(played) => {
                simulate(&heading, &played.inputs, listener).map(drop).map_err(Error::in_game(heading.number))
            }
            records => fold(&heading, records, listener).map(drop),
        }
        .map_err(|error| error.in_file(self.file))
    }
}

pub(crate) enum StoredRecords<'a, R: Rules> {
    /// A game's encoded records, then the impossible event that it stops at, if there is one.
    Encoded {
        records: Box<BinaryRecords<'a, R>>,
        impossible: Option<(Stamp, R::Event)>,
        has_ended: bool,
    },
    InMemory {
        events: std::slice::Iter<'a, (Stamp, R::Event)>,
        unplayed: &'a [R::Input],
    },
    Played(Box<Played<'a, R>>),
}

impl<'a, R: Rules> StoredRecords<'a, R> {
    pub(super) fn played(
        file: &'a str,
        heading: &Heading<'_, R>,
        inputs: Vec<R::Input>,
    ) -> Result<StoredRecords<'a, R>> {
        let (game, mut ahead) = (heading.number, Ahead(VecDeque::new()));
        let started = caught(|| Simulation::new(heading.setup, heading.settings))
            .map_err(|bug| bug.at(0))
            .and_then(|mut simulation| simulation.guarded(|new| new.start(&mut ahead)).map(|()| simulation));
        let simulation = started.map_err(|bug| Error::in_game(game)(bug).in_file(file))?;
        Ok(StoredRecords::Played(Box::new(Played { file, game, simulation, inputs, read: 0, ahead })))
    }
}

impl<R: Rules> Records<R> for StoredRecords<'_, R> {
    #[inline]
    fn next_record(&mut self) -> Result<Record<R>> {
        match self {
            StoredRecords::Encoded { has_ended: true, .. } => Ok(Record::End { unplayed: Vec::new() }),
            StoredRecords::Encoded { records, impossible, has_ended } => {
                let record = (records.as_mut() as &mut dyn Records<R>).next_record()?;
                *has_ended = matches!(record, Record::End { .. });
                Ok(impossible
                    .take_if(|_| *has_ended)
                    .map_or(record, |(stamp, event)| Record::Event(stamp, event)))
            }
            StoredRecords::InMemory { events, unplayed } => Ok(match events.next() {
                Some((stamp, event)) => Record::Event(*stamp, event.clone()),
                None => Record::End { unplayed: unplayed.to_vec() },
            }),
            StoredRecords::Played(played) => played.next_record(),
        }
    }

    fn impossible_event(&self, seq: u64, misfit: Misfit) -> Error {
        Error::Request(format!("event {seq} cannot happen: {misfit}"))
    }
}

/// A game that is played only as far as its records are read.
pub(crate) struct Played<'a, R: Rules> {
    file: &'a str,
    game: u64,
    simulation: Simulation<R>,
    /// The game's inputs, and how many of them the engine has read.
    inputs: Vec<R::Input>,
    read: usize,
    ahead: Ahead<R>,
}

/// The events that the engine has given, and nobody has read yet.
struct Ahead<R: Rules>(VecDeque<(Stamp, R::Event)>);

impl<R: Rules> Reducer<R> for Ahead<R> {
    fn event(&mut self, stamp: Stamp, event: &R::Event, _state: &R::State) {
        self.0.push_back((stamp, event.clone()));
    }
}

impl<R: Rules> Played<'_, R> {
    fn next_record(&mut self) -> Result<Record<R>> {
        if self.ahead.0.is_empty() {
            let mut unread = &self.inputs[self.read..];
            let stepped =
                self.simulation.step_until(&mut unread, &mut self.ahead, |ahead| !ahead.0.is_empty());
            self.read = self.inputs.len() - unread.len();
            stepped.map_err(|bug| Error::in_game(self.game)(bug).in_file(self.file))?;
        }
        Ok(match self.ahead.0.pop_front() {
            Some((stamp, event)) => Record::Event(stamp, event),
            None => Record::End { unplayed: self.inputs[self.read..].to_vec() },
        })
    }
}
