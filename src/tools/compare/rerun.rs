//! Comparing each stored game with itself, played again. Only one game a thread is held at a time.

use super::divergence::find_divergence;
use super::stored_game::StoredGame;
use super::{Depth, Difference, EventOrder, Pair};
use crate::batch::{Job, Options, Source};
use crate::kernel::{Ending, Heading, Reducer, Rules, Stamp};
use crate::log::Recorded;
use crate::text::Notated;
use crate::text::error::{Error, Result};
use crate::text::settings::Assignment;
use crate::traits::Narrate;

/// About how many bytes a difference takes, without and with its details.
const SIZES: [usize; 2] = [2 << 10, 200 << 10];

#[derive(Clone, Copy, Default)]
pub(crate) struct RerunFlags<'a> {
    /// The changes to the settings under which the games are played again.
    pub(crate) set: &'a [Assignment],
    pub(crate) order: EventOrder,
    /// At least this many of the first differences have their details.
    pub(crate) detailed: usize,
}

/// What some games in a row have shown.
#[derive(Default)]
pub(crate) struct Reruns {
    pub(crate) equal: u64,
    /// The games that have no stored event to compare, as those of a scenario.
    pub(crate) eventless: u64,
    pub(crate) differences: Vec<Difference>,
    error: Option<Error>,
}

/// Plays the games of a log again, and hands what they show to `consume`, in order.
pub(crate) fn compare_with_rerun<R: Narrate + Notated>(
    source: Source,
    flags: RerunFlags<'_>,
    options: &Options,
    consume: &mut (dyn FnMut(Reruns) -> Result<()> + Send),
) -> Result<()> {
    let name = source.name().to_owned();
    if source.header().is_none() {
        return Err(Error::Request(format!(
            "{name} is not a log, so it has no events to compare; give it twice, with --set-b, to see what a setting changes"
        )));
    }
    let source = source.rerun(flags.set.to_vec());
    let (stored_under, settings) = (source.stated_settings::<R>()?, source.settings::<R>(&[])?);
    let new_job = || Rerunner::<R> {
        file: &name,
        stored_under: &stored_under,
        flags,
        stored: Recorded::default(),
        fresh: Recorded::default(),
        is_too_long: false,
        found: Reruns::default(),
        held: 0,
    };
    source.run(&settings, options, new_job, |mut part| {
        let error = part.output.error.take();
        consume(part.output).and(error.map_or(Ok(()), Err))
    })
}

struct Rerunner<'a, R: Rules> {
    file: &'a str,
    stored_under: &'a R::Settings,
    flags: RerunFlags<'a>,
    stored: Recorded<R>,
    fresh: Recorded<R>,
    is_too_long: bool,
    found: Reruns,
    held: usize,
}

impl<R: Narrate> Rerunner<'_, R> {
    fn compare(&mut self, heading: &Heading<'_, R>, ending: &Ending<'_, R>, state: &R::State) -> Result<()> {
        if self.is_too_long {
            return Err(Recorded::<R>::too_long(self.file, heading.number));
        }
        if self.stored.events.is_empty() {
            self.found.eventless += 1;
            return Ok(());
        }
        let stored_heading = Heading { settings: self.stored_under, ..*heading };
        let open_stored = |_| Ok(StoredGame::in_memory(self.file, &stored_heading, &self.stored));
        let open_fresh = |_| {
            Ok(StoredGame {
                end: Some((ending, state)),
                ..StoredGame::in_memory(self.file, heading, &self.fresh)
            })
        };
        // A log that stops early says nothing of what follows.
        let is_equal = match self.stored.is_finished() {
            true => self.fresh.events == self.stored.events,
            false => self.fresh.events.starts_with(&self.stored.events),
        } || self.flags.order == EventOrder::Ignored
            && find_divergence(&mut open_stored(0)?.records, &mut open_fresh(0)?.records, self.flags.order)?
                .is_none_or(|parting| {
                    parting.seq_a == self.stored.events.len() as u64 && !self.stored.is_finished()
                });
        if is_equal {
            self.found.equal += 1;
            return Ok(());
        }
        let is_detailed = self.flags.detailed > 0;
        let depth = if is_detailed { Depth::Details } else { Depth::Brief };
        let difference =
            Difference::of(Pair::Changed(0, 0), [&open_stored, &open_fresh], self.flags.order, depth)?;
        self.found.differences.push(Difference { allows_unknown_verdict: true, ..difference });
        self.flags.detailed -= usize::from(is_detailed);
        self.held += SIZES[usize::from(is_detailed)];
        Ok(())
    }
}

impl<R: Narrate> Reducer<R> for Rerunner<'_, R> {
    fn begin(&mut self, _heading: &Heading<'_, R>, _state: &R::State) {
        self.fresh.clear();
    }

    #[inline]
    fn event(&mut self, stamp: Stamp, event: &R::Event, _state: &R::State) {
        self.is_too_long |= !self.fresh.push(stamp, event.clone());
    }

    fn end(&mut self, heading: &Heading<'_, R>, ending: &Ending<'_, R>, state: &R::State) {
        self.fresh.unplayed.extend_from_slice(ending.unplayed);
        if self.found.error.is_none() {
            self.found.error = self.compare(heading, ending, state).err();
        }
    }
}

impl<R: Narrate> Job<R> for Rerunner<'_, R> {
    type Output = Reruns;

    const INLINE_IN_ENGINE: bool = true;

    fn room_for_stored(&mut self) -> Option<&mut Recorded<R>> {
        self.stored.clear();
        Some(&mut self.stored)
    }

    fn take(&mut self) -> Reruns {
        self.held = 0;
        std::mem::take(&mut self.found)
    }

    #[inline]
    fn held(&self) -> usize {
        self.held
    }
}
