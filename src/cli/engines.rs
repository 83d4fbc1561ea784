//! The flags that say which engines play, and how long they may think.

use std::time::Duration;

use super::console;
use super::flags::{seconds, some_seconds, whole_number};
use crate::tools::referee::{Entrant, Limits, Player, TimeControl};

const USUAL_MOVE_TIME: Duration = Duration::from_millis(100);

/// The words of an engine's command line. The list is empty for the built-in player `random`.
#[derive(Clone, Debug)]
pub(super) struct EngineCommand(pub(super) Vec<String>);

impl std::str::FromStr for EngineCommand {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<EngineCommand, &'static str> {
        // On Windows a backslash is part of a path.
        let words = shlex::split(&if cfg!(windows) { text.replace('\\', "\\\\") } else { text.to_owned() });
        match words.ok_or("a quote is not closed")? {
            words if words.is_empty() => Err("expected a command line, or `random`"),
            words if words == ["random"] => Ok(EngineCommand(Vec::new())),
            words => Ok(EngineCommand(words)),
        }
    }
}

// The flags that limit how long engines may think.
#[derive(clap::Args, Clone, Copy, Debug)]
pub(super) struct LimitFlags {
    /// Search each move to this depth
    #[arg(long, value_name = "D", value_parser = whole_number(1..=u32::MAX), allow_negative_numbers = true)]
    depth: Option<u32>,
    /// Search this many nodes for each move
    #[arg(long, value_name = "N", value_parser = whole_number(1..=u64::MAX), allow_negative_numbers = true)]
    nodes: Option<u64>,
    /// Seconds for each move, enforced [default: 0.1, if there is no other limit]
    #[arg(long, value_name = "S", value_parser = some_seconds, conflicts_with = "time")]
    move_time: Option<Duration>,
    /// Seconds for the game or for each MOVES moves, and more before each move, such as 10+0.1 or 75/60; enforced
    #[arg(long, value_name = "[MOVES/]S[+INC]", value_parser = time_control)]
    time: Option<TimeControl>,
    /// Seconds by which an answer may pass those limits
    #[arg(long, value_name = "S", value_parser = seconds, default_value = "0.1")]
    margin: Duration,
    /// Seconds for an engine to get ready, and for a move that has no limit in time
    #[arg(long, value_name = "S", value_parser = some_seconds, default_value = "300")]
    timeout: Duration,
    /// The seed of the moves of `random`, and of the openings of a match
    #[arg(long, value_name = "S", default_value_t = 1, value_parser = whole_number(0..=u64::MAX), allow_negative_numbers = true)]
    pub(super) seed: u64,
}

impl LimitFlags {
    pub(super) fn entrant(
        self,
        command: &EngineCommand,
        options: &[(String, String)],
        own_depth: Option<u32>,
    ) -> Entrant {
        let LimitFlags { nodes, move_time, time, margin, timeout, .. } = self;
        let depth = own_depth.or(self.depth);
        let has_no_limit = depth.is_none() && nodes.is_none() && time.is_none();
        let move_time = move_time.or(has_no_limit.then_some(USUAL_MOVE_TIME));
        Entrant {
            words: command.0.clone(),
            name: None,
            folder: None,
            options: options.to_vec(),
            limits: Limits { depth, nodes, move_time, time, margin, timeout },
        }
    }
}

pub(super) fn print_warnings(player: &Player<'_>) {
    player.warnings().iter().for_each(|warning| console::warning(warning));
}

pub(super) fn option(text: &str) -> Result<(String, String), &'static str> {
    if text.contains(['"', '\n', '\r']) {
        return Err("the Hub protocol cannot carry a double quote or a line break");
    }
    super::flags::name_and_value(text)
}

fn time_control(text: &str) -> Result<TimeControl, &'static str> {
    const EXPECTED: &str =
        "expected seconds and an increment, such as 10+0.1, or moves and seconds, such as 75/60";
    let (moves, times) = match text.split_once('/') {
        Some((moves, times)) => (Some(moves.trim().parse().map_err(|_| EXPECTED)?), times),
        None => (None, text),
    };
    let (base, increment) = times.split_once('+').unwrap_or((times, "0"));
    match (seconds(base), seconds(increment)) {
        (Ok(base), Ok(increment)) if !(base + increment).is_zero() => {
            Ok(TimeControl { moves, base, increment })
        }
        _ => Err(EXPECTED),
    }
}
