//! The `fuzz` command.

use std::path::PathBuf;

use serde_json::json;

use super::catalog::{self, Catalog, Tabletop, Task};
use super::console::{self, Progress};
use super::flags::{InputFlags, ReportFormat, Shrinking, TextFlags, encoding, whole_number};
use super::generate::Seeded;
use super::inputs::{Joined, game_files};
use super::scenario_output::ScenarioOutput;
use super::skipping::Skipping;
use super::{Exit, output};
use crate::batch::{GameCollector, Options};
use crate::text::Encoding;
use crate::text::error::{Error, Result};
use crate::text::words::count;
use crate::tools::fuzz::{Fuzz, FuzzReport};
use crate::tools::scenario::OneGame;

pub(super) const EXAMPLES: &str = "Examples:
  tabletape fuzz speed --set return-ms=1
  tabletape fuzz draughts --variant frisian --seed 7 --count 10000
  tabletape fuzz checkers --input replays/ -o scenarios/bug.in

It looks for panics, stalls, broken invariants, chance, values that a log loses, and inputs that the \
events do not show. Exits 1 if it finds one, and prints the smallest such game as a scenario.";

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    seeded: Seeded,
    /// How many games to play; under rules with inputs, those of --input come on top [default: 1000]
    #[arg(long, value_name = "N", value_parser = whole_number(1..=u64::MAX), allow_negative_numbers = true)]
    count: Option<u64>,
    /// Play the games of these files or folders, and then start random games from them
    #[arg(long, value_name = "FILE")]
    input: Vec<PathBuf>,
    // Any further files after `--input FILE`. The flag takes only one value, since RULES may follow it.
    #[arg(hide = true, requires = "input")]
    more_inputs: Vec<PathBuf>,
    /// The encoding of --input, such as windows-1251
    #[arg(long, value_name = "LABEL", requires = "input", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
    #[command(flatten)]
    shrinking: Shrinking,
    /// JSON is one line, with the scenario in it
    #[arg(long, value_enum, default_value_t)]
    format: ReportFormat,
    /// Write the scenario here, atomically
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
}

pub(super) fn run<C: Catalog>(args: Args, threads: usize) -> Result<Exit> {
    let (rules, files) = (
        catalog::by_name::<C>(&args.seeded.rules)?,
        game_files(&[&args.input[..], &args.more_inputs].concat())?,
    );
    let input_flags = InputFlags {
        rules: Some(args.seeded.rules.clone()),
        set: args.seeded.set.clone(),
        rerun: true,
        text_flags: TextFlags { variant: args.seeded.variant, encoding: args.encoding },
        ..InputFlags::default()
    };
    let joined = (!files.is_empty()).then(|| Joined::open::<C>(&files, &input_flags, threads)).transpose()?;
    rules.run::<C, _>(Search { args: &args, files: &files, joined, threads })
}

struct Search<'a> {
    args: &'a Args,
    files: &'a [PathBuf],
    joined: Option<Joined<'a>>,
    threads: usize,
}

impl Task for Search<'_> {
    type Output = Result<Exit>;

    fn run<R: Tabletop>(self) -> Result<Exit> {
        let Search { args, files, joined, threads } = self;
        let mut saved = ScenarioOutput::open::<R>(args.output.as_deref(), files)?;
        let mut fuzz = Fuzz::<R> {
            seed: args.seeded.seed,
            threads,
            shrink_time: args.shrinking.shrink_time,
            ..Fuzz::default()
        };
        match joined {
            Some(joined) => read_games(joined, &mut fuzz)?,
            None => {
                let contest = args.seeded.contest::<R>()?;
                (fuzz.settings, fuzz.variant) = (contest.settings, contest.variant);
            }
        }
        fuzz.count = args.count.unwrap_or(fuzz.count).saturating_add(fuzz.games.len() as u64);
        let report = {
            let mut progress = Progress::of_items();
            fuzz.run_showing(&mut |done, total| progress.show(done, Some(total)))?
        };
        let FuzzReport { games, events, unended, lacks_illegal_inputs, finding } = report;
        if lacks_illegal_inputs && finding.is_none() {
            console::note(
                &"no illegal input was tried, since every known input is always legal; `Workbench::random_input` can make some",
            );
        }
        if unended > 0 {
            console::warning(&format_args!(
                "{} had not ended after a million wake-ups, and went unchecked from there",
                count(unended, "game")
            ));
        }
        let Some(finding) = finding else {
            return output::print(
                &match args.format {
                    ReportFormat::Json => {
                        format!("{}\n", json!({ "games": games, "events": events, "finding": null }))
                    }
                    ReportFormat::Text => format!(
                        "No bug in {} of {}, with {}.\n",
                        count(games, "game"),
                        R::NAME,
                        count(events, "event")
                    ),
                },
                Exit::Done,
            );
        };

        let scenario =
            saved.spell(&OneGame { game: &finding.game, settings: &fuzz.settings, expects_verdict: false });
        let scenario = scenario.unwrap_or_else(|_| finding.scenario.clone());
        let origin = if games <= fuzz.games.len() as u64 {
            "--input".to_owned()
        } else {
            format!("seed {}", fuzz.seed)
        };
        let told = format!("Game {games} of {origin} shows a bug, and has been shrunk.\n{finding}\n");
        let line = json!({ "games": games, "events": events, "finding": finding.kind, "message": finding.to_string(), "scenario": scenario });
        let report = if args.format == ReportFormat::Json { format!("{line}\n") } else { told };
        match (saved.out.is_standard(), args.format) {
            (true, ReportFormat::Json) => output::print(&report, Exit::Finding),
            (true, ReportFormat::Text) => {
                Exit::Finding.remember();
                console::note(&report.trim_end());
                saved.out.print(&scenario).and_then(|()| saved.out.finish(Exit::Finding))
            }
            (false, _) => {
                saved.out.print(&scenario).and_then(|()| saved.out.finish_after(&report, Exit::Finding))
            }
        }
    }
}

fn read_games<R: Tabletop>(joined: Joined<'_>, fuzz: &mut Fuzz<R>) -> Result<()> {
    let (settings, header) = joined.heading::<R>()?;
    fuzz.settings = settings;
    joined.for_each::<R>(&header, &mut |source| {
        Skipping::default().run(
            source,
            &fuzz.settings,
            &Options::default(),
            GameCollector::<R>::new,
            |games| {
                fuzz.games.extend(games.into_iter().map(|(_, game)| game));
                Ok(())
            },
        )
    })?;
    match fuzz.games.is_empty() {
        true => Err(Error::Request("--input holds no game that can be read".to_owned())),
        false => Ok(()),
    }
}
