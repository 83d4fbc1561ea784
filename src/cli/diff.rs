//! `diff`.

use std::path::{Path, PathBuf};

use super::Exit;
use super::catalog::{Catalog, RulesName, Tabletop, Task};
use super::console::{self, Monitor};
use super::flags::{Destination, Reading, ReportFormat, is_standard_stream};
use super::output::Output;
use crate::batch::{Options, Source};
use crate::compare::{Difference, Pair, Sides, Spool, Summary, pair_games};
use crate::error::{Error, Result};
use crate::kernel::Rules;
use crate::kernel::settings::{self, Assignment};

/// Games after these get one line each, unless `--all` is given.
const SHOWN_IN_FULL: u64 = 10;

/// Show where two logs part
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tabletape diff games.replay mine.jsonl
  tabletape diff deal.txt deal.txt --set-b left-ms=600
  tabletape diff old.pdn new.pdn --format json

Exits 1 if there is a difference, and prints nothing if there is none.")]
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
    reading: Reading,
    #[command(flatten)]
    destination: Destination,
}

pub(super) fn run<C: Catalog>(args: Args, threads: usize) -> Result<Exit> {
    let (sources, rules) = open_both::<C>(&args.reading, &args.a, &args.b)?;
    rules.run::<C, _>(Diff { options: args.reading.options(threads), args, sources })
}

/// Opens two inputs, if they can be compared.
pub(super) fn open_both<C: Catalog>(
    reading: &Reading,
    a: &Path,
    b: &Path,
) -> Result<([Source; 2], RulesName)> {
    if is_standard_stream(a) && is_standard_stream(b) {
        return Err(Error::Request("only one of the two inputs can be standard input".to_owned()));
    }
    let ((a, rules), (b, rules_b)) = (reading.open::<C>(a)?, reading.open::<C>(b)?);
    if rules != rules_b {
        return Err(Error::Request(format!(
            "{} is {} and {} is {}, so they cannot be compared",
            a.name(),
            rules.0,
            b.name(),
            rules_b.0
        )));
    }
    Ok(([a, b], rules))
}

struct Diff {
    args: Args,
    sources: [Source; 2],
    options: Options,
}

impl Task for Diff {
    type Output = Result<Exit>;

    fn run<R: Tabletop>(self) -> Result<Exit> {
        let Diff { args, sources: [a, b], options } = self;
        let mut out = Output::open(args.destination.output.as_deref(), &[&args.a, &args.b])?;
        let [name_a, name_b] = [&a, &b].map(|source| source.name().to_owned());
        let [settings_a, stored_b] = settings_of::<R>(&a, &b, &args.reading.set)?;
        let settings_b = settings::assigned::<R>(&stored_b, &args.set_b).map_err(Error::Request)?;
        let sides = Sides::<R> { names: [&name_a, &name_b], settings: [&settings_a, &settings_b] };

        let mut unreadable = 0;
        let mut fill = |source: Source, settings: &R::Settings, afresh: Option<&R::Settings>| {
            let mut monitor = Monitor::new(&source);
            let spool =
                Spool::fill::<R>(source, settings, afresh, &options, |problems| monitor.report(problems));
            unreadable += monitor.unreadable;
            spool
        };
        let mut spool_a = fill(a, &settings_a, None)?;
        let mut spool_b = match b.header().is_some() && !args.set_b.is_empty() {
            true => fill(b, &stored_b, Some(&settings_b))?,
            false => fill(b, &settings_b, None)?,
        };
        let differs = report(&args, &sides, [&mut spool_a, &mut spool_b], &mut out)?;

        let mut errors = spool_a.error.into_iter().chain(spool_b.error);
        if let Some(first) = errors.next() {
            drop(out);
            return Err(errors.fold(first, |earlier, later| {
                console::error(&earlier);
                later
            }));
        }
        out.finish()?;
        Ok(if unreadable > 0 {
            Exit::Incomplete
        } else if differs {
            Exit::Finding
        } else {
            Exit::Done
        })
    }
}

/// Beside a text, a log keeps its own settings and `--set` is for the text. A log that states none
/// has those of the other side.
pub(super) fn settings_of<R: Rules>(
    a: &Source,
    b: &Source,
    assignments: &[Assignment],
) -> Result<[R::Settings; 2]> {
    let has_text = a.header().is_none() || b.header().is_none();
    let own = |source: &Source| {
        source.settings::<R>(if has_text && source.header().is_some() { &[] } else { assignments })
    };
    let states_none = |source: &Source| source.header().is_some_and(|header| header.settings.is_empty());
    Ok(match (own(a)?, own(b)?) {
        (_, b) if states_none(a) => [b.clone(), b],
        (a, _) if states_none(b) => [a.clone(), a],
        (a, b) => [a, b],
    })
}

/// Prints the differences, and says whether there are any.
fn report<R: Tabletop>(
    args: &Args,
    sides: &Sides<'_, R>,
    [a, b]: [&mut Spool; 2],
    out: &mut Output,
) -> Result<bool> {
    let mut pairs = pair_games::<R>(a, b)?;
    // Games that an unreadable file never got to are not known to be missing from it.
    pairs.retain(|pair| {
        !matches!((pair, &a.error, &b.error), (Pair::Added(_), Some(_), _) | (Pair::Removed(_), _, Some(_)))
    });
    let differs =
        sides.settings_line().is_some() || pairs.iter().any(|pair| !matches!(pair, Pair::Equal(..)));
    let is_text = args.format == ReportFormat::Text;
    match sides.settings_line() {
        _ if is_text && differs => out.print(&sides.heading())?,
        Some(line) => console::note(&line),
        None => {}
    }
    let (mut summary, mut in_full, mut folded, mut needs_gap) = (Summary::default(), 0, 0, true);
    for pair in pairs {
        if let Pair::Equal(..) = pair {
            summary.count_equal();
            continue;
        }
        let difference = Difference::<R>::of(pair, [a, b], sides.settings)?;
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
