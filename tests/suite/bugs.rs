//! A bug in the rules is named with its file, game and event, whichever command meets it.

use crate::support::{Run, Sandbox};

/// The 7 of the second game is its third input, and so its event 2.
const GAMES: &str = "+ 1 2\n+ 3 4 7 5\n+ 9\n";

fn recorded() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("games.in", GAMES);
    sum(&sandbox, "", "record games.in -o games.replay").expect(0);
    sandbox
}

pub(crate) fn sum(sandbox: &Sandbox, flaw: &str, arguments: &str) -> Run {
    sandbox.run_example("flawed", flaw, arguments, "")
}

#[test]
fn every_command_names_a_panic_or_a_stall() {
    let sandbox = recorded();
    let on_text = [
        "judge",
        "replay",
        "record -o new.replay",
        "check",
        "info",
        "stats",
        "find --verdict 9",
        "shrink --verdict 9",
        "view -o x.html",
        "test",
        "diff games.replay",
    ];
    let on_log = ["verify", "judge --rerun", "record --rerun -o new.replay", "diff --rerun", "test", "check"];
    let commands = on_text
        .map(|command| (command, "games.in"))
        .into_iter()
        .chain(on_log.map(|command| (command, "games.replay")));
    for (command, file) in commands {
        for (flaw, seq, cause) in
            [("panic", 2, "panic at tests/flawed/main.rs:"), ("stall", 3, "the sum rules stall at ply 3")]
        {
            let error = sum(&sandbox, flaw, &format!("{command} {file}")).error().replace('\\', "/");
            assert!(
                error.starts_with(&format!("error: {file}: game 2, event {seq}: {cause}")),
                "{command}: {error}"
            );
            assert_eq!(error.lines().count(), 1, "{command}: {error}");
        }
    }
    assert_eq!(sandbox.names(), ["games.in", "games.replay"]);
}

#[test]
fn the_games_before_a_bug_are_still_judged() {
    let run = sum(&recorded(), "panic", "judge games.in");
    assert_eq!((run.code, run.out.as_str()), (2, "Total 3\n"));
}

#[test]
fn a_panic_while_a_log_is_folded_or_told_names_its_event() {
    let sandbox = recorded();
    sum(&sandbox, "apply", "judge games.replay").expect_error("games.replay: game 2, event 2: panic at");
    sum(&sandbox, "words", "replay games.replay").expect_error("games.replay: game 2, event 2: panic at");
    sum(&sandbox, "words", "replay games.in").expect_error("games.in: game 2, event 2: panic at");
}

#[test]
fn an_instant_without_end_is_a_stall() {
    let sandbox = recorded();
    let flood = "games.in: game 2, event 65538: the sum rules stall at ply 3: more than 65536 events";
    sum(&sandbox, "flood", "judge games.in").expect_error(flood);
    sum(&sandbox, "flood", "record games.in -o new.replay").expect_error(flood);
    sum(&sandbox, "loop", "judge games.in")
        .expect_error("event 3: the sum rules stall at ply 3: they are woken");
}

#[test]
fn verify_finds_the_stall_that_left_a_log_unfinished() {
    let log = r#"{"tabletape":1,"rules":"sum","rules_version":1}
{"game":1,"setup":null}
{"game":1,"seq":0,"time":1,"event":{"added":{"number":7}}}
{"game":1,"unfinished":true}
"#;
    let sandbox = Sandbox::new();
    sandbox.write("old.jsonl", log);
    sum(&sandbox, "", "verify old.jsonl").expect(0);
    sum(&sandbox, "stall", "verify old.jsonl")
        .expect_error("old.jsonl: game 1, event 1: the sum rules stall");
}

#[test]
fn an_input_without_an_event_is_a_bug_only_where_it_would_be_lost() {
    let sandbox = recorded();
    assert_eq!(sum(&sandbox, "silent", "judge games.in").expect(0), "Total 3\nTotal 12\nTotal 9\n");
    for command in [
        "record games.in -o a.replay",
        "record --rerun games.replay -o a.jsonl",
        "replay games.in --format input",
        "find games.in -o a.replay",
    ] {
        sum(&sandbox, "silent", command).expect_error("game 2, event 2: the input at ply 3 causes no event");
    }
    sum(&sandbox, "silent", "record games.replay -o copy.replay").expect(0);
    assert_eq!(sandbox.read("copy.replay"), sandbox.read("games.replay"));
}

#[test]
fn a_live_game_keeps_the_moves_before_a_bug() {
    for (flaw, cause) in [
        ("panic", "event 1: panic at"),
        ("stall", "event 2: the sum rules stall"),
        ("silent", "event 1: the input at ply 2"),
    ] {
        let sandbox = Sandbox::new();
        let played = sandbox.run_example("flawed", flaw, "play sum --setup + -o live.replay", "4\n7\n1\n");
        played.expect_error(&format!("live.replay: game 1, {cause}"));
        let kept = sum(&sandbox, "", "replay live.replay --format input").expect(0);
        assert_eq!(kept, if flaw == "stall" { "+ 4 7\n" } else { "+ 4\n" });
    }
}

#[test]
fn a_scenario_is_held_to_the_invariant() {
    sum(&recorded(), "invariant", "test games.in --accept")
        .expect_error("games.in: game 2, event 2: the invariant is broken: the total is 707");
}
