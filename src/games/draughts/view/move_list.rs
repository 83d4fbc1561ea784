//! The story of a game: a line for each move, between two boards.

use std::borrow::Borrow;

use super::diagram::describe_board;
use super::text::describe_event;
use crate::games::draughts::rules::explain::{legal_moves, rule_broken};
use crate::games::draughts::{DraughtsRules, Edition, Event, Move, Square, State};
use crate::kernel::{Ending, Heading, Stamp, Time};
use crate::text::words::{count, join, printable, push_number, put_line};
use crate::traits::Narrator;

/// Gathers the events of each ply into one line.
#[derive(Default)]
pub(super) struct MoveList {
    pending: Option<MoveLine>,
    /// The squares that the pending move visits, and those of the pieces that it captures.
    path: Vec<Square>,
    captured: Vec<Square>,
    /// The remarks not yet shown, last first.
    remarks: Vec<(Time, String)>,
}

struct MoveLine {
    first: Stamp,
    last_seq: u64,
    mover: &'static str,
    is_crowned: bool,
}

impl MoveList {
    /// Appends a line such as `     #7-8    7. Red   15x22, capturing 18`.
    fn push_move(&self, line: &MoveLine, state: &State, out: &mut String) {
        let (first, last, ply) = (line.first.seq, line.last_seq, line.first.time.ticks());
        let digits = |number: u64| number.checked_ilog10().unwrap_or(0) + 1;
        let range_width = digits(last) + if last > first { digits(first) + 1 } else { 0 };
        (range_width..8).for_each(|_| out.push(' '));
        out.push('#');
        if last > first {
            push_number(out, first, 0);
            out.push('-');
        }
        push_number(out, last, 0);
        out.push_str("  ");
        push_number(out, ply, 3);
        out.push_str(". ");
        out.push_str(line.mover);
        (line.mover.len()..5).for_each(|_| out.push(' '));
        let (mut before, separator) =
            (' ', state.position().separator(&self.path, !self.captured.is_empty()));
        for &square in &self.path {
            out.push(std::mem::replace(&mut before, separator));
            square.append_to(out, 0);
        }
        for (index, &square) in self.captured.iter().enumerate() {
            out.push_str(match index {
                0 => ", capturing ",
                _ if index + 1 < self.captured.len() => ", ",
                _ => " and ",
            });
            square.append_to(out, 0);
        }
        if line.is_crowned {
            out.push_str(", and is crowned");
        }
        out.push('\n');
    }

    /// Prints the move in hand, and the remarks up to `ply`.
    fn flush(&mut self, ply: Time, state: &State, out: &mut String) {
        if let Some(line) = self.pending.take() {
            self.push_move(&line, state, out);
            self.path.clear();
            self.captured.clear();
        }
        while let Some((_, text)) = self.remarks.pop_if(|(after, _)| *after <= ply) {
            put_line!(out, "{:16}{}", "", printable(&text));
        }
    }
}

impl<E: Edition> Narrator<DraughtsRules<E>> for MoveList {
    fn begin(&mut self, heading: &Heading<'_, DraughtsRules<E>>, state: &State, out: &mut String) {
        for (name, value) in heading.notes.tags() {
            out.extend(["  ", name, ": ", &printable(value), "\n"]);
        }
        describe_board(state.position(), out);
        self.remarks = heading.notes.remarks().map(|(ply, text)| (ply, text.to_owned())).collect();
        self.remarks.reverse();
    }

    fn event(&mut self, stamp: Stamp, event: &E::Event, state: &State, out: &mut String) {
        let (seq, previous) = (|| format!("#{}", stamp.seq), Time::new(stamp.time.ticks().saturating_sub(1)));
        let (position, event) = (state.position(), &*E::event(event));
        let [side, mover] = position.side_names();
        match (event, self.pending.as_mut().filter(|line| line.first.time == stamp.time)) {
            (&Event::Moved { to, .. }, Some(_)) => self.path.push(to),
            (&Event::Captured { square }, Some(_)) => self.captured.push(square),
            (Event::Promoted { .. }, Some(line)) => line.is_crowned = true,
            (&Event::Moved { from, to }, None) => {
                self.flush(previous, state, out);
                self.path.push(from);
                self.path.push(to);
                self.pending = Some(MoveLine { first: stamp, last_seq: 0, mover, is_crowned: false });
            }
            (Event::MoveRejected { reason, path }, _) => {
                self.flush(previous, state, out);
                let (rule, legal) = (rule_broken(position, path, *reason), legal_moves(position));
                put_line!(out, "{:>9}  {:>3}. {side:5} {path} is rejected: {rule}", seq(), stamp.time);
                put_line!(out, "{:16}Legal moves: {legal}", "");
            }
            _ => {
                self.flush(stamp.time, state, out);
                put_line!(out, "{:>9}       {}", seq(), describe_event(event, state));
            }
        }
        if let Some(line) = &mut self.pending {
            line.last_seq = stamp.seq;
        }
    }

    fn end(&mut self, ending: &Ending<'_, DraughtsRules<E>>, state: &State, out: &mut String) {
        let (ply, is_rejected) = (state.ply(), state.rejection().is_some());
        self.flush(ply, state, out);
        if !ending.unplayed.is_empty() {
            let moves = join(ending.unplayed.iter().map(Borrow::<Move>::borrow), " ");
            put_line!(out, "  {} not played: {moves}", count(ending.unplayed.len() as u64, "later move"));
        }
        if ply.ticks() > u64::from(is_rejected) {
            describe_board(state.position(), out);
        }
    }
}
