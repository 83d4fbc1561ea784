//! Tidying up when the user presses Ctrl-C or the process is told to stop.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, Once};

use crate::threads::lock;

type Action = Box<dyn FnOnce() + Send>;

static ACTIONS: Mutex<BTreeMap<u64, Action>> = Mutex::new(BTreeMap::new());

fn actions() -> MutexGuard<'static, BTreeMap<u64, Action>> {
    lock(&ACTIONS)
}

/// Keeps an action registered until it is dropped.
pub(super) struct OnInterrupt(u64);

impl OnInterrupt {
    /// On an interrupt, the actions run newest first, and the process exits with 130.
    pub(super) fn new(action: impl FnOnce() + Send + 'static) -> OnInterrupt {
        static HANDLER: Once = Once::new();
        static NEXT: AtomicU64 = AtomicU64::new(0);
        HANDLER.call_once(|| {
            // A program that embeds this command line may have a handler of its own, which stands.
            let _ = ctrlc::set_handler(|| {
                let mut actions = actions();
                while let Some((_, action)) = actions.pop_last() {
                    action();
                }
                std::process::exit(130);
            });
        });
        let key = NEXT.fetch_add(1, Ordering::Relaxed);
        actions().insert(key, Box::new(action));
        OnInterrupt(key)
    }
}

impl Drop for OnInterrupt {
    fn drop(&mut self) {
        actions().remove(&self.0);
    }
}
