//! How two paired games differ.

use std::collections::VecDeque;

use super::events::{Change, Timed, changes, event_changes, to_json};
use super::spool::SpooledGame;
use super::{Pair, Spool, align};
use crate::error::Result;
use crate::kernel::Playback;
use crate::report::{Narrate, one_line_verdict};

/// How many equal events are shown before the first that differs.
pub(super) const CONTEXT: usize = 3;
/// How many events after it are kept for aligning.
const WINDOW: usize = 1000;

pub(crate) struct Difference<R: Narrate> {
    pub(super) pair: Pair,
    pub(super) a: Option<Side<R>>,
    pub(super) b: Option<Side<R>>,
    pub(super) setup: Vec<Change>,
    /// The lines of the notes that only A has, and those that only B has.
    pub(super) notes: [Vec<String>; 2],
    pub(super) unplayed: Vec<Change>,
    pub(super) divergence: Option<Divergence<R>>,
}

/// One of the two games.
pub(super) struct Side<R: Narrate> {
    pub(super) number: u64,
    pub(super) title: Option<String>,
    pub(super) verdict: String,
    pub(super) events: u64,
    /// The events from the divergence on, as many as the window takes.
    pub(super) window: Vec<Timed<R>>,
    /// The first of them in words.
    pub(super) telling: Option<String>,
}

pub(super) struct Divergence<R: Narrate> {
    pub(super) seq: u64,
    pub(super) context: VecDeque<Timed<R>>,
    pub(super) fields: Vec<Change>,
    /// The state just before it, on each side.
    pub(super) before: [R::State; 2],
}

/// A game being folded as it is fetched.
struct Walk<'a, R: Narrate> {
    game: SpooledGame<'a, R>,
    playback: Playback<R>,
    is_sound: bool,
    side: Side<R>,
}

impl<'a, R: Narrate> Walk<'a, R> {
    fn open(spool: &'a mut Spool, index: usize, settings: &R::Settings) -> Result<Walk<'a, R>> {
        let number = spool.games[index].number;
        let game = spool.open::<R>(index)?;
        let side = Side {
            number,
            title: R::title(&game.notes),
            verdict: String::new(),
            events: 0,
            window: Vec::new(),
            telling: None,
        };
        Ok(Walk { playback: Playback::new(&game.setup, settings), game, is_sound: true, side })
    }

    fn apply(&mut self, (time, event): &Timed<R>) {
        self.is_sound = self.is_sound && self.playback.apply(*time, event).is_ok();
        self.side.events += 1;
    }

    /// Folds `next` and all that follows it.
    fn run_out(&mut self, mut next: Option<Timed<R>>) -> Result<()> {
        while let Some(event) = next {
            self.apply(&event);
            if self.side.window.is_empty() {
                let telling = if self.is_sound {
                    R::describe_event(&event.1, self.playback.state())
                } else {
                    "this cannot happen here".to_owned()
                };
                self.side.telling = Some(format!("{}, {telling}", R::CLOCK.label(event.0)));
            }
            if self.side.window.len() < WINDOW {
                self.side.window.push(event);
            }
            next = self.game.next_event()?;
        }
        let verdict = || one_line_verdict::<R>(self.playback.has_ended(), self.playback.state());
        self.side.verdict =
            if self.is_sound { verdict() } else { "Not judged: an event cannot happen".to_owned() };
        Ok(())
    }

    fn alone(mut self) -> Result<Side<R>> {
        let first = self.game.next_event()?;
        self.run_out(first)?;
        Ok(self.side)
    }
}

impl<R: Narrate> Difference<R> {
    pub(crate) fn of(
        pair: Pair,
        [spool_a, spool_b]: [&mut Spool; 2],
        [settings_a, settings_b]: [&R::Settings; 2],
    ) -> Result<Difference<R>> {
        let mut difference = Difference {
            pair,
            a: None,
            b: None,
            setup: Vec::new(),
            notes: Default::default(),
            unplayed: Vec::new(),
            divergence: None,
        };
        let (in_a, in_b) = pair.indices();
        let a = in_a.map(|index| Walk::<R>::open(spool_a, index, settings_a)).transpose()?;
        let b = in_b.map(|index| Walk::<R>::open(spool_b, index, settings_b)).transpose()?;
        match (a, b) {
            (Some(a), Some(b)) => difference.compare(a, b)?,
            (a, b) => {
                (difference.a, difference.b) =
                    (a.map(Walk::alone).transpose()?, b.map(Walk::alone).transpose()?)
            }
        }
        Ok(difference)
    }

    fn compare(&mut self, mut a: Walk<'_, R>, mut b: Walk<'_, R>) -> Result<()> {
        if a.game.setup != b.game.setup {
            self.setup = changes("setup", to_json(&a.game.setup), to_json(&b.game.setup));
        }
        let [lines_a, lines_b] = [&a, &b].map(|walk| R::describe_notes(&walk.game.setup, &walk.game.notes));
        for row in align::rows(&lines_a, &lines_b) {
            match row {
                (Some(index), None) => self.notes[0].push(lines_a[index].clone()),
                (None, Some(index)) => self.notes[1].push(lines_b[index].clone()),
                _ => {}
            }
        }

        let mut context = VecDeque::new();
        let (next_a, next_b) = loop {
            match (a.game.next_event()?, b.game.next_event()?) {
                (Some(event), Some(other)) if event == other => {
                    a.apply(&event);
                    b.apply(&event);
                    if context.len() == CONTEXT {
                        context.pop_front();
                    }
                    context.push_back(event);
                }
                parting => break parting,
            }
        };
        if next_a.is_some() || next_b.is_some() {
            let fields = next_a
                .as_ref()
                .zip(next_b.as_ref())
                .map(|(a, b)| event_changes::<R>(a, b))
                .unwrap_or_default();
            let before = [&a, &b].map(|walk| walk.playback.state().clone());
            self.divergence = Some(Divergence { seq: a.side.events, context, fields, before });
        }
        a.run_out(next_a)?;
        b.run_out(next_b)?;
        self.unplayed = changes("unplayed inputs", to_json(&a.game.unplayed), to_json(&b.game.unplayed));
        (self.a, self.b) = (Some(a.side), Some(b.side));
        Ok(())
    }

    pub(super) fn verdict_changed(&self) -> bool {
        self.a.as_ref().zip(self.b.as_ref()).is_some_and(|(a, b)| a.verdict != b.verdict)
    }
}
