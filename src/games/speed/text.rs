//! Speed in words: a timeline with a column for each robot.

use super::robot::Race;
use super::{Action, Card, Event, Speed, State};
use crate::games::Player;
use crate::kernel::{Heading, Stamp, Time};
use crate::traits::{Narrate, Narrator};
use crate::words::{count, join, push, put_line, spaces};

/// The width of a robot's column, unless the terminal is too narrow for two of them.
const COLUMN: usize = 38;
/// The width of the columns for `seq` and `ms`.
const MARGIN: usize = 13;

impl Narrate for Speed {
    fn state_as_json(state: &State) -> serde_json::Value {
        let side = |robot: Player| {
            let (action, card) = state.action(robot).unzip();
            let deck: Vec<_> = state.deck(robot).collect();
            serde_json::json!({"deck": deck, "row": state.row(robot), "action": action, "card": card, "table": state.top(robot)})
        };
        serde_json::json!({"a": side(Player::A), "b": side(Player::B)})
    }

    fn verdict(state: &State, out: &mut String) {
        out.push_str(match state.winner() {
            Some(Player::A) => "A wins.\n",
            Some(Player::B) => "B wins.\n",
            None => "Nobody wins.\n",
        });
    }

    fn describe_state(state: &State, out: &mut String) {
        for robot in Player::BOTH {
            let row = state
                .row(robot)
                .into_iter()
                .rev()
                .map(|slot| slot.map_or("--".to_owned(), |card| card.to_string()));
            let deck =
                if state.deck(robot).len() == 0 { "empty".to_owned() } else { join(state.deck(robot), " ") };
            put_line!(
                out,
                "  {robot}: row (left to right) {}; deck {deck}{}",
                join(row, " "),
                activity(state, robot)
            );
        }
        let table = |table: Player| match state.top(table) {
            Some(card) => format!("{card} on top of {}", count(state.height(table) as u64, "card")),
            None => "empty".to_owned(),
        };
        put_line!(out, "  Table A (A's right, B's left): {}", table(Player::A));
        put_line!(out, "  Table B (B's right, A's left): {}", table(Player::B));
    }

    fn describe_event(event: &Event, state: &State) -> String {
        let mut text = String::new();
        column_of(event).inspect(|&robot| push!(&mut text, robot, ": "));
        push_phrase(event, state, &mut text);
        text
    }

    fn narrator() -> impl Narrator<Speed> {
        Timeline { column: COLUMN, now: None, phrase: String::new() }
    }
}

struct Timeline {
    column: usize,
    now: Option<Time>,
    /// Kept to save an allocation for each event.
    phrase: String,
}

impl Narrator<Speed> for Timeline {
    fn fit(&mut self, width: usize) {
        self.column = (width.saturating_sub(MARGIN + 3) / 2).clamp(24, COLUMN);
    }

    fn begin(&mut self, _heading: &Heading<'_, Speed>, state: &State, out: &mut String) {
        Speed::describe_state(state, out);
        put_line!(out, "  seq      ms  {:1$}| B", "A", self.column);
    }

    fn event(&mut self, stamp: Stamp, event: &Event, state: &State, out: &mut String) {
        let (mut seq, mut time) = (itoa::Buffer::new(), itoa::Buffer::new());
        let is_new_time = self.now.replace(stamp.time) != Some(stamp.time);
        let (seq, time) =
            (seq.format(stamp.seq), if is_new_time { time.format(stamp.time.ticks()) } else { "" });
        push!(out, padding(4, seq), "#", seq, " ", padding(7, time), time);
        self.phrase.clear();
        push_phrase(event, state, &mut self.phrase);
        let Some(robot) = column_of(event) else {
            return push!(out, "  == ", &self.phrase[..], " ==\n");
        };
        let (mut rest, mut indent) = (&self.phrase[..], "");
        while !rest.is_empty() {
            let line;
            (line, rest) = first_line(rest, self.column - 1 - indent.len());
            if !indent.is_empty() {
                out.push_str(spaces(MARGIN));
            }
            match robot {
                Player::A => push!(out, "  ", indent, line, padding(self.column - indent.len(), line), "|\n"),
                Player::B => push!(out, spaces(2 + self.column), "| ", indent, line, "\n"),
            }
            indent = "  ";
        }
    }
}

/// What fills up ASCII text to `width`.
#[inline(always)]
fn padding(width: usize, text: &str) -> &'static str {
    spaces(width.saturating_sub(text.len()))
}

/// The words that fit in `width`, and the rest.
fn first_line(phrase: &str, width: usize) -> (&str, &str) {
    let gap = phrase.get(..=width).and_then(|start| start.rfind(' '));
    gap.map_or((phrase, ""), |gap| (&phrase[..gap], &phrase[gap + 1..]))
}

fn direction(action: Action) -> &'static str {
    if action == Action::PlaceLeft { "left" } else { "right" }
}

fn activity(state: &State, robot: Player) -> String {
    let Some(task) = state.robots[robot].task else {
        return String::new();
    };
    let (card, due) = (task.card, task.due);
    match task.action {
        _ if task.race == Race::Aborted => format!("; holding {card} after an abort"),
        Action::Draw => format!("; drawing {card} until {due} ms"),
        Action::Return => format!("; returning {card} until {due} ms"),
        action => format!("; moving {card} {}, due at {due} ms", direction(action)),
    }
}

fn column_of(event: &Event) -> Option<Player> {
    match *event {
        Event::ActionStarted { robot, .. }
        | Event::ActionAborted { robot, .. }
        | Event::ActionFinished { robot, .. } => Some(robot),
        Event::Deadlock {} | Event::Ended { .. } => None,
    }
}

fn push_phrase(event: &Event, state: &State, out: &mut String) {
    match *event {
        Event::ActionStarted { robot, action, card } => push_start(state, robot, action, card, out),
        Event::ActionAborted { robot, action, card } => push_abort(state, robot, action, card, out),
        Event::ActionFinished { robot, action, card } => match action.table(robot) {
            Some(table) => push!(out, card, " lands on table ", table),
            None if action == Action::Draw => push!(out, card, " is drawn"),
            None => push!(out, card, " is back in its slot"),
        },
        Event::Deadlock {} => out.push_str("deadlock: no card in either row fits, so both open again"),
        Event::Ended { winner: None } => out.push_str("the game ends with no winner"),
        Event::Ended { winner: Some(winner) } => out.push_str(&won(state, winner)),
    }
}

fn push_start(state: &State, robot: Player, action: Action, card: Card, out: &mut String) {
    let own = &state.robots[robot];
    match action.table(robot).map(|table| state.top(table)) {
        None if action == Action::Draw => push!(out, "starts to draw ", card),
        None => push!(out, "starts to return ", card),
        Some(Some(top)) if !own.task.is_some_and(|task| task.is_opening) => {
            push!(out, "starts ", card, " ", direction(action), ", onto ", top)
        }
        Some(_) => {
            let source = if own.vacated.is_some() { "row" } else { "deck" };
            push!(out, "opens ", card, " ", direction(action), ", from the ", source)
        }
    }
}

fn push_abort(state: &State, robot: Player, action: Action, card: Card, out: &mut String) {
    let table = action.table(robot).unwrap_or(robot);
    let due = state.robots[robot].task.map_or(Time::ZERO, |task| task.due);
    let is_tie = due == state.aborted_at && action == Action::PlaceRight;
    push!(out, "aborts ", card, if is_tie { ": a tie with " } else { ": " }, robot.other(), "'s ");
    match state.top(table) {
        Some(rival) => push!(out, rival),
        None => out.push_str("card"),
    }
    if is_tie {
        push!(out, " on table ", table, ", and a tie goes to the robot moving left");
    } else {
        push!(out, " landed on table ", table, " first; ", card, " was due at ", due.ticks(), " ms");
    }
}

fn won(state: &State, winner: Player) -> String {
    let (own, other) = (&state.robots[winner], &state.robots[winner.other()]);
    match (own.last_landed, other.last_landed) {
        (Some(best), Some(rival)) if own.cards_left == 0 && other.cards_left == 0 && best > rival => {
            let by = if best.rank() == rival.rank() { "suit (S > H > D > C)" } else { "rank" };
            format!("{winner} wins: both finish at once, and {best} beats {rival} by {by}")
        }
        _ if own.cards_left == 0 && other.cards_left > 0 => {
            format!("{winner} wins: its last card has landed")
        }
        _ => format!("{winner} wins"),
    }
}
