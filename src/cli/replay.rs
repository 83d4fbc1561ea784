//! The `replay` command.

mod tell;

use std::path::PathBuf;

use self::tell::Tell;
use super::catalog::{Catalog, Fit};
use super::conversion::{Conversion, Target};
use super::flags::{Destination, InputFlags, whole_number};
use super::game_file::{GAME_CONTENTS, GameFormat};
use super::inputs::{Joined, game_files, in_turn};
use super::output::Output;
use super::skipping::Skipping;
use super::{Exit, console};
use crate::batch::Options;
use crate::kernel::Time;
use crate::log::files::Content;
use crate::log::{LogFormat, WriterOptions};
use crate::text::error::{Error, Result};
use crate::tools::report::Moment;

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
    /// What to print [default: what the name after -o says, or else text]
    #[arg(long, value_enum)]
    pub(super) format: Option<Format>,
    /// Show only the state just after this event, counted from 0
    #[arg(long, value_name = "SEQ", conflicts_with = "at_time", value_parser = whole_number(0..=u64::MAX), allow_negative_numbers = true)]
    pub(super) at: Option<u64>,
    /// Show only the state after every event up to and at this time (a ply, or milliseconds)
    #[arg(long, value_name = "T", value_parser = whole_number(0..=u64::MAX), allow_negative_numbers = true)]
    pub(super) at_time: Option<u64>,
    /// With --format json, print a log's events even if today's rules refuse them
    #[arg(long, conflicts_with_all = ["seat", "rerun", "at", "at_time"])]
    pub(super) unchecked: bool,
    /// Show only what this player could see, such as A
    #[arg(long = "as", value_name = "SEAT")]
    pub(super) seat: Option<String>,
    #[command(flatten)]
    pub(super) skipping: Skipping,
    #[command(flatten)]
    pub(super) input_flags: InputFlags,
    #[command(flatten)]
    pub(super) destination: Destination,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    /// The story of each game
    Text,
    /// The JSONL log
    Json,
    /// What `judge` prints
    Verdict,
    /// Contest text that gives the same games
    Input,
    /// A scenario for `test`: the games, their settings and their verdicts
    Scenario,
    /// PDN 3.0 (checkers and draughts)
    Pdn,
    /// A tab-separated line for each legal ply: game, ply, FEN before it, move, result, and of several files the file
    Fen,
}

impl Format {
    /// The kinds of file name that `-o` accepts for a format, or if the name is to choose one.
    fn contents(format: Option<Format>) -> Vec<Content> {
        let own: &[Content] = match format {
            None | Some(Format::Scenario) => &GAME_CONTENTS,
            Some(Format::Json) => &[Content::Json],
            Some(Format::Input | Format::Pdn) => &[Content::GameText, Content::Pdn],
            Some(Format::Text | Format::Verdict | Format::Fen) => &[],
        };
        [own, &[Content::Text]].concat()
    }
}

pub(super) fn run<C: Catalog>(mut args: Args, threads: usize) -> Result<Exit> {
    args.input_flags.seat = args.seat.take();
    let args = &args;
    let files = game_files(&args.files)?;
    let (options, path) = (
        &Options { is_unchecked: args.unchecked, ..args.input_flags.options(threads) },
        args.destination.output.as_deref(),
    );
    let moment = args.at.map(Moment::AfterEvent).or(args.at_time.map(|time| Moment::AtTime(Time::new(time))));
    let conversion = match args.format {
        None => path.and_then(GameFormat::named_by),
        Some(Format::Json) => Some(GameFormat::Log(LogFormat::Jsonl)),
        Some(Format::Input) => Some(GameFormat::BareText),
        Some(Format::Pdn) => Some(GameFormat::Pdn),
        Some(Format::Text | Format::Verdict | Format::Fen | Format::Scenario) => None,
    };
    let is_json = conversion == Some(GameFormat::Log(LogFormat::Jsonl));
    let scenario = (args.format == Some(Format::Scenario)).then_some(Target::Scenario(path));
    let conversion = conversion.map(Target::Format).or(scenario);
    let is_story = conversion.is_none() && matches!(args.format, None | Some(Format::Text));
    if moment.is_some() && !is_story && !is_json {
        return Err(Error::Request(
            "--at and --at-time show a state as text or JSON, and in no other format".to_owned(),
        ));
    }
    if args.unchecked && !is_json {
        return Err(Error::Request("--unchecked gives only JSONL; add --format json".to_owned()));
    }
    if options.seat.is_some() && (conversion.is_some() && !is_json || args.format == Some(Format::Fen)) {
        return Err(Error::Request(
            "--as gives a story, a state, verdicts or JSONL; this format needs the whole game".to_owned(),
        ));
    }
    let mut out = Output::open(path, &files, &Format::contents(args.format))?.wrapping_if(is_story);
    if let Some(target) = conversion.filter(|_| moment.is_none()) {
        let joined = Joined::open::<C>(&files, &args.input_flags, threads)?;
        let writing = WriterOptions {
            keep_numbers: files.len() == 1,
            threads,
            ..WriterOptions::new(LogFormat::Binary)
        };
        let skipping = &args.skipping;
        joined.rules.run::<C, _>(Conversion {
            joined,
            target,
            reading: options,
            writing,
            skipping,
            out: &mut out,
        })?;
        if path.is_some() && Exit::is_incomplete_so_far() {
            console::note(&"--skip-unreadable converts the other games without failing");
        }
        return out.finish(Exit::Done);
    }
    let (mut gap, is_one_of_several) = ("", files != args.files[..1]);
    in_turn(&files, &mut out, &mut |path, out| {
        let fit = if is_json { Fit::Narrowest { threads } } else { Fit::Any };
        let (source, rules) = args.input_flags.open_to_fit::<C>(path, fit)?;
        if is_one_of_several && is_story {
            out.print(&format!("{}==> {} <==\n", std::mem::replace(&mut gap, "\n"), source.name()))?;
        }
        rules.run::<C, _>(Tell { args, source, options, moment, is_json, is_one_of_several, out })
    })?;
    args.skipping.require_some_game()?;
    out.finish(Exit::Done)
}
