//! A game of adding numbers up to 20, with the flaw that the variable `FLAW` names. Each flaw shows when 7 is
//! played, so a test can record under sound rules and then change them.

use std::process::ExitCode;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use tabletape::{Context, Draw, Entry, Fault, Game, Misfit, Narrate, Notated, Notation, Priority, Random};
use tabletape::{Reducer, Rules, Scanner, Time, Workbench};

struct Sum;

static FLAW: LazyLock<String> = LazyLock::new(|| std::env::var("FLAW").unwrap_or_default());

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Event {
    Added { number: u8 },
    Refused { number: u8 },
    Ended {},
}

fn shows(flaw: &str, number: u8) -> bool {
    *FLAW == flaw && number == 7
}

impl Rules for Sum {
    const NAME: &'static str = "sum";

    type Settings = ();
    type Setup = ();
    type Notes = ();
    type Input = u8;
    type Event = Event;
    type State = u32;
    type Wakeup = Time;

    fn initial_state((): &(), (): &()) -> u32 {
        0
    }

    fn apply(total: &mut u32, _time: Time, event: &Event) -> Result<(), Misfit> {
        if let Event::Added { number } = *event {
            assert!(!shows("apply", number), "seven is unlucky");
            if shows("stricter", number) {
                return Err(Misfit::new("seven is not allowed"));
            }
            *total += if shows("invariant", number) { 700 } else { number.into() };
        }
        Ok(())
    }

    fn is_end(event: &Event) -> bool {
        matches!(event, Event::Ended {})
    }

    fn start(context: &mut Context<'_, Sum, impl Reducer<Sum>>) {
        context.request_input(Time::TURN);
    }

    fn wake(context: &mut Context<'_, Sum, impl Reducer<Sum>>, delay: Time) {
        context.schedule(delay, Priority(0), delay);
    }

    fn play(context: &mut Context<'_, Sum, impl Reducer<Sum>>, &number: &u8) {
        assert!(!shows("panic", number), "seven is unlucky");
        while shows("flood", number) {
            context.emit(Event::Refused { number });
        }
        if number > 9 || shows("stricter", number) {
            context.emit(Event::Refused { number });
        } else if !shows("silent", number) {
            context.emit(Event::Added { number });
        }
        match FLAW.as_str() {
            "stall" if number == 7 => {}
            "loop" if number == 7 => context.schedule(Time::ZERO, Priority(0), Time::ZERO),
            "endless" if number == 7 => context.schedule(Time::TURN, Priority(0), Time::TURN),
            _ if *context.state() >= 20 => context.emit(Event::Ended {}),
            _ => context.request_input(Time::TURN),
        }
    }

    fn out_of_inputs(context: &mut Context<'_, Sum, impl Reducer<Sum>>) {
        context.emit(Event::Ended {});
    }

    fn recover_inputs(instant: &[Event], inputs: &mut Vec<u8>) {
        if let [Event::Added { number } | Event::Refused { number }, ..] = instant {
            inputs.push(*number);
        }
    }

    fn invariant((): &(), total: &u32) -> Result<(), String> {
        if *total < 30 { Ok(()) } else { Err(format!("the total is {total}")) }
    }
}

impl Narrate for Sum {
    fn verdict(total: &u32, out: &mut String) {
        out.push_str(&format!("Total {total}\n"));
    }

    fn describe_state(_total: &u32, _out: &mut String) {}

    fn describe_event(event: &Event, _total: &u32) -> String {
        assert!(!matches!(*event, Event::Added { number } if shows("words", number)), "seven is unlucky");
        format!("{event:?}")
    }
}

/// A game is a line of its numbers, after a `+`.
impl Notation<Sum> for Sum {
    fn read(&self, scanner: &mut Scanner<'_>) -> Result<Entry<Sum>, Fault> {
        let (start, mut game) = (scanner.offset(), Game::<Sum>::new((), Vec::new()));
        if scanner.byte_at(start) != Some(b'+') {
            return Err(Fault::new(start, "bad_syntax", "expected +"));
        }
        scanner.word();
        while !scanner.at_line_end() {
            game.inputs.push(scanner.number("a number", 0..=99)? as u8);
        }
        Ok(Entry::Game(game))
    }

    fn write(&self, game: &Game<Sum>, out: &mut String) -> Result<(), String> {
        out.push('+');
        out.extend(game.inputs.iter().map(|number| format!(" {number}")));
        out.push('\n');
        Ok(())
    }
}

impl Notated for Sum {
    const CONTEST: &'static dyn Notation<Sum> = &Sum;
    const EXAMPLE: &'static str = "+ 1 2";
}

impl Workbench for Sum {
    fn random_input(_total: &u32, random: &mut Random) -> Option<u8> {
        Some(random.below(12) as u8)
    }
}

impl Draw for Sum {}

fn main() -> ExitCode {
    tabletape::cli::main::<(Sum,)>("sum")
}
