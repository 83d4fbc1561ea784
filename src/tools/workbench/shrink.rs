//! Making one game as small as it will go. `stress`, `shrink` and `fuzz` differ only in their [`Oracle`].

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::earlier::earlier_games;
use crate::kernel::{Game, Rules};
use crate::text::Notation;
use crate::text::error::Result;
use crate::traits::Workbench;

/// How many games that are two changes away are tried, if trying one is cheap.
pub(super) const FAR_CANDIDATES: usize = 3000;
/// How many games are shrunk, since one alone may be stuck at a larger size.
pub(crate) const FRESH_STARTS: usize = 5;

/// Says which games are still of interest.
pub(super) trait Oracle<R: Rules> {
    /// The size of a game, or `None` if it cannot be written down.
    fn size(&self, game: &Game<R>) -> Option<Size>;

    /// How many games that are two changes away are worth trying.
    fn most_far(&self) -> usize {
        FAR_CANDIDATES
    }

    /// One of the first of these games that is still of interest, if any is.
    fn first_kept(&mut self, games: Vec<Game<R>>) -> Result<Option<Game<R>>>;
}

#[derive(Clone, Copy)]
pub(crate) struct Deadline {
    started: Instant,
    limit: Duration,
}

impl Deadline {
    /// How long shrinking may take, unless a user says otherwise.
    pub(crate) const USUAL: Duration = Duration::from_secs(30);

    pub(crate) fn after(limit: Duration) -> Deadline {
        Deadline { started: Instant::now(), limit }
    }

    pub(crate) fn has_time(self) -> bool {
        self.started.elapsed() < self.limit
    }
}

/// Changes a game for as long as the oracle keeps a smaller one.
pub(super) fn shrink_game<R: Workbench>(
    mut game: Game<R>,
    oracle: &mut dyn Oracle<R>,
    deadline: Deadline,
) -> Result<Game<R>> {
    'shrinking: while deadline.has_time() {
        for changes in [Changes::One, Changes::Two] {
            let smaller = candidates(&game, changes, oracle, deadline);
            if let Some(kept) = oracle.first_kept(smaller)? {
                game = kept;
                continue 'shrinking;
            }
        }
        break;
    }
    Ok(game)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Changes {
    One,
    Two,
}

/// Smaller games, smallest first. Of those two changes away, the closest in size are kept, as they are the
/// likeliest to be of interest too.
fn candidates<R: Workbench>(
    game: &Game<R>,
    changes: Changes,
    oracle: &dyn Oracle<R>,
    deadline: Deadline,
) -> Vec<Game<R>> {
    let Some(size) = oracle.size(game) else { return Vec::new() };
    // Two changes are worth their cost only to lose a card, a piece or a move.
    let is_gain = |new: &Size| if changes == Changes::One { *new < size } else { new.words < size.words };
    // The list is kept sorted by insertion, since a `BTreeMap` is much code to compile for each set of rules.
    let mut smaller: VecDeque<(Size, Game<R>)> = VecDeque::new();
    for near in one_change_from(game).into_iter().take_while(|_| deadline.has_time()) {
        for mut simpler in if changes == Changes::One { vec![near] } else { one_change_from(&near) } {
            simpler.notes.clone_from(&game.notes);
            let Some(new) = oracle.size(&simpler).filter(is_gain) else { continue };
            match smaller.binary_search_by(|(known, _)| known.cmp(&new)) {
                Ok(index) => smaller[index].1 = simpler,
                Err(index) => smaller.insert(index, (new, simpler)),
            }
            if changes == Changes::Two && smaller.len() > oracle.most_far() {
                smaller.pop_front();
            }
        }
    }
    smaller.into_iter().map(|(_, game)| game).collect()
}

fn one_change_from<R: Workbench>(game: &Game<R>) -> Vec<Game<R>> {
    let mut games = R::simpler_games(game);
    games.append(&mut earlier_games(game));
    games
}

/// Orders the texts of games from the simplest. Only finitely many are smaller than any one, so shrinking
/// always stops.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Size {
    words: usize,
    bytes: usize,
    text: String,
}

impl Size {
    /// The indices of these sizes from the smallest. It is not generic, as a sort is much code to compile.
    #[inline(never)]
    pub(super) fn ascending(sizes: &[Size]) -> Vec<usize> {
        let mut indices: Vec<usize> = (0..sizes.len()).collect();
        indices.sort_by_key(|&index| &sizes[index]);
        indices
    }

    pub(super) fn of(text: String) -> Size {
        Size { words: text.split_ascii_whitespace().count(), bytes: text.len(), text }
    }

    pub(super) fn in_notation<R: Rules>(notation: &dyn Notation<R>, game: &Game<R>) -> Option<Size> {
        let mut text = String::new();
        notation.write(game, &mut text).ok().map(|()| Size::of(text))
    }

    /// The size of a game's setup and inputs as JSON, in which each item of a list counts as a word.
    pub(crate) fn in_json<R: Rules>(setup: &R::Setup, inputs: &[R::Input]) -> Size {
        let json = serde_json::to_string(&(setup, inputs)).unwrap_or_else(|_| format!("{setup:?}{inputs:?}"));
        Size::of(json.replace([',', '[', ']'], " "))
    }
}
