//! No default destroys a file, drops a game or counts one twice.

use std::fs;

use crate::support::{Sandbox, edited, gzip, pipe};

const DEAL: &str = "1\nC2\n1\nD2\n0\n";

#[test]
fn a_job_that_has_skipped_every_game_fails_and_keeps_the_old_file() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.pdn", "[Event \"a\"] 11-15 } *").write("good.pdn", "9-13 *").write("old", "precious");
    for command in
        ["record", "replay", "replay --format pdn", "replay --format json", "find", "stats", "view"]
    {
        sandbox.run(&format!("{command} bad.pdn --skip-unreadable -o old")).expect_error("no game");
        assert_eq!(sandbox.text("old"), "precious", "{command}");
    }
    sandbox.run("find bad.pdn good.pdn --skip-unreadable --player nobody").expect(1);
    sandbox.run("record bad.pdn good.pdn --skip-unreadable -o old").expect(0);
}

#[test]
fn a_read_only_file_is_never_replaced() {
    let sandbox = Sandbox::new();
    sandbox.pipe("record -o old", "11-15 *").expect(0);
    let (before, mut permissions) =
        (sandbox.read("old"), fs::metadata(sandbox.path("old")).unwrap().permissions());
    permissions.set_readonly(true);
    fs::set_permissions(sandbox.path("old"), permissions).unwrap();
    for command in ["record", "judge", "view", "play checkers --force", "play checkers --resume"] {
        sandbox.pipe(&format!("{command} -o old"), "9-13\n").expect_error("old: it is read-only");
        assert_eq!((sandbox.read("old"), sandbox.names()), (before.clone(), vec!["old".to_owned()]));
    }
}

#[test]
fn text_after_the_closing_mark_fails_after_the_games_before_it() {
    let run = pipe("judge", DEAL.repeat(2));
    assert!(
        run.err.starts_with("error: <stdin>:6:1: the input goes on after its closing `0`"),
        "{}",
        run.err
    );
    assert_eq!(run.expect(2), "B wins.\n");
    let sandbox = Sandbox::new();
    sandbox.write("old", "precious").pipe("record --skip-unreadable -o old", DEAL.repeat(2)).error();
    assert_eq!(sandbox.text("old"), "precious");
    pipe("judge", format!("{DEAL}{}1", "\n".repeat(300_000))).expect_error(":300006:1:");
    pipe("judge", "1 1\n9\n30\n1 R\n9-13\n0 0\n1 1").expect_error("after its closing `0 0`");
    for check in ["check", "check --strict"] {
        assert!(pipe(check, DEAL.repeat(2)).expect(1).contains("<stdin>:6:1: malformed"));
    }
    assert_eq!(pipe("judge", "1 C2 1 D2\n0 # the end\n\n# of all\n\u{1a}").expect(0), "B wins.\n");
}

#[test]
fn a_long_game_is_found_and_written_whole() {
    let sandbox = Sandbox::new();
    sandbox.write("long.in", "40000\n1 1 1 0\n1 2 1 0\n");
    sandbox.run("find long.in --event pile_taken -o found.jsonl").expect(0);
    sandbox.run("record long.in -o all.jsonl").expect(0);
    assert!(
        sandbox.read("found.jsonl").len() > 3 << 20
            && sandbox.read("found.jsonl") == sandbox.read("all.jsonl")
    );
}

#[test]
fn a_flood_of_faults_costs_one_game() {
    for junk in ["(", ")", "}", "{", "-", "1- "] {
        let text = format!("[Event \"a\"] 1. 11-15 {}\n[Event \"b\"] 1. 9-13 *", junk.repeat(30_000));
        let verdicts = pipe("judge", text).expect(2);
        assert!(verdicts.starts_with("Not judged") && verdicts.ends_with("\nAll moves valid\n"), "{junk}");
        assert_eq!(verdicts.lines().count(), 2, "{junk}");
    }
}

#[cfg(unix)]
mod unix {
    use std::fs;
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};

    use super::DEAL;
    use crate::support::{Sandbox, finish};

    #[test]
    fn a_replaced_file_keeps_its_mode_and_its_owner() {
        let sandbox = Sandbox::new();
        let path = sandbox.write("old", "").path("old");
        fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
        // Only root may do this. For anyone else the owner is their own, and must stay too.
        let _ = chown(&path, Some(1234), Some(5678));
        let facts = || fs::metadata(&path).map(|file| (file.mode(), file.uid(), file.gid())).unwrap();
        let before = facts();
        for (command, input) in [("record", "11-15 *"), ("play checkers --resume", "22-18\nundo\n")] {
            sandbox.pipe(&format!("{command} -o old"), input).expect(0);
            assert_eq!(facts(), before, "{command}");
        }
    }

    #[test]
    fn a_file_that_links_lead_to_twice_is_read_once_by_its_own_name() {
        let sandbox = Sandbox::new();
        sandbox.write("games/real/a.in", DEAL).write("far/b.in", DEAL);
        for (target, link) in [
            ("real", "again"),
            ("real", "more"),
            ("real/a.in", "a.in"),
            ("../far", "x"),
            ("../far", "y"),
            ("..", "real/up"),
        ] {
            symlink(target, sandbox.path("games").join(link)).unwrap();
        }
        fs::hard_link(sandbox.path("games/real/a.in"), sandbox.path("games/real/copy.in")).unwrap();
        assert_eq!(
            sandbox.run("find games").expect(0),
            "games/real/a.in: game 1: B wins\ngames/x/b.in: game 1: B wins\n"
        );
    }

    #[test]
    fn standard_output_may_not_be_an_input() {
        let sandbox = Sandbox::new();
        sandbox.write("games/a.pdn", "9-13 *").write("games/b.pdn", "11-15 *");
        for command in [
            "replay games/b.pdn --format pdn",
            "replay games",
            "judge < games/b.pdn",
            "record games -o -",
            "find games",
            "stats games",
            "check games",
            "diff games/a.pdn games/b.pdn",
            "test games",
        ] {
            finish(sandbox.shell(&format!("\"$0\" {command} >> games/b.pdn")), b"")
                .expect_error("is both an input and standard output");
            assert_eq!(sandbox.text("games/b.pdn"), "11-15 *", "{command}");
        }
    }
}

#[test]
fn the_next_writer_removes_what_a_kill_has_left() {
    let sandbox = Sandbox::new();
    sandbox.write(".a.replay.tabletape-tmp", "half").write(".a.replay.tabletape-lock", "");
    sandbox.pipe("record -o a.replay", DEAL).expect(0);
    assert_eq!(sandbox.names(), ["a.replay"]);
}

#[test]
fn a_linked_or_packed_scenario_keeps_its_answer_and_its_snapshot() {
    let sandbox = Sandbox::new();
    sandbox.write("a.in", DEAL).write("b.out", "A wins.\n");
    fs::hard_link(sandbox.path("a.in"), sandbox.path("b.in")).unwrap();
    assert!(sandbox.run("test . --accept").expect(1).contains("b.in"));
    fs::remove_file(sandbox.path("b.in")).unwrap();
    fs::rename(sandbox.path("b.out"), sandbox.path("a.out.gz")).unwrap();
    assert!(sandbox.run("test .").expect(1).contains("a.out.gz"));
    fs::rename(sandbox.path("a.in"), sandbox.path("a.in.xz")).unwrap();
    sandbox.write("c.in", DEAL).run("test . --accept").expect_error("a.in.xz has a snapshot");
    assert!(sandbox.path("a.snap").exists());
}

#[test]
fn a_format_never_replaces_a_file_that_is_named_for_another() {
    let sandbox = Sandbox::new();
    for (format, name) in [
        ("verdict", "a.replay"),
        ("fen", "a.pdn"),
        ("text", "a.in"),
        ("pdn", "a.jsonl"),
        ("json", "a.replay"),
        ("input", "a.replay"),
    ] {
        sandbox.write(name, "precious");
        sandbox.pipe(&format!("replay --format {format} -o {name}"), "11-15 *").expect_error("is named like");
        assert_eq!(sandbox.text(name), "precious");
    }
}

#[test]
fn a_recovered_scenario_is_still_played() {
    let sandbox = Sandbox::new();
    let verdict = pipe("judge", DEAL).expect(0);
    sandbox.pipe("replay --format scenario -o a.jsonl", DEAL).expect(0);
    for name in ["b.jsonl", "b.replay"] {
        sandbox.run(&format!("recover a.jsonl -o {name}")).expect(0);
        assert_eq!(sandbox.run(&format!("judge {name}")).expect(0), verdict);
    }
}

#[test]
fn a_resumed_scenario_becomes_a_log_that_is_verified() {
    let sandbox = Sandbox::new();
    sandbox.pipe("replay --format scenario -o a.jsonl", "11-15 *").expect(0);
    sandbox.pipe("play checkers --resume -o a.jsonl", "23-19\n").expect(0);
    assert!(sandbox.run("replay a.jsonl").expect(0).contains("23-19"));
    sandbox.write("a.jsonl", edited(&sandbox.text("a.jsonl"), r#""winner":null"#, r#""winner":"R""#));
    assert!(sandbox.run("verify a.jsonl").expect(1).starts_with("edited"));
}

#[test]
fn a_log_with_a_bad_byte_or_cut_compression_is_damaged() {
    let (sandbox, log) = (Sandbox::new(), pipe("replay --format json", DEAL).expect(0).into_bytes());
    let packed = gzip(&log);
    sandbox.write("cut.jsonl.gz", &packed[..packed.len() - 12]);
    sandbox.write("byte.jsonl", [&log[..log.len() - 5], b"\xff", &log[log.len() - 4..]].concat());
    for name in ["cut.jsonl.gz", "byte.jsonl"] {
        assert!(sandbox.run(&format!("verify {name}")).expect(1).starts_with("damaged"), "{name}");
    }
}

#[test]
fn find_says_what_contest_text_cannot_hold() {
    let sandbox = Sandbox::new();
    sandbox.write("a.pdn", "[Event \"a\"] 11-15 *\n[Event \"b\"] *\n");
    sandbox.run("find a.pdn -o all.in").expect_error("game 2 is left out");
    let run = sandbox.run("find a.pdn --skip-unreadable -o some.in");
    assert!(run.err.contains("holds no tags") && run.err.contains("wrote 1 game"), "{}", run.transcript());
    assert!(sandbox.run("replay a.pdn --game 1 --format scenario").err.contains("holds no tags"));
    sandbox.run("find a.pdn --count -o -").expect_error("cannot both");
}
