//! The reducer behind `judge`.

use crate::batch::{Job, Listener};
use crate::kernel::{Ending, Heading, InputRecovery, Reducer};
use crate::text::Problem;
use crate::text::words::{printable, put_line};
use crate::traits::Narrate;

/// The verdict of a stored game that stops at an event that does not fit its state.
pub(crate) const IMPOSSIBLE_VERDICT: &str = "Not judged: an event cannot happen";

#[derive(Default)]
pub(crate) struct Verdicts {
    pub(crate) text: String,
    pub(crate) not_judged: u64,
}

/// Appends a game's verdict, and says whether it has one. An unfinished game with inputs is judged
/// on the inputs so far; one without has simply not been decided.
fn append_verdict<R: Narrate>(finished: bool, state: &R::State, out: &mut String) -> bool {
    let is_judged = finished || InputRecovery::<R>::HAS_INPUTS;
    if is_judged {
        R::verdict(state, out);
    } else {
        out.push_str("Not judged: the game is unfinished\n");
    }
    is_judged
}

/// A verdict with ` / ` for its line breaks.
pub(crate) fn one_line_verdict<R: Narrate>(finished: bool, state: &R::State) -> String {
    let mut verdict = String::new();
    append_verdict::<R>(finished, state, &mut verdict);
    verdict.trim_end().replace('\n', " / ")
}

impl<R: Narrate> Reducer<R> for Verdicts {
    fn end(&mut self, _heading: &Heading<'_, R>, ending: &Ending<'_, R>, state: &R::State) {
        self.not_judged += u64::from(!append_verdict::<R>(ending.finished, state, &mut self.text));
    }
}

impl<R: Narrate> Job<R> for Verdicts {
    type Output = Verdicts;

    const INLINE_IN_ENGINE: bool = true;
    const INLINE_IN_FOLD: bool = true;

    fn take(&mut self) -> Verdicts {
        std::mem::take(self)
    }

    fn unreadable(&mut self, problem: &Problem) {
        put_line!(&mut self.text, "Not judged: {}", printable(&problem.cause));
        self.not_judged += 1;
    }
}

impl<R: Narrate> Listener<R> for Verdicts {}
