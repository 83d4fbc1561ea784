//! What became of each scenario, as data and as text.

use serde::Serialize;

use crate::text::words::{count, put, put_line};

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Fate {
    Passed,
    Failed,
    Written,
    Removed,
    NotRun,
}

#[derive(Serialize)]
pub(crate) struct FileReport {
    /// The scenario, or a snapshot that has none.
    pub(crate) file: String,
    pub(crate) result: Fate,
    /// Why it failed or was not run, or which snapshot was written or removed.
    pub(crate) message: Option<String>,
}

#[derive(Default)]
pub(crate) struct SuiteReport {
    pub(crate) files: Vec<FileReport>,
    /// What the user can do next.
    pub(super) advice: Option<String>,
}

impl SuiteReport {
    pub(crate) fn count(&self, fate: Fate) -> u64 {
        self.files.iter().filter(|file| file.result == fate).count() as u64
    }

    /// Why some scenarios could not be run.
    pub(crate) fn errors(&self) -> impl Iterator<Item = &str> {
        self.files
            .iter()
            .filter(|file| file.result == Fate::NotRun)
            .filter_map(|file| file.message.as_deref())
    }

    /// The failures, the changes to snapshots, and a last line of counts.
    pub(crate) fn text(&self) -> String {
        let mut text = String::new();
        for fates in [&[Fate::Failed][..], &[Fate::Written, Fate::Removed]] {
            for FileReport { file, result, message } in
                self.files.iter().filter(|file| fates.contains(&file.result))
            {
                let message = message.as_deref().unwrap_or_default();
                match result {
                    Fate::Failed => put_line!(&mut text, "FAIL {file}: {message}"),
                    _ => put_line!(&mut text, "{message}"),
                }
            }
        }
        self.advice.iter().for_each(|advice| put_line!(&mut text, "{advice}"));
        put!(&mut text, "{} passed, {} failed", self.count(Fate::Passed), self.count(Fate::Failed));
        for (fate, word) in [(Fate::Written, "written"), (Fate::Removed, "removed")] {
            if let snapshots @ 1.. = self.count(fate) {
                put!(&mut text, ", {} {word}", count(snapshots, "snapshot"));
            }
        }
        if let not_run @ 1.. = self.count(Fate::NotRun) {
            put!(&mut text, ", {not_run} could not be run");
        }
        text + "\n"
    }
}
