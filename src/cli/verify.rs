//! The `verify` command.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::catalog::{self, Catalog, Tabletop, Task};
use super::console::{self, Monitor};
use super::flags::{Destination, InputFlags, ReportFormat};
use super::inputs::log_files;
use super::output::Output;
use super::{Exit, shell};
use crate::batch::{Options, Source};
use crate::log::files::is_named_like_log;
use crate::log::{IMPOSSIBLE_EVENT, recorded_under};
use crate::text::Problem;
use crate::text::error::advice::RECOVER;
use crate::text::error::{Error, Result};
use crate::text::words::{count, put_line};
use crate::tools::compare::{Mismatch, Verifier};

/// How many games with a mismatch are shown for one file.
const SHOWN: usize = 3;

pub(super) const EXAMPLES: &str = "Examples:
  tabletape verify games.replay
  tabletape verify replays/

Each file is `ok`, `damaged`, `edited`, or from `other rules` (another version of them). Exits 1 \
unless all are ok. In a folder, files that are neither logs nor named .replay or .jsonl are skipped.";

#[derive(clap::Args)]
#[command(mut_arg("rerun", |flag| flag.hide(true)))]
pub(super) struct Args {
    /// Replays, JSONL logs, or folders to walk
    #[arg(default_value = "-", value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// JSON has a line for every game that fails, then a summary
    #[arg(long, value_enum)]
    format: Option<ReportFormat>,
    #[command(flatten)]
    input_flags: InputFlags,
    #[command(flatten)]
    destination: Destination,
}

pub(super) fn run<C: Catalog>(args: Args, threads: usize) -> Result<Exit> {
    if args.input_flags.rerun {
        return Err(Error::Request(
            "`verify` always plays the games again; `diff --rerun` shows how they differ".to_owned(),
        ));
    }
    let under = |path| log_files(std::slice::from_ref(path)).inspect_err(|error| console::error(error));
    let files: Vec<PathBuf> = args.paths.iter().flat_map(under).flatten().collect();
    let format = args.destination.report_format(args.format);
    let mut report =
        Report { out: args.destination.open_report(&files, format)?, format, games: 0, failed_games: 0 };
    let (mut passed, mut failed) = (0, 0);
    for path in &files {
        match verify_file::<C>(path, &args.input_flags, threads, &mut report) {
            Ok(is_ok) => *if is_ok { &mut passed } else { &mut failed } += 1,
            Err(error) => report.out.survive(error)?,
        }
    }
    let Report { mut out, games, failed_games, .. } = report;
    if format == ReportFormat::Json {
        out.print(&format!("{}\n", json!({ "files": files.len(), "games": games, "failed": failed_games })))?;
    } else if files.len() > 1 {
        let unread = files.len() as u64 - passed - failed;
        let unread = if unread > 0 { format!(", {unread} could not be verified") } else { String::new() };
        out.print(&format!("{} ok, {failed} failed{unread}\n", count(passed, "file")))?;
    }
    out.finish(Exit::finding_if(failed > 0))
}

struct Report {
    out: Output,
    format: ReportFormat,
    games: u64,
    /// How many games have failed. A fault that ends a file counts as one.
    failed_games: u64,
}

impl Report {
    fn say(&mut self, text: &str) -> Result<()> {
        if self.format == ReportFormat::Text { self.out.print(text) } else { Ok(()) }
    }

    /// Counts a failure, which JSON lists at once.
    fn fail(
        &mut self,
        file: &str,
        word: &str,
        game: Option<u64>,
        seq: Option<u64>,
        message: &str,
    ) -> Result<()> {
        Exit::Finding.remember();
        self.failed_games += 1;
        if self.format == ReportFormat::Text {
            return Ok(());
        }
        let line = json!({ "file": file, "result": word, "game": game, "seq": seq, "message": message });
        self.out.print(&format!("{line}\n"))
    }

    /// Reports a fault inside a log. Any other error is returned, since the log could not be verified.
    fn fault(&mut self, error: Error) -> Result<()> {
        let (word, file, game, advice) = match &error {
            Error::Damaged { file, .. } | Error::Undecodable { file, .. } => ("damaged", file, None, true),
            Error::Io { file, source } if source.kind() == ErrorKind::InvalidData => {
                ("damaged", file, None, true)
            }
            Error::OtherRules { file, .. } => ("other rules", file, None, false),
            Error::Malformed(problem) if problem.code == IMPOSSIBLE_EVENT => {
                ("edited", &problem.file, problem.game, false)
            }
            Error::Malformed(problem) => ("damaged", &problem.file, problem.game, problem.advice.is_none()),
            _ => return Err(error),
        };
        let text = match &error {
            Error::Damaged { cause, .. } => format!("{file}: {cause}"),
            _ => error.to_string(),
        };
        self.fail(file, word, game, None, &error.fault_in(file))?;
        self.say(&format!(
            "{word}: {text}\n{}",
            if advice { format!("  {RECOVER}\n") } else { String::new() }
        ))
    }
}

/// Reports on one file, and returns whether it is ok.
fn verify_file<C: Catalog>(
    path: &Path,
    input_flags: &InputFlags,
    threads: usize,
    report: &mut Report,
) -> Result<bool> {
    let opened = input_flags.text_flags.open(path).map_err(|error| match error {
        Error::Unrecognised { file, cause } if is_named_like_log(path) => Error::Damaged { file, cause },
        error => error,
    });
    let verified = opened.and_then(|mut source| {
        if source.header().is_none() {
            return Err(Error::Request(format!(
                "{} is not a replay or a JSONL log; `check` is for contest text and PDN",
                source.name()
            )));
        }
        let rules = catalog::of_source::<C>(&mut source, input_flags.rules.as_deref(), catalog::Fit::Any)?;
        rules.run::<C, _>(Verify { source, input_flags, options: input_flags.options(threads), report })
    });
    verified.or_else(|error| report.fault(error).map(|()| false))
}

struct Verify<'a> {
    source: Source,
    input_flags: &'a InputFlags,
    options: Options,
    report: &'a mut Report,
}

impl Task for Verify<'_> {
    type Output = Result<bool>;

    fn run<R: Tabletop>(self) -> Result<bool> {
        let Verify { source, input_flags, options, report } = self;
        let (name, settings, mut monitor) =
            (source.name().to_owned(), source.settings::<R>(&input_flags.set)?, Monitor::new(&source));
        let version = source.header().map_or(R::VERSION, |header| header.rules_version);
        let (mut games, mut events, mut differing, mut shown) = (0, 0, 0, Vec::<Mismatch>::new());
        let mut first_misfit = None;
        let read = source.run::<R, _>(&settings, &options, Verifier::<R>::going_on, |part| {
            monitor.tick();
            (games, events) = (games + part.output.games, events + part.output.events);
            differing += part.output.mismatches.len() as u64;
            for Mismatch { game, seq, expected, stored, .. } in &part.output.mismatches {
                let word = if version == R::VERSION { "edited" } else { "other rules" };
                report.fail(
                    &name,
                    word,
                    Some(*game),
                    Some(*seq),
                    &format!("expected {expected}; stored {stored}"),
                )?;
            }
            first_misfit = first_misfit.take().or(part.problems.into_iter().find(Problem::is_failure));
            report.games += part.output.games;
            shown.extend(part.output.mismatches.into_iter().take(SHOWN - shown.len()));
            Ok(())
        });

        // Games that were read with the wrong types differ for that reason alone.
        if let Err(error @ Error::OtherRules { .. }) = read {
            return Err(error);
        }
        let origin = recorded_under::<R>(version);
        let mut text = String::new();
        let out = &mut text;
        match (differing, version == R::VERSION) {
            (0, _) if read.is_err() => {}
            (0, true) => put_line!(out, "ok: {name}: {}, {}", count(games, "game"), count(events, "event")),
            (0, false) => put_line!(
                out,
                "ok: {name}: {}, {}; {origin}, which gave the same events",
                count(games, "game"),
                count(events, "event")
            ),
            (_, true) => {
                put_line!(out, "edited: {name}: the rules give other events in {}", count(differing, "game"))
            }
            (_, false) => put_line!(
                out,
                "other rules: {name}: {origin}, which gave other events in {}",
                count(differing, "game")
            ),
        }
        shown.iter().for_each(|mismatch| out.push_str(&mismatch.describe()));
        first_misfit.iter().for_each(|problem| put_line!(out, "  {problem}"));
        if differing > SHOWN as u64 {
            let summary =
                shell::command(&["diff".into(), "--rerun".into(), "--summary".into(), shell::file(&name)]);
            put_line!(out, "  `{summary}` sums them all up");
        }
        report.say(&text)?;
        match read {
            Err(Error::Malformed(problem)) if differing > 0 && report.format == ReportFormat::Text => {
                report.say(&format!("  {problem}\n")).map(|()| false)
            }
            read => read.map(|()| differing == 0),
        }
    }
}
