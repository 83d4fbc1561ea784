//! The `record` command.

use std::path::PathBuf;

use super::catalog::Catalog;
use super::conversion::{Conversion, Target};
use super::flags::InputFlags;
use super::game_file::{GAME_CONTENTS, GameFormat};
use super::inputs::{Joined, game_files};
use super::output::Output;
use super::skipping::Skipping;
use super::{Exit, console};
use crate::log::{Compression, LogFormat, WriterOptions};
use crate::text::error::{Error, Result};
use crate::text::words::count;

pub(super) const EXAMPLES: &str = "Examples:
  tabletape record speed.in -o speed.replay
  tabletape record 1990.pdn 1991.pdn -o 1990s.replay --compression best
  tabletape record speed.replay -o speed.jsonl";

#[derive(clap::Args)]
pub(super) struct Args {
    /// Contest text, PDN or logs of the same rules, or folders of them, which are joined
    #[arg(default_value = "-", value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The file to write, atomically: a binary replay, unless it ends in .jsonl, .pdn or .in
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// How hard to compress a binary replay
    #[arg(long, value_enum, default_value_t)]
    compression: Compression,
    #[command(flatten)]
    skipping: Skipping,
    #[command(flatten)]
    input_flags: InputFlags,
}

pub(super) fn run<C: Catalog>(args: Args, threads: usize) -> Result<Exit> {
    let files = game_files(&args.files)?;
    let mut out = Output::open(Some(&args.output), &files, &GAME_CONTENTS)?;
    let joined = Joined::open::<C>(&files, &args.input_flags, threads)?;
    joined.rules.run::<C, _>(Conversion {
        joined,
        target: Target::Format(GameFormat::for_path(&args.output)),
        reading: &args.input_flags.options(threads),
        writing: WriterOptions {
            compression: args.compression,
            threads,
            ..WriterOptions::new(LogFormat::Binary)
        },
        skipping: &args.skipping,
        out: &mut out,
    })?;
    let (recorded, left_out) = (args.skipping.read(), args.skipping.left_out());
    if left_out > 0 && !args.skipping.skip_unreadable {
        let (name, games) = (out.name(), count(left_out, "game"));
        return Err(Error::Request(format!(
            "{name} was not written: {games} cannot be recorded; --skip-unreadable records the rest"
        )));
    }
    out.finish(Exit::Done)?;
    if left_out > 0 {
        console::warning(&format_args!("recorded {} and skipped {left_out}", count(recorded, "game")));
    }
    Ok(Exit::Done)
}
