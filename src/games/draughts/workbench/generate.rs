//! Random positions, and random play from them.

use super::cases::has_kings;
use super::spoil::{any_step, spoiled};
use super::{cells, with_cell};
use crate::games::draughts::rules::grid::{Cell, Direction};
use crate::games::draughts::rules::movegen::Bits;
use crate::games::draughts::{Draughts, Move, Piece, Position, Side, Variant};
use crate::kernel::Game;
use crate::traits::{Random, TestGame};

const LONGEST_UNIFORM: usize = 160;

/// Makes an illegal move for a position.
pub(crate) type Spoiler = fn(Position, &mut Random) -> Option<Move>;

/// A game of random legal moves from the start. The game that a seed gives must never change.
pub(super) fn uniform(variant: Variant, random: &mut Random) -> Game<Draughts> {
    let (start, length) = (Position::start(variant), random.within(1..=LONGEST_UNIFORM));
    Game::new(start, play(start, length, None, random))
}

/// A game that is likely to reach edge cases. Most are a few moves from a position with few pieces, set up
/// for something to happen at once.
pub(crate) fn aimed(variant: Variant, spoil: Spoiler, random: &mut Random) -> Option<Game<Draughts>> {
    let empty = Position::empty(variant, Side::BOTH[random.below(2)]);
    let (position, longest, spoil_one_in) = match random.below(16) {
        0 => (Position::start(variant), 60, 30),
        1 => (hemmed_in(empty, random), 2, 3),
        2 => return Some(king_wanders(scattered(empty, 2, random), random)),
        3 | 4 => (scattered(empty, 4, random), 10, 4),
        _ => (with_routes(empty, random), 2, 2),
    };
    let moves = play(position, random.within(1..=longest), Some((spoil, spoil_one_in)), random);
    (!moves.is_empty()).then(|| Game::new(position, moves))
}

/// Offers some aimed games and some legal ones. Each tests the rules that its moves touch, up to the first
/// illegal one, for each side and kind of piece.
pub(super) fn test_games(variant: Variant, random: &mut Random) -> Vec<TestGame<Draughts>> {
    let weigh = |game: Game<Draughts>| {
        let (mut position, mut test) = (game.setup, TestGame::new(game.clone()));
        for (ply, attempt) in (1..).zip(&game.inputs) {
            let ([from, to], objection) = (attempt.ends(), position.objection(attempt));
            let (side, is_king) =
                (position.to_move(), position.piece(from).is_some_and(|piece| piece.is_king));
            test.tests((objection, side, is_king));
            let Some(next) = position.after(attempt) else { break };
            let cell = |index: usize| position.grid().cell(attempt.path()[index]);
            let way = cell(0)
                .zip(cell(1))
                .and_then(|(from, to)| position.grid().direction(from, to))
                .map(|way| way.0);
            let is_crowned = !is_king && next.piece(to).is_some_and(|piece| piece.is_king);
            test.tests((side, is_king, position.can_capture(), way));
            test.tests((is_king, is_crowned, attempt.path().len()));
            test.tests((side, is_king, position.can_capture(), from));
            position = next;
            if ply == game.inputs.len() {
                test.tests((side, is_king, is_crowned, way, position.winner()));
            }
        }
        test
    };
    let mut games: Vec<Game<Draughts>> = (0..12).filter_map(|_| aimed(variant, spoiled, random)).collect();
    games.push(uniform(variant, random));
    for side in Side::BOTH {
        let start = with_routes(Position::empty(variant, side), random);
        games.push(Game::new(start, play(start, random.within(1..=12), None, random)));
    }
    games.into_iter().filter(|game| !game.inputs.is_empty()).map(weigh).collect()
}

/// Plays up to `length` random moves. `spoiling` gives a spoiler and a number n, and one move in n is then
/// replaced by an illegal one. Play goes on as if the legal move had been made.
fn play(
    mut position: Position,
    length: usize,
    spoiling: Option<(Spoiler, usize)>,
    random: &mut Random,
) -> Vec<Move> {
    let mut moves: Vec<Move> = Vec::with_capacity(length);
    while moves.len() < length {
        let legal = position.successors().unwrap_or_default();
        let chosen = random.pick(&legal);
        let wrong = spoiling
            .filter(|&(_, times)| random.one_in(times))
            .and_then(|(spoil, _)| spoil(position, random));
        // A move that starts where the last ended would be read as another hop of it.
        let is_new_move = |next: &Move| moves.last().is_none_or(|last| last.ends()[1] != next.ends()[0]);
        let Some(written) = wrong.or_else(|| chosen.map(|(legal, _)| legal.clone())).filter(is_new_move)
        else {
            break;
        };
        moves.push(written);
        let Some(&(_, next)) = chosen else { break };
        position = next;
    }
    moves
}

/// A short game in which each side steps with a king if it has one. It stops after the first illegal step.
fn king_wanders(start: Position, random: &mut Random) -> Game<Draughts> {
    let (mut position, mut moves) = (Some(start), Vec::new());
    for _ in 0..random.within(5..=9) {
        let Some(now) = position else { break };
        let kings = now.board.own & now.board.kings;
        let Some(step) = any_step(now, if kings.any() { kings } else { now.board.own }, random) else {
            break;
        };
        position = now.after(&step);
        moves.push(step);
    }
    Game::new(start, moves)
}

/// The position with a piece added on `cell`, if that is free. In a variant that the first king
/// wins, no king is ever added.
fn with_piece(position: Position, cell: Cell, side: Side, is_king: bool) -> Position {
    let changed =
        with_cell(position, cell, Some(Piece { side, is_king: is_king && has_kings(position.seat().rules) }));
    if is_vacant(position, cell) && !changed.is_won_by_king() { changed } else { position }
}

fn is_vacant(position: Position, cell: Cell) -> bool {
    cell < 128 && (position.board.vacant(position.seat()) & u128::of(cell)).any()
}

fn any_vacant(position: Position, random: &mut Random) -> Cell {
    random.pick(&cells(position.board.vacant(position.seat()))).copied().unwrap_or(0)
}

/// Adds from 1 to `most` pieces of each side, on random squares.
fn scattered(mut position: Position, most: usize, random: &mut Random) -> Position {
    for side in Side::BOTH {
        for _ in 0..random.within(1..=most) {
            position = with_piece(position, any_vacant(position, random), side, random.one_in(3));
        }
    }
    position
}

/// A position in which one piece has enemies on most squares around it, and on most squares behind those.
pub(crate) fn hemmed_in(empty: Position, random: &mut Random) -> Position {
    let (side, cell) = (empty.to_move(), any_vacant(empty, random));
    let around = empty.seat().king_captures.iter().flat_map(|way| [way.from(cell), way.from(way.from(cell))]);
    around.fold(with_piece(empty, cell, side, random.one_in(4)), |position, near| match random.one_in(12) {
        true => position,
        false => with_piece(position, near, side.other(), random.one_in(4)),
    })
}

/// Adds one or two pieces with enemies along routes of jumps, and sometimes a few bystanders. Two routes
/// often have the same length.
pub(crate) fn with_routes(mut position: Position, random: &mut Random) -> Position {
    let (mut hops, kings_one_in) = (random.within(1..=4), random.within(1..=4));
    for _ in 0..random.within(1..=2) {
        position = with_route(position, hops, random.one_in(kings_one_in), random);
        hops = if random.one_in(3) { random.within(1..=6) } else { hops };
    }
    if random.one_in(3) { scattered(position, 3, random) } else { position }
}

/// Adds a piece, and enemies for it to jump along one route. A man's route may turn back from the far rank,
/// and any route may come round in a circle.
fn with_route(mut position: Position, hops: usize, is_king: bool, random: &mut Random) -> Position {
    let (seat, side, start) = (position.seat(), position.to_move(), any_vacant(position, random));
    let (mut at, mut goes_as_king, mut taken_ways) = (start, is_king, Vec::<Direction>::new());
    let is_circle = random.one_in(5);
    let hops = hops + usize::from(is_circle) * random.below(4);
    for hop in 0..if is_circle { hops.max(4) } else { hops } {
        goes_as_king |= (seat.far_rank & u128::of(at)).any();
        let gap = usize::from(goes_as_king && seat.rules.kings_fly && !is_circle) * random.below(3);
        let line = |way: Direction| {
            std::iter::successors(Some(way.from(at)), move |&cell| Some(way.from(cell))).take(gap + 2)
        };
        let ways = if goes_as_king { seat.king_captures } else { seat.man_captures };
        let closes_circle =
            |way: Direction| !is_circle || !(2..4).contains(&hop) || way == taken_ways[hop - 2].opposite();
        let open: Vec<Direction> = ways
            .iter()
            .filter(|&way| closes_circle(way) && line(way).all(|cell| is_vacant(position, cell)))
            .collect();
        let Some((way, victim)) = random.pick(&open).and_then(|&way| Some((way, line(way).nth(gap)?))) else {
            break;
        };
        position = with_piece(position, victim, side.other(), random.one_in(3));
        at = way.from(victim);
        taken_ways.push(way);
    }
    with_piece(position, start, side, is_king)
}
