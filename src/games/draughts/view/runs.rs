//! Finding the runs of moves in a comment, and what the words before each say about it. Nothing here knows a
//! board.

use std::ops::Range;

use crate::games::draughts::pdn::syntax::{parse_move, split_move_number};

/// Moves that follow each other in a comment, with only numbers, marks and commas between them.
#[derive(Clone)]
pub(super) struct Run {
    /// Where each move is in the comment.
    pub(super) moves: Vec<Range<usize>>,
    /// The number that is written before its first move.
    pub(super) number: Option<u64>,
    pub(super) link: Link,
    /// Whether a full stop or a semicolon parts it from the run before.
    pub(super) starts_sentence: bool,
    /// How many brackets it is in, and how many of them the run before is in too.
    pub(super) depth: usize,
    pub(super) shared_depth: usize,
}

/// How the words before a run tie it to the run before.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Link {
    /// It goes on from that run, as after `then`.
    Sequel,
    /// It replaces that run or its last move, as after `or`.
    Alternative,
    /// It follows `if`.
    Condition,
    /// It starts from a position that is told only in words, as a threat does. A score is no move either.
    Imagined,
    /// No word stands between the two.
    Adjacent,
    Unstated,
}

const SEQUELS: [&str; 7] =
    ["followed by", "met by", "answered by", "loses to", "continue", "continuing", "cont"];
const ALTERNATIVES: [&str; 3] = ["or", "nor", "not"];

pub(super) fn runs_in(text: &str) -> Vec<Run> {
    let (mut runs, mut told, mut depth): (Vec<Run>, _, usize) = (Vec::new(), 0, 0);
    for word in moves_in(text) {
        let (gap, number) = split_move_number(&text[told..word.start]);
        let number = number.map(|written| written.number);
        told = word.end;
        let ends_run =
            gap.contains(|character: char| character.is_alphabetic() || "()[].;".contains(character));
        if let Some(run) = runs.last_mut().filter(|_| !ends_run) {
            run.moves.push(word);
            continue;
        }
        let shared_depth = follow_brackets(gap, &mut depth);
        let own_words = without_closed_brackets(gap);
        let (link, starts_sentence) = (link_in(&own_words, runs.is_empty()), own_words.contains(['.', ';']));
        runs.push(Run { moves: vec![word], number, link, starts_sentence, depth, shared_depth });
    }
    runs
}

fn moves_in(text: &str) -> impl Iterator<Item = Range<usize>> {
    let is_gap = |character: char| character.is_whitespace() || ",;.…!?*\"()[]".contains(character);
    let words = text.split(is_gap).flat_map(|word| word.split("--")).map(|word| word.trim_end_matches(':'));
    words.filter(|word| parse_move(word).is_some() || holds_garbled_move(word)).map(|word| {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        start..start + word.len()
    })
}

/// A word such as `Not31-27` cannot be played, but the moves after it go on from it all the same.
fn holds_garbled_move(word: &str) -> bool {
    word.as_bytes().windows(3).any(|bytes| matches!(bytes, [b'0'..=b'9', b'-' | b'x', b'0'..=b'9']))
}

/// Moves `depth` past the brackets of a text, and returns the least that it has been.
fn follow_brackets(gap: &str, depth: &mut usize) -> usize {
    let mut least = *depth;
    for character in gap.chars() {
        *depth += usize::from(matches!(character, '(' | '['));
        *depth = depth.saturating_sub(matches!(character, ')' | ']').into());
        least = least.min(*depth);
    }
    least
}

/// The words in a bracket that has closed say nothing about the run after it.
fn without_closed_brackets(gap: &str) -> String {
    let (mut kept, mut openings) = (String::new(), Vec::new());
    for character in gap.chars() {
        match character {
            '(' | '[' => openings.push(kept.len()),
            ')' | ']' => kept.truncate(openings.pop().unwrap_or(0)),
            _ => kept.push(character),
        }
    }
    kept
}

/// Reads the last sentence of the words before a run. Only English words are known.
fn link_in(gap: &str, is_first_run: bool) -> Link {
    let gap = gap.trim_end_matches(|character: char| !character.is_alphabetic()).to_lowercase();
    let sentence = gap.rsplit(['.', ';']).next().unwrap_or_default();
    let words: Vec<&str> = sentence
        .split(|character: char| !character.is_alphabetic())
        .filter(|word| !word.is_empty())
        .collect();
    let ends_with = |phrase: &&str| words.ends_with(&phrase.split(' ').collect::<Vec<_>>());
    let says_then = words.contains(&"then");
    if words.iter().any(|word| word.starts_with("threat") || word.starts_with("score"))
        || says_then && is_first_run && gap.trim() != "then"
    {
        Link::Imagined
    } else if ALTERNATIVES.iter().any(ends_with) {
        Link::Alternative
    } else if says_then || SEQUELS.iter().any(ends_with) {
        Link::Sequel
    } else if ends_with(&"if") {
        Link::Condition
    } else if gap.is_empty() {
        Link::Adjacent
    } else {
        Link::Unstated
    }
}
