//! Folding the games of a stored log.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use super::Options;
use super::feed::{Flow, Folded, Listener, fold};
use super::ordered_pool::{self, Step, Turn};
use super::worker::{Worker, Workers};
use crate::batch::threads::lock;
use crate::kernel::{Ending, EventOrderCheck, Heading, InputRecovery, Rules, Stamp, caught, first_backward};
use crate::log::{
    BinaryRecords, ChunkReader, Frame, JsonlReader, JsonlRecords, Record, Recorded, Records, RulesFit,
};
use crate::text::error::{Error, Result};

pub(super) struct StoredRun<'a, R: Rules> {
    pub(super) file: &'a str,
    pub(super) fit: RulesFit<R>,
    /// The settings that the games were recorded under.
    pub(super) settings: &'a R::Settings,
    pub(super) treatment: Treatment<'a, R>,
    pub(super) options: &'a Options,
    pub(super) workers: &'a dyn Workers<R>,
}

/// What is done with a stored game.
pub(super) enum Treatment<'a, R: Rules> {
    Fold,
    /// Its events are passed on without being applied, and so each with the first state.
    Copy,
    /// Its events must fit today's rules. Then its inputs are simulated under these settings.
    FoldThenSimulate(&'a R::Settings),
    /// Its inputs are simulated under these settings, even if today's rules would refuse its events.
    Rerun(&'a R::Settings),
}

/// What the pieces of a JSONL log have met, up to the one that is handing over its output.
#[derive(Default)]
struct JsonlProgress {
    games: u64,
    last_game: u64,
    gap: Option<Gap>,
}

/// A wanted game that is missing from the middle of a JSONL log, which may skip numbers.
#[derive(Clone, Copy)]
struct Gap {
    wanted: u64,
    next: u64,
}

impl<R: Rules> StoredRun<'_, R> {
    /// Hands over the warning about another version of the rules, if one is due.
    fn warn_of_other_version(&self) -> Result<()> {
        let warning = self.fit.warning().filter(|_| !matches!(self.treatment, Treatment::Rerun(_)));
        warning.map_or(Ok(()), |warning| self.workers.report_alone(&warning))
    }

    /// Runs the games of a binary replay, and returns the number of the last game that it met.
    pub(super) fn binary(&self, chunks: ChunkReader) -> Result<u64> {
        self.warn_of_other_version()?;
        let (chunks, last_met) = (Mutex::new(chunks), AtomicU64::new(0));
        ordered_pool::run(self.options.threads, &|turn| {
            if !turn.wait_for(Step::Read) {
                return Ok(Flow::Stop);
            }
            let Some(chunk) = lock(&chunks).next_chunk()? else {
                return Ok(Flow::Stop);
            };
            let games = chunk.games();
            last_met.fetch_max(games.end - 1, Ordering::Relaxed);
            if games.is_empty() || !self.options.selection.overlaps(&games) {
                return Ok(Flow::Continue);
            }
            // The thread that starts a long game goes on reading until it has every part.
            if !chunk.is_continued() {
                turn.pass(Step::Read);
            }
            self.chunk(&chunk, &chunks, turn).map_err(|error| self.fit.explain(error))
        })?;
        Ok(last_met.into_inner())
    }

    fn chunk(&self, chunk: &Frame, chunks: &Mutex<ChunkReader>, turn: Turn<'_>) -> Result<Flow> {
        let (selection, last) = (&self.options.selection, self.options.selection.last());
        let mut records =
            BinaryRecords::of_chunk(self.file, chunk, self.fit.upgrader(self.settings), || {
                lock(chunks).next_chunk()
            })?;
        let mut worker = self.workers.start(turn);
        let mut play_all = || {
            for game in chunk.games().take_while(|&game| game <= last) {
                let start = records.next_game()?;
                let heading = start.heading(self.settings);
                if !selection.contains(game) || !worker.wants(&heading) {
                    records.skip_game()?;
                    continue;
                }
                let folded = match self.treatment {
                    Treatment::Fold => worker.fold_binary(&heading, &mut records)?,
                    _ => self.play(&heading, &mut records, &mut *worker)?,
                };
                if go_on(folded, &mut records, &mut *worker)? == Flow::Stop {
                    break;
                }
            }
            Ok::<(), Error>(())
        };
        let played = play_all();
        if !worker.flush() {
            return Ok(Flow::Stop);
        }
        played?;
        if chunk.games().end > last { Ok(Flow::Stop) } else { records.finish().map(|()| Flow::Continue) }
    }

    /// Runs the games of a JSONL log, and returns the number of the last game that it met.
    pub(super) fn jsonl(&self, reader: JsonlReader) -> Result<u64> {
        self.warn_of_other_version()?;
        let (reader, so_far) = (Mutex::new(reader), Mutex::new(JsonlProgress::default()));
        ordered_pool::run(self.options.threads, &|turn| {
            self.jsonl_piece(&reader, &so_far, turn).map_err(|error| self.fit.explain(error))
        })?;
        match *lock(&so_far) {
            JsonlProgress { gap: Some(Gap { wanted, next }), .. } => {
                Err(Error::Request(format!("{} has no game {wanted}: its next is game {next}", self.file)))
            }
            JsonlProgress { last_game, .. } => Ok(last_game),
        }
    }

    fn jsonl_piece(
        &self,
        whole: &Mutex<JsonlReader>,
        so_far: &Mutex<JsonlProgress>,
        turn: Turn<'_>,
    ) -> Result<Flow> {
        if !turn.wait_for(Step::Read) {
            return Ok(Flow::Stop);
        }
        let (mut whole, upgrader) = (lock(whole), self.fit.upgrader(self.settings));
        let mut split_off = whole.split_off::<R>(upgrader.is_some());
        let reader = match &mut split_off {
            Some(piece) => {
                drop(whole);
                turn.pass(Step::Read);
                piece
            }
            // The `end` line may come, and its count can be checked only after the earlier pieces.
            None if turn.wait_for(Step::Output) => {
                whole.games_met = std::mem::take(&mut lock(so_far).games);
                &mut *whole
            }
            None => return Ok(Flow::Stop),
        };
        let (mut worker, mut records, mut gap) = (self.workers.start(turn), reader.records(upgrader), None);
        let played = self.play_jsonl(&mut records, &mut *worker, &mut gap);
        if !worker.flush() {
            return Ok(Flow::Stop);
        }
        let so_far = &mut *lock(so_far);
        so_far.games += reader.games_met;
        (so_far.last_game, so_far.gap) = (reader.last_game(), so_far.gap.or(gap));
        played
    }

    fn play_jsonl(
        &self,
        records: &mut JsonlRecords<'_, R>,
        worker: &mut dyn Worker<R>,
        gap: &mut Option<Gap>,
    ) -> Result<Flow> {
        let selection = &self.options.selection;
        while let previous = records.reader.last_game()
            && previous < selection.last()
            && let Some(start) = records.next_game()?
        {
            let (heading, next) = (start.heading(self.settings), start.number);
            *gap = gap.or(selection.skipped_between(previous, next).map(|wanted| Gap { wanted, next }));
            if records.reader.ends_piece() {
                return Ok(Flow::Continue);
            }
            let folded = if selection.contains(start.number) && worker.wants(&heading) {
                self.play(&heading, records, worker)?
            } else {
                self.pass_over(&heading, records)?
            };
            if go_on(folded, records, worker)? == Flow::Stop {
                break;
            }
        }
        Ok(Flow::Stop)
    }

    fn play(
        &self,
        heading: &Heading<'_, R>,
        records: &mut impl Records<R>,
        worker: &mut dyn Worker<R>,
    ) -> Result<Folded> {
        let mut recovery = InputRecovery::<R>::new();
        let (settings, folded) = match self.treatment {
            Treatment::Fold => return worker.fold(heading, records),
            Treatment::Copy => return copy(heading, records, worker),
            // The inputs before a fault are played too. Only those of the fault's instant may be incomplete.
            Treatment::FoldThenSimulate(settings) => (
                settings,
                fold(heading, records as &mut dyn Records<R>, &mut recovery as &mut dyn Listener<R>),
            ),
            Treatment::Rerun(settings) => {
                self.read_inputs(heading.number, records, &mut recovery, worker.room_for_stored())?;
                (settings, Ok(Folded::Whole))
            }
        };
        if let Some(cause) = first_backward::<R>(&recovery.inputs) {
            return Err(Error::Request(format!("{}: game {}: {cause}", self.file, heading.number)));
        }
        match worker.simulate(&Heading { settings, ..*heading }, &recovery.inputs)? {
            Flow::Continue => folded,
            Flow::Stop => Ok(Folded::Stopped),
        }
    }

    /// Reads past a game of a JSONL log that is not wanted. A fault in it is still an error.
    fn pass_over(&self, heading: &Heading<'_, R>, records: &mut impl Records<R>) -> Result<Folded> {
        match self.treatment {
            Treatment::Rerun(_) | Treatment::Copy => self
                .read_inputs(heading.number, records, &mut InputRecovery::new(), None)
                .map(|()| Folded::Whole),
            _ => fold(heading, records as &mut dyn Records<R>, &mut () as &mut dyn Listener<R>),
        }
    }

    /// Recovers a game's inputs without applying its events, and copies the events to `stored` if it is given.
    fn read_inputs(
        &self,
        game: u64,
        records: &mut impl Records<R>,
        recovery: &mut InputRecovery<R>,
        mut stored: Option<&mut Recorded<R>>,
    ) -> Result<()> {
        let unplayed = each_event(game, records, |stamp, event| {
            recovery.push(stamp.time, &event);
            match stored.as_mut().is_none_or(|stored| stored.push(stamp, event)) {
                true => Ok(()),
                false => Err(Recorded::<R>::too_long(self.file, game)),
            }
        })?;
        caught(|| recovery.close_instant()).map_err(Error::in_game(game))?;
        recovery.inputs.extend_from_slice(&unplayed);
        stored.into_iter().for_each(|stored| stored.unplayed.clone_from(&unplayed));
        Ok(())
    }
}

/// Whether to read on after a game. An impossible event is an error, unless the worker survives it.
fn go_on<R: Rules>(folded: Folded, records: &mut dyn Records<R>, worker: &mut dyn Worker<R>) -> Result<Flow> {
    match folded.or_error(records) {
        Ok(Folded::Stopped) => Ok(Flow::Stop),
        Ok(_) => Ok(Flow::Continue),
        Err(Error::Malformed(problem)) if worker.survives_misfit() => {
            worker.report(*problem);
            records.skip_game().map(|()| Flow::Continue)
        }
        Err(error) => Err(error),
    }
}

/// Hands over a game's events, checked only for their order, and returns its unplayed inputs.
#[inline]
fn each_event<R: Rules>(
    game: u64,
    records: &mut impl Records<R>,
    mut take: impl FnMut(Stamp, R::Event) -> Result<()>,
) -> Result<Vec<R::Input>> {
    let mut order = EventOrderCheck::default();
    let read = caught(|| {
        loop {
            let (stamp, event) = match records.next_record()? {
                Record::Event(stamp, event) => (stamp, event),
                Record::End { unplayed } => return Ok(unplayed),
            };
            order.check(stamp).map_err(|misfit| records.impossible_event(stamp.seq, misfit))?;
            order.count(R::is_end(&event));
            take(stamp, event)?;
        }
    });
    read.map_err(|panic| Error::in_game(game)(panic.at(order.next_seq())))?
}

fn copy<R: Rules>(
    heading: &Heading<'_, R>,
    records: &mut impl Records<R>,
    worker: &mut dyn Worker<R>,
) -> Result<Folded> {
    let (state, mut finished, mut is_wanted) =
        (R::initial_state(heading.setup, heading.settings), false, true);
    worker.begin(heading, &state);
    let unplayed = each_event(heading.number, records, |stamp, event| {
        finished = R::is_end(&event);
        if is_wanted {
            worker.event(stamp, &event, &state);
            is_wanted = worker.wants_more();
        }
        Ok(())
    })?;
    worker.end(heading, &Ending { finished, unplayed: &unplayed }, &state);
    Ok(if is_wanted { Folded::Whole } else { Folded::Stopped })
}
