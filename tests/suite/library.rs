//! What a rule author relies on.

use std::panic::{UnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU8, Ordering};

use serde::{Deserialize, Serialize};
use tabletape::games::Speed;
use tabletape::{
    Context, Entry, Fault, Game, Misfit, Narrate, Never, Notated, Notation, Reducer, Rules, Scanner, Time,
    testing,
};

use crate::support::{Sandbox, project_text};

fn complaint(check: impl FnOnce() + UnwindSafe) -> String {
    *catch_unwind(check).unwrap_err().downcast::<String>().unwrap()
}

/// Rules with a bug. The setup, one of the constants below, chooses which.
struct Faulty;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Event {
    Rolled { value: u8 },
    Ended {},
}

const RANDOM: u8 = 1;
const ENDLESS: u8 = 2;
const FORGETFUL: u8 = 3;
const RESTLESS: u8 = 4;

impl Rules for Faulty {
    const NAME: &'static str = "faulty";
    type Settings = ();
    type Setup = u8;
    type Notes = ();
    type Input = u8;
    type Event = Event;
    type State = u8;
    type Wakeup = Never;

    fn initial_state(fault: &u8, (): &()) -> u8 {
        *fault
    }

    fn apply(_state: &mut u8, _time: Time, _event: &Event) -> Result<(), Misfit> {
        Ok(())
    }

    fn is_end(event: &Event) -> bool {
        matches!(event, Event::Ended {})
    }

    fn start(context: &mut Context<'_, Faulty, impl Reducer<Faulty>>) {
        context.request_input(Time::TURN);
    }

    fn play(context: &mut Context<'_, Faulty, impl Reducer<Faulty>>, &input: &u8) {
        static ROLLS: AtomicU8 = AtomicU8::new(0);
        let value = match *context.state() {
            RANDOM => ROLLS.fetch_add(1, Ordering::Relaxed),
            FORGETFUL => 0,
            _ => input,
        };
        context.emit(Event::Rolled { value });
        if *context.state() != ENDLESS {
            context.emit(Event::Ended {});
        }
        if *context.state() == RESTLESS {
            context.emit(Event::Rolled { value });
        }
    }

    fn recover_inputs(instant: &[Event], inputs: &mut Vec<u8>) {
        if let [Event::Rolled { value }, ..] = instant {
            inputs.push(*value);
        }
    }
}

impl Narrate for Faulty {
    fn verdict(_state: &u8, _out: &mut String) {}

    fn describe_state(_state: &u8, _out: &mut String) {}

    fn describe_event(event: &Event, _state: &u8) -> String {
        format!("{event:?}")
    }
}

impl Notation<Faulty> for Faulty {
    fn read(&self, scanner: &mut Scanner<'_>) -> Result<Entry<Faulty>, Fault> {
        Ok(Entry::Game(Game::new(
            scanner.number("a fault", 0..=4)? as u8,
            vec![scanner.number("an input", 0..=9)? as u8],
        )))
    }

    fn write(&self, _game: &Game<Faulty>, _out: &mut String) -> Result<(), String> {
        Err("not needed".to_owned())
    }
}

impl Notated for Faulty {
    const CONTEST: &'static dyn Notation<Faulty> = &Faulty;
}

#[test]
fn the_conformance_check_names_the_broken_promise() {
    testing::assert_conforms::<Faulty>("0 7");
    for (fault, expected) in [
        (RANDOM, "is not deterministic"),
        (ENDLESS, "no wake-up or input is due"),
        (FORGETFUL, "recover_inputs"),
        (RESTLESS, "has already ended"),
    ] {
        let complaint = complaint(|| testing::assert_conforms::<Faulty>(&format!("{fault} 7")));
        assert!(complaint.contains(expected), "{complaint}");
    }
}

#[test]
fn a_wrong_golden_replay_fails_with_a_diff() {
    let sandbox = Sandbox::new();
    sandbox.pipe("record -o golden.replay", "1 C2 1 D2").expect(0);
    let path = sandbox.path("golden.replay");
    let complaint = complaint(|| testing::assert_golden::<Speed>("1 S2 1 D2", path));
    assert!(complaint.contains("card: C2 -> S2") && complaint.contains("B wins. -> A wins."), "{complaint}");
}

/// The example is compiled and tested, so code that is copied from it is known to work.
#[test]
fn the_tutorials_code_is_the_examples() {
    let (tutorial, example) = (
        project_text("docs/new-game.md"),
        ["nim", "pig", "climb", "upgrade"].map(|name| project_text(&format!("examples/{name}.rs"))).concat(),
    );
    let blocks: Vec<&str> =
        tutorial.split("```rust\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(blocks.len() > 3);
    for block in blocks {
        assert!(example.contains(block), "not in the example:\n{block}");
    }
}
