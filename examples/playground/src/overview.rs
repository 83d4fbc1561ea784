//! The games and the faults of an input, as JSON. `page/engine.js` has the same types.

use serde::Serialize;
use tabletape::{Error, JudgedGame, Problem, Tabletop, Tape};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Overview<'a> {
    rules: &'a str,
    has_pdn: bool,
    settings: serde_json::Value,
    games: Vec<Game<'a>>,
    faults: Vec<Fault>,
    error: Option<Fault>,
    mismatches: Option<usize>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Game<'a> {
    number: u64,
    title: Option<&'a str>,
    tags: &'a [(String, String)],
    verdict: &'a str,
    is_readable: bool,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Fault {
    is_failure: bool,
    cause: String,
    game: Option<u64>,
    line: Option<u64>,
    column: Option<u64>,
    excerpt: Option<String>,
}

/// `log` is the same input again if it is a log, whose stored events are then verified.
pub(crate) fn facts<R: Tabletop>(tape: Tape, log: Option<Tape>) -> serde_json::Result<String> {
    // The overview reports whatever keeps the settings from being read, or the log from being verified.
    let settings = serde_json::to_value(tape.settings::<R>().ok())?;
    let verification = log.and_then(|log| tabletape::verify::<R>(log).ok());
    let found = tabletape::overview::<R>(tape);
    // The viewer names each game's guessed variant. A note on the whole input could name another game's.
    let problems = found.problems.iter().filter(|problem| problem.code() != "guessed_variant");
    serde_json::to_string(&Overview {
        rules: R::NAME,
        has_pdn: R::ARCHIVE.is_some(),
        settings,
        games: found.games.iter().map(game).collect(),
        faults: problems.map(fault).collect(),
        error: found.error.as_ref().map(error),
        mismatches: verification.map(|verified| verified.mismatches.len()),
    })
}

fn game(JudgedGame { number, title, tags, verdict, is_readable, .. }: &JudgedGame) -> Game<'_> {
    Game { number: *number, title: title.as_deref(), tags, verdict, is_readable: *is_readable }
}

fn fault(problem: &Problem) -> Fault {
    Fault {
        is_failure: problem.is_failure(),
        cause: problem.message(),
        game: problem.game(),
        line: problem.line(),
        column: problem.column(),
        // The first line only repeats the place and the cause.
        excerpt: problem.to_string().split_once('\n').map(|(_, excerpt)| excerpt.to_owned()),
    }
}

fn error(error: &Error) -> Fault {
    match error {
        Error::Malformed(problem) => fault(problem),
        other => Fault { is_failure: true, cause: other.to_string(), ..Fault::default() },
    }
}
