//! `view`.

use std::path::{Path, PathBuf};

use super::Exit;
use super::catalog::{Catalog, Tabletop, Task};
use super::console::{self, Monitor};
use super::diff::{open_both, settings_of};
use super::flags::Reading;
use super::output::Output;
use crate::batch::{Options, Source};
use crate::compare::Spool;
use crate::error::{Error, Result};
use crate::input::{Problem, Severity};
use crate::kernel::settings::{self, Assignment};
use crate::viewer::{Input, Programme, check_input_size};

/// Write a self-contained page that plays the games, or compares two inputs
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tabletape view games.replay -o games.html
  tabletape view archive.pdn --game 1-1000 -o archive.html
  tabletape view games.replay mine.jsonl -o diff.html
  tabletape view deal.txt deal.txt --set-b left-ms=600 -o diff.html

The page needs no server and no network. It holds at most 5000 games, of at most 50000 events each.")]
pub(super) struct Args {
    /// Contest text, PDN or a log
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Another input of the same rules, to show beside the first
    other: Option<PathBuf>,
    /// The page to write, atomically; `-` is standard output
    #[arg(short, long, value_name = "PAGE.html")]
    output: PathBuf,
    /// Simulate OTHER alone under another setting
    #[arg(long, value_name = "KEY=VALUE", requires = "other")]
    set_b: Vec<Assignment>,
    #[command(flatten)]
    reading: Reading,
}

pub(super) fn run<C: Catalog>(args: Args, threads: usize) -> Result<Exit> {
    let (source, other, rules) = match &args.other {
        Some(other) => {
            open_both::<C>(&args.reading, &args.file, other).map(|([a, b], rules)| (a, Some(b), rules))
        }
        None => args.reading.open::<C>(&args.file).map(|(source, rules)| (source, None, rules)),
    }?;
    rules.run::<C, _>(View { options: args.reading.options(threads), args, source, other })
}

struct View {
    args: Args,
    source: Source,
    other: Option<Source>,
    options: Options,
}

impl Task for View {
    type Output = Result<Exit>;

    fn run<R: Tabletop>(self) -> Result<Exit> {
        let View { args, source, other, options } = self;
        let paths: Vec<&PathBuf> = [&args.file].into_iter().chain(&args.other).collect();
        let mut out = Output::open(Some(&args.output), &paths)?;
        let (programme, inputs) = match other {
            None => {
                let settings = source.settings::<R>(&args.reading.set)?;
                let mut input = read::<R>(source, settings, None, &options)?;
                (Programme::of_one(&mut input), vec![input])
            }
            Some(other) => {
                let [mut a, mut b] = read_both::<R>(source, other, &args, &options)?;
                (Programme::of_two(&mut a, &mut b), vec![a, b])
            }
        };
        let errors = || inputs.iter().filter_map(|input| input.spool.error.as_ref());
        errors().for_each(|error| console::error(error));
        let (programme, has_error) = (programme?, errors().next().is_some());
        if programme.is_empty() {
            return Err(Error::Request("there is no game to show, so no page is written".to_owned()));
        }
        out.print(&programme.to_html())?;
        out.finish()?;
        if let Some(notice) = programme.left_out_notice() {
            console::note(&notice);
        }
        if has_error || inputs.iter().any(|input| !input.unreadable.is_empty()) {
            console::note(&"the page shows what could be read, and says what could not");
            return Ok(Exit::Incomplete);
        }
        Ok(Exit::Done)
    }
}

fn read_both<R: Tabletop>(a: Source, b: Source, args: &Args, options: &Options) -> Result<[Input<R>; 2]> {
    let [settings_a, stored_b] = settings_of::<R>(&a, &b, &args.reading.set)?;
    let settings_b = settings::assigned::<R>(&stored_b, &args.set_b).map_err(Error::Request)?;
    let played_under = (b.header().is_some() && !args.set_b.is_empty()).then_some(&stored_b);
    let mut inputs = [read(a, settings_a, None, options)?, read(b, settings_b, played_under, options)?];
    // Folders are shown only where nothing else tells the two apart.
    if inputs[0].name == inputs[1].name && inputs[0].path != inputs[1].path {
        inputs.iter_mut().for_each(|input| input.name.clone_from(&input.path));
    }
    Ok(inputs)
}

/// A log that was `played_under` other settings is simulated again.
fn read<R: Tabletop>(
    source: Source,
    settings: R::Settings,
    played_under: Option<&R::Settings>,
    options: &Options,
) -> Result<Input<R>> {
    let (path, mut monitor, mut unreadable) = (source.name().to_owned(), Monitor::new(&source), Vec::new());
    let watch = |problems: &[Problem], bytes: u64| {
        monitor.report(problems);
        unreadable.extend(problems.iter().filter(|problem| problem.severity != Severity::Warning).cloned());
        check_input_size(&path, bytes, unreadable.len())
    };
    let afresh = played_under.map(|_| &settings);
    let spool = Spool::fill_watched::<R>(source, played_under.unwrap_or(&settings), afresh, options, watch)?;
    Ok(Input { name: file_name(&path), path, settings, spool, unreadable })
}

/// A page gets passed around, and its author's folders are nobody's business.
fn file_name(path: &str) -> String {
    Path::new(path).file_name().map_or(path.into(), |name| name.to_string_lossy()).into_owned()
}
