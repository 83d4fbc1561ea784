//! Reading and writing files from a program.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Mutex;

use crate::batch::GameCollector;
use crate::batch::threads::lock;
use crate::batch::{Borrowed, Job, Options, Reading, Source, simulate};
use crate::kernel::{Game, Reducer, Rules};
use crate::log::{Encoder, Header, LogFormat, LogWriter, WriterOptions};
use crate::text::error::{Error, Result};
use crate::text::words::clipped;
use crate::text::{Encoding, Notated, Problem, Severity};

/// An open file of games: contest text, PDN, a binary replay or a JSONL log, told apart by content.
pub struct Tape(pub(crate) Source);

impl Tape {
    /// Opens a file, and reads only its start.
    pub fn open(path: impl AsRef<Path>) -> Result<Tape, Error> {
        Source::open(path.as_ref()).map(Tape)
    }

    /// Reads from memory. `name` stands for the file in messages.
    pub fn from_bytes(name: &str, bytes: impl Into<Vec<u8>>) -> Result<Tape, Error> {
        Source::from_bytes(name, bytes).map(Tape)
    }

    /// As [`from_bytes`](Tape::from_bytes), with what a text may not state: its `encoding`, such as
    /// `windows-1251`, and the [name](crate::games::draughts::Variant::name) of the `variant` of games that name
    /// none. Each is guessed if it is `None`.
    pub fn from_bytes_as(
        name: &str,
        bytes: impl Into<Vec<u8>>,
        encoding: Option<&str>,
        variant: Option<&'static str>,
    ) -> Result<Tape, Error> {
        let labelled = |label: &str| {
            Encoding::for_label_no_replacement(label.as_bytes())
                .ok_or_else(|| Error::Request(format!("there is no encoding named `{}`", clipped(label, 40))))
        };
        let reading = Reading { encoding: encoding.map(labelled).transpose()?, variant };
        Source::from_bytes_as(name, bytes.into().into(), reading).map(Tape)
    }

    /// Makes every call play a log's setups and inputs again by today's rules, instead of reading its events.
    /// It changes nothing for a text, which is always played.
    #[must_use]
    pub fn rerun(self) -> Tape {
        Tape(self.0.rerun(Vec::new()))
    }

    /// As [`rerun`](Tape::rerun), with changes to the file's settings that are spelled as for `--set`, such as
    /// `left-ms=600`. The call that reads the tape refuses a key or a value that its rules do not have.
    pub fn rerun_changing(self, changes: &[impl AsRef<str>]) -> Result<Tape, Error> {
        let changes = changes.iter().map(|change| change.as_ref().parse()).collect::<Result<_, &str>>();
        Ok(Tape(self.0.rerun(changes.map_err(|cause| Error::Request(cause.to_owned()))?)))
    }

    /// The name of the rules, if the file is a log.
    pub fn rules(&self) -> Option<&str> {
        self.0.header().map(|header| header.rules.as_str())
    }

    /// The settings of its games: those that a log stores, or for text the defaults as changed by any `set`
    /// lines.
    pub fn settings<R: Rules>(&self) -> Result<R::Settings, Error> {
        self.0.settings::<R>(&[])
    }

    /// Streams every game through `reducer`, and returns the warnings. A log is folded from its stored
    /// events, and text is simulated under the defaults as changed by any `set` lines. A game that cannot be
    /// read is an error.
    pub fn reduce<R: Notated>(self, reducer: &mut (impl Reducer<R> + Send)) -> Result<Vec<Problem>, Error> {
        let reducer = Mutex::new(reducer);
        self.run::<R, _>(|| Borrowed(lock(&reducer)), |()| ())
    }

    /// Every game, ready to be simulated again.
    pub fn games<R: Notated>(self) -> Result<Vec<Game<R>>, Error> {
        let mut games = Vec::new();
        self.run::<R, _>(GameCollector::new, |found| games.extend(found.into_iter().map(|(_, game)| game)))?;
        Ok(games)
    }

    pub(crate) fn run<R: Notated, J: Job<R>>(
        self,
        new_job: impl Fn() -> J + Sync,
        consume: impl FnMut(J::Output) + Send,
    ) -> Result<Vec<Problem>> {
        let settings = self.settings::<R>()?;
        self.run_with(&settings, new_job, consume)
    }

    pub(crate) fn run_with<R: Notated, J: Job<R>>(
        self,
        settings: &R::Settings,
        new_job: impl Fn() -> J + Sync,
        mut consume: impl FnMut(J::Output) + Send,
    ) -> Result<Vec<Problem>> {
        let mut warnings = Vec::new();
        self.0.run::<R, J>(settings, &Options::default(), new_job, |part| {
            consume(part.output);
            part.problems.into_iter().try_for_each(|problem| match problem.severity {
                Severity::Note => Ok(()),
                Severity::Warning => {
                    warnings.push(problem);
                    Ok(())
                }
                _ => Err(problem.into()),
            })
        })?;
        Ok(warnings)
    }
}

/// Simulates games, and writes their log to `out`. One game's log is held in memory at a time.
///
/// A game that would not read back, or that shows a [bug](Error::Bug) in the rules, is refused with [`io::ErrorKind::InvalidData`].
pub fn record<'a, R: Rules>(
    games: impl IntoIterator<Item = &'a Game<R>>,
    settings: &R::Settings,
    format: LogFormat,
    out: impl Write,
) -> io::Result<()> {
    let header = Header::checked::<R>(settings)?;
    let mut writer = LogWriter::new::<R>(out, &header, WriterOptions::new(format))?;
    let mut encoder = Encoder::new(format);
    for (number, game) in (1..).zip(games) {
        simulate(&game.heading(number, settings), &game.inputs, &mut encoder)
            .map_err(|bug| io::Error::new(io::ErrorKind::InvalidData, Error::in_game(number)(bug)))?;
        writer.write(&encoder.take_encoded())?;
    }
    writer.finish()
}
