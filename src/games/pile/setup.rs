//! The deal.

use serde::{Deserialize, Serialize};

use super::Card;
use crate::games::Player;
use crate::kernel::{Time, bounded};

pub(super) const MAX_MOVES: u64 = 100_000_000;
pub(super) const MAX_HAND: usize = 1_000_000;

/// Both hands, and how long the game may last.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Setup {
    moves: Time,
    a: Vec<Card>,
    b: Vec<Card>,
}

/// Why a deal is not a game of pile.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// The game would last more than 100,000,000 moves.
    #[error("a game lasts at most {MAX_MOVES} moves")]
    TooManyMoves,
    /// A hand is empty, or has more than 1,000,000 cards.
    #[error("{0}'s hand must have from 1 to {MAX_HAND} cards")]
    HandSize(Player),
}

impl Setup {
    /// A game of at most `moves` moves, with each hand listed from its front.
    pub fn new(moves: u64, a: Vec<Card>, b: Vec<Card>) -> Result<Setup, SetupError> {
        let setup = Setup { moves: Time::new(moves), a, b };
        match Player::BOTH.into_iter().find(|&player| !(1..=MAX_HAND).contains(&setup.hand(player).len())) {
            Some(player) => Err(SetupError::HandSize(player)),
            None if moves > MAX_MOVES => Err(SetupError::TooManyMoves),
            None => Ok(setup),
        }
    }

    /// The same game with each card replaced, given its holder and its place in that hand.
    pub(super) fn with_cards(&self, mut replace: impl FnMut(Player, usize, Card) -> Card) -> Setup {
        let [a, b] = Player::BOTH.map(|player| {
            self.hand(player).iter().enumerate().map(|(place, &card)| replace(player, place, card)).collect()
        });
        Setup { moves: self.moves, a, b }
    }

    /// The last move that may be played.
    pub fn last_move(&self) -> Time {
        self.moves
    }

    /// A player's cards, from the front.
    pub fn hand(&self, player: Player) -> &[Card] {
        if player == Player::A { &self.a } else { &self.b }
    }
}

#[derive(Deserialize)]
struct Unchecked {
    moves: u64,
    #[serde(deserialize_with = "bounded::list::<_, Card, _, MAX_HAND>")]
    a: Vec<Card>,
    #[serde(deserialize_with = "bounded::list::<_, Card, _, MAX_HAND>")]
    b: Vec<Card>,
}

impl TryFrom<Unchecked> for Setup {
    type Error = SetupError;

    fn try_from(Unchecked { moves, a, b }: Unchecked) -> Result<Setup, SetupError> {
        Setup::new(moves, a, b)
    }
}
