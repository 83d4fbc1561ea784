//! The `shrink` command.

use crate::support::{Sandbox, project_text};

fn deals() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("deals.in", sandbox.run("gen speed --uniform --count 40").expect(0));
    sandbox
}

fn cards(scenario: &str) -> usize {
    let words = scenario.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace);
    words.filter(|word| word.starts_with(['C', 'D', 'H', 'S'])).count()
}

#[test]
fn a_full_deal_becomes_a_scenario_that_still_passes_the_filter() {
    let sandbox = deals();
    sandbox.run("record deals.in --set draw-ms=250 -o deals.replay").expect(0);
    sandbox.run("shrink deals.replay --event action_aborted -o small.in").expect(0);
    let scenario = sandbox.text("small.in");
    assert!(scenario.starts_with("# set: draw-ms=250\n# expect: ") && cards(&scenario) <= 6, "{scenario}");
    assert_eq!(sandbox.run("find small.in --event action_aborted --count").expect(0), "1\n");
    sandbox.run("test small.in --accept").expect(0);
}

#[test]
fn a_setting_still_changes_the_verdict_of_the_small_game() {
    let sandbox = deals();
    let scenario = sandbox.run("shrink deals.in --set-b return-ms=100").expect(0);
    assert!(cards(&scenario) <= 10, "{scenario}");
    assert_ne!(
        sandbox.pipe("judge", &scenario).expect(0),
        sandbox.pipe("judge --set return-ms=100", &scenario).expect(0)
    );
}

#[test]
fn without_a_game_that_passes_nothing_is_written() {
    let sandbox = deals();
    sandbox.run("shrink deals.in --verdict nobody -o small.in").expect(1);
    sandbox.run("shrink deals.in --event no_such").expect_error("--event");
    assert_eq!(sandbox.names(), ["deals.in"]);
}

#[test]
fn only_the_tags_that_a_filter_needs_are_kept() {
    let sandbox = Sandbox::new();
    sandbox.write("club.pdn", project_text("examples/club.pdn"));
    sandbox.write(
        "one.pdn",
        "[Event \"Cup\"]\n[Black \"Ada\"]\n[White \"Bo\"]\n1. 11-15 {sharp} 22-18 2. 15x22 25x18 *",
    );
    // One man jumps another, and nothing less has a capture.
    let bare = sandbox.run("shrink club.pdn --event captured").expect(0);
    assert!(bare.starts_with("# expect: All moves valid\n1 1\n") && bare.lines().count() == 7, "{bare}");
    let tagged = sandbox.run("shrink one.pdn --event captured --player ada").expect(0);
    assert!(!tagged.contains("Cup") && !tagged.contains("sharp"), "{tagged}");
    assert_eq!(sandbox.pipe("find --event captured --player ada --count", tagged).expect(0), "1\n");
}

#[test]
fn rules_without_text_get_a_scenario_of_inputs_alone() {
    let sandbox = Sandbox::new();
    let pig = |arguments: &str| sandbox.run_example("pig", "", arguments, "");
    pig("bots game.replay").expect(0);
    pig("shrink game.replay --event held -o hold.in").expect_error("name it .jsonl");
    pig("shrink game.replay --event held -o hold.jsonl").expect(0);
    let scenario = sandbox.text("hold.jsonl");
    assert!(scenario.contains(r#""unplayed":["hold"]"#) && !scenario.contains("event"), "{scenario}");
    assert!(pig("replay hold.jsonl").expect(0).contains("Ada holds"));
    assert!(pig("test hold.jsonl").expect(1).contains("it has no snapshot hold.jsonl.snap"));
    pig("test hold.jsonl --accept").expect(0);
    assert!(sandbox.text("hold.jsonl.snap").contains("1 held\n"));

    sandbox.write("whole.jsonl", pig("replay game.replay --format scenario").expect(0));
    pig("diff game.replay whole.jsonl").expect(0);
}

#[test]
fn a_deal_of_pile_shrinks_whatever_its_hands_and_values() {
    let shrunk = |case: &str, deal: &str| {
        let scenario = Sandbox::new().pipe(&format!("shrink --rules pile --case {case}"), deal).expect(0);
        let lines = scenario.lines().filter(|line| !line.starts_with('#')).skip(1);
        let cards = lines.flat_map(str::split_whitespace).map(|card| card.parse().unwrap());
        let mut cards: Vec<u32> = cards.filter(|&card| card > 0).collect();
        cards.sort_unstable();
        cards
    };
    assert_eq!(shrunk("unequal_hands", "50\n1 2 3 4 5 6 7 8 9 1 2 3 0\n4 8 7 6 5 4 3 0\n"), [1, 1, 1]);
    assert_eq!(shrunk("value_over_9", "50\n65001 65002 65003 0\n65004 65005 65006 0\n"), [1, 10]);
}
