//! Edge cases, generation and shrinking for Speed.

mod cases;
mod generate;
mod mistaken;
mod mistakes;
mod simplify;
mod test_games;

use super::{Card, Event, Settings, Setup, Speed, secrets};
use crate::kernel::Game;
use crate::traits::{EdgeCase, Random, Spotter, TestGame, Workbench};

const SUITS: u8 = 4;
const RANKS: u8 = 13;
const PACK: u8 = SUITS * RANKS;

impl Workbench for Speed {
    const EDGE_CASES: &'static [EdgeCase] = cases::ALL;

    fn spotter() -> impl Spotter<Speed> {
        cases::SpeedSpotter::default()
    }

    fn uniform_game(random: &mut Random) -> Option<Game<Speed>> {
        generate::uniform(random)
    }

    fn aimed_game(random: &mut Random) -> Option<Game<Speed>> {
        generate::aimed(random)
    }

    fn test_games(round: usize, random: &mut Random, settings: &Settings) -> Vec<TestGame<Speed>> {
        test_games::offer(round, random, settings)
    }

    fn deal_again(_seat: usize, setup: &Setup, events: &[Event], random: &mut Random) -> Option<Setup> {
        Some(secrets::deal_again(setup, events, random))
    }

    fn simpler_games(game: &Game<Speed>) -> Vec<Game<Speed>> {
        simplify::simpler(&game.setup)
    }
}

fn pack() -> impl Iterator<Item = Card> {
    (0..PACK).filter_map(Card::from_strength)
}

fn deal(a: &[Card], b: &[Card]) -> Option<Game<Speed>> {
    Setup::new(a, b).ok().map(|setup| Game::new(setup, Vec::new()))
}
