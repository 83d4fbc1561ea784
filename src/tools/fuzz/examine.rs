//! Holding one game to every promise that the rules make to the kernel.

use super::round_trip::check_logs;
use super::stepping::{MOST_STEPS, Players, play_through};
use crate::batch::{Listener, simulate_any};
use crate::kernel::{Bug, BugKind, Ending, EventLog, Game, Heading, InputRecovery, InvariantCheck};
use crate::kernel::{Reducer, Rules, Simulation, Stamp, Time, caught, time_of};
use crate::text::Notated;
use crate::text::words::clipped;
use crate::tools::report::Story;
use crate::traits::Narrate;

/// How many more times a game is played before another bug is believed, since chance can look like any.
const CONFIRMING_RUNS: usize = 8;

/// The number of the game's events, or the first bug that it shows. The number is `None` for a game without
/// inputs that is too long to follow.
pub(crate) fn examine<R: Narrate + Notated>(
    game: &Game<R>,
    settings: &R::Settings,
) -> Result<Option<u64>, Bug> {
    let heading = game.heading(1, settings);
    let Some(first) = Run::of(&heading, &game.inputs)? else { return Ok(None) };
    play_again(&heading, &game.inputs, &first)?;
    let checks = || check_inputs(game, &first).and_then(|()| check_logs(&heading, &first));
    if let Err(bug) = caught(checks).flatten() {
        (0..CONFIRMING_RUNS).try_for_each(|_| play_again(&heading, &game.inputs, &first))?;
        return Err(bug);
    }
    Ok(Some(first.log.events.len() as u64))
}

/// One playing of a game, with the invariant checked on the way.
pub(super) struct Run<R: Rules> {
    pub(super) log: EventLog<R>,
    pub(super) unplayed: Vec<R::Input>,
    last_state: Option<R::State>,
    invariant: InvariantCheck<R>,
    steps_left: usize,
}

impl<R: Rules> Run<R> {
    fn of(heading: &Heading<'_, R>, inputs: &[R::Input]) -> Result<Option<Run<R>>, Bug> {
        let (log, unplayed, last_state, invariant) = Default::default();
        let mut run = Run { log, unplayed, last_state, invariant, steps_left: MOST_STEPS + inputs.len() };
        let played = simulate_any(heading, inputs, &mut run);
        // A state that is wrong often leads to a panic, and is the better clue.
        run.invariant.broken.take().map_or(played, Err)?;
        if run.last_state.is_none() && InputRecovery::<R>::HAS_INPUTS {
            let cause =
                format!("the game has not ended after {MOST_STEPS} wake-ups, though no more inputs come");
            return Err(Bug::new(BugKind::Stall, cause));
        }
        Ok(run.last_state.is_some().then_some(run))
    }
}

impl<R: Rules> Reducer<R> for Run<R> {
    fn begin(&mut self, heading: &Heading<'_, R>, state: &R::State) {
        self.invariant.begin(heading, state);
    }

    fn event(&mut self, stamp: Stamp, event: &R::Event, state: &R::State) {
        self.invariant.event(stamp, event, state);
        self.log.event(stamp, event, state);
    }

    fn end(&mut self, _heading: &Heading<'_, R>, ending: &Ending<'_, R>, state: &R::State) {
        (self.unplayed, self.last_state) = (ending.unplayed.to_vec(), Some(state.clone()));
    }
}

impl<R: Rules> Listener<R> for Run<R> {
    fn wants_more(&mut self) -> bool {
        self.steps_left = self.steps_left.saturating_sub(1);
        self.invariant.broken.is_none() && (self.steps_left > 0 || self.last_state.is_some())
    }

    fn stores_inputs(&self) -> bool {
        true
    }
}

/// Plays the game as a live one is played: telling its story, and asking what may be played next.
fn play_again<R: Narrate>(heading: &Heading<'_, R>, inputs: &[R::Input], first: &Run<R>) -> Result<(), Bug> {
    let mut simulation = caught(|| Simulation::<R>::new(heading.setup, heading.settings))?;
    let mut reducers = (EventLog::default(), Story::new(R::narrator));
    let mut script = Script::<R>(inputs);
    simulation.guarded(|simulation| {
        reducers.begin(heading, simulation.state());
        play_through(simulation, &mut reducers, &mut script);
        reducers.end(heading, &simulation.ending(script.0), simulation.state());
    })?;
    let cause = "the game is not deterministic";
    if let Some(bug) =
        first_difference(BugKind::Nondeterministic, cause, &first.log.events, &reducers.0.events)
    {
        return Err(bug);
    }
    match first.last_state.as_ref() == Some(simulation.state()) {
        true => Ok(()),
        false => {
            Err(Bug::new(BugKind::Nondeterministic, format!("{cause}: the same events give another state")))
        }
    }
}

/// Players who give the inputs that are left of a game.
struct Script<'a, R: Rules>(&'a [R::Input]);

impl<R: Rules> Players<R> for Script<'_, R> {
    fn next_time(&mut self, _now: Time, _due: Option<Time>) -> Option<Time> {
        time_of::<R>(self.0.first()?)
    }

    fn choose(&mut self, state: &R::State, _now: Time) -> Option<R::Input> {
        // Only a panic in these matters.
        let _ = (R::to_move(state), R::legal_inputs(state));
        self.0.split_off_first().cloned()
    }
}

fn check_inputs<R: Rules>(game: &Game<R>, run: &Run<R>) -> Result<(), Bug> {
    let mut recovery = InputRecovery::<R>::new();
    run.log.events.iter().for_each(|(stamp, event)| recovery.push(stamp.time, event));
    recovery.close_instant();
    recovery.inputs.extend_from_slice(&run.unplayed);
    let cause = "`Rules::recover_inputs` gives back other inputs";
    let bug = first_difference(BugKind::Inputs, cause, &game.inputs, &recovery.inputs);
    bug.map_or(Ok(()), |bug| Err(Bug { seq: None, ..bug }))
}

/// The bug of two lists that should be equal, if they are not. It is at the first place where they differ.
pub(super) fn first_difference<T: PartialEq + std::fmt::Debug>(
    kind: BugKind,
    cause: &str,
    right: &[T],
    found: &[T],
) -> Option<Bug> {
    let same = right.iter().zip(found).take_while(|(right, found)| right == found).count();
    (same < right.len().max(found.len())).then(|| {
        let [right, found] = [right, found].map(|items| {
            items.get(same).map_or("nothing".to_owned(), |item| clipped(&format!("{item:?}"), 400))
        });
        Bug::new(kind, format!("{cause}:\n  first {right}\n  then  {found}")).at(same as u64)
    })
}
