//! Inputs that come at any time: in the kernel, in live logs, and in every command.

use serde::{Deserialize, Serialize};
use tabletape::{Clock, Context, EventLog, Game, LiveGame, LiveRecorder, Misfit, Notated, Priority, Reducer};
use tabletape::{Rules, Tape, Time, Timed, Timing, Unplayable, simulate};

use crate::support::{Run, Sandbox};

/// A bell rings at each time of the setup. A press of 0 cancels the rings, 9 ends the game, and any
/// other has an echo at once.
struct Bells;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Event {
    Rang {},
    Pressed { key: u8 },
    Echoed {},
    Ended {},
}

impl Rules for Bells {
    const NAME: &'static str = "bells";
    const CLOCK: Clock = Clock::Milliseconds;
    const TIMING: Option<Timing<Timed<u8>>> = Some(Timing::OPEN);
    type Settings = ();
    type Setup = Vec<u64>;
    type Notes = ();
    type Input = Timed<u8>;
    type Event = Event;
    type State = Vec<u64>;
    type Wakeup = Event;

    fn initial_state(times: &Vec<u64>, (): &()) -> Vec<u64> {
        times.clone()
    }

    fn apply(_times: &mut Vec<u64>, _time: Time, _event: &Event) -> Result<(), Misfit> {
        Ok(())
    }

    fn is_end(event: &Event) -> bool {
        *event == Event::Ended {}
    }

    fn start(context: &mut Context<'_, Bells, impl Reducer<Bells>>) {
        for time in context.state().clone() {
            context.schedule(Time::new(time), Priority(255), Event::Rang {});
        }
    }

    fn wake(context: &mut Context<'_, Bells, impl Reducer<Bells>>, event: Event) {
        context.emit(event);
    }

    fn play(context: &mut Context<'_, Bells, impl Reducer<Bells>>, timed: &Timed<u8>) {
        context.emit(Event::Pressed { key: timed.input });
        match timed.input {
            0 => context.cancel(|_| true),
            9 => context.emit(Event::Ended {}),
            _ => context.schedule(Time::ZERO, Priority(0), Event::Echoed {}),
        }
    }

    fn out_of_inputs(context: &mut Context<'_, Bells, impl Reducer<Bells>>) {
        context.emit(Event::Ended {});
    }

    fn recover_inputs(instant: &[Event], inputs: &mut Vec<Timed<u8>>) {
        inputs.extend(instant.iter().filter_map(|event| match event {
            Event::Pressed { key } => Some(Timed::now(*key)),
            _ => None,
        }));
    }
}

impl Notated for Bells {}

fn at(time: u64, key: u8) -> Timed<u8> {
    Timed::at(Time::new(time), key)
}

fn told(events: &[(tabletape::Stamp, Event)]) -> String {
    let word = |event: &Event| match event {
        Event::Pressed { key } => key.to_string(),
        other => format!("{other:?}").to_lowercase(),
    };
    events
        .iter()
        .map(|(stamp, event)| format!("{}:{} ", stamp.time, word(event)))
        .collect::<String>()
        .trim_end()
        .to_owned()
}

fn simulated(rings: &[u64], inputs: &[Timed<u8>]) -> String {
    let mut log = EventLog::default();
    simulate(&Game::<Bells>::new(rings.to_vec(), inputs.to_vec()), &(), &mut log);
    told(&log.events)
}

#[test]
fn an_input_comes_after_the_wakeups_of_its_instant_and_those_of_earlier_inputs() {
    assert_eq!(simulated(&[5, 9], &[at(5, 1), at(5, 2)]), "5:rang 5:1 5:echoed 5:2 5:echoed 9:rang 9:ended");
}

#[test]
fn an_input_can_cancel_a_wakeup_and_can_come_after_the_last() {
    assert_eq!(simulated(&[5], &[at(4, 0), at(70, 0)]), "4:0 70:0 70:ended");
}

#[test]
fn an_input_in_the_past_changes_nothing() {
    let mut live = LiveGame::<Bells>::new(vec![5, 50], ());
    live.advance_to(Time::new(20));
    let refusal = live.play(at(19, 1)).unwrap_err();
    assert!(matches!(refusal, Unplayable::Past { .. }));
    assert_eq!(refusal.to_string(), "time 19 has passed, and it is now 20");
    assert_eq!((told(live.events()).as_str(), live.game().inputs.len()), ("5:rang", 0));
    assert_eq!((live.now(), live.next_wakeup()), (Time::new(20), Some(Time::new(50))));
    assert_eq!(told(live.play(at(20, 1)).unwrap()), "20:1 20:echoed");
}

#[test]
fn undo_and_branch_keep_the_clock() {
    let mut live = LiveGame::<Bells>::new(vec![5, 50], ());
    live.play(at(10, 0)).unwrap();
    live.advance_to(Time::new(60));
    assert!(live.branch().play(at(59, 1)).is_err());
    assert_eq!(live.undo(), Some(at(10, 0)));
    assert_eq!((told(live.events()).as_str(), live.now()), ("5:rang", Time::new(10)));
    let mut other = live.branch();
    assert_eq!(told(other.finish()), "50:rang 50:ended");
    assert_eq!(other.play(at(90, 1)), Err(Unplayable::GameOver));
    assert_eq!(told(live.play(at(50, 3)).unwrap()), "50:rang 50:3 50:echoed");
}

#[test]
fn a_kill_at_any_byte_keeps_every_input_that_was_acknowledged() {
    let inputs = [at(5, 1), at(5, 2), at(5, 3), at(30, 0)];
    for name in ["live.jsonl", "live.replay"] {
        let sandbox = Sandbox::new();
        let mut recorder =
            LiveRecorder::create(sandbox.path(name), LiveGame::<Bells>::new(vec![5, 20, 40], ())).unwrap();
        let mut sizes = vec![sandbox.read(name).len()];
        for input in inputs {
            recorder.play(input).unwrap();
            sizes.push(sandbox.read(name).len());
        }
        assert!(recorder.play(at(29, 1)).unwrap_err().to_string().contains("has passed"));
        let (whole, cut) = (sandbox.read(name), format!("cut-{name}"));
        for size in (sizes[0]..=whole.len()).filter(|size| size % 3 == 0 || sizes.contains(size)) {
            sandbox.write(&cut, &whole[..size]);
            let mut resumed = LiveRecorder::<Bells>::resume(sandbox.path(&cut)).unwrap();
            let kept = resumed.live().game().inputs.len();
            assert!(
                kept >= sizes[1..].iter().filter(|&&written| written <= size).count(),
                "{name} at {size}"
            );
            inputs[kept..].iter().for_each(|&input| _ = resumed.play(input).unwrap());
            assert_eq!(told(resumed.finish().unwrap().events()), simulated(&[5, 20, 40], &inputs));
            assert!(tabletape::verify::<Bells>(Tape::open(sandbox.path(&cut)).unwrap()).unwrap().is_ok());
        }
    }
}

pub(crate) fn climb(sandbox: &Sandbox, arguments: &str, input: &str) -> Run {
    sandbox.run_example("climb", "", arguments, input)
}

/// `play` with a deck, whose spaces the usual helper would split.
pub(crate) fn play_climb(sandbox: &Sandbox, flags: &str, input: &str) -> Run {
    let mut command = std::process::Command::new(crate::support::example("climb"));
    command
        .args(["play", "climb", "--setup", "12 40 71 55 |"])
        .args(flags.split_whitespace())
        .current_dir(sandbox.path(""));
    crate::support::finish(command, input.as_bytes())
}

#[test]
fn a_pipe_gives_each_input_its_time() {
    let sandbox = Sandbox::new();
    let answers =
        play_climb(&sandbox, "-o g.replay", "@600 A\n@599 B\n@1000\nb\n@x\nundo\n@2000 B\n").expect(0);
    let expected = "ok 1 @600 A\nillegal: time 599 has passed, and it is now 600\nok 1 @1000\nok 2 @1000 B\n\
        illegal: `@x` is not a time; give a whole number, as in `@1200`\nok 1 undo\nok 2 @2000 B\n";
    assert_eq!(answers, expected);
    // With no more inputs, the timeout comes five seconds after the last.
    assert!(climb(&sandbox, "replay g.replay", "").expect(0).contains("7000 ms   time is up"));
    assert_eq!(
        climb(&sandbox, "replay g.replay --format input", "").expect(0),
        "12 40 71 55 |  600 A  2000 B\n"
    );
    climb(&sandbox, "verify g.replay", "").expect(0);
}

#[test]
fn quit_stops_the_clock_so_that_the_game_can_be_resumed() {
    let sandbox = Sandbox::new();
    play_climb(&sandbox, "-o g.replay", "@600 A\nquit\n").expect(0);
    play_climb(&sandbox, "-o g.replay --resume", "@700 B\n@700 B\n@5699 A\n").expect(0);
    assert_eq!(climb(&sandbox, "judge g.replay", "").expect(0), "Won with 4 laid\n");
}

#[test]
fn a_random_opponent_acts_by_itself() {
    let sandbox = Sandbox::new();
    let answers = play_climb(&sandbox, "--against random -o g.replay", "@0 B\n@1 A\n@2600\n").expect(0);
    assert!(answers.starts_with("illegal: that move is your opponent's\nok 1 @1 A\nreply 2 @"), "{answers}");
    // It goes on after the pipe ends, so its next move comes before the timeout.
    let answers = play_climb(&sandbox, "--against random -o h.replay", "@1 A\n").expect(0);
    assert!(answers.contains("reply 2 @"), "{answers}");
}

#[test]
fn the_input_that_ends_a_game_is_on_disk_when_it_is_acknowledged() {
    for name in ["live.jsonl", "live.replay"] {
        let sandbox = Sandbox::new();
        let mut recorder =
            LiveRecorder::create(sandbox.path(name), LiveGame::<Bells>::new(vec![], ())).unwrap();
        recorder.play(at(7, 9)).unwrap();
        drop(recorder);
        let resumed = LiveRecorder::<Bells>::resume(sandbox.path(name)).unwrap();
        assert_eq!(told(resumed.live().events()), "7:9 7:ended", "{name}");
    }
}

#[test]
fn an_unplayed_input_keeps_its_time() {
    let (sandbox, game) = (Sandbox::new(), "10 20 |  4000 A  9000 B  9500 A\n");
    for log in ["g.replay", "g.jsonl"] {
        climb(&sandbox, &format!("record -o {log}"), game).expect(0);
        assert_eq!(climb(&sandbox, &format!("replay --rerun {log} --format input"), "").expect(0), game);
        climb(&sandbox, &format!("verify {log}"), "").expect(0);
        climb(&sandbox, &format!("diff --rerun {log}"), "").expect(0);
    }
    assert!(
        sandbox
            .text("g.jsonl")
            .contains(r#""unplayed":[{"time":9000,"input":"B"},{"time":9500,"input":"A"}]"#)
    );
    assert!(climb(&sandbox, "diff g.replay -", "10 20 | 4001 A").expect(1).contains("time: 4000 -> 4001"));
}

#[test]
fn inputs_out_of_order_are_refused() {
    climb(&Sandbox::new(), "judge", "10 20 | 5 A\n10 20 | 700 A 600 B")
        .expect_error("<stdin>:2:1: game 2: input 2 is at 600 ms");
}

#[test]
fn shrinking_makes_times_earlier_and_rounder() {
    let shrunk = |filter: &str| {
        climb(&Sandbox::new(), &format!("shrink {filter}"), "10 20 30 | 1234 A 3456 B 7891 A").expect(0)
    };
    assert_eq!(shrunk("--event laid:player=B"), "# expect: Not won with 1 laid\n10 20 |  0 B\n");
}
