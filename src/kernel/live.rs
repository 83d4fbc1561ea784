//! A game that is stepped from outside, and waits for its inputs.

use std::cell::{Cell, OnceCell};

use super::{Bug, Clock, EventLog, Game, InputRecovery, Rules, Simulation, Stamp, Time, caught};
use super::{set_times, time_of};

/// The starting capacity of the lists of events and inputs. Most games never need more.
const USUAL_EVENTS: usize = 64;

/// A game under way. Its events are those that [`simulate`](crate::simulate) gives for the same inputs.
///
/// A turn-based game with inputs runs by itself until it needs the next input. Any other game stands still
/// until it is advanced, or is given a timed input. A step costs the same however long the game is; [`undo`](LiveGame::undo) and
/// [`branch`](LiveGame::branch) play it again from the start.
///
/// ```
/// use tabletape::LiveGame;
/// use tabletape::games::Checkers;
/// use tabletape::games::checkers::Position;
///
/// let mut game = LiveGame::<Checkers>::new(Position::START, ());
/// game.play("11-15".parse()?)?;
/// game.play("22-18".parse()?)?;
/// assert_eq!(game.to_move().as_deref(), Some("Red"));
/// assert_eq!(game.legal_inputs(), Some(vec!["15x22".parse()?]));
/// assert_eq!(game.undo(), Some("22-18".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct LiveGame<R: Rules> {
    game: Game<R>,
    settings: R::Settings,
    simulation: Simulation<R>,
    /// Every event that the engine has emitted. One wake-up may emit several, so the caller has
    /// seen only the first `shown`.
    log: EventLog<R>,
    shown: usize,
    /// The state after the events shown. It is computed on demand, and only while the engine is ahead.
    behind: OnceCell<R::State>,
    /// The last state that `behind` held, and how many events led to it. The next one is computed from it.
    earlier: Cell<Option<(R::State, usize)>>,
    /// Whether `finish` has declared that no more inputs will come.
    is_out_of_inputs: bool,
    /// The time that a timed game has been advanced to, even if nothing happened then.
    advanced_to: Time,
}

/// Why a live game does not take an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unplayable {
    /// The game will take no more inputs. A timed one may have run on to its end.
    #[error("the game is over")]
    GameOver,
    /// The time of a timed input has passed. Nothing has changed.
    #[error("time {time} has passed, and it is now {now}")]
    #[non_exhaustive]
    Past {
        /// The time of the input.
        time: Time,
        /// The game's [present time](LiveGame::now).
        now: Time,
    },
}

impl<R: Rules> LiveGame<R> {
    /// Starts a game.
    pub fn new(setup: R::Setup, settings: R::Settings) -> LiveGame<R> {
        let (mut simulation, mut log) =
            (Simulation::new(&setup, &settings), EventLog { events: Vec::with_capacity(USUAL_EVENTS) });
        simulation.start(&mut log);
        let (behind, earlier, advanced_to) = Default::default();
        let game = Game::new(setup, Vec::with_capacity(USUAL_EVENTS));
        let mut live = LiveGame {
            game,
            settings,
            simulation,
            log,
            shown: 0,
            behind,
            earlier,
            is_out_of_inputs: false,
            advanced_to,
        };
        live.settle();
        live
    }

    /// Starts a game with the setup and notes of `game`, and plays its inputs for as long as they are taken.
    pub fn from_game(game: Game<R>, settings: R::Settings) -> LiveGame<R> {
        let mut live = LiveGame::new(game.setup, settings);
        live.game.notes = game.notes;
        let _ = game.inputs.into_iter().try_for_each(|input| live.play(input).map(|_| ()));
        live
    }

    /// The setup, the notes, and the inputs so far.
    pub fn game(&self) -> &Game<R> {
        &self.game
    }

    /// The notes, which may change at any time.
    pub fn notes_mut(&mut self) -> &mut R::Notes {
        &mut self.game.notes
    }

    /// The settings that the game is played under.
    pub fn settings(&self) -> &R::Settings {
        &self.settings
    }

    /// The state after the events so far.
    pub fn state(&self) -> &R::State {
        if self.shown == self.log.events.len() {
            return self.simulation.state();
        }
        self.behind.get_or_init(|| {
            let first = || (R::initial_state(&self.game.setup, &self.settings), 0);
            let (mut state, applied) = self.earlier.take().unwrap_or_else(first);
            for (stamp, event) in &self.log.events[applied..self.shown] {
                // This cannot fail, because the engine has already applied the same event to the same state.
                let _ = R::apply(&mut state, stamp.time, event);
            }
            state
        })
    }

    /// The events so far, oldest first.
    pub fn events(&self) -> &[(Stamp, R::Event)] {
        &self.log.events[..self.shown]
    }

    /// Whether the game needs an input before anything else can happen.
    pub fn is_waiting(&self) -> bool {
        self.shown == self.log.events.len() && self.simulation.is_waiting()
    }

    /// Whether the game has had its last event.
    pub fn has_ended(&self) -> bool {
        self.shown == self.log.events.len() && self.simulation.has_ended()
    }

    /// The name of the player whose input the game is waiting for, if the rules [say](Rules::to_move).
    pub fn to_move(&self) -> Option<String> {
        R::to_move(self.state()).filter(|_| self.is_waiting())
    }

    /// The time that the game has reached. No timed input can be earlier.
    pub fn now(&self) -> Time {
        self.advanced_to.max(self.simulation.now())
    }

    /// When the game next does something by itself, so that a server knows how long it may sleep.
    pub fn next_wakeup(&self) -> Option<Time> {
        let engine = self
            .simulation
            .next_time()
            .filter(|_| !self.simulation.is_waiting() && !self.simulation.has_ended());
        self.log.events.get(self.shown).map(|(stamp, _)| stamp.time).or(engine)
    }

    /// The inputs that may be played [now](LiveGame::now). There are none unless the game is waiting, or is
    /// timed and has not ended. Returns `None` if the rules [do not list](Rules::legal_inputs) them.
    pub fn legal_inputs(&self) -> Option<Vec<R::Input>> {
        let is_open = self.is_waiting() || R::TIMING.is_some() && !self.has_ended();
        let mut legal = if is_open { R::legal_inputs(self.state())? } else { Vec::new() };
        set_times::<R>(&mut legal, self.now());
        Some(legal)
    }

    /// Runs until an input is due, or up to the time of a [timed](crate::Timed) one. Then it plays this one,
    /// and returns the new events. The rules decide what an illegal input does: in checkers it is rejected,
    /// which ends the game.
    pub fn play(&mut self, input: R::Input) -> Result<&[(Stamp, R::Event)], Unplayable> {
        let (first, time) = (self.shown, time_of::<R>(&input));
        if let Some(time) = time.filter(|&time| time < self.now() && !self.has_ended()) {
            return Err(Unplayable::Past { time, now: self.now() });
        }
        self.run_while(|due| time.is_none_or(|time| due <= time));
        let is_open = time.is_some() && !self.simulation.has_ended() && !self.is_out_of_inputs;
        if !is_open && !self.simulation.is_waiting() {
            return Err(Unplayable::GameOver);
        }
        self.simulation.step(&mut std::slice::from_ref(&input), &mut self.log);
        self.game.inputs.push(input);
        self.settle();
        self.show_up_to(self.log.events.len());
        Ok(&self.log.events[first..])
    }

    /// Advances by one event and returns it, or returns `None` if the game is waiting or has ended.
    pub fn step(&mut self) -> Option<&(Stamp, R::Event)> {
        while self.shown == self.log.events.len() {
            self.wake().then_some(())?;
        }
        self.show_up_to(self.shown + 1);
        self.events().last()
    }

    /// Advances through every event up to and at `time`, or until an input is due. Returns the new events.
    pub fn advance_to(&mut self, time: Time) -> &[(Stamp, R::Event)] {
        let first = self.shown;
        if self.log.events.get(first).is_none_or(|(next, _)| next.time <= time) {
            self.run_while(|due| due <= time);
        }
        if R::TIMING.is_some() && !self.simulation.has_ended() {
            self.advanced_to = self.advanced_to.max(time);
        }
        &self.log.events[first..self.shown]
    }

    /// Runs to the end with no more inputs, and returns the new events.
    pub fn finish(&mut self) -> &[(Stamp, R::Event)] {
        let first = self.shown;
        self.is_out_of_inputs = true;
        self.run_while(|_| true);
        &self.log.events[first..]
    }

    /// Takes back the last input and all that followed it, even the end of the game. Returns that input, or
    /// `None` if none has been played. A timed game goes back to the time of that input.
    pub fn undo(&mut self) -> Option<R::Input> {
        let last = self.game.inputs.pop()?;
        *self = LiveGame::from_game(self.game.clone(), self.settings.clone());
        self.advance_to(time_of::<R>(&last).unwrap_or(Time::new(u64::MAX)));
        Some(last)
    }

    /// Returns a copy of the game that can be played on independently.
    #[must_use]
    pub fn branch(&self) -> LiveGame<R> {
        let mut copy = LiveGame::from_game(self.game.clone(), self.settings.clone());
        (copy.is_out_of_inputs, copy.advanced_to) = (self.is_out_of_inputs, self.now());
        while copy.shown < self.shown && copy.step().is_some() {}
        copy
    }

    /// Runs `work`, and fails if the rules panic in it, or have stalled or passed over an input by its end.
    pub(crate) fn guarded<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Result<T, Bug> {
        let value = caught(|| work(self)).map_err(|panic| self.explain(panic))?;
        self.check().map(|()| value)
    }

    /// Says where in the game a panic came.
    pub(crate) fn explain(&self, panic: Bug) -> Bug {
        self.simulation.explain(panic)
    }

    /// Fails if the rules have stalled, or passed over an input.
    pub(crate) fn check(&self) -> Result<(), Bug> {
        self.simulation.check_not_stalled().and(self.simulation.check_inputs_answered())
    }

    #[inline]
    fn settle(&mut self) {
        if R::TIMING.is_some() {
            // Whatever is due at this instant comes before any further input.
            let now = self.now();
            self.run_while(|due| due <= now);
        } else if R::CLOCK == Clock::Turns && InputRecovery::<R>::HAS_INPUTS {
            self.run_while(|_| true);
        }
    }

    #[inline]
    fn run_while(&mut self, is_due: impl Fn(Time) -> bool) {
        while self.simulation.next_time().is_none_or(&is_due) && self.wake() {}
        self.show_up_to(self.log.events.len());
    }

    /// Handles the next wake-up, unless there is none or it needs an input.
    #[inline]
    fn wake(&mut self) -> bool {
        (self.is_out_of_inputs || !self.simulation.is_waiting()) && self.step_engine()
    }

    #[inline(never)]
    fn step_engine(&mut self) -> bool {
        self.simulation.step(&mut &[][..], &mut self.log)
    }

    #[inline]
    fn show_up_to(&mut self, end: usize) {
        if self.behind.get().is_some() {
            *self.earlier.get_mut() = self.behind.take().map(|state| (state, self.shown));
        }
        self.shown = end;
    }
}
