//! The `rules` command.

use super::catalog::{self, Catalog, Tabletop, Task};
use super::{Exit, output};
use crate::batch::tape::Tape;
use crate::games::Draughts;
use crate::games::draughts::Variant;
use crate::kernel::Rules;
use crate::log::LogFormat;
use crate::text::error::Result;
use crate::text::settings;
use crate::text::words::{join, put_line};
use crate::tools::convert::{Target, convert};
use crate::tools::overview::overview;

pub(super) const EXAMPLES: &str = "Examples:
  tabletape rules
  tabletape rules speed";

#[derive(clap::Args)]
pub(super) struct Args {
    /// Print the summary, input format, settings and an example of these rules [default: list all]
    rules: Option<String>,
}

pub(super) fn run<C: Catalog>(args: Args, program: &str) -> Result<Exit> {
    if let Some(name) = &args.rules {
        return output::print(&catalog::by_name::<C>(name)?.run::<C, _>(Page)?, Exit::Done);
    }
    let summaries = summaries::<C>()?;
    let (width, mut text) = (summaries.iter().map(|(name, _)| name.len()).max().unwrap_or(0), String::new());
    for (name, summary) in summaries {
        put_line!(&mut text, "{}", format!("{name:width$}  {summary}").trim_end());
    }
    if catalog::by_name::<C>(Draughts::NAME).is_ok() {
        let variants: Vec<Variant> = Variant::all().collect();
        put_section(
            "Variants of draughts",
            &join(variants.chunks(6).map(|line| join(line, ", ")), ",\n"),
            &mut text,
        );
    }
    put_line!(&mut text, "\n`{program} rules NAME` gives the input format, the settings and an example.");
    output::print_prose(&text, Exit::Done)
}

/// The name of each set of rules, with the first line of its help.
pub(super) fn summaries<C: Catalog>() -> Result<Vec<(&'static str, &'static str)>> {
    let summary = |name| Ok((name, catalog::by_name::<C>(name)?.run::<C, _>(Summary)));
    catalog::names::<C>().into_iter().map(summary).collect()
}

struct Summary;

impl Task for Summary {
    type Output = &'static str;

    fn run<R: Tabletop>(self) -> &'static str {
        R::HELP.lines().next().unwrap_or_default()
    }
}

struct Page;

impl Task for Page {
    type Output = Result<String>;

    fn run<R: Tabletop>(self) -> Result<String> {
        let aliases =
            if R::ALIASES.is_empty() { String::new() } else { format!(" (also {})", join(R::ALIASES, ", ")) };
        let help = if R::HELP.is_empty() { "These rules have no `Notated::HELP`." } else { R::HELP };
        let defaults = settings::to_values::<R>(&R::Settings::default());
        let mut text = format!("{}{aliases}: {}\n", R::NAME, join(help.lines(), "\n"));
        put_section("Settings, which --set changes", &settings::describe(&defaults), &mut text);
        if !R::EXAMPLE.is_empty() {
            put_section("Example", R::EXAMPLE, &mut text);
            put_section("Its verdict", &verdict::<R>()?, &mut text);
            put_section("Its JSONL log, in which `seq` counts from 0 in each game", &log::<R>()?, &mut text);
        }
        Ok(text)
    }
}

fn put_section(title: &str, body: &str, out: &mut String) {
    put_line!(out, "\n{title}:");
    body.lines().for_each(|line| put_line!(out, "  {line}"));
}

fn verdict<R: Tabletop>() -> Result<String> {
    let overview = overview::<R>(Tape::from_bytes("the example", R::EXAMPLE)?);
    overview.error.map_or_else(|| Ok(overview.games.into_iter().map(|game| game.verdict).collect()), Err)
}

fn log<R: Tabletop>() -> Result<String> {
    let log = convert::<R>(Tape::from_bytes("the example", R::EXAMPLE)?, Target::Log(LogFormat::Jsonl))?;
    Ok(String::from_utf8_lossy(&log.bytes).into_owned())
}
