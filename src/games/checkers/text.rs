//! Checkers in words: a line for each move, and the board.

use super::explain::{as_given, explain_rejection, legal_moves, rule_broken};
use super::{Checkers, Event, Move, Notes, Piece, Position, Side, Square, State, pdn};
use crate::kernel::{Ending, Heading, Stamp, Time};
use crate::traits::{Narrate, Narrator, Objection};
use crate::words::{count, join, printable, put, put_line};

impl Narrate for Checkers {
    fn verdict(state: &State, out: &mut String) {
        match state.rejected_ply() {
            None => out.push_str("All moves valid\n"),
            Some(ply) => out.extend(["Move ", itoa::Buffer::new().format(ply.ticks()), " is invalid\n"]),
        }
    }

    fn describe_state(state: &State, out: &mut String) {
        describe_board(state.position(), out);
        if state.is_mid_move() {
            put_line!(
                out,
                "  {}'s move is still under way; the turn above is the next one.",
                state.position().to_move().other()
            );
        }
    }

    fn describe_event(event: &Event, state: &State) -> String {
        let mover = state.position().to_move().other();
        match event {
            Event::Moved { from, to } if from.jumped_to(*to).is_some() => {
                format!("{mover} jumps {from}x{to}")
            }
            Event::Moved { from, to } => format!("{mover} moves {from}-{to}"),
            Event::Captured { square } => format!("{mover} captures the piece on {square}"),
            Event::Promoted { square } => format!("{mover}'s man is crowned on {square}"),
            Event::MoveRejected { reason, path } => explain_rejection(state.position(), path, *reason),
            Event::Ended { winner: Some(winner) } => {
                format!("{winner} wins: {} has no legal move", winner.other())
            }
            Event::Ended { winner: None } => "the game ends undecided".to_owned(),
        }
    }

    fn narrator() -> impl Narrator<Checkers> {
        MoveList::default()
    }

    fn title(notes: &Notes) -> Option<String> {
        notes.players()
    }

    fn describe_notes(position: &Position, notes: &Notes) -> Vec<String> {
        let mut tags: Vec<String> = pdn::tag_lines(position, notes).collect();
        // The order of tags, and where a comment's lines are broken, are spelling and not content.
        tags.sort_unstable();
        let squeezed = |text: &str| join(text.split_whitespace(), " ").replace("{ ", "{").replace(" }", "}");
        tags.into_iter()
            .chain(notes.remarks().map(|(ply, text)| format!("after ply {ply}: {}", squeezed(text))))
            .collect()
    }

    #[inline(always)]
    fn objection(event: &Event, state: &State) -> Option<Objection> {
        let Event::MoveRejected { reason, path } = event else { return None };
        Some(Objection::new(reason.code(), explain_rejection(state.position(), path, *reason)))
    }
}

/// Gathers the events of each ply into one line.
#[derive(Default)]
struct MoveList {
    pending: Option<MoveLine>,
    /// The remarks not yet shown, last first.
    remarks: Vec<(Time, String)>,
}

struct MoveLine {
    first: Stamp,
    last_seq: u64,
    mover: Side,
    path: Vec<Square>,
    captured: Vec<Square>,
    is_crowned: bool,
}

impl MoveList {
    /// Prints the move in hand, and the remarks up to `ply`.
    fn flush(&mut self, ply: Time, out: &mut String) {
        if let Some(line) = self.pending.take() {
            let seq = if line.last_seq > line.first.seq {
                format!("#{}-{}", line.first.seq, line.last_seq)
            } else {
                format!("#{}", line.last_seq)
            };
            put!(out, "{seq:>9}  {:>3}. {:5} {}", line.first.time, line.mover, Move::along(&line.path));
            match &line.captured[..] {
                [] => {}
                [only] => put!(out, ", capturing {only}"),
                [earlier @ .., last] => put!(out, ", capturing {} and {last}", join(earlier, ", ")),
            }
            out.push_str(if line.is_crowned { ", and is crowned\n" } else { "\n" });
        }
        while let Some((_, text)) = self.remarks.pop_if(|(after, _)| *after <= ply) {
            put_line!(out, "{:16}{}", "", printable(&text));
        }
    }
}

impl Narrator<Checkers> for MoveList {
    fn begin(&mut self, heading: &Heading<'_, Checkers>, state: &State, out: &mut String) {
        for (name, value) in heading.notes.tags() {
            put_line!(out, "  {name}: {}", printable(value));
        }
        describe_board(state.position(), out);
        self.remarks = heading.notes.remarks().map(|(ply, text)| (ply, text.to_owned())).collect();
        self.remarks.reverse();
    }

    fn event(&mut self, stamp: Stamp, event: &Event, state: &State, out: &mut String) {
        let (seq, previous) = (format!("#{}", stamp.seq), Time::new(stamp.time.ticks().saturating_sub(1)));
        let side = state.position().to_move();
        match (event, self.pending.as_mut().filter(|line| line.first.time == stamp.time)) {
            (Event::Moved { to, .. }, Some(line)) => line.path.push(*to),
            (Event::Captured { square }, Some(line)) => line.captured.push(*square),
            (Event::Promoted { .. }, Some(line)) => line.is_crowned = true,
            (Event::Moved { from, to }, None) => {
                self.flush(previous, out);
                let path = vec![*from, *to];
                self.pending = Some(MoveLine {
                    first: stamp,
                    last_seq: 0,
                    mover: side.other(),
                    path,
                    captured: Vec::new(),
                    is_crowned: false,
                });
            }
            (Event::MoveRejected { reason, path }, _) => {
                self.flush(previous, out);
                put_line!(
                    out,
                    "{seq:>9}  {:>3}. {side:5} {} is rejected: {}",
                    stamp.time,
                    as_given(path),
                    rule_broken(state.position(), path, *reason)
                );
                put_line!(out, "{:16}Legal moves: {}", "", legal_moves(state.position()));
            }
            _ => {
                self.flush(stamp.time, out);
                put_line!(out, "{seq:>9}       {}", Checkers::describe_event(event, state));
            }
        }
        if let Some(line) = &mut self.pending {
            line.last_seq = stamp.seq;
        }
    }

    fn end(&mut self, ending: &Ending<'_, Checkers>, state: &State, out: &mut String) {
        self.flush(state.ply(), out);
        if !ending.unplayed.is_empty() {
            let moves = join(ending.unplayed.iter().map(as_given), " ");
            put_line!(out, "  {} not played: {moves}", count(ending.unplayed.len() as u64, "later move"));
        }
        if state.ply() > Time::ZERO && state.rejected_ply() != Some(Time::TURN) {
            describe_board(state.position(), out);
        }
    }
}

/// Appends the board beside its square numbers, and its FEN.
pub(crate) fn describe_board(position: &Position, out: &mut String) {
    let legend = [
        "r, R  Red (Black) man, king",
        "w, W  White man, king",
        "",
        &format!("{} to move", position.to_move()),
    ];
    let mut rows: [[Option<Square>; 8]; 8] = Default::default();
    for square in Square::all() {
        let (row, column) = square.row_and_column();
        rows[usize::from(row)][usize::from(column)] = Some(square);
    }
    for (index, row) in rows.iter().enumerate() {
        let pieces =
            row.map(|square| square.map_or(' ', |square| position.piece(square).map_or('.', letter)));
        let numbers = row.map(|square| square.map_or("  ".to_owned(), |square| format!("{square:>2}")));
        let line = format!(
            "    {}    {}    {}",
            join(pieces, " "),
            numbers.concat(),
            legend.get(index).unwrap_or(&"")
        );
        put_line!(out, "{}", line.trim_end());
    }
    put_line!(out, "  FEN {position}");
}

/// A capital for a king.
pub(super) fn letter(Piece { side, is_king }: Piece) -> char {
    let small = if side == Side::Red { 'r' } else { 'w' };
    if is_king { small.to_ascii_uppercase() } else { small }
}
