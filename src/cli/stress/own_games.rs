//! The games of `--input` that the contest could set.

use std::path::{Path, PathBuf};

use super::{Args, Found, first_failure};
use crate::batch::GameCollector;
use crate::batch::Options;
use crate::cli::Tabletop;
use crate::cli::console::{self, Monitor};
use crate::cli::flags::TextFlags;
use crate::log::files::ANSWERS;
use crate::text::error::{Error, Result};
use crate::text::read_text;
use crate::text::words::{count, path_name};
use crate::tools::workbench::{Contest, Sample, Trial, lines_of_words};

/// How many of a file's games are named when they are left out.
const MOST_NAMED: u64 = 5;
/// A longer `.out` file is not compared with the right answers.
const MOST_ANSWER: usize = 64 << 20;

pub(super) struct OwnGames<R: Tabletop> {
    pub(super) contest: Contest<R>,
    pub(super) files: Vec<OwnFile<R>>,
}

pub(super) struct OwnFile<R: Tabletop> {
    pub(super) name: String,
    pub(super) samples: Vec<Sample<R>>,
    /// The number of each sample in the file.
    pub(super) numbers: Vec<u64>,
    pub(super) left_out: u64,
}

impl<R: Tabletop> OwnGames<R> {
    /// Reads the files. If there are several, one that cannot be read is reported and counts as having no
    /// games.
    pub(super) fn read(paths: &[PathBuf], args: &Args, threads: usize) -> Result<OwnGames<R>> {
        let options =
            Options { threads, selection: args.game.clone().unwrap_or_default(), ..Options::default() };
        let (mut contest, mut files) = (None, Vec::new());
        for path in paths {
            match OwnFile::read(path, args, &options, &mut contest) {
                Ok(file) => files.push(file),
                Err(error) if paths.len() > 1 => {
                    console::error(&error);
                    files.push(OwnFile { left_out: 1, ..OwnFile::empty(path_name(path)) });
                }
                Err(error) => return Err(error),
            }
        }
        let own = OwnGames { contest: contest.map_or_else(|| args.seeded.contest(), Ok)?, files };
        match &own.files[..] {
            [file] if own.games() == 0 => Err(format!("{} holds no game", file.name)),
            [_, ..] if own.games() == 0 => Err("no file holds a game".to_owned()),
            _ => Ok(own),
        }
        .map_err(|cause| Error::Request(format!("{cause} within the contest's limits")))
    }

    pub(super) fn games(&self) -> u64 {
        self.files.iter().map(|file| file.samples.len() as u64).sum()
    }

    pub(super) fn has_left_out(&self) -> bool {
        self.files.iter().any(|file| file.left_out > 0)
    }

    /// Finds the first failure. No run mixes games of two files, so a program meets them as at the judge.
    pub(super) fn first_failure(&self, trial: &mut Trial<'_, R>) -> Result<Option<Found<'_, R>>> {
        for OwnFile { name, samples, .. } in &self.files {
            let found = first_failure(trial, &format!("--input {name}"), samples.len() as u64, |places| {
                Ok(samples[places.start as usize..places.end as usize].to_vec())
            })?;
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }
}

impl<R: Tabletop> OwnFile<R> {
    fn empty(name: String) -> OwnFile<R> {
        OwnFile { name, samples: Vec::new(), numbers: Vec::new(), left_out: 0 }
    }

    /// Reads one file. The first file sets `contest`, and the others must have the same settings.
    fn read(
        path: &Path,
        args: &Args,
        options: &Options,
        contest: &mut Option<Contest<R>>,
    ) -> Result<OwnFile<R>> {
        let source = TextFlags { variant: args.seeded.variant, encoding: args.encoding }.open(path)?;
        let (name, mut monitor) = (source.name().to_owned(), Monitor::new(&source));
        let settings = source.settings::<R>(&args.seeded.set)?;
        let contest = &*contest.get_or_insert_with(|| Contest { settings: settings.clone(), variant: None });
        if contest.settings != settings {
            return Err(Error::Request(format!("{name} has other settings than the first file")));
        }
        let (mut file, mut unreadable) = (OwnFile::empty(name.clone()), 0);
        source.run(&settings, options, GameCollector::<R>::new, |part| {
            monitor.report(&part.problems);
            unreadable += part.unreadable();
            for (number, game) in part.output {
                match contest.admit(game).map_err(Error::in_game(number))? {
                    Ok(sample) => {
                        file.samples.push(sample);
                        file.numbers.push(number);
                    }
                    Err(cause) => {
                        file.left_out += 1;
                        if file.left_out <= MOST_NAMED {
                            console::warning(&format_args!("{name}: game {number} is left out: {cause}"));
                        }
                    }
                }
            }
            Ok(())
        })?;
        if file.left_out > MOST_NAMED {
            console::warning(&format_args!(
                "{name}: {} left out",
                count(file.left_out - MOST_NAMED, "more game")
            ));
        }
        file.left_out += unreadable;
        if file.left_out == 0 && options.selection.is_all() {
            for extension in ANSWERS {
                warn_of_other_answer(&path.with_extension(extension), &Sample::answers(&file.samples));
            }
        }
        Ok(file)
    }
}

/// Warns if the file of answers beside a test is not the right answer, since a teacher may think it is used.
fn warn_of_other_answer(path: &Path, right: &str) {
    if path.is_file()
        && read_text(path, None, MOST_ANSWER)
            .is_ok_and(|(own, _)| !lines_of_words(&own).eq(lines_of_words(right)))
    {
        console::warning(&format_args!(
            "{} is not the answer that the rules give, and is not used",
            path_name(path)
        ));
    }
}
