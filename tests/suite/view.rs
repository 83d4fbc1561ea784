//! `view`, as far as it can be seen without a browser. tests/browser plays the pages.

use serde_json::Value;

use crate::support::{Sandbox, TEXT_BLOCK, pipe, snapshot};

/// A game of Speed with a race for one table, and a card that has to return.
const SPEED: &str = "5\nS3 S5 S8 S9 S2\n3\nH7 H3 H4\n";
const SHORT_SPEED: &str = "1\nC2\n1\nD2\n";
const PILE: &str = "4\n1 1 0\n2 3 0\n";
const CHECKERS: &str =
    "[Black \"Ada\"]\n[FEN \"W:W11,20:B6,7,12\"]\n{A start} 1. 11x2 {crowned} 6-9 2. 20-24 9-13 *\n";
const DATA_START: &str = "<script id=\"data\" type=\"application/json\">";

fn data_text(page: &str) -> &str {
    page.split_once(DATA_START).unwrap().1.split_once("</script>").unwrap().0
}

fn data(page: &str) -> Value {
    serde_json::from_str(data_text(page)).unwrap()
}

fn page_of(input: impl AsRef<[u8]>) -> String {
    pipe("view -o -", input).expect(0)
}

/// The game numbers of every entry in the page's list: one for each input.
fn numbers(data: &Value) -> Vec<Vec<Option<u64>>> {
    let sides = |entry: &Value| {
        entry["games"].as_array().unwrap().iter().map(|game| game["number"].as_u64()).collect()
    };
    data["entries"].as_array().unwrap().iter().map(sides).collect()
}

#[test]
fn the_data_of_each_game_is_as_the_page_expects() {
    for (rules, input) in [("checkers", CHECKERS), ("speed", SPEED), ("pile", PILE)] {
        snapshot("viewer", rules, data_text(&page_of(input)));
    }
}

#[test]
fn logs_and_text_give_the_same_page() {
    for input in [CHECKERS, SPEED, PILE].map(|game| game.repeat(3)) {
        let (sandbox, page) = (Sandbox::new(), page_of(&input));
        assert_eq!(numbers(&data(&page)), [[Some(1)], [Some(2)], [Some(3)]]);
        for log in ["games.replay", "games.jsonl"] {
            sandbox.pipe(&format!("record -o {log}"), &input).expect(0);
            assert_eq!(sandbox.pipe("view -o -", sandbox.read(log)).expect(0), page);
        }
    }
}

#[test]
fn the_page_is_the_same_on_any_number_of_threads() {
    // The text fills several blocks, and the replay two chunks of at most 4,096 games. No two games are alike.
    let text: String = (1..=4200).map(|card| format!("1\n{card} 0\n7 0{:80}\n", "")).collect();
    assert!(text.len() > 2 * TEXT_BLOCK);
    let sandbox = Sandbox::new();
    sandbox.pipe("record -o log", &text).expect(0);
    let page = sandbox.pipe("view -o - --threads 1", &text).expect(0);
    assert!(numbers(&data(&page)).into_iter().eq((1..=4200).map(|number| [Some(number)])));
    for input in [text.into_bytes(), sandbox.read("log")] {
        assert!(sandbox.pipe("view -o - --threads 3", input).expect(0) == page);
    }
}

#[test]
fn the_largest_contest_game_is_under_150_kb() {
    let hand =
        |stride: usize| (0..1000).map(|card| format!("{} ", card * stride % 97 % 9 + 1)).collect::<String>();
    let page = page_of(format!("250\n{}0\n{}0\n", hand(13), hand(29)));
    assert!(page.len() < 150_000, "{} bytes", page.len());
    assert!(data(&page)["films"][0]["frames"].as_array().unwrap().len() > 250);
}

#[test]
fn users_text_cannot_end_the_data_or_fill_a_placeholder() {
    let hostile = "</script><!--<script>{{script}}{{data}}";
    let page = page_of(format!("[Black \"{hostile}\"]\n1. 11-15 {{</script>}} *\n"));
    assert_eq!(page.matches("</script>").count(), 2);
    assert!(!data_text(&page).contains('<'));
    assert_eq!(data(&page)["films"][0]["about"]["tags"][0][1], hostile);
    assert!(page.contains("default-src 'none'; script-src 'sha256-") && !page.contains("unsafe-"));
}

#[test]
fn a_page_names_files_without_their_folders_unless_only_those_differ() {
    let sandbox = Sandbox::new();
    for folder in ["old", "new"] {
        std::fs::create_dir(sandbox.path(folder)).unwrap();
        sandbox.write(&format!("{folder}/deal.txt"), SPEED);
    }
    let first_name = |files: &str| {
        data(&sandbox.run(&format!("view {files} -o -")).expect(0))["about"]["inputs"][0]["name"].clone()
    };
    assert_eq!(first_name("old/deal.txt"), "deal.txt");
    assert_eq!(first_name("old/deal.txt new/deal.txt"), "old/deal.txt");
}

#[test]
fn games_are_paired_by_content() {
    let sandbox = Sandbox::new();
    sandbox.write("a", SPEED).write("b", [SHORT_SPEED, SPEED].concat());
    let data = data(&sandbox.run("view a b -o -").expect(0));
    assert_eq!(numbers(&data), [[None, Some(1)], [Some(1), Some(2)]]);
    assert_eq!(data["entries"][0]["difference"]["change"], "added");
    assert_eq!(data["entries"][1]["difference"], Value::Null);
}

#[test]
fn set_b_plays_a_text_or_a_log_again() {
    let sandbox = Sandbox::new();
    sandbox.write("deal", SPEED).run("record deal -o log").expect(0);
    for other in ["deal", "log"] {
        let data = data(&sandbox.run(&format!("view deal {other} --set-b left-ms=400 -o -")).expect(0));
        // After the two openings, their landings and two more starts, B's H3 now lands first.
        assert_eq!(data["entries"][0]["difference"]["seq"], 6);
        assert_eq!(data["about"]["notices"][0], "Settings differ: left-ms: 700 -> 400");
    }
}

#[test]
fn an_unreadable_game_is_listed_in_its_place() {
    let run = pipe("view -o -", format!("{CHECKERS}\n[GameType \"0\"]\n1. 32-28 *\n\n{CHECKERS}"));
    let data = data(&run.expect(2));
    assert_eq!(numbers(&data), [[Some(1)], [Some(2)], [Some(3)]]);
    assert!(data["entries"][1]["games"][0]["problem"].as_str().unwrap().starts_with("Not judged: "));
    assert_eq!(data["about"]["notices"][0], "1 game of <stdin> could not be read; the list says why.");
}

/// Each playable move of a game's comments, after the moves that lead to it: the number of plies of the main
/// line, and then those of the side lines.
fn comment_moves(pdn: &str) -> Vec<String> {
    fn route(lines: &Value, index: usize, ply: usize) -> String {
        if index == 0 {
            return ply.to_string();
        }
        let [parent, after] = ["parent", "after"].map(|key| lines[index][key].as_u64().unwrap() as usize);
        let moves = lines[index]["items"].as_array().unwrap().iter().filter_map(Value::as_str);
        let own = moves.take(ply.saturating_sub(after));
        own.fold(route(lines, parent, ply.min(after)), |before, own| format!("{before} {own}"))
    }
    let lines = &data(&page_of(pdn))["films"][0]["study"]["lines"];
    let words = lines[0]["items"].as_array().unwrap().iter().filter_map(Value::as_array).flatten();
    let place = |word: &Value| Some((word[1].as_u64()? as usize, word[2].as_u64()? as usize));
    words.filter_map(place).map(|(line, ply)| route(lines, line, ply)).collect()
}

#[test]
fn a_run_in_a_comment_starts_where_its_words_say() {
    // Red's 9-14, 9-13 and 8-11 are legal after 23-19, and after each of White's other replies but 22-18.
    for (comment, expected) in [
        ("if 22-17, then 9-14", &["1 22-17", "1 22-17 9-14"][..]),
        ("22-17 is met by 9-14", &["1 22-17", "1 22-17 9-14"]),
        ("if 22-17 then Red plays 9-14 or 8-11", &["1 22-17", "1 22-17 9-14", "1 22-17 8-11"]),
        ("if 22-17 then 9-14; if 24-20 then 8-11", &["1 22-17", "1 22-17 9-14", "1 24-20", "1 24-20 8-11"]),
        (
            "22-17, 9-14 (8-11 is even) 25-22",
            &["1 22-17", "1 22-17 9-14", "1 22-17 8-11", "1 22-17 9-14 25-22"],
        ),
        ("22-17 (best), 24-20 (fair)", &["1 22-17", "1 24-20"]),
        ("22-17 is good. 24-20 is not", &["1 22-17", "1 24-20"]),
        ("then 9-14", &["2 9-14"]),
        ("2. 9-14 22-17 3. 5-9", &["2 9-14", "2 9-14 22-17", "2 9-14 22-17 5-9"]),
        // The later move is legal after both 22-17 and 23-19.
        ("22-17 is good. 9-14 is the usual reply", &["1 22-17"]),
        ("22-17 is goed, daarna 9-14", &["1 22-17"]),
        // These start from a position that is not known.
        ("if 22-15, then 9-14 or 8-11", &[]),
        ("Not22-17? 9-14", &[]),
        ("Red brings up two men, and then 9-14", &[]),
        ("threatening 22-17", &[]),
        ("The score was 22-17", &[]),
        ("as in another game with 7. 9-14", &[]),
    ] {
        assert_eq!(comment_moves(&format!("1. 11-15 23-19 {{{comment}}} *")), expected, "{comment}");
    }
}

/// The first move's number in half moves, the side in the first column, and the items of each line.
fn sheet(page: &str) -> (u64, String, Vec<String>) {
    let study = &data(page)["films"][0]["study"];
    let items =
        study["lines"].as_array().unwrap().iter().map(|line| line["items"].to_string().replace('"', ""));
    (
        study["lines"][0]["first"].as_u64().unwrap(),
        study["sides"][0].as_str().unwrap().to_owned(),
        items.collect(),
    )
}

/// The sheet of a PDN file, and that of the log recorded from it.
fn sheets(pdn: &str) -> [(u64, String, Vec<String>); 2] {
    let sandbox = Sandbox::new();
    sandbox.write("game.pdn", pdn).run("record game.pdn -o game.replay").expect(0);
    ["game.pdn", "game.replay"].map(|file| sheet(&sandbox.run(&format!("view {file} -o -")).expect(0)))
}

#[test]
fn an_illegal_move_is_spelled_as_in_its_file() {
    for (pdn, in_file, in_log) in [
        ("1. 9-18 22-15 *", &["[9-18,22-15]"][..], &["[9-18,22x15]"][..]),
        ("1. 5x14 *", &["[5x14]"], &["[5x14]"]),
        ("1. 9x18 *", &["[9x18]"], &["[9-18]"]),
        ("1. 11-15 22-18 2. 15x24 *", &["[11-15,22-18,15x24]"], &["[11-15,22-18,15x24]"]),
        ("1. 11-15 22-18 2. 15-24 *", &["[11-15,22-18,15-24]"], &["[11-15,22-18,15x24]"]),
        ("1. 9-13 (1. 9-18 22-15) *", &["[9-13,1]", "[9-18,[22-15]]"], &["[9-13,1]", "[9-18,[22x15]]"]),
        ("[GameType \"25\"] 1. c3:e5 *", &["[c3:e5]"], &["[c3-e5]"]),
    ] {
        assert_eq!(sheets(pdn).map(|(_, _, lines)| lines), [in_file, in_log], "{pdn}");
    }
}

#[test]
fn moves_have_the_numbers_of_their_file() {
    const RED: &str = "Red (PDN's Black)";
    let (english, international) = ("[FEN \"W:W30:B1\"]", "[GameType \"20\"][FEN \"B:W46:B5\"]");
    for (tags, moves, in_file, in_log) in [
        (english, "1. 30-26 1-6 2. 26-22", (0, "White"), (0, "White")),
        (english, "20... 30-26 21. 1-6 26-22", (39, RED), (39, RED)),
        (english, "20. 30-26 21. 1-6 26-22", (39, RED), (39, RED)),
        (international, "45... 5-10 46. 46-41", (89, "White"), (89, "White")),
        ("[FEN \"B:W30:B1:F12\"]", "1-6 30-26", (22, RED), (22, RED)),
        // A log keeps neither the first move's column nor a number that follows no FEN.
        (english, "1... 30-26 2. 1-6", (1, RED), (0, "White")),
        (english, "20. 30-26 1-6 21. 26-22", (38, "White"), (39, RED)),
        (international, "1. 5-10 46-41 2. 10-14", (0, "Black"), (1, "White")),
        ("[Event \"Late\"]", "5. 11-15 23-19", (8, RED), (0, RED)),
    ] {
        let found = sheets(&format!("{tags}\n{moves} *\n"));
        assert_eq!(
            found.each_ref().map(|(first, side, _)| (*first, side.as_str())),
            [in_file, in_log],
            "{moves}"
        );
    }
}

#[test]
fn a_game_keeps_its_first_warnings_and_counts_the_rest() {
    let variations = "(1. 9-18) ".repeat(23);
    let data = data(&page_of(format!("{CHECKERS}\n[Event \"Slips\"]\n1. 9-13 {variations}*\n")));
    assert_eq!(data["entries"][0]["games"][0]["warnings"], Value::Null);
    let warnings = data["entries"][1]["games"][0]["warnings"].as_array().unwrap();
    let first = warnings[0].as_str().unwrap();
    assert!(first.starts_with("in a variation, 9-18 is illegal") && first.ends_with("(line 6)"), "{first}");
    assert_eq!(warnings[20..], ["3 more warnings; `check --format json` lists all"]);
}

#[test]
fn a_log_is_shown_up_to_an_event_that_cannot_happen() {
    let log = pipe("replay --format json", PILE).expect(0).replacen("\"card\":2", "\"card\":9", 1);
    let data = data(&pipe("view -o -", log).expect(2));
    assert_eq!(data["films"][0]["frames"].as_array().unwrap().len(), 3);
    assert_eq!(
        data["phrases"][2]["text"],
        "this card_played cannot happen: B does not hold 9 at the front of the hand"
    );
    assert!(data["about"]["notices"][0].as_str().unwrap().contains("could not be read to its end"));
}

#[test]
fn a_million_cards_are_shown_by_their_ends() {
    let page = page_of(format!("3\n{}0\n2 3 0\n", "1 ".repeat(1_000_000)));
    let film = &data(&page)["films"][0];
    assert!(page.len() < 150_000 && film["frames"][0].to_string().contains(" +999976 "));
    assert!(film["about"]["verdict"].as_str().unwrap().ends_with("… (`judge` prints it whole)"));
}

#[test]
fn too_many_equal_games_are_left_out_of_a_comparison_with_a_notice() {
    let sandbox = Sandbox::new();
    sandbox.write("a", SHORT_SPEED.repeat(5001)).write("b", SHORT_SPEED.repeat(5001) + SPEED);
    let run = sandbox.run("view a b -o -");
    assert!(run.err.contains("leaves out the 5001 equal games; --game"), "{}", run.err);
    let data = data(&run.expect(0));
    assert_eq!(numbers(&data), [[None, Some(5002)]]);
    assert!(data["about"]["notices"][0].as_str().unwrap().contains("5001 equal games"));
}

#[test]
fn a_refusal_says_why_and_keeps_the_old_page() {
    let sandbox = Sandbox::new();
    let endless = |moves: u64| format!("{moves}\n1 1 1 0\n1 2 1 0\n");
    sandbox
        .write("many", SHORT_SPEED.repeat(5001))
        .write("long", endless(50_000))
        .write("endless", endless(100_000_000));
    sandbox.write("pile", PILE).write("none", "0\n").write("page.html", "old");
    let refusals =
        ["many", "long", "endless", "none", "pile many", "pile --game 2", "page.html --rules pile"].map(
            |files| format!("$ view {files}\n{}", sandbox.run(&format!("view {files} -o page.html")).error()),
        );
    snapshot("viewer", "refusals", &refusals.join("\n"));
    assert_eq!(sandbox.text("page.html"), "old");
    assert_eq!(
        numbers(&data(&sandbox.run("view many --game 5000-5001 -o -").expect(0))),
        [[Some(5000)], [Some(5001)]]
    );
}
