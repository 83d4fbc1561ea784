//! The robots and the tables, and how events change them.

use super::card::CardSet;
use super::robot::{Race, Robot, SLOTS, Task};
use super::{Action, Card, Event, Settings, Setup};
use crate::games::Player;
use crate::games::player::ByPlayer;
use crate::kernel::{Misfit, Time};

/// A game of Speed at one moment. A table is named for the robot that has it on its right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub(super) robots: ByPlayer<Robot>,
    tables: ByPlayer<Table>,
    pub(super) settings: Settings,
    /// The time of the last abort, if a rival card had landed at that instant and caused it.
    pub(super) beaten_at: Option<Time>,
    winner: Option<Player>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Table {
    landed_at: Time,
    top: Option<Card>,
    fitting: CardSet,
    height: u8,
}

impl State {
    #[inline]
    pub(super) fn new(setup: &Setup, settings: &Settings) -> State {
        State {
            robots: ByPlayer::from_fn(|robot| Robot::deal(setup.deck(robot))),
            tables: ByPlayer::default(),
            settings: *settings,
            beaten_at: None,
            winner: None,
        }
    }

    /// A robot's deck, from the top.
    pub fn deck(&self, robot: Player) -> impl ExactSizeIterator<Item = Card> {
        self.robots[robot].deck.iter().rev().copied()
    }

    /// A robot's row, from its right to its left.
    pub fn row(&self, robot: Player) -> [Option<Card>; SLOTS] {
        self.robots[robot].row
    }

    /// What a robot is doing, and with which card.
    pub fn action(&self, robot: Player) -> Option<(Action, Card)> {
        self.robots[robot].task.map(|task| (task.action, task.card))
    }

    /// The top card of a table.
    pub fn top(&self, table: Player) -> Option<Card> {
        self.tables[table].top
    }

    /// How many cards lie on a table.
    pub fn height(&self, table: Player) -> usize {
        self.tables[table].height.into()
    }

    /// Who has won, once the game has ended.
    pub fn winner(&self) -> Option<Player> {
        self.winner
    }

    /// Checks that each card of the deal is in just one place.
    pub(super) fn check_cards(&self, setup: &Setup) -> Result<(), String> {
        let mut landed = 0;
        for name in Player::BOTH {
            let (robot, dealt) = (&self.robots[name], setup.deck(name));
            let in_row = || robot.row.iter().flatten().copied();
            let held: Vec<Card> =
                self.deck(name).chain(in_row()).chain(robot.task.map(|task| task.card)).collect();
            if dealt.iter().filter(|card| held.contains(card)).count() != held.len() {
                return Err(format!("{name} holds a card twice, or one that it was not dealt"));
            }
            if held.len() != usize::from(robot.cards_left) {
                return Err(format!(
                    "{name} holds {} cards, and should have {}",
                    held.len(),
                    robot.cards_left
                ));
            }
            if dealt.iter().any(|&card| robot.in_row.contains(card) != in_row().any(|own| own == card)) {
                return Err(format!("{name}'s row is not the set of cards that it chooses from"));
            }
            landed += dealt.len() - held.len();
        }
        match self.height(Player::A) + self.height(Player::B) {
            lying if lying == landed => Ok(()),
            lying => Err(format!("{landed} cards have landed, and {lying} lie on the tables")),
        }
    }

    /// The weakest card of a robot's row that fits a table.
    #[inline]
    pub(super) fn weakest_fit(&self, robot: Player, table: Player) -> Option<Card> {
        self.robots[robot].in_row.weakest_shared_with(self.tables[table].fitting)
    }

    #[inline(always)]
    pub(super) fn apply(&mut self, time: Time, event: &Event) -> Result<(), Misfit> {
        match *event {
            Event::ActionStarted { robot, action, card } => return self.start(time, robot, action, card),
            Event::ActionFinished { robot, action, card } => return self.finish(time, robot, action, card),
            Event::ActionAborted { robot, action, card } => {
                let task = self.task_under_way(robot, action, card)?;
                let Some(table) = action.table(robot) else {
                    return Err(Misfit::new("only placing a card can be aborted"));
                };
                let is_beaten = std::mem::replace(&mut task.race, Race::Aborted) == Race::Lost;
                self.beaten_at = (is_beaten && self.tables[table].landed_at == time).then_some(time);
            }
            Event::Deadlock {} => {
                Player::BOTH.into_iter().for_each(|robot| self.robots[robot].must_open = true)
            }
            Event::Ended { winner } => self.winner = winner,
        }
        Ok(())
    }

    #[inline(always)]
    fn start(&mut self, time: Time, name: Player, action: Action, card: Card) -> Result<(), Misfit> {
        let robot = &mut self.robots[name];
        let is_possible = match (action, robot.task) {
            (Action::Return, Some(task)) => {
                task.race == Race::Aborted && task.card == card && robot.vacated.is_some()
            }
            (Action::Return, None) | (_, Some(_)) => false,
            (Action::Draw, None) => robot.vacated.is_some() && robot.take_from_deck(card),
            (Action::PlaceRight | Action::PlaceLeft, None) => {
                robot.take_from_row(card) || robot.take_from_deck(card)
            }
        };
        if !is_possible {
            return Err(cannot_start(robot, name, action, card));
        }
        let is_opening = std::mem::take(&mut robot.must_open);
        robot.task = Some(Task {
            action,
            card,
            due: time + self.settings.duration(action),
            race: Race::Open,
            is_opening,
        });
        Ok(())
    }

    #[inline(always)]
    fn finish(&mut self, time: Time, name: Player, action: Action, card: Card) -> Result<(), Misfit> {
        self.task_under_way(name, action, card)?;
        let robot = &mut self.robots[name];
        robot.task = None;
        let Some(table) = action.table(name) else {
            if let Some(slot) = robot.vacated.take() {
                robot.fill(slot, card);
            }
            return Ok(());
        };
        robot.cards_left -= 1;
        robot.last_landed = Some(card);
        self.tables[table] = Table {
            landed_at: time,
            top: Some(card),
            fitting: card.neighbours(),
            height: self.tables[table].height + 1,
        };
        if let Some(rival) = &mut self.robots[name.other()].task {
            let is_beaten = (rival.action.table(name.other()) == Some(table)) & (rival.race == Race::Open);
            rival.race = if is_beaten { Race::Lost } else { rival.race };
        }
        Ok(())
    }

    #[inline]
    fn task_under_way(&mut self, robot: Player, action: Action, card: Card) -> Result<&mut Task, Misfit> {
        let task = self.robots[robot].task.as_mut();
        task.filter(|task| task.action == action && task.card == card && task.race != Race::Aborted)
            .ok_or_else(|| not_under_way(robot, card))
    }
}

#[cold]
fn not_under_way(robot: Player, card: Card) -> Misfit {
    Misfit::new(format_args!("{robot} has not started that action with {card}"))
}

#[cold]
fn cannot_start(robot: &Robot, name: Player, action: Action, card: Card) -> Misfit {
    match (action, robot.task) {
        (Action::Return, _) => Misfit::new(format_args!("{name} has no aborted {card} to return to its row")),
        (_, Some(task)) => Misfit::new(format_args!("{name} is still busy with {}", task.card)),
        (Action::Draw, _) if robot.vacated.is_none() => {
            Misfit::new(format_args!("{name} has no emptied slot to draw into"))
        }
        (Action::Draw, _) => Misfit::new(format_args!("{name} does not hold {card} on top of its deck")),
        _ => Misfit::new(format_args!("{name} does not hold {card} in its row or on top of its deck")),
    }
}
