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

    /// Those that can jump along both diagonals of one way.
    #[inline(always)]
    fn forks(self, enemy: Bits, vacant: Bits) -> Bits {
        self.up & (vacant >> 4 & enemy) >> 4 & (vacant >> 5 & enemy) >> 5
            | self.down & (vacant << 4 & enemy) << 4 & (vacant << 5 & enemy) << 5
    }

    /// Every step, then every first hop of a capture, for the two ways. A hop is named by the lower of
    /// its two squares, which fits in 32 bits; so one word holds both diagonals.
    #[inline(always)]
    fn hops(self, enemy: Bits, vacant: Bits) -> ([Bits; 2], [Bits; 2]) {
        let Movers { up, down } = self;
        let steps =
            [up & vacant >> 4 | (up & vacant >> 5) << 32, down >> 4 & vacant | (down >> 5 & vacant) << 32];
        let jumps = [
            up & enemy >> 4 & vacant >> 8 | (up & enemy >> 5 & vacant >> 10) << 32,
            down >> 8 & enemy >> 4 & vacant | (down >> 10 & enemy >> 5 & vacant) << 32,
        ];
        (steps, jumps)
    }
}

#[derive(Clone, Copy)]
struct Hop {
    ends: Bits,
    over: Bits,
}

/// The squares of each step, and of each jump, as [`Movers::hops`] numbers them.
static HOPS: [[Hop; 64]; 2] = {
    let mut table = [[Hop { ends: 0, over: 0 }; 64]; 2];
    let mut index = 0;
    while index < 64 {
        let (lower, stride): (Bits, usize) = (1 << (index % 32), 4 + index / 32);
        table[0][index] = Hop { ends: lower | lower << stride, over: 0 };
        table[1][index] = Hop { ends: lower | lower << (2 * stride), over: lower << stride };
        index += 1;
    }
    table
};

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

    /// Whether `to` is vacant, and lies in a way that it may go.
    #[inline(always)]
    fn may_go_to(&self, to: Square) -> bool {
        let way = if to > self.at { self.ways.up } else { self.ways.down };
        way & self.vacant & to.bits() != 0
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
        let (&start, rest) = attempt.path().split_first()?;
        let from = Square::new(start).filter(|from| self.own & from.bits() != 0)?;
        let mut jumper = self.jumper(from);
        // The move's shape is known sooner than whether a jump is forced, so it is the cheaper branch.
        if let &[to] = rest
            && let to = Square::new(to)?
            && from.is_next_to(to)
        {
            let is_legal = jumper.may_go_to(to) && !self.can_jump();
            return is_legal.then(|| self.moved(from.bits(), to.bits(), self.enemy));
        }
        for &to in rest {
            let to = Square::new(to).filter(|&to| jumper.may_go_to(to))?;
            jumper.at.jumped_to(to).filter(|over| jumper.enemy & over.bits() != 0)?;
            jumper = jumper.jump(to);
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
    pub(in crate::games) fn successors(&self) -> Vec<(Move, Position)> {
        let mut found = Vec::new();
        self.for_each_move(|path, next| found.push((Move::along(path), next)));
        found.sort_unstable_by(|(left, _), (right, _)| left.cmp(right));
        found
    }

    #[inline(always)]
    pub(super) fn for_each_move(&self, visit: impl FnMut(&[Square], Position)) {
        if self.has_multiple_jump() { self.for_each_capture(visit) } else { self.for_each_hop(visit) }
    }

    #[inline(always)]
    pub(super) fn has_multiple_jump(&self) -> bool {
        let landings = self.movers().jumps(self.enemy, self.vacant());
        let ways = self.ways(if self.own & self.kings == 0 { 0 } else { self.king_landings() });
        Movers { up: landings & ways.up, down: landings & ways.down }.jumps(self.enemy, self.vacant()) != 0
    }

    fn for_each_capture(&self, mut visit: impl FnMut(&[Square], Position)) {
        for from in squares(self.movers().jumpers(self.enemy, self.vacant())) {
            self.follow_jumps(self.jumper(from), &mut Path::from_iter([from]), &mut visit);
        }
    }

    /// Every move of a position that has no multiple jump. Steps and jumps share the loop, because
    /// which it is cannot be predicted.
    #[inline(always)]
    pub(super) fn for_each_hop(&self, mut visit: impl FnMut(&[Square], Position)) {
        let shapes = &HOPS[usize::from(self.can_jump())];
        for mut hops in self.first_hops() {
            while hops != 0 {
                let Hop { ends, over } = shapes[hops.trailing_zeros() as usize];
                let from = ends & self.own;
                visit(
                    &[Square::first_of(from), Square::first_of(ends ^ from)],
                    self.moved(from, ends ^ from, self.enemy & !over),
                );
                hops &= hops - 1;
            }
        }
    }

    /// How many hops a move can start with, and whether a capture may fork after its first. If none
    /// does, that is the number of moves. It has no branch, so that a loop over it is vectorised.
    #[inline(always)]
    pub(super) fn count_first_hops(&self) -> (u64, bool) {
        let (enemy, vacant, hops) = (self.enemy, self.vacant(), self.first_hops());
        let forward = self.ways(0);
        let men_on = |squares: Bits| Movers { up: squares & forward.up, down: squares & forward.down };
        // A man's third hop reaches the last rows, where it cannot go on.
        let first = self.movers().jumps(enemy, vacant);
        let forks = men_on(first | men_on(first).jumps(enemy, vacant)).forks(enemy, vacant);
        (u64::from(hops[0].count_ones()) + u64::from(hops[1].count_ones()), forks | self.king_landings() != 0)
    }

    /// The jumps if there is one, and otherwise the steps.
    #[inline(always)]
    fn first_hops(&self) -> [Bits; 2] {
        let (steps, jumps) = self.movers().hops(self.enemy, self.vacant());
        let may_step = Bits::from(jumps[0] | jumps[1] == 0).wrapping_neg();
        [jumps[0] | steps[0] & may_step, jumps[1] | steps[1] & may_step]
    }

    #[inline(always)]
    fn king_landings(&self) -> Bits {
        let kings = self.own & self.kings;
        Movers { up: kings, down: kings }.jumps(self.enemy, self.vacant())
    }

    /// How many captures `for_each_move` would visit.
    #[inline(always)]
    pub(super) fn count_captures(&self) -> u64 {
        squares(self.movers().jumpers(self.enemy, self.vacant()))
            .map(|from| count_routes(self.jumper(from)))
            .sum()
    }

    #[inline(always)]
    pub(in crate::games) fn can_jump(&self) -> bool {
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
        let crowned = to & (Bits::from(self.kings & from != 0).wrapping_neg() | self.to_move.crowning_row());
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
