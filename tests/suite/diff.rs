//! Comparing logs and archives.

use serde_json::{Value, json};

use crate::scenarios::scenario;
use crate::support::{Run, Sandbox, pipe, snapshot};

pub(crate) fn diff(a: &str, b: &str, flags: &str) -> Run {
    Sandbox::new().write("a", a).write("b", b).run(&format!("diff a b {flags}"))
}

/// `[game_a, game_b, seq]` for each difference.
fn pairs(a: &str, b: &str) -> Value {
    let lines = diff(a, b, "--format json").expect(1);
    let fields = |line: Value| json!([line["game_a"], line["game_b"], line["seq"]]);
    lines.lines().map(|line| fields(serde_json::from_str(line).unwrap())).collect()
}

fn pile_games(numbers: impl IntoIterator<Item = u32>) -> String {
    numbers.into_iter().map(|number| format!("2\n{number} 1 0\n2 3 0\n")).collect()
}

#[test]
fn one_deal_under_two_settings() {
    let deal = scenario("speed", "a_return_takes_its_full_time");
    let told = diff(&deal, &deal, "--set-b return-ms=100").expect(1);
    snapshot("diff", "settings", &told);
    let log = pipe("replay --format json", &deal).expect(0);
    assert_eq!(
        diff(&log, &log, "--set-b return-ms=100").expect(1),
        told,
        "a log is simulated again for --set-b"
    );
    assert_eq!(diff(&deal, &log, "").expect(0), "");
}

#[test]
fn games_are_paired_by_content() {
    let all = pile_games(1..=3000);
    assert_eq!(pairs(&all, &pile_games([5000].into_iter().chain(1..=3000))), json!([[null, 1, null]]));
    assert_eq!(pairs(&all, &pile_games([50].into_iter().chain(1..=3000))), json!([[null, 1, null]]));
    assert_eq!(pairs(&all, &pile_games((1..=3000).filter(|&number| number != 7))), json!([[7, null, null]]));
    assert_eq!(pairs(&pile_games([4, 5, 6]), &pile_games([4, 9, 6])), json!([[2, 2, 0]]));
    assert_eq!(pairs(&pile_games([4, 5, 6, 7]), &pile_games([5, 6, 7, 4])), json!([[1, 4, null]]));
    assert_eq!(pairs("1 5 6 0 7 8 0", "1 5 6 0 7 9 0"), json!([[1, 1, null]]), "a card that is never played");
}

#[test]
fn archives_report_added_removed_and_changed_games() {
    let game = |event: &str, moves: &str| {
        format!("[Event \"{event}\"]\n[Black \"{event} red\"]\n[White \"{event} white\"]\n{moves} *\n")
    };
    let a = [
        game("one", "11-15 22-18 15x22 25x18"),
        game("two", "9-13"),
        game("three", "10-14"),
        game("four", "12-16"),
    ]
    .concat();
    let b = [
        game("one", "11-15 22-18 15x22 26x17"),
        game("five", "9-14"),
        game("three", "10-14"),
        game("4", "12-16 {new}"),
    ]
    .concat();
    snapshot("diff", "archives", &diff(&a, &b, "").expect(1));
    assert_eq!(pairs(&a, &b), json!([[1, 1, 4], [2, null, null], [null, 2, null], [4, 4, null]]));
}

#[test]
fn two_spellings_of_a_game_are_equal() {
    let a = "[FEN \"B:B12,9:W22,14.\"]\n1. 9-18-25 {a long\ncomment} 1-0";
    assert_eq!(
        diff(a, "[FEN \"B:W14,22:B9,12\"] [Result \"1-0\"] 09x25 {a long comment} *", "").expect(0),
        ""
    );
    for name in ["a_jump_is_forced", "the_contest_lists_every_square", "a_square_off_the_board_is_a_verdict"]
    {
        let contest = scenario("checkers", name);
        assert_eq!(
            diff(&contest, &pipe("replay --format pdn", &contest).expect(0), "").expect(0),
            "",
            "{name}"
        );
    }
}

#[test]
fn a_log_that_stops_making_sense_still_shows_the_first_difference() {
    let log = pipe("replay --format json", "2 4 9 0 4 8 0").expect(0);
    let run = diff(&log, &log.replace("\"player\":\"B\",\"card\":4", "\"player\":\"B\",\"card\":8"), "");
    assert!(
        run.out.contains("first differs at event 1 (ply 2)") && run.out.contains("card: 4 -> 8"),
        "{}",
        run.out
    );
    assert!(run.error().starts_with("error: b:4:1: game 1: event 1 cannot happen"));
}

#[test]
fn long_unrelated_games_give_a_short_report() {
    let told = diff("50000 1 1 1 0 1 2 1 0", "50000 3 3 3 0 3 4 3 0", "").expect(1);
    assert!(told.lines().count() < 80 && told.contains("more events"), "{told}");
}

#[test]
fn other_rules_cannot_be_compared() {
    assert!(diff("1 C2 1 D2", "1 5 0 7 0", "").error().contains("a is speed and b is pile"));
}
