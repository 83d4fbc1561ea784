//! Checking that both log formats give back what a game put in.

use std::io;

use super::examine::{Run, first_difference};
use crate::batch::tape::Tape;
use crate::kernel::{Bug, BugKind, Ending, EventLog, Game, Heading, Reducer, Rules, Stamp};
use crate::log::{Compression, Encoder, Header, LogFormat, whole_log};
use crate::text::Notated;
use crate::text::error::Error;
use crate::tools::checks::verify;

pub(super) fn check_logs<R: Notated>(heading: &Heading<'_, R>, run: &Run<R>) -> Result<(), Bug> {
    for (format, name) in [(LogFormat::Binary, "the binary replay"), (LogFormat::Jsonl, "the JSONL log")] {
        let lost = |cause: &dyn std::fmt::Display| Bug::new(BugKind::RoundTrip, cause.to_string());
        let unread = |error: Error| match error {
            Error::Bug { kind, seq, cause, .. } => Bug { seq, ..Bug::new(kind, cause) },
            other => lost(&other),
        };
        let bytes = logged(heading, run, format).map_err(|error| lost(&error))?;
        let open = || Tape::from_bytes(name, bytes.as_slice());
        let mut read = ReadBack::<R> { log: EventLog::default(), game: None };
        open().and_then(|tape| tape.reduce(&mut read)).map_err(unread)?;

        let other = |what: &str| format!("{name} gives back other {what}");
        let (written, kind) = (heading.game(run.unplayed.clone()), BugKind::RoundTrip);
        let in_game = || {
            first_difference(
                kind,
                &other("setups, notes or unplayed inputs"),
                &[written],
                read.game.as_slice(),
            )
        };
        let in_events = first_difference(kind, &other("events"), &run.log.events, &read.log.events);
        in_events.or_else(|| in_game().map(|bug| Bug { seq: None, ..bug })).map_or(Ok(()), Err)?;

        // The inputs are right by now, but `verify` also needs each from the instant at which it was played.
        if format == LogFormat::Binary
            && let Some(mismatch) = open().and_then(verify::<R>).map_err(unread)?.mismatches.first()
        {
            let cause =
                format!("{name} fails `verify`, so an input is recovered at another instant than its own");
            return Err(Bug::new(BugKind::Inputs, cause).at(mismatch.seq));
        }
    }
    Ok(())
}

fn logged<R: Rules>(heading: &Heading<'_, R>, run: &Run<R>, format: LogFormat) -> io::Result<Vec<u8>> {
    let mut encoder = Encoder::new(format);
    encoder.begin_game(heading);
    run.log.events.iter().for_each(|(stamp, event)| encoder.push_event::<R>(*stamp, event));
    encoder.end_game(&Ending::<R> { finished: true, unplayed: &run.unplayed });
    whole_log::<R>(&Header::checked::<R>(heading.settings)?, encoder, Compression::Fast)
}

/// What a log holds: the events, and the game with only its unplayed inputs.
struct ReadBack<R: Rules> {
    log: EventLog<R>,
    game: Option<Game<R>>,
}

impl<R: Rules> Reducer<R> for ReadBack<R> {
    fn event(&mut self, stamp: Stamp, event: &R::Event, state: &R::State) {
        self.log.event(stamp, event, state);
    }

    fn end(&mut self, heading: &Heading<'_, R>, ending: &Ending<'_, R>, _state: &R::State) {
        self.game = Some(heading.game(ending.unplayed.to_vec()));
    }
}
