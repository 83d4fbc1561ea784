//! Playing stored games again, and summing up how they change.

use serde_json::json;
use tabletape::games::Speed;
use tabletape::{Tape, diff_rerun};

use crate::bugs::sum;
use crate::support::{Sandbox, edited, json_lines, project_text};

/// Under sound rules the totals are 3, 19 and 7. The stricter ones refuse each 7.
fn sums() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.in", "+ 1 2\n+ 3 4 7 5\n").write("b.in", "+ 7\n").write("logs/notes.txt", "not a game");
    sum(&sandbox, "", "record a.in -o logs/a.replay").expect(0);
    sum(&sandbox, "", "record b.in -o logs/b.jsonl").expect(0);
    sandbox
}

#[test]
fn a_log_is_played_again_even_if_its_events_no_longer_fit() {
    let sandbox = sums();
    sum(&sandbox, "stricter", "judge logs/a.replay").expect_error("seven is not allowed");
    assert_eq!(
        sum(&sandbox, "stricter", "judge --rerun logs/a.replay logs/b.jsonl").expect(0),
        "Total 3\nTotal 12\nTotal 0\n"
    );
    sum(&sandbox, "stricter", "record --rerun logs/a.replay -o new.replay").expect(0);
    sum(&sandbox, "stricter", "verify new.replay").expect(0);
}

#[test]
fn every_command_gives_under_rerun_what_the_text_gives() {
    let sandbox = Sandbox::new();
    sandbox.write("text/d", sandbox.run("gen speed --count 30").expect(0)).write("logs/keep", "");
    sandbox.run("record text/d --set draw-ms=250 -o logs/d").expect(0);
    for command in [
        "judge",
        "replay",
        "replay --format json",
        "record -o -",
        "view -o -",
        "find --verdict A",
        "stats",
        "coverage",
    ] {
        let run =
            |rest: &str| sandbox.run(&format!("{command} {rest}")).expect(0).replace("logs/d", "text/d");
        let played = run("logs/d --rerun --set left-ms=100");
        assert_eq!(played, run("text/d --set draw-ms=250 --set left-ms=100"), "{command}");
        assert_ne!(played, run("logs/d"), "{command}");
    }
}

#[test]
fn notes_are_kept() {
    let sandbox = Sandbox::new();
    sandbox.write("club.pdn", project_text("examples/club.pdn")).run("record club.pdn -o a.replay").expect(0);
    sandbox.run("record --rerun a.replay -o b.replay").expect(0);
    assert_eq!(sandbox.read("a.replay"), sandbox.read("b.replay"));
    assert!(sandbox.run("replay --rerun a.replay --format pdn").expect(0).contains("[Event "));
}

#[test]
fn a_missing_line_is_still_an_error() {
    let sandbox = sums();
    let log = sum(&sandbox, "", "replay a.in --format json").expect(0);
    sandbox.write(
        "cut.jsonl",
        edited(&log, "{\"game\":2,\"seq\":1,\"time\":2,\"event\":{\"added\":{\"number\":4}}}\n", ""),
    );
    sum(&sandbox, "", "judge --rerun cut.jsonl").expect_error("event 1 is due");
}

#[test]
fn diff_walks_folders_and_names_each_file() {
    let sandbox = sums();
    assert_eq!(sum(&sandbox, "", "diff --rerun logs").expect(0), "");
    let lines = json_lines(
        &sum(&sandbox, "stricter", "diff --rerun logs --format json").expect(1).replace("\\\\", "/"),
    );
    let places: Vec<_> = lines
        .iter()
        .map(|line| json!([line["file"], line["game_a"], line["seq"], line["verdict_b"]]))
        .collect();
    assert_eq!(
        places,
        [json!(["logs/a.replay", 2, 2, "Total 12"]), json!(["logs/b.jsonl", 1, 0, "Total 0"])]
    );
    sum(&sandbox, "", "diff --rerun a.in").expect_error("a.in is not a log");
}

#[test]
fn the_summary_groups_games_and_its_command_shows_the_example() {
    let sandbox = sums();
    let lines = json_lines(
        &sum(&sandbox, "stricter", "diff --rerun logs --summary --format json")
            .expect(1)
            .replace("\\\\", "/"),
    );
    let example = json!({"file": "logs/a.replay", "game": 2, "seq": 2});
    assert_eq!(
        lines[0],
        json!({"a": "added", "b": "refused", "fields": ["event"], "games": 2, "verdicts_changed": 0, "example": example})
    );
    assert_eq!(
        lines[1],
        json!({"games": 3, "changed": 2, "verdicts_changed": 0, "added": 0, "removed": 0, "moved": 0, "verdicts_unknown": 2})
    );

    let text = sum(&sandbox, "stricter", "diff --rerun logs --summary").expect(1);
    let command = text.lines().find_map(|line| line.trim().strip_prefix("sum ")).unwrap();
    assert!(sum(&sandbox, "stricter", command).expect(1).contains("Game 2 first differs at event 2"));
}

#[test]
fn a_rerun_and_a_diff_of_two_inputs_agree() {
    let sandbox = Sandbox::new();
    sandbox
        .write("d.in", sandbox.run("gen speed --uniform --count 1500").expect(0))
        .run("record d.in -o d.replay")
        .expect(0);
    let summary = |inputs: &str| {
        json_lines(
            &sandbox.run(&format!("diff {inputs} --set-b return-ms=100 --summary --format json")).expect(1),
        )
    };
    let groups = summary("--rerun d.replay --threads 3");
    assert_eq!(groups, summary("d.replay d.in"));
    let (last, groups) = groups.split_last().unwrap();
    let games: Vec<u64> = groups.iter().map(|group| group["games"].as_u64().unwrap()).collect();
    assert!(games.len() > 1 && games.is_sorted_by(|first, second| first >= second));
    assert_eq!(last["changed"], games.iter().sum::<u64>());

    let settings =
        Tape::from_bytes("set", "# set: return-ms=100\n1 C2 1 D2").unwrap().settings::<Speed>().unwrap();
    let found = diff_rerun::<Speed>(Tape::open(sandbox.path("d.replay")).unwrap(), Some(&settings)).unwrap();
    assert_eq!(found.summary.iter().map(|departure| departure.games).collect::<Vec<_>>(), games);
}

#[test]
fn a_log_that_stops_early_has_not_changed() {
    let sandbox = sums();
    let log = edited(
        &sandbox.text("logs/b.jsonl"),
        r#""seq":1,"time":1,"event":{"ended":{}}"#,
        r#""unfinished":true"#,
    );
    sandbox.write("cut.jsonl", log);
    for flags in ["", "--ignore-order"] {
        sum(&sandbox, "", &format!("diff --rerun cut.jsonl {flags}")).expect(0);
        sum(&sandbox, "stricter", &format!("diff --rerun cut.jsonl {flags}")).expect(1);
    }
}

#[test]
fn verify_lists_every_failing_game_as_json() {
    let sandbox = Sandbox::new();
    sandbox.write("a.in", "+ 1 7\n+ 2\n".repeat(5)).write("logs/keep", "");
    sum(&sandbox, "", "record a.in -o logs/a.jsonl").expect(0);
    sandbox.write(
        "logs/a.jsonl",
        sandbox.text("logs/a.jsonl").replace(r#""added":{"number":7}"#, r#""refused":{"number":7}"#),
    );
    let lines = json_lines(&sum(&sandbox, "", "verify logs/a.jsonl --format json").expect(1));
    let places: Vec<_> =
        lines[..5].iter().map(|line| json!([line["result"], line["game"], line["seq"]])).collect();
    assert_eq!(places, [1, 3, 5, 7, 9].map(|game| json!(["edited", game, 1])));
    assert_eq!(lines[5], json!({"files": 1, "games": 10, "failed": 5}));
    sandbox.write("empty.replay", "");
    assert_eq!(
        json_lines(&sandbox.run("verify empty.replay --format json").expect(1))[0]["result"],
        "damaged"
    );
}

#[test]
fn verify_goes_on_after_a_game_whose_events_no_longer_fit() {
    let sandbox = Sandbox::new();
    sandbox.write("a.in", "+ 7 1\n+ 2\n+ 1 7\n");
    for log in ["a.replay", "a.jsonl"] {
        sum(&sandbox, "", &format!("record a.in -o {log}")).expect(0);
        let lines = json_lines(&sum(&sandbox, "stricter", &format!("verify {log} --format json")).expect(1));
        assert_eq!(
            json!([lines[0]["game"], lines[1]["game"], lines[2]]),
            json!([1, 3, {"files": 1, "games": 3, "failed": 2}])
        );
    }
}

#[test]
fn events_that_no_longer_fit_can_still_be_printed() {
    let sandbox = sums();
    let stored = sum(&sandbox, "", "replay logs/a.replay --format json").expect(0);
    assert_eq!(sum(&sandbox, "stricter", "replay logs/a.replay --format json --unchecked").expect(0), stored);
    sum(&sandbox, "stricter", "replay logs/a.replay --unchecked").expect_error("only JSONL");
}
