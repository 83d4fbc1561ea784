//! The command line, for the built-in rules or for your own. Nothing else prints or exits.

mod check;
mod comparing;
mod completions;
mod console;
mod conversion;
mod coverage;
mod diff;
mod engines;
mod exit;
mod filters;
mod find;
mod flags;
mod fuzz;
mod game_file;
mod generate;
mod help;
mod info;
mod inputs;
mod interrupt;
mod judge;
mod live_output;
mod man;
mod matches;
mod output;
mod perft;
mod play;
mod record;
mod recover;
mod replay;
mod rules;
mod scenario_output;
mod shell;
mod shrink;
mod skipping;
mod stats;
mod stress;
mod test;
mod verify;
mod view;
mod wrapping;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use self::exit::Exit;
use self::flags::whole_number;
use crate::games::Checkers;
use crate::kernel::{Rules, caught};
use crate::text::error::{Error, Result};
use crate::tools::catalog::{self, Catalog, Tabletop};

const EXAMPLES: &str = "Examples:
  tabletape judge games.txt                 the contest's verdicts
  tabletape replay games.txt --game 2       why game 2 ends as it does
  tabletape record games.txt -o games.replay
  tabletape diff games.replay other.jsonl   where two logs part

A FILE may be contest text, PDN, a .replay or a .jsonl log; `-` or none is standard input. \
It may be compressed with gzip, bzip2 or zstd.

Exit codes: 0 done, 1 a finding, 2 the job could not be done in full.";

/// A flight recorder and referee for tabletop games
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
struct CommandLine {
    #[command(subcommand)]
    command: Command,
    /// How many threads to use; the output is the same for any number [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = whole_number(1..=u64::MAX), allow_negative_numbers = true, display_order = 100)]
    threads: Option<u64>,
}

// Only the chosen command's flags are built, which shortens the time to start. A doc comment on a struct
// of flags would then replace the command's description, so those structs have plain comments.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Print each game's verdict, exactly as its contest expects
    #[command(after_help = judge::EXAMPLES)]
    Judge(judge::Args),
    /// Tell each game event by event, with reasons, or convert it
    #[command(after_help = replay::EXAMPLES)]
    Replay(replay::Args),
    /// Store games and their events in a replay file
    #[command(after_help = record::EXAMPLES)]
    Record(record::Args),
    /// Show where two logs part
    #[command(after_help = diff::EXAMPLES)]
    Diff(diff::Args),
    /// Write a web page that plays the games, or compares two inputs
    #[command(after_help = view::EXAMPLES)]
    View(view::Args),
    /// Check the checksums of logs, and simulate their games again
    #[command(after_help = verify::EXAMPLES)]
    Verify(verify::Args),
    /// Compare scenarios with the snapshots of their events
    #[command(after_help = test::EXAMPLES)]
    Test(test::Args),
    /// Cut a game of interest down to a minimal scenario
    #[command(after_help = shrink::EXAMPLES)]
    Shrink(shrink::Args),
    /// Play random games to find a bug in the rules, and shrink it
    #[command(after_help = fuzz::EXAMPLES)]
    Fuzz(fuzz::Args),
    /// Show a file's rules, versions, settings, counts and size
    #[command(after_help = info::EXAMPLES)]
    Info(info::Args),
    /// Save every whole game of a damaged log, and say what is lost
    #[command(after_help = recover::EXAMPLES)]
    Recover(recover::Args),
    /// List an archive's problems as file:line:column, then a summary
    #[command(after_help = check::EXAMPLES)]
    Check(check::Args),
    /// List the games that pass some filters, or write them to a file
    #[command(after_help = find::EXAMPLES)]
    Find(find::Args),
    /// Sum up games: next moves, results, lengths and events
    #[command(after_help = stats::EXAMPLES)]
    Stats(stats::Args),
    /// Count the legal move sequences of checkers or draughts
    #[command(after_help = perft::EXAMPLES)]
    Perft(perft::Args),
    /// Print seeded games, aimed at the rules' edge cases
    #[command(after_help = generate::EXAMPLES)]
    Gen(generate::Args),
    /// List the edge cases that some games reach and miss
    #[command(after_help = coverage::EXAMPLES)]
    Coverage(coverage::Args),
    /// Find an input on which a program is wrong, and shrink it
    #[command(after_help = stress::EXAMPLES)]
    Stress(stress::Args),
    /// Record a game as its moves are typed or piped in
    #[command(after_help = play::EXAMPLES)]
    Play(play::Args),
    /// Referee and record games between two engines
    #[command(after_help = matches::EXAMPLES)]
    Match(matches::Args),
    /// List the rules, or explain one game and its input format
    #[command(after_help = rules::EXAMPLES)]
    Rules(rules::Args),
    /// Print the man page
    #[command(after_help = man::EXAMPLES)]
    Man,
    /// Print a completion script for a shell
    #[command(after_help = completions::EXAMPLES)]
    Completions(completions::Args),
}

/// Runs the command line over a tuple of rules, as the program `name`.
///
/// ```no_run
/// use tabletape::games::{Pile, Speed};
///
/// fn main() -> std::process::ExitCode {
///     tabletape::cli::main::<(Speed, Pile)>("cards")
/// }
/// ```
pub fn main<C: Catalog>(name: &'static str) -> ExitCode {
    let matches = help::grouped(definition::<C>(name)).get_matches();
    let line = CommandLine::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let _ = shell::PROGRAM.set(name);
    match caught(|| run::<C>(name, line)).unwrap_or_else(|panic| Err(panic.into())) {
        Ok(exit) => exit.remember(),
        Err(error) if output::is_closed_pipe(&error) => {}
        Err(error) => console::error(&error),
    }
    ExitCode::from(Exit::take_remembered())
}

fn has_checkers<C: Catalog>() -> bool {
    catalog::names::<C>().contains(&Checkers::NAME)
}

fn definition<C: Catalog>(name: &'static str) -> clap::Command {
    let command = CommandLine::command().name(name).bin_name(name);
    if name == env!("CARGO_PKG_NAME") {
        return command;
    }
    // The commands' examples use the built-in rules, which another program may not have.
    let rules = catalog::names::<C>().join(", ");
    command.after_help(format!("Rules: {rules}\n\n{}", EXAMPLES.replace("tabletape", name))).mut_subcommands(
        |sub| {
            let is_useless = matches!(sub.get_name(), "perft" | "match") && !has_checkers::<C>();
            sub.after_help(None::<&str>).hide(is_useless)
        },
    )
}

fn run<C: Catalog>(name: &'static str, line: CommandLine) -> Result<Exit> {
    // Each thread holds a few blocks of input, so a limit on threads is a limit on memory.
    let cores = || std::thread::available_parallelism().map_or(1, |cores| cores.get().min(16));
    let threads = line.threads.map_or_else(cores, |threads| threads.min(64) as usize);
    match line.command {
        Command::Judge(args) => judge::run::<C>(args, threads),
        Command::Replay(args) => replay::run::<C>(args, threads),
        Command::Record(args) => record::run::<C>(args, threads),
        Command::Diff(args) => diff::run::<C>(args, threads),
        Command::View(args) => view::run::<C>(args, threads),
        Command::Verify(args) => verify::run::<C>(args, threads),
        Command::Test(args) => test::run::<C>(args, threads),
        Command::Shrink(args) => shrink::run::<C>(args, threads),
        Command::Fuzz(args) => fuzz::run::<C>(args, threads),
        Command::Info(args) => info::run::<C>(args, threads),
        Command::Recover(args) => recover::run::<C>(args, threads),
        Command::Check(args) => check::run::<C>(args, threads),
        Command::Find(args) => find::run::<C>(args, threads),
        Command::Stats(args) => stats::run::<C>(args, threads),
        Command::Perft(_) | Command::Match(_) if !has_checkers::<C>() => {
            Err(Error::Request(format!("this command is for checkers, which {name} does not have")))
        }
        Command::Perft(args) => perft::run(args, threads),
        Command::Gen(args) => generate::run::<C>(args, threads),
        Command::Coverage(args) => coverage::run::<C>(args, threads),
        Command::Stress(args) => stress::run::<C>(args, threads),
        Command::Play(args) => play::run::<C>(args),
        Command::Match(args) => matches::run::<C>(args, threads),
        Command::Rules(args) => rules::run::<C>(args, name),
        Command::Man => man::run::<C>(definition::<C>(name)),
        Command::Completions(args) => completions::run(args, definition::<C>(name)),
    }
}
