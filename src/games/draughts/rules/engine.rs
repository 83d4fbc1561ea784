//! A game of draughts, move by move. `position` says which moves are legal.

use std::borrow::Borrow;

use super::movegen::Bits;
use super::moves::Path;
use super::{Event, Move, Position, State};
use crate::games::draughts::{DraughtsRules, Edition, Notes};
use crate::kernel::{Context, Misfit, Never, Reducer, Rules, Time, Upgrade};

impl<E: Edition> Rules for DraughtsRules<E> {
    const NAME: &'static str = E::NAME;
    const STABLE_TYPES: bool = true;

    type Settings = ();
    type Setup = E::Setup;
    type Notes = Notes;
    type Input = E::Input;
    type Event = E::Event;
    type State = State;
    type Wakeup = Never;

    fn initial_state(setup: &E::Setup, (): &()) -> State {
        State::new(*setup.borrow())
    }

    #[inline(always)]
    fn apply(state: &mut State, time: Time, event: &E::Event) -> Result<(), Misfit> {
        state.apply(time, &E::event(event))
    }

    #[inline]
    fn is_end(event: &E::Event) -> bool {
        matches!(*E::event(event), Event::Ended { .. })
    }

    fn start(context: &mut Context<'_, Self, impl Reducer<Self>>) {
        context.request_input(Time::TURN);
    }

    #[inline(always)]
    fn play(context: &mut Context<'_, Self, impl Reducer<Self>>, input: &E::Input) {
        let (position, attempt): (_, &Move) = (context.state().position(), input.borrow());
        let Some(next) = position.after(attempt) else { return reject(context, attempt) };
        let (is_capture, grid) = (position.board.enemy != next.board.own, position.grid());
        for &[from, to] in attempt.path().array_windows() {
            context.emit(E::stored(Event::Moved { from, to }));
            if is_capture && let Some(cell) = context.state().jumped() {
                context.emit(E::stored(Event::Captured { square: grid.square(cell) }));
            }
        }
        if (next.board.kings & !context.state().position().board.kings).any() {
            context.emit(E::stored(Event::Promoted { square: attempt.ends()[1] }));
        }
        context.request_input(Time::TURN);
    }

    fn out_of_inputs(context: &mut Context<'_, Self, impl Reducer<Self>>) {
        let winner = context.state().position().winner();
        context.emit(E::stored(Event::Ended { winner }));
    }

    fn to_move(state: &State) -> Option<String> {
        Some(state.position().side_names()[0].to_owned())
    }

    fn seats(setup: &E::Setup) -> Vec<String> {
        Borrow::<Position>::borrow(setup).side_names().map(str::to_owned).into()
    }

    fn legal_inputs(state: &State) -> Option<Vec<E::Input>> {
        Some(state.position().legal_moves().ok()?.into_iter().map(E::input).collect())
    }

    fn recover_inputs(instant: &[E::Event], inputs: &mut Vec<E::Input>) {
        let mut visited = Path::new();
        for event in instant {
            match *E::event(event) {
                Event::Moved { from, to } if visited.is_empty() => visited = Move::between(from, to).0,
                Event::Moved { to, .. } => visited.push(to),
                Event::MoveRejected { ref path, .. } => inputs.push(E::input(path.clone())),
                _ => {}
            }
        }
        if !visited.is_empty() {
            inputs.push(E::input(Move(visited)));
        }
    }

    fn invariant(_setup: &E::Setup, state: &State) -> Result<(), String> {
        state.check_board().map_err(str::to_owned)
    }

    fn import(rules: &str, upgrade: &mut impl Upgrade<Self>) {
        E::import(rules, upgrade);
    }
}

#[cold]
fn reject<E: Edition>(
    context: &mut Context<'_, DraughtsRules<E>, impl Reducer<DraughtsRules<E>>>,
    attempt: &Move,
) {
    let reason = context.state().position().flaw(attempt).reason;
    context.emit(E::stored(Event::MoveRejected { reason, path: attempt.clone() }));
    DraughtsRules::<E>::out_of_inputs(context);
}
