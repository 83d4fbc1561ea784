//! The job that gives games back as values: those of a text as they are read, and those of a log with the
//! inputs that their events show.

use crate::batch::Job;
use crate::kernel::{Ending, Game, Heading, InputRecovery, Reducer, Rules, Stamp};

pub(crate) struct GameCollector<R: Rules> {
    recovery: InputRecovery<R>,
    /// Each game with its number.
    games: Vec<(u64, Game<R>)>,
}

impl<R: Rules> GameCollector<R> {
    pub(crate) fn new() -> GameCollector<R> {
        GameCollector { recovery: InputRecovery::new(), games: Vec::new() }
    }
}

impl<R: Rules> Reducer<R> for GameCollector<R> {
    fn begin(&mut self, heading: &Heading<'_, R>, state: &R::State) {
        self.recovery.begin(heading, state);
    }

    #[inline]
    fn event(&mut self, stamp: Stamp, event: &R::Event, state: &R::State) {
        self.recovery.event(stamp, event, state);
    }

    fn end(&mut self, heading: &Heading<'_, R>, ending: &Ending<'_, R>, state: &R::State) {
        self.recovery.end(heading, ending, state);
        self.games.push((heading.number, self.recovery.take_game(heading)));
    }
}

impl<R: Rules> Job<R> for GameCollector<R> {
    type Output = Vec<(u64, Game<R>)>;

    fn wants_played(&mut self, heading: &Heading<'_, R>, inputs: &[R::Input]) -> bool {
        self.games.push((heading.number, heading.game(inputs.to_vec())));
        false
    }

    fn take(&mut self) -> Self::Output {
        std::mem::take(&mut self.games)
    }
}
