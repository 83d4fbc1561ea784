//! Compressing chunks in the background, so that the threads that play games need not wait.

use std::collections::VecDeque;
use std::io;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use zstd::bulk::Compressor;
use zstd::zstd_safe::CParameter;

use super::frame::{self, Label};

/// Compresses chunks into frames, which come out in the order in which their chunks went in.
pub(super) struct Compressors {
    /// There is one compressor for each thread. They are reused, since making one takes as long as
    /// compressing a small chunk.
    all: VecDeque<Arc<Mutex<Compressor<'static>>>>,
    started: VecDeque<(Label, Work)>,
}

enum Work {
    Running(JoinHandle<io::Result<Vec<u8>>>),
    Done(io::Result<Vec<u8>>),
}

impl Compressors {
    pub(super) fn new(parameters: &[CParameter], threads: usize) -> io::Result<Compressors> {
        let all = (0..threads).map(|_| {
            let mut compressor = Compressor::default();
            parameters.iter().try_for_each(|&parameter| compressor.set_parameter(parameter))?;
            Ok(Arc::new(Mutex::new(compressor)))
        });
        Ok(Compressors { all: all.collect::<io::Result<_>>()?, started: VecDeque::new() })
    }

    /// Makes a frame on this thread.
    pub(super) fn compress_now(&self, label: Label, raw: &[u8]) -> io::Result<Vec<u8>> {
        frame::compress(label, raw, &mut self.all[0].lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub(super) fn are_all_busy(&self) -> bool {
        self.started.len() >= self.all.len()
    }

    pub(super) fn start(&mut self, label: Label, raw: Vec<u8>) {
        self.all.rotate_left(1);
        let (compressor, raw) = (Arc::clone(&self.all[0]), Arc::new(raw));
        let compress = move || {
            frame::compress(label, &raw, &mut compressor.lock().unwrap_or_else(PoisonError::into_inner))
        };
        let work = match (self.all.len() > 1).then(|| thread::Builder::new().spawn(compress.clone())) {
            Some(Ok(thread)) => Work::Running(thread),
            _ => Work::Done(compress()),
        };
        self.started.push_back((label, work));
    }

    /// Waits for the frame of the earliest chunk. Returns `None` if no chunk is waiting.
    pub(super) fn next_frame(&mut self) -> Option<(Label, io::Result<Vec<u8>>)> {
        Some(match self.started.pop_front()? {
            (label, Work::Running(thread)) => {
                (label, thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            }
            (label, Work::Done(frame)) => (label, frame),
        })
    }
}
