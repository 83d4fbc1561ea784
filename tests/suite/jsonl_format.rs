//! JSONL logs that are typed in from docs/formats.md, as another program would write them.

use crate::support::{Run, Sandbox, TEXT_BLOCK, edited, pipe};

const HEADER: &str = r#"{"tabletape":1,"rules":"checkers","rules_version":1}"#;
const SETUP: &str = r#"{"game":1,"setup":{"red":[9,12],"white":[14,22],"to_move":"R"}}"#;
const REJECTED: &str =
    r#"{"game":1,"seq":0,"time":1,"event":{"move_rejected":{"reason":"jump_forced","path":[12,16]}}}"#;
const UNPLAYED: &str = r#"{"game":1,"unplayed":[[22,17],[9,13]]}"#;
const ENDED: &str = r#"{"game":1,"seq":1,"time":1,"event":{"ended":{"winner":null}}}"#;
const UNFINISHED: &str = r#"{"game":1,"unfinished":true}"#;
const END: &str = r#"{"end":{"games":1}}"#;

fn log(lines: &[&str]) -> String {
    format!("{HEADER}\n{}\n", lines.join("\n"))
}

fn in_game(number: u64, lines: &str) -> String {
    lines.replace("\"game\":1", &format!("\"game\":{number}"))
}

fn whole_game(number: u64) -> String {
    in_game(number, &[SETUP, REJECTED, UNPLAYED, ENDED].join("\n"))
}

#[test]
fn the_documented_log_is_what_its_game_gives() {
    let text = "2 2\n9 12\n14 22\n3 R\n12-16\n22-17\n9-13\n0 0\n";
    let log = edited(&log(&[&whole_game(1), END]), ":1}\n", ":1,\"settings\":{},\"closed\":true}\n");
    assert_eq!(pipe("replay --format json", text).expect(0), log);
    assert_eq!(pipe("replay --format input", &log).expect(0), text);
    assert_eq!(pipe("verify", &log).expect(0), "ok: <stdin>: 1 game, 2 events\n");
}

#[test]
fn lines_out_of_order_are_refused_at_the_first_wrong_one() {
    let (first, second) = (&*whole_game(1), &*whole_game(2));
    let cut_short = "game 1: the game is cut short: its `ended` event is missing";
    let wrong_game = "game 1: this line should have `\"game\":1`";
    let outside = "this line is outside any game";
    let after_end = "the log goes on after its `end` line";
    let no_stamp = "game 1: an event's line needs `seq` and `time`";
    // The header is line 1, and a whole game takes four lines.
    let cases: &[(&[&str], u64, &str)] = &[
        (&[SETUP, REJECTED], 3, cut_short),
        (&[SETUP, REJECTED, second], 4, cut_short),
        (&[SETUP, REJECTED, END], 4, cut_short),
        (&[SETUP, REJECTED, HEADER], 4, cut_short),
        (&[SETUP, &in_game(2, REJECTED)], 3, wrong_game),
        (&[SETUP, &in_game(2, UNPLAYED)], 3, wrong_game),
        (&[SETUP, &in_game(2, UNFINISHED)], 3, wrong_game),
        (&[SETUP, &edited(REJECTED, "\"game\":1,", "")], 3, wrong_game),
        (&[SETUP, &edited(REJECTED, "\"seq\":0,", "")], 3, no_stamp),
        (&[SETUP, &edited(REJECTED, "\"time\":1,", "")], 3, no_stamp),
        (&[SETUP, REJECTED, REJECTED], 4, "game 1: event 0 cannot happen: event 1 is due"),
        (&[REJECTED], 2, outside),
        (&[first, ENDED], 6, outside),
        (&[first, UNPLAYED], 6, outside),
        (&[first, UNFINISHED], 6, outside),
        (&[&whole_game(0)], 2, "this setup needs a `game` number above 0"),
        (&[&edited(SETUP, "\"game\":1,", "")], 2, "this setup needs a `game` number above 0"),
        (&[first, first], 6, "this setup needs a `game` number above 1"),
        (&[second, first], 6, "this setup needs a `game` number above 2"),
        (&[first, second, END], 10, "the `end` line counts 1 game, but the log holds 2"),
        (&[first, END, second], 7, after_end),
        (&[first, END, ENDED], 7, after_end),
        (&[first, END, END], 7, after_end),
    ];
    for (lines, line, message) in cases {
        pipe("judge", log(lines)).expect_error(&format!("<stdin>:{line}:1: {message}"));
    }
}

#[test]
fn the_end_line_counts_games_and_is_needed_only_if_promised() {
    let verdict = "Move 1 is invalid\n";
    assert_eq!(pipe("judge", log(&[&whole_game(5), END, r#"{"note":"last"}"#])).expect(0), verdict);
    let open = log(&[&whole_game(1)]);
    assert_eq!(pipe("judge", &open).expect(0), verdict);
    let run = pipe("judge", edited(&open, "{", "{\"closed\":true,"));
    assert_eq!(run.out, verdict);
    run.expect_error("its `end` line is missing");
    pipe("judge", edited(&open, "\"tabletape\":1", "\"tabletape\":0")).expect_error("starts with a header");
}

#[test]
fn a_fault_has_its_own_line_after_blank_lines_and_a_line_of_several_blocks() {
    let note = format!("{{\"note\":\"{}\"}}", "x".repeat(3 * TEXT_BLOCK));
    let run = pipe("judge", log(&[SETUP, "", &note, " ", REJECTED, ENDED, &note, "{\"game\":2,"]));
    assert_eq!(run.out, "Move 1 is invalid\n");
    let error = run.error();
    assert!(error.starts_with("error: <stdin>:9:") && error.contains("the line is cut short"), "{error}");
}

#[test]
fn a_stored_move_has_at_most_32_squares() {
    let with_move = |squares: usize| {
        let unplayed = format!("{{\"game\":1,\"unplayed\":[{:?}]}}", vec![9; squares]);
        pipe("judge", log(&[SETUP, REJECTED, &unplayed, ENDED]))
    };
    with_move(32).expect(0);
    with_move(33).expect_error("invalid length 33, expected a list of at most 32 items");
}

#[track_caller]
fn assert_edited(run: Run, mismatch: &str) {
    let report = run.expect(1);
    assert!(report.starts_with("edited: ") && report.contains(mismatch), "{report}");
}

#[test]
fn verify_finds_a_move_that_the_game_would_never_have_read() {
    // The events tell of two moves, but a game ends at its first illegal one.
    let second_rejected = edited(REJECTED, "\"seq\":0,\"time\":1", "\"seq\":1,\"time\":2");
    let ended = edited(ENDED, "\"seq\":1,\"time\":1", "\"seq\":2,\"time\":2");
    assert_edited(
        pipe("verify", log(&[SETUP, REJECTED, &second_rejected, &ended])),
        "game 1, event 1:\n    expected  ply 1    ended winner=null\n",
    );
}

#[test]
fn verify_names_each_edited_game_and_starts_afresh_after_one() {
    let wrong_reason = |number| edited(&whole_game(number), "jump_forced", "too_far");
    let games = [&*wrong_reason(1), &whole_game(2), &wrong_reason(3)];
    let report = pipe("verify", log(&games)).expect(1);
    let named: Vec<&str> = report.lines().filter(|line| line.starts_with("  game ")).collect();
    assert_eq!(named, ["  game 1, event 0:", "  game 3, event 0:"], "{report}");
    assert!(report.contains("other events in 2 games"), "{report}");
}

#[test]
fn verify_passes_an_unfinished_game_only_if_its_events_are_right() {
    assert_eq!(
        pipe("verify", log(&[SETUP, REJECTED, UNFINISHED])).expect(0),
        "ok: <stdin>: 1 game, 1 event\n"
    );
    let wrong_reason = edited(REJECTED, "jump_forced", "too_far");
    assert_edited(pipe("verify", log(&[SETUP, &wrong_reason, UNFINISHED])), "reason=jump_forced");
    let wrong_time = edited(REJECTED, "\"time\":1", "\"time\":2");
    assert_edited(pipe("verify", log(&[SETUP, &wrong_time, UNFINISHED])), "stored    ply 2");
}

#[test]
fn game_skips_the_unplayed_moves_of_earlier_games_in_both_formats() {
    let sandbox = Sandbox::new();
    sandbox.write("log.jsonl", log(&[&whole_game(1), &edited(&whole_game(2), "[9,13]", "[9,14]")]));
    sandbox.run("record log.jsonl -o log.replay").expect(0);
    for file in ["log.jsonl", "log.replay"] {
        let text = sandbox.run(&format!("replay {file} --game 2 --format input")).expect(0);
        assert_eq!(text, "2 2\n9 12\n14 22\n3 R\n12-16\n22-17\n9-14\n0 0\n");
    }
}

/// Enough games for several threads to read a piece each.
const MANY: u64 = 2000;

fn many_games(number_of: impl Fn(u64) -> u64) -> Vec<String> {
    let games: Vec<String> = (1..=MANY).map(|place| whole_game(number_of(place))).collect();
    assert!(games.concat().len() > 4 * TEXT_BLOCK);
    games
}

/// The run of `judge`, which must be the same on one thread as on three.
fn judged(flags: &str, lines: &[String]) -> Run {
    let log = log(&[&lines.join("\n")]);
    let run = pipe(&format!("judge {flags} --threads 3"), &log);
    assert_eq!(pipe(&format!("judge {flags} --threads 1"), &log), run);
    run
}

#[test]
fn the_end_line_counts_the_games_of_every_piece() {
    let ending_with =
        |count: u64| [many_games(|place| place), vec![edited(END, "1", &count.to_string())]].concat();
    assert_eq!(judged("", &ending_with(MANY)).expect(0), "Move 1 is invalid\n".repeat(2000));
    judged("", &ending_with(1999))
        .expect_error("<stdin>:8002:1: the `end` line counts 1999 games, but the log holds 2000");
}

#[test]
fn a_fault_where_pieces_meet_is_found_at_its_own_line() {
    let games = many_games(|place| place);
    // A piece ends within the first block, wherever the reader cuts it.
    let in_first_block = TEXT_BLOCK / (games[400].len() + 1);
    for before in (in_first_block - 4..in_first_block + 4).chain([1500]) {
        let (number, line) = (before as u64, 2 + 4 * before);
        for (inserted, offset, message) in [
            (whole_game(number), 0, format!("this setup needs a `game` number above {number}")),
            (in_game(number, ENDED), 0, "this line is outside any game".to_owned()),
            (edited(END, "1", &number.to_string()), 1, "the log goes on after its `end` line".to_owned()),
        ] {
            let run = judged("", &[&games[..before], &[inserted], &games[before..]].concat());
            assert_eq!(run.out.lines().count(), before);
            run.expect_error(&format!("<stdin>:{}:1: {message}", line + offset));
        }
    }
}

#[test]
fn games_are_chosen_by_their_numbers_in_any_piece() {
    let even = many_games(|place| 2 * place);
    assert_eq!(judged("--game 2,1000-1010,4000", &even).expect(0).lines().count(), 8);
    judged("--game 2,3001", &even).expect_error("has no game 3001: its next is game 3002");
}

#[test]
fn recording_numbers_every_line_afresh() {
    let (sandbox, afresh) = (Sandbox::new(), many_games(|place| place).join("\n"));
    sandbox.write("sevens.jsonl", log(&[&many_games(|place| 7 * place).join("\n")]));
    sandbox.run("record sevens.jsonl -o afresh.jsonl").expect(0);
    assert!(
        sandbox.text("afresh.jsonl").ends_with(&format!("}}\n{afresh}\n{{\"end\":{{\"games\":2000}}}}\n"))
    );
}

#[test]
fn an_event_line_means_the_same_however_it_is_spelled() {
    let story = pipe("replay", log(&[&whole_game(1)])).expect(0);
    assert!(story.contains("Verdict: Move 1 is invalid"));
    for (from, to) in
        [("\"seq\":0,\"time\":1", "\"time\":1,\"seq\":0"), (":{", ": {"), ("}}}", "}},\"note\":{}}")]
    {
        let respelled = edited(REJECTED, from, to);
        assert_eq!(pipe("replay", log(&[SETUP, &respelled, UNPLAYED, ENDED])).expect(0), story);
    }
    for number in ["01", "18446744073709551617", "-1"] {
        let wrong = edited(REJECTED, "\"time\":1", &format!("\"time\":{number}"));
        pipe("judge", log(&[SETUP, &wrong, ENDED])).expect_error("<stdin>:3:");
    }
}
