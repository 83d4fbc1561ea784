//! Which variant a game of PDN is taken for.

use serde_json::Value;

use crate::support::{Run, Sandbox, TEXT_BLOCK, pipe};

const ITALIAN: &str = "1. 21-17 11-15 2. 26-21 15-19 3. 22x15 12x19 *\n";

/// The variant of each game, or the rules if they have none.
fn variants(run: &Run) -> String {
    let lines: Vec<Value> = run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let setups = lines.iter().filter(|line| line["setup"].is_object());
    let names = setups.map(|line| line["setup"]["variant"].as_str().or(lines[0]["rules"].as_str()).unwrap());
    names.collect::<Vec<_>>().join(" ")
}

#[test]
fn tags_come_first_and_then_the_flag_and_then_a_guess() {
    for (flags, input, expected, is_guess) in [
        ("", "[Variant \"Brazilian\"] [GameType \"25\"] c3-d4", "brazilian", false),
        ("", "[Variant \"Old Fourteenth\"] [GameType \"23\"] 11-15", "pool", false),
        ("", "[GameType \"20,W,10,10,N1,0\"] 32-28 19-23", "international", false),
        ("--variant pool", "[GameType \"21\"] 11-15", "checkers", false),
        ("--variant frisian", "32-28 * [GameType \"20\"] 32-28", "frisian international", false),
        ("", "11-15 22-18 8-11", "checkers", false),
        ("", "22-17 11-16 24-19", "checkers", false),
        ("", "32-28 19-23", "international", true),
        ("", "[FEN \"W:W31-50:B1-20\"]", "international", true),
        ("", "c3-d4 f6-e5", "russian", true),
        ("", "c3-d4 * [Event \"Not played\"] *", "russian russian", true),
        ("", ITALIAN, "italian", true),
        ("", "11-15 * 32-28 * 9-13", "english international english", true),
    ] {
        let run = pipe(&format!("replay --format json {flags}"), input);
        assert_eq!(variants(&run), expected, "{input}");
        assert_eq!(run.err.matches("--variant").count(), usize::from(is_guess), "{input}: {}", run.err);
    }
}

#[test]
fn a_guess_does_not_excuse_an_illegal_move() {
    // In Pool, White would be allowed this backward capture.
    assert_eq!(pipe("judge", "[FEN \"W:W15:B1,19\"] 15x24 *").expect(0), "Move 1 is invalid\n");
    assert_eq!(pipe("judge", "11-15 35-30").expect(0), "Move 2 is invalid\n");
    assert_eq!(pipe("judge", "[GameType \"21,B,8,8,N1,0\"] 21-17").expect(0), "Move 1 is invalid\n");
}

#[test]
fn other_games_are_unsupported_and_named() {
    for (input, name) in [("[GameType \"0\"] *", "chess"), ("[Variant \"Lasca\"] c3-d4", "lasca")] {
        let run = pipe("judge", input);
        assert!(run.code == 2 && run.out.starts_with(&format!("Not judged: {name}")), "{}", run.transcript());
    }
}

#[test]
fn a_late_game_of_another_variant_changes_the_rules_on_any_threads() {
    let english = "[Event \"A long enough name, to fill the blocks with few games\"] 11-15 22-18 15x22 *\n";
    let count = 3 * TEXT_BLOCK / english.len();
    let input = english.repeat(count) + "[Event \"x\"] 32-28 19-23 37-32 *\n" + english;
    let sandbox = Sandbox::new();
    sandbox.write("a.pdn", &input);
    for source in ["a.pdn --threads 1", "a.pdn --threads 3", "- --threads 2"] {
        let verdicts = sandbox.pipe(&format!("judge {source}"), &input).expect(0);
        assert_eq!(verdicts, "All moves valid\n".repeat(count) + "Move 3 is invalid\nAll moves valid\n");
        sandbox.pipe(&format!("record {source} -o a.replay"), &input).expect(0);
        assert!(sandbox.run("info a.replay").expect(0).contains("draughts"));
        assert_eq!(sandbox.run("judge a.replay").expect(0), verdicts);
    }
}

#[test]
fn files_of_checkers_and_draughts_are_joined_and_compared() {
    let sandbox = Sandbox::new();
    sandbox.write("a.pdn", "[Event \"1\"] 11-15 *").write("b.pdn", "[GameType \"20\"] 32-28 *");
    sandbox.run("record a.pdn -o a.replay").expect(0);
    sandbox.run("record a.replay b.pdn -o both.replay").expect(0);
    assert_eq!(variants(&sandbox.run("replay both.replay --format json")), "english international");
    assert_eq!(sandbox.run("diff a.replay both.replay --format json").expect(1).lines().count(), 1);
}

#[test]
fn games_that_fail_at_once_get_a_hint() {
    let report = pipe("check", "[Event \"x\"] 10-14 21-17 8-12 *\n".repeat(12)).expect(1);
    assert!(
        report.contains("12 of 12 games fail in their first plies") && report.contains("--variant"),
        "{report}"
    );
}
