//! The `match` command.

mod report;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use same_file::Handle;

use super::catalog::{self, Catalog};
use super::console::Monitor;
use super::engines::{EngineCommand, LimitFlags, option, print_warnings};
use super::flags::{ReportFormat, input_name, is_standard_stream, open_bytes, whole_number};
use super::interrupt::{OnInterrupt, interruptible_processes, removing};
use super::live_output::LiveOutput;
use super::output::{is_file_of, is_replaceable, refuse_inputs};
use super::{Exit, console, output};
use crate::batch::threads::lock;
use crate::games::draughts::Variant;
use crate::games::{Checkers, Draughts};
use crate::kernel::Rules;
use crate::log::files::{self, real_path};
use crate::text::Problem;
use crate::text::error::{Error, Result};
use crate::text::words::{is_unsafe, path_name};
use crate::tools::referee::{EngineLog, Entrant, LogMode, Match, Openings, Plan, Round, Sprt};

pub(super) const EXAMPLES: &str = "Examples:
  tabletape match draughts --engine 'dame hub' --engine random \\
      --depth 4 -o match.replay
  tabletape match draughts --engine ./new --engine ./old --time 10+0.1 \\
      --games 20000 --openings ballots.pdn --sprt 0,5 -o test.replay

An engine is a command line that speaks the Hub protocol, or `random`. Each game is on disk as it \
ends, and --resume goes on after Ctrl-C or a kill. A finished match exits 0 whoever wins.";

#[derive(clap::Args)]
pub(super) struct Args {
    /// checkers or draughts
    rules: String,
    /// A command line, or `random`. Give it twice: for A, and then for B
    #[arg(long, value_name = "COMMAND", required = true)]
    engine: Vec<EngineCommand>,
    /// The file to write, in place: JSONL if it ends in .jsonl, and otherwise a binary replay
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// How many games. The engines change sides after each, and A has the first move in the first
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = whole_number(1..=Round::MOST), allow_negative_numbers = true)]
    games: u64,
    /// The draughts variant [default: that of the openings, or international]
    #[arg(long, value_name = "NAME")]
    variant: Option<Variant>,
    /// Games, or a list of FENs, each of which is played twice, once from each side
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Without --openings, each pair of games after the first begins after this many random plies
    #[arg(long, value_name = "N", default_value_t = 6, conflicts_with = "openings", value_parser = whole_number(0_u32..=40), allow_negative_numbers = true)]
    opening_plies: u32,
    #[command(flatten)]
    limit_flags: LimitFlags,
    /// Another depth for B
    #[arg(long, value_name = "D", value_parser = whole_number(1..=u32::MAX), allow_negative_numbers = true)]
    depth_b: Option<u32>,
    /// A parameter of engine A
    #[arg(long, value_name = "NAME=VALUE", value_parser = option)]
    option_a: Vec<(String, String)>,
    /// A parameter of engine B
    #[arg(long, value_name = "NAME=VALUE", value_parser = option)]
    option_b: Vec<(String, String)>,
    /// The name of engine A in the tags [default: the one that it gives]
    #[arg(long, value_name = "NAME", value_parser = engine_name)]
    name_a: Option<String>,
    /// The name of engine B
    #[arg(long, value_name = "NAME", value_parser = engine_name)]
    name_b: Option<String>,
    /// The working folder of engine A
    #[arg(long, value_name = "DIR")]
    dir_a: Option<PathBuf>,
    /// The working folder of engine B
    #[arg(long, value_name = "DIR")]
    dir_b: Option<PathBuf>,
    /// Write every line to and from each engine, with its time
    #[arg(long, value_name = "PATH")]
    engine_log: Option<PathBuf>,
    /// Call a game drawn after this many moves by each side [default: 200 where the rules set no limit]
    #[arg(long, value_name = "N", value_parser = whole_number(1_u32..=100_000), allow_negative_numbers = true)]
    max_moves: Option<u32>,
    /// Stop before --games once a test decides whether A is ELO0 or ELO1 stronger than B
    #[arg(long, value_name = "ELO0,ELO1", value_parser = sprt, allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Go on with OUT, which must be the same match, until it has all its games
    #[arg(long, conflicts_with = "force")]
    resume: bool,
    /// Replace OUT if it exists
    #[arg(long)]
    force: bool,
    /// JSON has a line for each game, and then the score
    #[arg(long, value_enum, default_value_t)]
    format: ReportFormat,
}

fn sprt(text: &str) -> Result<Sprt, &'static str> {
    let elo = |text: &str| text.trim().parse().ok().filter(|elo: &f64| elo.abs() <= 2000.0);
    let bounds = text
        .split_once(',')
        .and_then(|(elo0, elo1)| elo(elo0).zip(elo(elo1)))
        .filter(|(elo0, elo1)| elo0 < elo1);
    bounds
        .map(|(elo0, elo1)| Sprt { elo0, elo1 })
        .ok_or("expected two differences in Elo up to 2000, the lower first, such as 0,5")
}

fn engine_name(text: &str) -> Result<String, &'static str> {
    match text.trim() {
        "" => Err("expected a name"),
        name if name.contains(is_unsafe) => Err("a name cannot hold a control character"),
        name => Ok(name.to_owned()),
    }
}

pub(super) fn run<C: Catalog>(args: Args, threads: usize) -> Result<Exit> {
    let entrants = args.entrants()?;
    let is_checkers = args.is_checkers::<C>()?;
    refuse_inputs(Some(&args.output), args.openings.as_slice())?;
    let openings = args.openings(if is_checkers { Some(Variant::English) } else { args.variant })?;
    let output =
        LiveOutput { path: &args.output, resumes: args.resume, replaces: args.force, may_stream: false };
    let (log, unlocks) = output.lock()?;
    let is_new_file = !log.exists();
    let engine_log = args.engine_log.as_deref().map(|path| args.open_engine_log(path)).transpose()?;
    let _unlocks_engine_log = removing(engine_log.as_ref().and_then(EngineLog::lock_path));

    let (processes, _ends_processes) = interruptible_processes();
    let (format, sprt) = (args.format, args.sprt);
    let plan = Plan {
        entrants: &entrants,
        openings: Arc::new(openings),
        is_checkers,
        games: args.games,
        seed: args.limit_flags.seed,
        most_moves: args.max_moves.map(|moves| moves as usize),
        sprt,
        processes: &processes,
        engine_log: engine_log.as_ref(),
    };
    let mut started = Match::start(&plan, print_warnings)?;
    let print_game = move |game: &_, score| {
        output::print(&report::game(game, score, sprt, format), Exit::Done).map(|_| ())
    };
    let standings = Arc::new(Mutex::new(started.new_standings(Box::new(print_game))));
    let shared = Arc::clone(&standings);
    let close = move || {
        // The lock is held while printing, so that an interrupt cannot cut the score short.
        let mut standings = lock(&shared);
        let summary = standings.close()?.map(|summary| report::summary(&summary, sprt, format));
        output::print(&summary.unwrap_or_default(), Exit::Done)
    };
    let interrupted = close.clone();
    drop(unlocks);
    let _on_interrupt =
        OnInterrupt::new(move || drop(interrupted().inspect_err(|error| console::error(error))));
    // The standings are locked first, so that an interrupt waits until there is a file to close.
    started.open_log(log, args.resume, &mut lock(&standings))?;
    let played = started.run(&standings, threads);
    if played.is_err() && lock(&standings).abandon_if_empty() && is_new_file {
        // An empty file would only stand in the way of the next try.
        let _ = real_path(&args.output).and_then(|path| files::remove(&path));
    }
    played.and(close())
}

impl Args {
    fn entrants(&self) -> Result<[Entrant; 2]> {
        let [a, b] = &self.engine[..] else {
            return Err(Error::Request("a match needs --engine twice: for A, and for B".to_owned()));
        };
        if self.name_a.is_some() && self.name_a == self.name_b {
            return Err(Error::Request("--name-a and --name-b must differ".to_owned()));
        }
        let a = self.limit_flags.entrant(a, &self.option_a, None);
        let b = self.limit_flags.entrant(b, &self.option_b, self.depth_b);
        Ok([
            Entrant { name: self.name_a.clone(), folder: self.dir_a.clone(), ..a },
            Entrant { name: self.name_b.clone(), folder: self.dir_b.clone(), ..b },
        ])
    }

    fn open_engine_log(&self, path: &Path) -> Result<EngineLog> {
        // An engine's program, or a script that it names, is an input too.
        let mut inputs = Vec::from_iter(self.openings.clone());
        for (command, folder) in self.engine.iter().zip([&self.dir_a, &self.dir_b]) {
            for word in &command.0 {
                inputs.push(word.into());
                inputs.extend(folder.as_ref().map(|folder| folder.join(word)));
            }
        }
        refuse_inputs(Some(path), &inputs)?;
        let name = path_name(path);
        let mode = match is_replaceable(path).map_err(Error::io(&name))? {
            false => LogMode::Stream,
            true if self.force => LogMode::Replace,
            true => LogMode::Append,
        };
        let is_output = real_path(path).ok() == real_path(&self.output).ok();
        if is_output || is_standard_stream(path) || is_file_of(Handle::stdout(), path) {
            return Err(Error::Request(format!("{name} is in use; --engine-log needs a file of its own")));
        }
        EngineLog::open(path, mode)
    }

    fn is_checkers<C: Catalog>(&self) -> Result<bool> {
        match (catalog::by_name::<C>(&self.rules)?.0, self.variant) {
            (Checkers::NAME, None | Some(Variant::English)) => Ok(true),
            (Checkers::NAME, Some(other)) => {
                Err(Error::Request(format!("checkers is English, and {other} needs the rules `draughts`")))
            }
            (Draughts::NAME, _) => Ok(false),
            (other, _) => {
                Err(Error::Request(format!("a match is of checkers or draughts, and not of {other}")))
            }
        }
    }

    fn openings(&self, variant: Option<Variant>) -> Result<Openings> {
        let Some(path) = &self.openings else {
            return Ok(Openings::random(variant, self.opening_plies, self.limit_flags.seed));
        };
        Openings::read(&input_name(path), open_bytes(path)?, variant, |source| {
            let mut monitor = Monitor::new(source);
            move |problems: &[Problem]| monitor.report(problems)
        })
    }
}
