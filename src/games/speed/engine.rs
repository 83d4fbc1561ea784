//! The rules of Speed.

use super::robot::Race;
use super::secrets::FaceDown;
use super::{Action, Card, Event, Settings, Setup, Speed, State};
use crate::games::Player;
use crate::kernel::{Clock, Context, Misfit, Never, Priority, Reducer, Rules, Secrets, Time};

impl Rules for Speed {
    const NAME: &'static str = "speed";
    const CLOCK: Clock = Clock::Milliseconds;
    const STABLE_TYPES: bool = true;
    const SECRETS: Option<&'static dyn Secrets<Speed>> = Some(&FaceDown);

    type Settings = Settings;
    type Setup = Setup;
    type Notes = ();
    type Input = Never;
    type Event = Event;
    type State = State;
    /// Whose action is due.
    type Wakeup = Player;

    fn initial_state(setup: &Setup, settings: &Settings) -> State {
        State::new(setup, settings)
    }

    #[inline(always)]
    fn apply(state: &mut State, time: Time, event: &Event) -> Result<(), Misfit> {
        state.apply(time, event)
    }

    #[inline]
    fn is_end(event: &Event) -> bool {
        matches!(event, Event::Ended { .. })
    }

    fn seats(_setup: &Setup) -> Vec<String> {
        Player::BOTH.map(|player| player.to_string()).into()
    }

    fn invariant(setup: &Setup, state: &State) -> Result<(), String> {
        state.check_cards(setup)
    }

    fn start(context: &mut Context<'_, Speed, impl Reducer<Speed>>) {
        open(context);
    }

    /// Handles one instant in this order: actions finish, beaten ones abort, the game may end,
    /// and new actions start.
    #[inline(always)]
    fn wake(context: &mut Context<'_, Speed, impl Reducer<Speed>>, robot: Player) {
        // Each arm inlines a copy of `finish` with a constant robot, which is much faster than indexing.
        match robot {
            Player::A => finish(context, Player::A),
            Player::B => finish(context, Player::B),
        }
        if context.more_due_now() {
            return;
        }
        abort_if_beaten(context, Player::A);
        abort_if_beaten(context, Player::B);
        if let Some(winner) = winner(context.state()) {
            return context.emit(Event::Ended { winner: Some(winner) });
        }
        act(context, Player::A);
        act(context, Player::B);
        if Player::BOTH.iter().all(|&robot| context.state().robots[robot].task.is_none()) {
            context.emit(Event::Deadlock {});
            open(context);
        }
    }
}

fn open(context: &mut Context<'_, Speed, impl Reducer<Speed>>) {
    open_for(context, Player::A);
    open_for(context, Player::B);
}

#[inline(always)]
fn open_for(context: &mut Context<'_, Speed, impl Reducer<Speed>>, robot: Player) {
    if let Some(card) = context.state().robots[robot].opening_card() {
        begin(context, robot, Action::PlaceRight, card);
    }
}

#[inline(always)]
fn finish(context: &mut Context<'_, Speed, impl Reducer<Speed>>, robot: Player) {
    let robots = &context.state().robots;
    let Some(task) = robots[robot].task.filter(|task| task.race == Race::Open) else {
        return;
    };
    // When two cards are due on one table at once, the one moving left lands.
    let loses_tie = robots[robot.other()].task.is_some_and(|rival| {
        rival.due == task.due && rival.action == Action::PlaceLeft && task.action == Action::PlaceRight
    });
    if !loses_tie {
        context.emit(Event::ActionFinished { robot, action: task.action, card: task.card });
    }
}

#[inline(always)]
fn abort_if_beaten(context: &mut Context<'_, Speed, impl Reducer<Speed>>, robot: Player) {
    if let Some(task) = context.state().robots[robot].task.filter(|task| task.race == Race::Lost) {
        context.cancel(|&due| due == robot);
        context.emit(Event::ActionAborted { robot, action: task.action, card: task.card });
    }
}

#[inline]
fn winner(state: &State) -> Option<Player> {
    let (a, b) = (&state.robots[Player::A], &state.robots[Player::B]);
    match (a.cards_left, b.cards_left) {
        (0, 0) => Some(if a.last_landed > b.last_landed { Player::A } else { Player::B }),
        (0, _) => Some(Player::A),
        (_, 0) => Some(Player::B),
        _ => None,
    }
}

/// Starts the robot's next action, unless it is busy or must wait.
#[inline(always)]
fn act(context: &mut Context<'_, Speed, impl Reducer<Speed>>, robot: Player) {
    let state = context.state();
    let own = &state.robots[robot];
    if let Some(task) = own.task {
        if task.race == Race::Aborted {
            begin(context, robot, Action::Return, task.card);
        }
    } else if let Some(card) = own.vacated.and(own.top_of_deck()) {
        begin(context, robot, Action::Draw, card);
    } else if let Some(card) = state.weakest_fit(robot, robot) {
        begin(context, robot, Action::PlaceRight, card);
    } else if let Some(card) = state.weakest_fit(robot, robot.other()) {
        begin(context, robot, Action::PlaceLeft, card);
    }
}

#[inline(always)]
fn begin(context: &mut Context<'_, Speed, impl Reducer<Speed>>, robot: Player, action: Action, card: Card) {
    context.emit(Event::ActionStarted { robot, action, card });
    // At one instant, A's action finishes before B's.
    context.schedule(context.state().settings.duration(action), Priority(robot as u8), robot);
}
