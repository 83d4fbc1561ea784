//! `record`.

use std::path::{Path, PathBuf};

use super::Exit;
use super::catalog::{Catalog, Tabletop, Task};
use super::console::{self, Monitor};
use super::flags::{InputFlags, Skipping};
use super::inputs::{Joined, game_files};
use super::output::Output;
use crate::error::{Error, Result};
use crate::log::{Compression, Encoder, LogFormat, LogWriter, WriterOptions};
use crate::words::count;

pub(super) const EXAMPLES: &str = "Examples:
  tabletape record speed.in -o speed.replay
  tabletape record 1990.pdn 1991.pdn -o 1990s.replay --compression best
  tabletape record speed.replay -o speed.jsonl";

#[derive(clap::Args)]
pub(super) struct Args {
    /// Contest text, PDN or logs of the same rules, or folders of them, which are joined
    #[arg(default_value = "-", value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The file to write, atomically: JSONL if it ends in .jsonl, and otherwise a binary replay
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
    let joined = Joined::open::<C>(&files, &args.input_flags, threads)?;
    joined.rules.run::<C, _>(Record { args: &args, files: &files, joined, threads })
}

struct Record<'a> {
    args: &'a Args,
    files: &'a [PathBuf],
    joined: Joined<'a>,
    threads: usize,
}

impl Task for Record<'_> {
    type Output = Result<Exit>;

    fn run<R: Tabletop>(self) -> Result<Exit> {
        let Record { args, files, joined, threads } = self;
        let format = LogFormat::for_path(&args.output);
        let (settings, header) = joined.heading::<R>()?;
        let mut out = open_log(&args.output, files)?;
        let name = out.name().to_owned();
        let options = WriterOptions { compression: args.compression, threads, ..WriterOptions::new(format) };
        let mut writer = LogWriter::new(&mut out, &header, options).map_err(Error::io(&name))?;

        let mut unreadable = 0;
        joined.for_each::<R>(&header, &mut |source| {
            let mut monitor = Monitor::new(&source).skipping_if(args.skipping.skip_unreadable);
            source.run::<R, _>(
                &settings,
                &args.input_flags.options(threads),
                || Encoder::new(format),
                |part| {
                    monitor.report(&part.problems);
                    writer.write(&part.output).map_err(Error::io(&name))
                },
            )?;
            unreadable += monitor.unreadable;
            Ok(())
        })?;
        if unreadable > 0 && !args.skipping.skip_unreadable {
            let games = count(unreadable, "game");
            return Err(Error::Request(format!(
                "{name} was not written: {games} cannot be recorded; --skip-unreadable records the rest"
            )));
        }
        let recorded = writer.finish().map_err(Error::io(&name))?;
        out.finish(Exit::Done)?;
        if unreadable > 0 {
            console::warning(&format_args!("recorded {} and skipped {unreadable}", count(recorded, "game")));
        }
        Ok(Exit::Done)
    }
}

/// The output for a log, which a terminal cannot take.
pub(super) fn open_log(path: &Path, inputs: &[PathBuf]) -> Result<Output> {
    let out = Output::open(Some(path), inputs)?;
    if out.is_terminal() {
        return Err(Error::Request(
            "a replay is binary, so it is not written to a terminal; use `replay --format json`".to_owned(),
        ));
    }
    Ok(out)
}
