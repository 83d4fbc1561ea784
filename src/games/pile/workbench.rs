//! Edge cases, generation and shrinking for pile.

mod cases;
mod generate;
mod simplify;
mod test_games;

use super::{Card, Event, Pile, Setup, secrets};
use crate::kernel::Game;
use crate::traits::{EdgeCase, Random, Spotter, TestGame, Workbench};

impl Workbench for Pile {
    const EDGE_CASES: &'static [EdgeCase] = cases::ALL;
    const ONE_GAME_PER_RUN: bool = true;

    fn spotter() -> impl Spotter<Pile> {
        cases::PileSpotter::default()
    }

    fn uniform_game(random: &mut Random) -> Option<Game<Pile>> {
        generate::uniform(random)
    }

    fn aimed_game(random: &mut Random) -> Option<Game<Pile>> {
        generate::aimed(random)
    }

    fn test_games(round: usize, random: &mut Random, (): &()) -> Vec<TestGame<Pile>> {
        test_games::offer(round, random)
    }

    fn deal_again(_seat: usize, setup: &Setup, events: &[Event], random: &mut Random) -> Option<Setup> {
        Some(secrets::deal_again(setup, events, random))
    }

    fn simpler_games(game: &Game<Pile>) -> Vec<Game<Pile>> {
        simplify::simpler(&game.setup)
    }
}

/// Makes a game with hands of equal size, as the contest promises. Each pair is a card of A and one of B.
fn deal(moves: u64, pairs: &[(Card, Card)]) -> Option<Game<Pile>> {
    let (a, b) = pairs.iter().copied().unzip();
    deal_hands(moves, a, b)
}

fn deal_hands(moves: u64, a: Vec<Card>, b: Vec<Card>) -> Option<Game<Pile>> {
    Setup::new(moves, a, b).ok().map(|setup| Game::new(setup, Vec::new()))
}

fn paired(a: &[Card], b: &[Card]) -> Vec<(Card, Card)> {
    a.iter().copied().zip(b.iter().copied()).collect()
}
