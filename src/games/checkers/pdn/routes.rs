//! Finding the route of a capture that is written with its two ends alone.

use crate::games::checkers::{Move, Position};
use crate::words::join;

/// Every ambiguous capture takes at least two pieces, so real games stay far below these bounds on
/// the readings that are followed at once, and on the moves tried in all of them.
const MAX_READINGS: usize = 4096;
const MAX_WORK: usize = 20_000_000;

/// How far a line of moves could be played.
pub(super) struct Line {
    /// How many of its moves are legal. These now list every square.
    pub(super) legal: usize,
    /// The position after them.
    pub(super) end: Position,
    /// The captures whose route was settled by the moves after them.
    pub(super) settled: Vec<Ambiguity>,
    /// The capture that stopped the line because nothing settles its route.
    pub(super) tie: Option<Ambiguity>,
}

pub(super) struct Ambiguity {
    pub(super) index: usize,
    pub(super) routes: Vec<Move>,
}

impl Ambiguity {
    pub(super) fn describe(&self) -> String {
        let [from, to] = self.routes[0].ends();
        format!("{from}x{to} is ambiguous: it may be {}", join(&self.routes, " or "))
    }
}

/// The legal moves that `written` may mean. Of routes that reach one position, only the lowest.
pub(super) fn meanings(position: &Position, written: &Move) -> Vec<(Move, Position)> {
    if let Some(next) = position.after(written) {
        return vec![(written.clone(), next)];
    }
    let mut found: Vec<(Move, Position)> = Vec::new();
    if written.path().len() == 2 && position.can_jump() {
        for (route, next) in position.successors() {
            if route.ends() == written.ends() && found.iter().all(|(_, earlier)| *earlier != next) {
                found.push((route, next));
            }
        }
    }
    found
}

/// The full path of a move that may be shortened; an illegal one comes back as it is. The error lists
/// the routes of an ambiguous one.
#[cfg(feature = "cli")]
pub(crate) fn complete_move(position: &Position, written: Move) -> Result<Move, String> {
    let mut routes: Vec<Move> = meanings(position, &written).into_iter().map(|(route, _)| route).collect();
    if routes.len() > 1 {
        Err(Ambiguity { index: 0, routes }.describe())
    } else {
        Ok(routes.pop().unwrap_or(written))
    }
}

/// Replaces each shortened capture with its route, as far as the moves are legal.
pub(super) fn complete(start: Position, moves: &mut [Move], may_shorten: bool) -> Line {
    let mut line = Line { legal: 0, end: start, settled: Vec::new(), tie: None };
    let mut work = 0;
    loop {
        let (mut position, mut legal) = (line.end, line.legal);
        while let Some(next) = moves.get(legal).and_then(|written| position.after(written)) {
            (position, legal) = (next, legal + 1);
        }
        (line.end, line.legal) = (position, legal);
        if legal == moves.len() || !may_shorten || !follow_readings(&mut line, moves, &mut work) {
            return line;
        }
    }
}

/// One way to read the moves so far.
#[derive(Clone)]
struct Reading {
    position: Position,
    /// The route that it takes for each shortened capture, and the routes that it could have taken.
    choices: Vec<(usize, Move, Vec<Move>)>,
}

/// Plays every reading of the next move side by side, until only one is left. False if none is
/// legal, or several last equally long.
#[cold]
fn follow_readings(line: &mut Line, moves: &mut [Move], work: &mut usize) -> bool {
    let mut readings = vec![Reading { position: line.end, choices: Vec::new() }];
    let mut played = line.legal;
    while played < moves.len() && readings.len() <= MAX_READINGS && *work <= MAX_WORK {
        *work += readings.len();
        let written = &moves[played];
        if readings.iter().all(|reading| {
            reading.position.after(written).is_none() && meanings(&reading.position, written).is_empty()
        }) {
            break;
        }
        readings = readings.into_iter().flat_map(|reading| reading.extended(played, written)).collect();
        played += 1;
        if readings.len() == 1 {
            break;
        }
    }
    if let [first, second, ..] = &readings[..] {
        let parting = first.choices.iter().zip(&second.choices).find(|(left, right)| left != right);
        line.tie = parting.map(|((index, _, routes), _)| Ambiguity { index: *index, routes: routes.clone() });
        return false;
    }
    let Some(reading) = readings.pop().filter(|_| played > line.legal) else {
        return false;
    };
    for (index, route, routes) in reading.choices {
        moves[index] = route;
        if routes.len() > 1 {
            line.settled.push(Ambiguity { index, routes });
        }
    }
    (line.end, line.legal) = (reading.position, played);
    true
}

impl Reading {
    fn extended(mut self, index: usize, written: &Move) -> smallvec::SmallVec<[Reading; 1]> {
        if let Some(next) = self.position.after(written) {
            self.position = next;
            return [self].into();
        }
        let found = meanings(&self.position, written);
        let routes: Vec<Move> = found.iter().map(|(route, _)| route.clone()).collect();
        let branch = |(route, position): (Move, Position)| Reading {
            position,
            choices: [&self.choices[..], &[(index, route, routes.clone())]].concat(),
        };
        found.into_iter().map(branch).collect()
    }
}
