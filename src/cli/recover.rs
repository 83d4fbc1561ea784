//! `recover`.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use super::catalog::{self, Catalog, Tabletop, Task};
use super::flags::{STANDARD_INPUT, is_standard_stream};
use super::output::Output;
use super::record::open_log;
use super::{Exit, console};
use crate::error::{Error, Result};
use crate::log::{Header, LogFormat, LogWriter, WriterOptions};
use crate::recover::{DamagedLog, Recovery};
use crate::words::{count, join, path_name, put_line};

pub(super) const EXAMPLES: &str = "Example:
  tabletape recover cut.replay -o saved.replay

Exits 1 if anything had to be left behind.";

#[derive(clap::Args)]
pub(super) struct Args {
    /// A damaged replay or JSONL log
    #[arg(default_value = "-")]
    file: PathBuf,
    /// The file to write, atomically: JSONL if it ends in .jsonl, and otherwise a binary replay
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

pub(super) fn run<C: Catalog>(args: Args, threads: usize) -> Result<Exit> {
    let name = if is_standard_stream(&args.file) { STANDARD_INPUT.to_owned() } else { path_name(&args.file) };
    let log = DamagedLog::open(&name, open_seekable(&args.file).map_err(Error::io(&name))?)?;
    catalog::by_name::<C>(&log.header().rules)?.run::<C, _>(Recover { args, log, threads })
}

/// Recovery reads the file more than once, so a stream is copied first.
fn open_seekable(path: &Path) -> io::Result<File> {
    let mut stream: Box<dyn io::Read> = match is_standard_stream(path) {
        true => Box::new(io::stdin()),
        false if path.is_file() => return File::open(path),
        false => Box::new(File::open(path)?),
    };
    let mut copy = tempfile::tempfile()?;
    io::copy(&mut stream, &mut copy)?;
    Ok(copy)
}

struct Recover {
    args: Args,
    log: DamagedLog,
    threads: usize,
}

impl Task for Recover {
    type Output = Result<Exit>;

    fn run<R: Tabletop>(self) -> Result<Exit> {
        let Recover { args, log, threads } = self;
        let format = LogFormat::for_path(&args.output);
        let mut out = open_log(&args.output, std::slice::from_ref(&args.file))?;
        let (name, header) = (out.name().to_owned(), Header { live: false, ..log.header().clone() });
        let mut writer =
            LogWriter::new(&mut out, &header, WriterOptions { threads, ..WriterOptions::new(format) })
                .map_err(Error::io(&name))?;
        let recovery = log.recover::<R>(format, &mut writer, &name)?;
        writer.finish().map_err(Error::io(&name))?;
        if recovery.saved == 0 && !recovery.is_complete() && args.output.is_file() {
            console::note(&format_args!("no game could be saved, so {name} is left as it was"));
        } else {
            out.finish()?;
        }

        let report = describe(&recovery, &name);
        if is_standard_stream(&args.output) {
            console::note(&report.trim_end());
        } else {
            let mut screen = Output::open(None, &[&args.file])?;
            screen.print(&report).and_then(|()| screen.finish())?;
        }
        Ok(if recovery.is_complete() { Exit::Done } else { Exit::Finding })
    }
}

fn describe(recovery: &Recovery, target: &str) -> String {
    let mut text = String::new();
    put_line!(&mut text, "Damage: {}.", recovery.damage.as_deref().unwrap_or("none"));
    put_line!(&mut text, "Saved {} to {target}.", count(recovery.saved, "game"));
    if recovery.unfinished {
        text.push_str(
            "The game was still being played; it is saved as far as it got, and marked unfinished.\n",
        );
    }
    let ranges = recovery.lost.iter().map(|games| match games.start() == games.end() {
        true => format!("game {}", games.start()),
        false => format!("games {}-{}", games.start(), games.end()),
    });
    let tail = recovery.cut_after.map(|game| {
        if game == 0 { "any games that it held".to_owned() } else { format!("any games after game {game}") }
    });
    match recovery.is_complete() {
        true => text.push_str("Nothing is lost.\n"),
        false => put_line!(&mut text, "Lost: {}.", join(ranges.chain(tail), ", ")),
    }
    if !recovery.lost.is_empty() && recovery.saved > 0 {
        text.push_str("The saved games are numbered afresh from 1.\n");
    }
    text
}
