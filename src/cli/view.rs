//! The `view` command.

use std::path::{Path, PathBuf};

use super::Exit;
use super::catalog::{Catalog, Tabletop, Task};
use super::comparing::open_both;
use super::console::{self, Monitor};
use super::flags::InputFlags;
use super::output::Output;
use super::skipping::Skipping;
use crate::batch::{Format, Options, Source};
use crate::log::files::Content;
use crate::text::Problem;
use crate::text::error::{Error, Result};
use crate::text::settings::Assignment;
use crate::tools::compare::{Comparison, GameStore, ProblemListener};
use crate::tools::viewer::{PageData, ReadingReport};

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
    /// Let the events of one instant come in any order
    #[arg(long, requires = "other")]
    ignore_order: bool,
    /// Show only what this player could see, such as A
    #[arg(long = "as", value_name = "SEAT", conflicts_with = "other")]
    seat: Option<String>,
    #[command(flatten)]
    skipping: Skipping,
    #[command(flatten)]
    input_flags: InputFlags,
}

pub(super) fn run<C: Catalog>(args: Args, threads: usize) -> Result<Exit> {
    let (source, other, rules) = match &args.other {
        Some(other) => open_both::<C>(&args.input_flags, &args.file, other, threads)
            .map(|([a, b], rules)| (a, Some(b), rules)),
        None => InputFlags { seat: args.seat.clone(), ..args.input_flags.clone() }
            .open::<C>(&args.file, threads)
            .map(|(source, rules)| (source, None, rules)),
    }?;
    rules.run::<C, _>(View { args, source, other, threads })
}

struct View {
    args: Args,
    source: Source,
    other: Option<Source>,
    threads: usize,
}

impl Task for View {
    type Output = Result<Exit>;

    fn run<R: Tabletop>(self) -> Result<Exit> {
        let is_seated = self.args.seat.is_some();
        self.write_page::<R>().map_err(|error| if is_seated { error.for_seat::<R>() } else { error })
    }
}

impl View {
    fn write_page<R: Tabletop>(self) -> Result<Exit> {
        let View { args, source, other, threads } = self;
        let paths: Vec<&PathBuf> = [&args.file].into_iter().chain(&args.other).collect();
        let mut out = Output::open(Some(&args.output), &paths, &[Content::Page, Content::Text])?;
        let flags = args.input_flags.for_comparison(&args.set_b, args.ignore_order, threads);
        let again = archive_again::<R>(&source, &args.file, &args.input_flags);
        let [report_a, report_b] = &mut [ReadingReport::<R>::new(), ReadingReport::new()];
        let watch_a = watch(&source, &args, report_a);
        let (page, stores) = match other {
            None => {
                let settings = source.settings::<R>(flags.set)?;
                let mut store = GameStore::<R>::read(source, &settings, None, &flags.options, watch_a)?;
                report_a.read_spelling(again, &store, &flags.options);
                if args.seat.is_some() {
                    store.error = store.error.map(Error::for_seat::<R>);
                }
                (PageData::of_one(&store, report_a, args.seat.as_deref()), vec![store])
            }
            Some(other) => {
                let other_again = archive_again::<R>(&other, paths[1], &args.input_flags);
                let watches = [watch_a, watch(&other, &args, report_b)];
                let comparison = Comparison::read([source, other], &flags, watches)?;
                // A game's partner may have any number.
                let all_games = Options { threads, ..Options::default() };
                report_a.read_spelling(again, &comparison.a, &flags.options);
                report_b.read_spelling(other_again, &comparison.b, &all_games);
                (PageData::of_two(&comparison, [report_a, report_b]), vec![comparison.a, comparison.b])
            }
        };
        stores.iter().flat_map(|store| &store.error).for_each(|error| console::error(error));
        let page = page?;
        if page.is_empty() {
            return Err(Error::Request("there is no game to show, so no page is written".to_owned()));
        }
        let is_partial = stores.iter().any(|store| store.error.is_some())
            || report_a.has_unreadable_games()
            || report_b.has_unreadable_games();
        out.print(&page.to_html())?;
        if out.place(!is_partial)? {
            page.left_out_notice().iter().for_each(|notice| console::note(notice));
            if is_partial {
                console::note(&"the page shows what could be read, and says what could not");
            }
        }
        Ok(Exit::incomplete_if(is_partial))
    }
}

/// Opens an archive a second time, unless it is a pipe. Other inputs have no spelling of their own.
fn archive_again<R: Tabletop>(source: &Source, path: &Path, flags: &InputFlags) -> Option<Source> {
    let is_archive_file = source.is_file() && source.format::<R>() == Format::Archive;
    is_archive_file.then(|| flags.text_flags.open(path).ok()).flatten()
}

/// Reports an input's problems, keeps them for the page, and gives up once it is too much for one.
fn watch<'a, R: Tabletop>(
    source: &Source,
    Args { skipping, seat, .. }: &'a Args,
    report: &'a mut ReadingReport<R>,
) -> ProblemListener<'a> {
    let (name, mut monitor) =
        (source.name().to_owned(), Monitor::new(source).skipping_if(skipping.skip_unreadable));
    Box::new(move |problems, bytes| {
        let told = |problem: &Problem| {
            if seat.is_some() { problem.clone().for_seat::<R>() } else { problem.clone() }
        };
        let problems: Vec<Problem> = problems.iter().map(told).collect();
        monitor.report(&problems);
        let kept = problems.iter().filter(|problem| !(skipping.skip_unreadable && problem.is_failure()));
        kept.for_each(|problem| report.add(problem));
        report.check_size(&name, bytes)
    })
}
