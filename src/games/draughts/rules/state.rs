//! The board in the course of a game, and how events change it.

use super::grid::Cell;
use super::misfits::{cannot_begin, misfit};
use super::movegen::Bits;
use super::{Event, Position, Reason, Side, Square};
use crate::games::draughts::pdn::syntax::MAX_PATH;
use crate::kernel::bounded::MAX_INPUTS;
use crate::kernel::{Misfit, Time};

/// A game of draughts at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    /// The present position. The turn passes with a move's first hop, so within a move the
    /// mover's pieces are `enemy`.
    position: Position,
    /// The position before the last move.
    before: Position,
    ply: Time,
    /// The latest hop of this ply, if `hops` is above 0.
    last_hop: [Cell; 2],
    hops: u8,
    rejection: Option<Reason>,
    winner: Option<Side>,
}

impl State {
    pub(crate) fn new(position: Position) -> State {
        State {
            position,
            before: position,
            ply: Time::ZERO,
            last_hop: [0; 2],
            hops: 0,
            rejection: None,
            winner: None,
        }
    }

    /// The board. From a move's first event on, its side to move is the one that moves next.
    #[inline]
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The ply of the last move, legal or not.
    pub fn ply(&self) -> Time {
        self.ply
    }

    /// Why the last move was rejected, if it was.
    pub fn rejection(&self) -> Option<Reason> {
        self.rejection
    }

    /// Who has won, once the game has ended.
    pub fn winner(&self) -> Option<Side> {
        self.winner
    }

    /// Whether a capture, a hop or a crowning of the last move is still to come.
    pub fn is_mid_move(&self) -> bool {
        let is_reached = |(_, next): &(_, Position)| next.board == self.position.board;
        self.hops > 0 && self.before.successors().is_ok_and(|found| !found.iter().any(is_reached))
    }

    /// The position in which the last move was made.
    pub(crate) fn before(&self) -> &Position {
        &self.before
    }

    /// Checks that the board is one that a game can reach from the position before the last move.
    pub(crate) fn check_board(&self) -> Result<(), &'static str> {
        let (Position { board, to_move, .. }, grid) = (self.position, self.position.grid());
        let (pieces, before) = (board.own | board.enemy, self.before.board);
        let men_on_far_rank = (board.own & grid.seat(to_move).far_rank
            | board.enemy & grid.seat(to_move.other()).far_rank)
            & !board.kings;
        let has_moved = self.hops > 0;
        let faults = [
            ((board.own & board.enemy).any(), "two pieces are on one square"),
            ((pieces & !grid.seat(to_move).area).any(), "a piece is off the board"),
            ((board.kings & !pieces).any(), "an empty square has a crown"),
            (has_moved && board.enemy.count() != before.own.count(), "the mover has lost or gained a piece"),
            (has_moved && (board.own & !before.enemy).any(), "a piece of the waiting side has moved"),
            (men_on_far_rank.any() && !self.is_mid_move(), "a man has stopped on its far rank uncrowned"),
        ];
        faults.into_iter().find(|(is_found, _)| *is_found).map_or(Ok(()), |(_, fault)| Err(fault))
    }

    /// The enemy that the latest hop has passed over, until it is captured.
    #[inline]
    pub(crate) fn jumped(&self) -> Option<Cell> {
        let ([from, to], grid) = (self.last_hop, self.position.grid());
        grid.between(from, to).find(|&cell| (self.position.board.own & u128::of(cell)).any())
    }

    #[inline(always)]
    pub(crate) fn apply(&mut self, time: Time, event: &Event) -> Result<(), Misfit> {
        match *event {
            Event::Moved { from, to } => return self.hop(time, from, to),
            Event::Captured { square } => {
                let bit = self.require(
                    time,
                    self.position.board.own,
                    square,
                    "this ply has no enemy piece to capture on",
                )?;
                self.position.board.own ^= bit;
                self.position.board.kings &= !bit;
                self.position.count_king_steps(None);
            }
            Event::Promoted { square } => {
                let men = self.position.board.enemy & !self.position.board.kings;
                self.position.board.kings |=
                    self.require(time, men, square, "this ply has no man to crown on")?;
            }
            Event::MoveRejected { reason, .. } => {
                self.begin_ply(time)?;
                self.rejection = Some(reason);
            }
            Event::Ended { winner } => self.winner = winner,
        }
        Ok(())
    }

    #[inline]
    fn begin_ply(&mut self, time: Time) -> Result<(), Misfit> {
        if (time != self.ply + Time::TURN) | self.rejection.is_some() | (time.ticks() > MAX_INPUTS as u64) {
            return Err(cannot_begin(time, self.ply, self.rejection.is_some()));
        }
        (self.ply, self.hops, self.before) = (time, 0, self.position);
        Ok(())
    }

    #[inline(always)]
    fn hop(&mut self, time: Time, from: Square, to: Square) -> Result<(), Misfit> {
        let cell = |square: Square| {
            self.position.grid().cell(square).ok_or_else(|| misfit("there is no square", square))
        };
        let [start, end] = [cell(from)?, cell(to)?];
        if time != self.ply {
            self.begin_ply(time)?;
            self.position = self.position.with_turn(self.position.to_move.other());
        } else if self.hops == 0 || self.last_hop[1] != start || usize::from(self.hops) + 1 == MAX_PATH {
            return Err(misfit("the move of this ply cannot go on from", from));
        }
        let (board, left, reached) = (&mut self.position.board, u128::of(start), u128::of(end));
        if !(board.enemy & left).any() {
            return Err(misfit("the side to move has no piece on", from));
        }
        if ((board.own | board.enemy) & reached).any() {
            return Err(misfit("another piece is on", to));
        }
        let is_king = (board.kings & left).any();
        board.enemy ^= left | reached;
        board.kings ^= (left | reached).only_if(is_king);
        (self.last_hop, self.hops) = ([start, end], self.hops + 1);
        self.position.count_king_steps(is_king.then_some([start, end]));
        Ok(())
    }

    /// The bit of `square`, which must be among `allowed`, during a move. Otherwise the event is a misfit.
    #[inline]
    fn require(&self, time: Time, allowed: u128, square: Square, otherwise: &str) -> Result<u128, Misfit> {
        let bit = self.position.grid().cell(square).map_or(0, u128::of) & allowed;
        if time == self.ply && self.hops > 0 && bit.any() { Ok(bit) } else { Err(misfit(otherwise, square)) }
    }
}
