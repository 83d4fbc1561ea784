//! Showing a game as one seat saw it.

use std::borrow::Cow;
use std::ops::DerefMut;

use super::Listener;
use crate::kernel::{Bug, Ending, Heading, Reducer, Rules, Secrets, Stamp};
use crate::text::error::{Error, Result};
use crate::text::words::{clipped, join, printable};

/// One of the players of a game, and what the rules let it know.
#[derive(Clone, Copy)]
pub(crate) struct Seat {
    pub(crate) index: usize,
}

impl Seat {
    /// The seat of an onlooker from whom nothing is hidden.
    pub(crate) const ALL_SEEING: Seat = Seat { index: usize::MAX };

    fn secrets<R: Rules>(self) -> Option<&'static dyn Secrets<R>> {
        R::SECRETS.filter(|_| self.index != Seat::ALL_SEEING.index)
    }

    /// Finds a seat by its name, in any letter case. Rules with neither secrets nor seats take any name.
    pub(crate) fn named<R: Rules>(name: &str, setup: &R::Setup) -> Result<Seat> {
        let seats = R::seats(setup);
        let exact = seats.iter().position(|seat| seat == name);
        let index =
            exact.or_else(|| seats.iter().position(|seat| seat.to_lowercase() == name.to_lowercase()));
        let index = index.or((seats.is_empty() && R::SECRETS.is_none()).then_some(0));
        index.map(|index| Seat { index }).ok_or_else(|| {
            let known = if seats.is_empty() { "none".to_owned() } else { join(&seats, ", ") };
            Error::Request(format!(
                "there is no seat `{}`; the seats are {}",
                clipped(name, 40),
                printable(&known)
            ))
        })
    }

    pub(crate) fn setup<R: Rules>(self, setup: &R::Setup) -> R::Setup {
        self.secrets::<R>().map_or_else(|| setup.clone(), |secrets| secrets.setup(self.index, setup))
    }

    pub(crate) fn notes<R: Rules>(self, notes: &R::Notes) -> R::Notes {
        self.secrets::<R>().map_or_else(|| notes.clone(), |secrets| secrets.notes(self.index, notes))
    }

    pub(crate) fn event<R: Rules>(self, event: &R::Event, state: &R::State) -> Option<R::Event> {
        self.secrets::<R>()
            .map_or_else(|| Some(event.clone()), |secrets| secrets.event(self.index, event, state))
    }

    pub(crate) fn state<R: Rules>(self, state: &R::State) -> Result<Cow<'_, R::State>> {
        let Some(secrets) = self.secrets::<R>() else { return Ok(Cow::Borrowed(state)) };
        secrets.state(self.index, state).map(Cow::Owned).ok_or_else(|| {
            Error::Request(format!(
                "{} has secrets, and gives no view of this game's state; a seat's events can still be had as JSONL",
                R::NAME
            ))
        })
    }
}

/// A listener behind a seat's eyes. It gets only the copies that the rules make for that seat, with the
/// events numbered as the seat counts them, and no unplayed inputs.
pub(crate) struct Seen<'a, R: Rules, L> {
    pub(super) inner: L,
    name: &'a str,
    /// Whether the listener looks at states. If not, it gets the whole ones, which cost nothing.
    needs_states: bool,
    /// The seat in the present game, with the setup and the notes as it knows them.
    known: Option<(Seat, R::Setup, R::Notes)>,
    next_seq: u64,
    /// It is set if there is no such seat, or no view of some state. Nothing more is shown.
    refusal: Option<Error>,
}

impl<'a, R: Rules, L: DerefMut<Target: Listener<R>>> Seen<'a, R, L> {
    pub(crate) fn new(inner: L, name: &'a str, needs_states: bool) -> Seen<'a, R, L> {
        Seen { inner, name, needs_states, known: None, next_seq: 0, refusal: None }
    }

    /// The result of showing a game, unless the game could not be shown.
    pub(crate) fn or_refusal<T>(&mut self, result: Result<T>) -> Result<T> {
        self.refusal.take().map_or(result, Err)
    }

    /// The setup and the notes of the last game, as the seat knows them.
    pub(crate) fn into_known(self) -> Option<(R::Setup, R::Notes)> {
        self.known.map(|(_, setup, notes)| (setup, notes))
    }

    fn state<'s>(&mut self, state: &'s R::State) -> Option<Cow<'s, R::State>> {
        let (seat, ..) = self.known.as_ref().filter(|_| self.refusal.is_none())?;
        let seen = if self.needs_states { seat.state::<R>(state) } else { Ok(Cow::Borrowed(state)) };
        seen.map_err(|refusal| self.refusal = Some(refusal)).ok()
    }
}

impl<R: Rules, L: DerefMut<Target: Listener<R>>> Reducer<R> for Seen<'_, R, L> {
    fn begin(&mut self, heading: &Heading<'_, R>, state: &R::State) {
        let seat = Seat::named::<R>(self.name, heading.setup).map_err(|unknown| self.refusal = Some(unknown));
        self.known =
            seat.ok().map(|seat| (seat, seat.setup::<R>(heading.setup), seat.notes::<R>(heading.notes)));
        self.next_seq = 0;
        if let Some(state) = self.state(state)
            && let Some((_, setup, notes)) = &self.known
        {
            self.inner.begin(&Heading { setup, notes, ..*heading }, &state);
        }
    }

    fn event(&mut self, stamp: Stamp, event: &R::Event, state: &R::State) {
        if let Some(event) = self.known.as_ref().and_then(|(seat, ..)| seat.event::<R>(event, state))
            && let Some(state) = self.state(state)
        {
            self.inner.event(Stamp { seq: self.next_seq, ..stamp }, &event, &state);
            self.next_seq += 1;
        }
    }

    fn end(&mut self, heading: &Heading<'_, R>, ending: &Ending<'_, R>, state: &R::State) {
        if let Some(state) = self.state(state)
            && let Some((_, setup, notes)) = &self.known
        {
            let unplayed = if R::SECRETS.is_some() { &[] } else { ending.unplayed };
            self.inner.end(&Heading { setup, notes, ..*heading }, &Ending { unplayed, ..*ending }, &state);
        }
    }
}

// An event that cannot happen is not passed on, since it and its cause may name anything.
impl<R: Rules, L: DerefMut<Target: Listener<R>>> Listener<R> for Seen<'_, R, L> {
    fn wants_more(&mut self) -> bool {
        self.refusal.is_none() && self.inner.wants_more()
    }

    fn take_bug(&mut self) -> Option<Bug> {
        self.inner.take_bug()
    }
}
