//! `find` and `stats`, and the formats that other tools read.

use serde_json::{Value, json};

use crate::support::{Run, Sandbox, TEXT_BLOCK, example, finish, pipe, snapshot};

/// Games 1 and 2 reach one position by two orders of moves, and game 4 repeats game 1.
const ARCHIVE: &str = r#"[Black "Ann Quill"] [White "Bo"] [Date "1954.03.??"] [Event "Cup"] 11-15 23-19 8-11 22-17 9-13 1-0
[Black "Bo"] [White "ÄNNE"] [Date "12 May 1961"] 11-15 22-17 8-11 23-19 4-8 {calm} 1/2-1/2
[Black "=Cy"] [White "Ann Quill"] [FEN "B:W14,22,K30:B9,K12"] 9x25 30x21 *
[Black "Di"] [White "Bo"] [Result "0-1"] 11-15 23-19 8-11 22-17 9-13 *
[Event "Cup final"] 11-15 22-18 8-11 *
[GameType "25"] [White "Ann Quill"] c3-d4 f6-e5 d4:f6 1-0
"#;

/// Arguments are split at `|` where they hold spaces.
fn run(sandbox: &Sandbox, arguments: &str) -> Run {
    let mut parts = arguments.split('|');
    let mut command = sandbox.command(parts.next().unwrap());
    command.args(parts);
    finish(command, b"")
}

fn archive() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.pdn", ARCHIVE).run("record a.pdn -o a.replay").expect(0);
    sandbox.run("record a.pdn -o a.jsonl").expect(0);
    sandbox
}

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_filter_passes_its_games_in_every_format() {
    let sandbox = archive();
    for (filters, expected) in [
        ("--player quill", json!([[1, null], [3, null], [6, null]])),
        ("--player änne --player bo", json!([[2, null]])),
        ("--tag event=CUP", json!([[1, null], [5, null]])),
        ("--year 1961", json!([[2, null]])),
        (
            "--year 1950-1960 --invert --player bo",
            json!([[2, null], [3, null], [4, null], [5, null], [6, null]]),
        ),
        ("--moves|1. 11-15 23-19", json!([[1, null], [4, null]])),
        ("--moves 9x25", json!([[3, null]])),
        ("--moves|cd4 f6-e5", json!([[6, null]])),
        ("--position B:W17,19,21,24-32:B1-7,9-12,15", json!([[1, 3], [2, 3], [4, 3]])),
        ("--position W:W17,19,21,24-32:B1-7,9-12,15", json!([])),
        // In the middle of the jump, Red has a man on 18.
        ("--pieces W22:B18", json!([])),
        ("--pieces B:WK21:BK12", json!([[3, 5]])),
        ("--pieces W:Wf6:B", json!([[6, 3]])),
        ("--material 1K:1K", json!([[3, 5]])),
        ("--material 1K2M:1K1M", json!([[3, null]])),
        ("--event captured", json!([[3, 1], [6, 3]])),
        ("--event moved:from=8,to=11 --year 1961", json!([[2, 2]])),
        ("--event move_rejected:reason=jump_forced", json!([[5, 2]])),
        ("--case multiple_jump", json!([[3, null]])),
        ("--verdict invalid", json!([[5, null]])),
        ("--unique=moves --player bo", json!([[1, null], [2, null]])),
        ("--unique=moves --player di", json!([[4, null]])),
        ("--unique=moves --invert", json!([[4, null]])),
    ] {
        for file in ["a.pdn", "a.replay", "a.jsonl"] {
            let games = expected.as_array().unwrap().len();
            let found = lines(
                &run(&sandbox, &format!("find {file} --format json {filters}")).expect((games == 0).into()),
            );
            assert_eq!(
                json!(found.iter().map(|game| [&game["game"], &game["seq"]]).collect::<Vec<_>>()),
                expected,
                "{file} {filters}"
            );
            assert_eq!(run(&sandbox, &format!("find {file} --count {filters}")).out, format!("{games}\n"));
        }
    }
}

#[test]
fn the_lists_and_the_totals_are_as_shown() {
    let sandbox = archive();
    let commands = [
        "find a.pdn --pieces W21:B15",
        "find a.pdn --player quill --format csv",
        "stats a.pdn --moves 11-15",
    ];
    snapshot(
        "commands",
        "search",
        &commands.map(|command| format!("$ {command}\n{}", run(&sandbox, command).transcript())).concat(),
    );
}

#[test]
fn the_explorer_counts_results_by_colour() {
    let stats =
        |filters: &str| lines(&run(&archive(), &format!("stats a.pdn --format json {filters}")).expect(0));
    let next = |text, games, white_wins, black_wins, draws| json!({"move": text, "games": games, "white_wins": white_wins, "black_wins": black_wins, "draws": draws, "variant": if text == "c3-d4" { "russian" } else { "english" }});
    let from_position = stats("--position B:W17,19,21,24-32:B1-7,9-12,15");
    assert_eq!(from_position[..2], [next("9-13", 2, 1, 1, 0), next("4-8", 1, 0, 0, 1)]);
    assert_eq!(
        stats("")[..3],
        [next("11-15", 4, 1, 1, 1), next("9x25", 1, 0, 0, 0), next("c3-d4", 1, 1, 0, 0)]
    );
    let after_illegal = stats("--moves|11-15 22-18");
    assert_eq!((after_illegal.len(), &after_illegal[0]["games"]), (1, &json!(1)));
}

#[test]
fn games_are_written_with_their_notes_and_merged() {
    let sandbox = archive();
    sandbox.write("b.pdn", "[Event \"Again\"] 11-15 22-17 8-11 23-19 4-8 * [Event \"New\"] 9-13 *");
    for name in ["all.pdn", "all.replay", "all.jsonl"] {
        assert_eq!(
            sandbox.run(&format!("find a.replay b.pdn --unique=moves -o {name} --count")).expect(0),
            "6\n"
        );
        let changes = lines(&sandbox.run(&format!("diff a.pdn {name} --format json")).expect(1));
        assert_eq!(
            json!(changes.iter().map(|change| [&change["game_a"], &change["game_b"]]).collect::<Vec<_>>()),
            json!([[4, null], [null, 6]])
        );
    }
    assert_eq!(sandbox.run("find a.pdn b.pdn --unique=moves --count").expect(0), "6\n");
}

#[test]
fn a_game_that_cannot_be_read_is_reported() {
    let sandbox = archive();
    sandbox.write("b.pdn", "[A \"1\"] 11-15 } * [A \"2\"] 11-15 *").write("old.pdn", "precious");
    let counted = sandbox.run("find b.pdn --count");
    assert!(
        counted.code == 2 && counted.out == "1\n" && counted.err.contains("b.pdn:1:15"),
        "{}",
        counted.transcript()
    );
    sandbox.run("find b.pdn -o old.pdn").expect_error("--skip-unreadable");
    assert_eq!(sandbox.text("old.pdn"), "precious");
    sandbox.run("find b.pdn -o old.pdn --skip-unreadable").expect(0);
    sandbox.run("find b.pdn -o b.pdn").error();
}

#[test]
fn a_filter_that_fits_no_file_is_an_error_that_lists_what_would() {
    let sandbox = archive();
    sandbox.write("deal.in", "5 S3 S5 S8 S9 S2  3 H7 H3 H4");
    for (arguments, message) in [
        ("deal.in --event moved", "it has action_started, "),
        ("deal.in --event action_aborted:who=A", "it has robot, action, card"),
        ("deal.in --event action_aborted:action=left", "place_left"),
        ("deal.in --player ann", "no tags"),
        ("a.pdn --case luck", "multiple_jump"),
        ("a.pdn --position B:W99:B1", "no square 99"),
        ("a.pdn --material two", "2K:1K1M"),
        ("a.pdn --moves|11-15 11-16", "there is no piece on 11"),
    ] {
        run(&sandbox, &format!("find {arguments}")).expect_error(message);
    }
    let found = sandbox.run("find a.pdn deal.in --event action_aborted:robot=b,card=H3").expect(0);
    assert!(found.starts_with("deal.in: game 1: ") && found.ends_with(", at 1000 ms (event 7)\n"), "{found}");
}

#[test]
fn any_rules_are_summed_up_under_any_setting_and_on_any_threads() {
    let deals = pipe(&format!("gen speed --uniform --count {}", 3 * TEXT_BLOCK / 160), "").expect(0);
    let stats =
        |flags: &str| pipe(&format!("stats --format json --set left-ms=600 {flags}"), &deals).expect(0);
    let (totals, verdicts) = (stats("--threads 1"), pipe("judge --set left-ms=600", &deals).expect(0));
    assert_eq!(lines(&totals)[0]["winners"]["A"], verdicts.matches('A').count());
    assert_eq!(stats("--threads 3 --unique=moves"), totals);

    let nim = |arguments: &[&str]| {
        let mut command = std::process::Command::new(example("nim"));
        command.args(arguments);
        finish(command, b"2 3 | 1 2  2 3\n4 | 1 4\n").expect(0)
    };
    assert_eq!(
        nim(&["find", "--event", "taken:take.stones=4"]),
        "<stdin>: game 2: A wins, at ply 1 (event 0)\n"
    );
    assert_eq!(lines(&nim(&["stats", "--format", "json"]))[0]["events"], json!({"taken": 3, "ended": 2}));
}

#[test]
fn positions_and_states_are_given_as_data() {
    let sandbox = archive();
    let expected = "3\t1\tB:W14,22,K30:B9,K12\t9x25\t*\n3\t2\tW:WK30:BK12,25\t30x21\t*\n";
    assert_eq!(sandbox.run("replay a.replay --game 3 --format fen").expect(0), expected);
    assert_eq!(sandbox.run("replay a.pdn --game 5 --format fen").expect(0).lines().count(), 2);
    let state = &lines(&sandbox.run("replay a.pdn --game 3 --at-time 1 --format json").expect(0))[0];
    assert_eq!(
        json!([state["game"], state["seq"], state["fen"], state["state"]["white"]]),
        json!([3, 3, "W:WK30:BK12,25", [30]])
    );
    let state = &lines(&pipe("replay --at 0 --format json", "4\n1 1 0\n2 3 0\n").expect(0))[0];
    assert_eq!(state["state"], json!({"a": [1], "b": [2, 3], "table": [1]}));
    pipe("replay --format fen", "4\n1 1 0\n2 3 0\n").expect_error("no FEN");
}

#[test]
fn writing_keeps_an_old_file_if_nothing_passes_and_counts_duplicates() {
    let sandbox = archive();
    sandbox.write("old.pdn", "kept").run("find a.pdn --player nobody -o old.pdn").expect(1);
    assert_eq!(sandbox.read("old.pdn"), b"kept");
    sandbox.run("find a.pdn -o old.csv").expect(2);
    let merged = sandbox.run("find a.pdn --unique=moves -o old.pdn").transcript();
    assert!(merged.contains("left out 1 duplicate,"), "{merged}");
}

#[test]
fn a_position_that_fits_no_game_is_an_error() {
    let sandbox = archive();
    for filter in ["--position B:W33:B1", "--pieces W46:B1"] {
        let refused = sandbox.run(&format!("find a.pdn {filter}")).error();
        assert!(refused.contains("fits the board of no game"), "{refused}");
    }
}

#[test]
fn a_common_verdict_is_counted_after_many_rare_ones() {
    let sandbox = Sandbox::new();
    // One card is played, so the verdict names the card that A still holds.
    let deal = |card: u32| format!("1\n1 {card} 0\n2 3 0\n");
    sandbox.write("rare.in", (10..1500).map(deal).collect::<String>()).write("same.in", deal(9).repeat(20));
    let totals = lines(&sandbox.run("stats rare.in same.in --format json").expect(0)).remove(0);
    let verdicts = totals["verdicts"].as_object().unwrap();
    assert_eq!(verdicts.values().filter(|&count| count == 20).count(), 1);
    assert_eq!(verdicts.values().filter_map(Value::as_u64).sum::<u64>(), 1510);
}

#[test]
fn the_next_move_follows_the_later_of_a_line_and_a_position() {
    let stats =
        run(&archive(), "stats a.pdn --game 1-4 --format json --material 12M:12M --moves|11-15 23-19 8-11");
    let first: Value = serde_json::from_str(stats.expect(0).lines().next().unwrap()).unwrap();
    assert_eq!(json!([first["move"], first["games"]]), json!(["22-17", 2]));
}

#[test]
fn the_table_of_next_moves_counts_only_board_games() {
    let sandbox = Sandbox::new();
    sandbox.write("a.pdn", "11-15 1-0").write("b.in", "1\nC2\n1\nD2\n0\n");
    let table = sandbox.run("stats a.pdn b.in").expect(0);
    let row = table.lines().find_map(|line| line.strip_prefix("All games")).unwrap();
    assert_eq!(row.split_whitespace().next(), Some("1"), "{table}");
}
