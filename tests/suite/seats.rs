//! Showing a game as one seat saw it.

use tabletape::games::Speed;
use tabletape::{LiveGame, SeatView, Tape};

use crate::support::{Sandbox, edited, json_lines, pipe, project_text};
use crate::timed::{climb, play_climb};

/// B opens with its only card and wins. A opens with SQ, so nobody sees HJ and D9.
const SPEED: &str = "7 C3 C5 C7 C9 SQ HJ D9  1 DA";
/// Each player lays two cards, so nobody sees the last of each hand.
const PILE: &str = "4\n1 2 31111 0\n1 3 32222 0\n";
const OUTPUTS: [&str; 6] = [
    "replay",
    "replay --format json",
    "replay --format verdict",
    "replay --at 0",
    "replay --at-time 3 --format json",
    "view -o -",
];

#[test]
fn games_that_differ_only_in_hidden_cards_give_the_same_bytes() {
    for (game, other) in [(SPEED, edited(SPEED, "HJ D9", "S2 HK")), (PILE, edited(PILE, "32222", "1"))] {
        for (log, command) in
            ["", "g.replay", "g.jsonl"].into_iter().flat_map(|log| OUTPUTS.map(|command| (log, command)))
        {
            let shown = |game: &str, seat: &str| {
                let sandbox = Sandbox::new();
                sandbox
                    .pipe(&format!("record -o {}", if log.is_empty() { "-" } else { log }), game)
                    .expect(0);
                sandbox.pipe(&format!("{command} {log} {seat}"), game).expect(0)
            };
            assert_eq!(shown(game, "--as A"), shown(&other, "--as A"), "{command} {log}");
            if log.is_empty() && !command.contains("verdict") {
                assert_ne!(shown(game, ""), shown(&other, ""), "{command}");
            }
        }
    }
}

#[test]
fn a_card_is_known_from_when_it_is_dealt_to_a_row_or_named() {
    let log = json_lines(&pipe("replay --as b --format json", SPEED).expect(0));
    assert_eq!(log[0]["seen_by"], "b");
    assert_eq!(log[1]["setup"].to_string(), r#"{"a":["C3","C5","C7","C9","?","?","?"],"b":["DA"]}"#);
    assert_eq!(log[2]["event"]["action_started"]["card"], "SQ");
    // B took both ones, and they lie behind its card that nobody has seen.
    assert_eq!(pipe("replay --as A --format verdict", PILE).expect(0), "?\n? 1 1\n2 3\n");
}

#[test]
fn a_seats_log_is_refused_where_the_whole_game_is_needed() {
    let seen = pipe("replay --as A --format json", SPEED).expect(0);
    for command in ["judge", "verify", "replay --rerun", "record -o -", "shrink"] {
        pipe(command, &seen).expect_error("holds only what the seat A saw");
    }
    for flags in ["--format input", "--format scenario", "-o x.replay"] {
        pipe(&format!("replay --as A {flags}"), SPEED).expect_error("needs the whole game");
    }
}

#[test]
fn an_unknown_seat_is_told_the_seats() {
    for command in ["replay", "replay --format json", "view -o -"] {
        pipe(&format!("{command} --as C"), SPEED).expect_error("there is no seat `C`; the seats are A, B");
    }
    let club = project_text("examples/club.pdn");
    pipe("replay --as nobody", &club).expect_error("the seats are Red, White");
    assert_eq!(pipe("replay --as white", &club).expect(0), pipe("replay", &club).expect(0));
    let sandbox = Sandbox::new();
    play_climb(&sandbox, "--as C -o g.replay", "").expect_error("the seats are A, B");
    assert!(sandbox.names().is_empty());
}

#[test]
fn an_error_gives_nothing_away() {
    let log = pipe("replay --format json", SPEED).expect(0);
    let faulty = [
        format!("{SPEED}\n7 C3 C5 C7 C9 SQ HJ HJ  1 DA"),
        edited(&log, r#""card":"SQ""#, r#""card":"HJ""#),
        edited(&log, r#""HJ","#, r#""HJ",,"#),
        "HJ is in the deck".to_owned(),
    ];
    for (input, command) in
        faulty.iter().flat_map(|input| ["replay", "view -o -"].map(|command| (input, command)))
    {
        assert!(pipe(command, input).error().contains("HJ"), "{command}: {input}");
        let run = pipe(&format!("{command} --as B"), input);
        let data = run.out.split("{\"about\":").skip(1).collect::<String>();
        let shown = if command == "replay" { &run.out } else { &data };
        assert!(run.code == 2 && !shown.contains("HJ") && !run.err.contains("HJ"), "{command}: {}", run.err);
    }
}

#[test]
fn rules_without_a_view_of_a_state_still_show_the_events() {
    let large = format!("1\n{0}0\n{0}0\n", "7 ".repeat(10_001));
    pipe("replay --as A", &large).expect_error("gives no view of this game's state");
    assert!(pipe("replay --as A --format json", &large).expect(0).contains(r#""player":"A","card":7"#));
}

#[test]
fn each_seat_has_its_own_hand_and_no_unplayed_inputs() {
    let sandbox = Sandbox::new();
    let log = climb(&sandbox, "replay --as B --format json", "12 40 71 55 | 77777 A").expect(0);
    let cards: Vec<_> =
        json_lines(&log)[2..6].iter().map(|line| line["event"]["dealt"]["card"].to_string()).collect();
    assert_eq!(cards, [r#""?""#, "40", r#""?""#, "55"]);
    assert!(!log.contains("77777"));
}

#[test]
fn play_shows_one_seat_and_records_the_whole_game() {
    let sandbox = Sandbox::new();
    let answers =
        play_climb(&sandbox, "--as A -o g.replay", "board\nmoves\nC\n@5 A\n@9 B\nundo\nboard\n").expect(0);
    let expected = "  A: 12 71 | B: ? ? | laid: |\nlegal moves: A\nillegal: `C` is not a legal move; legal moves: A\n\
        ok 5 @5 A\nok 6 @9 ?\nillegal: what a seat has seen cannot be taken back\n  A: 71 | B: ? | laid: 12 40 |\n";
    assert_eq!(answers, expected);
    assert!(climb(&sandbox, "replay g.replay", "").expect(0).contains("B is dealt 55"));
}

#[test]
fn a_server_gets_each_event_once_for_each_client() {
    let deal = Tape::from_bytes("deal", SPEED).unwrap().games::<Speed>().unwrap().remove(0);
    let mut live = LiveGame::<Speed>::new(deal.setup, Default::default());
    let (start, mut view) = (live.branch(), SeatView::new(&live, "A").unwrap());
    live.step();
    let mut sent = view.catch_up(&live).unwrap();
    live.finish();
    sent.extend(view.catch_up(&live).unwrap());
    assert_eq!(sent, live.events());
    assert!(!format!("{:?} {:?}", view.setup(), view.state().unwrap()).contains("HJ"));
    assert!(view.catch_up(&start).is_err());
}
