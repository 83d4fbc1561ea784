//! The `check` command.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::Exit;
use super::catalog::{Catalog, Fit, Tabletop, Task};
use super::console::{self, Monitor, WarningLimiter};
use super::flags::{Destination, InputFlags, ReportFormat, input_name};
use super::inputs::{files_of, game_files};
use super::output::Output;
use crate::batch::{Format, Options, Source};
use crate::games::{Checkers, Draughts};
use crate::kernel::{Clock, InputRecovery, Rules};
use crate::log::files::{ANSWERS, has_extension};
use crate::text::error::{Error, Result};
use crate::text::words::count;
use crate::text::{Fault, Problem, Severity};
use crate::tools::report::{Checker, Tally};

/// A game that is read as the wrong variant or numbering seldom gets past this many plies.
const EARLY_PLIES: u64 = 8;

pub(super) const EXAMPLES: &str = "Examples:
  tabletape check archive.pdn
  tabletape check --contest tests/
  tabletape check archive.pdn --format json

Exits 1 if a game is illegal, malformed or unsupported. Warnings alone exit 0.";

#[derive(clap::Args)]
pub(super) struct Args {
    /// PDN, contest text or logs, or folders of them
    #[arg(default_value = "-", value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Hold PDN to the 3.0 reading grammar, and contest text to its contest's limits, spelling and layout
    #[arg(long)]
    strict: bool,
    /// As --strict, for a setter's tests: anything but plain contest text is a finding, and an illegal move is not
    #[arg(long)]
    contest: bool,
    /// Text folds repeated warnings; JSON has a line for every problem
    #[arg(long, value_enum)]
    format: Option<ReportFormat>,
    #[command(flatten)]
    input_flags: InputFlags,
    #[command(flatten)]
    destination: Destination,
}

pub(super) fn run<C: Catalog>(args: Args, threads: usize) -> Result<Exit> {
    let is_test = |path: &Path| !has_extension(path, &ANSWERS) && !has_extension(path, &["snap"]);
    let files = if args.contest { files_of(&args.files, &is_test, "test") } else { game_files(&args.files) }?;
    let format = args.destination.report_format(args.format);
    let mut report = Report {
        out: args.destination.open_report(&files, format)?,
        format,
        tally: Tally::default(),
        last_game: None,
        early_failures: 0,
        has_timed_games: false,
        has_turns: false,
        warnings: WarningLimiter::default(),
    };
    for path in &files {
        let checked = check_file::<C>(path, &args, threads, &mut report).map_err(|error| match error {
            Error::Unrecognised { cause, .. } if args.contest => not_contest_text(path, &cause),
            Error::Undecodable { line, .. } if args.contest => {
                not_contest_text(path, &format!("line {line} is not ASCII"))
            }
            Error::NewerFormat { .. } | Error::OtherRules { .. } if args.contest => {
                not_contest_text(path, "it is a log")
            }
            other => other,
        });
        match checked.map_err(Error::into_problem) {
            Ok(()) => {}
            Err(Ok(problem)) => report.fatal(&problem)?,
            Err(Err(error)) => report.out.survive(error)?,
        }
        report
            .warnings
            .take_left_out()
            .try_for_each(|line| report.out.print(&format!("... and {line}\n")))?;
    }
    report.finish()
}

fn check_file<C: Catalog>(path: &Path, args: &Args, threads: usize, report: &mut Report) -> Result<()> {
    report.last_game = None;
    let (options, games_before) = (
        &Options { strict: args.strict || args.contest, ..args.input_flags.options(threads) },
        report.tally.games,
    );
    report.early_failures = 0;
    let (source, rules) = args.input_flags.open_to_fit::<C>(path, Fit::Any)?;
    let is_archive = source.format::<Checkers>() == Format::Archive;
    if args.contest {
        let is_of_pdn_contest = args.input_flags.rules.is_some() && rules.0 == Draughts::NAME;
        let forms = [
            (source.header().is_some(), "a log"),
            (source.is_packed(), "compressed"),
            (is_archive && !is_of_pdn_contest, "PDN"),
        ];
        if let Some((_, form)) = forms.iter().find(|(is_so, _)| *is_so) {
            return Err(not_contest_text(path, &format!("it is {form}")));
        }
    }
    rules.run::<C, _>(Check { source, args, options, report })?;
    if is_archive { report.suggest_cause(path, report.tally.games - games_before) } else { Ok(()) }
}

fn not_contest_text(path: &Path, cause: &str) -> Error {
    let fault = Fault::new(0, "not_contest_text", format_args!("this is not plain contest text: {cause}"));
    Problem::new(Severity::Malformed, &input_name(path), fault).into()
}

struct Check<'a> {
    source: Source,
    args: &'a Args,
    options: &'a Options,
    report: &'a mut Report,
}

impl Task for Check<'_> {
    type Output = Result<()>;

    fn run<R: Tabletop>(self) -> Result<()> {
        let Check { source, args, options, report } = self;
        let (name, settings, mut monitor) =
            (source.name().to_owned(), source.settings::<R>(&args.input_flags.set)?, Monitor::new(&source));
        report.has_turns |= R::CLOCK == Clock::Turns;
        report.has_timed_games |= R::CLOCK != Clock::Turns;
        // A log's events may have been edited, so its moves are judged again.
        source.run_under::<R, _>(
            &settings,
            InputRecovery::<R>::HAS_INPUTS.then_some(&settings),
            options,
            || Checker::new(&name),
            |mut part| {
                monitor.tick();
                report.tally.games += part.output.games;
                report.last_game = part.output.last_game.or(report.last_game);
                report.tally.plies += part.output.plies;
                part.problems.extend(part.output.illegal.into_iter().filter(|_| !args.contest));
                sort_by_place(&mut part.problems);
                report.problems(&part.problems)
            },
        )
    }
}

#[inline(never)]
fn sort_by_place(problems: &mut [Problem]) {
    problems.sort_by_key(|problem| (problem.game.unwrap_or(u64::MAX), problem.line(), problem.column()));
}

struct Report {
    out: Output,
    format: ReportFormat,
    tally: Tally,
    /// The number of the last game of the present file that has been counted.
    last_game: Option<u64>,
    /// How many games of the present file fail in their starting position or their first plies.
    early_failures: u64,
    /// Whether any file has had games that are timed. `has_turns` is the same for games played in turns.
    has_timed_games: bool,
    has_turns: bool,
    warnings: WarningLimiter,
}

impl Report {
    fn problems(&mut self, problems: &[Problem]) -> Result<()> {
        problems.iter().for_each(|problem| self.tally.count(problem.severity));
        let is_early = |problem: &&Problem| match problem.severity {
            Severity::Illegal => problem.ply.is_some_and(|ply| ply <= EARLY_PLIES),
            _ => problem.code == "bad_fen",
        };
        self.early_failures += problems.iter().filter(is_early).count() as u64;
        Exit::finding_if(self.tally.has_findings()).remember();
        problems.iter().try_for_each(|problem| self.print(problem))
    }

    fn print(&mut self, problem: &Problem) -> Result<()> {
        if problem.severity == Severity::Note {
            console::note(&problem.headline());
            Ok(())
        } else if self.format == ReportFormat::Json {
            let line = json!({
                "file": problem.file,
                "line": problem.line(),
                "column": problem.column(),
                "game": problem.game,
                "ply": problem.ply,
                "severity": problem.severity,
                "code": problem.code,
                "message": problem.message(),
                "players": problem.title,
            });
            self.out.print(&format!("{line}\n"))
        } else if problem.severity != Severity::Warning || self.warnings.admits(problem.code) {
            self.out.print(&format!(
                "{}: {}: {}\n",
                problem.place(),
                problem.severity.name(),
                problem.sentence()
            ))
        } else {
            Ok(())
        }
    }

    /// Suggests a cause if most of a file's `games` fail early, which is seldom the players' doing.
    fn suggest_cause(&mut self, path: &Path, games: u64) -> Result<()> {
        if games < 3 || self.early_failures * 4 < games * 3 {
            return Ok(());
        }
        let name = input_name(path);
        let line = format!(
            "{name}: {} of {games} games fail in their first plies; they may be of another variant (see --variant), or have another numbering of the squares, such as one from 0",
            self.early_failures
        );
        if self.format == ReportFormat::Text {
            return self.out.print(&format!("{line}\n"));
        }
        console::note(&line);
        Ok(())
    }

    /// Reports a fault that stopped the reading of its file.
    fn fatal(&mut self, problem: &Problem) -> Result<()> {
        self.tally.games += u64::from(problem.game.is_some() && problem.game != self.last_game);
        self.problems(std::slice::from_ref(problem))
    }

    fn finish(mut self) -> Result<Exit> {
        let Tally { games, plies, illegal, malformed, unsupported, warnings } = self.tally;
        let summary = match self.format {
            ReportFormat::Json => json!(self.tally).to_string(),
            ReportFormat::Text => format!(
                "{}{}: {illegal} illegal, {malformed} malformed, {unsupported} unsupported, {}",
                count(games, "game"),
                if self.has_timed_games && !self.has_turns {
                    String::new()
                } else {
                    format!(", {}", count(plies, "ply"))
                },
                count(warnings, "warning")
            ),
        };
        self.out.print(&format!("{summary}\n"))?;
        self.out.finish(Exit::finding_if(self.tally.has_findings()))
    }
}
