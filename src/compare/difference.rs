//! How two paired games differ.

use std::collections::VecDeque;

use super::events::{Change, Timed, changes, event_changes, to_json};
use super::game_store::StoredGame;
use super::{GameStore, Pair, align};
use crate::batch::{Listener, fold};
use crate::error::Result;
use crate::kernel::{Ending, Heading, Misfit, Reducer, Stamp};
use crate::log::{Record, Records};
use crate::report::{IMPOSSIBLE_VERDICT, one_line_verdict};
use crate::traits::Narrate;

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
    pub(super) first_in_words: Option<String>,
    /// The state just before the divergence.
    pub(super) before: Option<R::State>,
    unplayed: Vec<R::Input>,
    /// How many events come before the divergence.
    shared: u64,
}

pub(super) struct Divergence<R: Narrate> {
    pub(super) seq: u64,
    /// The last few events that both games have.
    pub(super) context: VecDeque<Timed<R>>,
    pub(super) fields: Vec<Change>,
}

impl<R: Narrate> Difference<R> {
    pub(super) fn of(pair: Pair, a: &mut GameStore<R>, b: &mut GameStore<R>) -> Result<Difference<R>> {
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
        if let (Some(in_a), Some(in_b)) = (in_a, in_b) {
            difference.compare(a.open(in_a)?, b.open(in_b)?)?;
        }
        let shared = difference.divergence.as_ref().map_or(u64::MAX, |divergence| divergence.seq);
        difference.a = in_a.map(|index| Side::of(a.open(index)?, shared)).transpose()?;
        difference.b = in_b.map(|index| Side::of(b.open(index)?, shared)).transpose()?;
        if let (Some(a), Some(b)) = (&difference.a, &difference.b) {
            difference.unplayed = changes("unplayed inputs", to_json(&a.unplayed), to_json(&b.unplayed));
        }
        Ok(difference)
    }

    /// Compares all that can be told without folding the games.
    fn compare(&mut self, mut a: StoredGame<'_, R>, mut b: StoredGame<'_, R>) -> Result<()> {
        if a.start.setup != b.start.setup {
            self.setup = changes("setup", to_json(&a.start.setup), to_json(&b.start.setup));
        }
        let [lines_a, lines_b] = [&a, &b].map(|game| R::describe_notes(&game.start.setup, &game.start.notes));
        for row in align::rows(&lines_a, &lines_b) {
            match row {
                (Some(index), None) => self.notes[0].push(lines_a[index].clone()),
                (None, Some(index)) => self.notes[1].push(lines_b[index].clone()),
                _ => {}
            }
        }
        self.divergence = find_divergence(&mut a.records, &mut b.records)?;
        Ok(())
    }

    pub(super) fn verdict_changed(&self) -> bool {
        self.a.as_ref().zip(self.b.as_ref()).is_some_and(|(a, b)| a.verdict != b.verdict)
    }
}

fn find_divergence<R: Narrate>(
    a: &mut dyn Records<R>,
    b: &mut dyn Records<R>,
) -> Result<Option<Divergence<R>>> {
    let timed = |record: Record<R>| match record {
        Record::Event(stamp, event) => Some((stamp.time, event)),
        Record::End { .. } => None,
    };
    let (mut seq, mut context) = (0, VecDeque::new());
    loop {
        match (timed(a.next_record()?), timed(b.next_record()?)) {
            (None, None) => return Ok(None),
            (Some(event), Some(other)) if event == other => {
                if context.len() == CONTEXT {
                    context.pop_front();
                }
                context.push_back(event);
                seq += 1;
            }
            (a, b) => {
                let fields = a.zip(b).map(|(a, b)| event_changes::<R>(&a, &b)).unwrap_or_default();
                return Ok(Some(Divergence { seq, context, fields }));
            }
        }
    }
}

impl<R: Narrate> Side<R> {
    fn of(mut game: StoredGame<'_, R>, shared: u64) -> Result<Side<R>> {
        let mut side = Side {
            number: game.start.number,
            title: R::title(&game.start.notes),
            verdict: IMPOSSIBLE_VERDICT.to_owned(),
            events: 0,
            window: Vec::new(),
            first_in_words: None,
            before: None,
            unplayed: Vec::new(),
            shared,
        };
        let records: &mut dyn Records<R> = &mut game.records;
        fold(&game.start.heading(game.settings), records, &mut side as &mut dyn Listener<R>)?;
        Ok(side)
    }

    fn keep(&mut self, stamp: Stamp, event: &R::Event, in_words: impl FnOnce() -> String) {
        self.events += 1;
        if stamp.seq == self.shared {
            self.first_in_words = Some(format!("{}, {}", R::CLOCK.label(stamp.time), in_words()));
        }
        if stamp.seq >= self.shared && self.window.len() < WINDOW {
            self.window.push((stamp.time, event.clone()));
        }
    }

    fn keep_state(&mut self, state: &R::State) {
        if self.events == self.shared {
            self.before = Some(state.clone());
        }
    }
}

impl<R: Narrate> Reducer<R> for Side<R> {
    fn begin(&mut self, _heading: &Heading<'_, R>, state: &R::State) {
        self.keep_state(state);
    }

    fn event(&mut self, stamp: Stamp, event: &R::Event, state: &R::State) {
        self.keep(stamp, event, || R::describe_event(event, state));
        self.keep_state(state);
    }

    fn end(&mut self, _heading: &Heading<'_, R>, ending: &Ending<'_, R>, state: &R::State) {
        self.verdict = one_line_verdict::<R>(ending.finished, state);
        self.unplayed = ending.unplayed.to_vec();
    }
}

impl<R: Narrate> Listener<R> for Side<R> {
    fn misfit(
        &mut self,
        _heading: &Heading<'_, R>,
        stamp: Stamp,
        event: &R::Event,
        _misfit: &Misfit,
        state: &R::State,
    ) {
        self.keep(stamp, event, || "this cannot happen here".to_owned());
        self.keep_state(state);
    }
}
