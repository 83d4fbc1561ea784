//! `record`.

use std::path::{Path, PathBuf};

use super::Exit;
use super::catalog::{self, Catalog, Tabletop, Task};
use super::console::{self, Monitor};
use super::flags::{InputFlags, Skipping, open_source};
use super::output::Output;
use crate::batch::Source;
use crate::error::{Error, Result};
use crate::kernel::settings;
use crate::log::{Compression, Encoder, LogFormat, LogWriter, WriterOptions};
use crate::words::count;

pub(super) const EXAMPLES: &str = "Examples:
  tabletape record speed.in -o speed.replay
  tabletape record 1990.pdn 1991.pdn -o nineties.replay --compression best
  tabletape record speed.replay -o speed.jsonl";

#[derive(clap::Args)]
pub(super) struct Args {
    /// Contest text, PDN or logs of the same rules, which are joined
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
    let (first, rules) = args.input_flags.open::<C>(&args.files[0])?;
    let open_next = |path: &PathBuf| {
        let source = open_source(path)?;
        match catalog::of_source::<C>(&source, args.input_flags.rules.as_deref())? {
            other if other != rules => Err(Error::Request(format!(
                "{} is {}, and cannot be joined to games of {}",
                source.name(),
                other.0,
                rules.0
            ))),
            _ => Ok(source),
        }
    };
    rules.run::<C, _>(Record {
        args: &args,
        first,
        rest: &mut args.files[1..].iter().map(open_next),
        threads,
    })
}

struct Record<'a> {
    args: &'a Args,
    first: Source,
    rest: &'a mut dyn Iterator<Item = Result<Source>>,
    threads: usize,
}

impl Task for Record<'_> {
    type Output = Result<Exit>;

    fn run<R: Tabletop>(self) -> Result<Exit> {
        let Record { args, first, rest, threads } = self;
        let format = LogFormat::for_path(&args.output);
        let settings = first.settings::<R>(&args.input_flags.set)?;
        let header = first.header_for_copy::<R>(&settings)?;
        let mut out = open_log(&args.output, &args.files)?;
        let name = out.name().to_owned();
        let options = WriterOptions { compression: args.compression, threads, ..WriterOptions::new(format) };
        let mut writer = LogWriter::new(&mut out, &header, options).map_err(Error::io(&name))?;

        let mut unreadable = 0;
        for source in [Ok(first)].into_iter().chain(rest) {
            let source = source?;
            let own = source.header_for_copy::<R>(&source.settings::<R>(&args.input_flags.set)?)?;
            if own != header {
                let [own, first] = [&own, &header].map(|header| {
                    format!(
                        "rules version {}, settings {}",
                        header.rules_version,
                        settings::describe(&header.settings)
                    )
                });
                return Err(Error::Request(format!(
                    "{} ({own}) cannot be joined to the first file ({first})",
                    source.name()
                )));
            }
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
        }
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
