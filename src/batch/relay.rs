//! Threads that take turns.
//!
//! Each thread takes the next piece of work from a shared source and gets a ticket with it. It works
//! alone, and passes two gates in ticket order: one for what must be settled in sequence, and one
//! for output. Nothing is queued, so memory is bounded by the number of threads.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use crate::error::{Error, Result};

/// Whether there may be more work.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flow {
    Continue,
    Stop,
}

/// A value that tickets reach one after another.
struct Gate<T> {
    state: Mutex<GateState<T>>,
    moved: Condvar,
}

struct GateState<T> {
    serving: u64,
    closed: bool,
    value: T,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<T> Gate<T> {
    fn new(value: T) -> Gate<T> {
        Gate { state: Mutex::new(GateState { serving: 0, closed: false, value }), moved: Condvar::new() }
    }

    /// Waits for this ticket's turn. `None` if the run has stopped.
    fn enter(&self, ticket: u64) -> Option<MutexGuard<'_, GateState<T>>> {
        let waiting = |state: &mut GateState<T>| state.serving != ticket && !state.closed;
        let state = self.moved.wait_while(lock(&self.state), waiting).unwrap_or_else(PoisonError::into_inner);
        (!state.closed).then_some(state)
    }

    fn leave(&self, mut state: MutexGuard<'_, GateState<T>>) {
        state.serving += 1;
        drop(state);
        self.moved.notify_all();
    }

    fn close(&self) {
        lock(&self.state).closed = true;
        self.moved.notify_all();
    }
}

type Consumer<'a, T> = &'a mut (dyn FnMut(T) -> Result<()> + Send);

struct Gates<'a, Q, T> {
    sequence: Gate<Q>,
    output: Gate<(Consumer<'a, T>, Result<()>)>,
}

/// Closes the gates when a thread leaves, even by a panic, so that no other waits for it.
struct CloseOnExit<'g, 'a, Q, T>(&'g Gates<'a, Q, T>);

impl<Q, T> Drop for CloseOnExit<'_, '_, Q, T> {
    fn drop(&mut self) {
        self.0.output.close();
        self.0.sequence.close();
    }
}

/// One ticket's way through the gates.
pub(super) struct Lane<'g, 'a, Q, T> {
    gates: &'g Gates<'a, Q, T>,
    ticket: u64,
    sequenced: bool,
}

impl<Q, T> Lane<'_, '_, Q, T> {
    /// Runs `settle` after every earlier ticket has, once for each ticket.
    pub(super) fn in_sequence<V>(&mut self, settle: impl FnOnce(&mut Q) -> V) -> Result<V> {
        self.sequenced = true;
        let mut state = self.gates.sequence.enter(self.ticket).ok_or_else(stopped)?;
        let value = settle(&mut state.value);
        self.gates.sequence.leave(state);
        Ok(value)
    }

    /// Hands over output once every earlier ticket has handed over all of its own.
    pub(super) fn send(&mut self, output: T) -> Result<()> {
        let mut state = self.gates.output.enter(self.ticket).ok_or_else(stopped)?;
        (state.value.0)(output)
    }
}

/// Unwinds a thread whose work is no longer wanted. It never reaches the caller.
fn stopped() -> Error {
    Error::Request("stopped".to_owned())
}

/// The shared source, locked. Work should drop it as soon as it has its piece.
pub(super) type Taken<'s, S> = MutexGuard<'s, (S, u64)>;

/// Runs `work` until it stops or fails, and returns the sequenced value. Output, and which error is
/// returned, are the same for any number of threads.
pub(super) fn run<S: Send, Q: Send, T>(
    threads: usize,
    source: S,
    sequenced: Q,
    consume: Consumer<'_, T>,
    work: impl Fn(Taken<'_, S>, &mut Lane<'_, '_, Q, T>) -> Result<Flow> + Sync,
) -> Result<Q> {
    let source = Mutex::new((source, 0));
    let gates = Gates { sequence: Gate::new(sequenced), output: Gate::new((consume, Ok(()))) };
    let worker = || {
        let _close = CloseOnExit(&gates);
        loop {
            let mut taken = lock(&source);
            let mut lane = Lane { gates: &gates, ticket: taken.1, sequenced: false };
            taken.1 += 1;
            let flow = work(taken, &mut lane);
            if !lane.sequenced {
                let _ = lane.in_sequence(|_| ());
            }
            let Some(mut state) = gates.output.enter(lane.ticket) else {
                return;
            };
            if !matches!(flow, Ok(Flow::Continue)) {
                state.value.1 = flow.map(|_| ());
                return;
            }
            gates.output.leave(state);
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..threads {
            // Fewer threads than asked for give the same output.
            let _ = std::thread::Builder::new().spawn_scoped(scope, worker);
        }
        worker();
    });
    gates.output.state.into_inner().unwrap_or_else(PoisonError::into_inner).value.1?;
    Ok(gates.sequence.state.into_inner().unwrap_or_else(PoisonError::into_inner).value)
}
