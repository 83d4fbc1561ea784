//! Sharing work among threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks a mutex even if a thread panicked while holding it. That panic ends the job anyway.
pub(crate) fn lock<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Values that are costly to make. Each serves one thread at a time, and is then kept for the next.
#[derive(Default)]
pub(crate) struct Spares<T>(Mutex<Vec<T>>);

impl<T: Default> Spares<T> {
    pub(crate) fn lend<U>(&self, work: impl FnOnce(&mut T) -> U) -> U {
        let mut spare = lock(&self.0).pop().unwrap_or_default();
        let result = work(&mut spare);
        lock(&self.0).push(spare);
        result
    }
}

/// Runs `worker` on this thread and on `threads - 1` others, and waits for all of them.
pub(crate) fn run_on(threads: usize, worker: &(dyn Fn() + Sync)) {
    std::thread::scope(|scope| {
        for _ in 1..threads {
            // If the system refuses a thread, the others do its share.
            let _ = std::thread::Builder::new().spawn_scoped(scope, worker);
        }
        worker();
    });
}

/// The results of `make` for each index below `count`, in order; or the error of the lowest index.
pub(crate) fn try_map<T: Send, E: Send>(
    threads: usize,
    count: usize,
    make: impl Fn(usize) -> Result<T, E> + Sync,
) -> Result<Vec<T>, E> {
    let next = AtomicUsize::new(0);
    let results: Vec<Mutex<Option<Result<T, E>>>> = (0..count).map(|_| Mutex::new(None)).collect();
    run_on(threads.min(count), &|| {
        while let index = next.fetch_add(1, Ordering::Relaxed)
            && index < count
        {
            let result = make(index);
            if result.is_err() {
                // Every lower index has been taken, so the first error is still found.
                next.store(count, Ordering::Relaxed);
            }
            *lock(&results[index]) = Some(result);
        }
    });
    results.iter().map_while(|result| lock(result).take()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_their_order_and_the_lowest_error_wins() {
        assert_eq!(try_map(4, 500, Ok::<_, ()>), Ok(Vec::from_iter(0..500)));
        assert_eq!(try_map(4, 500, |index| if index % 100 == 99 { Err(index) } else { Ok(()) }), Err(99));
    }
}
