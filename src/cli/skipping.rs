//! `--skip-unreadable`, and counting the games that a job has read and left out.

use std::sync::atomic::{AtomicU64, Ordering};

use super::console::{self, Monitor};
use crate::batch::{Job, Options, Source};
use crate::text::Notated;
use crate::text::error::{Error, Result};
use crate::text::words::count;

// The flag for games that cannot be read or converted, and the counts of games read and left out.
#[derive(clap::Args, Debug, Default)]
pub(super) struct Skipping {
    /// Leave out malformed and unsupported games, naming them, instead of failing
    #[arg(long)]
    pub(super) skip_unreadable: bool,
    #[arg(skip)]
    read: AtomicU64,
    #[arg(skip)]
    left_out: AtomicU64,
}

impl Skipping {
    /// Runs a job on the games of one file. It reports and counts those that cannot be read, and hands
    /// the output for the others to `consume`.
    pub(super) fn run<R: Notated, J: Job<R>>(
        &self,
        source: Source,
        settings: &R::Settings,
        options: &Options,
        new_job: impl Fn() -> J + Sync,
        mut consume: impl FnMut(J::Output) -> Result<()> + Send,
    ) -> Result<()> {
        let mut monitor = Monitor::new(&source).skipping_if(self.skip_unreadable);
        let options = Options { skip_unreadable: self.skip_unreadable, ..options.clone() };
        source.run(settings, &options, new_job, |part| {
            monitor.report(&part.problems);
            self.read.fetch_add(part.games, Ordering::Relaxed);
            self.left_out.fetch_add(part.unreadable(), Ordering::Relaxed);
            consume(part.output)
        })
    }

    /// Reports a game that was read, and cannot be written. `file` is given if there are several.
    pub(super) fn leave_out(&self, file: Option<&str>, game: u64, cause: &str) {
        let origin = file.map(|file| format!("{file}: ")).unwrap_or_default();
        let message = format!("{origin}game {game} is left out: {cause}");
        self.read.fetch_sub(1, Ordering::Relaxed);
        self.left_out.fetch_add(1, Ordering::Relaxed);
        if self.skip_unreadable { console::warning(&message) } else { console::error(&message) }
    }

    pub(super) fn read(&self) -> u64 {
        self.read.load(Ordering::Relaxed)
    }

    pub(super) fn left_out(&self) -> u64 {
        self.left_out.load(Ordering::Relaxed)
    }

    /// Fails if every game was skipped, since an empty result must not look like success.
    pub(super) fn require_some_game(&self) -> Result<()> {
        if self.skip_unreadable && self.read() == 0 && self.left_out() > 0 {
            let skipped = count(self.left_out(), "game");
            return Err(Error::Request(format!("no game is left after skipping {skipped}")));
        }
        Ok(())
    }
}
