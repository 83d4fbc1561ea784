//! Holding rules to their own invariant.

use super::{Bug, BugKind, Heading, Reducer, Rules, Stamp};

/// The reducer that checks [`Rules::invariant`] after each event.
pub(crate) struct InvariantCheck<R: Rules> {
    setup: Option<R::Setup>,
    /// The first failure in the present game.
    pub(crate) broken: Option<Bug>,
}

impl<R: Rules> Default for InvariantCheck<R> {
    fn default() -> InvariantCheck<R> {
        InvariantCheck { setup: None, broken: None }
    }
}

impl<R: Rules> Reducer<R> for InvariantCheck<R> {
    fn begin(&mut self, heading: &Heading<'_, R>, _state: &R::State) {
        (self.setup, self.broken) = (Some(heading.setup.clone()), None);
    }

    fn event(&mut self, stamp: Stamp, _event: &R::Event, state: &R::State) {
        if let Some(setup) = self.setup.as_ref().filter(|_| self.broken.is_none())
            && let Err(cause) = R::invariant(setup, state)
        {
            let bug = Bug::new(BugKind::Invariant, format!("the invariant is broken: {cause}"));
            self.broken = Some(bug.at(stamp.seq));
        }
    }
}
