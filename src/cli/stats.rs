//! The `stats` command.

use std::path::PathBuf;

use serde_json::json;

use super::Exit;
use super::catalog::Catalog;
use super::filters::{FilterFlags, Purpose, Searcher};
use super::flags::{Destination, InputFlags, ReportFormat};
use super::inputs::game_files;
use super::skipping::Skipping;
use crate::text::error::Result;
use crate::text::words::{clipped, count, put_line};
use crate::tools::search::{Results, Totals};

/// The text report lists this many of the commonest verdicts.
const MOST_ROWS: usize = 10;
const BAR_WIDTH: u64 = 20;
/// The unit of each of the two [`Totals::lengths`], as JSON names it and as text does.
const UNITS: [[&str; 2]; 2] = [["plies", "plies"], ["milliseconds", "ms"]];

pub(super) const EXAMPLES: &str = "Examples:
  tabletape stats archive.pdn --moves \"11-15 23-19\"
  tabletape stats archive.pdn --player tinsley
  tabletape stats deals.in --set left-ms=600

With --moves, it shows what was played next and how that went. With --set, it shows what a setting \
does to the win rate.";

#[derive(clap::Args)]
pub(super) struct Args {
    /// Contest text, PDN or logs, or folders of them
    #[arg(default_value = "-", value_name = "FILE")]
    files: Vec<PathBuf>,
    /// JSON has a line for each move played next, and then the totals
    #[arg(long, value_enum)]
    format: Option<ReportFormat>,
    #[command(flatten)]
    skipping: Skipping,
    #[command(flatten)]
    input_flags: InputFlags,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    filter_flags: FilterFlags,
}

pub(super) fn run<C: Catalog>(args: Args, threads: usize) -> Result<Exit> {
    let files = game_files(&args.files)?;
    let format = args.destination.report_format(args.format);
    let (mut out, mut totals) =
        (args.destination.open_report(&files, format)?.wrapping_if(false), Totals::default());
    let mut searcher = Searcher::new(args.filter_flags, &args.input_flags, &args.skipping, threads);
    searcher.search_files::<C>(&files, Purpose::Totals, &mut out, &mut |games, origin, _| {
        games.into_iter().for_each(|found| totals.add(found, origin.clock, origin.is_board_game));
        Ok(())
    })?;
    let report = match format {
        ReportFormat::Text => as_text(&totals, out.width()),
        ReportFormat::Json => as_json(&totals),
    };
    out.print(&report)?;
    out.finish(Exit::Done)
}

fn as_json(totals: &Totals) -> String {
    let mut text = String::new();
    for (variant, next, Results { games, white_wins, black_wins, draws }) in totals.next_moves() {
        put_line!(
            &mut text,
            "{}",
            json!({"move": next, "games": games, "white_wins": white_wins, "black_wins": black_wins, "draws": draws, "variant": variant})
        );
    }
    let mut last =
        if totals.board_games > 0 { json!(totals.results) } else { json!({"games": totals.results.games}) };
    for (key, tally) in
        [("winners", &totals.winners), ("verdicts", &totals.verdicts), ("events", &totals.events)]
    {
        last[key] = tally.commonest_first(usize::MAX).into_iter().collect();
    }
    for ([unit, _], lengths) in UNITS.into_iter().zip(totals.lengths) {
        lengths.inspect(|lengths| {
            last[unit] = json!({"min": lengths.least, "mean": lengths.mean(), "max": lengths.most})
        });
    }
    text + &format!("{last}\n")
}

/// Formats the report. `room` is the terminal's width, and bars are drawn only if there is one.
fn as_text(totals: &Totals, room: Option<usize>) -> String {
    let (games, mut text) = (totals.results.games, String::new());
    put_line!(&mut text, "{}", count(games, "game"));
    for ([_, unit], lengths) in UNITS.into_iter().zip(totals.lengths) {
        lengths.inspect(|lengths| {
            put_line!(
                &mut text,
                "Length: {} to {} {unit}, {:.1} on average",
                lengths.least,
                lengths.most,
                lengths.mean()
            )
        });
    }
    if totals.board_games > 0 {
        put_next_moves(totals, room, &mut text);
    }
    let share = |part: u64| {
        format!(
            "{:5.1}%{}",
            100.0 * part as f64 / games as f64,
            if room.is_some() { bar(&[(part, '█')], games) } else { String::new() }
        )
    };
    put_table(["Winner", "Games", " Share"], &totals.winners.commonest_first(usize::MAX), &share, &mut text);
    put_table(["Verdict", "Games", " Share"], &totals.verdicts.commonest_first(MOST_ROWS), &share, &mut text);
    let rate = |events: u64| format!("{:8.2}", events as f64 / games as f64);
    put_table(["Event", "Count", "Per game"], &totals.events.commonest_first(usize::MAX), &rate, &mut text);
    text
}

fn put_next_moves(totals: &Totals, room: Option<usize>, out: &mut String) {
    let moves = totals.next_moves();
    let is_mixed = moves.iter().any(|(variant, ..)| *variant != moves[0].0);
    let label =
        |variant: &str, next: &str| if is_mixed { format!("{next} ({variant})") } else { next.to_owned() };
    let mut rows: Vec<_> =
        moves.iter().map(|&(variant, next, results)| (label(variant, next), results)).collect();
    rows.push(("All games".to_owned(), Results { games: totals.board_games, ..totals.results }));
    let width = rows.iter().map(|(next, _)| next.len()).max().unwrap_or(0);
    let heading = format!("{:width$}    Games  White wins    Draws  Black wins", "Next move");
    let legend = "  █ White ▒ draws ░ Black";
    let has_bars = room.is_some_and(|room| heading.len() + legend.chars().count() <= room);
    put_line!(out, "\n{heading}{}", if has_bars { legend } else { "" });
    for (next, Results { games, white_wins, black_wins, draws }) in rows {
        let parts = [(white_wins, '█'), (draws, '▒'), (black_wins, '░')];
        let bar = if has_bars { bar(&parts, games) } else { String::new() };
        put_line!(out, "{next:width$}  {games:7}  {white_wins:10}  {draws:7}  {black_wins:10}{bar}");
    }
}

fn put_table(
    [title, counted, derived]: [&str; 3],
    rows: &[(String, u64)],
    derive: &dyn Fn(u64) -> String,
    out: &mut String,
) {
    let rows: Vec<(String, u64)> = rows.iter().map(|(key, count)| (clipped(key, 32), *count)).collect();
    let Some(width) = rows.iter().map(|(key, _)| key.chars().count().max(title.len())).max() else { return };
    put_line!(out, "\n{title:width$}  {counted:>9}  {derived}");
    for (key, count) in rows {
        put_line!(out, "{key:width$}  {count:9}  {}", derive(count));
    }
}

/// Draws a bar in parts. Each ends where its running total does, so rounding never changes the whole.
fn bar(parts: &[(u64, char)], whole: u64) -> String {
    let (mut text, mut sum) = ("  ".to_owned(), 0);
    let cells = |sum: u64| (sum * BAR_WIDTH + whole / 2) / whole.max(1);
    for &(part, shade) in parts {
        text.extend((cells(sum)..cells(sum + part)).map(|_| shade));
        sum += part;
    }
    text.trim_end().to_owned()
}
