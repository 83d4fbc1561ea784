//! `diff`.

use std::path::PathBuf;

use super::Exit;
use super::catalog::{Catalog, Tabletop, Task};
use super::comparing::open_both;
use super::console::{self, Monitor};
use super::flags::{Destination, InputFlags, ReportFormat};
use super::output::Output;
use crate::batch::{Options, Source};
use crate::compare::{Comparison, Pair, Summary, Watch};
use crate::error::Result;
use crate::kernel::settings::Assignment;

/// Games after these get one line each, unless `--all` is given.
const SHOWN_IN_FULL: u64 = 10;

pub(super) const EXAMPLES: &str = "Examples:
  tabletape diff games.replay mine.jsonl
  tabletape diff deal.txt deal.txt --set-b left-ms=600
  tabletape diff old.pdn new.pdn --format json

Exits 1 if there is a difference, and prints nothing if there is none.";

#[derive(clap::Args)]
pub(super) struct Args {
    /// Contest text, PDN or a log
    a: PathBuf,
    /// Another input of the same rules
    b: PathBuf,
    /// Simulate B alone under another setting
    #[arg(long, value_name = "KEY=VALUE")]
    set_b: Vec<Assignment>,
    /// JSON has one line for each pair of games that differ
    #[arg(long, value_enum, default_value_t)]
    format: ReportFormat,
    /// Show every changed game in full, not only the first ten
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    input_flags: InputFlags,
    #[command(flatten)]
    destination: Destination,
}

pub(super) fn run<C: Catalog>(args: Args, threads: usize) -> Result<Exit> {
    let (sources, rules) = open_both::<C>(&args.input_flags, &args.a, &args.b)?;
    rules.run::<C, _>(Diff { options: args.input_flags.options(threads), args, sources })
}

struct Diff {
    args: Args,
    sources: [Source; 2],
    options: Options,
}

impl Task for Diff {
    type Output = Result<Exit>;

    fn run<R: Tabletop>(self) -> Result<Exit> {
        let Diff { args, sources, options } = self;
        let mut out = Output::open(args.destination.output.as_deref(), &[&args.a, &args.b])?;
        let watches = sources.each_ref().map(|source| -> Watch<'_> {
            let mut monitor = Monitor::new(source);
            Box::new(move |problems, _| {
                monitor.report(problems);
                Ok(())
            })
        });
        let mut comparison =
            Comparison::<R>::read(sources, &args.input_flags.set, &args.set_b, &options, watches)?;
        let differs = report(&args, &mut comparison, &mut out)?;
        if comparison.errors().next().is_some() {
            drop(out);
            comparison.errors().for_each(|error| console::error(error));
            return Ok(Exit::Incomplete);
        }
        out.finish()?;
        Ok(if comparison.a.unreadable + comparison.b.unreadable > 0 {
            Exit::Incomplete
        } else if differs {
            Exit::Finding
        } else {
            Exit::Done
        })
    }
}

/// Prints the differences, and says whether there are any.
fn report<R: Tabletop>(args: &Args, comparison: &mut Comparison<R>, out: &mut Output) -> Result<bool> {
    let (pairs, settings_line) = (comparison.pairs()?, comparison.settings_line());
    let differs = settings_line.is_some() || pairs.iter().any(|pair| !matches!(pair, Pair::Equal(..)));
    let is_text = args.format == ReportFormat::Text;
    if is_text && differs {
        let settings_line = settings_line.map(|line| line + "\n").unwrap_or_default();
        out.print(&format!("--- {}\n+++ {}\n{settings_line}", comparison.a.name, comparison.b.name))?;
    } else if let Some(line) = settings_line {
        console::note(&line);
    }
    let (mut summary, mut in_full, mut folded, mut needs_gap) = (Summary::default(), 0, 0, true);
    for pair in pairs {
        if let Pair::Equal(..) = pair {
            summary.count_equal();
            continue;
        }
        let difference = comparison.difference(pair)?;
        summary.count(&difference);
        if !is_text {
            out.print(&format!("{}\n", difference.to_json()))?;
            continue;
        }
        let is_changed = matches!(pair, Pair::Changed(..));
        let is_full = is_changed && (args.all || in_full < SHOWN_IN_FULL);
        (in_full, folded) = (in_full + u64::from(is_full), folded + u64::from(is_changed && !is_full));
        let gap = if std::mem::replace(&mut needs_gap, is_full) || is_full { "\n" } else { "" };
        out.print(&format!(
            "{gap}{}{}",
            difference.headline(),
            if is_full { difference.details() } else { String::new() }
        ))?;
    }
    if is_text && differs {
        let hint = if folded > 0 {
            format!(
                "Only the first {SHOWN_IN_FULL} changed games are shown in full; --all shows every one.\n"
            )
        } else {
            String::new()
        };
        out.print(&format!("\n{hint}{}", summary.line()))?;
    }
    Ok(differs)
}
