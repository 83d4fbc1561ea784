//! Players who give the inputs that a game already has, and then random ones.

use super::stepping::Players;
use crate::kernel::{Rules, Time, set_times, time_of};
use crate::traits::{Random, Workbench};

/// How long timed players may wait if no wake-up is due.
const IDLE_TICKS: u64 = 2000;

pub(super) struct RandomPlayers<'a, R: Rules> {
    /// The game's inputs, to which the new ones are added.
    pub(super) inputs: &'a mut Vec<R::Input>,
    pub(super) played: usize,
    /// The game gets no more inputs than this.
    pub(super) length: usize,
    /// About one in this many is not chosen from the legal ones.
    pub(super) illegal_odds: usize,
    /// Inputs that are legal in some state.
    pub(super) gathered: &'a [R::Input],
    pub(super) random: &'a mut Random,
    /// It turns false if the rules neither list their inputs nor make random ones.
    pub(super) has_suggestions: bool,
    /// Whether they have given an input that the rules did not list as legal.
    pub(super) has_tried_unlisted: bool,
}

impl<R: Workbench> RandomPlayers<'_, R> {
    fn invent(&mut self, state: &R::State) -> Option<R::Input> {
        let (legal, random) = (R::legal_inputs(state), &mut *self.random);
        // When nothing is legal, half of the games go on all the same.
        let insists = legal.as_ref().is_some_and(|legal| legal.is_empty() && random.one_in(2));
        let mut chosen = match &legal {
            Some(legal) if !insists && !random.one_in(self.illegal_odds) => random.pick(legal).cloned(),
            _ => R::random_input(state, random).or_else(|| {
                self.has_suggestions &= legal.is_some();
                let known = if random.one_in(2) && !self.inputs.is_empty() {
                    &self.inputs[..]
                } else {
                    self.gathered
                };
                random.pick(known).cloned()
            }),
        }?;
        set_times::<R>(std::slice::from_mut(&mut chosen), Time::ZERO);
        self.has_tried_unlisted |= legal.is_none_or(|legal| !legal.contains(&chosen));
        Some(chosen)
    }
}

impl<R: Workbench> Players<R> for RandomPlayers<'_, R> {
    /// Bugs gather where things happen together, so many inputs come with the last event or the next wake-up.
    fn next_time(&mut self, now: Time, due: Option<Time>) -> Option<Time> {
        if let Some(known) = self.inputs.get(self.played) {
            return time_of::<R>(known);
        }
        let gap = due.map_or(IDLE_TICKS, |due| due.ticks() - now.ticks());
        let within = self.random.below(usize::try_from(gap).unwrap_or(usize::MAX)) as u64;
        let delay = match self.random.below(16) {
            0..3 => 0,
            3 => gap,
            4..6 => gap.saturating_sub(1),
            6 => gap.saturating_add(within),
            7..11 => within / 10,
            _ => within,
        };
        (self.played < self.length).then(|| now + Time::new(delay))
    }

    fn choose(&mut self, state: &R::State, now: Time) -> Option<R::Input> {
        if self.played == self.inputs.len() && self.played < self.length {
            let invented = self.invent(state);
            self.inputs.extend(invented);
            set_times::<R>(&mut self.inputs[self.played..], now);
        }
        let input = self.inputs.get(self.played).cloned();
        self.played += usize::from(input.is_some());
        input
    }
}
