//! `replay`.

use std::path::PathBuf;

use super::Exit;
use super::catalog::{Catalog, Tabletop, Task};
use super::console::{self, Monitor};
use super::flags::{Destination, InputFlags, Skipping};
use super::output::Output;
use crate::batch::{Job, Options, Source};
use crate::error::{Error, Result};
use crate::input::Notation;
use crate::kernel::{Time, settings};
use crate::log::{Encoder, LogFormat, LogWriter, WriterOptions};
use crate::report::{Exporter, Moment, StateAt, Story, Verdicts};

pub(super) const EXAMPLES: &str = "Examples:
  tabletape replay speed.in --game 3
  tabletape replay speed.in --game 3 --at-time 1500
  tabletape replay games.replay --format json
  tabletape replay old.pdn --format pdn -o clean.pdn";

#[derive(clap::Args)]
pub(super) struct Args {
    /// Contest text, PDN or a log
    #[arg(default_value = "-")]
    pub(super) file: PathBuf,
    /// What to print
    #[arg(long, value_enum, default_value_t)]
    pub(super) format: Format,
    /// Show only the state just after this event, counted from 0
    #[arg(long, value_name = "SEQ", conflicts_with = "at_time")]
    pub(super) at: Option<u64>,
    /// Show only the state after every event up to and at this time (a ply, or milliseconds)
    #[arg(long, value_name = "T")]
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
    /// PDN 3.0 (checkers)
    Pdn,
}

pub(super) fn run<C: Catalog>(args: Args, threads: usize) -> Result<Exit> {
    let (source, rules) = args.input_flags.open::<C>(&args.file)?;
    let options =
        Options { skip_unreadable: args.skipping.skip_unreadable, ..args.input_flags.options(threads) };
    rules.run::<C, _>(Replay { options, args, source })
}

struct Replay {
    args: Args,
    source: Source,
    options: Options,
}

impl Task for Replay {
    type Output = Result<Exit>;

    fn run<R: Tabletop>(self) -> Result<Exit> {
        let Replay { args, source, options } = self;
        let settings = source.settings::<R>(&args.input_flags.set)?;
        let mut out = Output::open(args.destination.output.as_deref(), &[&args.file])?;
        let batch = Batch::<R> { source, settings, options };
        let moment =
            args.at.map(Moment::AfterEvent).or(args.at_time.map(|time| Moment::AtTime(Time::new(time))));
        let is_conversion = matches!(args.format, Format::Json | Format::Input | Format::Pdn);
        let left_out = match (args.format, moment) {
            (Format::Text, Some(moment)) => batch.states(moment, &mut out),
            (_, Some(_)) => Err(Error::Request(
                "--at and --at-time show a state as text, so they take no other --format".to_owned(),
            )),
            (Format::Text, None) => batch.story(&mut out),
            (Format::Json, None) => batch.log(&mut out),
            (Format::Verdict, None) => batch.verdicts(&mut out),
            (Format::Input, None) => batch.export(R::CONTEST, &mut out),
            (Format::Pdn, None) => batch.export(
                R::ARCHIVE.ok_or_else(|| {
                    Error::Request(format!("games of {} cannot be written as PDN", R::NAME))
                })?,
                &mut out,
            ),
        }?;
        if left_out > 0 && is_conversion && args.destination.output.is_some() {
            console::note(&"--skip-unreadable converts the other games without failing");
        }
        out.finish(Exit::incomplete_if(left_out > 0))
    }
}

/// Each method returns how many games it had to leave out, not counting those that it was told to skip.
struct Batch<R: Tabletop> {
    source: Source,
    settings: R::Settings,
    options: Options,
}

impl<R: Tabletop> Batch<R> {
    fn each<J: Job<R>>(
        self,
        new_job: impl Fn() -> J + Sync,
        mut consume: impl FnMut(J::Output) -> Result<()> + Send,
    ) -> Result<u64> {
        let mut monitor = Monitor::new(&self.source).skipping_if(self.options.skip_unreadable);
        self.source.run(&self.settings, &self.options, new_job, |part| {
            monitor.report(&part.problems);
            consume(part.output)
        })?;
        Ok(if self.options.skip_unreadable { 0 } else { monitor.unreadable })
    }

    fn verdicts(self, out: &mut Output) -> Result<u64> {
        let mut not_judged = 0;
        self.each(Verdicts::default, |verdicts| {
            not_judged += verdicts.not_judged;
            Exit::incomplete_if(not_judged > 0).remember();
            out.print(&verdicts.text)
        })?;
        Ok(not_judged)
    }

    fn story(self, out: &mut Output) -> Result<u64> {
        let mut is_first = true;
        self.each(
            || Story::new(R::narrator),
            |text| {
                out.print(if !text.is_empty() && std::mem::take(&mut is_first) { &text[1..] } else { &text })
            },
        )
    }

    fn states(self, moment: Moment, out: &mut Output) -> Result<u64> {
        let mut missing = 0;
        let unreadable = self.each(
            || StateAt::<R>::new(moment),
            |states| {
                states.into_iter().try_for_each(|state| {
                    missing += u64::from(state.is_err());
                    state.inspect_err(|cause| console::error(cause)).map_or(Ok(()), |state| out.print(&state))
                })
            },
        )?;
        Ok(unreadable + missing)
    }

    fn log(self, out: &mut Output) -> Result<u64> {
        let (name, header) = (out.name().to_owned(), self.source.header_for_copy::<R>(&self.settings)?);
        let options = WriterOptions { keep_numbers: true, ..WriterOptions::new(LogFormat::Jsonl) };
        let mut writer = LogWriter::new(out, &header, options).map_err(Error::io(&name))?;
        let unreadable = self.each(
            || Encoder::new(LogFormat::Jsonl),
            |encoded| writer.write(&encoded).map_err(Error::io(&name)),
        )?;
        writer.finish().map_err(Error::io(&name))?;
        Ok(unreadable)
    }

    fn export(self, notation: &'static dyn Notation<R>, out: &mut Output) -> Result<u64> {
        if self.settings != R::Settings::default() {
            let values = settings::to_values::<R>(&self.settings);
            console::note(&format_args!(
                "text does not hold settings; these games need {}",
                settings::describe(&values)
            ));
        }
        let (skips, mut refused) = (self.options.skip_unreadable, 0);
        let unreadable = self.each(
            || Exporter::new(notation),
            |exported| {
                for (game, cause) in &exported.refused {
                    let report = if skips { console::warning } else { console::error };
                    report(&format_args!("game {game} is left out: {cause}"));
                    refused += u64::from(!skips);
                }
                out.print(&exported.text)
            },
        )?;
        out.print(notation.closing())?;
        Ok(unreadable + refused)
    }
}
