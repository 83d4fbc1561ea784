//! Finding the route of a capture that is written with only some of its squares, or hop by hop.

use std::collections::HashSet;

use smallvec::SmallVec;

use crate::games::draughts::{Move, Position, TooManyRoutes};
use crate::text::words::join;

/// A limit on the moves tried in all readings of a game. Every ambiguous capture takes at least two
/// pieces, so real games stay far below it.
const MAX_WORK_PER_CANDIDATE: usize = 5000;
/// How many routes a message lists.
const MOST_LISTED: usize = 12;

/// How far a line of moves could be played.
pub(crate) struct Progress {
    /// How many of the line's moves are legal. `complete` rewrites these to list every square.
    pub(crate) legal: usize,
    /// The position after the legal moves.
    pub(super) end: Position,
    /// The captures whose route was settled by the moves after them.
    pub(super) settled: Vec<Ambiguity>,
    /// Why the line stops, unless it stops at an illegal move or at its end.
    pub(super) obstacle: Option<Obstacle>,
    /// For each move, the index of its first hop among the written moves. It is empty unless
    /// hops have been joined.
    starts: Vec<usize>,
}

/// A shortened capture that has several routes.
pub(crate) struct Ambiguity {
    /// The capture's index in the line.
    pub(super) index: usize,
    /// A sentence that lists the possible routes.
    pub(super) routes: String,
    pub(super) taken: String,
}

pub(crate) enum Obstacle {
    /// The later moves do not settle which route a capture takes.
    Tie(Ambiguity),
    /// The position before the move with this index has too many routes to search.
    TooManyRoutes(usize),
}

impl Progress {
    /// Converts the index of a move into the index of its first hop among the written moves.
    #[inline]
    pub(super) fn written_index(&self, index: usize) -> usize {
        self.starts.get(index).copied().unwrap_or(index)
    }

    /// Whether the written move at this place starts a move, and is not a later hop of one.
    #[inline]
    pub(super) fn starts_move(&self, written_index: usize) -> bool {
        self.starts.is_empty() || self.starts.binary_search(&written_index).is_ok()
    }

    #[inline]
    pub(super) fn has_joined_hops(&self) -> bool {
        !self.starts.is_empty()
    }
}

/// Lists the routes of a capture, as in `2x18 is ambiguous: it may be 2x9x18 or 2x11x18`.
pub(super) fn describe_routes(position: &Position, routes: &[(Move, Position)]) -> String {
    let spelled = || routes.iter().take(MOST_LISTED).map(|(full, _)| position.spelling(full.path(), true));
    let more = if routes.len() > MOST_LISTED {
        format!(" or {} more", routes.len() - MOST_LISTED)
    } else {
        String::new()
    };
    let short = join(spelled().take(1).map(|first| first.ends_only()), "");
    format!("{short} is ambiguous: it may be {}{more}", join(spelled(), " or "))
}

/// The legal moves that `written` may mean, with the positions that they lead to. Where several routes reach
/// the same position, only the lowest is kept.
pub(crate) fn meanings(position: &Position, written: &Move) -> Result<Vec<(Move, Position)>, TooManyRoutes> {
    match position.after(written) {
        Some(next) => Ok(vec![(written.clone(), next)]),
        None => short_meanings(position, written),
    }
}

fn short_meanings(position: &Position, written: &Move) -> Result<Vec<(Move, Position)>, TooManyRoutes> {
    let mut found = position.successors_matching(written)?;
    if found.len() > 1 {
        let mut reached = HashSet::new();
        found.retain(|&(_, next)| reached.insert(next));
    }
    Ok(found)
}

/// The position after the moves that are legal as they stand, and the moves from the first that is not.
pub(super) fn after_legal(mut position: Position, mut moves: &[Move]) -> (Position, &[Move]) {
    while let [played, later @ ..] = moves
        && let Some(next) = position.after(played)
    {
        (position, moves) = (next, later);
    }
    (position, moves)
}

/// Replaces each shortened capture with its route, as far as the moves are legal.
pub(crate) fn complete(start: Position, moves: &mut Vec<Move>, may_shorten: bool) -> Progress {
    let mut progress =
        Progress { legal: 0, end: start, settled: Vec::new(), obstacle: None, starts: Vec::new() };
    let mut work = 0;
    loop {
        let (position, rest) = after_legal(progress.end, &moves[progress.legal..]);
        let legal = moves.len() - rest.len();
        (progress.end, progress.legal) = (position, legal);
        if legal == moves.len() || !may_shorten || !complete_next(&mut progress, moves, &mut work) {
            return progress;
        }
    }
}

/// Finds the meaning of the next move, which is not legal as written. Returns false if the line stops there.
#[inline(never)]
fn complete_next(progress: &mut Progress, moves: &mut Vec<Move>, work: &mut usize) -> bool {
    let Ok(mut found) = short_meanings(&progress.end, &moves[progress.legal]) else {
        progress.obstacle = Some(Obstacle::TooManyRoutes(progress.legal));
        return false;
    };
    if found.len() > 1 {
        return follow_candidates(progress, moves, work);
    }
    let Some((full, next)) = found.pop() else {
        return !progress.has_joined_hops() && join_hops(progress, moves);
    };
    moves[progress.legal] = full;
    (progress.end, progress.legal) = (next, progress.legal + 1);
    true
}

/// If the next move is the first hop of a legal capture, and the others follow it, joins the hops of
/// all the moves that are left.
#[cold]
fn join_hops(progress: &mut Progress, moves: &mut Vec<Move>) -> bool {
    let (mut starts, mut joined): (Vec<usize>, Vec<Move>) = ((0..progress.legal).collect(), Vec::new());
    for (index, hop) in moves.iter().enumerate().skip(progress.legal) {
        if let Some(last) = joined.last_mut()
            && let Some(longer) = last.joined(hop)
        {
            *last = longer;
            continue;
        }
        joined.push(hop.clone());
        starts.push(index);
    }
    let is_legal = meanings(&progress.end, &joined[0]).is_ok_and(|found| !found.is_empty());
    if is_legal {
        moves.splice(progress.legal.., joined);
        progress.starts = starts;
    }
    is_legal
}

/// One way to understand the moves so far.
struct Candidate {
    position: Position,
    /// The route that this reading takes for each shortened capture.
    choices: Vec<Choice>,
}

#[derive(Clone)]
struct Choice {
    /// The capture's place in the line.
    index: usize,
    before: Position,
    taken: Move,
    is_ambiguous: bool,
}

impl Choice {
    /// Describes the routes that this choice was made from. `moves` must still have the capture as written.
    fn ambiguity(&self, moves: &[Move]) -> Ambiguity {
        let routes =
            describe_routes(&self.before, &meanings(&self.before, &moves[self.index]).unwrap_or_default());
        Ambiguity { index: self.index, routes, taken: self.before.spell(&self.taken) }
    }
}

/// How many readings of a game's ambiguous captures are followed at once. With flying kings, each may need
/// a long search for captures.
fn most_candidates(position: &Position) -> usize {
    if position.variant().rulebook().kings_fly { 64 } else { 4096 }
}

/// Tries every meaning of the next move, and plays on in all of them until only one is left. Returns false if
/// several stay legal equally long.
#[cold]
fn follow_candidates(progress: &mut Progress, moves: &mut [Move], work: &mut usize) -> bool {
    let mut candidates = vec![Candidate { position: progress.end, choices: Vec::new() }];
    let (mut played, most) = (progress.legal, most_candidates(&progress.end));
    while played < moves.len() && candidates.len() <= most {
        *work += candidates.len();
        let found = candidates.iter().map(|candidate| meanings(&candidate.position, &moves[played]));
        let Ok(found) = found.collect::<Result<Vec<_>, TooManyRoutes>>() else {
            progress.obstacle = Some(Obstacle::TooManyRoutes(played));
            return false;
        };
        if found.iter().all(Vec::is_empty) {
            break;
        }
        let branches = candidates.into_iter().zip(found);
        let extended =
            branches.flat_map(|(candidate, routes)| candidate.extended(played, &moves[played], routes));
        candidates = extended.take(most + 1).collect();
        played += 1;
        if candidates.len() == 1 || *work > MAX_WORK_PER_CANDIDATE * most {
            break;
        }
    }
    if let [first, second, ..] = &candidates[..] {
        let difference =
            first.choices.iter().zip(&second.choices).find(|(left, right)| left.taken != right.taken);
        progress.obstacle = difference.map(|(choice, _)| Obstacle::Tie(choice.ambiguity(moves)));
        return false;
    }
    let Some(candidate) = candidates.pop() else { return false };
    for choice in candidate.choices {
        progress.settled.extend(choice.is_ambiguous.then(|| choice.ambiguity(moves)));
        moves[choice.index] = choice.taken;
    }
    (progress.end, progress.legal) = (candidate.position, played);
    true
}

impl Candidate {
    /// One candidate for each of the `routes` that the move at `index` may mean.
    fn extended(
        mut self,
        index: usize,
        written: &Move,
        routes: Vec<(Move, Position)>,
    ) -> SmallVec<[Candidate; 1]> {
        let (before, is_ambiguous) = (self.position, routes.len() > 1);
        if let [(full, next)] = &routes[..] {
            self.choices.extend((full != written).then(|| Choice {
                index,
                before,
                taken: full.clone(),
                is_ambiguous,
            }));
            self.position = *next;
            return [self].into();
        }
        let branch = |(taken, position): (Move, Position)| {
            let choice = Choice { index, before, taken, is_ambiguous };
            Candidate { position, choices: [&self.choices[..], &[choice]].concat() }
        };
        routes.into_iter().take(most_candidates(&before) + 1).map(branch).collect()
    }
}
