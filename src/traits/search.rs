//! What `find` and `stats` can ask of a game besides its events.

use super::Narrate;
use crate::kernel::Rules;

/// A filter on positions, with its text as the user gave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PositionFilter<'a> {
    /// `--position` matches exactly this position.
    Exact(&'a str),
    /// `--pieces` matches any position that has at least these pieces.
    Pieces(&'a str),
    /// `--material` matches any position with exactly this many of each kind of piece.
    Material(&'a str),
}

/// A test of a state. It is applied to the first state of a game, and to the state after each event.
pub type StateTest<R> = Box<dyn Fn(&<R as Rules>::State) -> bool + Send + Sync>;

/// Tags and positions, for [`Narrate::SEARCH`](crate::Narrate::SEARCH). Implement what the rules have.
pub trait Search<R: Rules>: Sync {
    /// Each tag's name and value. `--player` looks in White, Black and any whose name starts with `Player`,
    /// and `--year` in Date.
    fn tags<'a>(&self, _notes: &'a R::Notes) -> Vec<(&'a str, &'a str)> {
        Vec::new()
    }

    /// Builds the test for a filter, or says why the filter's text cannot be used.
    fn position_test(&self, _filter: PositionFilter<'_>) -> Result<StateTest<R>, String> {
        Err(format!("{} has no positions to search for", R::NAME))
    }

    /// What a board game needs for `replay --format fen`, results, and the table of next moves in `stats`.
    fn explorer(&self) -> Option<&dyn Explorer<R>> {
        None
    }
}

/// Who has won a game between White and Black.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub enum Victor {
    /// White has won.
    White,
    /// Black has won.
    Black,
    /// The game is drawn.
    Neither,
}

/// The positions, moves and results of a board game, for [`Search::explorer`].
pub trait Explorer<R: Rules>: Sync {
    /// The position on one line, as the filters take it.
    fn fen(&self, state: &R::State) -> String;

    /// Why the FEN of a filter does not fit this game's board, or `None` if it fits.
    fn fault_in_fen(&self, fen: &str, setup: &R::Setup) -> Option<String>;

    /// A text that is the same for equal setups, even under other rules. `--unique` compares it.
    fn identity(&self, setup: &R::Setup) -> String;

    /// The name of a game's variant, if the rules have several. `stats` keeps their moves apart.
    fn variant(&self, _setup: &R::Setup) -> &'static str {
        R::NAME
    }

    /// Spells a move as an export would, or returns `None` if the move is illegal.
    fn spell(&self, input: &R::Input, before: &R::State) -> Option<String>;

    /// Who has won, by the Result tag or else by the last position.
    fn victor(&self, notes: &R::Notes, last: &R::State) -> Option<Victor>;

    /// The Result tag in its standard spelling, or else what the last position says, or `*`.
    fn result<'a>(&self, notes: &'a R::Notes, last: &R::State) -> &'a str;
}

pub(crate) fn explorer<R: Narrate>() -> Option<&'static dyn Explorer<R>> {
    R::SEARCH?.explorer()
}

/// A game's tags. There are none unless the rules can be searched.
pub(crate) fn tags<R: Narrate>(notes: &R::Notes) -> Vec<(&str, &str)> {
    R::SEARCH.map(|search| search.tags(notes)).unwrap_or_default()
}
