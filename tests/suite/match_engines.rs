//! No loss in a match is the referee's doing, and engines get what they need.
#![cfg(unix)]

use std::process::Stdio;
use std::time::Duration;

use serde_json::Value;

use crate::matches::{command, engine, pdn, played, signal, wait_for};
use crate::support::{Sandbox, example, finish};

/// How a game of three moves by each side ends, if A has this fault.
fn short_game(sandbox: &Sandbox, fault: &str, flags: &str) -> Value {
    let flags = format!("checkers --games 1 --max-moves 3 {flags}");
    played(sandbox, &engine("english", fault), "random", &flags)[0]["termination"].clone()
}

#[test]
fn setting_up_for_a_game_is_not_charged_to_the_first_move() {
    assert_eq!(short_game(&Sandbox::new(), "sleepy", "--move-time 1"), "adjudication");
}

#[test]
fn an_engine_that_never_gets_ready_loses_on_time() {
    assert_eq!(short_game(&Sandbox::new(), "sleepy", "--timeout 1"), "time forfeit");
}

#[test]
fn an_engine_that_ignores_a_ping_gets_no_other_and_still_plays() {
    let sandbox = Sandbox::new();
    assert_eq!(short_game(&sandbox, "deaf", "--depth 1"), "adjudication");
    assert_eq!(sandbox.text("transcript").matches(" ping\n").count(), 1);
}

#[test]
fn a_second_done_is_not_the_next_move() {
    assert_eq!(short_game(&Sandbox::new(), "echo", "--depth 1"), "adjudication");
}

#[test]
fn a_game_during_which_the_referee_was_stopped_is_played_again() {
    // The pause is longer than the first limit. It would only take half of the second, which is a clock.
    for limit in ["--move-time 1", "--time 3"] {
        let sandbox = Sandbox::new();
        let flags = format!("checkers --games 1 --max-moves 6 {limit}");
        let steady = engine("english", "steady");
        let child = command(&sandbox, &steady, &steady, &flags).stdout(Stdio::piped()).spawn().unwrap();
        wait_for(&sandbox, "go think", 1);
        signal(&child, "-STOP");
        std::thread::sleep(Duration::from_millis(1500));
        signal(&child, "-CONT");
        assert!(child.wait_with_output().unwrap().status.success());
        assert!(pdn(&sandbox).contains("[Termination \"adjudication\"]"), "{}", pdn(&sandbox));
        assert_eq!(sandbox.text("transcript").matches("new-game").count(), 4, "{limit}");
    }
}

#[test]
fn an_engine_that_cannot_play_the_variant_is_not_scored() {
    for (own_variant, fault, variant, cause) in [
        ("international", "sound", "russian", "it has no variant `russian`"),
        ("russian", "refuses", "russian", "its first position with the error `no such board`"),
        ("international", "undeclared", "frisian", "which is legal only in International"),
        ("international", "undeclared", "antidraughts", "cannot be told that this is antidraughts"),
    ] {
        let (sandbox, unfit) = (Sandbox::new(), engine(own_variant, fault));
        let flags = format!("draughts --variant {variant} --depth 1 --games 4 --threads 2");
        let run = finish(command(&sandbox, "random", &unfit, &flags), b"");
        assert_eq!(run.out, "");
        run.expect_error(cause);
        assert_eq!(sandbox.names(), ["transcript"]);

        sandbox.write("m.replay", "older");
        finish(command(&sandbox, "random", &unfit, &format!("{flags} --force")), b"").expect_error(cause);
        assert_eq!(sandbox.text("m.replay"), "older");
    }
}

#[test]
fn a_clock_may_be_for_a_number_of_moves() {
    let sandbox = Sandbox::new();
    short_game(&sandbox, "sound", "--time 2/60");
    let transcript = sandbox.text("transcript");
    let levels =
        transcript.lines().filter_map(|line| line.split_once(" level moves=")?.1.split_once(" time="));
    let rounded = |seconds: &str| (seconds.parse::<f64>().unwrap() / 60.0).round() as u32;
    let minutes: Vec<_> = levels.map(|(moves, seconds)| (moves, rounded(seconds))).collect();
    assert_eq!(minutes, [("2", 1), ("1", 1), ("2", 2)]);
    for bad in ["0/60", "75/", "/60", "75/0", "1.5/60", "1/2/3"] {
        let flags = format!("checkers --time {bad}");
        finish(command(&sandbox, "random", "random", &flags), b"").expect_error("such as 75/60");
    }
}

#[test]
fn an_engine_has_a_folder_and_a_name_of_the_users_choice() {
    let sandbox = Sandbox::new();
    // Only in its own folder does each engine find the file with its fault.
    let script = "exec \"$1\" english $(cat fault)";
    sandbox.write("one/fault", "first").write("two/fault", "second").write("one/run", script);
    sandbox.write("two/run", script);
    std::os::unix::fs::symlink("/bin/sh", sandbox.path("one/inner")).unwrap();
    std::os::unix::fs::symlink("/bin/sh", sandbox.path("outer")).unwrap();
    let [a, b] =
        ["./inner", "./outer"].map(|shell| format!("{shell} run '{}'", example("hub_engine").display()));
    let flags = "checkers --depth 1 --max-moves 1 --force --dir-a one --dir-b two";
    for (names, expected) in [
        ("", ["first", "second"]),
        ("--name-a n\"ew --name-b old", ["n\"ew", "old"]),
        ("--name-a second", ["second", "second (B)"]),
    ] {
        let lines = played(&sandbox, &a, &b, &format!("{flags} {names}"));
        assert_eq!([&lines[0]["black"], &lines[0]["white"]], expected);
    }
    for (flags, cause) in [
        ("--dir-a three", "there is no folder three"),
        ("--name-a x --name-b x", "must differ"),
        ("--name-a \u{1b}[2J", "control character"),
    ] {
        finish(command(&sandbox, &a, &b, &format!("checkers --force {flags}")), b"").expect_error(cause);
    }
}

#[test]
fn the_engine_log_has_every_line_as_text() {
    let sandbox = Sandbox::new();
    assert_eq!(short_game(&sandbox, "complains", "--depth 1 --engine-log talk.log"), "adjudication");
    let log = sandbox.text("talk.log");
    let times: Vec<f64> = log.lines().map(|line| line.split(' ').next().unwrap().parse().unwrap()).collect();
    assert!(times.is_sorted());
    let after = |text: &str, mark: &str| -> Vec<String> {
        text.lines().filter_map(|line| Some(line.split_once(mark)?.1.to_owned())).collect()
    };
    assert_eq!(after(&log, " A1 > "), after(&sandbox.text("transcript"), " "));
    assert_eq!(after(&log, " A1 < done").len(), 3);
    assert_eq!(after(&log, " A1 < error "), ["message=\"\\u{1b}[2Jout of cheese\""]);

    short_game(&sandbox, "complains", "--depth 1 --engine-log talk.log --resume");
    assert!(sandbox.text("talk.log").strip_prefix(&log).unwrap().contains(" A1 > hub\n"));
    short_game(&sandbox, "crash", "--depth 1 --engine-log talk.log --force");
    assert!(!sandbox.text("talk.log").starts_with(&log));
    assert!(sandbox.text("talk.log").contains(" A1 ! out of cheese\n"));
    assert_eq!(sandbox.names(), ["m.replay", "talk.log", "transcript"]);
}

#[test]
fn a_match_that_cannot_start_leaves_an_engine_log_as_it_was() {
    let sandbox = Sandbox::new();
    sandbox.write("talk.log", "older\n");
    finish(command(&sandbox, "./absent", "random", "checkers --engine-log talk.log"), b"").error();
    assert_eq!(sandbox.text("talk.log"), "older\n");
}

#[test]
fn an_error_ends_only_a_match_whose_first_position_it_answers() {
    let sandbox = Sandbox::new();
    // The fault is in a file, and the engine's `id` line is dropped, so that it stays the same engine.
    let flaky = format!(
        "sh -c '\"$0\" english $(cat fault) | while read -r line; do case $line in id*) ;; *) echo \"$line\";; esac; done' '{}'",
        example("hub_engine").display()
    );
    played(sandbox.write("fault", "sound"), &flaky, "random", "checkers --depth 1 --max-moves 2 --games 1");
    let flags = "checkers --depth 1 --max-moves 2 --games 4 --threads 2 --resume";
    assert_eq!(
        played(sandbox.write("fault", "refuses"), &flaky, "random", flags).last().unwrap()["games"],
        4
    );
}

#[test]
fn the_engine_log_never_replaces_an_input_or_the_match() {
    let sandbox = Sandbox::new();
    sandbox.write("book", "11-15 *").write("engine.sh", "exit");
    std::os::unix::fs::symlink("m.replay", sandbox.path("link")).unwrap();
    for (path, cause) in [
        ("book", "is also an input"),
        ("engine.sh", "is also an input"),
        ("./m.replay", "a file of its own"),
        ("link", "a file of its own"),
        ("other.replay", "plain text"),
        ("talk.log.gz", "not compressed"),
    ] {
        let flags = format!("checkers --openings book --engine-log {path}");
        finish(command(&sandbox, "sh engine.sh", "random", &flags), b"").expect_error(cause);
        assert_eq!(sandbox.names(), ["book", "engine.sh", "link"]);
    }
    assert_eq!([sandbox.text("book"), sandbox.text("engine.sh")], ["11-15 *", "exit"]);
}

#[test]
fn play_blames_no_engine_for_a_pause_or_for_a_position_that_hub_cannot_spell() {
    let sandbox = Sandbox::new();
    let against = |flags: &str, variant: &str| {
        let mut play = sandbox.command(&format!("play {flags} --move-time 1 --force -o game --against"));
        play.arg(engine(variant, "steady")).env("HUB_TRANSCRIPT", sandbox.path("transcript"));
        play
    };
    let mut play = against("checkers --side white", "english");
    let child = play.stdin(Stdio::null()).stdout(Stdio::piped()).spawn().unwrap();
    wait_for(&sandbox, "go think", 1);
    signal(&child, "-STOP");
    std::thread::sleep(Duration::from_millis(1500));
    signal(&child, "-CONT");
    assert!(child.wait_with_output().unwrap().status.success());
    assert!(sandbox.run("check game").expect(0).starts_with("1 game, 1 ply:"));

    let counted = against("draughts --variant frisian --fen W:WK46,45:B5:+0+346", "frisian");
    finish(counted, b"").expect_error("cannot spell");
}

#[test]
fn an_engine_in_this_folder_is_not_called_missing() {
    let sandbox = Sandbox::new();
    sandbox.write("own-engine", "#!/bin/sh\n");
    let run = sandbox.run("match checkers --engine own-engine --engine random -o a.replay");
    run.expect_error("write `./own-engine`");
}
