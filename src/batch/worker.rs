//! A job with its type erased, so that the code for threads and files is compiled once for all jobs.

use std::sync::Mutex;

use super::feed::{self, Flow, Folded, Listener};
use super::job::{Job, Part};
use super::ordered_pool::{Step, Turn};
use crate::batch::threads::lock;
use crate::kernel::{Bug, Ending, Heading, Misfit, Reducer, Rules, Stamp};
use crate::log::{BinaryRecords, Recorded, Records};
use crate::text::error::{Error, Result};
use crate::text::{Notated, Problem, TextPosition};

/// A job that holds more output than this waits for its turn, and hands it over.
const MOST_HELD: usize = 3 << 20;

/// A job at work on one piece of a file.
pub(super) trait Worker<R: Rules>: Listener<R> {
    fn wants(&mut self, heading: &Heading<'_, R>) -> bool;

    fn simulate(&mut self, heading: &Heading<'_, R>, inputs: &[R::Input]) -> Result<Flow>;

    fn room_for_stored(&mut self) -> Option<&mut Recorded<R>>;

    fn fold(&mut self, heading: &Heading<'_, R>, records: &mut dyn Records<R>) -> Result<Folded>;

    fn fold_binary(&mut self, heading: &Heading<'_, R>, records: &mut BinaryRecords<'_, R>)
    -> Result<Folded>;

    /// Called after the simulation of a game that was read from text. `position` tells where in the text the
    /// nth input is.
    fn locate(&mut self, advice: Option<&str>, position: &mut dyn FnMut(usize) -> Option<TextPosition>);

    fn survives_misfit(&self) -> bool {
        false
    }

    /// Takes a warning, or the problem of a game that cannot be read.
    fn report(&mut self, problem: Problem);

    /// Hands over the output so far. Returns false if no more is wanted.
    fn flush(&mut self) -> bool;
}

/// Gives each piece of work its worker.
pub(super) trait Workers<R: Rules>: Sync {
    fn start<'a>(&'a self, turn: Turn<'a>) -> Box<dyn Worker<R> + 'a>;

    fn write_much(&self) -> bool;

    /// Hands over a problem of the file as a whole.
    fn report_alone(&self, problem: &Problem) -> Result<()>;
}

type Consumer<'a, T> = Mutex<&'a mut (dyn FnMut(Part<T>) -> Result<()> + Send)>;

/// How to make jobs, and where their output goes.
pub(super) struct Jobs<'a, J, T> {
    pub(super) new_job: &'a (dyn Fn() -> J + Sync),
    pub(super) consume: Consumer<'a, T>,
    pub(super) skip_unreadable: bool,
}

impl<R: Notated, J: Job<R>> Workers<R> for Jobs<'_, J, J::Output> {
    fn start<'a>(&'a self, turn: Turn<'a>) -> Box<dyn Worker<R> + 'a> {
        Box::new(RunningJob { job: (self.new_job)(), games: 0, problems: Vec::new(), turn, jobs: self })
    }

    fn write_much(&self) -> bool {
        (self.new_job)().writes_much()
    }

    fn report_alone(&self, problem: &Problem) -> Result<()> {
        lock(&self.consume)(Part {
            output: (self.new_job)().take(),
            games: 0,
            problems: vec![problem.clone()],
        })
    }
}

struct RunningJob<'a, 'c, J, T> {
    job: J,
    games: u64,
    problems: Vec<Problem>,
    turn: Turn<'a>,
    jobs: &'a Jobs<'c, J, T>,
}

impl<R: Notated, J: Job<R>> Worker<R> for RunningJob<'_, '_, J, J::Output> {
    fn wants(&mut self, heading: &Heading<'_, R>) -> bool {
        let is_wanted = self.job.wants(heading);
        self.games += u64::from(!is_wanted);
        is_wanted
    }

    fn simulate(&mut self, heading: &Heading<'_, R>, inputs: &[R::Input]) -> Result<Flow> {
        if !self.job.wants_played(heading, inputs) {
            self.games += 1;
            return self.take_bug().map_or(Ok(Flow::Continue), Err).map_err(Error::in_game(heading.number));
        }
        match J::INLINE_IN_ENGINE {
            true => feed::simulate(heading, inputs, self),
            false => feed::simulate_any(heading, inputs, self),
        }
        .map_err(Error::in_game(heading.number))
    }

    fn room_for_stored(&mut self) -> Option<&mut Recorded<R>> {
        self.job.room_for_stored()
    }

    fn fold(&mut self, heading: &Heading<'_, R>, records: &mut dyn Records<R>) -> Result<Folded> {
        feed::fold(heading, records, self as &mut dyn Listener<R>)
    }

    fn fold_binary(
        &mut self,
        heading: &Heading<'_, R>,
        records: &mut BinaryRecords<'_, R>,
    ) -> Result<Folded> {
        if J::INLINE_IN_FOLD { feed::fold(heading, records, self) } else { self.fold(heading, records) }
    }

    fn locate(&mut self, advice: Option<&str>, position: &mut dyn FnMut(usize) -> Option<TextPosition>) {
        self.job.locate(advice, position);
    }

    fn survives_misfit(&self) -> bool {
        self.job.survives_misfit()
    }

    fn report(&mut self, problem: Problem) {
        if problem.is_failure() && !self.jobs.skip_unreadable {
            self.job.unreadable(&problem);
        }
        self.problems.push(problem);
    }

    #[inline(never)]
    fn flush(&mut self) -> bool {
        let (games, problems) = (std::mem::take(&mut self.games), std::mem::take(&mut self.problems));
        let part = Part { output: self.job.take(), games, problems };
        self.turn.wait_for(Step::Output)
            && (lock(&self.jobs.consume))(part).map_err(|error| self.turn.stop(Some(error))).is_ok()
    }
}

impl<R: Notated, J: Job<R>> Listener<R> for RunningJob<'_, '_, J, J::Output> {
    #[inline(always)]
    fn wants_more(&mut self) -> bool {
        self.job.held() <= MOST_HELD || self.flush()
    }

    #[inline]
    fn stores_inputs(&self) -> bool {
        self.job.stores_inputs()
    }

    #[inline]
    fn take_bug(&mut self) -> Option<Bug> {
        self.job.take_bug()
    }

    fn misfit(
        &mut self,
        heading: &Heading<'_, R>,
        stamp: Stamp,
        event: &R::Event,
        _misfit: &Misfit,
        _state: &R::State,
    ) {
        self.job.misfit(heading, stamp, event);
    }

    fn cut_short(&mut self, heading: &Heading<'_, R>) {
        self.job.cut_short(heading);
    }
}

impl<R: Rules, J: Job<R>> Reducer<R> for RunningJob<'_, '_, J, J::Output> {
    #[inline]
    fn begin(&mut self, heading: &Heading<'_, R>, state: &R::State) {
        self.job.begin(heading, state);
    }

    #[inline(always)]
    fn event(&mut self, stamp: Stamp, event: &R::Event, state: &R::State) {
        self.job.event(stamp, event, state);
    }

    #[inline]
    fn end(&mut self, heading: &Heading<'_, R>, ending: &Ending<'_, R>, state: &R::State) {
        self.games += 1;
        self.job.end(heading, ending, state);
    }
}
