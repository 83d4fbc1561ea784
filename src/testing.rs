//! Checks for the tests of a game's rules. Each takes games as text, and panics with a readable
//! message, as `assert!` does.

mod insta_keeper;

use std::path::Path;

use crate::batch::Source;
use crate::batch::tape::{Tape, record};
use crate::kernel::{Game, Rules};
use crate::log::LogFormat;
use crate::log::files::write_whole;
use crate::text::Notated;
use crate::text::error::{Error, Result};
use crate::text::settings;
use crate::tools::compare::{Comparison, ComparisonFlags};
use crate::tools::fuzz::{Fuzz, examine};
use crate::tools::report::Story;
use crate::tools::scenario::{Fate, Played, Scenario, Suite, play};
use crate::traits::{Narrate, Workbench};

/// Set this variable to `1` to make [`assert_golden`] and [`assert_scenarios`] write their files instead of
/// checking them.
pub const RENEW: &str = "TABLETAPE_RENEW";

/// What `replay` prints for these games, ready for a snapshot test.
///
/// ```
/// let story = tabletape::testing::story::<tabletape::games::Speed>("1 C2 1 D2");
/// assert!(story.ends_with("Verdict: B wins.\n"));
/// ```
#[track_caller]
pub fn story<R: Narrate + Notated>(text: &str) -> String {
    story_with::<R>(text, &R::Settings::default())
}

/// [`story`] under other settings.
#[track_caller]
pub fn story_with<R: Narrate + Notated>(text: &str, settings: &R::Settings) -> String {
    let (tape, mut story) = (or_fail(scenario(text)), String::new());
    // A log has settings of its own.
    let settings = tape.rules().map_or_else(|| settings.clone(), |_| or_fail(tape.0.settings::<R>(&[])));
    or_fail(tape.run_with::<R, _>(&settings, || Story::new(R::narrator), |told| story.push_str(&told)));
    story.trim_start().to_owned()
}

/// What the `test` command stores for this scenario, for use with `insta::assert_snapshot!`. Its
/// `# set:` lines take effect. Unlike a story, it holds no prose.
///
/// ```
/// let snapshot = tabletape::testing::snapshot::<tabletape::games::Speed>("# set: right-ms=9\n1 C2 1 D2");
/// assert!(snapshot.ends_with("9 ended winner=B\nverdict: B wins.\n"));
/// ```
#[track_caller]
pub fn snapshot<R: Narrate + Notated>(text: &str) -> String {
    or_fail(Scenario::parse("scenario", text).and_then(|scenario| play_as::<R>(&scenario))).snapshot
}

/// Does what the `test` command does for a scenario or a folder of them, whose snapshots are beside
/// them. [`RENEW`] stands for `--accept`.
///
/// Each snapshot is also asserted through insta. So `cargo insta test`, `review`, `accept` and
/// `--unreferenced` treat it as their own, and `INSTA_UPDATE` is obeyed.
#[track_caller]
pub fn assert_scenarios<R: Narrate + Notated>(scenarios: impl AsRef<Path>) {
    run_suite::<R>(scenarios.as_ref(), None);
}

/// [`assert_scenarios`] with the snapshots in a folder of their own.
#[track_caller]
pub fn assert_scenarios_against<R: Narrate + Notated>(
    scenarios: impl AsRef<Path>,
    snapshots: impl AsRef<Path>,
) {
    run_suite::<R>(scenarios.as_ref(), Some(snapshots.as_ref()));
}

#[track_caller]
fn run_suite<R: Narrate + Notated>(scenarios: &Path, snapshots: Option<&Path>) {
    let suite = Suite {
        paths: &[scenarios.to_owned()],
        snapshots,
        accepts: is_renewing(),
        how_to_accept: &format!("run with {RENEW}=1; `cargo insta review` takes changed ones too"),
        keeper: Some(insta_keeper::keeper()),
        encoding: None,
        threads: 1,
        play: &play_as::<R>,
        check_files: |_| Ok(()),
        warn: |warning| eprintln!("warning: {warning}"),
    };
    let report = or_fail(suite.run());
    let errors: String = report.errors().map(|error| format!("error: {error}\n")).collect();
    assert!(report.count(Fate::Failed) == 0 && errors.is_empty(), "\n{errors}{}", report.text());
}

fn play_as<R: Narrate + Notated>(scenario: &Scenario) -> Result<Played> {
    play::<R>(scenario, scenario.source()?)
}

/// Asserts that the games give the events in the log at `path`, and shows where they part if not.
/// See [`RENEW`].
#[track_caller]
pub fn assert_golden<R: Narrate + Notated>(text: &str, path: impl AsRef<Path>) {
    assert_golden_with::<R>(text, &R::Settings::default(), path);
}

/// [`assert_golden`] under other settings.
#[track_caller]
pub fn assert_golden_with<R: Narrate + Notated>(text: &str, settings: &R::Settings, path: impl AsRef<Path>) {
    let path = path.as_ref();
    let hint = format!("run with {RENEW}=1 to write {}", path.display());
    if is_renewing() {
        let log = logged(&as_read::<R>(text), settings, LogFormat::for_path(path));
        or_fail(write_whole(path, &log).map_err(Error::io(&path.to_string_lossy())));
    }
    let golden = match Source::open(path) {
        Ok(golden) => golden,
        Err(error) => panic!("{error}\n{hint}"),
    };
    let differences = or_fail(differences::<R>(golden, text, settings));
    assert!(
        differences.is_empty(),
        "the games (+) differ from their golden replay (-)\n\n{differences}\nIf that is intended, {hint}"
    );
}

/// Asserts that the rules keep the kernel's promises on these games:
///
/// - a game gives the same events every time, and the last of them ends it;
/// - every state passes [`Rules::invariant`];
/// - both log formats give back the events and the games, and pass `verify`;
/// - the contest notation reads back what it writes.
#[track_caller]
pub fn assert_conforms<R: Narrate + Notated>(text: &str) {
    let games = as_read::<R>(text);
    assert!(!games.is_empty(), "the text holds no games");
    for (number, game) in (1..).zip(&games) {
        or_fail(examine(game, &R::Settings::default()).map_err(Error::in_game(number)));
        let mut written = String::new();
        if R::CONTEST.write(game, &mut written).is_ok() {
            let read = as_read::<R>(&written);
            let is_same =
                matches!(&read[..], [read] if read.setup == game.setup && read.inputs == game.inputs);
            assert!(is_same, "game {number} is written as\n{written}which reads back as {read:?}");
        }
    }
}

/// Asserts that the rules keep the kernel's promises on the 1,000 random games of `fuzz`. It fails with the
/// smallest game that it can find, as a scenario.
#[track_caller]
pub fn assert_no_bugs<R: Workbench + Narrate + Notated>() {
    assert_no_bugs_with(&Fuzz::<R>::default());
}

/// [`assert_no_bugs`] with another seed, count, settings or games to start from.
#[track_caller]
pub fn assert_no_bugs_with<R: Workbench + Narrate + Notated>(fuzz: &Fuzz<R>) {
    if let Some(finding) = or_fail(fuzz.run()).finding {
        panic!("{finding}\n\nThe game, as a scenario:\n{}", finding.scenario);
    }
}

fn scenario(text: &str) -> Result<Tape> {
    Tape::from_bytes("scenario", text)
}

#[track_caller]
fn as_read<R: Notated>(text: &str) -> Vec<Game<R>> {
    or_fail(scenario(text).and_then(Tape::games))
}

#[track_caller]
fn logged<R: Rules>(games: &[Game<R>], settings: &R::Settings, format: LogFormat) -> Vec<u8> {
    let mut bytes = Vec::new();
    record(games, settings, format, &mut bytes).unwrap_or_else(|error| panic!("{error}"));
    bytes
}

/// What `diff` would print for a golden log and the games of `text`, played under `settings`.
fn differences<R: Narrate + Notated>(golden: Source, text: &str, settings: &R::Settings) -> Result<String> {
    let set = settings::as_assignments::<R>(settings);
    let Tape(games) = scenario(text)?;
    // A log has settings of its own.
    let flags =
        ComparisonFlags { set: if games.header().is_some() { &[] } else { &set }, ..Default::default() };
    let comparison = Comparison::<R>::read_quietly([golden, games], &flags)?;
    let mut text = comparison.describe_games(usize::MAX)?;
    text.extend(comparison.uncompared_line(["A", "B"]).map(|line| line + "\n"));
    text.extend(comparison.errors().map(|error| format!("{error}\n")));
    if let Some(line) = comparison.settings_line().filter(|_| !text.is_empty()) {
        text.insert_str(0, &(line + "\n"));
    }
    Ok(text)
}

fn is_renewing() -> bool {
    std::env::var_os(RENEW).is_some_and(|value| value == "1")
}

#[track_caller]
fn or_fail<T>(result: Result<T>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}
