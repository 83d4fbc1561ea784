//! The pairs that have been made so far, and the games that are left between them.

use std::ops::Range;

use super::align::longest_ascending;
use super::digest::Digest;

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

    /// Whether both are removed or both added, and `next` is the very next game of their file.
    pub(crate) fn is_continued_by(self, next: Pair) -> bool {
        match (self, next) {
            (Pair::Removed(index), Pair::Removed(next)) | (Pair::Added(index), Pair::Added(next)) => {
                index + 1 == next
            }
            _ => false,
        }
    }
}

/// The unpaired games between two neighbouring pairs that keep their order.
pub(super) struct Gap {
    pub(super) a: Vec<usize>,
    pub(super) b: Vec<usize>,
    /// The index in B at which the gap starts.
    pub(super) start_b: usize,
}

pub(super) struct Table<'a> {
    pub(super) a: &'a [Digest],
    pub(super) b: &'a [Digest],
    partner_of_a: Vec<Option<usize>>,
    partner_of_b: Vec<Option<usize>>,
}

impl<'a> Table<'a> {
    pub(super) fn new(a: &'a [Digest], b: &'a [Digest]) -> Table<'a> {
        Table { a, b, partner_of_a: vec![None; a.len()], partner_of_b: vec![None; b.len()] }
    }

    /// Pairs two games, unless either has a partner.
    pub(super) fn join(&mut self, in_a: usize, in_b: usize) {
        if self.partner_of_a[in_a].is_none() && self.partner_of_b[in_b].is_none() {
            (self.partner_of_a[in_a], self.partner_of_b[in_b]) = (Some(in_b), Some(in_a));
        }
    }

    /// The games of A, and those of B, that have no partner.
    pub(super) fn unpaired(&self) -> [Vec<usize>; 2] {
        [&self.partner_of_a, &self.partner_of_b].map(|partners| unpaired_in(partners, 0..partners.len()))
    }

    /// Every gap that holds a game of A.
    pub(super) fn gaps(&self) -> Vec<Gap> {
        let (mut gaps, mut start_a, mut start_b) = (Vec::new(), 0, 0);
        for (end_a, end_b) in self.pairs_in_order().into_iter().chain([(self.a.len(), self.b.len())]) {
            let a = unpaired_in(&self.partner_of_a, start_a..end_a);
            if !a.is_empty() {
                gaps.push(Gap { a, b: unpaired_in(&self.partner_of_b, start_b..end_b), start_b });
            }
            (start_a, start_b) = (end_a, end_b);
        }
        gaps
    }

    /// Every game, in A's order, with each added game where it comes in B. Every pair is listed as equal
    /// or as moved, since only its events can tell whether it has changed.
    pub(super) fn into_list(mut self) -> Vec<Pair> {
        uncross_copies(self.a, &mut self.partner_of_a, &mut self.partner_of_b);
        uncross_copies(self.b, &mut self.partner_of_b, &mut self.partner_of_a);
        let mut in_order = self.pairs_in_order().into_iter().peekable();
        let mut added = unpaired_in(&self.partner_of_b, 0..self.b.len()).into_iter().peekable();
        let mut list = Vec::new();
        for (in_a, partner) in self.partner_of_a.iter().enumerate() {
            let keeps_place = in_order.next_if(|&(next_a, _)| next_a == in_a).is_some();
            while let Some(in_b) = added.next_if(|&in_b| keeps_place && Some(in_b) < *partner) {
                list.push(Pair::Added(in_b));
            }
            list.push(match *partner {
                None => Pair::Removed(in_a),
                Some(in_b) if keeps_place => Pair::Equal(in_a, in_b),
                Some(in_b) => Pair::Moved(in_a, in_b),
            });
        }
        list.extend(added.map(Pair::Added));
        list
    }

    /// The most pairs that have the same order on both sides.
    fn pairs_in_order(&self) -> Vec<(usize, usize)> {
        let pairs =
            self.partner_of_a.iter().enumerate().filter_map(|(in_a, &partner)| Some((in_a, partner?)));
        longest_ascending(&pairs.collect::<Vec<_>>())
    }
}

fn unpaired_in(partners: &[Option<usize>], indices: Range<usize>) -> Vec<usize> {
    indices.filter(|&index| partners[index].is_none()).collect()
}

/// Neighbouring copies of one game can swap partners, so they get them in ascending order.
fn uncross_copies(games: &[Digest], partners: &mut [Option<usize>], reverse: &mut [Option<usize>]) {
    let mut start = 0;
    for copies in games.chunk_by(|game, next| game.whole == next.whole) {
        let run = start..start + copies.len();
        start = run.end;
        if copies.len() > 1 {
            let mut sorted: Vec<usize> = partners[run.clone()].iter().flatten().copied().collect();
            sorted.sort_unstable();
            let paired: Vec<usize> = run.filter(|&index| partners[index].is_some()).collect();
            for (index, partner) in paired.into_iter().zip(sorted) {
                (partners[index], reverse[partner]) = (Some(partner), Some(index));
            }
        }
    }
}
