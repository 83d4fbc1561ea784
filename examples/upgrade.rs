//! Version 2 of a tiny game, which still reads what version 1 recorded.
//!
//! A game is one line of numbers, and each is added to a total. Version 1 did not put that total in
//! its events.
//!
//! ```text
//! cargo run --example upgrade -- replay examples/tally-v1.replay
//! ```

use std::process::ExitCode;

use serde::{Deserialize, Serialize};
use tabletape::{Context, Draw, Entry, Fault, Game, Misfit, Narrate, Never, Notated, Notation};
use tabletape::{Reducer, Rules, Scanner, Time, Upgrade, Workbench};

struct Tally;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Event {
    Added { points: u8, total: u32 },
    Ended { total: u32 },
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum EventV1 {
    Added { points: u8 },
    Ended {},
}

impl Rules for Tally {
    const NAME: &'static str = "tally";
    const VERSION: u32 = 2;

    fn upgrade(version: u32, upgrade: &mut impl Upgrade<Tally>) {
        if version == 1 {
            upgrade.events(|old: EventV1, &before| match old {
                EventV1::Added { points } => Event::Added { points, total: sum(before, points) },
                EventV1::Ended {} => Event::Ended { total: before },
            });
        }
    }

    type Settings = ();
    type Setup = ();
    type Notes = ();
    type Input = u8;
    type Event = Event;
    type State = u32;
    type Wakeup = Never;

    fn initial_state((): &(), (): &()) -> u32 {
        0
    }

    fn apply(state: &mut u32, _time: Time, event: &Event) -> Result<(), Misfit> {
        let (Event::Added { total, .. } | Event::Ended { total }) = *event;
        *state = total;
        Ok(())
    }

    fn is_end(event: &Event) -> bool {
        matches!(event, Event::Ended { .. })
    }

    fn start(context: &mut Context<'_, Tally, impl Reducer<Tally>>) {
        context.request_input(Time::TURN);
    }

    fn play(context: &mut Context<'_, Tally, impl Reducer<Tally>>, &points: &u8) {
        context.emit(Event::Added { points, total: sum(*context.state(), points) });
        context.request_input(Time::TURN);
    }

    fn out_of_inputs(context: &mut Context<'_, Tally, impl Reducer<Tally>>) {
        context.emit(Event::Ended { total: *context.state() });
    }

    fn recover_inputs(instant: &[Event], inputs: &mut Vec<u8>) {
        if let [Event::Added { points, .. }, ..] = instant {
            inputs.push(*points);
        }
    }
}

fn sum(total: u32, points: u8) -> u32 {
    total.saturating_add(points.into())
}

impl Narrate for Tally {
    fn verdict(total: &u32, out: &mut String) {
        out.push_str(&format!("{total}\n"));
    }

    fn describe_state(total: &u32, out: &mut String) {
        out.push_str(&format!("  Total: {total}\n"));
    }

    fn describe_event(event: &Event, _total: &u32) -> String {
        match event {
            Event::Added { points, total } => format!("{points} more make {total}"),
            Event::Ended { .. } => "the game ends".to_owned(),
        }
    }
}

impl Notation<Tally> for Tally {
    fn read(&self, scanner: &mut Scanner<'_>) -> Result<Entry<Tally>, Fault> {
        let mut inputs = Vec::new();
        while !scanner.at_line_end() {
            inputs.push(scanner.number("a number of points", 0..=255)? as u8);
        }
        Ok(Entry::Game(Game::new((), inputs)))
    }

    fn write(&self, game: &Game<Tally>, out: &mut String) -> Result<(), String> {
        if game.inputs.is_empty() {
            return Err("a game with no numbers has no line".to_owned());
        }
        let words: Vec<String> = game.inputs.iter().map(u8::to_string).collect();
        out.push_str(&(words.join(" ") + "\n"));
        Ok(())
    }
}

impl Notated for Tally {
    const CONTEST: &'static dyn Notation<Tally> = &Tally;
}

impl Workbench for Tally {}
impl Draw for Tally {}

fn main() -> ExitCode {
    tabletape::cli::main::<(Tally,)>("tally")
}

#[test]
fn tally_keeps_the_kernels_promises() {
    tabletape::testing::assert_conforms::<Tally>("3 4\n5");
}

#[test]
fn logs_of_version_1_give_todays_events() {
    for old_log in ["examples/tally-v1.replay", "examples/tally-v1.jsonl"] {
        tabletape::testing::assert_golden::<Tally>("3 4\n5", old_log);
    }
}
