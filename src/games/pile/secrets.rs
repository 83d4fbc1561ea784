//! Neither player can see a card of either hand, until it has been played.

use super::{Card, Event, Pile, Setup, State};
use crate::games::Player;
use crate::kernel::Secrets;
use crate::traits::Random;

/// A seat's state is copied for each event, so a larger deal has only its events shown.
const MOST_CARDS_SHOWN: usize = 20_000;

pub(super) struct FaceDown;

impl Secrets<Pile> for FaceDown {
    fn setup(&self, _seat: usize, setup: &Setup) -> Setup {
        setup.with_cards(|_, _, _| Card::FACE_DOWN)
    }

    fn event(&self, _seat: usize, event: &Event, _state: &State) -> Option<Event> {
        Some(event.clone())
    }

    fn state(&self, _seat: usize, state: &State) -> Option<State> {
        let cards = state.hand(Player::A).len() + state.hand(Player::B).len() + state.table().len();
        (cards <= MOST_CARDS_SHOWN).then(|| state.as_seen())
    }
}

/// The deal with other values for the cards that are still face down after `events`.
pub(super) fn deal_again(setup: &Setup, events: &[Event], random: &mut Random) -> Setup {
    let played = Player::BOTH.map(|own| {
        events
            .iter()
            .filter(|event| matches!(event, Event::CardPlayed { player, .. } if *player == own))
            .count()
    });
    setup.with_cards(|player, place, card| match place < played[player as usize] {
        true => card,
        false => Card::new(random.within(1..=12) as u16).unwrap_or(card),
    })
}
