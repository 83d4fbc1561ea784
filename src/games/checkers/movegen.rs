//! Which moves are legal. The engine, the PDN reader and perft all ask here.

use arrayvec::ArrayVec;

use super::square::{Bits, squares};
use super::{Move, Position, Side, Square};

/// A king can jump at most the nine squares that its landing squares surround.
type Path = ArrayVec<Square, 10>;

/// Pieces, split by the way that they may go. A king is in both sets.
#[derive(Clone, Copy)]
pub(super) struct Movers {
    /// Toward higher numbers.
    up: Bits,
    down: Bits,
}

impl Movers {
    #[inline(always)]
    pub(super) fn steps(self, vacant: Bits) -> Bits {
        (self.up << 4 | self.up << 5 | self.down >> 4 | self.down >> 5) & vacant
    }

    /// Where they can land by one jump.
    #[inline(always)]
    pub(super) fn jumps(self, enemy: Bits, vacant: Bits) -> Bits {
        let Movers { up, down } = self;
        ((up << 4 & enemy) << 4
            | (up << 5 & enemy) << 5
            | (down >> 4 & enemy) >> 4
            | (down >> 5 & enemy) >> 5)
            & vacant
    }

    /// Those that can jump.
    #[inline(always)]
    fn jumpers(self, enemy: Bits, vacant: Bits) -> Bits {
        self.up & ((vacant >> 4 & enemy) >> 4 | (vacant >> 5 & enemy) >> 5)
            | self.down & ((vacant << 4 & enemy) << 4 | (vacant << 5 & enemy) << 5)
    }

    /// The targets of the steps in each of the four directions, with the shift that undoes the step.
    #[inline(always)]
    fn steps_by_direction(self, vacant: Bits) -> [(Bits, u32); 4] {
        [
            (self.up << 4 & vacant, 4),
            (self.up << 5 & vacant, 5),
            (self.down >> 4 & vacant, 60),
            (self.down >> 5 & vacant, 59),
        ]
    }
}

/// One piece in the middle of a capture.
#[derive(Clone, Copy)]
pub(super) struct Jumper {
    pub(super) at: Square,
    /// All ones for each way that it may go. A man stays a man to the end of its move, so on its
    /// crowning row it has nowhere to jump.
    ways: Movers,
    /// The enemy pieces that are left.
    pub(super) enemy: Bits,
    /// Its start square is among them.
    pub(super) vacant: Bits,
}

impl Jumper {
    #[inline(always)]
    pub(super) fn movers(&self) -> Movers {
        Movers { up: self.ways.up & self.at.bits(), down: self.ways.down & self.at.bits() }
    }

    #[inline(always)]
    pub(super) fn landings(&self) -> Bits {
        self.movers().jumps(self.enemy, self.vacant)
    }

    /// After a jump to one of its `landings`.
    #[inline(always)]
    pub(super) fn jump(self, to: Square) -> Jumper {
        let captured = self.at.halfway_to(to).bits();
        Jumper { at: to, ways: self.ways, enemy: self.enemy & !captured, vacant: self.vacant | captured }
    }
}

impl Position {
    /// The position after a move, if the move is legal and lists every square.
    #[inline(always)]
    pub fn after(&self, attempt: &Move) -> Option<Position> {
        let (&from, rest) = attempt.path().split_first()?;
        let from = Square::new(from).filter(|from| self.own & from.bits() != 0)?;
        let mut jumper = self.jumper(from);
        if !self.can_jump() {
            let &[to] = rest else { return None };
            let to = Square::new(to)?.bits() & jumper.movers().steps(self.vacant());
            return (to != 0).then(|| self.moved(from.bits(), to, self.enemy));
        }
        for &to in rest {
            jumper = jumper.jump(Square::new(to).filter(|to| jumper.landings() & to.bits() != 0)?);
        }
        (jumper.landings() == 0).then(|| self.moved(from.bits(), jumper.at.bits(), jumper.enemy))
    }

    /// Every legal move, with every square listed, in ascending order.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.successors().into_iter().map(|(legal, _)| legal).collect()
    }

    /// Whether the side to move has no legal move, and so has lost.
    #[inline]
    pub fn is_lost(&self) -> bool {
        self.movers().steps(self.vacant()) == 0 && !self.can_jump()
    }

    /// Every legal move and where it leads, in ascending order.
    pub(super) fn successors(&self) -> Vec<(Move, Position)> {
        let mut found = Vec::new();
        self.for_each_move(|path, next| found.push((Move::along(path), next)));
        found.sort_by(|(left, _), (right, _)| left.cmp(right));
        found
    }

    #[inline(always)]
    pub(super) fn for_each_move(&self, mut visit: impl FnMut(&[Square], Position)) {
        let jumpers = self.movers().jumpers(self.enemy, self.vacant());
        if jumpers != 0 {
            for from in squares(jumpers) {
                let mut path = Path::new();
                path.push(from);
                self.follow_jumps(self.jumper(from), &mut path, &mut visit);
            }
            return;
        }
        for (targets, back) in self.movers().steps_by_direction(self.vacant()) {
            for (from, to) in squares(targets.rotate_right(back)).zip(squares(targets)) {
                visit(&[from, to], self.moved(from.bits(), to.bits(), self.enemy));
            }
        }
    }

    /// How many moves `for_each_move` would visit.
    #[inline(always)]
    pub(super) fn count_moves(&self) -> u64 {
        let jumpers = self.movers().jumpers(self.enemy, self.vacant());
        if jumpers != 0 {
            return squares(jumpers).map(|from| count_routes(self.jumper(from))).sum();
        }
        self.movers()
            .steps_by_direction(self.vacant())
            .iter()
            .map(|(targets, _)| u64::from(targets.count_ones()))
            .sum()
    }

    #[inline(always)]
    pub(super) fn can_jump(&self) -> bool {
        self.movers().jumps(self.enemy, self.vacant()) != 0
    }

    #[inline(always)]
    pub(super) fn jumper(&self, from: Square) -> Jumper {
        let king = Bits::from(self.kings & from.bits() != 0).wrapping_neg();
        Jumper { at: from, ways: self.ways(king), enemy: self.enemy, vacant: self.vacant() | from.bits() }
    }

    fn follow_jumps(&self, jumper: Jumper, path: &mut Path, visit: &mut impl FnMut(&[Square], Position)) {
        for to in squares(jumper.landings()) {
            let landed = jumper.jump(to);
            path.push(to);
            if landed.landings() == 0 {
                visit(path, self.moved(path[0].bits(), to.bits(), landed.enemy));
            } else {
                self.follow_jumps(landed, path, visit);
            }
            path.pop();
        }
    }

    #[inline(always)]
    fn movers(&self) -> Movers {
        let ways = self.ways(self.kings);
        Movers { up: self.own & ways.up, down: self.own & ways.down }
    }

    /// Forward for everything, and backward for `kings`.
    #[inline(always)]
    fn ways(&self, kings: Bits) -> Movers {
        let red = Bits::from(self.to_move == Side::Red).wrapping_neg();
        Movers { up: red | kings, down: !red | kings }
    }

    #[inline(always)]
    fn moved(&self, from: Bits, to: Bits, enemy: Bits) -> Position {
        let crowned = if self.kings & from != 0 { to } else { to & self.to_move.crowning_row() };
        let own = self.own & !from | to;
        Position {
            own: enemy,
            enemy: own,
            kings: self.kings & (own | enemy) | crowned,
            to_move: self.to_move.other(),
        }
    }
}

#[inline]
fn count_routes(jumper: Jumper) -> u64 {
    let mut routes = 0;
    for to in squares(jumper.landings()) {
        let landed = jumper.jump(to);
        routes += if landed.landings() == 0 { 1 } else { count_routes(landed) };
    }
    routes
}
