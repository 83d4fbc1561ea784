//! Checking every scenario against its snapshot, and accepting changes.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::listing::{Entry, Listing};
use super::script::Expectation;
use super::snapshot_file::SnapshotFile;
use super::suite_report::FileReport;
use super::{Fate, Played, Scenario, SuiteReport};
use crate::batch::try_map;
use crate::log::files::{self, require_writable};
use crate::text::error::{Error, Result};
use crate::text::words::{clipped, join, path_name, put};
use crate::text::{Encoding, Problem, words_of};

pub(crate) struct Suite<'a> {
    pub(crate) paths: &'a [PathBuf],
    /// Where the snapshots are, if not beside their scenarios.
    pub(crate) snapshots: Option<&'a Path>,
    pub(crate) accepts: bool,
    /// What a user does to accept changes, such as `run again with --accept`.
    pub(crate) how_to_accept: &'a str,
    pub(crate) threads: usize,
    pub(crate) encoding: Option<&'static Encoding>,
    pub(crate) play: &'a (dyn Fn(&Scenario) -> Result<Played> + Sync),
    /// This is called with the scenarios' paths before any is run, and may refuse them.
    pub(crate) check_files: fn(&[&Path]) -> Result<()>,
    pub(crate) warn: fn(&dyn Display),
    /// Another tool that is shown every snapshot, unless changes are accepted.
    pub(crate) keeper: Option<SnapshotKeeper>,
}

/// A tool such as insta, which has its own ways to review changes and to find unused snapshots.
#[derive(Clone, Copy)]
pub(crate) struct SnapshotKeeper {
    /// Shows it the text that a snapshot should have. Returns whether it lets the test pass.
    pub(crate) assert: fn(&Path, &str) -> bool,
    /// Whether it deals with those of its own snapshots that have no scenario.
    pub(crate) finds_orphans: bool,
}

enum Outcome {
    Passed,
    /// An expected verdict is not met.
    Wrong {
        report: String,
    },
    /// The snapshot is missing or differs.
    Changed {
        report: String,
        snapshot: String,
    },
}

impl Suite<'_> {
    /// Checks every scenario. If one cannot be run, nothing is accepted.
    pub(crate) fn run(&self) -> Result<SuiteReport> {
        let listing = Listing::of(self.paths, self.snapshots, self.warn)?;
        let Listing { entries, orphans, .. } = &listing;
        (self.check_files)(&entries.iter().map(|entry| entry.scenario.as_path()).collect::<Vec<_>>())?;
        let checked =
            try_map(self.threads, entries.len(), |index| Ok(self.check(&entries[index], &listing)))?;
        let accepts = self.accepts && checked.iter().all(Result::is_ok);
        let (mut report, mut changed) = (SuiteReport::default(), Vec::new());
        let mut add = |path: &Path, result, message| {
            report.files.push(FileReport { file: path_name(path), result, message })
        };
        for (entry, checked) in entries.iter().zip(checked) {
            let outcome = checked.map(|(outcome, warnings)| {
                warnings.iter().for_each(|line| (self.warn)(line));
                outcome
            });
            let is_let_pass = self.show_to_keeper(&entry.snapshot, outcome.as_ref().ok());
            let (fate, message) = match outcome {
                Ok(Outcome::Passed) => (Fate::Passed, None),
                Ok(Outcome::Changed { .. }) if is_let_pass => (Fate::Passed, None),
                Ok(Outcome::Wrong { report }) => (Fate::Failed, Some(report)),
                Ok(Outcome::Changed { report, snapshot }) => {
                    changed.push((&entry.snapshot, snapshot));
                    let wrote = format!("wrote {}", path_name(&entry.snapshot));
                    if accepts { (Fate::Written, Some(wrote)) } else { (Fate::Failed, Some(report)) }
                }
                Err(error) => (Fate::NotRun, Some(error.in_file(&path_name(&entry.scenario)).to_string())),
            };
            add(&entry.scenario, fate, message);
        }
        let orphans: Vec<&PathBuf> =
            orphans.iter().filter(|orphan| !self.is_left_to_keeper(orphan)).collect();
        for orphan in &orphans {
            match accepts {
                true => add(orphan, Fate::Removed, Some(format!("removed {}", path_name(orphan)))),
                false => add(orphan, Fate::Failed, Some("it has no scenario\n".to_owned())),
            }
        }
        if accepts {
            self.accept(&changed, &orphans)?;
        } else if self.accepts {
            report.advice = Some("Nothing is written while a scenario cannot be run.".to_owned());
        } else if changed.len() + orphans.len() > 0 {
            report.advice = Some(format!("If the snapshots should change, {}.", self.how_to_accept));
        }
        Ok(report)
    }

    /// Returns whether the keeper lets a change pass. A snapshot that is not to change is shown as it is
    /// stored, so that the keeper knows it to be in use.
    fn show_to_keeper(&self, path: &Path, outcome: Option<&Outcome>) -> bool {
        let Some(keeper) = self.keeper.filter(|_| !self.accepts) else { return false };
        if let Some(Outcome::Changed { snapshot, .. }) = outcome {
            return (keeper.assert)(path, snapshot);
        }
        let stored = SnapshotFile::open(path).ok().flatten().filter(SnapshotFile::is_of_scenario);
        stored.as_ref().and_then(SnapshotFile::snapshot).is_some_and(|text| (keeper.assert)(path, text))
    }

    fn is_left_to_keeper(&self, orphan: &Path) -> bool {
        self.keeper.is_some_and(|keeper| keeper.finds_orphans && !self.accepts)
            && SnapshotFile::open(orphan).is_ok_and(|file| file.is_some_and(|file| file.is_instas()))
    }

    /// Checks one scenario, and returns its outcome and any warnings.
    fn check(&self, entry: &Entry, listing: &Listing) -> Result<(Outcome, Vec<String>)> {
        let (mut scenario, stored) =
            (Scenario::open(&entry.scenario, self.encoding)?, SnapshotFile::open(&entry.snapshot)?);
        scenario.lacks_snapshot = stored.is_none();
        let played = (self.play)(&scenario)?;
        let name = path_name(&entry.snapshot);
        let is_foreign = stored.as_ref().is_some_and(|file| !file.is_of_scenario() && !file.is_empty());
        let change = match stored.as_ref().map(SnapshotFile::snapshot) {
            Some(Some(old)) if old.trim_end() == played.snapshot.trim_end() => None,
            Some(_) if is_foreign => {
                Some(format!("{name} is not the snapshot of a scenario; move it away\n"))
            }
            Some(Some(old)) => {
                Some(format!("it differs (+) from {name} (-)\n{}", (played.explain)(old, &played.snapshot)))
            }
            Some(None) => Some(format!("{name} is damaged: it has no header between two `---` lines\n")),
            None => match played.against_itself.as_deref() {
                Some("") => None,
                Some(differences) => {
                    Some(format!("today's rules (+) differ from its events (-)\n{differences}"))
                }
                None => Some(format!(
                    "it has no snapshot {name}\n  Verdict: {}\n",
                    on_one_line(played.verdicts())
                )),
            },
        };
        let unmet = scenario.expectations.iter().find_map(|expectation| unmet(expectation, &played));
        if self.accepts && change.is_some() && unmet.is_none() {
            let refuse = |cause: &str| Err(Error::Request(format!("{name} is not written, since {cause}")));
            if is_foreign {
                return refuse("it is not the snapshot of a scenario; move it away");
            }
            if !listing.is_inside(&entry.snapshot) {
                return refuse("a link leads it out of the folders given; name its own folder too");
            }
            require_writable(&entry.snapshot).map_err(Error::io(&name))?;
        }
        let refusals: String =
            played.refusals.iter().take(3).map(|problem| format!("Refused: {problem}\n")).collect();
        let mut warnings = scenario.warnings;
        if self.accepts && change.is_some() && scenario.expectations.is_empty() {
            let pinned =
                |problem: &Problem| format!("{}; the snapshot holds this refusal", problem.headline());
            warnings.extend(played.refusals.first().map(pinned));
        }
        let outcome = match (unmet, change) {
            (None, None) => Outcome::Passed,
            (None, Some(report)) if is_foreign => Outcome::Wrong { report },
            (None, Some(change)) => {
                Outcome::Changed { report: change + &refusals, snapshot: played.snapshot }
            }
            (Some(unmet), change) => {
                let change = change.filter(|_| stored.is_some()).map(|change| format!("Also, {change}"));
                Outcome::Wrong { report: unmet + &change.unwrap_or_default() + &refusals }
            }
        };
        Ok((outcome, warnings))
    }

    fn accept(&self, changed: &[(&PathBuf, String)], orphans: &[&PathBuf]) -> Result<()> {
        // Most of the time goes to waiting for the disk, so this is worth more threads than there are cores.
        try_map(self.threads.max(8), changed.len(), |index| {
            SnapshotFile::write(changed[index].0, &changed[index].1)
        })?;
        orphans.iter().try_for_each(|orphan| files::remove(orphan).map_err(Error::io(&path_name(orphan))))
    }
}

/// How the verdicts depart from the expected ones. Spacing and blank lines do not matter.
fn unmet(expectation: &Expectation, played: &Played) -> Option<String> {
    let tidy = |lines: &mut dyn Iterator<Item = &str>| -> Vec<String> {
        lines.map(|line| join(words_of(line), " ")).filter(|line| !line.is_empty()).collect()
    };
    let (expected, found) = (tidy(&mut expectation.verdicts.lines()), tidy(&mut played.verdicts()));
    if expected == found {
        return None;
    }
    let mut text = format!("the verdict is not that of {}", expectation.origin);
    // The verdicts are shown from the first that differs, unless only a few lines come before it.
    let same = expected.iter().zip(&found).take_while(|(expected, found)| expected == found).count();
    let skipped = if same < 3 { 0 } else { same };
    if skipped > 0 {
        put!(&mut text, ", from line {} on", skipped + 1);
    }
    let [expected, found] =
        [expected, found].map(|lines| on_one_line(lines[skipped..].iter().map(String::as_str)));
    Some(format!("{text}\n  Expected: {expected}\n  Got:      {found}\n"))
}

fn on_one_line<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let line = clipped(&join(lines.take(100), " / "), 200);
    if line.is_empty() { "(nothing)".to_owned() } else { line }
}
