//! `replay`.

mod convert;
mod tell;

use std::path::PathBuf;

use self::convert::Convert;
use self::tell::Tell;
use super::Exit;
use super::catalog::{Catalog, Tabletop};
use super::console::Monitor;
use super::flags::{Destination, InputFlags, Skipping, whole_number};
use super::inputs::{Joined, game_files, in_turn};
use super::output::Output;
use crate::batch::{Job, Options, Source};
use crate::error::{Error, Result};
use crate::kernel::Time;
use crate::report::Moment;

pub(super) const EXAMPLES: &str = "Examples:
  tabletape replay speed.in --game 3
  tabletape replay speed.in --game 3 --at-time 1500
  tabletape replay games.replay --format json
  tabletape replay old.pdn --format pdn -o clean.pdn";

#[derive(clap::Args)]
pub(super) struct Args {
    /// Contest text, PDN or logs, or folders of them
    #[arg(default_value = "-", value_name = "FILE")]
    pub(super) files: Vec<PathBuf>,
    /// What to print
    #[arg(long, value_enum, default_value_t)]
    pub(super) format: Format,
    /// Show only the state just after this event, counted from 0
    #[arg(long, value_name = "SEQ", conflicts_with = "at_time", value_parser = whole_number(0..=u64::MAX), allow_negative_numbers = true)]
    pub(super) at: Option<u64>,
    /// Show only the state after every event up to and at this time (a ply, or milliseconds)
    #[arg(long, value_name = "T", value_parser = whole_number(0..=u64::MAX), allow_negative_numbers = true)]
    pub(super) at_time: Option<u64>,
    #[command(flatten)]
    pub(super) skipping: Skipping,
    #[command(flatten)]
    pub(super) input_flags: InputFlags,
    #[command(flatten)]
    pub(super) destination: Destination,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    /// The story of each game
    #[default]
    Text,
    /// The JSONL log
    Json,
    /// What `judge` prints
    Verdict,
    /// Contest text that gives the same games
    Input,
    /// PDN 3.0 (checkers and draughts)
    Pdn,
    /// A tab-separated line for each legal ply: game, ply, FEN before it, move, result
    Fen,
}

pub(super) fn run<C: Catalog>(args: Args, threads: usize) -> Result<Exit> {
    let files = game_files(&args.files)?;
    let options =
        &Options { skip_unreadable: args.skipping.skip_unreadable, ..args.input_flags.options(threads) };
    let moment = args.at.map(Moment::AfterEvent).or(args.at_time.map(|time| Moment::AtTime(Time::new(time))));
    if moment.is_some() && !matches!(args.format, Format::Text | Format::Json) {
        return Err(Error::Request(
            "--at and --at-time show a state as text or JSON, so they take no other --format".to_owned(),
        ));
    }
    let mut out =
        Output::open(args.destination.output.as_deref(), &files)?.wrapping_if(args.format == Format::Text);
    if moment.is_some() || matches!(args.format, Format::Text | Format::Verdict | Format::Fen) {
        let mut gap = "";
        in_turn(&files, &mut out, &mut |path, out| {
            if matches!(args.format, Format::Verdict | Format::Fen) {
                return args.input_flags.in_parts::<C>(path, &mut |source, rules| {
                    rules.run::<C, _>(Tell { args: &args, source, options, moment, out })
                });
            }
            let (source, rules) = args.input_flags.open::<C>(path, threads)?;
            if files != args.files[..1] && args.format == Format::Text {
                out.print(&format!("{}==> {} <==\n", std::mem::replace(&mut gap, "\n"), source.name()))?;
            }
            rules.run::<C, _>(Tell { args: &args, source, options, moment, out })
        })?;
    } else {
        let joined = Joined::open::<C>(&files, &args.input_flags, threads)?;
        let is_one_file = files.len() == 1;
        joined.rules.run::<C, _>(Convert { args: &args, joined, is_one_file, options, out: &mut out })?;
    }
    out.finish(Exit::Done)
}

/// The games of one file.
struct Batch<'a, R: Tabletop> {
    source: Source,
    settings: &'a R::Settings,
    options: &'a Options,
}

impl<R: Tabletop> Batch<'_, R> {
    /// Reports the games that cannot be read, and hands the output for the others to `consume`.
    fn each<J: Job<R>>(
        self,
        new_job: impl Fn() -> J + Sync,
        mut consume: impl FnMut(J::Output) -> Result<()> + Send,
    ) -> Result<()> {
        let mut monitor = Monitor::new(&self.source).skipping_if(self.options.skip_unreadable);
        self.source.run(self.settings, self.options, new_job, |part| {
            monitor.report(&part.problems);
            consume(part.output)
        })
    }
}
