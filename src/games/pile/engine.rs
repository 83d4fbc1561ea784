//! The rules of pile.

use smallvec::SmallVec;

use super::secrets::FaceDown;
use super::{Event, Pile, Setup, State, Taken};
use crate::games::Player;
use crate::kernel::{Context, Misfit, Never, Priority, Reducer, Rules, Secrets, Time};

impl Rules for Pile {
    const NAME: &'static str = "pile";
    const ALIASES: &'static [&'static str] = &["joc7"];
    const STABLE_TYPES: bool = true;
    const SECRETS: Option<&'static dyn Secrets<Pile>> = Some(&FaceDown);

    type Settings = ();
    type Setup = Setup;
    type Notes = ();
    type Input = Never;
    type Event = Event;
    type State = State;
    /// Whose turn it is.
    type Wakeup = Player;

    fn initial_state(setup: &Setup, (): &()) -> State {
        State::new(setup)
    }

    #[inline(always)]
    fn apply(state: &mut State, _time: Time, event: &Event) -> Result<(), Misfit> {
        state.apply(event)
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

    fn start(context: &mut Context<'_, Pile, impl Reducer<Pile>>) {
        offer_turn(context, Player::A);
    }

    #[inline]
    fn wake(context: &mut Context<'_, Pile, impl Reducer<Pile>>, player: Player) {
        if let Some(card) = context.state().front(player) {
            context.emit(Event::CardPlayed { player, card });
        }
        if let Some(pile) = context.state().matched_pile() {
            let mut cards = Taken(SmallVec::from_slice(pile));
            cards.0.reverse();
            context.emit(Event::PileTaken { player, cards });
        }
        // This is checked after the take, so a last card that takes does not win.
        if context.state().front(player).is_none() {
            context.emit(Event::Ended { winner: Some(player) });
        } else {
            offer_turn(context, player.other());
        }
    }
}

#[inline]
fn offer_turn(context: &mut Context<'_, Pile, impl Reducer<Pile>>, player: Player) {
    if context.now() < context.state().last_move() {
        context.schedule(Time::TURN, Priority(0), player);
    } else {
        context.emit(Event::Ended { winner: None });
    }
}
