//! Deals that are one change away from another.

use super::{deal, deal_hands, paired};
use crate::games::Player;
use crate::games::pile::contest::CONTEST_VALUE;
use crate::games::pile::{Card, Pile, Setup};
use crate::kernel::Game;
use crate::traits::shorter_lists;

/// Hands up to this size are also changed card by card. Larger ones are cut down first.
const SMALL_HAND: usize = 12;
const MOST_CUTS: usize = 128;

pub(super) fn simpler(setup: &Setup) -> Vec<Game<Pile>> {
    let moves = setup.last_move().ticks();
    let [a, b] = Player::BOTH.map(|player| setup.hand(player));
    let pairs = paired(a, b);
    let mut games = Vec::new();
    for kept in shorter_lists(&pairs).take(MOST_CUTS) {
        // Each pair of cards that is left out saves two moves.
        let saved = 2 * (pairs.len() - kept.len()) as u64;
        games.extend([deal(moves, &kept), deal(moves.saturating_sub(saved), &kept)]);
    }
    games.extend(fewer(moves).map(|fewer| deal(fewer, &pairs)));
    games.push(deal(moves.saturating_sub(1), &paired(b, a)));
    games.push(deal(moves, &renumbered(&pairs)));
    // A fault at the end of a game may need no more than its last move or two.
    games.extend(pairs.first().into_iter().flat_map(|&pair| [deal(1, &[pair]), deal(2, &[pair])]));
    if pairs.len() <= SMALL_HAND {
        for (left, right) in (0..a.len()).flat_map(|left| (0..b.len()).map(move |right| (left, right))) {
            games.push(deal(moves, &paired(&without(a, left), &without(b, right))));
        }
        games.extend(lowered(a).map(|a| deal(moves, &paired(&a, b))));
        games.extend(lowered(b).map(|b| deal(moves, &paired(a, &b))));
    }
    if a.len() != b.len() {
        games.extend(still_unequal(setup));
    }
    games.into_iter().flatten().collect()
}

/// Deals that keep the hands of a deal unequal, which the contest's never are.
fn still_unequal(setup: &Setup) -> Vec<Option<Game<Pile>>> {
    let (moves, [a, b]) = (setup.last_move().ticks(), Player::BOTH.map(|player| setup.hand(player)));
    let mut games = Vec::new();
    games.extend(shorter_lists(a).take(MOST_CUTS).map(|a| deal_hands(moves, a, b.to_vec())));
    games.extend(shorter_lists(b).take(MOST_CUTS).map(|b| deal_hands(moves, a.to_vec(), b)));
    games.extend(fewer(moves).map(|moves| deal_hands(moves, a.to_vec(), b.to_vec())));
    if a.len().max(b.len()) <= SMALL_HAND {
        games.extend(lowered(a).map(|a| deal_hands(moves, a, b.to_vec())));
        games.extend(lowered(b).map(|b| deal_hands(moves, a.to_vec(), b)));
    }
    games
}

/// Smaller numbers of moves: each power of two, and this number less each.
fn fewer(moves: u64) -> impl Iterator<Item = u64> {
    let powers = (0..moves.checked_ilog2().unwrap_or(0)).map(|power| 1 << power);
    powers.chain((0..u64::BITS).filter_map(move |power| moves.checked_sub(1 << power)))
}

fn without(hand: &[Card], place: usize) -> Vec<Card> {
    [&hand[..place], &hand[place + 1..]].concat()
}

/// Every copy of a hand in which one card has a lower value, up to the first that the contest lacks.
fn lowered(hand: &[Card]) -> impl Iterator<Item = Vec<Card>> {
    hand.iter().enumerate().flat_map(move |(place, card)| {
        (1..card.value().min(CONTEST_VALUE + 2))
            .filter_map(Card::new)
            .map(move |low| [&hand[..place], &[low], &hand[place + 1..]].concat())
    })
}

/// The same deal with its values renumbered as 1, 2, 3 and so on, in the same order.
fn renumbered(pairs: &[(Card, Card)]) -> Vec<(Card, Card)> {
    let mut values: Vec<Card> = pairs.iter().flat_map(|&(a, b)| [a, b]).collect();
    values.sort_unstable();
    values.dedup();
    let rank = |card: Card| Card::new(values.partition_point(|&value| value <= card) as u16).unwrap_or(card);
    pairs.iter().map(|&(a, b)| (rank(a), rank(b))).collect()
}
