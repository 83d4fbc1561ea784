//! The habits of real PDN files.

use serde_json::{Value, json};

use crate::scenarios::scenario;
use crate::support::{Sandbox, edited, pipe, snapshot};

/// The export on one line, without the tag that a game with no others is given.
fn exported(input: &str) -> String {
    let export = pipe("replay --format pdn", input).expect(0);
    assert_eq!(pipe("replay --format pdn", &export).expect(0), export, "exporting the export of {input}");
    let summary = checked("--strict", &export).1;
    assert!(summary["games"] != 0 && summary["malformed"] == 0, "{summary} for {export}");
    export.replace("[GameType \"21\"]", "").split_whitespace().collect::<Vec<&str>>().join(" ")
}

/// Each problem as `severity code line:column`, and the summary.
fn checked(flags: &str, input: &str) -> (Vec<String>, Value) {
    let run = pipe(&format!("check --format json {flags}"), input);
    let mut lines: Vec<Value> = run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let summary = lines.pop().unwrap();
    let has_findings = lines.iter().any(|line| line["severity"] != "warning");
    assert_eq!(run.code, i32::from(has_findings), "{}", run.transcript());
    let brief = |line: &Value| {
        format!("{} {} {}:{}", line["severity"], line["code"], line["line"], line["column"]).replace('"', "")
    };
    (lines.iter().map(brief).collect(), summary)
}

#[test]
fn habits_are_read_as_meant() {
    let table: &[(&str, &str, &[&str])] = &[
        ("11x15 22X18 15-22", "1. 11-15 22-18 2. 15x22 *", &[]),
        ("1.09-13 21- 17 2.\n05 - 09", "1. 9-13 21-17 2. 5-9 *", &[]),
        ("1. 11-15 1... 22-18 2. 15:22 2. ... 25x18", "1. 11-15 22-18 2. 15x22 25x18 *", &[]),
        ("1 11-15 22-18 2 15x22", "1. 11-15 22-18 2. 15x22 *", &[]),
        ("[A \"1\"] 11-15 [A \"2\"] 9-13", "[A \"1\"] 1. 11-15 * [A \"2\"] 1. 9-13 *", &[]),
        ("1. 11-15 22-18\n1. 9-13 21-17\n", "1. 11-15 22-18 * 1. 9-13 21-17 *", &[]),
        ("[A \"1\"]\n[B \"1\"]\n\n[A \"2\"]\n[B \"2\"]", "[A \"1\"] [B \"1\"] * [A \"2\"] [B \"2\"] *", &[]),
        ("[A \"1\"]\n[A \"\"]\n[b \"x\"]", "[A \"1\"] [A \"\"] [B \"x\"] *", &[]),
        (
            r#"[A "C:\games\new"] [B "C:\x\"] [C "a "b" c"]"#,
            r#"[A "C:\\games\\new"] [B "C:\\x\\"] [C "a \"b\" c"] *"#,
            &[],
        ),
        (
            "[Setup \"1\"][FEN \"w:b1-3:wK9,30.\"] 30-25",
            "[Setup \"1\"] [FEN \"W:WK9,30:B1,2,3\"] 1... 30-25 *",
            &[],
        ),
        ("[FEN \"?:W30:B1\"] 30-25", "[FEN \"?:W30:B1\"] 1... 30-25 *", &[]),
        ("[FEN \"B:W1:B5\"]", "[FEN \"B:WK1:B5\"] *", &["uncrowned_man"]),
        ("/FEN \"W:W30:B1\"/ 30-25", "[FEN \"W:W30:B1\"] 1... 30-25 *", &[]),
        ("11-15 (/FEN \"W:W30:B1\"/ 30-25)", "1. 11-15 (/FEN \"W:W30:B1\"/ 1... 30-25) *", &[]),
        ("11-15 (the old line (1850)) 22-18", "1. 11-15 {the old line (1850)} 1... 22-18 *", &["prose"]),
        ("11-15 22-18lost on time 1-0", "[Result \"1-0\"] 1. 11-15 22-18 {lost on time} *", &["prose"]),
        (
            "1994 match, games 1-20\n[A \"1\"] 11-15",
            "[A \"1\"] {1994 match, games 1-20} 1. 11-15 *",
            &["prose"],
        ),
        (
            "[A \"1\"] 11-15 1-0 {resigned}\n{next}\n[A \"2\"] *\n{the end}",
            "[A \"1\"] [Result \"1-0\"] 1. 11-15 {resigned} * [A \"2\"] {next} {the end} *",
            &[],
        ),
        ("11-15* 22-18* {forced} 2. 15x22*", "1. 11-15 $7 22-18 $7 {forced} 2. 15x22 *", &[]),
        ("[A \"1\"] 11-15 {a\n[Event \"quoted\"]\n} *", "[A \"1\"] 1. 11-15 {a [Event \"quoted\"] } *", &[]),
        ("[Result \"1-0\"] 11-15 2-0", "[Result \"1-0\"] 1. 11-15 *", &[]),
        (
            "[Result \"1-0\"] 11-15 1/2-1/2",
            "[Result \"1-0\"] 1. 11-15 {1/2-1/2} *",
            &["result_contradicts_terminator"],
        ),
        (
            "[FEN \"B:W14:B9\"] 9x18 0-1",
            "[FEN \"B:W14:B9\"] [Result \"0-1\"] 1. 9x18 *",
            &["result_contradicts_position"],
        ),
        ("11-15 ((1.)) 22-18", "1. 11-15 22-18 *", &["empty_move_number"]),
        (
            "[A \"1\"] 11-15* forced 23-19*, 8-11",
            "[A \"1\"] 1. 11-15 $7 {forced} 1... 23-19 $7 2. 8-11 *",
            &["prose", "stray_symbol"],
        ),
        ("11-15*\n22-17 8-11*\n9-13", "1. 11-15 $7 22-17 2. 8-11 * 1. 9-13 *", &[]),
        ("11-15 / 23-19 / 8-11", "1. 11-15 23-19 2. 8-11 *", &["stray_symbol", "stray_symbol"]),
        ("11-15 23-19\n11-15 22-18\n", "1. 11-15 23-19 * 1. 11-15 22-18 *", &["missing_terminator"]),
        ("11-15 23-19\n9-13 22-18\n", "1. 11-15 23-19 2. 9-13 22-18 *", &[]),
        ("[FEN \"B:W21:B1\"]\n\n[FEN \"W:W5:B9\"]", "[FEN \"B:W21:B1\"] * [FEN \"W:W5:B9\"] *", &[]),
        (
            "Title\n11-15 23-19 *\nGame 2: 9-13 22-18 *",
            "{Title} 1. 11-15 23-19 * {Game 2:} 1. 9-13 22-18 *",
            &["prose", "prose"],
        ),
        (
            "[My games]\n[A \"1\"] *\n1. Openings\n[A \"2\"] *",
            "[A \"1\"] {[My games]} * [A \"2\"] {1. Openings} *",
            &["prose", "prose"],
        ),
        ("[A \"1\"] 11-15 *\n1-0\n", "[A \"1\"] [Result \"1-0\"] 1. 11-15 *", &["stray_symbol"]),
        ("[A \"1\"]\n{c}\n[B \"2\"] 11-15", "[A \"1\"] [B \"2\"] {c} 1. 11-15 *", &[]),
        ("1. 11-15 . 2. *", "1. 11-15 *", &["stray_symbol", "empty_move_number"]),
        ("11-15 (11-18) 22-18", "1. 11-15 (1. 11x18) 1... 22-18 *", &["bad_variation"]),
        (
            "11-15 22-18 8-11 {then} 18x11 1x1",
            "1. 11-15 22-18 2. 8-11 {then} 2... 18x11 3. 1x1 *",
            &["jump_forced"],
        ),
    ];
    assert_habits(table);
}

/// Each row has an input, its export, and the codes of its problems.
fn assert_habits(table: &[(&str, &str, &[&str])]) {
    let mut wrong = Vec::new();
    for &(input, export, codes) in table {
        let (written, problems) = (exported(input), checked("", input).0);
        if written != export
            || !problems.iter().map(|problem| problem.split(' ').nth(1).unwrap()).eq(codes.iter().copied())
        {
            wrong.push(format!("{input:?} gives {written} and {problems:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_recording_keeps_every_annotation() {
    let input = scenario("checkers", "pdn_annotations_are_kept");
    let sandbox = Sandbox::new();
    sandbox.pipe("record -o log", &input).expect(0);
    let export = sandbox.run("replay log --format pdn").expect(0);
    assert!(['[', '{', '(', '$'].iter().all(|&mark| export.contains(mark)), "{export}");
    assert_eq!(export, pipe("replay --format pdn", &input).expect(0));
}

#[test]
fn more_habits_are_read_by_kind() {
    let tags = "[Event \"Cup\"] [Black \"Quill\"] [White \"Marrow\"]";
    let table: &[(&str, &str, &[&str])] = &[
        (
            "[Event \"Cup\"]\n[Black \"Quill\"] (junior)\n[White \"Marrow\"]\n1. 11-15 23-19 *",
            &format!("{tags} {{(junior)}} 1. 11-15 23-19 *"),
            &["prose"],
        ),
        (
            "[A \"1\"] 2. Liga\n[B \"2\"] 1-0\n[C \"3\"] 10:30\n[D \"4\"] 11-15",
            "[A \"1\"] [B \"2\"] [C \"3\"] [D \"4\"] {2. Liga} {1-0} {10:30} 1. 11-15 *",
            &["prose"; 3],
        ),
        (
            "[A \"1\"] rounds 1-5\nOn 12-03-1998\n\n1. 11-15",
            "[A \"1\"] {rounds 1-5} {On 12-03-1998} 1. 11-15 *",
            &["prose"; 2],
        ),
        (
            "[A \"1\"]; [FEN \"B:W18:B14\"];\n1. 14x23",
            "[A \"1\"] [FEN \"B:W18:B14\"] {;} {;} 1. 14x23 *",
            &["prose"; 2],
        ),
        (
            "[Event A] 1. 11-15 [Event B] 1. 9-14",
            "[Event \"A\"] 1. 11-15 * [Event \"B\"] 1. 9-14 *",
            &["bad_tag"; 2],
        ),
        (
            "[A \"1\"] 1. 11-15 23-19\n\n1. 9-14",
            "[A \"1\"] 1. 11-15 23-19 2. 9-14 *",
            &["missing_terminator"],
        ),
        ("11-15\n11-15 23-19\n", "1. 11-15 * 1. 11-15 23-19 *", &["missing_terminator"]),
        ("11-15\n23-19\n8-11\n", "1. 11-15 23-19 2. 8-11 *", &[]),
        ("Ann - Bo\nc3-d4 f6-g5", "[GameType \"25\"] {Ann - Bo} 1. c3-d4 f6-g5 *", &["prose"]),
        ("[GameType \"25\"] c3-d4 23-0", "[GameType \"25\"] 1. c3-d4 {[%move 23-0]} *", &["off_board"]),
        ("[GameType \"25\"] с3-d4 f6-е5 d4хf6", "[GameType \"25\"] 1. c3-d4 f6-e5 2. d4:f6 *", &[]),
        ("1. 11-15 (0.35) 23-19 (1.05/0.33)", "1. 11-15 {0.35} 1... 23-19 {1.05/0.33} *", &[]),
        ("[Round 3] 11-15", "[Round \"3\"] 1. 11-15 *", &["bad_tag"]),
        ("[Event “Club night”] 11-15", "[Event \"Club night\"] 1. 11-15 *", &["bad_tag"]),
        ("[Année \"2031\"] 11-15", "[Ann_u00e9e \"2031\"] 1. 11-15 *", &["bad_tag"]),
        ("[Event \"Club\nnight\"] 11-15", "[Event \"Club night\"] 1. 11-15 *", &[]),
        ("[Site \"never closed]\n11-15 *", "[Site \"never closed\"] 1. 11-15 *", &["unclosed_quote"]),
        ("[GameType \"?\"] [FEN \"?\"] 11-15", "1. 11-15 *", &[]),
        (
            "1. 11-15 ; better than 9-14\n23-19 2. 8-11 *",
            "1. 11-15 { better than 9-14} 1... 23-19 2. 8-11 *",
            &[],
        ),
        ("11-15; 23-19; 8-11", "1. 11-15 23-19 2. 8-11 *", &["stray_symbol", "stray_symbol"]),
        ("1. 11-15 23-19 0:1", "[Result \"0-1\"] 1. 11-15 23-19 *", &[]),
        ("1. 11-15 23-19 0.5-0.5", "[Result \"1/2-1/2\"] 1. 11-15 23-19 *", &[]),
        ("1. 11-15 (10:35) 23-19 (0:12) *", "1. 11-15 {10:35} 1... 23-19 {0:12} *", &[]),
        (
            "11-15 23-19 (22-18 suits Quill, yet 23-19 is calmer) 8-11 *",
            "1. 11-15 23-19 {22-18 suits Quill, yet 23-19 is calmer} 2. 8-11 *",
            &["prose"],
        ),
        ("[FEN \"W:W21:B1\"] 1… 21−17 2. 1—5 *", "[FEN \"W:W21:B1\"] 1... 21-17 2. 1-5 *", &[]),
        (
            "[FEN \"B:W14,22,32:B9\"] 1. 9x18 18x25 2. 32-28 *",
            "[FEN \"B:W14,22,32:B9\"] 1. 9x25 32-28 *",
            &[],
        ),
        (
            "[GameType \"20\"] [FEN \"W:WK2,45:B16,18,K22,24,K29,34,40\"] 2x30x11 *",
            "[GameType \"20\"] [FEN \"W:WK2,45:B16,18,K22,24,K29,34,40\"] 1. 2x30x39x11 *",
            &[],
        ),
        (
            "[Variant \"American/English\"] 1. e3-f4 b6-a5 *",
            "[Variant \"American/English\"] 1. 10-14 24-20 *",
            &[],
        ),
        ("[GameType \"21,W,8,8,A0,0\"] 1. e3-f4 b6-a5 *", "1. 10-14 24-20 *", &[]),
        (
            "[GameType \"25\"] 1. ab4 hg5 2. ba5 gh4 *",
            "[GameType \"25\"] 1. a3-b4 h6-g5 2. b4-a5 g5-h4 *",
            &[],
        ),
        (
            "[GameType \"25\"] 1. c3-d4 f6-e5 2. d4xf6 2-0",
            "[GameType \"25\"] [Result \"1-0\"] 1. c3-d4 f6-e5 2. d4:f6 *",
            &[],
        ),
        ("[GameType \"20\"] 1. 32-28 1/2-1/2", "[GameType \"20\"] [Result \"1-1\"] 1. 32-28 *", &[]),
        (
            "Otter 11-15 23-19 Drawn\nHeron 9-14 22-18 1-0",
            "{Otter} 1. 11-15 23-19 {Drawn} * [Result \"1-0\"] {Heron} 1. 9-14 22-18 *",
            &["prose", "prose", "missing_terminator", "prose"],
        ),
        (
            "Quill - Marrow\n1.11-15 23-19\n\nMarrow - Quill\n1.9-14 22-18",
            "{Quill - Marrow} 1. 11-15 23-19 * {Marrow - Quill} 1. 9-14 22-18 *",
            &["prose", "prose"],
        ),
        ("1. 11-15 23-19 3. 9-14 27-23 *", "1. 11-15 23-19 2. 9-14 27-23 *", &["move_number_gap"]),
        ("1. 11-15 (/FEN \"?:W22:B9\"/ 22-17) *", "1. 11-15 (/FEN \"W:W22:B9\"/ 1... 22-17) *", &[]),
        ("[A \"1\"] 1. - - 2. - - *", "[A \"1\"] *", &["stray_symbol"; 4]),
        ("11-15 23-0 *", "1. 11-15 {[%move 23-0]} *", &["off_board"]),
    ];
    assert_habits(table);
    for input in [
        "1. 22-17 11-16 2. 24-19 *",
        "[GameType \"21,W,8,8,N2,0\"] 1. 22-18 *",
        "1. 11-15 23-19 (1... -- 2. 15-19) *",
    ] {
        assert_eq!(
            checked("", input).0.iter().filter(|problem| !problem.contains("prose")).count(),
            0,
            "{input}"
        );
        assert_eq!(pipe("judge", exported(input)).expect(0), "All moves valid\n");
    }
    for input in [
        "1. 11-15 ... 2. 9-13 *",
        "1. 11-15 -- 2. 9-13 *",
        "1. 11-15 - 2. 9-13 *",
        "1. 11-15 ?-? 2. 9-13 *",
        "1. 11-15 /FEN \"W:W22:B9\"/ 22-17 *",
    ] {
        let summary = checked("", input).1;
        assert_eq!([&summary["games"], &summary["unsupported"]], [1, 1], "{input}");
    }
    let escaped =
        checked("", "[Event \"Cup\"]\\r\n[Black \"Quill\"]\\r\n[White \"Marrow\"]\\r\n1. 11-15 23-19 *").1;
    assert_eq!([&escaped["games"], &escaped["plies"]], [1, 2]);
}

#[test]
fn another_encoding_is_read_when_it_is_named() {
    let input = b"[Black \"\xc2\xfb\xe4\xf0\xe8\xed\"] 11-15 *";
    let named = pipe("replay --format pdn --encoding windows-1251", input);
    assert!(named.out.contains("Выдрин") && named.err.is_empty(), "{}", named.transcript());
    let guessed = pipe("replay --format pdn", input);
    assert!(guessed.out == named.out && guessed.err.matches("--encoding").count() == 1);
    pipe("judge --encoding klingon", input).expect_error("klingon");
}

/// A comment makes a game no draft.
#[test]
fn a_draft_is_judged_like_a_game_read_in_full() {
    for variant in ["english", "international", "russian", "turkish", "frisian"] {
        let games = pipe(&format!("gen draughts --variant {variant} --uniform --count 20"), "").expect(0)
            + &pipe(&format!("gen draughts --variant {variant} --count 60"), "").expect(0);
        let games = games.replace('*', "1-0");
        let (mut drafts, mut full) = (checked("", &games), checked("", &games.replace("1-0\n", "1-0 {}\n")));
        drafts.0.sort();
        full.0.sort();
        assert!(drafts.1["illegal"] != 0 && drafts.1["warnings"] != 0);
        assert_eq!(drafts, full);
    }
}

#[test]
fn a_dropped_draft_leaves_no_trace_in_a_story_or_a_log() {
    let sandbox = Sandbox::new();
    // Game 2 is illegal, and game 3 gives a warning only after its last move.
    let games =
        "1. 11-15 23-19 *\n\n1. 11-15 22-18 2. 9-13 *\n\n[FEN \"B:W18:B15\"] 15x22 0-1\n\n1. 9-14 *\n";
    sandbox.write("games.pdn", games);
    let story = sandbox.run("replay games.pdn").expect(0);
    let titles: Vec<_> = story.lines().filter_map(|line| line.strip_prefix("Game ")?.get(..1)).collect();
    assert_eq!(titles, ["1", "2", "3", "4"]);
    for log in ["games.replay", "games.jsonl"] {
        sandbox.run(&format!("record games.pdn -o {log}")).expect(0);
        assert!(sandbox.run(&format!("verify {log}")).expect(0).contains(": 4 games, "));
        assert_eq!(sandbox.run(&format!("replay {log}")).expect(0), story);
        assert_eq!(sandbox.run(&format!("diff games.pdn {log}")).expect(0), "");
    }
}

#[test]
fn a_broken_game_is_reported_where_it_breaks_and_hides_nothing() {
    let too_deep = format!("11-15 {}", "(9-13 ".repeat(201) + &")".repeat(201));
    let table = [
        ("11-15 {never closed\n22-18 *", "unclosed_comment 2:7"),
        ("11-15 {a {nested} one} *", "unclosed_comment 2:7"),
        ("[FEN \"W:W25:W9\"] *", "bad_fen 2:1"),
        ("11-15 (9-13 *", "unclosed_variation 2:7"),
        ("11-15 (words *", "unclosed_variation 2:7"),
        ("11-15 ) *", "bad_syntax 2:7"),
        ("1. 11- 2. 8-11 *", "bad_move 2:4"),
        ("[FEN \"B:Wx\"] *", "bad_fen 2:1"),
        ("[GameType \"20\"] 32-28 } *", "bad_syntax 2:23"),
        (&too_deep, "too_deep 2:1207"),
    ];
    for (broken, problem) in table {
        let (problems, summary) =
            checked("", &format!("[Event \"1\"]\n{broken}\n[Event \"2\"]\n9-13 {{fine}} *\n"));
        assert_eq!(problems, [format!("malformed {problem}")], "{broken}");
        assert_eq!(
            summary,
            json!({"games": 2, "plies": 1, "illegal": 0, "malformed": 1, "unsupported": 0, "warnings": 0})
        );
    }
    let deepest = format!("11-15 {}", "(9-13 ".repeat(200) + &")".repeat(200));
    assert_eq!(exported(&deepest).matches('(').count(), 200);
}

#[test]
fn a_game_past_the_limit_is_malformed_and_hides_nothing() {
    let input = format!("[Event \"1\"]\n11-15 {{{}}} *\n[Event \"2\"]\n9-13 *\n", "x".repeat(17 << 20));
    let (problems, summary) = checked("", &input);
    assert_eq!(
        (&problems[..], &summary["games"], &summary["plies"]),
        (&["malformed too_long 1:1".to_owned()][..], &json!(2), &json!(1))
    );
}

#[test]
fn strict_finds_what_the_grammar_forbids() {
    for input in [
        "[A \"1\"] 11-15 [A \"2\"] *",
        "1. 11-15 2. *",
        "11-15 . *",
        "11-15 - *",
        "11-15 words *",
        "9-14-18 *",
        "[a \"1\"] *",
    ] {
        assert_eq!(
            (checked("", input).1["malformed"].as_u64(), checked("--strict", input).1["malformed"].as_u64()),
            (Some(0), Some(1)),
            "{input}"
        );
    }
    assert_eq!(
        checked("--strict", "[Date \"any\\thing\"] 1. 09-13!? $3 1. ... 21- 17 (!) {c} % line\n1-1").0,
        [] as [&str; 0]
    );
}

#[test]
fn several_ambiguous_captures_are_settled_together() {
    let fen = "[FEN \"B:W6,7,14,15,K32:B2,K29\"]";
    assert_eq!(
        exported(&format!("{fen} 2x18 32-28 29-25 15-11")),
        format!("{fen} 1. 2x9x18 32-28 2. 29-25 15-11 *")
    );
    assert_eq!(checked("", &format!("{fen} 2x18 32-28 29-25 1-5")).0, ["malformed ambiguous_capture 1:33"]);
}

#[test]
fn check_reports_problems_and_folds_repeated_warnings() {
    let input = "[Black \"Red side\"]\n[White \"White side\"]\n1. 11-15 22-18\n2. 8-11 *\n".to_owned()
        + &"[A \"\"] 11-15 sic *\n".repeat(8)
        + "[GameType \"0\"] *\n";
    snapshot("commands", "check", &pipe("check", &input).expect(1));
    assert_eq!(checked("", &input).0.len(), 10);
    let first: Value =
        serde_json::from_str(pipe("check --format json", &input).out.lines().next().unwrap()).unwrap();
    assert_eq!(
        json!([first["file"], first["line"], first["column"], first["game"], first["ply"]]),
        json!(["<stdin>", 4, 4, 1, 3])
    );
}

#[test]
fn record_refuses_unreadable_games_unless_told_to_skip_them() {
    let sandbox = Sandbox::new();
    sandbox.write("in", "11-15 * [GameType \"0\"] * 11-15 } * 9-13 *");
    let error = sandbox.run("record in -o out").error();
    assert!(
        error.contains("game 2:") && error.contains("game 3:") && !sandbox.path("out").exists(),
        "{error}"
    );
    let skipped = sandbox.run("record in -o out --skip-unreadable");
    assert!(
        skipped.code == 0
            && skipped.err.contains("game 2:")
            && skipped.err.contains("recorded 2 games and skipped 2"),
        "{}",
        skipped.err
    );
}

#[test]
fn control_characters_are_escaped_in_reports_and_kept_in_exports() {
    let input = "[Black \"\x1b[31m\u{9b}\"] 11-15 {\x07\x1b]0;x} \x1bc 11-15 *\n[Black \"\x1b\"] 11-15 } *";
    let sandbox = Sandbox::new();
    sandbox.write("a", input).write("b", "9-13 *");
    for command in ["replay a", "check a", "judge a", "diff a b"] {
        let run = sandbox.run(command);
        let shown = run.out + &run.err;
        assert!(
            shown.contains("\\u{1b}")
                && !shown.contains(|character: char| character.is_control() && character != '\n'),
            "{command}: {shown:?}"
        );
    }
    assert!(sandbox.run("replay a --format pdn --game 1").out.contains("\x1b[31m\u{9b}"));
}

#[test]
fn a_numbered_fen_keeps_its_colours_under_lettered_moves() {
    let verdict =
        |attempt: &str| pipe("judge", format!("[GameType \"21\"] [FEN \"B:W15:BK11\"] 1. {attempt} *"));
    assert!(verdict("11x18").expect(0).starts_with("All moves valid"));
    let story = pipe("replay", "[GameType \"21\"] [FEN \"B:W15:BK11\"] 1. c3xe5 *").expect(0);
    assert!(story.contains("FEN B:W15:BK11") && !story.contains("White wins"), "{story}");
}

#[test]
fn a_variation_before_the_first_move_survives_export() {
    assert_eq!(exported("[Event \"a\"]\n(9-14 {x}) 11-15 *"), "[Event \"a\"] (1. 9-14 {x}) 1. 11-15 *");
}

#[test]
fn a_comment_never_becomes_a_move() {
    assert_eq!(exported("1. 11-15 %[%move 22-18]\n23-19 *"), "1. 11-15 { [%move 22-18]} 1... 23-19 *");
}

#[test]
fn the_notes_of_a_log_cannot_change_the_exported_game() {
    let log = pipe("replay --format json", "[Event \"a\"] 1. 11-15 {x} 23-19 *").expect(0);
    let with_fen = edited(&log, r#"["Event","a"]"#, r#"["FEN","W:W18:B14"]"#);
    let export = pipe("replay --format pdn", with_fen).expect(0);
    assert_eq!(pipe("judge", export).expect(0), "All moves valid\n");
    pipe("replay --format pdn", edited(&log, "{x}", "22-18")).expect_error("remarks must be PDN");
}

#[test]
fn a_king_without_men_is_never_made_to_rest() {
    let game = "[GameType \"40\"] [FEN \"W:WK47:B1,2:+0+347\"] 1. 47-42 *";
    assert_eq!(pipe("judge", game).expect(0), "All moves valid\n");
}

#[test]
fn contest_text_has_only_squares_that_read_back() {
    pipe("replay --format input", "[GameType \"21\"] 1. a2-a3 *").expect_error("needs numbered squares");
    pipe("judge", "1 1\n9\n30\n1 R\n4000000001-5\n0 0\n").expect_error("far too large");
}

#[test]
fn a_story_gives_no_reason_for_a_win_that_the_board_lacks() {
    let log = edited(&pipe("replay --format json", "11-15 23-19 *").expect(0), ":null", r#":"R""#);
    assert!(pipe("replay", log).expect(0).contains(" Red wins\n"));
}
