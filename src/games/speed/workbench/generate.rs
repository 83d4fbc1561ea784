//! Random deals.

use super::{PACK, RANKS, deal, pack};
use crate::games::speed::{Card, Speed};
use crate::kernel::Game;
use crate::traits::Random;

/// Shuffles the whole pack and deals it evenly. The deal that a seed gives must never change.
pub(super) fn uniform(random: &mut Random) -> Option<Game<Speed>> {
    let mut cards: Vec<Card> = pack().collect();
    random.shuffle(&mut cards);
    let (a, b) = cards.split_at(cards.len() / 2);
    deal(a, b)
}

/// A deal that is likely to reach edge cases. Most have a few cards of neighbouring ranks, so that many fit
/// and the robots get in each other's way.
pub(super) fn aimed(random: &mut Random) -> Option<Game<Speed>> {
    let (ranks, lowest) = (random.within(3..=7) as u8, random.below(RANKS.into()) as u8);
    let is_large = random.one_in(16);
    let mut cards: Vec<Card> = neighbouring(lowest, if is_large { RANKS } else { ranks });
    random.shuffle(&mut cards);
    let mut sizes = if is_large {
        let total = if random.one_in(2) { PACK.into() } else { random.within(2..=PACK.into()) };
        let a = random.within(1..=total - 1);
        [a, total - a]
    } else if random.one_in(3) {
        // Only one robot draws, which puts the two out of step by just the margin that makes a tie.
        [random.within(3..=4), random.within(5..=6)]
    } else {
        let most = if random.one_in(4) { cards.len() / 2 } else { 6 };
        let a = random.within(1..=most);
        // In a close race, a small error in timing changes the winner.
        [
            a,
            if random.one_in(4) {
                random.within(1..=most)
            } else {
                random.within(a - 1..=a + 1).clamp(1, most)
            },
        ]
    };
    random.shuffle(&mut sizes);
    let (a, rest) = cards.split_at(sizes[0]);
    deal(a, &rest[..sizes[1]])
}

/// The cards of this many ranks from `lowest` up, round the circle.
pub(super) fn neighbouring(lowest: u8, ranks: u8) -> Vec<Card> {
    pack().filter(|card| (card.rank() + RANKS - lowest) % RANKS < ranks).collect()
}
