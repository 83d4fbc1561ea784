//! Saving and showing what is left of a JSONL log.

use tabletape::games::Checkers;
use tabletape::{LogFormat, Tape, recover};

use crate::support::{Sandbox, edited, pipe};

fn log_of_deals(games: usize, flags: &str) -> String {
    pipe(&format!("replay --format json {flags}"), "1 C2 1 D2\n".repeat(games)).expect(0)
}

/// The report of `recover`, which must exit with `code`.
fn recovered(log: &str, code: i32) -> String {
    let sandbox = Sandbox::new();
    let report = sandbox.write("in", log).run("recover in -o out").expect(code);
    sandbox.run("verify out").expect(0);
    report
}

#[test]
fn a_live_log_that_is_torn_anywhere_keeps_every_acknowledged_move() {
    let sandbox = Sandbox::new();
    // A double jump that crowns, then two steps.
    sandbox.pipe("play checkers --fen B:W17,26,28:B5,13 -o live.jsonl", "13x31\n28-24\n5-9\n").expect(0);
    let log = sandbox.text("live.jsonl");
    let end_of_last = |text: &str| log.rfind(text).map(|at| at + log[at..].find('\n').unwrap()).unwrap();
    let move_ends = [end_of_last("promoted"), end_of_last("\"to\":24"), end_of_last("\"to\":9")];
    for cut in end_of_last("setup")..=log.len() {
        for filler in ["", "\0\0\0\0"] {
            let mut saved = Vec::new();
            sandbox.write("torn", format!("{}{filler}", &log[..cut]));
            let recovery = recover::<Checkers>(sandbox.path("torn"), LogFormat::Binary, &mut saved).unwrap();
            if cut == end_of_last("setup") && !filler.is_empty() {
                continue;
            }
            let games = Tape::from_bytes("saved", saved).unwrap().games::<Checkers>().unwrap();
            let moves: Vec<String> = games[0].inputs.iter().map(ToString::to_string).collect();
            // A line that lacks only its line break still reads, unless zeros follow it.
            let whole =
                move_ends.iter().filter(|&&end| end < cut || (end == cut && filler.is_empty())).count();
            assert_eq!(moves, ["13x22x31", "28-24", "5-9"][..whole], "cut at {cut}");
            assert!(recovery.is_complete(), "cut at {cut}: {recovery:?}");
        }
    }
}

#[test]
fn damage_in_the_middle_of_a_live_log_is_a_loss() {
    let sandbox = Sandbox::new();
    sandbox.pipe("play checkers -o live.jsonl", "11-15\n22-18\n15x22\n").expect(0);
    let report = recovered(&edited(&sandbox.text("live.jsonl"), "\"from\":22", "\"from"), 1);
    assert!(report.contains("Saved 1 game") && report.contains("marked unfinished"), "{report}");
}

#[test]
fn a_wrong_game_number_costs_at_most_its_own_game() {
    let log = log_of_deals(50, "");
    for (from, to, lost) in [
        ("{\"game\":2,\"setup\"", "{\"game\":92,\"setup\"", 2),
        ("{\"game\":20,\"setup\"", "{\"game\":10,\"setup\"", 20),
        ("{\"game\":1,\"setup\"", "{\"game\":0,\"setup\"", 1),
        ("{\"game\":50,\"setup\"", "{\"gome\":50,\"setup\"", 50),
        ("{\"game\":7,\"seq\":2", "{\"game\":97,\"seq\":2", 7),
    ] {
        let report = recovered(&edited(&log, from, to), 1);
        assert!(
            report.contains("Saved 49 games") && report.contains(&format!("Lost: game {lost}.")),
            "{to}: {report}"
        );
    }
    let renumbered = recovered(&log.replace("{\"game\":2,", "{\"game\":92,"), 0);
    assert!(renumbered.contains("Saved 50 games") && renumbered.contains("Nothing is lost."), "{renumbered}");
}

#[test]
fn games_that_a_log_never_held_are_not_called_lost() {
    let log = log_of_deals(12, "--game 5-10");
    assert!(recovered(&edited(&log, "{\"game\":7,\"seq\":2", "{"), 1).contains("Lost: game 7."));
    assert!(recovered(&edited(&log, "{\"game\":5,\"seq\":2", "{"), 1).contains("Lost: 1 game, as the count"));
}

#[test]
fn a_log_that_is_cut_inside_a_game_is_shown_up_to_the_cut() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "games.pdn",
        "[Event \"1\"] 9-13 *\n[Event \"2\"] 11-15 23-19 8-11 22-17 *\n[Event \"3\"] 10-14 *\n",
    );
    let log = sandbox.run("replay games.pdn --format json").expect(0);
    let third_move = log.find("{\"game\":2,\"seq\":2").unwrap();
    for (name, cut) in [("after-a-line", third_move), ("in-a-line", third_move + 20)] {
        sandbox.write("cut", &log[..cut]).run(&format!("view cut -o {name}")).expect_error("cut short");
        let page = sandbox.text(name);
        assert!(page.contains("White moves 23-19") && !page.contains("Red moves 8-11"));
        for (files, gone) in [("games.pdn cut", "b"), ("cut games.pdn", "a")] {
            let run = sandbox.run(&format!("diff {files} --format json"));
            assert!(
                run.out.starts_with("{\"game_a\":2,\"game_b\":2,\"seq\":2,") && run.out.lines().count() == 1,
                "{}",
                run.out
            );
            assert!(run.out.contains(&format!("\"{gone}\":null")));
            run.expect_error("cut short");
        }
    }
}

#[test]
fn no_report_passes_on_a_control_character() {
    let log = edited(&log_of_deals(1, ""), "left-ms", "\\u001b[31m\\u009b\\u202e");
    for command in ["recover -o out", "verify", "check", "info", "judge"] {
        let told = pipe(command, &log).transcript();
        assert!(told.contains("\\u{1b}[31m\\u{9b}\\u{202e}"), "{command}: {told}");
    }
}

#[test]
fn check_judges_the_moves_of_a_log_again() {
    let log = pipe("replay --format json", "[FEN \"B:W30:B9\"] 9-14 30-26 14-17 *").expect(0);
    let last_edited = pipe("check", edited(&log, "\"to\":17", "\"to\":10")).expect(1);
    assert!(last_edited.contains("illegal: game 1, ply 3: 14-10 is illegal"), "{last_edited}");
    assert!(last_edited.ends_with("1 game, 2 plies: 1 illegal, 0 malformed, 0 unsupported, 0 warnings\n"));
    // Here the edit also leaves no piece for the third move.
    let first_edited = pipe("check", edited(&log, "\"to\":14", "\"to\":5")).expect(1);
    assert!(
        first_edited.ends_with("1 game, 0 plies: 1 illegal, 1 malformed, 0 unsupported, 0 warnings\n"),
        "{first_edited}"
    );
}
