//! Deciding which game of one file is which game of the other.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;

use super::GameStore;
use super::align::common_items;
use super::digest::Digest;
use crate::error::Result;
use crate::traits::Narrate;

/// Two games that belong together, or one alone, by their indices in the two stores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pair {
    Equal(usize, usize),
    /// Equal, but not in the same place among the others.
    Moved(usize, usize),
    Changed(usize, usize),
    Removed(usize),
    Added(usize),
}

impl Pair {
    pub(crate) fn indices(self) -> (Option<usize>, Option<usize>) {
        match self {
            Pair::Equal(a, b) | Pair::Moved(a, b) | Pair::Changed(a, b) => (Some(a), Some(b)),
            Pair::Removed(a) => (Some(a), None),
            Pair::Added(b) => (None, Some(b)),
        }
    }
}

/// Every game of both stores, in A's order, with each added game where it comes in B.
pub(super) fn pair_games<R: Narrate>(a: &mut GameStore<R>, b: &mut GameStore<R>) -> Result<Vec<Pair>> {
    let mut table = Table { of_a: vec![None; a.games.len()], b_is_taken: vec![false; b.games.len()] };
    let wholes = |store: &GameStore<R>| store.games.iter().map(|game| game.whole).collect::<Vec<u128>>();
    for (in_a, in_b) in common_items(&wholes(a), &wholes(b)) {
        table.join(Pair::Equal(in_a, in_b));
    }
    table.join_by(a, b, Pair::Moved, |game| Some(game.whole));
    table.join_by(a, b, Pair::Changed, |game| Some((game.play, game.notes)));
    table.join_by(a, b, Pair::Changed, |game| Some(game.play));
    table.join_by(a, b, Pair::Changed, |game| game.notes);

    // What is left is paired only with what stands in the same gap between paired games.
    for (gap_a, gap_b) in table.gaps() {
        let bare_setups = |store: &GameStore<R>, gap: &[usize]| {
            gap.iter().map(|&index| (store.games[index].setup, store.games[index].notes)).collect::<Vec<_>>()
        };
        for (in_a, in_b) in common_items(&bare_setups(a, &gap_a), &bare_setups(b, &gap_b)) {
            table.join(Pair::Changed(gap_a[in_a], gap_b[in_b]));
        }
    }
    for (gap_a, gap_b) in table.gaps() {
        for (in_a, in_b) in gap_a.into_iter().zip(gap_b) {
            if is_edit_of::<R>(a, in_a, b, in_b)? {
                table.join(Pair::Changed(in_a, in_b));
            }
        }
    }
    Ok(table.into_list())
}

/// Games without notes are told apart only by their place. Those with notes are the same game if most
/// of their notes are the same.
fn is_edit_of<R: Narrate>(
    a: &mut GameStore<R>,
    in_a: usize,
    b: &mut GameStore<R>,
    in_b: usize,
) -> Result<bool> {
    if a.games[in_a].notes.is_none()
        || b.games[in_b].notes.is_none()
        || (a.games.len(), b.games.len()) == (1, 1)
    {
        return Ok(true);
    }
    let lines = |store: &mut GameStore<R>, index: usize| {
        store.open(index).map(|game| R::describe_notes(&game.start.setup, &game.start.notes))
    };
    let (lines_a, lines_b) = (lines(a, in_a)?, lines(b, in_b)?);
    Ok(3 * common_items(&lines_a, &lines_b).len() >= 2 * lines_a.len().max(lines_b.len()))
}

struct Table {
    of_a: Vec<Option<Pair>>,
    b_is_taken: Vec<bool>,
}

impl Table {
    fn join(&mut self, pair: Pair) {
        if let (Some(in_a), Some(in_b)) = pair.indices() {
            self.of_a[in_a] = Some(pair);
            self.b_is_taken[in_b] = true;
        }
    }

    /// Pairs the games that are still single and have equal keys, first with first.
    fn join_by<R: Narrate, K: Hash + Eq>(
        &mut self,
        a: &GameStore<R>,
        b: &GameStore<R>,
        kind: fn(usize, usize) -> Pair,
        key: fn(&Digest) -> Option<K>,
    ) {
        let mut waiting: HashMap<K, VecDeque<usize>> = HashMap::new();
        for (in_b, game) in b.games.iter().enumerate().filter(|&(in_b, _)| !self.b_is_taken[in_b]) {
            if let Some(key) = key(game) {
                waiting.entry(key).or_default().push_back(in_b);
            }
        }
        for (in_a, game) in a.games.iter().enumerate() {
            if self.of_a[in_a].is_none()
                && let Some(in_b) = key(game).and_then(|key| waiting.get_mut(&key)?.pop_front())
            {
                self.join(kind(in_a, in_b));
            }
        }
    }

    /// The single games of each side between one equal pair and the next.
    fn gaps(&self) -> Vec<(Vec<usize>, Vec<usize>)> {
        let anchors = self.of_a.iter().filter_map(|pair| match pair {
            Some(Pair::Equal(in_a, in_b)) => Some((*in_a, *in_b)),
            _ => None,
        });
        let (mut gaps, mut from) = (Vec::new(), (0, 0));
        for (to_a, to_b) in anchors.chain([(self.of_a.len(), self.b_is_taken.len())]) {
            let gap_a: Vec<usize> = (from.0..to_a).filter(|&index| self.of_a[index].is_none()).collect();
            let gap_b: Vec<usize> = (from.1..to_b).filter(|&index| !self.b_is_taken[index]).collect();
            if !gap_a.is_empty() && !gap_b.is_empty() {
                gaps.push((gap_a, gap_b));
            }
            from = (to_a, to_b);
        }
        gaps
    }

    fn into_list(self) -> Vec<Pair> {
        let mut added = (0..self.b_is_taken.len()).filter(|&in_b| !self.b_is_taken[in_b]).peekable();
        let mut list = Vec::new();
        for (in_a, pair) in self.of_a.iter().enumerate() {
            if let Some(Pair::Equal(_, next) | Pair::Changed(_, next)) = pair {
                list.extend(std::iter::from_fn(|| added.next_if(|in_b| in_b < next)).map(Pair::Added));
            }
            list.push(pair.unwrap_or(Pair::Removed(in_a)));
        }
        list.extend(added.map(Pair::Added));
        list
    }
}
