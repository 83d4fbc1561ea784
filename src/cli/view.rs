//! `view`.

use std::path::PathBuf;

use super::Exit;
use super::catalog::{Catalog, Tabletop, Task};
use super::comparing::open_both;
use super::console::{self, Monitor};
use super::flags::InputFlags;
use super::output::Output;
use crate::batch::{Options, Source};
use crate::compare::{Comparison, GameStore, Watch};
use crate::error::{Error, Result};
use crate::input::{Problem, Severity};
use crate::kernel::settings::Assignment;
use crate::viewer::{PageData, check_input_size};

pub(super) const EXAMPLES: &str = "Examples:
  tabletape view games.replay -o games.html
  tabletape view archive.pdn --game 1-1000 -o archive.html
  tabletape view games.replay mine.jsonl -o diff.html
  tabletape view deal.txt deal.txt --set-b left-ms=600 -o diff.html

The page needs no server and no network. It holds at most 5000 games, of at most 50000 events each.";

#[derive(clap::Args)]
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
    input_flags: InputFlags,
}

pub(super) fn run<C: Catalog>(args: Args, threads: usize) -> Result<Exit> {
    let (source, other, rules) = match &args.other {
        Some(other) => {
            open_both::<C>(&args.input_flags, &args.file, other).map(|([a, b], rules)| (a, Some(b), rules))
        }
        None => args.input_flags.open::<C>(&args.file).map(|(source, rules)| (source, None, rules)),
    }?;
    rules.run::<C, _>(View { options: args.input_flags.options(threads), args, source, other })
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
        let (mut unreadable_a, mut unreadable_b) = (Vec::new(), Vec::new());
        let watch_a = watch(&source, &mut unreadable_a);
        let (page, stores) = match other {
            None => {
                let settings = source.settings::<R>(&args.input_flags.set)?;
                let mut store = GameStore::<R>::read(source, &settings, None, &options, watch_a)?;
                (PageData::of_one(&mut store, &unreadable_a), vec![store])
            }
            Some(other) => {
                let watches = [watch_a, watch(&other, &mut unreadable_b)];
                let mut comparison =
                    Comparison::read([source, other], &args.input_flags.set, &args.set_b, &options, watches)?;
                (
                    PageData::of_two(&mut comparison, [&unreadable_a, &unreadable_b]),
                    vec![comparison.a, comparison.b],
                )
            }
        };
        stores.iter().flat_map(|store| &store.error).for_each(|error| console::error(error));
        let page = page?;
        if page.is_empty() {
            return Err(Error::Request("there is no game to show, so no page is written".to_owned()));
        }
        out.print(&page.to_html())?;
        out.finish()?;
        if let Some(notice) = page.left_out_notice() {
            console::note(&notice);
        }
        if stores.iter().any(|store| store.error.is_some() || store.unreadable > 0) {
            console::note(&"the page shows what could be read, and says what could not");
            return Ok(Exit::Incomplete);
        }
        Ok(Exit::Done)
    }
}

/// Reports an input's problems, keeps its unreadable games, and gives up once it is too much for a page.
fn watch<'a>(source: &Source, unreadable: &'a mut Vec<Problem>) -> Watch<'a> {
    let (name, mut monitor) = (source.name().to_owned(), Monitor::new(source));
    Box::new(move |problems, bytes| {
        monitor.report(problems);
        unreadable.extend(problems.iter().filter(|problem| problem.severity != Severity::Warning).cloned());
        check_input_size(&name, bytes, unreadable.len())
    })
}
