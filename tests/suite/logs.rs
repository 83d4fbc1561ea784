//! Recording, replaying, converting and verifying.

use std::fs;

use serde_json::Value;

use crate::scenarios::scenario;
use crate::support::{Sandbox, pipe, snapshot};

/// Two or more games under each of the rules, with rejected and unplayed moves and with notes.
pub(crate) fn samples() -> [String; 4] {
    let joined = |rules: &str, names: [&str; 2], closing: &str| {
        names.map(|name| scenario(rules, name).strip_suffix(closing).unwrap().to_owned()).concat()
    };
    [
        joined("checkers", ["a_jump_is_forced", "crowning_ends_the_move"], "0 0\n"),
        joined("checkers", ["pdn_annotations_are_kept", "pdn_a_forced_jump_is_enforced"], ""),
        joined("speed", ["a_whole_game", "a_deadlock_repeats_the_opening"], "0\n"),
        joined("pile", ["b_wins", "no_moves_are_allowed"], ""),
    ]
}

fn log_of(rules: &str, name: &str) -> String {
    pipe("replay --format json", scenario(rules, name)).expect(0)
}

#[test]
fn a_log_gives_the_same_output_as_its_input() {
    for input in samples() {
        let sandbox = Sandbox::new();
        sandbox.write("in", input);
        for log in ["a.replay", "a.jsonl"] {
            sandbox.run(&format!("record in -o {log}")).expect(0);
            sandbox.run(&format!("verify {log}")).expect(0);
            for flags in
                ["", "--format json", "--format verdict", "--format input", "--game 2", "--game 1 --at 1"]
            {
                assert_eq!(
                    sandbox.run(&format!("replay {log} {flags}")).expect(0),
                    sandbox.run(&format!("replay in {flags}")).expect(0)
                );
            }
            assert_eq!(sandbox.pipe("judge", sandbox.read(log)).expect(0), sandbox.run("judge in").expect(0));
        }
        sandbox.run("record a.replay -o b.jsonl").expect(0);
        sandbox.run("record a.jsonl -o b.replay").expect(0);
        assert_eq!(
            (sandbox.read("a.replay"), sandbox.text("a.jsonl")),
            (sandbox.read("b.replay"), sandbox.text("b.jsonl"))
        );
    }
}

#[test]
fn moves_after_a_rejected_one_come_back() {
    let input = scenario("checkers", "a_jump_is_forced");
    assert_eq!(pipe("replay --format input", log_of("checkers", "a_jump_is_forced")).expect(0), input);
}

#[test]
fn files_are_joined_and_numbered_afresh() {
    let sandbox = Sandbox::new();
    sandbox.write("a", "1 C2 1 D2").write("b", "1 D3 1 C3").write("pile", "1 5 0 7 0");
    sandbox.run("record b -o b.replay").expect(0);
    sandbox.run("record a b.replay a -o all.jsonl").expect(0);
    assert_eq!(sandbox.run("judge all.jsonl --game 2-3").expect(0), "A wins.\nB wins.\n");
    assert!(sandbox.run("record a pile -o bad").error().contains("cannot be joined"));
    sandbox.run("record a --set left-ms=600 -o quick.replay").expect(0);
    assert!(sandbox.run("record quick.replay b.replay -o bad").error().contains("left-ms=600"));
    assert!(sandbox.run("judge quick.replay --set left-ms=1").error().contains("is a log"));
    assert!(sandbox.run("info quick.replay").expect(0).contains(
        "settings: draw-ms=300 right-ms=500 left-ms=600 return-ms=500\ngames:    1\nevents:   5\n"
    ));
}

#[test]
fn the_bytes_do_not_depend_on_threads_or_on_the_source() {
    let sandbox = Sandbox::new();
    sandbox.write("in", format!("{}200000 1 1 1 0 1 2 1 0\n1 5 0 7 0\n", "3 1 1 0 2 3 0\n".repeat(10_000)));
    sandbox.run("record in -o one --threads 1").expect(0);
    sandbox.run("record in -o many --threads 5").expect(0);
    sandbox.run("record many -o copy --threads 3").expect(0);
    assert!(sandbox.read("one") == sandbox.read("many") && sandbox.read("one") == sandbox.read("copy"));
    assert!(sandbox.run("verify one --threads 3").expect(0).contains("10002 games"));
    assert_eq!(sandbox.run("judge one --game 10002").expect(0), "A\n7\n5\n");
    assert_eq!(sandbox.pipe("judge --game 10002", sandbox.read("one")).expect(0), "A\n7\n5\n");
}

#[test]
fn a_failed_record_leaves_the_old_file() {
    let sandbox = Sandbox::new();
    sandbox.write("out.replay", "precious").write("in", "1 C2 1 D2 ".repeat(20_000) + "1 S1");
    sandbox.run("record in -o out.replay").expect_error("game 20001: `S1` is not a card");
    assert_eq!(sandbox.text("out.replay"), "precious");
    assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 2, "a temporary file is left");
}

/// A limit on the size of files stands in for a full disk.
#[test]
#[cfg(unix)]
fn a_failed_write_is_an_error_and_leaves_the_old_file() {
    let sandbox = Sandbox::new();
    sandbox.write("out", "precious");
    let mut shell = std::process::Command::new("sh");
    shell
        .args(["-c", "trap '' XFSZ; ulimit -f 0; exec \"$0\" record -o out", env!("CARGO_BIN_EXE_tabletape")])
        .current_dir(sandbox.path(""));
    crate::support::finish(shell, b"1 C2 1 D2").expect_error("out: File too large");
    assert_eq!(sandbox.text("out"), "precious");
}

#[test]
#[cfg(unix)]
fn a_named_pipe_is_written_to_and_not_replaced() {
    use std::os::unix::fs::FileTypeExt;

    let sandbox = Sandbox::new();
    let path = sandbox.path("fifo");
    assert!(std::process::Command::new("mkfifo").arg(&path).status().unwrap().success());
    let reader = std::thread::spawn(move || fs::read_to_string(path).unwrap());
    sandbox.pipe("judge -o fifo", "1 C2 1 D2").expect(0);
    assert!(fs::metadata(sandbox.path("fifo")).unwrap().file_type().is_fifo());
    assert_eq!(reader.join().unwrap(), "B wins.\n");
}

#[test]
fn another_programs_log_needs_only_the_basics() {
    let ours = log_of("speed", "a_whole_game");
    let mut lines = vec![
        r#"{"rules_version":1,"rules":"speed","tabletape":1,"by":"someone"}"#.to_owned(),
        r#"{"note":"hello"}"#.to_owned(),
    ];
    for line in ours.lines().filter(|line| line.starts_with("{\"game\"")) {
        let Value::Object(fields) = serde_json::from_str(line).unwrap() else { panic!("{line}") };
        lines.push(
            Value::Object(fields.into_iter().rev().chain([("extra".to_owned(), 1.into())]).collect())
                .to_string(),
        );
    }
    assert_eq!(pipe("replay --format json", lines.join("\n")).expect(0), ours);
}

#[test]
fn verify_tells_damage_from_edits_and_from_other_rules() {
    let log = log_of("speed", "a_whole_game");
    let edited = log.replace("\"winner\":\"B\"", "\"winner\":\"A\"");
    let sandbox = Sandbox::new();
    fs::create_dir_all(sandbox.path("logs/deeper")).unwrap();
    sandbox
        .write("logs/sound.jsonl", &log)
        .write("logs/readme.txt", "not a log")
        .write("logs/edited.jsonl", &edited)
        .write("logs/impossible.jsonl", log.replacen("\"card\":\"S3\"", "\"card\":\"D9\"", 1))
        .write("logs/deeper/cut.jsonl", &log[..log.rfind("{\"end\"").unwrap()])
        .write("logs/older.jsonl", edited.replace("\"rules_version\":1", "\"rules_version\":0"));
    assert_eq!(
        sandbox.run("judge logs/edited.jsonl").expect(0),
        "A wins.\n",
        "a log is judged from its events alone"
    );
    snapshot("logs", "verify", &sandbox.run("verify logs").expect(1).replace('\\', "/"));
    sandbox.run("verify logs/readme.txt").expect_error("readme.txt");
    sandbox.run("verify nowhere").expect_error("nowhere");
}

#[test]
fn verify_judges_the_recovered_moves_again() {
    let legal = pipe("replay --format json", "[FEN \"B:W30:B9\"] 9-14 *").expect(0);
    pipe("verify", legal.replace("\"to\":14", "\"to\":13")).expect(0);
    assert!(
        pipe("verify", legal.replace("\"to\":14", "\"to\":5"))
            .expect(1)
            .contains("expected  ply 1    move_rejected reason=wrong_direction")
    );
    let ended = legal.lines().find(|line| line.contains("ended")).unwrap();
    let unplayed = format!("{{\"game\":1,\"unplayed\":[[30,25]]}}\n{ended}");
    let report = pipe("verify", legal.replace(ended, &unplayed)).expect(1);
    assert!(report.starts_with("edited: ") && report.contains("moved from=30 to=25"), "{report}");
    pipe("verify", legal.replace(ended, "{\"game\":1,\"unfinished\":true}")).expect(0);
}

#[test]
fn nonsense_in_a_jsonl_log_is_refused_with_its_line() {
    let (speed, checkers, pile) = (
        log_of("speed", "ranks_wrap"),
        log_of("checkers", "crowning_ends_the_move"),
        log_of("pile", "b_wins"),
    );
    let without_line = |log: &str, number: usize| {
        log.lines()
            .enumerate()
            .filter(|(index, _)| index + 1 != number)
            .map(|(_, line)| format!("{line}\n"))
            .collect::<String>()
    };
    let logs = [
        speed.replacen("\"card\":\"S4\"", "\"card\":\"D9\"", 1),
        speed.replacen("\"seq\":3,\"time\":500", "\"seq\":3,\"time\":400", 1),
        speed.replacen("action_started", "action_begun", 1),
        speed.replacen("\"C2\"", "\"S4\"", 1),
        speed.replace("\"left-ms\":700", "\"left-ms\":-1"),
        speed.replace("\"tabletape\":1", "\"tabletape\":2"),
        speed.replace("\"games\":1", "\"games\":2"),
        speed.replace("winner", "Winner"),
        speed.repeat(2),
        without_line(&speed, 1),
        without_line(&speed, 4),
        checkers.replace("\"from\":11", "\"from\":12"),
        checkers.replace("\"square\":7", "\"square\":33"),
        pile.replace("\"cards\":[1,2,1]", "\"cards\":[1,3,1]"),
    ];
    snapshot("logs", "nonsense", &logs.map(|log| pipe("judge", log).error()).join("\n"));
}

#[test]
fn a_jsonl_log_may_skip_game_numbers() {
    let log = pipe("replay --format json --game 2", "1 C2 1 D2  1 S2 1 D2").expect(0);
    assert_eq!(pipe("judge --game 2", &log).expect(0), "A wins.\n");
    assert!(pipe("judge --game 1", &log).error().contains("has no game 1"));
}
