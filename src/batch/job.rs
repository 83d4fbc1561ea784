//! What a reducer adds in order to run on one thread of a batch.

use std::ops::DerefMut;

use crate::error::Result;
use crate::input::{Problem, TextPosition};
use crate::kernel::{Ending, Game, Heading, Reducer, Rules, Simulation, Stamp};

/// A reducer whose output is handed over in pieces. Each block of games gets a fresh one.
pub(crate) trait Job<R: Rules>: Reducer<R> {
    type Output;

    /// Hands over what has been made since the last call.
    fn take(&mut self) -> Self::Output;

    /// How many bytes `take` would hand over. It keeps memory bounded in a game of any length.
    #[inline]
    fn held(&self) -> usize {
        0
    }

    /// A game could not be read, and the file goes on.
    fn unreadable(&mut self, _problem: &Problem) {}

    /// A stored event does not fit the state. The file ends here, with an error.
    fn misfit(&mut self, _heading: &Heading<'_, R>, _stamp: Stamp, _event: &R::Event) {}

    /// The game that has just ended, as its text gave it.
    fn keep(&mut self, _game: Game<R>) {}

    /// The game that has just ended was read from text; `position` tells where its nth input is.
    fn locate(&mut self, _position: &mut dyn FnMut(usize) -> Option<TextPosition>) {}
}

/// One piece of a batch's output.
pub(crate) struct Part<T> {
    pub(crate) output: T,
    /// The warnings and unreadable games met on the way.
    pub(crate) problems: Vec<Problem>,
}

/// A job, and the way out for what it makes.
pub(crate) struct Outlet<'a, J, T> {
    pub(crate) job: J,
    pub(crate) problems: Vec<Problem>,
    send: &'a mut dyn FnMut(Part<T>) -> Result<()>,
}

impl<'a, J, T> Outlet<'a, J, T> {
    const MOST_HELD: usize = 2 << 20;

    pub(crate) fn new(job: J, send: &'a mut dyn FnMut(Part<T>) -> Result<()>) -> Outlet<'a, J, T> {
        Outlet { job, problems: Vec::new(), send }
    }

    #[inline(always)]
    pub(crate) fn flush_if_full<R: Rules>(&mut self) -> Result<()>
    where
        J: Job<R, Output = T>,
    {
        if self.job.held() > Self::MOST_HELD { self.flush() } else { Ok(()) }
    }

    pub(crate) fn flush<R: Rules>(&mut self) -> Result<()>
    where
        J: Job<R, Output = T>,
    {
        (self.send)(Part { output: self.job.take(), problems: std::mem::take(&mut self.problems) })
    }

    /// Runs the engine on one game.
    #[inline]
    pub(crate) fn simulate<R: Rules>(
        &mut self,
        heading: &Heading<'_, R>,
        mut inputs: &[R::Input],
    ) -> Result<()>
    where
        J: Job<R, Output = T>,
    {
        let mut simulation = Simulation::<R>::new(heading.setup, heading.settings);
        self.job.begin(heading, simulation.state());
        simulation.start(&mut self.job);
        while simulation.step(&mut inputs, &mut self.job) {
            self.flush_if_full()?;
        }
        self.job.end(heading, &simulation.ending(inputs), simulation.state());
        self.flush_if_full()
    }
}

/// A job with no output, around a borrowed reducer that keeps its own results.
pub(crate) struct Plain<D>(pub(crate) D);

impl<R: Rules, D: DerefMut<Target: Reducer<R>>> Reducer<R> for Plain<D> {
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

impl<R: Rules, D: DerefMut<Target: Reducer<R>>> Job<R> for Plain<D> {
    type Output = ();

    fn take(&mut self) {}
}
