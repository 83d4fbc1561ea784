//! Games that are one change away from another.

use super::{all_pieces, with_square};
use crate::games::checkers::{Checkers, Move, Piece, Position, Square};
use crate::kernel::Game;
use crate::traits::shorter_lists;

/// A longer game is cut down at its ends first.
const MOST_CUTS: usize = 64;

pub(super) fn simpler(position: Position, moves: &[Move]) -> Vec<Game<Checkers>> {
    let mut games: Vec<Game<Checkers>> =
        shorter_lists(moves).take(MOST_CUTS).map(|moves| Game::new(position, moves)).collect();
    let mut later = position;
    for (ply, attempt) in moves.iter().enumerate().take(4 * MOST_CUTS) {
        games.push(Game::new(later, vec![attempt.clone()]));
        games.push(Game::new(later, moves[ply..].to_vec()));
        games.push(Game::new(position, moves[..=ply].to_vec()));
        let Some(next) = later.after(attempt) else { break };
        later = next;
    }
    games.extend(sparser(position).map(|position| Game::new(position, moves.to_vec())));
    if let Some((first, rest)) = moves.split_first() {
        let with_first = |(position, first): (Position, Move)| Game::new(position, [&[first], rest].concat());
        games.extend(without_first_hop(position, first).map(with_first));
        games.extend(without_last_hop(position, first).map(with_first));
        // With nothing else left to play, the position alone may be what matters.
        games.extend(position.legal_moves().into_iter().map(|legal| Game::new(position, vec![legal])));
    }
    games
}

/// The position with pieces taken off, or with a king made a man.
fn sparser(position: Position) -> impl Iterator<Item = Position> {
    let pieces: Vec<(Square, Piece)> = all_pieces(&position).collect();
    let place = |board: Position, (square, piece): (Square, Piece)| with_square(board, square, Some(piece));
    let fewer: Vec<Position> = shorter_lists(&pieces)
        .map(|kept| kept.into_iter().fold(Position::empty(position.to_move()), place))
        .collect();
    let kings = pieces.into_iter().filter(|(_, piece)| piece.is_king);
    fewer
        .into_iter()
        .chain(kings.map(move |(square, king)| place(position, (square, Piece { is_king: false, ..king }))))
}

/// The piece starts where its first hop would land.
fn without_first_hop(position: Position, attempt: &Move) -> Option<(Position, Move)> {
    let shorter = Move::new(&attempt.path()[1..])?;
    let (from, to) = (Square::new(attempt.path()[0])?, Square::new(attempt.path()[1])?);
    let moved = with_square(with_square(position, from, None), to, position.piece(from));
    Some((with_square(moved, from.jumped_to(to)?, None), shorter))
}

fn without_last_hop(position: Position, attempt: &Move) -> Option<(Position, Move)> {
    let (&to, kept) = attempt.path().split_last()?;
    let jumped = Square::new(*kept.last()?)?.jumped_to(Square::new(to)?);
    Some((jumped.map_or(position, |jumped| with_square(position, jumped, None)), Move::new(kept)?))
}
