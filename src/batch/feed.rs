//! The two ways in which a game reaches a reducer: it is simulated, or its stored events are folded.

use crate::kernel::{Bug, Ending, Heading, InputRecovery, Misfit, Playback, Reducer, Rules, Simulation};
use crate::kernel::{Stamp, caught};
use crate::log::{Encoder, HeldGame, Record, Records};
use crate::text::error::{Error, Result};

/// Whether more work is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Flow {
    Continue,
    Stop,
}

/// A reducer that can stop a game early, and hears of stored events that are impossible.
pub(crate) trait Listener<R: Rules>: Reducer<R> {
    /// It is called between events. If it returns `false`, the game is dropped without a call to `end`.
    #[inline]
    fn wants_more(&mut self) -> bool {
        true
    }

    /// Whether it keeps a game's inputs only as their events, so that an input without one is a bug.
    #[inline]
    fn stores_inputs(&self) -> bool {
        false
    }

    /// Hands over a bug of the rules that the listener itself has found in the last game.
    #[inline]
    fn take_bug(&mut self) -> Option<Bug> {
        None
    }

    /// Called when a stored event does not fit the state. The game is dropped, without a call to `end`.
    fn misfit(
        &mut self,
        _heading: &Heading<'_, R>,
        _stamp: Stamp,
        _event: &R::Event,
        _misfit: &Misfit,
        _state: &R::State,
    ) {
    }

    /// Called when the rest of a stored game cannot be read. The game is dropped, without a call to `end`.
    fn cut_short(&mut self, _heading: &Heading<'_, R>) {}
}

impl<R: Rules> Listener<R> for () {}

impl<R: Rules> Listener<R> for Encoder {
    fn stores_inputs(&self) -> bool {
        true
    }
}

impl<R: Rules> Listener<R> for HeldGame {}

impl<R: Rules> Listener<R> for InputRecovery<R> {}

/// Runs the engine on one game. After a bug, the game is dropped without a call to `end`.
#[inline]
pub(crate) fn simulate<R: Rules>(
    heading: &Heading<'_, R>,
    mut inputs: &[R::Input],
    listener: &mut impl Listener<R>,
) -> Result<Flow, Bug> {
    let mut simulation =
        caught(|| Simulation::<R>::new(heading.setup, heading.settings)).map_err(|bug| bug.at(0))?;
    simulation.guarded(|simulation| {
        listener.begin(heading, simulation.state());
        simulation.start(listener);
        while simulation.step(&mut inputs, listener) {
            if !listener.wants_more() {
                return listener.take_bug().map_or(Ok(Flow::Stop), Err);
            }
        }
        simulation.check_not_stalled()?;
        if listener.stores_inputs() {
            simulation.check_inputs_answered()?;
        }
        listener.end(heading, &simulation.ending(inputs), simulation.state());
        listener.take_bug().map_or(Ok(()), Err)?;
        Ok(if listener.wants_more() { Flow::Continue } else { Flow::Stop })
    })?
}

/// Runs one game on the shared copy of the engine, for listeners that need no inlined copy of their own.
#[inline(never)]
pub(crate) fn simulate_any<R: Rules>(
    heading: &Heading<'_, R>,
    inputs: &[R::Input],
    mut listener: &mut dyn Listener<R>,
) -> Result<Flow, Bug> {
    simulate(heading, inputs, &mut listener)
}

/// How folding a game went.
pub(crate) enum Folded {
    /// Every record was read.
    Whole,
    /// The listener wanted no more.
    Stopped,
    /// The event that the log numbers `seq` cannot happen.
    Impossible { seq: u64, misfit: Misfit },
}

impl Folded {
    /// Turns an impossible event into an error in the file that `records` reads.
    pub(crate) fn or_error<R: Rules>(self, records: &dyn Records<R>) -> Result<Folded> {
        match self {
            Folded::Impossible { seq, misfit } => Err(records.impossible_event(seq, misfit)),
            folded => Ok(folded),
        }
    }
}

/// Applies the stored events of one game to its state, and shows each to `listener`.
pub(crate) fn fold<R: Rules>(
    heading: &Heading<'_, R>,
    records: &mut (impl Records<R> + ?Sized),
    listener: &mut (impl Listener<R> + ?Sized),
) -> Result<Folded> {
    let in_game = Error::in_game(heading.number);
    let mut playback =
        caught(|| Playback::<R>::new(heading.setup, heading.settings)).map_err(|bug| in_game(bug.at(0)))?;
    let mut seq = 0;
    let folded = caught(|| fold_onto(&mut playback, &mut seq, heading, records, listener));
    let folded = folded.map_err(|panic| in_game(panic.at(seq)))?;
    listener.take_bug().map_or(folded, |bug| Err(in_game(bug)))
}

/// The loop of [`fold`]. It keeps the number of the event in hand in `seq`.
#[inline]
fn fold_onto<R: Rules>(
    playback: &mut Playback<R>,
    seq: &mut u64,
    heading: &Heading<'_, R>,
    records: &mut (impl Records<R> + ?Sized),
    listener: &mut (impl Listener<R> + ?Sized),
) -> Result<Folded> {
    listener.begin(heading, playback.state());
    let unplayed = loop {
        *seq = playback.order.next_seq();
        let (stamp, event) = match records.next_record().inspect_err(|_| listener.cut_short(heading))? {
            Record::Event(stamp, event) => (stamp, event),
            Record::End { unplayed } => break unplayed,
        };
        if let Err(misfit) = playback.apply(stamp, &event) {
            listener.misfit(heading, Stamp { seq: *seq, ..stamp }, &event, &misfit, playback.state());
            return Ok(Folded::Impossible { seq: stamp.seq, misfit });
        }
        listener.event(stamp, &event, playback.state());
        if !listener.wants_more() {
            return Ok(Folded::Stopped);
        }
    };
    listener.end(
        heading,
        &Ending { finished: playback.order.has_ended(), unplayed: &unplayed },
        playback.state(),
    );
    Ok(if listener.wants_more() { Folded::Whole } else { Folded::Stopped })
}

impl<R: Rules> Listener<R> for &mut (dyn Listener<R> + '_) {
    fn wants_more(&mut self) -> bool {
        (**self).wants_more()
    }

    fn stores_inputs(&self) -> bool {
        (**self).stores_inputs()
    }

    fn take_bug(&mut self) -> Option<Bug> {
        (**self).take_bug()
    }

    fn misfit(
        &mut self,
        heading: &Heading<'_, R>,
        stamp: Stamp,
        event: &R::Event,
        misfit: &Misfit,
        state: &R::State,
    ) {
        (**self).misfit(heading, stamp, event, misfit, state);
    }

    fn cut_short(&mut self, heading: &Heading<'_, R>) {
        (**self).cut_short(heading);
    }
}
