//! Showing a game as one seat saw it.

use std::borrow::Cow;
use std::ops::DerefMut;

use super::Listener;
use crate::kernel::{Bug, Ending, Heading, LiveGame, Playback, Reducer, Rules, Secrets, Stamp};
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

/// What a server may send to one client of a live game.
///
/// ```
/// use tabletape::games::Pile;
/// use tabletape::{LiveGame, SeatView, Tape};
///
/// let deal = Tape::from_bytes("deal", "4\n1 2 0\n3 4 0")?.games::<Pile>()?.remove(0);
/// let mut live = LiveGame::<Pile>::new(deal.setup, ());
/// let mut client = SeatView::new(&live, "A")?;
/// assert_eq!(serde_json::to_string(client.setup())?, r#"{"moves":4,"a":["?","?"],"b":["?","?"]}"#);
/// live.step();
/// assert_eq!(client.catch_up(&live)?.len(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct SeatView<R: Rules> {
    seat: Seat,
    setup: R::Setup,
    /// The whole game, up to the last event that has been passed on or withheld.
    playback: Playback<R>,
    last: Option<(Stamp, R::Event)>,
    next_seq: u64,
}

impl<R: Rules> SeatView<R> {
    /// Begins at the start of the game. The error for an unknown seat lists the seats.
    pub fn new(live: &LiveGame<R>, seat: &str) -> Result<SeatView<R>, Error> {
        Seat::named::<R>(seat, &live.game().setup).map(|seat| SeatView::of(live, seat))
    }

    pub(crate) fn of(live: &LiveGame<R>, seat: Seat) -> SeatView<R> {
        let setup = &live.game().setup;
        SeatView {
            seat,
            setup: seat.setup::<R>(setup),
            playback: Playback::new(setup, live.settings()),
            last: None,
            next_seq: 0,
        }
    }

    /// The setup as the seat knows it.
    pub fn setup(&self) -> &R::Setup {
        &self.setup
    }

    /// The state as the seat knows it, after the events that it has caught up with.
    pub fn state(&self) -> Result<R::State, Error> {
        self.seat.state::<R>(self.playback.state()).map(Cow::into_owned)
    }

    /// The events since the last call, as the seat sees them and counts them. After an
    /// [undo](LiveGame::undo), make a new view: what has been sent cannot be taken back.
    pub fn catch_up(&mut self, live: &LiveGame<R>) -> Result<Vec<(Stamp, R::Event)>, Error> {
        let mut events = Vec::new();
        self.show_new_events(live, |stamp, event, _| events.push((stamp, event))).map(|()| events)
    }

    /// Hands `show` each new event that the seat sees, with this view just after it.
    pub(crate) fn show_new_events(
        &mut self,
        live: &LiveGame<R>,
        mut show: impl FnMut(Stamp, R::Event, &Self),
    ) -> Result<()> {
        let changed = || {
            Error::Request(
                "the game has changed behind this view of it, as by an undo; make a new view".to_owned(),
            )
        };
        let (old, new) =
            live.events().split_at_checked(self.playback.order.next_seq() as usize).ok_or_else(changed)?;
        if old.last() != self.last.as_ref() {
            return Err(changed());
        }
        for (stamp, event) in new {
            self.playback.apply(*stamp, event).map_err(|_| changed())?;
            self.last = Some((*stamp, event.clone()));
            if let Some(seen) = self.seat.event::<R>(event, self.playback.state()) {
                show(Stamp { seq: self.next_seq, ..*stamp }, seen, self);
                self.next_seq += 1;
            }
        }
        Ok(())
    }
}
