//! What a kind of game tells the viewer.

use std::fmt;

use crate::kernel::{Game, Rules, Time};
use crate::report::Narrate;
use crate::words::printable;

/// Rules that the viewer can show. An empty impl gives a plain view of the text state and events.
pub trait Draw: Narrate {
    /// How the page pictures a state. By default: as [`Narrate::describe_state`] does.
    fn drawing() -> Drawing<Self> {
        Drawing::text(Self::describe_state)
    }

    /// An event in the page's words, given the state after it and the earlier events of its instant.
    fn caption(event: &Self::Event, state: &Self::State, _earlier: &[Self::Event]) -> String {
        Self::describe_event(event, state)
    }
}

/// How the page pictures the states of one kind of game.
pub struct Drawing<R: Rules> {
    pub(super) stage: &'static Stage,
    pub(super) paint: Box<Paint<R>>,
    pub(super) annotate: fn(&Game<R>) -> Annotations,
}

/// Gives a text for each of the stage's parts, from a state and the events of its instant so far.
type Paint<R> = dyn Fn(&<R as Rules>::State, &[<R as Rules>::Event]) -> Vec<String>;

/// The page's side of a drawing: what turns a picture's parts into shapes.
pub(crate) struct Stage {
    pub(crate) parts: &'static [&'static str],
    pub(crate) script: &'static str,
    pub(crate) style: &'static str,
}

/// What is shown beside a game.
#[derive(Default)]
pub(crate) struct Annotations {
    /// Names and values. A name may be empty.
    pub(crate) tags: Vec<(String, String)>,
    /// Each follows the events of its time.
    pub(crate) remarks: Vec<(Time, String)>,
}

const PLAIN: Stage = Stage {
    parts: &["text"],
    script: include_str!("page/stages/plain.js"),
    style: include_str!("page/stages/plain.css"),
};

impl<R: Narrate> Drawing<R> {
    /// Shows the lines that `describe` appends, in a fixed-width font.
    pub fn text(describe: fn(&R::State, &mut String)) -> Drawing<R> {
        Drawing::on_stage(&PLAIN, move |state, _| {
            let mut text = String::new();
            describe(state, &mut text);
            vec![text.lines().map(printable).collect::<Vec<_>>().join("\n")]
        })
    }

    pub(crate) fn on_stage(
        stage: &'static Stage,
        paint: impl Fn(&R::State, &[R::Event]) -> Vec<String> + 'static,
    ) -> Drawing<R> {
        Drawing { stage, paint: Box::new(paint), annotate: notes_as_lines::<R> }
    }

    /// `annotate` gets a game whose inputs are only those left unplayed.
    pub(crate) fn annotated(self, annotate: fn(&Game<R>) -> Annotations) -> Drawing<R> {
        Drawing { annotate, ..self }
    }
}

impl<R: Rules> fmt::Debug for Drawing<R> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Drawing").finish_non_exhaustive()
    }
}

fn notes_as_lines<R: Narrate>(game: &Game<R>) -> Annotations {
    let lines = R::describe_notes(&game.setup, &game.notes);
    Annotations { tags: lines.into_iter().map(|line| (String::new(), line)).collect(), remarks: Vec::new() }
}
