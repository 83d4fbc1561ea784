//! The reducer that writes games back as text.

use crate::batch::Job;
use crate::kernel::{Ending, Game, Heading, InputRecovery, Reducer, Rules, Stamp, simulate};
use crate::text::words::printable;
use crate::text::{Notation, directive};
use crate::traits::Narrate;

pub(crate) struct Exporter<R: Rules> {
    notation: &'static dyn Notation<R>,
    /// Whether each game gets `expect` lines for its verdict.
    is_scenario: bool,
    recovery: InputRecovery<R>,
    exported: Exported,
}

#[derive(Default)]
pub(crate) struct Exported {
    pub(crate) text: String,
    /// The games that the notation cannot express, and why.
    pub(crate) refused: Vec<(u64, String)>,
    /// Whether any game has notes, such as tags and comments.
    pub(crate) has_notes: bool,
}

impl<R: Rules> Exporter<R> {
    pub(crate) fn new(notation: &'static dyn Notation<R>, is_scenario: bool) -> Exporter<R> {
        Exporter { notation, is_scenario, recovery: InputRecovery::new(), exported: Exported::default() }
    }
}

impl<R: Narrate> Reducer<R> for Exporter<R> {
    fn begin(&mut self, heading: &Heading<'_, R>, state: &R::State) {
        self.exported.has_notes |= *heading.notes != R::Notes::default();
        self.recovery.begin(heading, state);
    }

    fn event(&mut self, stamp: Stamp, event: &R::Event, state: &R::State) {
        self.recovery.event(stamp, event, state);
    }

    fn end(&mut self, heading: &Heading<'_, R>, ending: &Ending<'_, R>, state: &R::State) {
        self.recovery.end(heading, ending, state);
        let (game, text) = (self.recovery.take_game(heading), &mut self.exported.text);
        let length = text.len();
        if self.is_scenario {
            // A scenario is played to its end, even if its log stopped early.
            let played_on = (!ending.finished).then(|| simulate(&game, heading.settings, &mut ()));
            text.push_str(&expect_lines(self.notation, played_on.as_ref().unwrap_or(state)));
        }
        if let Err(cause) = exported(self.notation, &game, text) {
            text.truncate(length);
            self.exported.refused.push((heading.number, cause));
        }
    }
}

/// An `expect` line for each line of the verdict on a game that has ended in `state`.
pub(crate) fn expect_lines<R: Narrate>(notation: &dyn Notation<R>, state: &R::State) -> String {
    let mut verdict = String::new();
    R::verdict(state, &mut verdict);
    let lines = verdict.lines().filter(|line| !line.trim().is_empty());
    lines.map(|line| directive(notation, "expect", printable(line).trim())).collect()
}

/// Appends a game, or nothing if the notation cannot write it or its text would be past the reader's limit.
pub(crate) fn exported<R: Rules>(
    notation: &dyn Notation<R>,
    game: &Game<R>,
    out: &mut String,
) -> Result<(), String> {
    let (length, limit) = (out.len(), notation.game_limit());
    let readable = notation.write(game, out).and_then(|()| match out.len() - length > limit {
        true => Err(format!("its text would be past the limit of {} MiB", limit.div_ceil(1 << 20))),
        false => Ok(()),
    });
    readable.inspect_err(|_| out.truncate(length))
}

impl<R: Narrate> Job<R> for Exporter<R> {
    type Output = Exported;

    fn stores_inputs(&self) -> bool {
        true
    }

    fn take(&mut self) -> Exported {
        std::mem::take(&mut self.exported)
    }

    fn held(&self) -> usize {
        self.exported.text.len()
    }
}
