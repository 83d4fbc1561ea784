//! Counting move paths, to check the move generator against published figures.

use super::Position;

impl Position {
    /// How many sequences of `depth` legal moves start here. Two routes with one effect count twice.
    pub fn perft(&self, depth: u32) -> u64 {
        let mut paths = 0;
        match depth {
            0 => paths = 1,
            1 => paths = self.count_moves(),
            2 => self.for_each_move(|_, next| paths += next.count_moves()),
            _ => self.for_each_move(|_, next| paths += next.perft(depth - 1)),
        }
        paths
    }
}
