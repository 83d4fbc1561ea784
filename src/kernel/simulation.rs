//! Running an engine.

use super::{Bug, BugKind, Ending, Game, InputRecovery, MAX_EVENTS_PER_INSTANT, Misfit, Priority, Reducer};
use super::{Rules, Scheduler, Stamp, Time, caught, time_of};

/// An engine that is woken more often than this at one instant is taken to be in a loop.
const MAX_WAKEUPS_PER_INSTANT: u32 = 500_000;

/// Plays one game through `reducer`, and returns its final state.
pub fn simulate<R: Rules>(game: &Game<R>, settings: &R::Settings, reducer: &mut impl Reducer<R>) -> R::State {
    let heading = game.heading(1, settings);
    let mut simulation = Simulation::<R>::new(&game.setup, settings);
    let mut inputs = game.inputs.as_slice();
    reducer.begin(&heading, simulation.state());
    simulation.start(reducer);
    while simulation.step(&mut inputs, reducer) {}
    reducer.end(&heading, &simulation.ending(inputs), simulation.state());
    simulation.state
}

enum Due<W> {
    Wakeup(W),
    Input,
}

/// A game in progress, advanced one wake-up at a time.
pub(crate) struct Simulation<R: Rules> {
    state: R::State,
    scheduler: Scheduler<Due<R::Wakeup>>,
    next_seq: u64,
    ended: bool,
    /// The number of the first event of the present instant, and how many wake-ups that instant has had.
    instant_seq: u64,
    wakeups: u32,
    /// The place of the event that the latest input should cause.
    answer: Option<Stamp>,
    /// The same for the first input that caused none.
    unanswered: Option<Stamp>,
    /// Whether timed rules have been told that no input is left. They are told only once.
    is_out_of_inputs: bool,
}

impl<R: Rules> Simulation<R> {
    #[inline]
    pub(crate) fn new(setup: &R::Setup, settings: &R::Settings) -> Simulation<R> {
        Simulation {
            state: R::initial_state(setup, settings),
            scheduler: Scheduler::new(),
            next_seq: 0,
            ended: false,
            instant_seq: 0,
            wakeups: 0,
            answer: None,
            unanswered: None,
            is_out_of_inputs: false,
        }
    }

    pub(crate) fn state(&self) -> &R::State {
        &self.state
    }

    #[inline]
    pub(crate) fn has_ended(&self) -> bool {
        self.ended
    }

    /// Whether nothing can happen before the next input.
    #[inline]
    pub(crate) fn is_waiting(&self) -> bool {
        !self.ended
            && match self.scheduler.peek() {
                Some((_, due)) => matches!(due, Due::Input),
                None => R::TIMING.is_some() && !self.is_out_of_inputs,
            }
    }

    #[inline]
    pub(crate) fn now(&self) -> Time {
        self.scheduler.now()
    }

    #[inline]
    pub(crate) fn next_time(&self) -> Option<Time> {
        self.scheduler.peek().map(|(time, _)| time)
    }

    #[inline]
    pub(crate) fn start(&mut self, reducer: &mut impl Reducer<R>) {
        R::start(&mut Context { simulation: self, reducer });
    }

    /// Handles the next wake-up, taking from `inputs` if it needs one. Returns false once nothing is left.
    #[inline(always)]
    pub(crate) fn step(&mut self, inputs: &mut &[R::Input], reducer: &mut impl Reducer<R>) -> bool {
        if self.ended | (self.wakeups >= MAX_WAKEUPS_PER_INSTANT) {
            return false;
        }
        self.unanswered = self.first_unanswered();
        self.wakeups += 1;
        if inputs.is_empty() && self.is_waiting() {
            self.scheduler.cancel(|due| matches!(due, Due::Input));
            self.is_out_of_inputs = true;
            R::out_of_inputs(&mut Context { simulation: self, reducer });
            return true;
        }
        let before = self.scheduler.now();
        let Some(due) = self.take_timed_input(inputs).or_else(|| self.scheduler.pop()) else {
            return false;
        };
        if self.scheduler.now() != before {
            (self.instant_seq, self.wakeups) = (self.next_seq, 0);
        }
        match due {
            Due::Wakeup(wakeup) => R::wake(&mut Context { simulation: self, reducer }, wakeup),
            Due::Input => {
                if let Some(input) = inputs.split_off_first() {
                    self.answer = Some(self.next_stamp());
                    R::play(&mut Context { simulation: self, reducer }, input);
                }
            }
        }
        true
    }

    /// Steps until the reducer `has_enough`, or nothing is left. A panic or a stall is a bug.
    #[inline]
    pub(crate) fn step_until<D: Reducer<R>>(
        &mut self,
        inputs: &mut &[R::Input],
        reducer: &mut D,
        has_enough: impl Fn(&D) -> bool,
    ) -> Result<(), Bug> {
        self.guarded(|simulation| while simulation.step(inputs, reducer) && !has_enough(reducer) {})?;
        self.check_not_stalled()
    }

    /// Moves the clock to the next input of timed rules, if no wake-up is due by its time.
    #[inline(always)]
    fn take_timed_input(&mut self, inputs: &[R::Input]) -> Option<Due<R::Wakeup>> {
        let time = time_of::<R>(inputs.first()?)?.max(self.now());
        self.next_time().is_none_or(|due| due > time).then(|| {
            self.scheduler.move_to(time);
            Due::Input
        })
    }

    #[inline]
    fn next_stamp(&self) -> Stamp {
        Stamp { seq: self.next_seq, time: self.scheduler.now() }
    }

    /// An input may leave its event to a wake-up of the same instant, but not to anything later.
    #[inline]
    fn first_unanswered(&self) -> Option<Stamp> {
        if !InputRecovery::<R>::HAS_INPUTS {
            return None;
        }
        let is_left_to_wakeup = |answer: &Stamp| matches!(self.scheduler.peek(), Some((time, Due::Wakeup(_))) if time == answer.time);
        self.unanswered
            .or(self.answer.filter(|answer| answer.seq == self.next_seq && !is_left_to_wakeup(answer)))
    }

    /// Runs `work`, and turns a panic into a bug at the event that was next.
    #[inline]
    pub(crate) fn guarded<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Result<T, Bug> {
        caught(|| work(self)).map_err(|panic| self.explain(panic))
    }

    /// Says where in the game a panic came, or that it was only the end of a stall.
    #[cold]
    pub(crate) fn explain(&self, panic: Bug) -> Bug {
        let is_endless = self.next_seq - self.instant_seq >= MAX_EVENTS_PER_INSTANT;
        let stall = || self.stall(&format!("more than {MAX_EVENTS_PER_INSTANT} events share that instant"));
        if is_endless { stall() } else { panic.at(self.next_seq) }
    }

    /// Fails if the game has not ended, and never will.
    #[inline]
    pub(crate) fn check_not_stalled(&self) -> Result<(), Bug> {
        if self.ended {
            Ok(())
        } else if self.wakeups >= MAX_WAKEUPS_PER_INSTANT {
            Err(self
                .stall(&format!("they are woken more than {MAX_WAKEUPS_PER_INSTANT} times at that instant")))
        } else if self.scheduler.peek().is_none() && !self.is_waiting() {
            Err(self.stall("the game has not ended, and no wake-up or input is due"))
        } else {
            Ok(())
        }
    }

    #[cold]
    fn stall(&self, cause: &str) -> Bug {
        let time = R::CLOCK.label(self.scheduler.now());
        Bug::new(BugKind::Stall, format!("the {} rules stall at {time}: {cause}", R::NAME)).at(self.next_seq)
    }

    /// Fails if an input has caused no event, so that a log would lose it.
    #[inline]
    pub(crate) fn check_inputs_answered(&self) -> Result<(), Bug> {
        let Some(Stamp { seq, time }) = self.first_unanswered() else { return Ok(()) };
        let time = R::CLOCK.label(time);
        let cause = format!(
            "the input at {time} causes no event, so a log cannot hold it; even a pass or a refusal needs one"
        );
        Err(Bug::new(BugKind::Inputs, cause).at(seq))
    }

    pub(crate) fn ending<'a>(&self, unplayed: &'a [R::Input]) -> Ending<'a, R> {
        Ending { finished: self.ended, unplayed }
    }
}

/// All that an engine can see and do.
pub struct Context<'a, R: Rules, D> {
    simulation: &'a mut Simulation<R>,
    reducer: &'a mut D,
}

impl<R: Rules, D: Reducer<R>> Context<'_, R, D> {
    /// The state after every event so far.
    #[inline]
    pub fn state(&self) -> &R::State {
        &self.simulation.state
    }

    /// The present instant.
    #[inline]
    pub fn now(&self) -> Time {
        self.simulation.scheduler.now()
    }

    /// Makes an event happen now.
    ///
    /// # Panics
    ///
    /// If the game has ended, [`Rules::apply`] refuses the event, or the instant already has 65,536
    /// events. Each is a bug in the rules.
    #[inline(always)]
    #[track_caller]
    pub fn emit(&mut self, event: R::Event) {
        let simulation = &mut *self.simulation;
        let stamp = simulation.next_stamp();
        if simulation.ended | (stamp.seq - simulation.instant_seq >= MAX_EVENTS_PER_INSTANT) {
            let cause = if simulation.ended { "the game has already ended" } else { "its instant is full" };
            engine_bug(R::NAME, stamp, Misfit::new(cause));
        }
        if let Err(misfit) = R::apply(&mut simulation.state, stamp.time, &event) {
            engine_bug(R::NAME, stamp, misfit);
        }
        simulation.ended = R::is_end(&event);
        self.reducer.event(stamp, &event, &simulation.state);
        simulation.next_seq += 1;
    }

    /// Asks for [`Rules::wake`] to be called after `delay`.
    #[inline]
    pub fn schedule(&mut self, delay: Time, priority: Priority, wakeup: R::Wakeup) {
        self.simulation.scheduler.schedule(delay, priority, Due::Wakeup(wakeup));
    }

    /// Asks for [`Rules::play`] to be called with the next input after `delay`, at priority 0.
    ///
    /// # Panics
    ///
    /// Under [`Rules::TIMING`], where inputs come unasked.
    #[inline]
    #[track_caller]
    pub fn request_input(&mut self, delay: Time) {
        assert!(R::TIMING.is_none(), "timed rules are always open to inputs, and must not request one");
        self.simulation.scheduler.schedule(delay, Priority(0), Due::Input);
    }

    /// Cancels every pending wake-up that `is_cancelled` picks.
    pub fn cancel(&mut self, mut is_cancelled: impl FnMut(&R::Wakeup) -> bool) {
        self.simulation.scheduler.cancel(|due| matches!(due, Due::Wakeup(wakeup) if is_cancelled(wakeup)));
    }

    /// Whether another wake-up is due at this same instant.
    #[inline]
    pub fn more_due_now(&self) -> bool {
        self.simulation.scheduler.peek().is_some_and(|(time, _)| time == self.now())
    }
}

#[cold]
#[track_caller]
fn engine_bug(rules: &str, stamp: Stamp, misfit: Misfit) -> ! {
    panic!("the {rules} engine emitted event {}, which cannot happen: {misfit}", stamp.seq)
}
