//! Deals for a test set. The verdict shows every card, so it depends on whatever happens in a game.

use super::generate::{MOST_MOVES, VALUES, aimed};
use super::{deal, paired};
use crate::games::Player;
use crate::games::pile::contest::CONTEST_HAND;
use crate::games::pile::{Card, Event, Pile, State};
use crate::kernel::{Game, Reducer, Stamp, simulate};
use crate::traits::{Random, TestGame};

/// Nearly the most cards that a hand can hold, since it gains at most one for each move of the other player.
const NEARLY_FULLEST: usize = CONTEST_HAND + MOST_MOVES / 2 - 1;
/// The largest hand that can be played out within the contest's moves, by a player who never takes.
const LONGEST_WIN: usize = MOST_MOVES / 2;
const SMALL_HAND: usize = 6;

pub(super) fn offer(round: usize, random: &mut Random) -> Vec<TestGame<Pile>> {
    let taker = Player::BOTH[round % 2];
    let game = match round / 2 % 10 {
        0 => one_sided(taker, CONTEST_HAND, MOST_MOVES, random),
        1 => one_sided(taker, LONGEST_WIN, MOST_MOVES, random),
        2 => {
            let cards = random.within(2..=20);
            one_sided(taker, cards, 2 * cards + random.below(4) - 2, random)
        }
        3..=6 => high_piles(random),
        _ => aimed(random),
    };
    // A small deal is also cut off after each of its first moves, which gives every kind of ending.
    let small = game.iter().filter(|game| game.setup.hand(Player::A).len() <= SMALL_HAND);
    let cut = small.flat_map(|game| {
        let [a, b] = Player::BOTH.map(|player| game.setup.hand(player));
        let pairs = paired(a, b);
        (1..=2 * a.len() + 2).filter_map(move |moves| deal(moves as u64, &pairs))
    });
    cut.chain(game.clone()).map(weigh).collect()
}

/// A game whose pile grows high, and is then taken down to any card.
fn high_piles(random: &mut Random) -> Option<Game<Pile>> {
    let cards = if random.one_in(2) { random.within(4..=SMALL_HAND) } else { LONGEST_WIN };
    let (mut table, mut played) = (Vec::new(), Vec::new());
    for _ in 0..2 * cards {
        let absent: Vec<u16> = (1..=VALUES as u16).filter(|value| !table.contains(value)).collect();
        match random.pick(&absent).filter(|_| table.is_empty() || !random.one_in(8)) {
            Some(&value) => {
                table.push(value);
                played.push(Card::new(value)?);
            }
            None => played.push(Card::new(table.drain(random.below(table.len())..).next()?)?),
        }
    }
    deal(MOST_MOVES as u64, &in_pairs(&played))
}

fn in_pairs(played: &[Card]) -> Vec<(Card, Card)> {
    played.chunks(2).map(|pair| (pair[0], pair[1])).collect()
}

/// A game in which only `taker` takes, and always the whole pile.
fn one_sided(taker: Player, cards: usize, moves: usize, random: &mut Random) -> Option<Game<Pile>> {
    let (mut values, mut on_table) = (Vec::from_iter(1..=VALUES as u16), 0);
    let mut played = Vec::new();
    for mover in Player::BOTH.into_iter().cycle().take(2 * cards) {
        if on_table == 0 {
            random.shuffle(&mut values);
        }
        let must_take = on_table + 1 >= VALUES;
        let takes = mover == taker && on_table > 0 && (must_take || random.one_in(3));
        played.push(Card::new(values[if takes { 0 } else { on_table }])?);
        on_table = if takes { 0 } else { on_table + 1 };
    }
    deal(moves as u64, &in_pairs(&played))
}

fn weigh(game: Game<Pile>) -> TestGame<Pile> {
    let (moves, cards) = (game.setup.last_move().ticks() as usize, game.setup.hand(Player::A).len());
    let mut measures = GameMeasures { test: TestGame::new(game.clone()), cards, has_just_taken: false };
    simulate(&game, &(), &mut measures);
    measures.test.tests_if(matches!(moves, 1 | 2 | MOST_MOVES), ("number of moves", moves, cards > 1));
    measures.test.tests_if(matches!(cards, 1 | 2 | CONTEST_HAND), ("size of the hands", cards));
    measures.test
}

struct GameMeasures {
    test: TestGame<Pile>,
    /// How many cards each player is dealt.
    cards: usize,
    has_just_taken: bool,
}

impl Reducer<Pile> for GameMeasures {
    fn event(&mut self, Stamp { time, .. }: Stamp, event: &Event, state: &State) {
        let (test, is_last_move, ply) = (&mut self.test, time == state.last_move(), time.ticks() as usize);
        let mover = Player::BOTH[(ply + 1) % 2];
        match event {
            Event::CardPlayed { .. } => {
                test.tests_if(ply > 2 * self.cards, ("a taken card is played", mover));
                test.tests_if(ply > 20 * self.cards, ("a hand goes round many times", mover));
                self.has_just_taken = false;
            }
            Event::PileTaken { cards, .. } => {
                let held = state.hand(mover).len();
                test.tests(("length of a take", mover, cards.len()));
                test.tests(("value that takes", mover, cards[0].value()));
                test.tests(("cards left by a take", mover, state.table().len().min(7)));
                test.tests_if(held == cards.len(), ("a last card takes", mover, is_last_move));
                test.tests_if(held >= NEARLY_FULLEST, ("the fullest hand", mover));
                self.has_just_taken = true;
            }
            Event::Ended { winner: Some(_) } => {
                let moves_left = state.last_move().ticks() - time.ticks();
                test.tests(("a win", mover, moves_left.min(2)));
                test.tests(("the table after a win", mover, state.table().len().min(2)));
                test.tests_if(state.table().len() == VALUES, ("the fullest table after a win", mover));
                test.tests_if(self.cards == LONGEST_WIN, ("the longest win", mover));
            }
            Event::Ended { winner: None } => {
                test.tests(("no winner", mover, self.has_just_taken, state.table().len().min(2)));
                test.tests_if(state.hand(mover.other()).len() == 1, ("one card short", mover));
                test.tests_if(state.table().len() == VALUES, "the fullest table");
            }
        }
    }
}
