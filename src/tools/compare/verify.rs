//! Checking stored events against a fresh simulation.

use super::events::{Timed, event_line};
use crate::batch::Job;
use crate::kernel::{
    Bug, Ending, Heading, InputRecovery, Reducer, Rules, Simulation, Stamp, Time, recover_instant,
};
use crate::text::words::count;

/// The first point at which a game's log is not what the rules give.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mismatch {
    /// The game's number.
    pub game: u64,
    /// The event's number in it.
    pub seq: u64,
    /// What the rules give there, on one line.
    pub expected: String,
    /// What the log has.
    pub stored: String,
}

impl Mismatch {
    pub(crate) fn describe(&self) -> String {
        format!(
            "  game {}, event {}:\n    expected  {}\n    stored    {}\n",
            self.game, self.seq, self.expected, self.stored
        )
    }
}

#[derive(Default)]
pub(crate) struct Verified {
    pub(crate) games: u64,
    pub(crate) events: u64,
    pub(crate) mismatches: Vec<Mismatch>,
}

/// Runs the engine one instant behind the log, because inputs can be recovered only from a whole
/// instant. It holds just that instant, however long the game is.
pub(crate) struct Verifier<R: Rules> {
    engine: Engine<R>,
    /// The stored events of the latest instant, and its time.
    instant: Vec<R::Event>,
    now: Time,
    verified: Verified,
    /// Whether a file goes on after an event that cannot happen, if that shows as a mismatch.
    goes_on: bool,
    has_mismatch_at_misfit: bool,
}

/// A fresh simulation of the game in hand.
struct Engine<R: Rules> {
    /// The simulation is dropped once the game has a mismatch.
    simulation: Option<Simulation<R>>,
    /// The inputs that have been recovered, and how many of them the engine has read.
    inputs: Vec<R::Input>,
    inputs_read: usize,
    fresh: FreshEvents<R>,
    game: u64,
    matched: u64,
    mismatch: Option<Mismatch>,
    bug: Option<Bug>,
}

/// The engine's latest events, and how many of them have been compared.
struct FreshEvents<R: Rules> {
    events: Vec<Timed<R>>,
    compared: usize,
}

impl<R: Rules> Reducer<R> for FreshEvents<R> {
    #[inline(always)]
    fn event(&mut self, stamp: Stamp, event: &R::Event, _state: &R::State) {
        self.events.push((stamp.time, event.clone()));
    }
}

impl<R: Rules> Engine<R> {
    /// Checks that this is the engine's next event.
    #[inline(always)]
    fn expect(&mut self, time: Time, stored: &R::Event) {
        if self.fresh.compared == self.fresh.events.len() {
            self.step();
        }
        match self.fresh.events.get(self.fresh.compared) {
            Some((fresh_time, fresh)) if *fresh_time == time && fresh == stored => {
                self.fresh.compared += 1;
                self.matched += 1;
            }
            _ => self.disagree(time, stored),
        }
    }

    /// Runs until there are new events, or the game is over.
    #[inline(never)]
    fn step(&mut self) {
        self.fresh.events.clear();
        self.fresh.compared = 0;
        if let Some(simulation) = &mut self.simulation {
            let mut unread = &self.inputs[self.inputs_read..];
            // Without inputs to wait for, the engine may run ahead, which saves calls.
            let wanted = if InputRecovery::<R>::HAS_INPUTS { 1 } else { 64 };
            let stepped =
                simulation.step_until(&mut unread, &mut self.fresh, |fresh| fresh.events.len() >= wanted);
            self.inputs_read = self.inputs.len() - unread.len();
            if let Err(bug) = stepped {
                (self.bug, self.simulation) = (Some(bug), None);
            }
        }
    }

    #[cold]
    fn disagree(&mut self, time: Time, stored: &R::Event) {
        if self.simulation.take().is_some() {
            let expected = self.fresh.events.get(self.fresh.compared);
            let expected = expected.map_or("nothing: the game has ended".to_owned(), event_line::<R>);
            let stored = event_line::<R>(&(time, stored.clone()));
            self.mismatch = Some(Mismatch { game: self.game, seq: self.matched, expected, stored });
            self.fresh.compared = self.fresh.events.len();
        }
    }
}

impl<R: Rules> Verifier<R> {
    pub(crate) fn new() -> Verifier<R> {
        let engine = Engine {
            simulation: None,
            inputs: Vec::new(),
            inputs_read: 0,
            fresh: FreshEvents { events: Vec::new(), compared: 0 },
            game: 0,
            matched: 0,
            mismatch: None,
            bug: None,
        };
        Verifier {
            engine,
            instant: Vec::new(),
            now: Time::ZERO,
            verified: Verified::default(),
            goes_on: false,
            has_mismatch_at_misfit: false,
        }
    }

    pub(crate) fn going_on() -> Verifier<R> {
        Verifier { goes_on: true, ..Verifier::new() }
    }

    #[inline(always)]
    fn store(&mut self, time: Time, event: &R::Event) {
        if !InputRecovery::<R>::HAS_INPUTS {
            return self.engine.expect(time, event);
        }
        if time != self.now {
            self.compare_instant(&[]);
            self.now = time;
        }
        self.instant.push(event.clone());
    }

    fn compare_instant(&mut self, unplayed: &[R::Input]) {
        let engine = &mut self.engine;
        if engine.inputs_read == engine.inputs.len() || engine.simulation.is_none() {
            engine.inputs.clear();
            engine.inputs_read = 0;
        }
        if !self.instant.is_empty() {
            recover_instant::<R>(self.now, &self.instant, &mut engine.inputs);
        }
        if !unplayed.is_empty() {
            engine.inputs.extend_from_slice(unplayed);
        }
        self.instant.iter().for_each(|stored| engine.expect(self.now, stored));
        self.instant.clear();
    }
}

impl<R: Rules> Reducer<R> for Verifier<R> {
    fn begin(&mut self, heading: &Heading<'_, R>, _state: &R::State) {
        let engine = &mut self.engine;
        engine.inputs.clear();
        engine.fresh.events.clear();
        (engine.inputs_read, engine.fresh.compared, engine.game, engine.matched) = (0, 0, heading.number, 0);
        engine.simulation.insert(Simulation::new(heading.setup, heading.settings)).start(&mut engine.fresh);
    }

    #[inline(always)]
    fn event(&mut self, stamp: Stamp, event: &R::Event, _state: &R::State) {
        self.store(stamp.time, event);
    }

    fn end(&mut self, _heading: &Heading<'_, R>, ending: &Ending<'_, R>, _state: &R::State) {
        self.compare_instant(ending.unplayed);
        let engine = &mut self.engine;
        // A log that stops early may have been left by an engine that stalls there.
        if !ending.finished && engine.fresh.compared == engine.fresh.events.len() {
            engine.step();
        }
        let unread = engine.inputs.len() - engine.inputs_read;
        if engine.simulation.is_some() && ending.finished && unread != ending.unplayed.len() {
            let [expected, stored] =
                [unread, ending.unplayed.len()].map(|inputs| count(inputs as u64, "unplayed input"));
            engine.mismatch = Some(Mismatch { game: engine.game, seq: engine.matched, expected, stored });
        }
        self.verified.mismatches.extend(engine.mismatch.take());
        self.verified.games += 1;
        self.verified.events += engine.matched;
    }
}

impl<R: Rules> Job<R> for Verifier<R> {
    type Output = Verified;

    const INLINE_IN_FOLD: bool = true;

    fn take_bug(&mut self) -> Option<Bug> {
        self.engine.bug.take()
    }

    fn take(&mut self) -> Verified {
        // A mismatch is handed over at once, since the current game may never end if its log is damaged.
        self.verified.mismatches.extend(self.engine.mismatch.take());
        std::mem::take(&mut self.verified)
    }

    fn misfit(&mut self, _heading: &Heading<'_, R>, stamp: Stamp, event: &R::Event) {
        self.store(stamp.time, event);
        self.compare_instant(&[]);
        self.has_mismatch_at_misfit = self.engine.simulation.is_none();
        self.verified.mismatches.extend(self.engine.mismatch.take());
        self.verified.games += 1;
    }

    fn survives_misfit(&self) -> bool {
        self.goes_on && self.has_mismatch_at_misfit
    }
}
