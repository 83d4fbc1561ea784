//! The reducer behind `replay --at` and `--at-time`.

use crate::batch::Job;
use crate::kernel::{Ending, Heading, Reducer, Stamp, Time};
use crate::text::json::to_json;
use crate::text::words::{count, put_line};
use crate::traits::{Narrate, explorer};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Moment {
    AfterEvent(u64),
    AtTime(Time),
}

/// Applies the events up to the moment to a state of its own. The last wanted event is known only afterwards,
/// so the alternative would be to copy a possibly large state at every event.
pub(crate) struct StateAt<R: Narrate> {
    moment: Moment,
    as_json: bool,
    /// Whether the states are a seat's view. Events cannot be applied to those, so each is copied.
    is_seen: bool,
    state: Option<R::State>,
    last: Option<(Stamp, R::Event)>,
    shown: Vec<Result<String, String>>,
}

impl<R: Narrate> StateAt<R> {
    pub(crate) fn new(moment: Moment, as_json: bool, is_seen: bool) -> StateAt<R> {
        StateAt { moment, as_json, is_seen, state: None, last: None, shown: Vec::new() }
    }

    fn show(&self, number: u64, state: &R::State) -> Result<String, String> {
        let events = self.last.as_ref().map_or(0, |(stamp, _)| stamp.seq + 1);
        let mut text = match self.moment {
            Moment::AfterEvent(seq) if seq >= events => {
                return Err(format!(
                    "game {number} has no event {seq}: it has {}, counted from 0",
                    count(events, "event")
                ));
            }
            _ if self.as_json => return Ok(self.json(number, state)),
            Moment::AfterEvent(_) => format!("Game {number}, after "),
            Moment::AtTime(time) => format!(
                "Game {number} at {}, {}",
                R::CLOCK.label(time),
                if events > 0 { "after " } else { "" }
            ),
        };
        match &self.last {
            Some((stamp, event)) => {
                put_line!(
                    &mut text,
                    "event {} ({}): {}",
                    stamp.seq,
                    R::CLOCK.label(stamp.time),
                    R::describe_event(event, state)
                );
            }
            None => text.push_str("before any event\n"),
        }
        R::describe_state(state, &mut text);
        Ok(text)
    }

    fn json(&self, number: u64, state: &R::State) -> String {
        let ((stamp, event), mut picture) = (self.last.clone().unzip(), String::new());
        R::describe_state(state, &mut picture);
        let object = serde_json::json!({
            "game": number,
            "rules": R::NAME,
            "seq": stamp.map(|stamp| stamp.seq),
            "time": stamp.map(|stamp| stamp.time),
            "last_event": to_json(&event),
            "fen": explorer::<R>().map(|explorer| explorer.fen(state)),
            "state": R::state_as_json(state),
            "text": picture,
        });
        format!("{object}\n")
    }
}

impl<R: Narrate> Reducer<R> for StateAt<R> {
    fn begin(&mut self, _heading: &Heading<'_, R>, state: &R::State) {
        (self.state, self.last) = (Some(state.clone()), None);
    }

    fn event(&mut self, stamp: Stamp, event: &R::Event, state: &R::State) {
        let is_included = match self.moment {
            Moment::AfterEvent(seq) => stamp.seq <= seq,
            Moment::AtTime(time) => stamp.time <= time,
        };
        let follow = |own: &mut R::State| match self.is_seen {
            true => {
                own.clone_from(state);
                true
            }
            false => R::apply(own, stamp.time, event).is_ok(),
        };
        if is_included && self.state.as_mut().is_some_and(follow) {
            self.last = Some((stamp, event.clone()));
        }
    }

    fn end(&mut self, heading: &Heading<'_, R>, _ending: &Ending<'_, R>, _state: &R::State) {
        if let Some(state) = self.state.take() {
            self.shown.push(self.show(heading.number, &state));
        }
    }
}

impl<R: Narrate> Job<R> for StateAt<R> {
    type Output = Vec<Result<String, String>>;

    fn take(&mut self) -> Self::Output {
        std::mem::take(&mut self.shown)
    }
}
