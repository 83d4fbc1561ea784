//! Printing the games that differ, one by one or in groups, as text or as JSON.

use serde_json::json;

use super::Args;
use crate::cli::flags::ReportFormat;
use crate::cli::output::Output;
use crate::cli::{Exit, console};
use crate::text::error::Result;
use crate::text::words::{count, put_line};
use crate::tools::compare::{Departure, Depth, Difference, Pair, Summary};

/// How many changed games, or groups of them, are shown in full unless `--all` is given.
const SHOWN_IN_FULL: usize = 10;

pub(super) struct Printer<'a> {
    args: &'a Args,
    format: ReportFormat,
    pub(super) out: Output,
    pub(super) summary: Summary,
    /// The name of the present first input.
    file: String,
    /// The lines that name the present inputs, and the one on their settings, until they are printed.
    heading: Option<(String, Option<String>)>,
    has_printed: bool,
    /// Whether a blank line is due before the next entry.
    needs_gap: bool,
}

impl<'a> Printer<'a> {
    pub(super) fn new(args: &'a Args, format: ReportFormat, out: Output) -> Printer<'a> {
        let (summary, file) = Default::default();
        // A command that is broken over lines could not be pasted.
        let out = out.wrapping_if(format == ReportFormat::Text && !args.summary);
        Printer { args, format, out, summary, file, heading: None, has_printed: false, needs_gap: true }
    }

    pub(super) fn begin_files(&mut self, a: &str, b: &str, settings_line: Option<String>) {
        (self.file, self.heading) = (a.to_owned(), Some((format!("--- {a}\n+++ {b}\n"), settings_line)));
    }

    /// Prints the heading of the present inputs, unless that has been done.
    pub(super) fn print_heading(&mut self) -> Result<()> {
        let Some((names, settings_line)) = self.heading.take() else { return Ok(()) };
        let is_first = !std::mem::replace(&mut self.has_printed, true);
        if self.format == ReportFormat::Json {
            settings_line.iter().filter(|_| is_first).for_each(|line| console::note(line));
            return Ok(());
        }
        let settings_line = settings_line.map(|line| line + "\n").unwrap_or_default();
        self.needs_gap = true;
        match (self.args.summary, is_first) {
            (true, true) => self.out.print(&settings_line),
            (true, false) => Ok(()),
            (false, _) => {
                self.out.print(&format!("{}{names}{settings_line}", if is_first { "" } else { "\n" }))
            }
        }
    }

    /// Whether each game gets words of its own.
    fn tells_games(&self) -> bool {
        self.format == ReportFormat::Text && !self.args.summary
    }

    /// How many more changed games are to be shown in full.
    pub(super) fn details_wanted(&self) -> usize {
        match (self.tells_games(), self.args.all) {
            (false, _) => 0,
            (true, true) => usize::MAX,
            (true, false) => SHOWN_IN_FULL.saturating_sub(self.summary.changed as usize),
        }
    }

    pub(super) fn depth_for(&self, pair: Pair) -> Depth {
        if matches!(pair, Pair::Changed(..)) && self.details_wanted() > 0 {
            Depth::Details
        } else {
            Depth::Brief
        }
    }

    /// Whether a long run of added or removed games may be taken as a whole.
    pub(super) fn folds_runs(&self) -> bool {
        self.args.summary || self.tells_games() && !self.args.all
    }

    pub(super) fn add_run(&mut self, run: &[Pair], line: &str) -> Result<()> {
        run.iter().for_each(|&pair| self.summary.count(pair));
        if self.tells_games() { self.print_entry(line, None) } else { Ok(()) }
    }

    pub(super) fn add(&mut self, difference: &Difference) -> Result<()> {
        Exit::Finding.remember();
        self.print_heading()?;
        let is_in_full = self.depth_for(difference.pair) == Depth::Details;
        self.summary.add(&self.file, difference);
        if self.tells_games() {
            return self.print_entry(&difference.headline(), is_in_full.then(|| difference.details()));
        }
        if self.args.summary {
            return Ok(());
        }
        let mut line = difference.json_line();
        line.file = self.args.input_flags.rerun.then_some(&self.file);
        self.out.print(&(serde_json::to_string(&line).unwrap_or_default() + "\n"))
    }

    fn print_entry(&mut self, headline: &str, details: Option<String>) -> Result<()> {
        let is_long = details.is_some();
        let gap = if std::mem::replace(&mut self.needs_gap, is_long) || is_long { "\n" } else { "" };
        self.out.print(&format!("{gap}{headline}{}", details.unwrap_or_default()))
    }

    pub(super) fn finish(mut self, exit: Exit) -> Result<Exit> {
        let mut text = String::new();
        match (self.format, self.args.summary) {
            (ReportFormat::Json, true) => {
                self.summary
                    .departures()
                    .iter()
                    .for_each(|departure| put_line!(&mut text, "{}", json!(departure)));
                put_line!(&mut text, "{}", self.summary.to_json());
            }
            (ReportFormat::Text, true) => text = self.groups() + &self.summary.line(),
            (ReportFormat::Text, false) if self.has_printed => {
                text.push('\n');
                if self.summary.changed > SHOWN_IN_FULL as u64 && !self.args.all {
                    put_line!(
                        &mut text,
                        "Only the first {SHOWN_IN_FULL} changed games are shown in full; --all shows every one."
                    );
                }
                text.push_str(&self.summary.line());
            }
            (_, false) => {}
        }
        self.out.print(&text)?;
        self.out.finish(exit)
    }

    fn groups(&self) -> String {
        let (departures, mut text) = (self.summary.departures(), String::new());
        let (shown, rest) = departures.split_at(if self.args.all {
            departures.len()
        } else {
            departures.len().min(SHOWN_IN_FULL)
        });
        if !shown.is_empty() {
            text.push_str("  Games  Verdicts  The first difference, and the earliest game that has it\n");
        }
        for departure @ Departure { games, verdicts_changed, example, .. } in shown {
            put_line!(&mut text, "{games:>7}  {verdicts_changed:>8}  {}", departure.describe());
            put_line!(&mut text, "{:19}{}", "", self.args.command_for(example));
        }
        if !rest.is_empty() {
            let games = count(rest.iter().map(|departure| departure.games).sum(), "game");
            put_line!(
                &mut text,
                "... and {} with {games}, which --all shows",
                count(rest.len() as u64, "more group")
            );
        }
        text
    }
}
