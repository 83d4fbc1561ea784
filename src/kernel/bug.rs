//! Bugs in the rules themselves, and catching the panics that show them.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use serde::Serialize;

/// A way in which rules can be wrong, whatever game they describe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BugKind {
    /// The rules panic, or their engine emits an event that cannot happen.
    Panic,
    /// A game cannot reach its last event.
    Stall,
    /// A state fails [`Rules::invariant`](super::Rules::invariant).
    Invariant,
    /// The same game gives other events the second time.
    Nondeterministic,
    /// A value does not come back from a log as it went in.
    RoundTrip,
    /// The inputs cannot be recovered from the events.
    Inputs,
    /// A seat is shown something that depends on what it has not seen.
    Leak,
}

/// A bug that has shown itself in one game.
#[derive(Clone, Debug)]
pub(crate) struct Bug {
    pub(crate) kind: BugKind,
    /// The number of the event at which it showed, if one can be named.
    pub(crate) seq: Option<u64>,
    pub(crate) cause: String,
    /// The line of source that panicked. It tells one panic from another.
    pub(crate) origin: Option<String>,
}

impl Bug {
    #[cold]
    pub(crate) fn new(kind: BugKind, cause: impl Into<String>) -> Bug {
        Bug { kind, seq: None, cause: cause.into(), origin: None }
    }

    pub(crate) fn at(self, seq: u64) -> Bug {
        Bug { seq: Some(seq), ..self }
    }
}

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    static LAST_PANIC: RefCell<Option<Bug>> = const { RefCell::new(None) };
}

/// Runs `work`, and returns its panic instead of printing it.
pub(crate) fn caught<T>(work: impl FnOnce() -> T) -> Result<T, Bug> {
    static HOOK: Once = Once::new();
    HOOK.call_once(install_hook);
    let was_catching = IS_CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CATCHING.set(was_catching);
    result.map_err(|_| LAST_PANIC.take().unwrap_or_else(|| Bug::new(BugKind::Panic, "a panic")))
}

/// Only a hook is told where a panic comes from. Any panic that is not being caught goes to the hook that
/// was there before.
fn install_hook() {
    // A program that aborts on a panic catches nothing, so its panics must still be printed.
    if cfg!(not(panic = "unwind")) || std::thread::panicking() {
        return;
    }
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if !IS_CATCHING.get() {
            return usual_hook(info);
        }
        let origin = info.location().map(ToString::to_string).unwrap_or_default();
        let mut cause = format!("panic at {origin}: {}", info.payload_as_str().unwrap_or("no message"));
        let backtrace = Backtrace::capture();
        if backtrace.status() == BacktraceStatus::Captured {
            cause = format!("{cause}\n{backtrace}");
        }
        LAST_PANIC.set(Some(Bug { origin: Some(origin), ..Bug::new(BugKind::Panic, cause) }));
    }));
}
