//! The kernel's promises to rules and reducers, shown with rules that do nothing else.

use serde::{Deserialize, Serialize};
use tabletape::games::Checkers;
use tabletape::{
    Context, Ending, Entry, Error, EventLog, Fault, Game, Heading, LogFormat, Misfit, Notated, Notation,
    Priority, Reducer, Rules, Scanner, Stamp, Tape, Time, record, simulate,
};

/// Alarms ring at the times in the setup. The game also asks for one input, at time 10, and ends with it.
struct Alarms;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Alarm {
    time: u64,
    /// How many events it emits.
    rings: u32,
    /// It cancels the alarms that are set for this time.
    cancels: Option<u64>,
}

fn alarm(time: u64, rings: u32) -> Alarm {
    Alarm { time, rings, cancels: None }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Event {
    Rang { more_due: bool },
    Ended { input: Option<u8> },
}

impl Rules for Alarms {
    const NAME: &'static str = "alarms";
    type Settings = ();
    type Setup = Vec<Alarm>;
    type Notes = ();
    type Input = u8;
    type Event = Event;
    type State = Vec<Alarm>;
    type Wakeup = Alarm;

    fn initial_state(alarms: &Vec<Alarm>, (): &()) -> Vec<Alarm> {
        alarms.clone()
    }

    fn apply(_state: &mut Vec<Alarm>, _time: Time, _event: &Event) -> Result<(), Misfit> {
        Ok(())
    }

    fn is_end(event: &Event) -> bool {
        matches!(event, Event::Ended { .. })
    }

    fn start(context: &mut Context<'_, Alarms, impl Reducer<Alarms>>) {
        context.request_input(Time::new(10));
        for alarm in context.state().clone() {
            context.schedule(Time::new(alarm.time), Priority(0), alarm);
        }
    }

    fn wake(context: &mut Context<'_, Alarms, impl Reducer<Alarms>>, alarm: Alarm) {
        context.cancel(|other| Some(other.time) == alarm.cancels);
        for _ in 0..alarm.rings {
            context.emit(Event::Rang { more_due: context.more_due_now() });
        }
    }

    fn play(context: &mut Context<'_, Alarms, impl Reducer<Alarms>>, &input: &u8) {
        context.emit(Event::Ended { input: Some(input) });
    }

    fn out_of_inputs(context: &mut Context<'_, Alarms, impl Reducer<Alarms>>) {
        context.emit(Event::Ended { input: None });
    }

    fn recover_inputs(instant: &[Event], inputs: &mut Vec<u8>) {
        if let [.., Event::Ended { input: Some(input) }] = instant {
            inputs.push(*input);
        }
    }
}

/// Reading a log needs a notation, but these tests never use it.
impl Notation<Alarms> for Alarms {
    fn read(&self, _scanner: &mut Scanner<'_>) -> Result<Entry<Alarms>, Fault> {
        unreachable!()
    }

    fn write(&self, _game: &Game<Alarms>, _out: &mut String) -> Result<(), String> {
        unreachable!()
    }
}

impl Notated for Alarms {
    const CONTEST: &'static dyn Notation<Alarms> = &Alarms;
}

fn events(alarms: &[Alarm], inputs: &[u8]) -> Vec<(u64, Event)> {
    let mut log = EventLog::default();
    simulate(&Game::<Alarms>::new(alarms.to_vec(), inputs.to_vec()), &(), &mut log);
    log.events.into_iter().map(|(stamp, event)| (stamp.time.ticks(), event)).collect()
}

const RANG: Event = Event::Rang { more_due: false };

#[test]
fn an_engine_learns_whether_more_is_due_at_the_same_instant() {
    assert_eq!(
        events(&[alarm(2, 1), alarm(1, 1), alarm(1, 1)], &[7]),
        [(1, Event::Rang { more_due: true }), (1, RANG), (2, RANG), (10, Event::Ended { input: Some(7) })]
    );
}

#[test]
fn cancel_removes_only_the_chosen_wakeups_and_never_a_request_for_input() {
    let cancelling = |time| Alarm { cancels: Some(time), ..alarm(1, 0) };
    assert_eq!(
        events(&[cancelling(2), cancelling(10), alarm(2, 1), alarm(3, 1)], &[7]),
        [(3, RANG), (10, Event::Ended { input: Some(7) })]
    );
}

#[test]
fn running_out_of_inputs_comes_after_earlier_wakeups_and_leaves_the_clock_alone() {
    assert_eq!(events(&[alarm(3, 1), alarm(20, 1)], &[]), [(3, RANG), (3, Event::Ended { input: None })]);
}

/// Writes down every call that it gets.
#[derive(Default)]
struct Calls(Vec<String>);

impl Reducer<Alarms> for Calls {
    fn begin(&mut self, heading: &Heading<'_, Alarms>, _state: &Vec<Alarm>) {
        self.0.push(format!("begin game {}", heading.number));
    }

    fn event(&mut self, stamp: Stamp, _event: &Event, _state: &Vec<Alarm>) {
        self.0.push(format!("event {} at {}", stamp.seq, stamp.time));
    }

    fn end(&mut self, _heading: &Heading<'_, Alarms>, ending: &Ending<'_, Alarms>, _state: &Vec<Alarm>) {
        self.0.push(format!("end, finished: {}, unplayed: {:?}", ending.finished, ending.unplayed));
    }
}

fn recorded(game: &Game<Alarms>, format: LogFormat) -> Tape {
    let mut bytes = Vec::new();
    record([game], &(), format, &mut bytes).unwrap();
    Tape::from_bytes("log", bytes).unwrap()
}

#[test]
fn both_reducers_of_a_pair_get_every_call_from_a_live_game_and_from_a_log() {
    let game = Game::<Alarms>::new(vec![alarm(4, 1)], vec![7, 8, 9]);
    let expected = ["begin game 1", "event 0 at 4", "event 1 at 10", "end, finished: true, unplayed: [8, 9]"];
    for format in [None, Some(LogFormat::Binary), Some(LogFormat::Jsonl)] {
        let (mut first, mut second) = (Calls::default(), Calls::default());
        let pair = &mut (&mut first, &mut second);
        match format {
            None => drop(simulate(&game, &(), pair)),
            Some(format) => drop(recorded(&game, format).reduce(pair).unwrap()),
        }
        assert_eq!([first.0, second.0], [expected, expected], "{format:?}");
    }
}

#[test]
fn a_log_may_have_65536_events_at_one_instant_and_no_more() {
    // The events of the other instants do not count.
    let game = |rings: u32| Game::<Alarms>::new(vec![alarm(1, 5), alarm(2, rings), alarm(3, 5)], vec![7]);
    let refusal = record([&game(65_537)], &(), LogFormat::Binary, &mut Vec::new()).unwrap_err().to_string();
    assert!(
        refusal.contains("game 1, event 65541: the alarms rules stall at ply 2: more than 65536 events"),
        "{refusal}"
    );

    let mut log = Vec::new();
    record([&game(65_536)], &(), LogFormat::Jsonl, &mut log).unwrap();
    let log = String::from_utf8(log).unwrap();
    let read = |log: &str| -> Result<(), Error> {
        Tape::from_bytes("log", log)?.reduce::<Alarms>(&mut ()).map(drop)
    };
    read(&log).unwrap();
    let error = read(&crate::support::edited(&log, "\"seq\":65541,\"time\":3", "\"seq\":65541,\"time\":2"))
        .unwrap_err()
        .to_string();
    assert!(error.contains("event 65541 cannot happen: more than 65536 events share one instant"), "{error}");
}

#[test]
fn time_saturates_instead_of_wrapping() {
    assert_eq!(Time::new(u64::MAX - 1) + Time::new(5), Time::new(u64::MAX));
}

/// Other tests compare games, so they rely on this.
#[test]
fn games_are_equal_only_if_their_setups_inputs_and_notes_are() {
    let read = |pdn: &str| Tape::from_bytes("in", pdn).unwrap().games::<Checkers>().unwrap().remove(0);
    let game = read("11-15 *");
    assert_eq!(game.clone(), game);
    for other in ["[FEN \"B:W30:B11\"] 11-15 *", "11-16 *", "11-15 {a comment} *"] {
        assert_ne!(read(other), game, "{other}");
    }
    let shown = format!("{:?}", Game::<Alarms>::new(Vec::new(), vec![7]));
    assert_eq!(shown, "Game { setup: [], inputs: [7], notes: () }");
}
