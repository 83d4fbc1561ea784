//! The `recover` command.

use std::fs::File;
use std::io::{BufRead, BufReader, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::catalog::{self, Catalog, Tabletop, Task};
use super::flags::{input_name, is_standard_stream, open_bytes};
use super::game_file::refuse_terminal;
use super::output::Output;
use super::{Exit, console, output};
use crate::log::files::Content;
use crate::log::{LogFormat, WriterOptions, recorded_under};
use crate::text::error::{Error, Result};
use crate::text::unpacked;
use crate::tools::recover::DamagedLog;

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
    let name = input_name(&args.file);
    let log = DamagedLog::open(&name, open_seekable(&args.file, &name)?)?;
    catalog::by_name::<C>(&log.header().rules)?.run::<C, _>(Recover { args, log, threads })
}

/// Recovery reads the file more than once, so a stream or compressed content is copied first.
fn open_seekable(path: &Path, name: &str) -> Result<File> {
    let (content, is_packed) = unpacked(open_bytes(path)?).map_err(Error::io(name))?;
    if !is_standard_stream(path) && !is_packed && path.is_file() {
        return File::open(path).map_err(Error::io(name));
    }
    // The error of `io::copy` would not say whether reading or writing failed.
    let (mut content, mut copy) = (BufReader::new(content), tempfile::tempfile().map_err(Error::temporary)?);
    loop {
        let bytes = match content.fill_buf() {
            Ok([]) => return Ok(copy),
            Ok(bytes) => bytes,
            Err(cause) if is_packed && cause.kind() == ErrorKind::InvalidData => {
                Exit::Finding.remember();
                console::warning(&format_args!("{name}: {cause}; what comes before that is used"));
                return Ok(copy);
            }
            Err(cause) => return Err(Error::io(name)(cause)),
        };
        let size = copy.write_all(bytes).map(|()| bytes.len()).map_err(Error::temporary)?;
        content.consume(size);
    }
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
        let mut out = Output::open(Some(&args.output), &[&args.file], &[Content::Replay, Content::Json])?;
        refuse_terminal(&out, format)?;
        let name = out.name().to_owned();
        let version = log.header().rules_version;
        let recovery =
            log.recover::<R>(&mut out, &name, WriterOptions { threads, ..WriterOptions::new(format) })?;
        if version != R::VERSION {
            console::warning(&format_args!("the log was {}", recorded_under::<R>(version)));
        }
        let (report, exit) = (recovery.describe(&name), Exit::finding_if(!recovery.is_complete()));
        if out.is_standard() {
            console::note(&report.trim_end());
            out.finish(exit)
        } else if recovery.saved == 0 && !recovery.is_complete() && args.output.is_file() {
            console::note(&format_args!("no game could be saved, so {name} is left as it was"));
            output::print(&report, exit)
        } else {
            out.finish_after(&report, exit)
        }
    }
}
