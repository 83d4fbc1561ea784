//! Neither robot can see a card of either deck, until it is dealt to a row or picked up.

use super::robot::SLOTS;
use super::{Card, Event, Setup, Speed, State};
use crate::games::Player;
use crate::kernel::Secrets;
use crate::traits::Random;

pub(super) struct FaceDown;

impl Secrets<Speed> for FaceDown {
    fn setup(&self, _seat: usize, setup: &Setup) -> Setup {
        let mut seen = setup.clone();
        seen.a
            .iter_mut()
            .skip(SLOTS)
            .chain(seen.b.iter_mut().skip(SLOTS))
            .for_each(|card| *card = Card::FACE_DOWN);
        seen
    }

    fn event(&self, _seat: usize, event: &Event, _state: &State) -> Option<Event> {
        Some(*event)
    }

    fn state(&self, _seat: usize, state: &State) -> Option<State> {
        let mut seen = state.clone();
        Player::BOTH.into_iter().for_each(|robot| seen.robots[robot].deck.fill(Card::FACE_DOWN));
        Some(seen)
    }
}

/// The deal with those cards shuffled that are still face down after `events`.
pub(super) fn deal_again(setup: &Setup, events: &[Event], random: &mut Random) -> Setup {
    let is_picked_up = |card: Card| {
        events
            .iter()
            .any(|event| matches!(*event, Event::ActionStarted { card: picked, .. } if picked == card))
    };
    let mut dealt = setup.clone();
    let decks = dealt.a.iter_mut().skip(SLOTS).chain(dealt.b.iter_mut().skip(SLOTS));
    let places: Vec<&mut Card> = decks.filter(|card| !is_picked_up(**card)).collect();
    let mut cards: Vec<Card> = places.iter().map(|card| **card).collect();
    random.shuffle(&mut cards);
    places.into_iter().zip(cards).for_each(|(place, card)| *place = card);
    dealt
}
