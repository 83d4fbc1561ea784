//! Playing moves in a position. The engine, the PDN reader and perft all ask here.

use super::captures::Capture;
use super::first_hops::FirstHops;
use super::grid::Cell;
use super::movegen::{Bits, Board};
use super::rulebook::Goal;
use super::setup::KingRun;
use super::{Move, Position, Side, Square, TooManyRoutes};
use crate::games::draughts::pdn::syntax;

impl Position {
    /// The position after a move, if the move is legal and has PDN's long form.
    #[inline(always)]
    pub fn after(&self, attempt: &Move) -> Option<Position> {
        let (grid, seat, board) = (self.grid(), self.seat(), self.narrowed::<u64>());
        let hops = FirstHops::of(board, seat);
        let (&[from, to], true) = (attempt.path(), seat.is_plain && hops.need_no_search(seat)) else {
            return self.after_search(attempt);
        };
        let next = hops.after(grid.cell(from)?, grid.cell(to)?, seat)?;
        Some(Position { board: next.widened(), to_move: self.to_move.other(), ..*self })
    }

    /// Every legal move, in ascending order.
    pub fn legal_moves(&self) -> Result<Vec<Move>, TooManyRoutes> {
        Ok(self.successors()?.into_iter().map(|(legal, _)| legal).collect())
    }

    /// Who has won, if the side to move has no move or, in Breakthrough, there is a king.
    pub fn winner(&self) -> Option<Side> {
        let (board, seat, last_mover) = (self.board, self.seat(), self.to_move.other());
        if self.is_won_by_king() {
            return Some(if (board.kings & board.enemy).any() { last_mover } else { self.to_move });
        }
        let can_step = |from: u128| board.steps_from(from, seat).any();
        let can_move = (board.own & !self.resting_king()).each().any(can_step) || board.can_capture(seat);
        (!can_move).then_some(if seat.rules.goal == Goal::NoMove { self.to_move } else { last_mover })
    }

    pub(crate) fn has_too_many_routes(&self) -> bool {
        (self.board.own & self.board.kings).any() && self.successors_where(&|_, _| false).is_err()
    }

    /// Every legal move and where it leads, in ascending order.
    pub(crate) fn successors(&self) -> Result<Vec<(Move, Position)>, TooManyRoutes> {
        self.successors_where(&|_, _| true)
    }

    /// The legal moves that `short` may stand for. It may leave out squares between its ends, name any square
    /// at which a king could pause, and start with a file alone.
    pub(crate) fn successors_matching(&self, short: &Move) -> Result<Vec<(Move, Position)>, TooManyRoutes> {
        self.successors_where(&|path, taken| self.is_short_for(short, path, taken))
    }

    pub(crate) fn can_capture(&self) -> bool {
        let seat = self.seat();
        if seat.is_plain { self.narrowed::<u64>().can_capture(seat) } else { self.board.can_capture(seat) }
    }

    #[inline]
    pub(crate) fn narrowed<B: Bits>(&self) -> Board<B> {
        let Board { own, enemy, kings } = self.board;
        Board { own: B::narrowed(own), enemy: B::narrowed(enemy), kings: B::narrowed(kings) }
    }

    #[inline]
    pub(crate) fn is_won_by_king(&self) -> bool {
        self.seat().rules.goal == Goal::FirstKing && self.board.kings.any()
    }

    /// The king that has made as many steps in a row as it may, if there is one.
    #[inline]
    pub(crate) fn resting_king(&self) -> u128 {
        let run = self.king_runs[self.to_move as usize];
        if self.seat().rules.most_king_steps == Some(run.steps) { u128::of(run.cell) } else { 0 }
    }

    #[inline(never)]
    fn after_search(&self, attempt: &Move) -> Option<Position> {
        if self.grid().is_wide() { self.after_in::<u128>(attempt) } else { self.after_in::<u64>(attempt) }
    }

    #[inline]
    fn after_in<B: Bits>(&self, attempt: &Move) -> Option<Position> {
        let (grid, seat, board) = (self.grid(), self.seat(), self.narrowed::<B>());
        if self.is_won_by_king() {
            return None;
        }
        if board.can_capture(seat) {
            return self.after_capture(board, attempt);
        }
        let &[from, to] = attempt.path() else { return None };
        let from = B::of(grid.cell(from)?) & board.own & !B::narrowed(self.resting_king());
        let to = B::of(grid.cell(to)?) & board.steps_from(from, seat);
        to.any().then(|| self.after_step(board, from, to))
    }

    #[inline(never)]
    fn after_capture<B: Bits>(&self, board: Board<B>, attempt: &Move) -> Option<Position> {
        let (grid, seat) = (self.grid(), self.seat());
        let (mut highest, mut found) = (0, None);
        let searched = board.for_each_capture(seat, |capture| {
            let rank = capture.worth.rank(seat.weights);
            highest = highest.max(rank);
            if capture.path.len() == attempt.path().len()
                && capture.path.iter().map(|&cell| grid.square(cell)).eq(attempt.path().iter().copied())
            {
                found = Some((rank, board.after_capture(capture, seat)));
            }
        });
        let (_, next) = found.filter(|&(rank, _)| rank == highest && searched.is_ok())?;
        Some(self.followed_by(next, None))
    }

    #[inline(always)]
    fn after_step<B: Bits>(&self, board: Board<B>, from: B, to: B) -> Position {
        let is_king = (board.kings & from).any();
        let next = board.moved(from, to, B::NONE, is_king, self.seat());
        self.followed_by(next, is_king.then(|| [from.first(), to.first()]))
    }

    /// The position with the board `next` and the other side to move. `king_step` has the ends of the move,
    /// if it was a king's step.
    #[inline(always)]
    fn followed_by<B: Bits>(&self, next: Board<B>, king_step: Option<[Cell; 2]>) -> Position {
        let mut position = Position { board: next.widened(), to_move: self.to_move.other(), ..*self };
        position.count_king_steps(king_step);
        position
    }

    /// Updates the counts of king steps in a row, for the move that has led to this position.
    #[inline]
    pub(crate) fn count_king_steps(&mut self, king_step: Option<[Cell; 2]>) {
        if self.variant.rulebook().most_king_steps.is_none() {
            return;
        }
        let run = &mut self.king_runs[self.to_move.other() as usize];
        *run = king_step.map_or(KingRun::default(), |[from, to]| KingRun {
            cell: to,
            steps: if run.cell == from { run.steps.saturating_add(1) } else { 1 },
        });
        self.end_lapsed_runs();
    }

    /// A king's steps count only while it is on the board and its side has a man.
    pub(super) fn end_lapsed_runs(&mut self) {
        for side in Side::BOTH {
            let (held, kings) = (self.held_by(side), self.board.kings);
            let run = &mut self.king_runs[side as usize];
            if !(held & !kings).any() || !(held & kings & u128::of(run.cell)).any() {
                *run = KingRun::default();
            }
        }
    }

    /// The legal moves that `is_wanted` accepts, given the cells of each and the pieces that it takes.
    fn successors_where(
        &self,
        is_wanted: &dyn Fn(&[Cell], u128) -> bool,
    ) -> Result<Vec<(Move, Position)>, TooManyRoutes> {
        let mut found = match self.grid().is_wide() {
            true => self.successors_in::<u128>(is_wanted),
            false => self.successors_in::<u64>(is_wanted),
        }?;
        found.sort_unstable_by(|(left, _), (right, _)| left.cmp(right));
        Ok(found)
    }

    fn successors_in<B: Bits>(
        &self,
        is_wanted: &dyn Fn(&[Cell], u128) -> bool,
    ) -> Result<Vec<(Move, Position)>, TooManyRoutes> {
        let (seat, board, mut found) = (self.seat(), self.narrowed::<B>(), Vec::new());
        if self.is_won_by_king() {
            return Ok(found);
        }
        if board.can_capture(seat) {
            let mut highest = 0;
            board.for_each_capture(seat, |capture: &Capture<'_, B>| {
                let rank = capture.worth.rank(seat.weights);
                if rank > highest {
                    highest = rank;
                    found.clear();
                }
                if rank == highest && is_wanted(capture.path, capture.taken.into()) {
                    found.push((
                        self.move_along(capture.path),
                        self.followed_by(board.after_capture(capture, seat), None),
                    ));
                }
            })?;
            return Ok(found);
        }
        for from in (board.own & !B::narrowed(self.resting_king())).each() {
            for to in
                board.steps_from(from, seat).each().filter(|to| is_wanted(&[from.first(), to.first()], 0))
            {
                found.push((self.move_along(&[from.first(), to.first()]), self.after_step(board, from, to)));
            }
        }
        Ok(found)
    }

    pub(crate) fn move_along(&self, cells: &[Cell]) -> Move {
        Move(cells.iter().map(|&cell| self.grid().square(cell)).collect())
    }

    /// Whether `short` may stand for the move along `path`.
    pub(crate) fn is_short_for(&self, short: &Move, path: &[Cell], taken: u128) -> bool {
        let grid = self.grid();
        let &[first, ref between @ .., last] = short.path() else { return false };
        if !self.is_name_of(first, path[0]) || last != grid.square(path[path.len() - 1]) {
            return false;
        }
        let mut stops = path.windows(3).flat_map(|hops| {
            let goes_straight_on = grid.direction(hops[0], hops[1]) == grid.direction(hops[1], hops[2]);
            let is_pause = move |&cell: &Cell| goes_straight_on && !(taken & u128::of(cell)).any();
            [hops[1]].into_iter().chain(grid.between(hops[1], hops[2]).take_while(is_pause))
        });
        between.iter().all(|&square| stops.any(|cell| grid.square(cell) == square))
    }

    /// Whether `name` names the cell, or the cell's file.
    pub(crate) fn is_name_of(&self, name: Square, cell: Cell) -> bool {
        let file = syntax::Square::Lettered { file: self.grid().place(cell).file + 1, rank: 0 };
        name == self.grid().square(cell) || name.written() == file
    }
}
