//! A game of checkers, move by move. `movegen` says which moves are legal.

use super::{Checkers, Event, Move, Notes, Position, Square, State};
use crate::kernel::{Context, Misfit, Never, Reducer, Rules, Time};
use crate::pdn::{Path, path_between};

impl Rules for Checkers {
    const NAME: &'static str = "checkers";
    const STABLE_TYPES: bool = true;

    type Settings = ();
    type Setup = Position;
    type Notes = Notes;
    type Input = Move;
    type Event = Event;
    type State = State;
    type Wakeup = Never;

    fn initial_state(position: &Position, (): &()) -> State {
        State::new(*position)
    }

    #[inline(always)]
    fn apply(state: &mut State, time: Time, event: &Event) -> Result<(), Misfit> {
        state.apply(time, event)
    }

    #[inline(always)]
    fn is_end(event: &Event) -> bool {
        matches!(event, Event::Ended { .. })
    }

    fn start(context: &mut Context<'_, Checkers, impl Reducer<Checkers>>) {
        context.request_input(Time::TURN);
    }

    #[inline(always)]
    fn play(context: &mut Context<'_, Checkers, impl Reducer<Checkers>>, attempt: &Move) {
        if context.state().position().after(attempt).is_none() {
            return reject(context, attempt);
        }
        let mut path = attempt.path().iter().map_while(|&number| Square::new(number));
        let (Some(start), Some(mut at)) = (path.next(), path.next()) else { return };
        context.emit(Event::Moved { from: start, to: at });
        if !start.is_next_to(at) {
            context.emit(Event::Captured { square: start.halfway_to(at) });
            for to in path {
                context.emit(Event::Moved { from: at, to });
                context.emit(Event::Captured { square: at.halfway_to(to) });
                at = to;
            }
        }
        if context.state().awaits_crown(at) {
            context.emit(Event::Promoted { square: at });
        }
        context.request_input(Time::TURN);
    }

    fn out_of_inputs(context: &mut Context<'_, Checkers, impl Reducer<Checkers>>) {
        end(context);
    }

    fn to_move(state: &State) -> Option<String> {
        Some(state.position().to_move().to_string())
    }

    fn legal_inputs(state: &State) -> Option<Vec<Move>> {
        Some(state.position().legal_moves())
    }

    fn recover_inputs(instant: &[Event], inputs: &mut Vec<Move>) {
        let mut visited = Path::new();
        for event in instant {
            match event {
                Event::Moved { from, to } if visited.is_empty() => {
                    visited = path_between([from.number(), to.number()])
                }
                Event::Moved { to, .. } => visited.push(to.number()),
                Event::MoveRejected { path, .. } => inputs.push(path.clone()),
                _ => {}
            }
        }
        if !visited.is_empty() {
            inputs.push(Move(visited));
        }
    }
}

#[cold]
fn reject(context: &mut Context<'_, Checkers, impl Reducer<Checkers>>, attempt: &Move) {
    let reason = context.state().position().flaw(attempt).reason;
    context.emit(Event::MoveRejected { reason, path: attempt.clone() });
    end(context);
}

fn end(context: &mut Context<'_, Checkers, impl Reducer<Checkers>>) {
    let position = context.state().position();
    let winner = position.is_lost().then(|| position.to_move().other());
    context.emit(Event::Ended { winner });
}
