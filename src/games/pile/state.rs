//! The hands and the table, and how events change them.

use std::collections::VecDeque;

use super::{Card, Event, Setup};
use crate::games::Player;
use crate::games::player::ByPlayer;
use crate::kernel::{Misfit, Time};

/// The invariant only counts the cards of a larger deal, so that its cost for each event is bounded.
const MOST_CARDS_COMPARED: usize = 200;

/// A game of pile at one moment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    hands: ByPlayer<VecDeque<Card>>,
    /// How many cards at the front of each hand have never been played.
    face_down: ByPlayer<usize>,
    table: Vec<Card>,
    /// How many cards of each value lie on the table, so that finding no match costs no search.
    on_table: Vec<u32>,
    last_move: Time,
    winner: Option<Player>,
}

impl State {
    pub(super) fn new(setup: &Setup) -> State {
        let hands = ByPlayer::from_fn(|player| VecDeque::from(setup.hand(player).to_vec()));
        let highest =
            Player::BOTH.iter().flat_map(|&player| setup.hand(player)).map(|card| card.value()).max();
        let on_table = vec![0; usize::from(highest.unwrap_or(0)) + 1];
        let face_down = ByPlayer::from_fn(|player| setup.hand(player).len());
        State { hands, face_down, table: Vec::new(), on_table, last_move: setup.last_move(), winner: None }
    }

    /// A player's cards, from the front.
    pub fn hand(&self, player: Player) -> impl ExactSizeIterator<Item = Card> {
        self.hands[player].iter().copied()
    }

    /// The table's pile, from the bottom up.
    pub fn table(&self) -> &[Card] {
        &self.table
    }

    /// Who has won, once the game has ended.
    pub fn winner(&self) -> Option<Player> {
        self.winner
    }

    /// The state without the values of the cards that lie face down.
    pub(super) fn as_seen(&self) -> State {
        let mut hands = self.hands.clone();
        for player in Player::BOTH {
            hands[player].iter_mut().take(self.face_down[player]).for_each(|card| *card = Card::FACE_DOWN);
        }
        // The length of this list would tell the highest card of the deal.
        let highest = self.table.iter().map(|card| card.value()).max().unwrap_or(0);
        State {
            hands,
            table: self.table.clone(),
            on_table: self.on_table[..=usize::from(highest)].to_vec(),
            ..*self
        }
    }

    /// Checks that no card is lost, and that no match is left on the table below its top card.
    pub(super) fn check_cards(&self, setup: &Setup) -> Result<(), String> {
        let [a, b] = Player::BOTH.map(|player| setup.hand(player));
        let (dealt, present) =
            (a.len() + b.len(), self.hands[Player::A].len() + self.hands[Player::B].len() + self.table.len());
        if dealt != present {
            return Err(format!("{dealt} cards were dealt, and there are {present}"));
        }
        if dealt > MOST_CARDS_COMPARED {
            return Ok(());
        }
        let sorted = |parts: &[&[Card]]| {
            let mut cards = parts.concat();
            cards.sort_unstable();
            cards
        };
        let [(a_front, a_back), (b_front, b_back)] =
            Player::BOTH.map(|player| self.hands[player].as_slices());
        if sorted(&[a, b]) != sorted(&[a_front, a_back, b_front, b_back, &self.table]) {
            return Err("the cards are not those that were dealt".to_owned());
        }
        let below_top = sorted(&[&self.table[..self.table.len().saturating_sub(1)]]);
        match below_top.array_windows().find(|[first, second]| first == second) {
            Some([card, _]) => Err(format!("{card} lies on the table twice, and was not taken")),
            None => Ok(()),
        }
    }

    pub(super) fn last_move(&self) -> Time {
        self.last_move
    }

    #[inline]
    pub(super) fn front(&self, player: Player) -> Option<Card> {
        self.hands[player].front().copied()
    }

    /// The pile from the top card's match upward, if it has a match.
    #[inline]
    pub(super) fn matched_pile(&self) -> Option<&[Card]> {
        let (top, below) = self.table.split_last()?;
        if self.on_table[usize::from(top.value())] < 2 {
            return None;
        }
        below.iter().rposition(|card| card == top).map(|start| &self.table[start..])
    }

    #[inline]
    pub(super) fn apply(&mut self, event: &Event) -> Result<(), Misfit> {
        match *event {
            Event::CardPlayed { player, card } => {
                if self.front(player) != Some(card) {
                    return Err(Misfit::new(format_args!(
                        "{player} does not hold {card} at the front of the hand"
                    )));
                }
                self.hands[player].pop_front();
                self.face_down[player] = self.face_down[player].saturating_sub(1);
                self.table.push(card);
                self.on_table[usize::from(card.value())] += 1;
            }
            Event::PileTaken { player, ref cards } => self.take(player, cards)?,
            Event::Ended { winner } => self.winner = winner,
        }
        Ok(())
    }

    #[inline]
    fn take(&mut self, player: Player, cards: &[Card]) -> Result<(), Misfit> {
        let start = self
            .table
            .len()
            .checked_sub(cards.len())
            .filter(|&start| is_same_cards(&self.table[start..], cards));
        let start = start
            .filter(|_| !cards.is_empty())
            .ok_or_else(|| Misfit::new("those cards are not on top of the table"))?;
        self.table.truncate(start);
        for &card in cards {
            self.on_table[usize::from(card.value())] -= 1;
            self.hands[player].push_back(card);
        }
        Ok(())
    }
}

/// Whether `taken` lists the cards of `pile` in either direction. The wrong direction is against the rules,
/// but it is possible, so it is no misfit.
#[inline]
fn is_same_cards(pile: &[Card], taken: &[Card]) -> bool {
    pile.iter().rev().eq(taken) || pile == taken
}
