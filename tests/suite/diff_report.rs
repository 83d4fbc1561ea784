//! What `diff` says about two games that are paired. Each input has one game unless a test says otherwise.

use std::fmt::Display;

use serde_json::{Value, json};

use crate::diff::diff;
use crate::support::{edited, pipe};

/// A pile game in which A plays `hand` and B plays 1001, 1002 and so on. No card matches another, so
/// nothing is taken: event 2n is A's card n, counting from 0, and the last event is `ended`.
fn pile(hand: &[u32]) -> String {
    let cards = |cards: Vec<u32>| cards.iter().map(|card| format!("{card} ")).collect::<String>();
    let other_hand = (1001..).take(hand.len()).collect();
    format!("{}\n{}9000 0\n{}9001 0\n", 2 * hand.len(), cards(hand.to_vec()), cards(other_hand))
}

/// The aligned events, each as its sign and its number, or its sign and the text of a fold.
fn rows(report: &str) -> Vec<String> {
    let table = report.lines().skip_while(|line| !line.starts_with("  Events")).skip(1);
    let brief = |line: &str| {
        let (sign, rest) = (line[..1].trim(), line[1..].trim_start());
        format!("{sign}{}", if rest.starts_with('#') { rest.split(' ').next().unwrap() } else { rest })
    };
    table.take_while(|line| !line.is_empty()).map(brief).collect()
}

fn numbered(sign: &str, numbers: impl IntoIterator<Item = impl Display>) -> Vec<String> {
    numbers.into_iter().map(|number| format!("{sign}#{number}")).collect()
}

#[track_caller]
fn assert_says(report: &str, parts: &[&str]) {
    for part in parts {
        assert!(report.contains(part), "expected `{part}` in:\n{report}");
    }
}

#[test]
fn a_long_run_of_equal_events_keeps_three_at_each_end() {
    let hand: Vec<u32> = (1..=20).collect();
    let mut other = hand.clone();
    (other[5], other[9]) = (500, 900);
    let report = diff(&pile(&hand), &pile(&other), "").expect(1);
    let expected = [
        numbered("", 7..=9),
        numbered("-", [10]),
        numbered("+", [10]),
        // Seven are not folded, since the fold would take the place of a single row.
        numbered("", 11..=17),
        numbered("-", [18]),
        numbered("+", [18]),
        numbered("", 19..=21),
        vec!["... 16 more".to_owned()],
        numbered("", 38..=40),
    ];
    assert_eq!(rows(&report), expected.concat(), "{report}");
    assert_says(
        &report,
        &["Setup differs in a, from item 6: [6,7,8,9,10,11,12,13] of 21 -> [500,7,8,9,900,"],
    );
}

#[test]
fn a_long_run_on_one_side_keeps_its_start_and_its_last_event() {
    let long = pile(&(1..=20).collect::<Vec<u32>>());
    let report = diff(&long, &edited(&long, "40\n", "2\n"), "").expect(1);
    let expected = [
        numbered("", 0..=1),
        numbered("-", 2..=9),
        vec!["-... 30 more".to_owned()],
        numbered("-", [40]),
        numbered("+", [2]),
    ];
    assert_eq!(rows(&report), expected.concat(), "{report}");
}

#[test]
fn events_past_the_first_thousand_after_the_difference_are_only_counted() {
    let hand: Vec<u32> = (1..=600).collect();
    let report = diff(&pile(&hand), &pile(&[&[700], &hand[1..]].concat()), "").expect(1);
    let rows = rows(&report);
    assert_eq!(rows[rows.len() - 2..], ["#999", "... A has 201 more events, and B has 201"], "{report}");
}

#[test]
fn many_short_runs_are_cut_off_and_the_rest_is_counted() {
    let report = diff(&pile(&Vec::from_iter(1..=100)), &pile(&Vec::from_iter(101..=200)), "").expect(1);
    // Each round takes three rows. The round that reaches 40 rows still shows both sides of its change.
    let rows = rows(&report);
    assert_eq!(rows[39..], ["-#26", "+#26", "... A has 174 more events, and B has 174"], "{report}");
}

#[test]
fn only_ten_changed_games_are_shown_in_full_without_all() {
    let deals = "1 C2 1 D2\n".repeat(12);
    let hint = "Only the first 10 changed games are shown in full";
    for (flags, in_full) in [("", 10), ("--all", 12)] {
        let report = diff(&deals, &deals, &format!("--set-b right-ms=400 {flags}")).expect(1);
        assert_eq!(report.matches("first differs at event 2 (400 ms)\n").count(), 12);
        assert_eq!(report.matches("  Verdict unchanged: B wins.\n").count(), in_full);
        assert_eq!(report.contains(hint), in_full < 12);
        assert!(report.ends_with("12 games changed (0 with another verdict), 0 added, 0 removed, 0 equal\n"));
    }
}

#[test]
fn other_settings_are_a_difference_even_if_no_event_changes() {
    let report = diff("1 C2 1 D2", "1 C2 1 D2", "--set-b draw-ms=1").expect(1);
    assert_says(&report, &["Settings differ: draw-ms: 300 -> 1\n", "0 games changed", "1 equal\n"]);
}

#[test]
fn a_log_without_settings_takes_those_of_the_other_side() {
    let log = pipe("replay --format json --set right-ms=400", "1 C2 1 D2").expect(0);
    let bare = edited(&log, "\"settings\":", "\"ignored\":");
    assert_eq!(diff(&log, &bare, "").expect(0), "");
    assert_eq!(diff(&bare, &log, "").expect(0), "");
}

#[test]
fn games_with_the_same_events_say_what_else_differs() {
    let with_last_move = |last: &str| format!("2 2\n9 12\n14 22\n2 R\n12-16\n{last}\n");
    let (a, b) = (with_last_move("22-17"), with_last_move("22-18"));
    assert_says(
        &diff(&a, &b, "").expect(1),
        &["has the same events, but other unplayed inputs\n", "unplayed inputs: [[22,17]] -> [[22,18]]\n"],
    );
    let line: Value = serde_json::from_str(&diff(&a, &b, "--format json").expect(1)).unwrap();
    assert_eq!(json!([line["seq"], line["a"], line["unplayed_changed"]]), json!([null, null, true]));

    assert_says(
        &diff("1 5 6 0 7 8 0", "1 5 6 0 7 9 0", "").expect(1),
        &[
            "has the same events, but other setup; the verdict changes\n",
            "Setup differs in b: [7,8] -> [7,9]\n",
        ],
    );
}

#[test]
fn a_long_list_of_other_notes_is_cut_off() {
    let tags: String = (1..=42).map(|number| format!("[Tag{number:02} \"x\"]\n")).collect();
    let report = diff("11-15 *", &format!("{tags}11-15 *"), "").expect(1);
    assert_says(&report, &["has the same events, but other notes\n", "Tag40 ", "+ ... 2 more lines\n"]);
    assert!(!report.contains("Tag41 "), "{report}");
}

#[test]
fn a_log_that_stops_early_differs_where_it_stops() {
    let log = pipe("replay --format json", "1 5 0 7 0").expect(0);
    let ended = log.lines().find(|line| line.contains("\"ended\"")).unwrap();
    let report = diff(&log, &edited(&log, ended, r#"{"game":1,"unfinished":true}"#), "").expect(1);
    assert_says(&report, &["first differs at event 1 (ply 1); the verdict changes\n", "+ the log stops\n"]);
}

#[test]
fn json_has_every_documented_field() {
    let line: Value =
        serde_json::from_str(&diff("1 5 0 7 0", "1 6 0 7 0", "--format json").expect(1)).unwrap();
    let played = |card: u32| json!({"time": 1, "event": {"card_played": {"player": "A", "card": card}}});
    let expected = json!({
        "game_a": 1, "game_b": 1, "change": "changed", "seq": 0, "a": played(5), "b": played(6),
        "fields": [{"field": "card", "a": 5, "b": 6}],
        "setup": [{"field": "a", "a": [5], "b": [6]}],
        "notes_a": [], "notes_b": [],
        "verdict_a": "A / 7 / 5", "verdict_b": "A / 7 / 6", "verdict_changed": true, "unplayed_changed": false,
    });
    assert_eq!(line, expected);
}
