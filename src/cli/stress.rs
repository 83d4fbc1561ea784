//! The `stress` command.

mod grades;
mod own_games;
mod quoting;
mod report;

use std::ffi::OsString;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempDir;

use self::own_games::OwnGames;
use super::catalog::{self, Catalog, Tabletop, Task};
use super::comparing::event_order;
use super::flags::{ReportFormat, Shrinking, encoding, is_standard_stream, some_seconds, whole_number};
use super::game_file::contest_contents;
use super::generate::{Seeded, in_blocks};
use super::inputs::game_files;
use super::interrupt::{interruptible_processes, removing_folder};
use super::output::{self, Output};
use super::{Exit, shell};
use crate::batch::Selection;
use crate::text::Encoding;
use crate::text::error::{Error, Result};
use crate::text::settings::{self, Assignment};
use crate::text::words::{count, join, path_name};
use crate::tools::stress::Runner;
use crate::tools::workbench::{Answer, Failure, Generator, Sample, Style, Trial, shrink_failure};

const GAMES_PER_RUN: u64 = 250;
/// The default number of games: first for rules with many games in a run, then for rules with one.
const DEFAULT_COUNT: [u64; 2] = [5000, 100];
/// How many more runs may go into finding a smaller game that fails too.
const SEARCHED_RUNS: usize = 12;

pub(super) const EXAMPLES: &str = "Examples:
  tabletape stress speed -- ./solution
  tabletape stress checkers --seed 7 -o failing.in -- python3 mine.py
  tabletape stress draughts --variant italian -- ./referee
  tabletape stress pile --files joc7.in joc7.out -- ./joc7
  tabletape stress speed --input my-tests.in -- ./solution
  tabletape stress speed --input tests/ --keep-going -- ./solution
  tabletape stress speed --log -- ./solution --print-events

COMMAND is run directly, with no shell. Spacing and blank lines in its output do not matter. \
Exits 1 on a wrong answer, a crash, a time-out or a flood of output, and 2 if COMMAND cannot start.";

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    seeded: Seeded,
    /// How many games to generate [default: 5000, or 100 if each needs a run of its own]
    #[arg(long, value_name = "N", value_parser = whole_number(1..=u64::MAX), allow_negative_numbers = true)]
    count: Option<u64>,
    /// Try the games of these files or folders instead of generated ones
    #[arg(long, value_name = "FILE", conflicts_with = "count")]
    input: Vec<PathBuf>,
    // Any further files after `--input FILE`. The flag takes only one value, since RULES may follow it.
    #[arg(hide = true)]
    more_words: Vec<PathBuf>,
    /// Only these games of each --input, numbered from 1, such as 3 or 1,5,10-20
    #[arg(long, value_name = "LIST", requires = "input")]
    game: Option<Selection>,
    /// The encoding of --input, such as windows-1251
    #[arg(long, value_name = "LABEL", requires = "input", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
    /// Try every file of --input and list each one's result, instead of shrinking the first failure
    #[arg(long, requires = "input", conflicts_with = "output")]
    keep_going: bool,
    /// The results by file, as a table or as a line of JSON each; implies --keep-going
    #[arg(long, value_enum, requires = "input", conflicts_with = "output")]
    format: Option<ReportFormat>,
    /// The program prints a JSONL log, whose events are compared; `rules RULES` shows one
    #[arg(long)]
    log: bool,
    /// Let the events of one instant come in any order
    #[arg(long, requires = "log")]
    ignore_order: bool,
    /// The program reads IN and writes OUT; it is run in a temporary folder
    #[arg(long, num_args = 2, value_names = ["IN", "OUT"], action = clap::ArgAction::Set)]
    files: Vec<PathBuf>,
    /// How long one run may take
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = some_seconds)]
    timeout: Duration,
    #[command(flatten)]
    shrinking: Shrinking,
    /// Write the failing input here as contest text, atomically
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// The program and its arguments
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

pub(super) fn run<C: Catalog>(mut args: Args, threads: usize) -> Result<Exit> {
    args.check_command()?;
    args.input.append(&mut args.more_words);
    let files = game_files(&args.input)?;
    catalog::by_name::<C>(&args.seeded.rules)?.run::<C, _>(Stress { args, files, threads })
}

struct Stress {
    args: Args,
    /// The files that `--input` names, with its folders walked.
    files: Vec<PathBuf>,
    threads: usize,
}

/// A failure among some games, and how to get it again.
struct Found<'a, R: Tabletop> {
    failure: Failure<R>,
    /// The flags that choose these games, for the line that says how to repeat the failure.
    origin: String,
    tried: u64,
    /// The runs that would have come next.
    untried: Box<dyn Iterator<Item = Result<Vec<Sample<R>>>> + 'a>,
}

impl Task for Stress {
    type Output = Result<Exit>;

    fn run<R: Tabletop>(self) -> Result<Exit> {
        let Stress { args, files, threads } = self;
        let saved = args.open_output::<R>(&files)?;
        let own = OwnGames::<R>::read(&files, &args, threads)?;
        let scratch = TempDir::with_prefix("tabletape-").map_err(Error::temporary)?;
        // This is registered before the processes are, so that it runs after the program is dead.
        let _removes_scratch = removing_folder(scratch.path());
        let (processes, _ends_processes) = interruptible_processes();
        let mut runner = Runner::new(&args.command, &args.files, scratch.path(), processes)?;
        let mut trial = Trial::new(&mut runner, &own.contest, args.answer(), args.timeout);
        if args.keep_going || args.format.is_some() {
            return grades::grade(&own, &mut trial, args.format.unwrap_or_default());
        }

        let generator =
            Generator { contest: &own.contest, style: Style::Aimed, seed: args.seeded.seed, threads };
        let (found, total, origin) = if files.is_empty() {
            let total = args.count.unwrap_or(DEFAULT_COUNT[usize::from(R::ONE_GAME_PER_RUN)]);
            let variant =
                args.seeded.variant.map(|variant| format!("--variant {variant} ")).unwrap_or_default();
            let origin = format!("{variant}--seed {}", args.seeded.seed);
            (first_failure(&mut trial, &origin, total, |places| generator.samples(places))?, total, origin)
        } else {
            let origin = format!("--input {}", join(args.input.iter().map(|path| path_name(path)), " "));
            (own.first_failure(&mut trial)?, own.games(), origin)
        };
        let Some(Found { failure, origin, tried, untried }) = found else {
            let passed = format!("Passed: {} of {} from {origin}.\n", count(total, "game"), R::NAME);
            return output::print(&passed, Exit::incomplete_if(own.has_left_out()));
        };

        let shrunk = shrink_failure(&mut trial, failure, untried, args.shrinking.shrink_time)?;
        let changes = shell::assignments("--set", &args.seeded.set);
        let changes: String = changes.iter().map(|word| format!(" {}", shell::quoted(word))).collect();
        let report = format!(
            "{}\nTo repeat it: {origin}{changes}, which fails within {}.\n{}",
            report::describe(&own.contest, &shrunk, args.answer())?,
            count(tried, "game"),
            args.how_to_pin::<R>(&own.contest.settings).unwrap_or_default()
        );
        let Some(mut saved) = saved else { return output::print(&report, Exit::Finding) };
        saved.print(&Sample::file(&shrunk.failure.samples))?;
        saved.finish_after(&report, Exit::Finding)
    }
}

fn games_per_run<R: Tabletop>() -> u64 {
    if R::ONE_GAME_PER_RUN { 1 } else { GAMES_PER_RUN }
}

/// Runs the program on the games with indices from 0 to `total`, until it fails.
fn first_failure<'a, R: Tabletop>(
    trial: &mut Trial<'_, R>,
    origin: &str,
    total: u64,
    games: impl Fn(Range<u64>) -> Result<Vec<Sample<R>>> + 'a,
) -> Result<Option<Found<'a, R>>> {
    let mut tried = 0;
    let failure = in_blocks(total, games_per_run::<R>(), |places| {
        tried = places.end;
        trial.judge(games(places)?)
    })?;
    let starts = (tried..total).step_by(GAMES_PER_RUN as usize).take(SEARCHED_RUNS);
    let untried =
        Box::new(starts.map(move |start| games(start..total.min(start.saturating_add(GAMES_PER_RUN)))));
    Ok(failure.map(|failure| Found { failure, origin: origin.to_owned(), tried, untried }))
}

impl Args {
    fn answer(&self) -> Answer {
        if self.log { Answer::Log(event_order(self.ignore_order)) } else { Answer::Verdicts }
    }

    /// The line that says how to make the finding a scenario, if its bare text would lose its settings.
    fn how_to_pin<R: Tabletop>(&self, settings: &R::Settings) -> Option<String> {
        let changed: Vec<Assignment> = settings::off_default::<R>(settings)
            .into_iter()
            .map(|(key, value)| Assignment { key, value })
            .collect();
        let saved = self.output.as_deref().filter(|path| !is_standard_stream(path)).map(path_name);
        let file = shell::file(saved.as_deref().unwrap_or("failing.in"));
        let mut words = vec!["replay".to_owned(), file, "--rules".to_owned(), R::NAME.to_owned()];
        words.extend(shell::assignments("--set", &changed));
        words.extend(["--format", "scenario"].map(str::to_owned));
        let first = if saved.is_some() { "" } else { "save the input as failing.in, and " };
        (!changed.is_empty())
            .then(|| format!("To make it a scenario, {first}run: {}\n", shell::command(&words)))
    }

    fn check_command(&self) -> Result<()> {
        let words = join(self.more_words.iter().map(|word| path_name(word)), " ");
        match (self.command.is_empty(), words.is_empty()) {
            (true, true) => Err("name the program to run after `--`, as in `-- ./solution`".to_owned()),
            (true, false) => Err(format!("put `--` before the program to run, as in `-- {words}`")),
            (false, false) if self.input.is_empty() => Err(format!(
                "`{words}` is unexpected: files of games follow --input, and the program follows `--`"
            )),
            _ => Ok(()),
        }
        .map_err(Error::Request)
    }

    /// Opens any `-o` file before the search, so that a bad path fails early. The program's own files count
    /// as inputs, which may not be overwritten.
    fn open_output<R: Tabletop>(&self, files: &[PathBuf]) -> Result<Option<Output>> {
        let program_files = self.command.iter().map(Path::new).filter(|path| path.is_file());
        let inputs: Vec<&Path> = program_files.chain(files.iter().map(PathBuf::as_path)).collect();
        let out = Output::open(self.output.as_deref(), &inputs, contest_contents::<R>())?;
        Ok(self.output.is_some().then_some(out))
    }
}
