//! Recordings as scenarios, the reports of `test`, and the checks for a setter's tests.

use serde_json::json;

use crate::bugs::sum;
use crate::support::{Sandbox, json_lines, project_text};

fn recorded(name: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("game", "+ 3 7\n").write("s/keep", "");
    sum(&sandbox, "", &format!("record game -o s/{name}")).expect(0);
    sandbox
}

#[test]
fn a_log_is_its_own_snapshot_until_a_change_is_accepted() {
    for (name, snapshot) in
        [("a.replay", "s/a.replay.snap"), ("a.jsonl", "s/a.jsonl.snap"), ("a.replay.gz", "s/a.replay.snap")]
    {
        let sandbox = recorded(name);
        let log = sandbox.read(&format!("s/{name}"));
        assert_eq!(sum(&sandbox, "", "test s --accept").expect(0), "1 passed, 0 failed\n");
        assert!(sum(&sandbox, "stricter", "test s").expect(1).contains("Game 1 first differs at event 1"));
        assert!(!sandbox.path(snapshot).exists());

        sum(&sandbox, "stricter", "test s --accept").expect(0);
        assert!(
            sandbox
                .text(snapshot)
                .ends_with("1 added number=3\n2 refused number=7\n2 ended\nverdict: Total 3\n")
        );
        sum(&sandbox, "stricter", &format!("test {snapshot}")).expect(0);
        sum(&sandbox, "", "test s").expect(1);
        assert_eq!(sandbox.read(&format!("s/{name}")), log);

        std::fs::remove_file(sandbox.path(&format!("s/{name}"))).unwrap();
        sandbox.write("s/a.in", "+ 1\n");
        assert!(sum(&sandbox, "", "test s --accept").expect(0).contains("1 snapshot removed"));
    }
}

#[test]
fn a_log_is_played_again_whatever_its_name() {
    for name in ["a.replay", "a.jsonl"] {
        let sandbox = recorded(name);
        std::fs::rename(sandbox.path(&format!("s/{name}")), sandbox.path("s/a.txt")).unwrap();
        sum(&sandbox, "", "test s").expect(0);
        sum(&sandbox, "stricter", "test s").expect(1);
    }
}

#[test]
fn a_damaged_log_is_never_pinned_as_a_refusal() {
    let sandbox = recorded("a.jsonl");
    sandbox.write("s/a.jsonl", sandbox.text("s/a.jsonl").replace("\"seq\":1", "\"seq\""));
    sum(&sandbox, "", "test s --accept").expect_error("a.jsonl:4");
}

#[test]
fn an_exported_scenario_has_its_settings_and_verdicts() {
    let sandbox = Sandbox::new();
    sandbox.write("d.in", "1 C2 1 D2  1 D2 1 C2").run("record d.in --set right-ms=9 -o d.replay").expect(0);
    let scenario = sandbox.run("replay d.replay --format scenario").expect(0);
    assert_eq!(
        scenario,
        "# set: right-ms=9\n# expect: B wins.\n1\nC2\n1\nD2\n# expect: A wins.\n1\nD2\n1\nC2\n0\n"
    );
    sandbox.write("s/d.in", scenario).write("club.pdn", project_text("examples/club.pdn"));
    sandbox.run("replay club.pdn --format scenario -o s/club.pdn").expect(0);
    assert_eq!(sandbox.text("s/club.pdn").matches("% expect: ").count(), 3);
    sandbox.run("diff club.pdn s/club.pdn").expect(0);
    sandbox.run("test s --accept").expect(0);
    assert!(!sandbox.text("s/d.snap").starts_with("---\nsource:"));
}

#[test]
fn results_come_as_json_and_as_junit() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.in", "1 C2 1 D2")
        .write("a.ans", "B wins.\n")
        .write("b&c.in", "1 C2 1 D2")
        .write("b&c.ans", "<A> wins.\n");
    let results = |flags: &str| {
        let lines = json_lines(&sandbox.run(&format!("test a.in b&c.in --format json {flags}")).expect(1));
        json!([lines[0]["result"], lines[1]["result"], lines[2]["passed"], lines[2]["failed"]])
    };
    assert_eq!(results("--accept"), json!(["written", "failed", 0, 1]));
    assert_eq!(results(""), json!(["passed", "failed", 1, 1]));

    sandbox.write("d.in", "# set: none=1\n1 C2 1 D2");
    let run = sandbox.run("test a.in b&c.in d.in --format junit");
    assert_eq!(run.code, 2);
    for part in [
        r#"tests="3""#,
        r#"failures="1""#,
        r#"errors="1""#,
        r#"name="b&amp;c.in""#,
        "Expected: &lt;A&gt; wins.",
    ] {
        assert!(run.out.contains(part), "{part}: {}", run.out);
    }
}

#[test]
fn a_setters_folder_must_hold_only_plain_contest_text() {
    let sandbox = Sandbox::new();
    let illegal = "1 1\n9\n30\n1 R\n9-10\n0 0\n";
    sandbox.write("t/01", illegal).write("t/01.ans", "?").write("t/01.out", "?").write("t/01.snap", "?");
    sandbox.run("check --strict t/01").expect(1);
    assert!(sandbox.run("check --contest t").expect(0).starts_with("1 game"));

    sandbox.run("record t/01 -o t/log").expect(0);
    sandbox.run("record t/01 -o t/packed.in.gz").expect(0);
    sandbox
        .write("t/empty", "")
        .write("t/pdn", "1. 11-15 *")
        .write("t/prose", "Dear all,")
        .write("t/set", format!("# note\n{illegal}"));
    let problems = json_lines(&sandbox.run("check --contest t --format json").expect(1));
    let files: Vec<&str> =
        problems.iter().filter_map(|problem| Some(&problem["file"].as_str()?[2..])).collect();
    assert_eq!(files, ["empty", "log", "packed.in.gz", "pdn", "prose", "set"]);
}

#[test]
fn nothing_passes_without_being_tested() {
    let sandbox = Sandbox::new();
    sandbox.write("s/a.in", "1 C2 1 D2").pipe("record -o s/a.in.gz", "1 D2 1 C2").expect(0);
    sandbox.run("test s --accept").expect_error("would share");
    sandbox
        .write("empty.in", "0 0\n")
        .run("test empty.in --rules checkers --accept")
        .expect_error("holds no game");
}
