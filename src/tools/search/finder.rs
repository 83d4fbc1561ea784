//! The reducer that tests each game against a query.

use serde_json::Value;

use super::duplicates::GameKey;
use super::event_filter::Kinds;
use super::found::{Found, Summary, Wanted, Written};
use super::moves::Line;
use super::{Query, Sameness};
use crate::batch::{Job, Listener, simulate_any};
use crate::kernel::{Bug, Ending, Game, Heading, InputRecovery, Reducer, Stamp, Time};
use crate::log::HeldGame;
use crate::text::Notated;
use crate::text::json::to_json;
use crate::text::names::known_tag;
use crate::tools::report::{exported, one_line_verdict};
use crate::traits::{Narrate, Reached, Spotter, StateTest, Workbench, explorer, tags};

pub(crate) struct Finder<'q, R: Narrate + Notated> {
    query: &'q Query<R>,
    wanted: &'q Wanted<R>,
    /// Whether events are needed for more than the positions that they lead to.
    looks_at_events: bool,
    needs_inputs: bool,
    passes_tags: bool,
    /// The filters on positions and on events that the game has not passed yet.
    open_positions: Vec<&'q StateTest<R>>,
    open_events: Vec<usize>,
    found_at: Option<Stamp>,
    /// The time at which the game last passed a filter on positions.
    position_time: Option<Time>,
    now: Time,
    kinds: Kinds<R>,
    recovery: InputRecovery<R>,
    line: Option<Line<R>>,
    spotter: Option<(Box<dyn Spotter<R>>, Reached)>,
    log: Option<Box<HeldGame>>,
    /// The state in which the move that `stats` counts as the next one is played.
    explored: Option<R::State>,
    winner: Option<String>,
    found: Vec<Found>,
    held: usize,
}

impl<'q, R: Narrate + Notated + Workbench> Finder<'q, R> {
    pub(crate) fn new(query: &'q Query<R>, wanted: &'q Wanted<R>) -> Finder<'q, R> {
        let is_summed = matches!(wanted, Wanted::Totals);
        let needs_inputs = query.unique.is_some()
            || !query.moves.is_empty()
            || matches!(wanted, Wanted::Text(_))
            || is_summed && explorer::<R>().is_some();
        Finder {
            query,
            wanted,
            looks_at_events: needs_inputs
                || is_summed
                || matches!(wanted, Wanted::Log(_))
                || query.events.len() + query.cases.len() > 0,
            needs_inputs,
            passes_tags: true,
            open_positions: Vec::new(),
            open_events: Vec::new(),
            found_at: None,
            position_time: None,
            now: Time::ZERO,
            kinds: Kinds::new(),
            recovery: InputRecovery::new(),
            line: None,
            spotter: None,
            log: None,
            explored: None,
            winner: None,
            found: Vec::new(),
            held: 0,
        }
    }

    /// Tests a state against the open filters on positions. `stamp` is `None` for the game's first state.
    #[inline]
    fn test_positions(&mut self, stamp: Option<Stamp>, state: &R::State) {
        if self.open_positions.iter().any(|test| test(state)) {
            self.take_position(stamp, state);
        }
    }

    #[cold]
    fn take_position(&mut self, stamp: Option<Stamp>, state: &R::State) {
        self.open_positions.retain(|test| !test(state));
        (self.found_at, self.position_time) = (stamp, Some(stamp.map_or(Time::ZERO, |stamp| stamp.time)));
        self.explore_from(state);
    }

    /// Makes `state` the one that the next move is counted from. Under `--invert` that stays the start, the
    /// only position that the games have in common.
    fn explore_from(&mut self, state: &R::State) {
        if self.explored.is_some() && !self.query.is_inverted {
            self.explored = Some(state.clone());
        }
    }

    #[inline(never)]
    fn look_at_event(&mut self, stamp: Stamp, event: &R::Event, state: &R::State) {
        let is_summed = matches!(self.wanted, Wanted::Totals);
        if self.needs_inputs {
            self.recovery.push(stamp.time, event);
        }
        if is_summed || !self.open_events.is_empty() {
            let (kind, open) = (self.kinds.count(event), self.open_events.len());
            self.open_events.retain(|&index| !self.query.events[index].passes(kind, event));
            self.found_at = if self.open_events.len() < open { Some(stamp) } else { self.found_at };
        }
        if is_summed && R::is_end(event) {
            self.winner = winner_in(&to_json(event));
        }
        if stamp.time.ticks() <= self.query.moves.len() as u64 {
            self.explore_from(state);
        }
        self.spotter.iter_mut().for_each(|(spotter, reached)| spotter.event(stamp, event, state, reached));
        self.log.iter_mut().for_each(|log| log.push_event::<R>(stamp, event));
        self.now = stamp.time;
    }

    fn begins_with_moves(&mut self, heading: &Heading<'_, R>, unplayed: usize) -> bool {
        Line::update(&mut self.line, &self.query.moves, heading);
        let Some(line) = &self.line else { return false };
        self.query.fit_of_moves.record(heading.number, line.inputs.as_ref().err().map(String::as_str));
        let played = &self.recovery.inputs[..self.recovery.inputs.len() - unplayed];
        line.inputs.as_ref().is_ok_and(|inputs| played.starts_with(inputs))
    }

    fn try_fens(&self, heading: &Heading<'_, R>) {
        let fault = self.query.fens.iter().find_map(|fen| explorer::<R>()?.fault_in_fen(fen, heading.setup));
        self.query.fit_of_fens.record(heading.number, fault.as_deref());
    }

    fn key(&self, heading: &Heading<'_, R>, sameness: Sameness) -> GameKey {
        let identity = explorer::<R>().map(|explorer| explorer.identity(heading.setup));
        let json = match identity {
            Some(identity) => serde_json::to_vec(&(identity, heading.settings, &self.recovery.inputs)),
            None => serde_json::to_vec(&(R::NAME, heading.setup, heading.settings, &self.recovery.inputs)),
        };
        GameKey::new(json.unwrap_or_default(), &tags::<R>(heading.notes), sameness)
    }

    fn summary(&mut self, heading: &Heading<'_, R>, ending: &Ending<'_, R>, state: &R::State) -> Summary {
        let played = self.position_time.map_or(0, |time| time.ticks() as usize).max(self.query.moves.len());
        let played = if self.query.is_inverted { 0 } else { played };
        let next = self.recovery.inputs.get(played).zip(self.explored.as_ref());
        Summary {
            verdict: one_line_verdict::<R>(ending.finished, state),
            winner: self.winner.take(),
            victor: explorer::<R>().and_then(|explorer| explorer.victor(heading.notes, state)),
            length: self.now,
            events: self.kinds.take_counts(),
            next_move: next.zip(explorer::<R>()).and_then(|((input, before), explorer)| {
                Some((explorer.variant(heading.setup), explorer.spell(input, before)?))
            }),
        }
    }

    fn keep_found(&mut self, mut found: Found, heading: &Heading<'_, R>, result: impl FnOnce() -> String) {
        if let Wanted::List = self.wanted {
            let owned = |(name, value): (&str, &str)| (name.to_owned(), value.to_owned());
            (found.title, found.tags, found.result) = (
                R::title(heading.setup, heading.notes),
                tags::<R>(heading.notes).into_iter().map(owned).collect(),
                result(),
            );
        }
        self.held += size_of::<Found>() + found.result.len();
        self.found.push(found);
    }
}

impl<R: Narrate + Notated + Workbench> Query<R> {
    /// Whether one game passes the filters, apart from `--unique`.
    pub(crate) fn passes(&self, heading: &Heading<'_, R>, inputs: &[R::Input]) -> Result<bool, Bug> {
        let mut finder = Finder::new(self, &Wanted::Count);
        if finder.wants(heading) {
            simulate_any(heading, inputs, &mut finder)?;
        }
        Ok(finder.found.iter().any(|found| found.passes != self.is_inverted))
    }
}

impl<R: Narrate + Notated + Workbench> Listener<R> for Finder<'_, R> {}

fn winner_in(ended: &Value) -> Option<String> {
    let winner = ended.as_object()?.values().next()?.get("winner").filter(|winner| !winner.is_null())?;
    Some(winner.as_str().map_or_else(|| winner.to_string(), str::to_owned))
}

impl<R: Narrate + Notated + Workbench> Reducer<R> for Finder<'_, R> {
    fn begin(&mut self, heading: &Heading<'_, R>, state: &R::State) {
        (self.found_at, self.position_time, self.now, self.winner) = (None, None, Time::ZERO, None);
        self.open_positions.clear();
        self.open_positions.extend(&self.query.positions);
        if self.looks_at_events {
            self.open_events.splice(.., 0..self.query.events.len());
            self.kinds.take_counts();
            self.recovery.clear();
            self.explored =
                explorer::<R>().filter(|_| matches!(self.wanted, Wanted::Totals)).map(|_| state.clone());
            self.spotter =
                (!self.query.cases.is_empty()).then(|| (Box::new(R::spotter()) as _, Reached::default()));
            self.spotter.iter_mut().for_each(|(spotter, reached)| spotter.begin(heading, state, reached));
            if let Wanted::Log(format) = self.wanted {
                self.log.insert(Box::new(HeldGame::new(*format))).begin(heading, state);
            }
        }
        self.test_positions(None, state);
    }

    #[inline]
    fn event(&mut self, stamp: Stamp, event: &R::Event, state: &R::State) {
        self.test_positions(Some(stamp), state);
        if self.looks_at_events {
            self.look_at_event(stamp, event, state);
        }
    }

    fn end(&mut self, heading: &Heading<'_, R>, ending: &Ending<'_, R>, state: &R::State) {
        let (query, verdict) = (self.query, || one_line_verdict::<R>(ending.finished, state));
        if self.needs_inputs {
            self.recovery.end(heading, ending, state);
        }
        self.spotter.iter_mut().for_each(|(spotter, reached)| spotter.end(ending, state, reached));
        let passes = (query.moves.is_empty() || self.begins_with_moves(heading, ending.unplayed.len()))
            && self.passes_tags
            && self.open_positions.len() + self.open_events.len() == 0
            && self
                .spotter
                .as_ref()
                .is_none_or(|(_, reached)| query.cases.iter().all(|&case| reached.contains(case)))
            && query.verdicts.iter().all(|text| verdict().to_lowercase().contains(text));
        if passes == query.is_inverted && !(passes && query.unique.is_some()) {
            return;
        }
        let mut found = Found {
            number: heading.number,
            passes,
            key: query.unique.filter(|_| passes).map(|sameness| self.key(heading, sameness)),
            ..Found::default()
        };
        if passes {
            let after_moves = (!query.moves.is_empty()).then(|| Time::new(query.moves.len() as u64));
            (found.seq, found.time) = (
                self.found_at.map(|stamp| stamp.seq),
                self.found_at.map(|stamp| stamp.time).or(self.position_time).or(after_moves),
            );
        }
        match self.wanted {
            Wanted::Count | Wanted::List => {}
            Wanted::Totals => found.summary = Some(Box::new(self.summary(heading, ending, state))),
            Wanted::Log(_) => {
                if let Some(mut log) = self.log.take() {
                    log.end_game(ending);
                    self.held += log.size();
                    found.written = Some(Written::Log(log));
                }
            }
            Wanted::Text(notation) => {
                let (game, mut text): (Game<R>, _) = (self.recovery.take_game(heading), String::new());
                let written = exported(*notation, &game, &mut text);
                self.held += text.len();
                let has_notes = game.notes != R::Notes::default();
                found.written = Some(Written::Text { text: written.map(|()| text), has_notes });
            }
        }
        self.keep_found(found, heading, || {
            explorer::<R>().map_or_else(verdict, |explorer| explorer.result(heading.notes, state).to_owned())
        });
    }
}

impl<R: Narrate + Notated + Workbench> Job<R> for Finder<'_, R> {
    type Output = Vec<Found>;

    const INLINE_IN_ENGINE: bool = R::SEARCH.is_some();

    fn wants(&mut self, heading: &Heading<'_, R>) -> bool {
        let query = self.query;
        if !query.fit_of_fens.is_known() {
            self.try_fens(heading);
        }
        self.passes_tags = query.tags.is_empty() || {
            let tags = tags::<R>(heading.notes);
            query.tags.iter().all(|filter| filter.passes(&tags))
        };
        if self.passes_tags && query.needs_play() {
            return true;
        }
        if self.passes_tags == query.is_inverted {
            return false;
        }
        // If the tags state the result, the game need not be played.
        let stated = || {
            known_tag(&tags::<R>(heading.notes), "Result")?;
            let result =
                explorer::<R>()?.result(heading.notes, &R::initial_state(heading.setup, heading.settings));
            (result != "*").then(|| result.to_owned())
        };
        let result = matches!(self.wanted, Wanted::List).then(stated).flatten();
        let is_enough = matches!(self.wanted, Wanted::Count) || result.is_some();
        if is_enough {
            let found = Found { number: heading.number, passes: self.passes_tags, ..Found::default() };
            self.keep_found(found, heading, || result.unwrap_or_default());
        }
        !is_enough
    }

    fn stores_inputs(&self) -> bool {
        matches!(self.wanted, Wanted::Log(_) | Wanted::Text(_))
    }

    fn take(&mut self) -> Vec<Found> {
        self.held = 0;
        std::mem::take(&mut self.found)
    }

    #[inline]
    fn held(&self) -> usize {
        self.held
    }
}
