//! A live game in words, for all to see or for one seat. Nothing else in `play` may word a game.

use std::borrow::Cow;

use crate::batch::{Seat, SeatView};
use crate::cli::Tabletop;
use crate::kernel::{LiveGame, time_of};
use crate::text::error::{Error, Result};
use crate::text::words::{clipped, join, printable, printable_lines};

pub(super) struct Sight<R: Tabletop> {
    /// The seat and its name, if anything is hidden from it.
    seat: Option<(Seat, String)>,
    view: SeatView<R>,
    /// A line for each event that it has seen and not yet told.
    news: Vec<String>,
    events_seen: u64,
}

impl<R: Tabletop> Sight<R> {
    /// Starts after the events so far.
    pub(super) fn new(live: &LiveGame<R>, seat: Option<&str>) -> Result<Sight<R>> {
        let setup = &live.game().setup;
        let seat =
            seat.map(|name| Seat::named::<R>(name, setup)).transpose()?.filter(|_| R::SECRETS.is_some());
        let mut sight = Sight {
            seat: seat.map(|seat| (seat, R::seats(setup).swap_remove(seat.index))),
            view: SeatView::of(live, seat.unwrap_or(Seat::ALL_SEEING)),
            news: Vec::new(),
            events_seen: 0,
        };
        let is_nobodys = |input: &R::Input| R::giver(live.state(), input).is_none();
        if sight.hides() && live.legal_inputs().iter().flatten().any(is_nobodys) {
            return Err(Error::Request(format!(
                "--as: {} does not say whose each input is; see `Rules::giver`",
                R::NAME
            )));
        }
        sight.board(live)?;
        sight.take_news(live).map(|_| sight)
    }

    pub(super) fn hides(&self) -> bool {
        self.seat.is_some()
    }

    fn state<'a>(&self, live: &'a LiveGame<R>) -> Result<Cow<'a, R::State>> {
        self.seat.as_ref().map_or(Seat::ALL_SEEING, |(seat, _)| *seat).state::<R>(live.state())
    }

    /// Whether an input may be named, which under secrets only the seat's own may.
    fn may_name(&self, live: &LiveGame<R>, input: &R::Input) -> bool {
        self.seat.as_ref().is_none_or(|(_, name)| R::giver(live.state(), input).as_ref() == Some(name))
    }

    /// An input that is about to be played, as it is typed.
    pub(super) fn input(&self, live: &LiveGame<R>, input: &R::Input) -> String {
        let written = if self.may_name(live, input) {
            R::TYPING.write_input(input, live.state())
        } else {
            "?".to_owned()
        };
        printable(&time_of::<R>(input).map_or(written.clone(), |time| format!("@{time} {written}")))
            .into_owned()
    }

    pub(super) fn legal_moves(&self, live: &LiveGame<R>) -> String {
        let written = |legal: Vec<R::Input>| {
            let named = legal.iter().filter(|input| self.may_name(live, input));
            join(named.map(|input| R::TYPING.write_input(input, live.state())), ", ")
        };
        format!(
            "legal moves: {}",
            printable(&live.legal_inputs().map_or("these rules do not list them".to_owned(), written))
        )
    }

    /// Why a line is illegal. The rules' own words may name what is hidden.
    pub(super) fn refusal(&self, live: &LiveGame<R>, line: &str, cause: String) -> String {
        match self.hides() {
            true => format!("`{}` is not a legal move; {}", clipped(line, 40), self.legal_moves(live)),
            false => cause,
        }
    }

    pub(super) fn board(&self, live: &LiveGame<R>) -> Result<String> {
        let mut text = String::new();
        R::describe_state(&*self.state(live)?, &mut text);
        Ok(printable_lines(&text))
    }

    /// Counts the new events that it sees, and keeps their lines.
    pub(super) fn catch_up(&mut self, live: &LiveGame<R>) -> Result<()> {
        let mut lines = Vec::new();
        self.view.show_new_events(live, |stamp, event, view| {
            let words = |state| {
                format!("{}: {}", R::CLOCK.label(stamp.time), printable(&R::describe_event(&event, &state)))
            };
            lines.push(view.state().map(words));
        })?;
        let lines = lines.into_iter().collect::<Result<Vec<String>>>()?;
        self.events_seen += lines.len() as u64;
        self.news.extend(lines);
        Ok(())
    }

    /// A line for each event since the last call.
    pub(super) fn take_news(&mut self, live: &LiveGame<R>) -> Result<Vec<String>> {
        self.catch_up(live).map(|()| std::mem::take(&mut self.news))
    }

    /// The number in an answer. It counts the inputs, or under secrets the events that the seat has seen,
    /// since it may not know of every input.
    pub(super) fn progress(&self, live: &LiveGame<R>) -> u64 {
        if self.hides() { self.events_seen } else { live.game().inputs.len() as u64 }
    }

    /// How a game that is over has ended. Some rules say so only once they are told that no input is left.
    pub(super) fn ending(&self, live: &LiveGame<R>) -> Result<String> {
        let mut finished = live.branch();
        finished.finish();
        let (state, mut verdict) = (self.state(&finished)?, String::new());
        match finished.events().last() {
            Some((_, event)) if !live.has_ended() && !self.hides() => {
                verdict = R::describe_event(event, &state)
            }
            _ => R::verdict(&state, &mut verdict),
        }
        Ok(printable(&join(verdict.trim_end().trim_end_matches('.').lines(), " / ")).into_owned())
    }
}
