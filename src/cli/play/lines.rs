//! The lines of a person at a terminal, or of a program through a pipe.

use std::collections::VecDeque;
use std::io::{self, IsTerminal, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use rustyline::error::ReadlineError;
use rustyline::{Behavior, Config, DefaultEditor};

use crate::cli::flags::STANDARD_INPUT;
use crate::cli::interrupt::OnInterrupt;
use crate::text::error::{Error, Result};
use crate::text::is_blank;

const MAX_LINE: usize = 4096;

/// The lines of standard input. On a terminal they are read through a line editor with history.
pub(super) struct Lines {
    editor: Option<DefaultEditor>,
    /// The lines of a person who plays against the clock. The editor cannot wait for a limited time.
    in_real_time: Option<Receiver<io::Result<Option<String>>>>,
    /// The rest of several lines that were pasted at once.
    pasted: VecDeque<String>,
    _restores_terminal: Option<OnInterrupt>,
}

impl Lines {
    pub(super) fn open(has_real_clock: bool) -> Result<Lines> {
        let config = Config::builder().auto_add_history(true).behavior(Behavior::PreferTerm).build();
        let is_terminal = io::stdin().is_terminal();
        let editor = (is_terminal && !has_real_clock).then(|| DefaultEditor::with_config(config)).transpose();
        Ok(Lines {
            editor: editor.map_err(|cause| Error::io(STANDARD_INPUT)(io::Error::other(cause)))?,
            in_real_time: (is_terminal && has_real_clock).then(read_in_background),
            pasted: VecDeque::new(),
            _restores_terminal: restore_terminal_on_interrupt(),
        })
    }

    pub(super) fn is_person(&self) -> bool {
        self.editor.is_some() || self.is_in_real_time()
    }

    pub(super) fn is_in_real_time(&self) -> bool {
        self.in_real_time.is_some()
    }

    /// Reads a line. Returns `None` at the end of the input, or at Ctrl-C in the editor. In real time, the
    /// line is empty if none has come within `patience`.
    pub(super) fn next(&mut self, prompt: &str, patience: Duration) -> Result<Option<String>> {
        if let Some(lines) = &self.in_real_time {
            return match lines.recv_timeout(patience) {
                Ok(line) => line.map_err(Error::io(STANDARD_INPUT)),
                Err(RecvTimeoutError::Timeout) => Ok(Some(String::new())),
                Err(RecvTimeoutError::Disconnected) => Ok(None),
            };
        }
        let Some(editor) = &mut self.editor else { return read_line().map_err(Error::io(STANDARD_INPUT)) };
        while self.pasted.is_empty() {
            match editor.readline(prompt) {
                Ok(text) => self
                    .pasted
                    .extend(text.split(['\n', '\r']).map(|line| line.trim_matches(is_blank).to_owned())),
                Err(ReadlineError::Eof | ReadlineError::Interrupted) => return Ok(None),
                // A line that is not UTF-8 is dropped, and reading goes on.
                Err(ReadlineError::Io(cause)) if cause.kind() == io::ErrorKind::InvalidData => {}
                Err(cause) => return Err(Error::io(STANDARD_INPUT)(io::Error::other(cause))),
            }
        }
        Ok(self.pasted.pop_front())
    }
}

fn read_in_background() -> Receiver<io::Result<Option<String>>> {
    let (sender, receiver) = mpsc::sync_channel(0);
    std::thread::spawn(move || while sender.send(read_line()).is_ok() {});
    receiver
}

#[cfg(unix)]
fn restore_terminal_on_interrupt() -> Option<OnInterrupt> {
    use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};
    let mode = tcgetattr(io::stdin()).ok()?;
    Some(OnInterrupt::new(move || tcsetattr(io::stdin(), OptionalActions::Now, &mode).unwrap_or_default()))
}

#[cfg(not(unix))]
fn restore_terminal_on_interrupt() -> Option<OnInterrupt> {
    None
}

/// The next line, trimmed, and cut if it is far too long for a move.
///
/// Each line must be answered at once, so the usual decoder, which reads ahead, cannot be used. Moves
/// are ASCII, so dropping zero bytes and byte order marks is enough to read UTF-16.
fn read_line() -> io::Result<Option<String>> {
    let mut line = None;
    for byte in io::stdin().lock().bytes() {
        let line = line.get_or_insert_with(Vec::new);
        match byte? {
            b'\n' | b'\r' => break,
            0 | 0xfe | 0xff => {}
            byte => line.extend((line.len() < MAX_LINE).then_some(byte)),
        }
    }
    Ok(line.map(|line| String::from_utf8_lossy(&line).trim_matches(is_blank).to_owned()))
}
