//! Deals in which a mistake changes the winner.

use super::generate::neighbouring;
use super::mistaken::winner;
use super::mistakes::{MISTAKES, Mistake, Slip};
use super::{PACK, RANKS, deal, generate};
use crate::games::Player;
use crate::games::speed::{Card, Event, Settings, Speed, State};
use crate::kernel::{Game, Reducer, Stamp, Time, simulate};
use crate::traits::{Random, TestGame};

/// How many deals are tried on one mistake. Under other settings, some mistakes never show.
const DRAWS: usize = 3000;
/// Some rounds also offer the longest of this many deals.
const LONG_DRAWS: usize = 200;

/// Each round looks for a deal that exposes the next mistake.
pub(super) fn offer(round: usize, random: &mut Random, settings: &Settings) -> Vec<TestGame<Speed>> {
    let right_winner = |game: &Game<Speed>| simulate(game, settings, &mut ()).winner();
    let target = round % MISTAKES.len();
    let mut drawn = (0..DRAWS).filter_map(|_| draw(MISTAKES[target], random));
    let exposing = drawn.find(|game| winner(&game.setup, settings, target) != right_winner(game));
    let largest = (round < 2).then(|| dealt(RANKS, [[1, 51], [51, 1]][round], random)).flatten();
    let long_draws = if round.is_multiple_of(8) { LONG_DRAWS } else { 0 };
    let longest =
        (0..long_draws).filter_map(|_| generate::uniform(random)).max_by_key(|game| length(game, settings));
    let weigh = |game: Game<Speed>| {
        let (right, setup) = (right_winner(&game), game.setup.clone());
        let Length { time, deadlocks } = length(&game, settings);
        let mut test = TestGame::new(game);
        test.tests(("length of a game", time.ticks().checked_ilog2(), right));
        test.tests(("number of deadlocks", deadlocks / 4, right));
        for mistake in 0..MISTAKES.len() {
            test.tests_if(winner(&setup, settings, mistake) != right, mistake);
        }
        for robot in Player::BOTH {
            // The sizes that matter are those near the size of a row, and the largest.
            let size = setup.deck(robot).len();
            test.tests_if(matches!(size, 1..=6 | 51), ("size of a deck", robot, size, right));
        }
        test
    };
    exposing.into_iter().chain(largest).chain(longest).map(weigh).collect()
}

#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Length {
    time: Time,
    deadlocks: u32,
}

impl Reducer<Speed> for Length {
    fn event(&mut self, stamp: Stamp, event: &Event, _state: &State) {
        self.time = stamp.time;
        self.deadlocks += u32::from(matches!(event, Event::Deadlock {}));
    }
}

fn length(game: &Game<Speed>, settings: &Settings) -> Length {
    let mut length = Length::default();
    simulate(game, settings, &mut length);
    length
}

fn draw(mistake: Mistake, random: &mut Random) -> Option<Game<Speed>> {
    let near = |size: usize, random: &mut Random| random.within(size.saturating_sub(1).max(1)..=size + 1);
    match mistake.slip {
        Slip::DeadHeat(_) | Slip::WinsDeadHeat => {
            let size = random.within(1..=4);
            dealt(random.within(2..=RANKS.into()) as u8, [size, size], random)
        }
        Slip::Holds(most) => {
            let size = random.within(most + 1..=most + 8);
            let other = near(most, random).min(usize::from(PACK) - size);
            dealt(RANKS, if random.one_in(2) { [size, other] } else { [other, size] }, random)
        }
        Slip::OverlooksFourth { .. } => dealt(3, [random.within(5..=6), random.within(5..=6)], random),
        _ if random.one_in(2) => generate::aimed(random),
        // A long, close race also exposes mistakes that are not in the list.
        _ => {
            let ranks = random.within(4..=RANKS.into());
            let size = random.within(ranks..=2 * ranks - 1);
            dealt(ranks as u8, [size, near(size, random)], random)
        }
    }
}

/// Deals decks of these two sizes, from the cards of `ranks` neighbouring ranks.
fn dealt(ranks: u8, [a, b]: [usize; 2], random: &mut Random) -> Option<Game<Speed>> {
    let lowest = random.below(RANKS.into()) as u8;
    let mut cards: Vec<Card> = neighbouring(lowest, ranks);
    random.shuffle(&mut cards);
    deal(cards.get(..a)?, cards.get(a..a + b)?)
}
