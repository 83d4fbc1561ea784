//! Threads that work side by side, and take some steps in order.
//!
//! Each piece of work has a number. A thread does most of its piece alone, but takes each [`Step`]
//! only after every earlier piece has passed it. Nothing is queued, so memory depends only on the
//! number of threads.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, PoisonError};

use super::feed::Flow;
use crate::batch::threads::{self, lock};
use crate::kernel::caught;
use crate::text::error::{Error, Result};

/// The steps that pieces of work must take in order.
#[derive(Clone, Copy)]
pub(super) enum Step {
    /// Taking the next part of the input.
    Read,
    /// Settling whatever depends on the pieces before.
    Join,
    /// Handing over output.
    Output,
}

const STEPS: [Step; 3] = [Step::Read, Step::Join, Step::Output];

#[derive(Default)]
struct Pool {
    progress: Mutex<Progress>,
    step_passed: [Condvar; STEPS.len()],
}

#[derive(Default)]
struct Progress {
    /// How many pieces have passed each step.
    passed: [u64; STEPS.len()],
    is_stopped: bool,
    error: Option<Error>,
}

impl Pool {
    fn stop(&self, error: Option<Error>) {
        let mut progress = lock(&self.progress);
        if !std::mem::replace(&mut progress.is_stopped, true) {
            progress.error = error;
        }
        self.step_passed.iter().for_each(Condvar::notify_all);
    }
}

/// Stops the pool when a thread leaves, even by a panic, so that no other waits for it.
struct StopOnExit<'a>(&'a Pool);

impl Drop for StopOnExit<'_> {
    fn drop(&mut self) {
        self.0.stop(None);
    }
}

/// The place of one piece of work among the others.
#[derive(Clone, Copy)]
pub(super) struct Turn<'a> {
    pool: &'a Pool,
    number: u64,
}

impl Turn<'_> {
    /// Waits until every earlier piece has passed `step`. Returns false if the pool has stopped.
    #[must_use]
    pub(super) fn wait_for(self, step: Step) -> bool {
        let is_early =
            |progress: &mut Progress| progress.passed[step as usize] < self.number && !progress.is_stopped;
        let waited = self.pool.step_passed[step as usize].wait_while(lock(&self.pool.progress), is_early);
        !waited.unwrap_or_else(PoisonError::into_inner).is_stopped
    }

    /// Lets the next piece take `step`. Passing a step twice changes nothing.
    pub(super) fn pass(self, step: Step) {
        if self.wait_for(step) {
            let passed = &mut lock(&self.pool.progress).passed[step as usize];
            *passed = (self.number + 1).max(*passed);
        }
        self.pool.step_passed[step as usize].notify_all();
    }

    /// Runs `action` as this piece's `step`. Returns `None` if the pool has stopped.
    pub(super) fn take<T>(self, step: Step, action: impl FnOnce() -> T) -> Option<T> {
        let value = self.wait_for(step).then(action);
        self.pass(step);
        value
    }

    /// Stops the pool once the earlier pieces have handed over their output. If one of them fails, its error
    /// is reported instead of this one.
    pub(super) fn stop(self, error: Option<Error>) {
        if self.wait_for(Step::Output) {
            self.pool.stop(error);
        }
    }
}

/// Runs `work` on piece after piece, until it stops or fails. The output, and which error is
/// returned, are the same for any number of threads.
pub(super) fn run(threads: usize, work: &(dyn Fn(Turn<'_>) -> Result<Flow> + Sync)) -> Result<()> {
    let (pool, next_number) = (Pool::default(), AtomicU64::new(0));
    threads::run_on(threads, &|| {
        let _stop = StopOnExit(&pool);
        loop {
            let turn = Turn { pool: &pool, number: next_number.fetch_add(1, Ordering::Relaxed) };
            match caught(|| work(turn)).unwrap_or_else(|panic| Err(panic.into())) {
                Ok(Flow::Continue) => STEPS.into_iter().for_each(|step| turn.pass(step)),
                ended => return turn.stop(ended.err()),
            }
        }
    });
    lock(&pool.progress).error.take().map_or(Ok(()), Err)
}

/// The results of `make` for each index below `count`, in order; or the error of the lowest index.
pub(crate) fn try_map<T: Send>(
    threads: usize,
    count: usize,
    make: impl Fn(usize) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let results = Mutex::new(Vec::new());
    let work = |turn: Turn<'_>| {
        if turn.number >= count as u64 {
            return Ok(Flow::Stop);
        }
        let result = make(turn.number as usize)?;
        turn.take(Step::Output, || lock(&results).push(result));
        Ok(Flow::Continue)
    };
    run(threads.min(count), &work)?;
    Ok(std::mem::take(&mut lock(&results)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_their_order_and_the_lowest_error_wins() {
        assert_eq!(try_map(4, 500, Ok).unwrap(), Vec::from_iter(0..500));
        let fail =
            |index: usize| if index % 100 == 99 { Err(Error::Request(index.to_string())) } else { Ok(()) };
        assert_eq!(try_map(4, 500, fail).unwrap_err().to_string(), "99");
    }
}
