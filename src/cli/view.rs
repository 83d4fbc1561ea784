//! The `view` command.

use std::path::PathBuf;

use super::Exit;
use super::catalog::{Catalog, Tabletop, Task};
use super::comparing::open_both;
use super::console::{self, Monitor};
use super::flags::InputFlags;
use super::output::Output;
use super::skipping::Skipping;
use crate::batch::Source;
use crate::log::files::Content;
use crate::text::error::Result;
use crate::text::settings::Assignment;
use crate::tools::viewer::{PageRequest, Teller};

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
        let (seat, skip_unreadable) = (args.seat.as_deref(), args.skipping.skip_unreadable);
        let teller = |source: &Source| -> Teller {
            let mut monitor = Monitor::new(source).skipping_if(skip_unreadable);
            Box::new(move |problems| monitor.report(problems))
        };
        let made = PageRequest { flags, seat, skip_unreadable, teller: &teller }.make::<R>(source, other)?;
        made.errors.iter().for_each(|error| console::error(error));
        let page = made.page?;
        out.print(&page.to_html())?;
        if out.place(!made.is_partial)? {
            page.left_out_notice().iter().for_each(|notice| console::note(notice));
            if made.is_partial {
                console::note(&"the page shows what could be read, and says what could not");
            }
        }
        Ok(Exit::incomplete_if(made.is_partial))
    }
}
