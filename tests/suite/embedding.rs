//! The calls for a program that embeds tabletape, held to what the commands print.

use tabletape::games::{BuiltIn, Checkers, Draughts, Pile, Speed};
use tabletape::{LogFormat, Tape, Target, convert, guess_rules, overview, page, page_of_two, story};

use crate::support::{Sandbox, TEXT_BLOCK, project_text};

/// A legal game, one that cannot be read, and one with an illegal move.
const MIXED: &str = "[Black \"Ada\"]\n[White \"Bo\"]\n1. 11-15 22-18 *\n\n[FEN \"B:W9:B9\"]\n1. 9-13 *\n\n[Event \"Cup\"]\n1. 11-15 22-18\n2. 9-13 *\n";

fn tape(name: &str, text: &str) -> Tape {
    Tape::from_bytes(name, text).unwrap()
}

fn holding(name: &str, text: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(name, text);
    sandbox
}

#[test]
fn one_late_game_of_another_variant_makes_a_long_text_draughts() {
    let english = "[GameType \"21\"]\n1. 11-15 *\n\n".repeat(TEXT_BLOCK / 10);
    assert_eq!(guess_rules::<BuiltIn>(&mut tape("a", &english)).unwrap(), "checkers");
    let mut mixed = tape("a", &format!("{english}[GameType \"20\"]\n1. 32-28 *\n"));
    assert_eq!(guess_rules::<BuiltIn>(&mut mixed).unwrap(), "draughts");
    assert_eq!(overview::<Draughts>(mixed).games.len(), TEXT_BLOCK / 10 + 1);
}

#[test]
fn an_overview_has_the_verdicts_of_judge_and_the_place_of_each_fault() {
    let found = overview::<Checkers>(tape("a.pdn", MIXED));
    let verdicts: String = found.games.iter().map(|game| game.verdict.as_str()).collect();
    assert_eq!(verdicts, holding("a.pdn", MIXED).run("judge a.pdn").expect(2));
    assert_eq!(found.games.iter().map(|game| game.is_readable).collect::<Vec<_>>(), [true, false, true]);
    assert_eq!(found.games[2].tags, [("Event".to_owned(), "Cup".to_owned())]);
    let failures = found.problems.iter().filter(|problem| problem.is_failure());
    let places: Vec<_> = failures.map(|problem| (problem.game().unwrap(), problem.line().unwrap())).collect();
    assert_eq!(places, [(2, 5), (3, 10)]);
}

#[test]
fn an_overview_keeps_the_games_before_a_fault_that_ends_the_file() {
    let found = overview::<Speed>(tape("a", "1 C2 1 D2\n1 C2 1 ZZ\n"));
    assert_eq!(found.games[0].verdict, "B wins.\n");
    let Some(tabletape::Error::Malformed(problem)) = found.error else { panic!("{found:?}") };
    assert_eq!((problem.line(), problem.column()), (Some(2), Some(8)));
}

#[test]
fn a_story_and_a_page_are_those_of_the_commands() {
    let sandbox = holding("a.pdn", MIXED);
    let told = story::<Checkers>(tape("a.pdn", MIXED), Some(3)).unwrap();
    assert_eq!(told, sandbox.run("replay a.pdn --game 3").expect(0));
    let html = page::<Checkers>(tape("a.pdn", MIXED), Some(3)).unwrap();
    assert!(html == sandbox.run("view a.pdn --game 3 -o -").expect(0));
}

#[test]
fn a_page_of_no_games_is_refused_with_the_fault() {
    let refusal = page::<Speed>(tape("a", "1 C2 1 ZZ\n"), None).unwrap_err();
    assert!(refusal.to_string().starts_with("a:1:8: "), "{refusal}");
}

#[test]
fn a_changed_setting_gives_the_page_of_set_b() {
    let deal = project_text("examples/deal.in");
    let changed = |change| tape("a.in", &deal).rerun_changing(&[change]);
    let html = page_of_two::<Speed>(tape("a.in", &deal), changed("left-ms=600").unwrap(), None).unwrap();
    assert!(html == holding("a.in", &deal).run("view a.in a.in --set-b left-ms=600 -o -").expect(0));
    assert!(changed("left-ms").is_err());
    let refusal = story::<Speed>(changed("up-ms=1").unwrap(), None).unwrap_err();
    assert!(refusal.to_string().contains("no setting `up-ms`"), "{refusal}");
}

#[test]
fn conversions_are_those_of_the_commands() {
    let sandbox = holding("a.pdn", MIXED);
    for (target, extension, command) in [
        (Target::Log(LogFormat::Binary), "replay", "record"),
        (Target::Log(LogFormat::Jsonl), "jsonl", "record"),
        (Target::Archive, "pdn", "replay --format pdn"),
        (Target::Scenario, "pdn", "replay --format scenario"),
    ] {
        let made = convert::<Checkers>(tape("a.pdn", MIXED), target).unwrap();
        sandbox.run(&format!("{command} a.pdn --skip-unreadable -o b.{extension}")).expect(0);
        assert_eq!((made.bytes, made.extension), (sandbox.read(&format!("b.{extension}")), extension));
        assert!(matches!(&made.left_out[..], [line] if line.starts_with("game 2")), "{:?}", made.left_out);
    }
    assert!(convert::<Pile>(tape("a", "2\n4 9 0\n4 8 0\n"), Target::Archive).is_err());
}

#[test]
fn a_named_encoding_and_variant_replace_the_guesses() {
    let read = |encoding, variant| {
        Tape::from_bytes_as("a", b"[Event \"\xE9\"]\n1. 32-28 *\n", Some(encoding), Some(variant))
            .map(|tape| overview::<Draughts>(tape).games.remove(0))
    };
    let [english, other] = [read("koi8-r", "english").unwrap(), read("latin1", "international").unwrap()];
    assert_eq!([english.tags[0].1.as_str(), other.tags[0].1.as_str()], ["И", "é"]);
    assert_ne!(english.verdict, other.verdict);
    assert!(read("morse", "english").is_err());
}
