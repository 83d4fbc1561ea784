//! Counting move paths, to check the move generator against published figures.
//!
//! Nearly all the work is counting the moves of the last positions. They are gathered and counted in
//! batches, several at a time, rather than one by one behind branches that cannot be predicted.

use multiversion::multiversion;

use super::square::Bits;
use super::{Position, Side};

const BATCH: usize = 1024;
/// The board has this many pairs of neighbouring squares.
const MOST_HOPS: usize = 49;

impl Position {
    /// How many sequences of `depth` legal moves start here. Two routes with one effect count twice.
    pub fn perft(&self, depth: u32) -> u64 {
        if depth == 0 {
            return 1;
        }
        let to_move = if depth % 2 == 1 { self.to_move } else { self.to_move.other() };
        let mut leaves =
            Leaves { own: [0; BATCH], enemy: [0; BATCH], kings: [0; BATCH], length: 0, to_move, moves: 0 };
        gather(&mut leaves, *self, depth - 1);
        count(&mut leaves);
        leaves.moves
    }
}

/// The positions one ply from the end, a field at a time.
struct Leaves {
    own: [Bits; BATCH],
    enemy: [Bits; BATCH],
    kings: [Bits; BATCH],
    length: usize,
    to_move: Side,
    moves: u64,
}

impl Leaves {
    #[inline(always)]
    fn make_room(&mut self) {
        if self.length + MOST_HOPS > BATCH {
            count(self);
        }
    }

    #[inline(always)]
    fn set(&mut self, index: usize, position: Position) {
        let index = index % BATCH;
        (self.own[index], self.enemy[index], self.kings[index]) =
            (position.own, position.enemy, position.kings);
    }

    #[inline(always)]
    fn get(&self, index: usize) -> Position {
        Position {
            own: self.own[index],
            enemy: self.enemy[index],
            kings: self.kings[index],
            to_move: self.to_move,
        }
    }
}

fn gather(leaves: &mut Leaves, position: Position, depth: u32) {
    match depth {
        0 => {
            leaves.make_room();
            leaves.set(leaves.length, position);
            leaves.length += 1;
        }
        2 if !position.has_multiple_jump() => gather_two_plies(leaves, position),
        _ => position.for_each_move(|_, next| gather(leaves, next, depth - 1)),
    }
}

/// The commonest case of `gather`, with no call for each position.
#[multiversion(targets("x86_64+bmi1+bmi2"))]
fn gather_two_plies(leaves: &mut Leaves, position: Position) {
    position.for_each_hop(|_, next| {
        if next.has_multiple_jump() {
            return gather(leaves, next, 1);
        }
        leaves.make_room();
        let mut length = leaves.length;
        next.for_each_hop(|_, leaf| {
            leaves.set(length, leaf);
            length += 1;
        });
        leaves.length = length;
    });
}

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512vpopcntdq", "x86_64+avx2+popcnt"))]
fn count(leaves: &mut Leaves) {
    let length = std::mem::take(&mut leaves.length).min(BATCH);
    let (mut moves, mut may_fork) = (0, [0_u8; BATCH]);
    for (index, may_fork) in may_fork[..length].iter_mut().enumerate() {
        let (hops, forks) = leaves.get(index).count_first_hops();
        moves += if forks { 0 } else { hops };
        *may_fork = forks.into();
    }
    let captures: u64 =
        memchr::memchr_iter(1, &may_fork).map(|index| leaves.get(index).count_captures()).sum();
    leaves.moves += moves + captures;
}
