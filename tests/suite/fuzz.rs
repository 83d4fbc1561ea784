//! The `fuzz` command. `.ci/planted` tries it on bugs of every kind in the example games.

use serde_json::json;
use tabletape::games::{Checkers, Draughts, Pile, Speed};
use tabletape::{Fuzz, Narrate, Notated, Workbench, testing};

use crate::bugs::sum;
use crate::support::{Sandbox, json_lines, pipe};

fn assert_sound<R: Workbench + Narrate + Notated>(count: u64, variant: Option<&'static str>) {
    let mut fuzz = Fuzz::<R>::default();
    (fuzz.count, fuzz.variant) = (count, variant);
    testing::assert_no_bugs_with(&fuzz);
}

#[test]
fn the_built_in_rules_show_no_bug() {
    assert_sound::<Speed>(100, None);
    assert_sound::<Pile>(100, None);
    assert_sound::<Checkers>(100, None);
    for variant in ["international", "russian", "frisian", "turkish"] {
        assert_sound::<Draughts>(50, Some(variant));
    }
}

#[test]
fn a_bug_is_shrunk_to_the_input_that_shows_it() {
    let flaws = [
        ("panic", "panic"),
        ("apply", "panic"),
        ("words", "panic"),
        ("stall", "stall"),
        ("flood", "stall"),
        ("endless", "stall"),
        ("silent", "inputs"),
        ("invariant", "invariant"),
    ];
    for (flaw, finding) in flaws {
        let sandbox = Sandbox::new();
        let report = json_lines(&sum(&sandbox, flaw, "fuzz sum --format json -o bug.in").expect(1));
        assert_eq!(
            (&report[0]["finding"], sandbox.text("bug.in").as_str()),
            (&json!(finding), "+ 7\n"),
            "{flaw}"
        );
    }
}

#[test]
fn standard_output_is_the_scenario_alone() {
    let run = sum(&Sandbox::new(), "invariant", "fuzz sum");
    assert!(
        run.err.contains("In a game of 1 input, at event 0: the invariant is broken: the total is 700"),
        "{}",
        run.err
    );
    assert_eq!(run.expect(1), "+ 7\n");
}

#[test]
fn sound_rules_leave_the_output_file_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("bug.in", "old");
    let report = json_lines(&sum(&sandbox, "", "fuzz sum --count 40 --format json -o bug.in").expect(0));
    assert_eq!((&report[0]["games"], &report[0]["finding"]), (&json!(40), &json!(null)));
    assert!(report[0]["events"].as_u64() > Some(40));
    assert_eq!(sandbox.text("bug.in"), "old");
}

#[test]
fn a_recording_that_todays_rules_fail_on_is_played_first_and_shrunk() {
    let sandbox = Sandbox::new();
    sandbox.write("games.in", "+ 1 2\n+ 3 4 7 5\n");
    sum(&sandbox, "", "record games.in -o games.replay").expect(0);
    let report = json_lines(&sum(&sandbox, "apply", "fuzz sum --input games.replay --format json").expect(1));
    assert_eq!((&report[0]["games"], &report[0]["scenario"]), (&json!(2), &json!("+ 7\n")));
}

#[test]
fn a_seed_gives_the_same_games_on_any_number_of_threads() {
    let run = |flags: &str| pipe(&format!("fuzz checkers --count 40 {flags}"), "").expect(0);
    assert!(run("--threads 1").starts_with("No bug in 40 games of checkers"));
    assert_eq!(run("--threads 1"), run("--threads 3"));
    assert_ne!(run("--threads 1"), run("--seed 2"));
}
