//! The files that a command is given: walking folders, and taking the files in turn.

use std::path::{Path, PathBuf};

use super::catalog::{self, Catalog, RulesName};
use super::console;
use super::flags::InputFlags;
use super::output::Output;
use crate::batch::Source;
use crate::batch::walk::files_under;
use crate::kernel::Rules;
use crate::log::Header;
use crate::log::files::{GAME_FILES, is_named_like_games, is_named_like_log};
use crate::text::error::{Error, Result};
use crate::text::settings;
use crate::text::words::path_name;

/// The paths, with each folder replaced by the files of games in it.
pub(super) fn game_files(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    files_of(paths, &is_named_like_games, &format!("file named .{}", GAME_FILES.join(", .")))
}

/// The paths, with each folder replaced by the logs in it, whatever their names.
pub(super) fn log_files(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let is_log = |path: &Path| is_named_like_log(path) || (path.is_file() && Source::is_log(path));
    files_of(paths, &is_log, "replay or JSONL log")
}

/// The paths, with each folder replaced by the wanted files in it. Messages call those a `kind`.
pub(super) fn files_of(
    paths: &[PathBuf],
    is_wanted: &dyn Fn(&Path) -> bool,
    kind: &str,
) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let found = files_under(path, is_wanted, console::warning)?;
        if found.is_empty() {
            return Err(Error::Request(format!("{} holds no {kind}", path_name(path))));
        }
        files.extend(found);
    }
    Ok(files)
}

/// Does `work` for each file. If there are several, an error in one is reported and the others go on.
pub(super) fn in_turn(
    files: &[PathBuf],
    out: &mut Output,
    work: &mut dyn FnMut(&Path, &mut Output) -> Result<()>,
) -> Result<()> {
    for path in files {
        match work(path, out) {
            Err(error) if files.len() > 1 => out.survive(error)?,
            other => other?,
        }
    }
    Ok(())
}

/// Files whose games go into one output, so that their rules and settings must agree.
pub(super) struct Joined<'a> {
    pub(super) rules: RulesName,
    first: Source,
    /// The other files. One is kept open only if it cannot be opened again, such as a pipe.
    rest: Vec<(&'a Path, Option<Source>)>,
    flags: &'a InputFlags,
}

impl<'a> Joined<'a> {
    pub(super) fn open<C: Catalog>(
        files: &'a [PathBuf],
        flags: &'a InputFlags,
        threads: usize,
    ) -> Result<Joined<'a>> {
        let (first, rules) = flags.open::<C>(&files[0], threads)?;
        let mut joined = Joined { rules, first, rest: Vec::new(), flags };
        for path in &files[1..] {
            let (source, own) = flags.open::<C>(path, threads)?;
            joined.rules = catalog::shared::<C>(joined.rules, own).ok_or_else(|| {
                let (name, own, first) = (source.name(), own.0, joined.rules.0);
                Error::Request(format!("{name} is {own}, and cannot be joined to games of {first}"))
            })?;
            joined.rest.push((path, Some(source).filter(|source| !source.is_file())));
        }
        Ok(joined)
    }

    pub(super) fn is_one_file(&self) -> bool {
        self.rest.is_empty()
    }

    /// The settings of the games, and the header for a log of them.
    pub(super) fn heading<R: Rules>(&self) -> Result<(R::Settings, Header)> {
        heading_of::<R>(&self.first, self.flags)
    }

    /// Hands each file to `work`. It is an error if one does not agree with `header`, the first file's.
    pub(super) fn for_each<R: Rules>(
        self,
        header: &Header,
        work: &mut dyn FnMut(Source) -> Result<()>,
    ) -> Result<()> {
        work(self.first)?;
        for (path, source) in self.rest {
            let source = source.map_or_else(|| self.flags.source(path), Ok)?;
            let name = source.name();
            let (_, own) = heading_of::<R>(&source, self.flags)?;
            if own != *header {
                let (own, first) = (describe(&own), describe(header));
                return Err(Error::Request(format!(
                    "{name} ({own}) cannot be joined to the first file ({first})"
                )));
            }
            work(source)?;
        }
        Ok(())
    }
}

fn heading_of<R: Rules>(source: &Source, flags: &InputFlags) -> Result<(R::Settings, Header)> {
    let settings = source.settings::<R>(&flags.set)?;
    source.header_for_copy::<R>(&settings).map(|header| (settings, header))
}

fn describe(header: &Header) -> String {
    format!("rules version {}, settings {}", header.rules_version, settings::describe(&header.settings))
}
