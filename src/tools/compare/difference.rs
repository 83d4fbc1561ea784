//! How two paired games differ. It is kept as words and JSON, so the reports need not be generic over the
//! rules.

use serde_json::Value;

use super::divergence::{Divergence, find_divergence};
use super::event_rows::{CONTEXT, EventRow};
use super::events::{Change, changes, event_changes, event_fields};
use super::sketch::encoded;
use super::stored_game::StoredGame;
use super::{EventOrder, Pair, align};
use crate::batch::Listener;
use crate::kernel::{Clock, Ending, Heading, Misfit, Reducer, Stamp, Time};
use crate::text::error::Result;
use crate::text::json::to_json;
use crate::text::words::clipped;
use crate::tools::report::{IMPOSSIBLE_VERDICT, one_line_verdict};
use crate::traits::Narrate;

/// How many events after the divergence are kept for aligning.
const WINDOW: usize = 1000;

/// How much of a difference is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depth {
    /// Enough for its headline and its JSON.
    Brief,
    /// Also the state before the divergence and the events around it, which take far longer.
    Details,
}

type Opener<'a, 'f, R> = &'f dyn Fn(usize) -> Result<StoredGame<'a, R>>;

pub(crate) struct Difference {
    pub(crate) pair: Pair,
    pub(super) clock: Clock,
    pub(super) order: EventOrder,
    pub(super) a: Option<Side>,
    pub(super) b: Option<Side>,
    pub(super) setup: Vec<Change>,
    /// The lines of the notes that only A has, and those that only B has.
    pub(super) notes: [Vec<String>; 2],
    pub(super) unplayed: Vec<Change>,
    pub(super) divergence: Option<Divergence>,
    /// How the first events that differ do.
    pub(super) fields: Vec<Change>,
    /// Whether a verdict that cannot be worked out counts as unknown, and not as another verdict.
    pub(super) allows_unknown_verdict: bool,
}

/// One of the two games.
#[derive(Default)]
pub(super) struct Side {
    pub(super) number: u64,
    pub(super) title: Option<String>,
    pub(super) verdict: String,
    /// How many events were read. That is all of them if details are wanted.
    pub(super) events: u64,
    /// The first event that the other game lacks.
    pub(super) first: Option<FirstEvent>,
    /// The state just before the divergence.
    pub(super) before: String,
    /// The last few events before the divergence.
    pub(super) context: Vec<EventRow>,
    /// The events from the divergence on, as many as the window takes.
    pub(super) window: Vec<EventRow>,
    unplayed: Value,
}

pub(super) struct FirstEvent {
    pub(super) time: Time,
    pub(super) json: Value,
    /// It is empty unless details are wanted.
    pub(super) words: String,
}

impl Difference {
    /// `open` gives the game of A or of B at an index of the pair, as often as it is asked.
    pub(super) fn of<'a, R: Narrate>(
        pair: Pair,
        [open_a, open_b]: [Opener<'a, '_, R>; 2],
        order: EventOrder,
        depth: Depth,
    ) -> Result<Difference> {
        let mut difference = Difference {
            pair,
            clock: R::CLOCK,
            order,
            a: None,
            b: None,
            setup: Vec::new(),
            notes: Default::default(),
            unplayed: Vec::new(),
            divergence: None,
            fields: Vec::new(),
            allows_unknown_verdict: false,
        };
        let (in_a, in_b) = pair.indices();
        if let (Some(in_a), Some(in_b)) = (in_a, in_b) {
            difference.compare(open_a(in_a)?, open_b(in_b)?)?;
        }
        let [shared, seq_a, seq_b] =
            difference.divergence.as_ref().map_or([u64::MAX; 3], |at| [at.shared, at.seq_a, at.seq_b]);
        let details_from = if depth == Depth::Details { shared } else { u64::MAX };
        difference.a = in_a.map(|index| read_side(open_a(index)?, seq_a, details_from)).transpose()?;
        difference.b = in_b.map(|index| read_side(open_b(index)?, seq_b, details_from)).transpose()?;
        if let (Some(a), Some(b)) = (&mut difference.a, &mut difference.b) {
            difference.unplayed = changes("unplayed inputs", a.unplayed.take(), b.unplayed.take());
            if let (Some(a), Some(b)) = (&a.first, &b.first) {
                difference.fields = event_changes((a.time, &a.json), (b.time, &b.json));
            }
        }
        Ok(difference)
    }

    /// Compares all that can be told without folding the games.
    fn compare<R: Narrate>(&mut self, mut a: StoredGame<'_, R>, mut b: StoredGame<'_, R>) -> Result<()> {
        if a.start.setup != b.start.setup {
            self.setup = changes("setup", to_json(&a.start.setup), to_json(&b.start.setup));
        }
        let [notes_a, notes_b] =
            [&a.start, &b.start].map(|start| R::describe_notes(&start.setup, &start.notes));
        if notes_a != notes_b {
            self.compare_notes(&notes_a, &notes_b);
        }
        if let Some((own, other)) = R::optional_note(&a.start.notes).zip(R::optional_note(&b.start.notes)) {
            self.compare_notes(&[own], &[other]);
        }
        self.divergence = find_divergence(&mut a.records, &mut b.records, self.order)?;
        Ok(())
    }

    fn compare_notes(&mut self, a: &[String], b: &[String]) {
        for row in align::rows(a, b) {
            match row {
                (Some(index), None) => self.notes[0].push(a[index].clone()),
                (None, Some(index)) => self.notes[1].push(b[index].clone()),
                _ => {}
            }
        }
    }

    /// Whether today's rules refuse the stored events, and so cannot tell what their verdict was.
    pub(super) fn is_verdict_unknown(&self) -> bool {
        self.allows_unknown_verdict && self.a.as_ref().is_some_and(|a| a.verdict == IMPOSSIBLE_VERDICT)
    }

    pub(super) fn verdict_changed(&self) -> bool {
        !self.is_verdict_unknown()
            && self.a.as_ref().zip(self.b.as_ref()).is_some_and(|(a, b)| a.verdict != b.verdict)
    }
}

fn read_side<R: Narrate>(game: StoredGame<'_, R>, first_seq: u64, details_from: u64) -> Result<Side> {
    let side = Side {
        number: game.start.number,
        title: R::title(&game.start.setup, &game.start.notes),
        verdict: IMPOSSIBLE_VERDICT.to_owned(),
        unplayed: Value::Array(Vec::new()),
        ..Side::default()
    };
    let known_end = game.end.filter(|_| details_from == u64::MAX);
    let last_wanted = if known_end.is_some() { first_seq } else { u64::MAX };
    let mut reader = SideReader { side, first_seq, details_from, last_wanted };
    game.feed(&mut reader)?;
    known_end.inspect(|(ending, state)| reader.keep_end(ending, state));
    Ok(reader.side)
}

struct SideReader {
    side: Side,
    first_seq: u64,
    /// The state before the event with this number is kept, and so are the events from it on.
    details_from: u64,
    /// Reading stops after the event with this number.
    last_wanted: u64,
}

impl SideReader {
    /// Keeps what is wanted of an event. `state` is the state after it, or before it if it has a `misfit`.
    #[cold]
    fn keep<R: Narrate>(
        &mut self,
        stamp: Stamp,
        event: &R::Event,
        state: &R::State,
        misfit: Option<&Misfit>,
    ) {
        let (Stamp { seq, time }, side) = (stamp, &mut self.side);
        let words = || match misfit {
            None => R::describe_event(event, state),
            Some(misfit) => format!("this cannot happen here: {misfit} ({})", event_fields(&to_json(event))),
        };
        if seq == self.first_seq {
            let words = if self.details_from < u64::MAX { words() } else { String::new() };
            side.first = Some(FirstEvent { time, json: to_json(event), words });
        }
        if seq.saturating_add(CONTEXT as u64) >= self.details_from && side.window.len() < WINDOW {
            let text = format!("{:<8}  {}", R::CLOCK.label(time), clipped(&words(), 300));
            let rows = if seq < self.details_from { &mut side.context } else { &mut side.window };
            rows.push(EventRow { seq, time, event: encoded(event), text });
        }
        self.keep_state::<R>(state);
    }

    fn keep_end<R: Narrate>(&mut self, ending: &Ending<'_, R>, state: &R::State) {
        self.side.verdict = one_line_verdict::<R>(ending.finished, state);
        self.side.unplayed = to_json(&ending.unplayed);
    }

    fn keep_state<R: Narrate>(&mut self, state: &R::State) {
        if self.side.events == self.details_from {
            R::describe_state(state, &mut self.side.before);
        }
    }
}

impl<R: Narrate> Reducer<R> for SideReader {
    fn begin(&mut self, _heading: &Heading<'_, R>, state: &R::State) {
        self.keep_state::<R>(state);
    }

    #[inline]
    fn event(&mut self, stamp: Stamp, event: &R::Event, state: &R::State) {
        self.side.events += 1;
        if stamp.seq == self.first_seq || self.details_from < u64::MAX {
            self.keep::<R>(stamp, event, state, None);
        }
    }

    fn end(&mut self, _heading: &Heading<'_, R>, ending: &Ending<'_, R>, state: &R::State) {
        self.keep_end(ending, state);
    }
}

impl<R: Narrate> Listener<R> for SideReader {
    fn wants_more(&mut self) -> bool {
        self.side.events <= self.last_wanted
    }

    fn misfit(
        &mut self,
        _heading: &Heading<'_, R>,
        stamp: Stamp,
        event: &R::Event,
        misfit: &Misfit,
        state: &R::State,
    ) {
        self.side.events += 1;
        self.keep::<R>(stamp, event, state, Some(misfit));
    }
}
