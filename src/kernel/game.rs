//! A game before it is played, and what reducers are told around its events.

use std::fmt;

use super::Rules;

/// One game as a file gives it.
#[non_exhaustive]
pub struct Game<R: Rules> {
    /// The deal or the starting position.
    pub setup: R::Setup,
    /// What the players choose, in order.
    pub inputs: Vec<R::Input>,
    /// Tags, comments and the like.
    pub notes: R::Notes,
}

impl<R: Rules> Game<R> {
    /// A game without notes.
    pub fn new(setup: R::Setup, inputs: Vec<R::Input>) -> Game<R> {
        Game { setup, inputs, notes: R::Notes::default() }
    }

    pub(crate) fn heading<'a>(&'a self, number: u64, settings: &'a R::Settings) -> Heading<'a, R> {
        Heading { number, setup: &self.setup, notes: &self.notes, settings }
    }
}

// These impls are written out, because a derive would require `R` itself to have each trait.
impl<R: Rules> Clone for Game<R> {
    fn clone(&self) -> Game<R> {
        Game { setup: self.setup.clone(), inputs: self.inputs.clone(), notes: self.notes.clone() }
    }
}

impl<R: Rules> PartialEq for Game<R> {
    fn eq(&self, other: &Game<R>) -> bool {
        self.setup == other.setup && self.inputs == other.inputs && self.notes == other.notes
    }
}

impl<R: Rules> fmt::Debug for Game<R> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Game")
            .field("setup", &self.setup)
            .field("inputs", &self.inputs)
            .field("notes", &self.notes)
            .finish()
    }
}

/// What is known of a game before its first event.
#[non_exhaustive]
pub struct Heading<'a, R: Rules> {
    /// The game's number in its file, from 1.
    pub number: u64,
    /// The deal or the starting position.
    pub setup: &'a R::Setup,
    /// Tags, comments and the like.
    pub notes: &'a R::Notes,
    /// The settings that the game is played under.
    pub settings: &'a R::Settings,
}

impl<R: Rules> Heading<'_, R> {
    /// The game that has this heading and these inputs.
    pub(crate) fn game(&self, inputs: Vec<R::Input>) -> Game<R> {
        Game { setup: self.setup.clone(), inputs, notes: self.notes.clone() }
    }
}

/// What is known of a game after its last event.
#[non_exhaustive]
pub struct Ending<'a, R: Rules> {
    /// False if the log stops before the game's end, as it does after a killed `play`.
    pub finished: bool,
    /// The inputs that the game ended without reading.
    pub unplayed: &'a [R::Input],
}
