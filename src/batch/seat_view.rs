//! Showing a live game to one client.

use std::borrow::Cow;

use super::Seat;
use crate::kernel::{LiveGame, Playback, Rules, Stamp};
use crate::text::error::{Error, Result};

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
