//! Deciding where each run of moves in a comment starts.
//!
//! The words before a run allow a few places, and the run is played from the one where most of it is legal.
//! If two places fit equally well, the text is unclear and the run stays text.

use super::lines::Lines;
use super::place::Place;
use super::runs::{Link, Run, runs_in};
use crate::games::draughts::Move;
use crate::traits::study::Words;

/// How many places are kept of a run that stays text.
const MOST_STARTS: usize = 8;

/// Splits a comment into plain text and playable moves, and adds their lines. The comment stands at `place`,
/// and `before` is the place before the move that it follows.
pub(super) fn comment(text: &str, [place, before]: [Place; 2], lines: &mut Lines) -> Vec<Words> {
    let mut reader = CommentReader { text, around: [place, before], lines, words: Vec::new(), told: 0 };
    // This has the latest run outside any bracket, and then the latest in each open bracket.
    let mut latest: Vec<Option<Earlier>> = Vec::new();
    let mut condition = Vec::new();
    for run in runs_in(text) {
        latest.truncate(run.shared_depth + 1);
        let earlier = latest.iter().rev().flatten().next();
        let mut starts = reader.starts(&run, earlier);
        // In "if A, then B; if C, then D", C is another try in place of A.
        if run.link == Link::Condition && run.starts_sentence && reader.best_start(&run, &condition).is_some()
        {
            starts.clone_from(&condition);
        }
        let played = reader.play_each(&run, starts);
        if run.link == Link::Condition {
            condition.clone_from(&played.starts);
        }
        latest.resize(run.depth + 1, None);
        latest[run.depth] = Some(played);
    }
    reader.words.push(Words::Plain(text[reader.told..].to_owned()));
    reader.words
}

/// What a later run may need to know of an earlier one.
#[derive(Clone)]
struct Earlier {
    /// Where it starts. If it was not played, these are the places where it may have.
    starts: Vec<Place>,
    /// The places before and after its last move, if it was played to its end.
    last_move: Option<[Place; 2]>,
}

struct CommentReader<'a> {
    text: &'a str,
    /// The places after and before the move that the comment follows.
    around: [Place; 2],
    lines: &'a mut Lines,
    words: Vec<Words>,
    /// How much of the text is in `words`.
    told: usize,
}

impl CommentReader<'_> {
    /// The places that the words before a run allow.
    fn starts(&self, run: &Run, earlier: Option<&Earlier>) -> Vec<Place> {
        let Some(Earlier { starts, last_move }) = earlier else {
            return if run.link == Link::Imagined { Vec::new() } else { self.around.to_vec() };
        };
        let afresh = if run.starts_sentence { &self.around[..] } else { &[] };
        // At the edge of a bracket, a run replaces the last move or follows it.
        let is_attached =
            !run.starts_sentence && (run.link == Link::Adjacent || run.depth > run.shared_depth);
        match (run.link, *last_move) {
            (Link::Imagined, _) | (Link::Sequel, None) => Vec::new(),
            (Link::Sequel, Some([_, end])) => vec![end],
            (Link::Alternative, Some([last, _])) => [&starts[..], &[last], afresh].concat(),
            (Link::Alternative, None) => [starts, afresh].concat(),
            (_, Some([last, end])) if is_attached => vec![last, end],
            (_, Some([last, end])) => [&[end], &starts[..], &[last], &self.around].concat(),
            // It may go on from the run before, whose end is not known.
            (_, None) => afresh.to_vec(),
        }
    }

    /// Plays a run. Moves that are all legal in one position are a list of choices, and each is played alone.
    fn play_each(&mut self, run: &Run, mut starts: Vec<Place>) -> Earlier {
        starts.retain(|start| run.number.is_none_or(|number| number == start.move_number()));
        let allows_all = |start: &Place| self.words_of(run).all(|word| start.legal_move(word).is_some());
        let choosing: Vec<Place> = starts.iter().copied().filter(allows_all).collect();
        if choosing.is_empty() {
            return self.play(run, starts);
        }
        let mut played = Earlier { starts, last_move: None };
        for choice in &run.moves {
            played = self.play(&Run { moves: vec![choice.clone()], ..*run }, choosing.clone());
        }
        played
    }

    fn play(&mut self, run: &Run, mut starts: Vec<Place>) -> Earlier {
        let Some((from, moves)) = self.best_start(run, &starts).filter(|_| !self.lines.is_full()) else {
            // A chain of such runs must not gather more and more places.
            starts.truncate(MOST_STARTS);
            return Earlier { starts, last_move: None };
        };
        // A run that goes on from the one before is part of its line, so that the arrows step through both.
        let goes_on = run.depth == run.shared_depth
            && self.around.iter().all(|own| own.line != from.line)
            && self.lines.ends_at(from);
        let start = if goes_on { from } else { self.lines.branch(from, false) };
        let mut last_move = [start; 2];
        for (range, played) in run.moves.iter().zip(&moves) {
            let word = &self.text[range.clone()];
            last_move = [last_move[1], self.lines.push_move(last_move[1], played, word)];
            self.words.extend([
                Words::Plain(self.text[self.told..range.start].to_owned()),
                Words::Move(word.to_owned(), start.line, last_move[1].ply),
            ]);
            self.told = range.end;
        }
        Earlier { starts: vec![from], last_move: (moves.len() == run.moves.len()).then_some(last_move) }
    }

    /// The one position from which most of a run is legal, and those moves.
    fn best_start(&self, run: &Run, starts: &[Place]) -> Option<(Place, Vec<Move>)> {
        let tried: Vec<_> =
            starts.iter().map(|&start| (start, start.legal_line(self.words_of(run)))).collect();
        let most = tried.iter().map(|(_, moves)| moves.len()).max()?;
        let mut best = tried.into_iter().filter(|(_, moves)| moves.len() == most);
        let (start, moves) = best.next()?;
        let is_clear = best.all(|(other, _)| other.position == start.position);
        // One move may fit by chance, so a longer run needs at least two legal moves.
        (is_clear && most >= run.moves.len().min(2)).then_some((start, moves))
    }

    fn words_of<'r>(&'r self, run: &'r Run) -> impl Iterator<Item = &'r str> {
        run.moves.iter().map(|range| &self.text[range.clone()])
    }
}
