//! `test`, and the same check in `testing`.

use std::fs;

use tabletape::games::Speed;
use tabletape::games::speed::{Action, Settings};
use tabletape::{Time, testing};

use crate::support::{Sandbox, edited, gzip, pipe, snapshot};

/// A's return ends at 1500 ms, and B wins. After one of 100 ms, A wins.
const DEAL: &str = "3\nHK S3 S2\n4\nC3 DK HA S4\n";

fn with_accepted() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("rules/deal.in", DEAL).write("rules/more/jump.pdn", "[FEN \"B:W14:B9\"] 1. 9x18 *");
    assert!(
        sandbox.run("test rules --accept").expect(0).ends_with("0 passed, 0 failed, 2 snapshots written\n")
    );
    sandbox
}

/// Snapshots are promised for every release, so this text must never change.
#[test]
fn a_snapshot_holds_the_settings_the_setup_each_event_and_the_verdict() {
    let sandbox = Sandbox::new();
    sandbox.write("a.in", "# set: right-ms=9\n1 C2 1 D2\n1 C2 1 Z9").run("test a.in --accept").expect(0);
    let expected = r#"---
description: tabletape test
---
rules: speed
settings: {"right-ms":9}

game 1
setup: {"a":["C2"],"b":["D2"]}
0 action_started robot=A action=place_right card=C2
0 action_started robot=B action=place_right card=D2
9 action_finished robot=A action=place_right card=C2
9 action_finished robot=B action=place_right card=D2
9 ended winner=B
verdict: B wins.

refused: bad_card at line 3, column 8
"#;
    assert_eq!(sandbox.text("a.snap"), expected);
}

#[test]
fn changed_new_and_removed_scenarios_fail_until_they_are_accepted() {
    let sandbox = with_accepted();
    assert_eq!(sandbox.run("test rules").expect(0), "2 passed, 0 failed\n");
    let stored = sandbox.text("rules/deal.snap");
    sandbox
        .write("rules/deal.in", format!("# set: return-ms=100\n{DEAL}"))
        .write("rules/new.txt", "1 5 0 7 0");
    fs::remove_file(sandbox.path("rules/more/jump.pdn")).unwrap();
    snapshot("commands", "test_failures", &sandbox.run("test rules").transcript().replace('\\', "/"));
    assert!(sandbox.text("rules/deal.snap") == stored && !sandbox.path("rules/new.snap").exists());

    let report = sandbox.run("test rules --accept").expect(0);
    assert!(report.ends_with("0 failed, 2 snapshots written, 1 snapshot removed\n"), "{report}");
    assert_eq!(sandbox.run("test rules").expect(0), "2 passed, 0 failed\n");
}

#[test]
fn accept_never_overrides_an_expected_verdict() {
    for (name, text, answer, is_met) in [
        ("a.in", format!("# expect: B wins.\n{DEAL}"), None, true),
        ("a.in", format!("{DEAL}#Expect:  A wins. \n#set:return-ms=100, draw-ms=300\n"), None, true),
        ("a.in", format!("# expect: A wins.\n{DEAL}"), None, false),
        ("a.in", format!("# expect: B wins.\n{DEAL}{DEAL}"), None, false),
        ("a.in", format!("# expect: B wins.\n{DEAL}1 Z9"), None, false),
        ("a.in", format!("# expect: B wins.\n# expect: refused\n{DEAL}1 Z9"), None, true),
        ("a.in", DEAL.to_owned(), Some("B wins.\r\n\r\n"), true),
        ("a.in", format!("# expect: B wins.\n{DEAL}"), Some("A wins.\n"), false),
        ("a.txt", "# expect: A\n# expect: 7\n# expect: 5\n1 5 0 7 0".to_owned(), None, true),
        ("a.pdn", "% expect: Move 2 is invalid\n1. 11-15 15-19 *".to_owned(), None, true),
        ("a.pdn", "% expect: All moves valid\n1. 11-15 15-19 *".to_owned(), None, false),
    ] {
        let sandbox = Sandbox::new();
        answer.map(|answer| sandbox.write("a.out", answer));
        let report = sandbox.write(name, &text).run("test . --accept").expect(i32::from(!is_met));
        assert_eq!(
            (sandbox.path("a.snap").exists(), report.contains("Expected: ")),
            (is_met, !is_met),
            "{text}"
        );
    }
}

#[test]
fn a_bad_set_line_is_an_error_that_writes_nothing() {
    let sandbox = with_accepted();
    let stored = sandbox.text("rules/deal.snap");
    sandbox.write("rules/deal.in", "1 C2 1 D2").write("rules/bad.in", format!("\n# set: jump-ms=1\n{DEAL}"));
    let run = sandbox.run("test rules --accept");
    assert!(run.out.ends_with("1 passed, 1 failed, 1 could not be run\n"), "{}", run.out);
    run.expect_error("bad.in:2: speed has no setting `jump-ms`");
    assert_eq!(sandbox.text("rules/deal.snap"), stored);
    let run = sandbox.write("rules/bad.in", format!("# expected: A wins.\n{DEAL}")).run("test rules");
    assert!(run.err.contains("bad.in:1: `# expected: A wins.` is only a comment"), "{}", run.err);
}

#[test]
fn line_ends_a_bom_and_the_header_do_not_count() {
    let sandbox = with_accepted();
    let stored = edited(&sandbox.text("rules/deal.snap"), "tabletape test", "tests/a.rs\nexpression: text");
    sandbox.write("rules/deal.snap", stored.replace('\n', "\r\n"));
    sandbox.write("rules/deal.in", format!("\u{feff}# expect: B wins.\n{DEAL}").replace('\n', "\r\n"));
    assert_eq!(sandbox.run("test rules --accept").expect(0), "2 passed, 0 failed\n");
}

#[test]
fn any_edit_of_a_snapshot_fails_with_its_place() {
    let sandbox = with_accepted();
    let stored = sandbox.text("rules/deal.snap");
    for (from, to, message) in [
        ("1500 action_finished robot=A", "1499 action_finished robot=A", "time: 1499 -> 1500"),
        ("verdict: B", "verdict: A", "- verdict: A wins.\n+ verdict: B wins."),
        ("action=return", "action=jump", "- 1000 action_started robot=A action=jump"),
        ("card=HK", "card=H9", "first differs at event 0"),
        ("game 1", "<<<<<<< HEAD\ngame 1", "- <<<<<<< HEAD\n+ game 1"),
        ("---\n", "", "is damaged"),
    ] {
        let report = sandbox.write("rules/deal.snap", edited(&stored, from, to)).run("test rules").expect(1);
        assert!(report.contains(message), "{to}\n{report}");
    }
}

#[test]
fn a_long_game_has_a_short_snapshot_that_still_depends_on_every_event() {
    let sandbox = Sandbox::new();
    sandbox.write("a.in", "30000\n1 1 1 0\n1 2 1 0\n").run("test . --accept").expect(0);
    assert!((10_000..10_020).contains(&sandbox.text("a.snap").lines().count()));
    // The game repeats itself, so this has the same verdict.
    let report =
        sandbox.write("a.in", "30000\n1 1 1 0\n1 2 1 0\n".replace("30000", "36000")).run("test .").expect(1);
    assert!(report.contains("moves: 30000 -> 36000"), "{report}");
    let stored = edited(&sandbox.text("a.snap"), "30000", "36000");
    assert!(sandbox.write("a.snap", stored).run("test .").expect(1).contains("- more events: "));
}

#[test]
fn snapshots_may_have_a_folder_of_their_own_and_part_of_it_may_be_tested() {
    let sandbox = Sandbox::new();
    sandbox.write("rules/a.in", DEAL).write("rules/more/b.in", DEAL);
    sandbox
        .write("snaps/story.snap", "---\nsource: tests/a.rs\n---\nA story\n")
        .write("snaps/app.snap", "hsqs");
    sandbox.run("test rules --snapshots snaps --accept").expect(0);
    for kept in ["a.snap", "more/b.snap", "story.snap", "app.snap"] {
        assert!(sandbox.path("snaps").join(kept).exists(), "{kept}");
    }
    for part in ["rules/more", "rules/more/b.in", "rules/a.in ./rules/a.in"] {
        assert_eq!(
            sandbox.run(&format!("test {part} --snapshots snaps --accept")).expect(0),
            "1 passed, 0 failed\n"
        );
    }
    let report =
        sandbox.write("rules/new/c.in", DEAL).run("test rules/new --snapshots snaps --accept").expect(0);
    assert!(sandbox.path("snaps/new/c.snap").exists() && !report.contains("removed"), "{report}");
}

#[test]
fn wrong_usage_is_refused() {
    let sandbox = with_accepted();
    sandbox.write("empty/notes.md", "").run("test empty").expect_error("there is no scenario");
    sandbox.run("test empty/notes.md").expect_error("is not a scenario");
    sandbox
        .write("empty/lone.snap", "")
        .run("test empty/lone.snap")
        .expect_error("has no scenario beside it");
    sandbox.run("test nowhere").expect_error("nowhere");
    sandbox.write("rules/deal.txt", DEAL).run("test rules").expect_error("would share");
}

#[test]
fn the_library_makes_the_same_check() {
    let sandbox = with_accepted();
    let (deal, stored) = (sandbox.path("rules/deal.in"), sandbox.text("rules/deal.snap"));
    assert!(stored.ends_with(&format!("---\n{}", testing::snapshot::<Speed>(DEAL))));
    testing::assert_scenarios::<Speed>(&deal);
    sandbox.write("rules/deal.snap", edited(&stored, "winner=B", "winner=A"));
    let panic = std::panic::catch_unwind(|| testing::assert_scenarios::<Speed>(&deal)).unwrap_err();
    assert!(panic.downcast_ref::<String>().unwrap().contains("winner: A -> B"));
}

#[test]
fn stories_and_golden_replays_take_settings() {
    let quick = Settings::default().with_duration(Action::Return, Time::new(100)).unwrap();
    assert!(testing::story_with::<Speed>(DEAL, &quick).ends_with("Verdict: A wins.\n"));
    let sandbox = Sandbox::new();
    sandbox.pipe("record --set return-ms=100 -o quick.replay", DEAL).expect(0);
    let golden = sandbox.path("quick.replay");
    testing::assert_golden_with::<Speed>(DEAL, &quick, &golden);
    let panic = std::panic::catch_unwind(|| testing::assert_golden::<Speed>(DEAL, &golden)).unwrap_err();
    assert!(panic.downcast_ref::<String>().unwrap().contains("return-ms: 100 -> 500"));
}

#[test]
fn rules_lists_the_games_and_explains_each_with_an_example_that_the_contest_allows() {
    let list = pipe("rules", "").expect(0);
    for (rules, verdict) in
        [("checkers", "All moves valid"), ("speed", "B wins."), ("joc7", "9\n  8 4 4\n  0")]
    {
        let page = pipe(&format!("rules {rules}"), "").expect(0);
        assert!(list.contains(page.lines().next().unwrap().split_once(": ").unwrap().1), "{list}");
        let (example, rest) =
            page.split_once("Example:\n").unwrap().1.split_once("\nIts verdict:\n").unwrap();
        assert!(rest.starts_with(&format!("  {verdict}\n\n")), "{page}");
        pipe("check --strict", example.replace("  ", "")).expect(0);
        pipe("verify", rest.split_once("in each game:\n").unwrap().1).expect(0);
    }
    assert!(pipe("rules speed", "").expect(0).contains("left-ms=700"));
    pipe("rules chess", "").expect_error("no rules named `chess`");
}

#[test]
fn what_would_silently_check_less_gets_a_warning() {
    for (text, warning) in [
        ("1 C2 1 D1", "`D1` is not a card"),
        ("1 C2 1 D2\n0\n1 C3 1 D3", "goes on after its closing `0`"),
        ("# expect A wins.\n1 C2 1 D2", "is only a comment"),
        ("# exepct: A wins.\n1 C2 1 D2", "is only a comment"),
        ("# set left-ms=600\n1 C2 1 D2", "is only a comment"),
    ] {
        let run = Sandbox::new().write("a.in", text).run("test . --accept");
        assert!(run.code == 0 && run.err.contains(warning), "{text}: {run:?}");
    }
    let sandbox = Sandbox::new();
    sandbox.write("a.in", "# Sets up a dead heat, except for the suits.\n1 C2 1 D2");
    assert_eq!(sandbox.run("test . --accept").err, "");
    assert!(sandbox.write("b.out", "A wins.").run("test .").err.contains("b.out has no scenario"));
}

#[test]
fn accept_neither_overwrites_nor_removes_a_file_that_is_no_snapshot() {
    for foreign in
        ["my notes", "---\ntitle: Notes\n---\nrules: none\n", "---\nsource: a.rs\n---\nrules: 3\nb: 4\n"]
    {
        let sandbox = Sandbox::new();
        sandbox.write("a.in", DEAL).write("a.snap", foreign).write("other.snap", foreign);
        assert!(sandbox.run("test .").expect(1).contains("a.snap is not the snapshot of a scenario"));
        sandbox.run("test . --accept").expect_error("a.snap is not written");
        assert_eq!(sandbox.text("a.snap"), foreign);
        fs::remove_file(sandbox.path("a.snap")).unwrap();
        sandbox.run("test . --accept").expect(0);
        assert_eq!(sandbox.text("other.snap"), foreign);
    }
}

#[test]
fn a_compressed_scenario_keeps_its_snapshot() {
    let sandbox = with_accepted();
    sandbox.write("rules/deal.in.gz", gzip(sandbox.text("rules/deal.in").as_bytes()));
    assert_eq!(sandbox.run("test rules --accept").expect(0), "2 passed, 0 failed\n");
    fs::remove_file(sandbox.path("rules/deal.in")).unwrap();
    assert_eq!(sandbox.run("test rules --accept").expect(0), "2 passed, 0 failed\n");
    assert!(
        sandbox
            .write("rules/deal.out", "A wins.")
            .run("test rules/deal.in.gz")
            .expect(1)
            .contains("deal.out")
    );
}

#[test]
#[cfg(unix)]
fn accept_stays_inside_the_folders_given() {
    use std::os::unix::fs::symlink;

    let sandbox = with_accepted();
    let stored = sandbox.text("rules/deal.snap");
    sandbox.write("far/alone.snap", &stored);
    symlink("../far", sandbox.path("rules/linked")).unwrap();
    symlink("deal.in", sandbox.path("rules/again.in")).unwrap();
    sandbox.write("rules/again.snap", &stored);
    assert_eq!(sandbox.run("test rules --accept").expect(0), "3 passed, 0 failed\n");
    assert!(sandbox.path("far/alone.snap").exists() && sandbox.path("rules/again.snap").exists());

    symlink("../far/alone.snap", sandbox.path("rules/other.snap")).unwrap();
    sandbox.write("rules/other.in", "1 C2 1 D2").write("far/new.in", DEAL);
    let error = sandbox.run("test rules --accept").error();
    assert_eq!(error.matches("a link leads it out of the folders given").count(), 2, "{error}");
    assert!(sandbox.text("far/alone.snap") == stored && !sandbox.path("far/new.snap").exists());
}
