//! Finding the route of a capture that is written with its two ends alone.

use smallvec::SmallVec;

use super::board::{Board, Route};
use crate::words::join;

/// Limits on the candidates that are followed at once, and on the moves tried in all of them. Every
/// ambiguous capture takes at least two pieces, so real games stay far below both.
const MAX_CANDIDATES: usize = 4096;
const MAX_WORK: usize = 20_000_000;

/// How far a line of moves could be played.
pub(super) struct Progress<B: Board> {
    /// How many of its moves are legal. These now list every square.
    pub(super) legal: usize,
    /// The position after them.
    pub(super) end: B,
    /// The captures whose route was settled by the moves after them.
    pub(super) settled: Vec<Ambiguity<B>>,
    /// The capture that stopped the line because nothing settles its route.
    pub(super) tie: Option<Ambiguity<B>>,
}

/// A shortened capture that has several routes.
pub(super) struct Ambiguity<B: Board> {
    /// Its place in the line.
    pub(super) index: usize,
    pub(super) routes: Vec<B::Move>,
}

impl<B: Board> Ambiguity<B> {
    pub(super) fn describe(&self) -> String {
        format!(
            "{} is ambiguous: it may be {}",
            B::spell(&self.routes[0]).ends_only(),
            join(&self.routes, " or ")
        )
    }
}

/// The legal moves that `written` may mean. Of routes that reach the same position, only the lowest.
pub(super) fn meanings<B: Board>(position: &B, written: &B::Move) -> Vec<Route<B>> {
    if let Some(next) = position.play(written) {
        return vec![Route { full: written.clone(), next }];
    }
    let mut found: Vec<Route<B>> = Vec::new();
    for route in position.captures_matching(written) {
        if found.iter().all(|earlier| earlier.next != route.next) {
            found.push(route);
        }
    }
    found
}

/// Replaces each shortened capture with its route, as far as the moves are legal.
pub(super) fn complete<B: Board>(start: B, moves: &mut [B::Move], may_shorten: bool) -> Progress<B> {
    let mut progress = Progress { legal: 0, end: start, settled: Vec::new(), tie: None };
    let mut work = 0;
    loop {
        let (mut position, mut rest) = (progress.end, &moves[progress.legal..]);
        while let [written, later @ ..] = rest
            && let Some(next) = position.play(written)
        {
            (position, rest) = (next, later);
        }
        let legal = moves.len() - rest.len();
        (progress.end, progress.legal) = (position, legal);
        if legal == moves.len() || !may_shorten || !follow_candidates(&mut progress, moves, &mut work) {
            return progress;
        }
    }
}

/// One way to understand the moves so far.
struct Candidate<B: Board> {
    position: B,
    /// One for each shortened capture.
    choices: Vec<Choice<B>>,
}

#[derive(Clone, PartialEq)]
struct Choice<B: Board> {
    /// The capture's place in the line.
    index: usize,
    taken: B::Move,
    /// Every route that it could have taken.
    routes: Vec<B::Move>,
}

/// Tries every meaning of the next move, and plays on in all of them until only one is left. Returns
/// false if none is legal, or if several last equally long.
#[cold]
fn follow_candidates<B: Board>(progress: &mut Progress<B>, moves: &mut [B::Move], work: &mut usize) -> bool {
    let mut candidates = vec![Candidate { position: progress.end, choices: Vec::new() }];
    let mut played = progress.legal;
    while played < moves.len() && candidates.len() <= MAX_CANDIDATES && *work <= MAX_WORK {
        *work += candidates.len();
        let written = &moves[played];
        if !candidates.iter().any(|candidate| candidate.allows(written)) {
            break;
        }
        candidates =
            candidates.into_iter().flat_map(|candidate| candidate.extended(played, written)).collect();
        played += 1;
        if candidates.len() == 1 {
            break;
        }
    }
    if let [first, second, ..] = &candidates[..] {
        let difference = first.choices.iter().zip(&second.choices).find(|(left, right)| left != right);
        progress.tie =
            difference.map(|(choice, _)| Ambiguity { index: choice.index, routes: choice.routes.clone() });
        return false;
    }
    let Some(candidate) = candidates.pop().filter(|_| played > progress.legal) else {
        return false;
    };
    for Choice { index, taken, routes } in candidate.choices {
        moves[index] = taken;
        if routes.len() > 1 {
            progress.settled.push(Ambiguity { index, routes });
        }
    }
    (progress.end, progress.legal) = (candidate.position, played);
    true
}

impl<B: Board> Candidate<B> {
    fn allows(&self, written: &B::Move) -> bool {
        self.position.play(written).is_some() || self.position.captures_matching(written).next().is_some()
    }

    /// One candidate for each meaning of the move at `index`.
    fn extended(mut self, index: usize, written: &B::Move) -> SmallVec<[Candidate<B>; 1]> {
        if let Some(next) = self.position.play(written) {
            self.position = next;
            return [self].into();
        }
        let found = meanings(&self.position, written);
        let routes: Vec<B::Move> = found.iter().map(|route| route.full.clone()).collect();
        let branch = |route: Route<B>| {
            let choice = Choice { index, taken: route.full, routes: routes.clone() };
            Candidate { position: route.next, choices: [&self.choices[..], &[choice]].concat() }
        };
        found.into_iter().map(branch).collect()
    }
}
