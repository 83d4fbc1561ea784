//! The story of a game: a line for each move, between two boards.

use std::fmt::Display;

use smallvec::SmallVec;

use super::Notes;
use crate::kernel::{Ending, Heading, Stamp, Time};
use crate::traits::{Narrate, Narrator};
use crate::words::{Word, count, join, printable, push, put_line, spaces};

/// What the story and the viewer need to know of checkers or draughts.
pub(in crate::games) trait BoardGame: Narrate<Notes = Notes> {
    type Square: Copy + Display + Word + Send;

    fn part(event: &Self::Event) -> Part<'_, Self>;

    /// The side to move, and the other.
    fn sides(state: &Self::State) -> [&'static str; 2];

    /// The ply of the last move, and whether that was rejected.
    fn last_ply(state: &Self::State) -> (Time, bool);

    /// What stands between the squares of a move.
    fn separator(state: &Self::State, path: &[Self::Square], is_capture: bool) -> char;

    /// An illegal move is not known to be a capture, so it has dashes.
    fn as_given(attempt: &Self::Input) -> String;

    /// The rule that `rejection` names, in words, and the moves that were legal.
    fn explain(state: &Self::State, rejection: &Self::Event) -> [String; 2];

    fn describe_board(state: &Self::State, out: &mut String);
}

/// What an event is in a move.
pub(in crate::games) enum Part<'a, R: BoardGame> {
    Hop(R::Square, R::Square),
    Capture(R::Square),
    Crowning(R::Square),
    Rejection(&'a R::Input),
    End { has_winner: bool },
}

/// Appends what `judge` prints.
#[inline]
pub(in crate::games) fn put_verdict(rejected_ply: Option<Time>, out: &mut String) {
    match rejected_ply {
        None => out.push_str("All moves valid\n"),
        Some(ply) => out.extend(["Move ", itoa::Buffer::new().format(ply.ticks()), " is invalid\n"]),
    }
}

/// Gathers the events of each ply into one line.
pub(in crate::games) struct MoveList<R: BoardGame> {
    pending: Option<MoveLine>,
    /// The squares that the pending move visits, and those of the pieces that it captures.
    path: SmallVec<[R::Square; 16]>,
    captured: SmallVec<[R::Square; 16]>,
    /// The remarks not yet shown, last first.
    remarks: Vec<(Time, String)>,
}

struct MoveLine {
    first: Stamp,
    last_seq: u64,
    mover: &'static str,
    is_crowned: bool,
}

impl<R: BoardGame> MoveList<R> {
    pub(in crate::games) fn new() -> MoveList<R> {
        MoveList { pending: None, path: SmallVec::new(), captured: SmallVec::new(), remarks: Vec::new() }
    }

    /// Appends a line such as `     #7-8    7. Red   15x22, capturing 18`.
    fn push_move(&self, line: &MoveLine, state: &R::State, out: &mut String) {
        let (first, last, ply) = (line.first.seq, line.last_seq, line.first.time.ticks());
        let digits = |number: u64| number.checked_ilog10().unwrap_or(0) as usize + 1;
        if last > first {
            push!(out, spaces(7_usize.saturating_sub(digits(first) + digits(last))), '#', first, '-');
        } else {
            push!(out, spaces(8_usize.saturating_sub(digits(last))), '#');
        }
        push!(out, last, spaces(5 - digits(ply).min(3)), ply, ". ", line.mover, spaces(5 - line.mover.len()));
        let (mut before, separator) = (' ', R::separator(state, &self.path, !self.captured.is_empty()));
        for &square in &self.path {
            push!(out, std::mem::replace(&mut before, separator), square);
        }
        for (index, &square) in self.captured.iter().enumerate() {
            match index {
                0 => push!(out, ", capturing ", square),
                _ if index + 1 < self.captured.len() => push!(out, ", ", square),
                _ => push!(out, " and ", square),
            }
        }
        if line.is_crowned {
            out.push_str(", and is crowned");
        }
        out.push('\n');
    }

    /// Prints the move in hand, and the remarks up to `ply`.
    fn flush(&mut self, ply: Time, state: &R::State, out: &mut String) {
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

impl<R: BoardGame> Narrator<R> for MoveList<R> {
    fn begin(&mut self, heading: &Heading<'_, R>, state: &R::State, out: &mut String) {
        for (name, value) in heading.notes.tags() {
            push!(out, "  ", name, ": ", &*printable(value), '\n');
        }
        R::describe_board(state, out);
        self.remarks = heading.notes.remarks().map(|(ply, text)| (ply, text.to_owned())).collect();
        self.remarks.reverse();
    }

    fn event(&mut self, stamp: Stamp, event: &R::Event, state: &R::State, out: &mut String) {
        let (seq, previous) = (|| format!("#{}", stamp.seq), Time::new(stamp.time.ticks().saturating_sub(1)));
        let [side, mover] = R::sides(state);
        match (R::part(event), self.pending.as_mut().filter(|line| line.first.time == stamp.time)) {
            (Part::Hop(_, to), Some(_)) => self.path.push(to),
            (Part::Capture(square), Some(_)) => self.captured.push(square),
            (Part::Crowning(_), Some(line)) => line.is_crowned = true,
            (Part::Hop(from, to), None) => {
                self.flush(previous, state, out);
                self.path.push(from);
                self.path.push(to);
                self.pending = Some(MoveLine { first: stamp, last_seq: 0, mover, is_crowned: false });
            }
            (Part::Rejection(attempt), _) => {
                self.flush(previous, state, out);
                let (given, [rule, legal]) = (R::as_given(attempt), R::explain(state, event));
                put_line!(out, "{:>9}  {:>3}. {side:5} {given} is rejected: {rule}", seq(), stamp.time);
                put_line!(out, "{:16}Legal moves: {legal}", "");
            }
            _ => {
                self.flush(stamp.time, state, out);
                put_line!(out, "{:>9}       {}", seq(), R::describe_event(event, state));
            }
        }
        if let Some(line) = &mut self.pending {
            line.last_seq = stamp.seq;
        }
    }

    fn end(&mut self, ending: &Ending<'_, R>, state: &R::State, out: &mut String) {
        let (ply, is_rejected) = R::last_ply(state);
        self.flush(ply, state, out);
        if !ending.unplayed.is_empty() {
            let moves = join(ending.unplayed.iter().map(R::as_given), " ");
            put_line!(out, "  {} not played: {moves}", count(ending.unplayed.len() as u64, "later move"));
        }
        if ply.ticks() > u64::from(is_rejected) {
            R::describe_board(state, out);
        }
    }
}
