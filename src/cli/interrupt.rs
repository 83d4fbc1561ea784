//! Tidying up when the user presses Ctrl-C or the process is told to stop.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, Once};

use crate::batch::threads::lock;
use crate::tools::processes::ProcessTree;

type Action = Box<dyn FnOnce() + Send>;

static ACTIONS: Mutex<Vec<(u64, Action)>> = Mutex::new(Vec::new());

fn actions() -> MutexGuard<'static, Vec<(u64, Action)>> {
    lock(&ACTIONS)
}

/// Keeps an action registered until it is dropped.
pub(super) struct OnInterrupt(u64);

impl OnInterrupt {
    /// On an interrupt, the actions run newest first, and the process exits with 130.
    pub(super) fn new(action: impl FnOnce() + Send + 'static) -> OnInterrupt {
        static HANDLER: Once = Once::new();
        static NEXT: AtomicU64 = AtomicU64::new(0);
        HANDLER.call_once(install_handler);
        let key = NEXT.fetch_add(1, Ordering::Relaxed);
        actions().push((key, Box::new(action)));
        OnInterrupt(key)
    }
}

impl Drop for OnInterrupt {
    fn drop(&mut self) {
        actions().retain(|(key, _)| *key != self.0);
    }
}

/// Makes an interrupt remove these temporary files.
pub(super) fn removing<'a>(paths: impl IntoIterator<Item = &'a Path>) -> OnInterrupt {
    let paths: Vec<PathBuf> = paths.into_iter().map(Path::to_owned).collect();
    OnInterrupt::new(move || paths.into_iter().for_each(|path| drop(std::fs::remove_file(path))))
}

pub(super) fn removing_folder(path: &Path) -> OnInterrupt {
    let path = path.to_owned();
    OnInterrupt::new(move || drop(std::fs::remove_dir_all(path)))
}

/// A tree of processes that an interrupt ends.
pub(super) fn interruptible_processes() -> (ProcessTree, OnInterrupt) {
    let processes = ProcessTree::new();
    (processes.clone(), OnInterrupt::new(move || processes.end_for_good()))
}

fn tidy_up_and_exit() {
    let mut actions = actions();
    while let Some((_, action)) = actions.pop() {
        action();
    }
    std::process::exit(130);
}

/// Installs the signal handler. If that fails, an interrupt only leaves temporary files behind.
#[cfg(unix)]
fn install_handler() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    // If the system does not say which signals are taken, SIGHUP is left alone so that `nohup` works.
    let taken = taken_signals().unwrap_or(1 << (SIGHUP - 1));
    let free = [SIGHUP, SIGINT, SIGTERM].into_iter().filter(|signal| taken >> (signal - 1) & 1 == 0);
    if let Ok(mut signals) = signal_hook::iterator::Signals::new(free) {
        let _ = std::thread::Builder::new().spawn(move || signals.forever().for_each(|_| tidy_up_and_exit()));
    }
}

/// A bit for each signal that is ignored, or that a program around this command line handles itself.
#[cfg(unix)]
fn taken_signals() -> Option<u128> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = |name: &str| {
        u128::from_str_radix(status.lines().find_map(|line| line.strip_prefix(name))?.trim(), 16).ok()
    };
    Some(mask("SigIgn:")? | mask("SigCgt:")?)
}

#[cfg(not(unix))]
fn install_handler() {
    let _ = ctrlc::set_handler(tidy_up_and_exit);
}
