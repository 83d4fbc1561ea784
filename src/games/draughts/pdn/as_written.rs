//! What a game's text shows that neither a log nor an export keeps. Only the viewer asks for it.

use super::syntax::{WrittenGame, WrittenMove, split_move_number};
use crate::games::draughts::Move;
use crate::games::draughts::rules::naming::Naming;
use crate::text::Scanner;

/// The highest move number that a game may start at. A higher one is more likely a year.
pub(super) const MOST_FIRST_NUMBER: u64 = 999;
/// How many spellings are kept of one game.
const MOST_SPELLINGS: usize = 500;

/// It is empty for a game from a log. It is spelling and not content, so any two are equal.
#[derive(Clone, Debug, Default)]
pub(crate) struct AsWritten {
    /// The first move's number, counted in half moves from 0, if the text gives it and it may be unusual.
    pub(crate) first_half_move: Option<u64>,
    /// The moves that cannot be played, each with its text.
    spellings: Vec<(Move, String)>,
}

impl PartialEq for AsWritten {
    fn eq(&self, _other: &AsWritten) -> bool {
        true
    }
}

impl Eq for AsWritten {}

impl AsWritten {
    /// Keeps the text of a line's moves from its first illegal one on.
    #[cold]
    pub(super) fn keep_spellings<'a>(
        &mut self,
        moves: impl Iterator<Item = WrittenMove<'a>>,
        naming: Naming,
    ) {
        let spelled = moves.map(|written| (naming.read(written), written.text.split_whitespace().collect()));
        self.spellings.extend(spelled.take(MOST_SPELLINGS - self.spellings.len()));
    }

    pub(crate) fn spelling_of(&self, unplayable: &Move) -> Option<&str> {
        self.spellings.iter().find(|(own, _)| own == unplayable).map(|(_, text)| text.as_str())
    }

    /// Works out the first move's number from the numbers before the first three moves.
    pub(super) fn keep_numbering(&mut self, game: &WrittenGame<'_>, scanner: &Scanner<'_>) {
        let mut moves = game.main_line().moves();
        let numbers: [_; 3] =
            std::array::from_fn(|_| split_move_number(scanner.between(game.start, moves.next()?.offset)).1);
        // A first move that stands alone under its number is in the second column, with or without dots.
        let is_second = numbers[0].is_some_and(|first| first.has_ellipsis)
            || numbers[1].is_some_and(|second| !second.has_ellipsis);
        let column = u64::from(is_second);
        let first_number =
            (0..).zip(numbers).find_map(|(ply, own)| own?.number.checked_sub((ply + column) / 2));
        self.first_half_move = first_number
            .filter(|number| (1..=MOST_FIRST_NUMBER).contains(number))
            .map(|number| 2 * (number - 1) + column);
    }
}
