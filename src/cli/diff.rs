//! The `diff` command.

mod printer;

use std::path::{Path, PathBuf};

use self::printer::Printer;
use super::catalog::{Catalog, Tabletop, Task};
use super::comparing::{event_order, open_both};
use super::console::{self, Monitor};
use super::flags::{Destination, InputFlags, ReportFormat, STANDARD_INPUT};
use super::inputs::log_files;
use super::{Exit, shell};
use crate::batch::Source;
use crate::text::error::Result;
use crate::text::settings::{self, Assignment};
use crate::text::words::path_name;
use crate::tools::compare::{Comparison, Depth, Example, Pair, ProblemListener, RerunFlags};
use crate::tools::compare::{compare_with_rerun, settings_line};

/// A longer run of added or removed games gets one line for all of them, unless `--all` is given.
const LONGEST_LISTED_RUN: usize = 5;
/// How many differences are worked out before they are printed.
const PAIRS_IN_HAND: usize = 2048;

pub(super) const EXAMPLES: &str = "Examples:
  tabletape diff games.replay mine.jsonl
  tabletape diff deal.txt deal.txt --set-b left-ms=600
  tabletape diff old.pdn new.pdn --format json
  tabletape diff --rerun replays/ --summary

With --game, the chosen games of A are each compared with their partner, wherever that is in B. \
Exits 1 if there is a difference, and prints nothing if there is none.";

#[derive(clap::Args)]
#[command(mut_arg("rerun", |flag| {
    flag.help("Compare each game of some logs or folders with itself, played again by today's rules").conflicts_with("set")
}))]
pub(super) struct Args {
    /// Contest text, PDN or a log
    a: PathBuf,
    /// Another input of the same rules
    #[arg(required_unless_present = "rerun")]
    b: Option<PathBuf>,
    // Any further logs or folders after `--rerun`.
    #[arg(hide = true, requires = "rerun")]
    more: Vec<PathBuf>,
    /// Simulate B alone under another setting
    #[arg(long, value_name = "KEY=VALUE")]
    set_b: Vec<Assignment>,
    /// Let the events of one instant come in any order
    #[arg(long)]
    ignore_order: bool,
    /// Group the changed games by how they first differ, commonest first
    #[arg(long)]
    summary: bool,
    /// JSON has one line for each pair of games that differ, or for each group
    #[arg(long, value_enum)]
    format: Option<ReportFormat>,
    /// Show every changed game in full, and name each game of a long run of added or removed ones
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    input_flags: InputFlags,
    #[command(flatten)]
    destination: Destination,
}

pub(super) fn run<C: Catalog>(args: Args, threads: usize) -> Result<Exit> {
    let Some(b) = args.b.as_ref().filter(|_| !args.input_flags.rerun) else {
        return rerun::<C>(&args, threads);
    };
    let (sources, rules) = open_both::<C>(&args.input_flags, &args.a, b, threads)?;
    let printer = args.printer(&[&args.a, b])?;
    rules.run::<C, _>(Diff { args: &args, sources, printer, threads })
}

impl Args {
    fn printer(&self, inputs: &[impl AsRef<Path>]) -> Result<Printer<'_>> {
        let format = self.destination.report_format(self.format);
        Ok(Printer::new(self, format, self.destination.open_report(inputs, format)?))
    }

    /// The command that shows one game in full.
    fn command_for(&self, Example { file, game, .. }: &Example) -> String {
        let InputFlags { rules, set, rerun, text_flags, .. } = &self.input_flags;
        let first = shell::file(if file == STANDARD_INPUT { "-" } else { file });
        let mut words = match self.b.as_ref().filter(|_| !rerun) {
            Some(b) => vec!["diff".to_owned(), first, shell::file(&path_name(b))],
            None => vec!["diff".to_owned(), "--rerun".to_owned(), first],
        };
        let values = [
            ("--game", Some(game.to_string())),
            ("--rules", rules.clone()),
            ("--variant", text_flags.variant.map(|variant| variant.name().to_owned())),
            ("--encoding", text_flags.encoding.map(|encoding| encoding.name().to_owned())),
        ];
        words
            .extend(values.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?])).flatten());
        words.extend(shell::assignments("--set", set));
        words.extend(shell::assignments("--set-b", &self.set_b));
        words.extend(self.ignore_order.then(|| "--ignore-order".to_owned()));
        shell::command(&words)
    }
}

struct Diff<'a> {
    args: &'a Args,
    sources: [Source; 2],
    printer: Printer<'a>,
    threads: usize,
}

impl Task for Diff<'_> {
    type Output = Result<Exit>;

    fn run<R: Tabletop>(self) -> Result<Exit> {
        let Diff { args, sources, mut printer, threads } = self;
        let watches = sources.each_ref().map(|source| -> ProblemListener<'_> {
            let mut monitor = Monitor::new(source);
            Box::new(move |problems, _| {
                monitor.report(problems);
                Ok(())
            })
        });
        let flags = args.input_flags.for_comparison(&args.set_b, args.ignore_order, threads);
        let comparison = Comparison::<R>::read(sources, &flags, watches)?;
        let differs = comparison.settings_line().is_some()
            || comparison.pairs.iter().any(|pair| !matches!(pair, Pair::Equal(..)));
        let is_incomplete =
            comparison.errors().next().is_some() || comparison.a.unreadable + comparison.b.unreadable > 0;
        let exit = Exit::finding_if(differs).max(Exit::incomplete_if(is_incomplete));
        exit.remember();
        printer.begin_files(&comparison.a.name, &comparison.b.name, comparison.settings_line());
        let printed = if differs { printer.print_heading() } else { Ok(()) };
        let finished =
            printed.and_then(|()| print_pairs(&comparison, &mut printer)).and_then(|()| printer.finish(exit));
        comparison.errors().for_each(|error| console::error(error));
        comparison.uncompared_line(["A", "B"]).iter().for_each(|line| console::note(line));
        finished
    }
}

fn print_pairs<R: Tabletop>(comparison: &Comparison<R>, printer: &mut Printer<'_>) -> Result<()> {
    let folds_runs = printer.folds_runs();
    let is_folded = |run: &&[Pair]| folds_runs && run.len() > LONGEST_LISTED_RUN;
    let runs: Vec<&[Pair]> = comparison.pairs.chunk_by(|pair, next| pair.is_continued_by(*next)).collect();
    for runs in runs.chunk_by(|run, next| !is_folded(run) && !is_folded(next)) {
        if is_folded(&runs[0]) {
            printer.add_run(runs[0], &comparison.describe_run(runs[0]))?;
            continue;
        }
        for pairs in runs.concat().chunks(PAIRS_IN_HAND) {
            for (&pair, brief) in pairs.iter().zip(comparison.brief_differences(pairs)?) {
                match brief {
                    None => printer.summary.count(pair),
                    Some(brief) if printer.depth_for(pair) == Depth::Brief => printer.add(&brief)?,
                    Some(_) => printer.add(&comparison.difference(pair, Depth::Details)?)?,
                }
            }
        }
    }
    Ok(())
}

fn rerun<C: Catalog>(args: &Args, threads: usize) -> Result<Exit> {
    let paths: Vec<PathBuf> = [&args.a].into_iter().chain(&args.b).chain(&args.more).cloned().collect();
    let files = log_files(&paths)?;
    let mut printer = args.printer(&files)?;
    for path in &files {
        let compared = args.input_flags.open::<C>(path, threads).and_then(|(source, rules)| {
            rules.run::<C, _>(Rerun { args, source, printer: &mut printer, threads })
        });
        compared.or_else(|error| printer.out.survive(error))?;
    }
    let exit = Exit::finding_if(printer.summary.has_differences());
    printer.finish(exit)
}

struct Rerun<'a, 'p> {
    args: &'a Args,
    source: Source,
    printer: &'a mut Printer<'p>,
    threads: usize,
}

impl Task for Rerun<'_, '_> {
    type Output = Result<()>;

    fn run<R: Tabletop>(self) -> Result<()> {
        let Rerun { args, source, printer, threads } = self;
        let (name, stored, mut monitor) =
            (source.name().to_owned(), source.stated_settings::<R>()?, Monitor::new(&source));
        let changed = settings::assigned::<R>(&stored, &args.set_b).ok();
        let settings_line = changed.and_then(|changed| settings_line::<R>(&stored, &changed));
        printer.begin_files(&name, &format!("{name}, played again"), settings_line);
        let flags = RerunFlags {
            set: &args.set_b,
            order: event_order(args.ignore_order),
            detailed: printer.details_wanted(),
        };
        let mut eventless = 0;
        compare_with_rerun::<R>(source, flags, &args.input_flags.options(threads), &mut |reruns| {
            monitor.tick();
            printer.summary.equal += reruns.equal;
            eventless += reruns.eventless;
            reruns.differences.iter().try_for_each(|difference| printer.add(difference))
        })?;
        if eventless > 0 {
            console::note(&format_args!(
                "{name} has games without events, which are not compared; `test` checks a scenario"
            ));
        }
        Ok(())
    }
}
