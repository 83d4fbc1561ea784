//! Pig, a dice game for any number of players, played by bots and recorded as it goes.
//!
//! On your turn, roll a die as often as you dare. Holding banks the turn's points, and a one loses them.
//! The first to bank the goal wins. Chance is a player too: each roll is an input, so the log holds it.
//!
//! ```text
//! cargo run --example pig -- bots game.replay    # stop it at any time, and run it again to go on
//! cargo run --example pig -- replay game.replay
//! cargo run --example pig -- play pig --setup "Ada Bo Cy" --against random -o mine.replay
//! ```

use std::path::Path;
use std::process::ExitCode;

use serde::{Deserialize, Serialize};
use tabletape::{Context, Draw, Error, LiveGame, LiveRecorder, Misfit, Narrate, Never, Notated};
use tabletape::{Random, Reducer, Rules, Time, Typing, Workbench};

struct Pig;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Settings {
    goal: u32,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { goal: 100 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Input {
    Roll,
    Hold,
    Die(u8),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Event {
    Rolled {},
    Landed { pips: u8 },
    Held {},
    Refused { input: Input },
    Ended { winner: Option<String> },
}

#[derive(Clone, Debug, PartialEq)]
struct State {
    goal: u32,
    /// Each name and what it has banked, from the player whose turn it is.
    players: Vec<(String, u32)>,
    at_stake: u32,
    is_rolling: bool,
    winner: Option<String>,
}

impl Rules for Pig {
    const NAME: &'static str = "pig";

    type Settings = Settings;
    type Setup = Vec<String>;
    type Notes = ();
    type Input = Input;
    type Event = Event;
    type State = State;
    type Wakeup = Never;

    fn initial_state(names: &Vec<String>, settings: &Settings) -> State {
        let players = names.iter().map(|name| (name.clone(), 0)).collect();
        State { goal: settings.goal, players, at_stake: 0, is_rolling: false, winner: None }
    }

    fn apply(state: &mut State, _time: Time, event: &Event) -> Result<(), Misfit> {
        match event {
            Event::Rolled {} => state.is_rolling = true,
            Event::Landed { pips: pips @ 2.. } => {
                (state.at_stake, state.is_rolling) = (state.at_stake + u32::from(*pips), false);
            }
            Event::Landed { .. } | Event::Held {} => {
                let (_, banked) = state.players.first_mut().ok_or_else(|| Misfit::new("nobody plays"))?;
                *banked += if state.is_rolling { 0 } else { state.at_stake };
                (state.at_stake, state.is_rolling) = (0, false);
                state.players.rotate_left(1);
            }
            Event::Refused { .. } => {}
            Event::Ended { winner } => state.winner.clone_from(winner),
        }
        Ok(())
    }

    fn is_end(event: &Event) -> bool {
        matches!(event, Event::Ended { .. })
    }

    fn start(context: &mut Context<'_, Pig, impl Reducer<Pig>>) {
        context.request_input(Time::TURN);
    }

    fn play(context: &mut Context<'_, Pig, impl Reducer<Pig>>, &input: &Input) {
        if !Pig::legal_inputs(context.state()).is_some_and(|legal| legal.contains(&input)) {
            context.emit(Event::Refused { input });
            return Pig::out_of_inputs(context);
        }
        context.emit(match input {
            Input::Roll => Event::Rolled {},
            Input::Hold => Event::Held {},
            Input::Die(pips) => Event::Landed { pips },
        });
        let State { players, goal, .. } = context.state();
        match players.iter().find(|(_, banked)| banked >= goal) {
            Some((name, _)) => context.emit(Event::Ended { winner: Some(name.clone()) }),
            None => context.request_input(Time::TURN),
        }
    }

    fn out_of_inputs(context: &mut Context<'_, Pig, impl Reducer<Pig>>) {
        context.emit(Event::Ended { winner: None });
    }

    fn recover_inputs(instant: &[Event], inputs: &mut Vec<Input>) {
        inputs.extend(instant.iter().filter_map(|event| match *event {
            Event::Rolled {} => Some(Input::Roll),
            Event::Held {} => Some(Input::Hold),
            Event::Landed { pips } => Some(Input::Die(pips)),
            Event::Refused { input } => Some(input),
            Event::Ended { .. } => None,
        }));
    }

    fn to_move(state: &State) -> Option<String> {
        if state.is_rolling { Some("The die".to_owned()) } else { Some(state.players.first()?.0.clone()) }
    }

    fn seats(names: &Vec<String>) -> Vec<String> {
        names.clone()
    }

    fn legal_inputs(state: &State) -> Option<Vec<Input>> {
        Some(match state.is_rolling {
            _ if state.players.is_empty() => Vec::new(),
            true => (1..=6).map(Input::Die).collect(),
            false => vec![Input::Roll, Input::Hold],
        })
    }

    fn invariant(names: &Vec<String>, state: &State) -> Result<(), String> {
        let is_seated = |name: &&String| state.players.iter().any(|(player, _)| player == *name);
        match names.iter().find(|name| !is_seated(name)) {
            Some(name) => Err(format!("{name} has left the table")),
            None if state.at_stake == 1 => Err("a one has been counted".to_owned()),
            None => Ok(()),
        }
    }
}

impl Narrate for Pig {
    fn verdict(state: &State, out: &mut String) {
        out.push_str(
            &state.winner.as_ref().map_or("Undecided\n".to_owned(), |name| format!("{name} wins\n")),
        );
    }

    fn describe_state(state: &State, out: &mut String) {
        out.push_str(&format!("  Banked: {:?}; at stake: {}\n", state.players, state.at_stake));
    }

    fn describe_event(event: &Event, state: &State) -> String {
        match (event, &state.players[..]) {
            (Event::Rolled {}, [(name, _), ..]) => format!("{name} rolls"),
            (Event::Landed { pips }, _) => {
                format!("the die shows {pips}, and {} are at stake", state.at_stake)
            }
            (Event::Held {}, [.., (name, banked)]) => format!("{name} holds, and has {banked}"),
            (Event::Refused { input }, _) => format!("{input:?} is refused"),
            _ => "the game ends".to_owned(),
        }
    }
}

// Pig has logs and no text format. `play` needs only to know how a game is set up.
impl Notated for Pig {
    const TYPING: &'static dyn Typing<Pig> = &Pig;
}

impl Typing<Pig> for Pig {
    fn setup(&self, _variant: Option<&str>, names: Option<&str>) -> Result<Vec<String>, String> {
        Ok(names.unwrap_or("Ada Bo Cy").split_whitespace().map(str::to_owned).collect())
    }
}

impl Workbench for Pig {}
impl Draw for Pig {}

/// A bot holds at seven points for each letter of its name. The die depends only on the seed and the ply,
/// so a game that is resumed goes on as it would have.
fn next_input(live: &LiveGame<Pig>, seed: u64) -> Option<Input> {
    let (state, ply) = (live.state(), live.game().inputs.len() as u64);
    if state.is_rolling {
        return Random::new(seed, ply).pick(&live.legal_inputs()?).copied();
    }
    let is_content = state.at_stake as usize >= 7 * live.to_move()?.len();
    Some(if is_content { Input::Hold } else { Input::Roll })
}

fn let_bots_play(path: &Path, seed: u64) -> Result<LiveGame<Pig>, Error> {
    let new_game = LiveGame::new(["Ada", "Bo", "Cleo"].map(str::to_owned).into(), Settings::default());
    let mut recorder =
        if path.exists() { LiveRecorder::resume(path)? } else { LiveRecorder::create(path, new_game)? };
    while let Some(input) = next_input(recorder.live(), seed) {
        recorder.play(input)?;
    }
    recorder.finish()
}

fn main() -> Result<ExitCode, Error> {
    match &std::env::args().collect::<Vec<String>>()[..] {
        [_, command, path] if command == "bots" => {
            println!(
                "{} wins",
                let_bots_play(Path::new(path), 1)?.state().winner.as_deref().unwrap_or("Nobody")
            );
            Ok(ExitCode::SUCCESS)
        }
        _ => Ok(tabletape::cli::main::<(Pig,)>("pig")),
    }
}

#[test]
fn a_game_that_is_cut_off_goes_on_as_it_would_have() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, cut] = ["whole.replay", "cut.replay"].map(|name| folder.path().join(name));
    let played = let_bots_play(&whole, 7).unwrap();
    assert!(played.state().players.last().is_some_and(|(_, banked)| *banked >= 100));
    let bytes = std::fs::read(&whole).unwrap();
    std::fs::write(&cut, &bytes[..bytes.len() / 2]).unwrap();
    assert_eq!(let_bots_play(&cut, 7).unwrap().events(), played.events());
    let [whole, cut] = [whole, cut].map(|path| tabletape::Tape::open(path).unwrap());
    assert!(tabletape::diff::<Pig>(whole, cut).unwrap().is_empty());
}

#[test]
fn random_games_show_no_bug() {
    tabletape::testing::assert_no_bugs::<Pig>();
}
