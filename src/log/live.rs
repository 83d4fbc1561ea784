//! Recording one game while it is being played.

use std::fs::File;
use std::io;

use super::{Encoder, Header, LogFormat, LogWriter, WriterOptions};
use crate::kernel::{Game, Reducer, Rules, Simulation};

/// A game whose every input is on disk before [`play`](LiveRecording::play) returns.
pub(crate) struct LiveRecording<R: Rules> {
    simulation: Simulation<R>,
    encoder: Encoder,
    writer: LogWriter<File>,
    disk: File,
}

impl<R: Rules> LiveRecording<R> {
    pub(crate) fn start(file: File, format: LogFormat, setup: R::Setup) -> io::Result<LiveRecording<R>> {
        let (game, settings) = (Game::<R>::new(setup, Vec::new()), R::Settings::default());
        let header = Header { live: true, ..Header::new::<R>(&settings) };
        let mut recording = LiveRecording {
            simulation: Simulation::new(&game.setup, &settings),
            encoder: Encoder::new(format),
            disk: file.try_clone()?,
            writer: LogWriter::new(file, &header, WriterOptions::new(format))?,
        };
        recording.encoder.begin(&game.heading(1, &settings), recording.simulation.state());
        recording.simulation.start(&mut recording.encoder);
        recording.save()?;
        Ok(recording)
    }

    pub(crate) fn state(&self) -> &R::State {
        self.simulation.state()
    }

    /// Runs the game until it has read `input`.
    pub(crate) fn play(&mut self, input: R::Input) -> io::Result<()> {
        let mut inputs = std::slice::from_ref(&input);
        while !inputs.is_empty() && self.step(&mut inputs) {}
        self.save()
    }

    /// Ends the game for want of inputs, and closes the log.
    pub(crate) fn close(mut self) -> io::Result<()> {
        while self.step(&mut &[][..]) {}
        self.encoder.end_game(&self.simulation.ending(&[]));
        self.writer.write(&self.encoder.take_encoded())?;
        self.writer.finish()?;
        sync(&self.disk)
    }

    #[inline(never)]
    fn step(&mut self, inputs: &mut &[R::Input]) -> bool {
        self.simulation.step(inputs, &mut self.encoder)
    }

    fn save(&mut self) -> io::Result<()> {
        self.writer.write(&self.encoder.take_encoded())?;
        self.writer.write_through()?;
        sync(&self.disk)
    }
}

/// Syncing a device or a pipe fails with `InvalidInput`, which is no fault.
fn sync(file: &File) -> io::Result<()> {
    file.sync_data()
        .or_else(|error| if error.kind() == io::ErrorKind::InvalidInput { Ok(()) } else { Err(error) })
}
