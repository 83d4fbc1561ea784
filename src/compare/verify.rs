//! Checking stored events against a fresh simulation.

use super::events::{Timed, event_line};
use crate::batch::Job;
use crate::kernel::{Ending, Heading, InputRecovery, Reducer, Rules, Simulation, Stamp};
use crate::words::count;

/// The first point at which a game's log is not what the rules give.
#[derive(Clone, Debug)]
pub(crate) struct Mismatch {
    game: u64,
    seq: u64,
    expected: String,
    stored: String,
}

impl Mismatch {
    #[cold]
    fn of<R: Rules>(game: u64, seq: u64, expected: Option<&Timed<R>>, stored: &Timed<R>) -> Mismatch {
        let expected = expected.map_or("nothing: the game has ended".to_owned(), event_line::<R>);
        Mismatch { game, seq, expected, stored: event_line::<R>(stored) }
    }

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
    /// `None` once the game in hand has a mismatch.
    simulation: Option<Simulation<R>>,
    recovery: InputRecovery<R>,
    stored: Vec<Timed<R>>,
    fresh: Fresh<R>,
    game: u64,
    matched: u64,
    verified: Verified,
}

/// The engine's events that are still to be compared.
struct Fresh<R: Rules> {
    events: Vec<Timed<R>>,
}

impl<R: Rules> Reducer<R> for Fresh<R> {
    #[inline]
    fn event(&mut self, stamp: Stamp, event: &R::Event, _state: &R::State) {
        self.events.push((stamp.time, event.clone()));
    }
}

impl<R: Rules> Verifier<R> {
    pub(crate) fn new() -> Verifier<R> {
        Verifier {
            simulation: None,
            recovery: InputRecovery::new(),
            stored: Vec::new(),
            fresh: Fresh { events: Vec::new() },
            game: 0,
            matched: 0,
            verified: Verified::default(),
        }
    }

    #[inline]
    fn store(&mut self, stamp: Stamp, event: &R::Event) {
        if self.stored.last().is_some_and(|(time, _)| *time != stamp.time) {
            self.compare_instant(&[]);
        }
        self.recovery.push(stamp.time, event);
        self.stored.push((stamp.time, event.clone()));
    }

    /// Compares the stored events in hand, and returns how many inputs the engine left unread.
    fn compare_instant(&mut self, unplayed: &[R::Input]) -> usize {
        self.recovery.close_instant();
        self.recovery.inputs.extend_from_slice(unplayed);
        let mut inputs = self.recovery.inputs.as_slice();
        if let Some(simulation) = &mut self.simulation {
            while self.fresh.events.len() < self.stored.len() && simulation.step(&mut inputs, &mut self.fresh)
            {
            }
            let same = self
                .stored
                .iter()
                .zip(&self.fresh.events)
                .take_while(|(stored, fresh)| stored == fresh)
                .count();
            self.matched += same as u64;
            if same < self.stored.len() {
                self.verified.mismatches.push(Mismatch::of::<R>(
                    self.game,
                    self.matched,
                    self.fresh.events.get(same),
                    &self.stored[same],
                ));
                self.simulation = None;
            } else if same == self.fresh.events.len() {
                self.fresh.events.clear();
            } else {
                self.fresh.events.drain(..same);
            }
        }
        let unread = if self.simulation.is_some() { inputs.len() } else { 0 };
        if InputRecovery::<R>::HAS_INPUTS {
            self.recovery.inputs.drain(..self.recovery.inputs.len() - unread);
        }
        self.stored.clear();
        unread
    }
}

impl<R: Rules> Reducer<R> for Verifier<R> {
    fn begin(&mut self, heading: &Heading<'_, R>, _state: &R::State) {
        self.recovery.clear();
        self.fresh.events.clear();
        (self.game, self.matched) = (heading.number, 0);
        self.simulation.insert(Simulation::new(heading.setup, heading.settings)).start(&mut self.fresh);
    }

    #[inline]
    fn event(&mut self, stamp: Stamp, event: &R::Event, _state: &R::State) {
        self.store(stamp, event);
    }

    fn end(&mut self, _heading: &Heading<'_, R>, ending: &Ending<'_, R>, _state: &R::State) {
        let unread = self.compare_instant(ending.unplayed);
        if self.simulation.is_some() && ending.finished && unread != ending.unplayed.len() {
            let [expected, stored] =
                [unread, ending.unplayed.len()].map(|inputs| count(inputs as u64, "unplayed input"));
            self.verified.mismatches.push(Mismatch { game: self.game, seq: self.matched, expected, stored });
        }
        self.verified.games += 1;
        self.verified.events += self.matched;
    }
}

impl<R: Rules> Job<R> for Verifier<R> {
    type Output = Verified;

    const INLINE_IN_FOLD: bool = true;

    fn take(&mut self) -> Verified {
        std::mem::take(&mut self.verified)
    }

    fn misfit(&mut self, _heading: &Heading<'_, R>, stamp: Stamp, event: &R::Event) {
        self.store(stamp, event);
        self.compare_instant(&[]);
    }
}
