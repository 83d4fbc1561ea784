//! What a reducer adds in order to run on one thread of a batch.

use std::ops::DerefMut;

use crate::kernel::{Bug, Ending, Heading, Reducer, Rules, Stamp};
use crate::log::{Encoded, Encoder, LogFormat, Recorded};
use crate::text::{Problem, TextPosition};

/// A reducer whose output is handed over in pieces. Each block of games gets a fresh one.
pub(crate) trait Job<R: Rules>: Reducer<R> {
    type Output;

    /// Whether the job gets a copy of the engine with its own code inlined. Each copy lengthens the
    /// build, so only jobs that do very little for each event ask for one.
    const INLINE_IN_ENGINE: bool = false;
    /// Whether the job gets its own inlined copy of the loop that folds a binary replay.
    const INLINE_IN_FOLD: bool = false;

    /// Whether the job looks at states, so that a seat's view of each must be made for it.
    const NEEDS_STATES: bool = true;

    /// Whether its output can be a hundred times as long as the games' text. It then gets short blocks,
    /// since a thread that holds too much output must wait.
    fn writes_much(&self) -> bool {
        false
    }

    /// Whether to play this game. If not, the job hears no more of it.
    #[inline]
    fn wants(&mut self, _heading: &Heading<'_, R>) -> bool {
        true
    }

    /// Shows the job a game that is about to be simulated. If it returns false, the game is not.
    #[inline]
    fn wants_played(&mut self, _heading: &Heading<'_, R>, _inputs: &[R::Input]) -> bool {
        true
    }

    /// Where to put the stored events of a game that is about to be played again, if the job wants them.
    fn room_for_stored(&mut self) -> Option<&mut Recorded<R>> {
        None
    }

    /// As [`Listener::stores_inputs`](super::Listener::stores_inputs).
    #[inline]
    fn stores_inputs(&self) -> bool {
        false
    }

    /// As [`Listener::take_bug`](super::Listener::take_bug).
    #[inline]
    fn take_bug(&mut self) -> Option<Bug> {
        None
    }

    /// Hands over what has been made since the last call.
    fn take(&mut self) -> Self::Output;

    /// How many bytes `take` would hand over. Past a limit they are taken, even in the middle of a game.
    #[inline]
    fn held(&self) -> usize {
        0
    }

    /// Called for a game that could not be read, when the file goes on after it.
    fn unreadable(&mut self, _problem: &Problem) {}

    /// Called when a stored event does not fit the state. The file ends there, with an error.
    fn misfit(&mut self, _heading: &Heading<'_, R>, _stamp: Stamp, _event: &R::Event) {}

    /// Whether the file goes on after that event's game, with the error as a problem.
    fn survives_misfit(&self) -> bool {
        false
    }

    /// Called when the rest of a stored game cannot be read. The file ends there, with an error.
    fn cut_short(&mut self, _heading: &Heading<'_, R>) {}

    /// Called after a game that was read from text. `advice` is the reader's hint on why a move may be
    /// illegal, and `position` tells where in the text the nth input is.
    fn locate(&mut self, _advice: Option<&str>, _position: &mut dyn FnMut(usize) -> Option<TextPosition>) {}
}

/// One piece of a batch's output.
pub(crate) struct Part<T> {
    pub(crate) output: T,
    /// How many readable games have ended in it, whether the job wanted them or not.
    pub(crate) games: u64,
    /// The warnings and unreadable games met on the way.
    pub(crate) problems: Vec<Problem>,
}

impl<T> Part<T> {
    /// How many games could not be read.
    pub(crate) fn unreadable(&self) -> u64 {
        self.problems.iter().filter(|problem| problem.is_failure()).count() as u64
    }
}

impl<R: Rules> Job<R> for Encoder {
    type Output = Encoded;

    const INLINE_IN_ENGINE: bool = true;
    const NEEDS_STATES: bool = false;

    fn writes_much(&self) -> bool {
        self.format == LogFormat::Jsonl
    }

    fn stores_inputs(&self) -> bool {
        true
    }

    fn take(&mut self) -> Encoded {
        self.take_encoded()
    }

    #[inline]
    fn held(&self) -> usize {
        self.bytes().len()
    }
}

/// The job that plays no game.
pub(super) struct Unplayed;

impl<R: Rules> Reducer<R> for Unplayed {}

impl<R: Rules> Job<R> for Unplayed {
    type Output = ();

    fn wants(&mut self, _heading: &Heading<'_, R>) -> bool {
        false
    }

    fn take(&mut self) {}
}

/// A job with no output, around a borrowed reducer that keeps its own results.
pub(crate) struct Borrowed<D>(pub(crate) D);

impl<R: Rules, D: DerefMut<Target: Reducer<R>>> Reducer<R> for Borrowed<D> {
    fn begin(&mut self, heading: &Heading<'_, R>, state: &R::State) {
        self.0.begin(heading, state);
    }

    #[inline]
    fn event(&mut self, stamp: Stamp, event: &R::Event, state: &R::State) {
        self.0.event(stamp, event, state);
    }

    fn end(&mut self, heading: &Heading<'_, R>, ending: &Ending<'_, R>, state: &R::State) {
        self.0.end(heading, ending, state);
    }
}

impl<R: Rules, D: DerefMut<Target: Reducer<R>>> Job<R> for Borrowed<D> {
    type Output = ();

    fn take(&mut self) {}
}
