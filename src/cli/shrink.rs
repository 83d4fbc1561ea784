//! The `shrink` command.

use std::path::PathBuf;

use super::catalog::{Catalog, Tabletop, Task};
use super::filters::FilterFlags;
use super::flags::{InputFlags, Shrinking};
use super::inputs::{Joined, game_files};
use super::scenario_output::ScenarioOutput;
use super::skipping::Skipping;
use super::{Exit, console};
use crate::batch::Options;
use crate::text::error::{Error, Result};
use crate::text::settings::{self, Assignment};
use crate::text::words::{clipped, join};
use crate::tools::scenario::OneGame;
use crate::tools::search::{Filters, Interest, Query, Smallest, StartFinder, verdict};
use crate::tools::workbench::Deadline;

pub(super) const EXAMPLES: &str = "Examples:
  tabletape shrink deals.replay --event action_aborted
  tabletape shrink deals.in --set-b return-ms=100 -o scenarios/return.in
  tabletape shrink archive.pdn --case full_circle

A log's games are played again by today's rules. Exits 1 if no game passes.";

#[derive(clap::Args)]
#[command(mut_arg("rerun", |flag| flag.hide(true)))]
pub(super) struct Args {
    /// Contest text, PDN or logs of the same rules, or folders of them
    #[arg(default_value = "-", value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Keep to games whose verdict this setting changes
    #[arg(long, value_name = "KEY=VALUE")]
    set_b: Vec<Assignment>,
    #[command(flatten)]
    shrinking: Shrinking,
    /// Write the scenario here instead of standard output, atomically
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    #[command(flatten)]
    skipping: Skipping,
    #[command(flatten)]
    input_flags: InputFlags,
    #[command(flatten)]
    filter_flags: FilterFlags,
}

pub(super) fn run<C: Catalog>(mut args: Args, threads: usize) -> Result<Exit> {
    let (files, filters) = (game_files(&args.files)?, std::mem::take(&mut args.filter_flags).filters());
    if filters.unique.is_some() && filters.is_inverted {
        return Err(Error::Request(
            "one game alone cannot be a duplicate, so `--unique --invert` cannot be shrunk".to_owned(),
        ));
    }
    args.input_flags.rerun = true;
    let (joined, options) =
        (Joined::open::<C>(&files, &args.input_flags, threads)?, args.input_flags.options(threads));
    joined.rules.run::<C, _>(Shrink { args: &args, files: &files, filters, joined, options })
}

struct Shrink<'a> {
    args: &'a Args,
    files: &'a [PathBuf],
    filters: Filters,
    joined: Joined<'a>,
    options: Options,
}

impl Task for Shrink<'_> {
    type Output = Result<Exit>;

    fn run<R: Tabletop>(self) -> Result<Exit> {
        let Shrink { args, files, filters, joined, options } = self;
        let mut saved = ScenarioOutput::open::<R>(args.output.as_deref(), files)?;
        let (query, (settings, header)) =
            (Query::<R>::new(&filters).map_err(Error::Request)?, joined.heading::<R>()?);
        let changed = settings::assigned::<R>(&settings, &args.set_b).map_err(Error::Request)?;
        let other_settings = (!args.set_b.is_empty()).then_some(&changed);
        let (interest, mut starts) =
            (Interest { query: &query, settings: &settings, other_settings }, Smallest::default());
        joined.for_each::<R>(&header, &mut |source| {
            args.skipping.run(
                source,
                &settings,
                &options,
                || StartFinder::new(&interest),
                |found| {
                    starts.merge(found);
                    Ok(())
                },
            )
        })?;
        args.skipping.require_some_game()?;
        let deadline = Deadline::after(args.shrinking.shrink_time);
        let Some(game) = interest.smallest(starts, deadline) else {
            console::note(&if other_settings.is_some() {
                "no game passes and changes its verdict"
            } else {
                "no game passes"
            });
            return Ok(Exit::Finding);
        };
        if !deadline.has_time() {
            console::note(&"a smaller game may pass too: shrinking was cut short by --shrink-time");
        }
        if let Some(other) = other_settings {
            let changed = verdict(&game.heading(1, other), &game.inputs)?;
            console::note(&format_args!(
                "under --set-b, its verdict is: {}",
                clipped(&join(changed.lines(), " / "), 200)
            ));
        }
        saved.out.print(&saved.spell(&OneGame {
            game: &game,
            settings: &settings,
            expects_verdict: true,
        })?)?;
        saved.out.finish(Exit::Done)
    }
}
