//! Nim, as a game from outside the crate: take stones from one heap, and the last stone wins.
//!
//! A game is one line: the heaps, `|`, then each move as a heap's number and how many it loses.
//!
//! ```text
//! echo "2 3 | 1 2  2 3" | cargo run --example nim -- replay
//! ```

use std::process::ExitCode;

use serde::{Deserialize, Serialize};
use tabletape::games::Player;
use tabletape::{Context, Draw, Entry, Fault, Game, Misfit, Narrate, Never, Notated, Notation};
use tabletape::{Reducer, Rules, Scanner, Time, Workbench};

struct Nim;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Take {
    heap: u8,
    stones: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Event {
    Taken { player: Player, take: Take },
    Refused { player: Player, take: Take },
    Ended { winner: Option<Player> },
}

#[derive(Clone, Debug, PartialEq)]
struct State {
    heaps: Vec<u8>,
    to_move: Player,
    winner: Option<Player>,
}

impl State {
    fn allows(&self, Take { heap, stones }: Take) -> bool {
        let size = self.heaps.get(usize::from(heap).wrapping_sub(1));
        size.is_some_and(|&size| (1..=size).contains(&stones))
    }
}

impl Rules for Nim {
    const NAME: &'static str = "nim";

    type Settings = ();
    type Setup = Vec<u8>;
    type Notes = ();
    type Input = Take;
    type Event = Event;
    type State = State;
    type Wakeup = Never;

    fn initial_state(heaps: &Vec<u8>, (): &()) -> State {
        State { heaps: heaps.clone(), to_move: Player::A, winner: None }
    }

    fn apply(state: &mut State, _time: Time, event: &Event) -> Result<(), Misfit> {
        match *event {
            Event::Taken { take, .. } if !state.allows(take) => return Err(Misfit::new("no such stones")),
            Event::Taken { player, take } => {
                state.heaps[usize::from(take.heap) - 1] -= take.stones;
                state.to_move = player.other();
            }
            Event::Refused { .. } => {}
            Event::Ended { winner } => state.winner = winner,
        }
        Ok(())
    }

    fn is_end(event: &Event) -> bool {
        matches!(event, Event::Ended { .. })
    }

    fn start(context: &mut Context<'_, Nim, impl Reducer<Nim>>) {
        context.request_input(Time::TURN);
    }

    fn play(context: &mut Context<'_, Nim, impl Reducer<Nim>>, &take: &Take) {
        let player = context.state().to_move;
        if !context.state().allows(take) {
            context.emit(Event::Refused { player, take });
            return context.emit(Event::Ended { winner: Some(player.other()) });
        }
        context.emit(Event::Taken { player, take });
        if context.state().heaps.iter().all(|&size| size == 0) {
            context.emit(Event::Ended { winner: Some(player) });
        } else {
            context.request_input(Time::TURN);
        }
    }

    fn out_of_inputs(context: &mut Context<'_, Nim, impl Reducer<Nim>>) {
        context.emit(Event::Ended { winner: None });
    }

    fn recover_inputs(instant: &[Event], inputs: &mut Vec<Take>) {
        if let [Event::Taken { take, .. } | Event::Refused { take, .. }, ..] = instant {
            inputs.push(*take);
        }
    }

    fn to_move(state: &State) -> Option<String> {
        Some(state.to_move.to_string())
    }

    fn legal_inputs(state: &State) -> Option<Vec<Take>> {
        let takes = |(heap, &size): (u8, &u8)| (1..=size).map(move |stones| Take { heap, stones });
        Some((1..=u8::MAX).zip(&state.heaps).flat_map(takes).collect())
    }
}

impl Narrate for Nim {
    fn verdict(state: &State, out: &mut String) {
        out.push_str(&state.winner.map_or("Undecided\n".to_owned(), |winner| format!("{winner} wins\n")));
    }

    fn describe_state(state: &State, out: &mut String) {
        out.push_str(&format!("  Heaps: {:?}\n", state.heaps));
    }

    fn describe_event(event: &Event, _state: &State) -> String {
        match event {
            Event::Taken { player, take } => {
                format!("{player} takes {} from heap {}", take.stones, take.heap)
            }
            Event::Refused { player, .. } => format!("{player} asks for stones that are not there"),
            Event::Ended { .. } => "the game ends".to_owned(),
        }
    }
}

impl Notation<Nim> for Nim {
    fn read(&self, scanner: &mut Scanner<'_>) -> Result<Entry<Nim>, Fault> {
        let mut game = Game::<Nim>::new(Vec::new(), Vec::new());
        while scanner.byte_at(scanner.after_blanks(scanner.offset(), true)) != Some(b'|') {
            game.setup.push(scanner.number("a heap's size", 1..=255)? as u8);
        }
        scanner.word();
        while !scanner.at_line_end() {
            let heap = scanner.number("a heap's number", 0..=255)? as u8;
            game.inputs.push(Take { heap, stones: scanner.number("a number of stones", 0..=255)? as u8 });
        }
        Ok(Entry::Game(game))
    }

    fn write(&self, game: &Game<Nim>, out: &mut String) -> Result<(), String> {
        out.extend(game.setup.iter().map(|size| format!("{size} ")));
        out.push('|');
        out.extend(game.inputs.iter().map(|take| format!("  {} {}", take.heap, take.stones)));
        out.push('\n');
        Ok(())
    }
}

impl Notated for Nim {
    const CONTEST: &'static dyn Notation<Nim> = &Nim;
    const HELP: &'static str = "Take stones from one heap, and the last stone wins.";
    const EXAMPLE: &'static str = "2 3 | 1 2  2 3";
}

impl Workbench for Nim {}
impl Draw for Nim {}

fn main() -> ExitCode {
    tabletape::cli::main::<(Nim,)>("nim")
}

#[test]
fn nim_keeps_the_kernels_promises() {
    tabletape::testing::assert_conforms::<Nim>("2 3 | 1 2  2 3\n4 | 1 5  1 1\n7 |");
    tabletape::testing::assert_no_bugs::<Nim>();
}

#[test]
fn the_last_stone_wins() {
    assert!(tabletape::testing::story::<Nim>("2 3 | 1 2  2 3").ends_with("Verdict: B wins\n"));
    tabletape::testing::assert_golden::<Nim>("2 3 | 1 2  2 3", "examples/nim.jsonl");
}

#[test]
fn every_scenario_gives_its_snapshot() {
    tabletape::testing::assert_scenarios::<Nim>("examples/nim-scenarios");
}
