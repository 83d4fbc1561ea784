//! The `test` command.

use std::path::PathBuf;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use serde_json::json;

use super::catalog::{self, Catalog, Fit, Tabletop, Task};
use super::flags::TextFlags;
use super::{Exit, console, output};
use crate::batch::Source;
use crate::text::error::{Error, Result};
use crate::text::words::printable_lines;
use crate::tools::scenario::{Fate, Played, Scenario, Suite, SuiteReport, play};

pub(super) const EXAMPLES: &str = "Examples:
  tabletape test scenarios --accept     write the snapshots, to be read
  tabletape test scenarios
  tabletape test tests/scenarios --snapshots snapshots

A scenario is an .in, .txt or .pdn file of games, and its snapshot NAME.snap holds their events. A log \
is played again, and compared with NAME.replay.snap or else with its own events. A text may \
have these lines, which start with % in PDN:
  # set: left-ms=600      play it under this setting
  # expect: B wins.       a line of the verdict, or `refused`

NAME.out or NAME.ans beside a scenario holds its expected verdicts too. Exits 1 if a snapshot is changed, missing \
or without a scenario, or an expected verdict is not met.";

#[derive(clap::Args)]
pub(super) struct Args {
    /// Scenarios, logs, their snapshots, or folders to walk
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Write and remove snapshots; an expected verdict must still be met
    #[arg(long)]
    accept: bool,
    /// Keep the snapshots here, each at its scenario's path below PATH [default: beside the scenarios]
    #[arg(long, value_name = "DIR")]
    snapshots: Option<PathBuf>,
    /// The rules of every scenario [default: guessed from each one's content]
    #[arg(long, value_name = "NAME")]
    rules: Option<String>,
    /// How the results are printed
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    text_flags: TextFlags,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    /// A line for each file, then a summary
    Json,
    /// JUnit XML, which most CI services show
    Junit,
}

pub(super) fn run<C: Catalog>(args: Args, threads: usize) -> Result<Exit> {
    args.rules.as_deref().map(catalog::by_name::<C>).transpose()?;
    let suite = Suite {
        paths: &args.paths,
        snapshots: args.snapshots.as_deref(),
        accepts: args.accept,
        how_to_accept: "run again with --accept",
        threads,
        encoding: args.text_flags.encoding,
        play: &|scenario| {
            let mut source = scenario.source_in(args.text_flags.reading().variant)?;
            catalog::of_source::<C>(&mut source, args.rules.as_deref(), Fit::Narrowest { threads: 1 })?
                .run::<C, _>(Play { scenario, source })
        },
        check_files: |scenarios| output::refuse_inputs(None, scenarios),
        warn: console::warning,
        keeper: None,
    };
    let report = suite.run()?;
    report.errors().for_each(|error| console::error(&error));
    let exit = Exit::finding_if(report.count(Fate::Failed) > 0);
    match args.format {
        Format::Text => output::print_prose(&report.text(), exit),
        Format::Json => output::print(&as_json(&report), exit),
        Format::Junit => output::print(&as_junit(&report)?, exit),
    }
}

fn as_json(report: &SuiteReport) -> String {
    let last = json!({
        "passed": report.count(Fate::Passed),
        "failed": report.count(Fate::Failed),
        "written": report.count(Fate::Written),
        "removed": report.count(Fate::Removed),
        "not_run": report.count(Fate::NotRun),
    });
    report.files.iter().map(|file| json!(file)).chain([last]).map(|line| format!("{line}\n")).collect()
}

fn as_junit(report: &SuiteReport) -> Result<String> {
    let mut suite = TestSuite::new("scenarios");
    for file in &report.files {
        let mut status = match file.result {
            Fate::Failed => TestCaseStatus::non_success(NonSuccessKind::Failure),
            Fate::NotRun => TestCaseStatus::non_success(NonSuccessKind::Error),
            Fate::Passed | Fate::Written | Fate::Removed => TestCaseStatus::success(),
        };
        let message = printable_lines(file.message.as_deref().unwrap_or_default());
        status.set_message(message.lines().next().unwrap_or_default()).set_description(message.as_str());
        let mut case = TestCase::new(file.file.as_str(), status);
        case.set_classname("scenarios");
        suite.add_test_case(case);
    }
    let mut whole = Report::new("scenarios");
    whole.add_test_suite(suite);
    whole.to_string().map_err(|cause| Error::Request(format!("the JUnit report cannot be written: {cause}")))
}

struct Play<'a> {
    scenario: &'a Scenario,
    source: Source,
}

impl Task for Play<'_> {
    type Output = Result<Played>;

    fn run<R: Tabletop>(self) -> Result<Played> {
        play::<R>(self.scenario, self.source)
    }
}
