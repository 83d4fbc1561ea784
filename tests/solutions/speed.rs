//! Speed: go from one instant at which something finishes to the next.
//!
//! Robots and tables are numbered 0 for A and 1 for B, so a robot's right
//! table has the robot's own number.

use std::collections::VecDeque;

/// One way to get the rules wrong.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mistake {
    /// Gives a dead heat at one table to the robot that moves right.
    TieToRightMover,
    /// Ends a return with a choice based on the tables as they were when the
    /// return began.
    ChooseBeforeReturnEnds,
    /// Forgets that an ace is next to a two.
    RanksDoNotWrap,
    /// Tries the left table before the right one.
    LeftTableFirst,
    /// Opens with the leftmost card of the row when the deck is empty.
    OpensWithLeftmost,
    /// Ranks the suits C > D > H > S.
    SuitOrderReversed,
    /// Plays the strongest card that fits instead of the weakest.
    PlaysStrongest,
    /// Takes 100 ms to draw a card instead of 300.
    ShortDraw,
    /// Takes 100 ms to return a card instead of 500.
    ShortReturn,
}

/// Every mistake, with its name on the command line.
pub(crate) const MISTAKES: &[(&str, Mistake)] = &[
    ("tie-to-right-mover", Mistake::TieToRightMover),
    ("choose-before-return-ends", Mistake::ChooseBeforeReturnEnds),
    ("ranks-do-not-wrap", Mistake::RanksDoNotWrap),
    ("left-table-first", Mistake::LeftTableFirst),
    ("opens-with-leftmost", Mistake::OpensWithLeftmost),
    ("suit-order-reversed", Mistake::SuitOrderReversed),
    ("plays-strongest", Mistake::PlaysStrongest),
    ("short-draw", Mistake::ShortDraw),
    ("short-return", Mistake::ShortReturn),
];

const DRAW_MS: u32 = 300;
const RIGHT_MS: u32 = 500;
const LEFT_MS: u32 = 700;
const RETURN_MS: u32 = 500;
const SHORT_MS: u32 = 100;

/// Both fields count up from the weakest.
#[derive(Clone, Copy)]
struct Card {
    rank: usize,
    suit: usize,
}

/// The top card of each table.
type Tops = [Option<Card>; 2];

/// The two decks, from the top.
pub(crate) struct Game {
    decks: [Vec<Card>; 2],
}

impl Game {
    /// Whether the misbehaving modes misbehave on this game.
    pub(crate) fn is_big(&self) -> bool {
        self.decks[0].len() + self.decks[1].len() > 4
    }
}

fn read_deck<'a>(words: &mut impl Iterator<Item = &'a str>) -> Vec<Card> {
    let size: usize = words.next().expect("more input").parse().expect("a count");
    words
        .take(size)
        .map(|word| Card {
            suit: "CDHS".find(&word[..1]).expect("a suit"),
            rank: "23456789XJQKA".find(&word[1..]).expect("a rank"),
        })
        .collect()
}

/// Reads games up to `0`.
pub(crate) fn parse(text: &str) -> Vec<Game> {
    let mut words = text.split_whitespace();
    let mut games = Vec::new();
    loop {
        let a = read_deck(&mut words);
        if a.is_empty() {
            return games;
        }
        games.push(Game { decks: [a, read_deck(&mut words)] });
    }
}

#[derive(Clone, Copy)]
enum Action {
    Wait,
    /// A card stays in its slot until it lands, so a return has nothing to
    /// undo. `slot` is `None` for the top card of the deck.
    Place {
        slot: Option<usize>,
        table: usize,
    },
    Draw {
        slot: usize,
    },
    Return {
        tops_at_abort: Tops,
    },
}

struct Robot {
    deck: VecDeque<Card>,
    /// Slot 0 is the rightmost.
    row: [Option<Card>; 4],
    action: Action,
    /// When the action finishes; `None` while waiting.
    due: Option<u32>,
}

impl Robot {
    fn deal(cards: &[Card]) -> Robot {
        let mut deck: VecDeque<Card> = cards.iter().copied().collect();
        let row = std::array::from_fn(|_| deck.pop_front());
        Robot { deck, row, action: Action::Wait, due: None }
    }

    fn is_out(&self) -> bool {
        self.deck.is_empty() && self.row.iter().all(Option::is_none)
    }

    fn target(&self) -> Option<usize> {
        match self.action {
            Action::Place { table, .. } => Some(table),
            _ => None,
        }
    }
}

struct Race {
    robots: [Robot; 2],
    tops: Tops,
    now: u32,
    mistake: Option<Mistake>,
}

impl Race {
    fn makes(&self, mistake: Mistake) -> bool {
        self.mistake == Some(mistake)
    }

    fn strength(&self, card: Card) -> usize {
        if self.makes(Mistake::SuitOrderReversed) {
            card.rank * 4 + 3 - card.suit
        } else {
            card.rank * 4 + card.suit
        }
    }

    fn fits(&self, card: Card, top: Card) -> bool {
        let gap = card.rank.abs_diff(top.rank);
        gap == 1 || (gap == 12 && !self.makes(Mistake::RanksDoNotWrap))
    }

    fn start(&mut self, who: usize, action: Action) {
        let duration = match action {
            Action::Wait => None,
            Action::Place { table, .. } if table == who => Some(RIGHT_MS),
            Action::Place { .. } => Some(LEFT_MS),
            Action::Draw { .. } if self.makes(Mistake::ShortDraw) => Some(SHORT_MS),
            Action::Draw { .. } => Some(DRAW_MS),
            Action::Return { .. } if self.makes(Mistake::ShortReturn) => Some(SHORT_MS),
            Action::Return { .. } => Some(RETURN_MS),
        };
        self.robots[who].action = action;
        self.robots[who].due = duration.map(|ms| self.now + ms);
    }

    fn opening(&self, who: usize) -> Action {
        let robot = &self.robots[who];
        let slot = if !robot.deck.is_empty() {
            None
        } else if self.makes(Mistake::OpensWithLeftmost) {
            robot.row.iter().rposition(Option::is_some)
        } else {
            robot.row.iter().position(Option::is_some)
        };
        Action::Place { slot, table: who }
    }

    fn choose(&self, who: usize, tops: Tops) -> Action {
        let mut tables = [who, 1 - who];
        if self.makes(Mistake::LeftTableFirst) {
            tables.reverse();
        }
        for table in tables {
            let fitting = (0..4).filter_map(|slot| {
                let card = self.robots[who].row[slot]?;
                self.fits(card, tops[table]?).then(|| (self.strength(card), slot))
            });
            let best = if self.makes(Mistake::PlaysStrongest) { fitting.max() } else { fitting.min() };
            if let Some((_, slot)) = best {
                return Action::Place { slot: Some(slot), table };
            }
        }
        Action::Wait
    }

    /// What a robot does once its action is over.
    fn next_action(&self, who: usize) -> Action {
        let robot = &self.robots[who];
        match robot.action {
            Action::Place { slot: Some(slot), .. } if !robot.deck.is_empty() => Action::Draw { slot },
            Action::Return { tops_at_abort } if self.makes(Mistake::ChooseBeforeReturnEnds) => {
                self.choose(who, tops_at_abort)
            }
            _ => self.choose(who, self.tops),
        }
    }

    /// The robot that the other one beats to a table at this instant.
    fn beaten(&self) -> Option<usize> {
        let [a, b] = &self.robots;
        let table = a.target().filter(|&table| b.target() == Some(table))?;
        match (a.due == Some(self.now), b.due == Some(self.now)) {
            (true, true) if self.makes(Mistake::TieToRightMover) => Some(1 - table),
            // The table's owner is the one that moves right.
            (true, true) => Some(table),
            (true, false) => Some(1),
            (false, true) => Some(0),
            (false, false) => None,
        }
    }

    /// Completes a robot's action, and returns the card that landed, if any.
    fn finish(&mut self, who: usize) -> Option<Card> {
        let robot = &mut self.robots[who];
        robot.due = None;
        match robot.action {
            Action::Place { slot, table } => {
                self.tops[table] = match slot {
                    Some(slot) => robot.row[slot].take(),
                    None => robot.deck.pop_front(),
                };
                return self.tops[table];
            }
            Action::Draw { slot } => robot.row[slot] = robot.deck.pop_front(),
            Action::Wait | Action::Return { .. } => {}
        }
        None
    }

    fn a_wins(mut self) -> bool {
        loop {
            let Some(next) = self.robots.iter().filter_map(|robot| robot.due).min() else {
                // Both are waiting: a deadlock, or the start of the game.
                for who in 0..2 {
                    self.start(who, self.opening(who));
                }
                continue;
            };
            self.now = next;

            let beaten = self.beaten();
            // `None` is less than any strength, so one comparison settles both
            // a lone finish and a joint one.
            let mut last_card: [Option<usize>; 2] = [None; 2];
            for (who, last) in last_card.iter_mut().enumerate() {
                if self.robots[who].due == Some(next) && beaten != Some(who) {
                    let landed = self.finish(who);
                    if self.robots[who].is_out() {
                        *last = landed.map(|card| self.strength(card));
                    }
                }
            }
            if let Some(who) = beaten {
                let tops_at_abort = self.tops;
                self.start(who, Action::Return { tops_at_abort });
            }
            if last_card != [None; 2] {
                return last_card[0] > last_card[1];
            }
            for who in 0..2 {
                if self.robots[who].due.is_none() {
                    self.start(who, self.next_action(who));
                }
            }
        }
    }
}

/// The contest's output for these games.
pub(crate) fn solve(games: &[Game], mistake: Option<Mistake>) -> String {
    games
        .iter()
        .map(|game| {
            let race = Race {
                robots: [Robot::deal(&game.decks[0]), Robot::deal(&game.decks[1])],
                tops: [None; 2],
                now: 0,
                mistake,
            };
            if race.a_wins() { "A wins.\n" } else { "B wins.\n" }
        })
        .collect()
}
