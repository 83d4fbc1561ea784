//! `play`.

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};

use super::interrupt::OnInterrupt;
use super::{Exit, console};
use crate::error::{Error, Result};
use crate::games::Checkers;
use crate::games::checkers::{Move, Position, complete_move, describe_board, explain_refusal};
use crate::input::is_blank;
use crate::log::{LiveRecording, LogFormat};
use crate::threads::lock;
use crate::words::{clipped, join, path_name};

const MAX_LINE: usize = 4096;

pub(super) const EXAMPLES: &str = "Examples:
  tabletape play checkers -o game.replay
  my-engine | tabletape play checkers --fen B:W14,22:B9,12 -o game.replay

Give one move a line, such as 11-15 or 9x25. Each line gets one answer on standard output:
`ok PLY MOVE` once the move is on disk, or `illegal: WHY`. `moves` lists the legal moves and
`board` shows the board. `quit`, the end of input or Ctrl-C closes the file.";

#[derive(clap::Args)]
pub(super) struct Args {
    /// The rules
    #[arg(value_parser = ["checkers"], ignore_case = true)]
    rules: String,
    /// The position to start from [default: the start]
    #[arg(long)]
    fen: Option<Position>,
    /// The file to write, in place: JSONL if it ends in .jsonl, and otherwise a binary replay
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Replace OUT if it exists
    #[arg(long)]
    force: bool,
}

/// Shared with the interrupt handler. Whoever closes the recording takes it.
#[derive(Clone)]
struct Recorder {
    name: String,
    recording: Arc<Mutex<Option<LiveRecording<Checkers>>>>,
}

pub(super) fn run(args: Args) -> Result<Exit> {
    let name = path_name(&args.output);
    let recorder = Recorder { name, recording: Arc::default() };
    let interrupted = recorder.clone();
    let _on_interrupt = OnInterrupt::new(move || {
        let closed = interrupted.close().inspect_err(|error| console::error(error));
        std::process::exit(if closed.is_ok() { Exit::Done } else { Exit::Incomplete } as i32);
    });
    let start = args.fen.unwrap_or(Position::START);
    {
        let mut recording = recorder.lock();
        let file = create(&args.output, args.force, &recorder.name)?;
        *recording = Some(
            LiveRecording::start(file, LogFormat::for_path(&args.output), start)
                .map_err(Error::io(&recorder.name))?,
        );
    }
    let played = recorder.read_moves(start);
    recorder.close().and(played).map(|()| Exit::Done)
}

fn create(path: &Path, force: bool, name: &str) -> Result<File> {
    let is_the_input =
        || path.is_file() && same_file::Handle::stdin().ok() == same_file::Handle::from_path(path).ok();
    if super::flags::is_standard_stream(path) || (force && is_the_input()) {
        return Err(Error::Request("`play` needs a file of its own to write to".to_owned()));
    }
    File::options().write(true).create_new(!force).create(true).truncate(true).open(path).map_err(|error| {
        match error.kind() {
            ErrorKind::AlreadyExists => Error::Request(format!("{name} exists; --force replaces it")),
            _ => Error::io(name)(error),
        }
    })
}

impl Recorder {
    fn lock(&self) -> MutexGuard<'_, Option<LiveRecording<Checkers>>> {
        lock(&self.recording)
    }

    fn close(&self) -> Result<()> {
        let mut recording = self.lock();
        recording.take().map_or(Ok(()), LiveRecording::close).map_err(Error::io(&self.name))
    }

    fn read_moves(&self, mut position: Position) -> Result<()> {
        let is_person = io::stdin().is_terminal();
        let (mut ply, mut shown) = (0, None);
        loop {
            if is_person && shown.replace(ply) != Some(ply) {
                say(&board(&position))?;
            }
            if position.is_lost() && is_person {
                return say(&format!(
                    "{} has no legal move, so {} wins. The game is in {}.\n",
                    position.to_move(),
                    position.to_move().other(),
                    self.name
                ));
            }
            if is_person {
                say(&format!("{} to move> ", position.to_move()))?;
            }
            let Some(line) = read_line().map_err(Error::io(super::flags::STANDARD_INPUT))? else {
                return if is_person { say("\n") } else { Ok(()) };
            };
            let answer = match line.to_ascii_lowercase().as_str() {
                "" => continue,
                "quit" | "exit" | "q" => return Ok(()),
                "board" => board(&position),
                "moves" | "help" | "?" => format!("legal moves: {}\n", join(position.legal_moves(), ", ")),
                _ => match legal_move(&position, &line) {
                    Ok(legal) => {
                        let mut recording = self.lock();
                        let Some(recording) = recording.as_mut() else { return Ok(()) };
                        recording.play(legal.clone()).map_err(Error::io(&self.name))?;
                        (position, ply) = (*recording.state().position(), ply + 1);
                        format!("ok {ply} {legal}\n")
                    }
                    Err(cause) => format!("illegal: {cause}\n"),
                },
            };
            say(&answer)?;
        }
    }
}

fn legal_move(position: &Position, line: &str) -> Result<Move, String> {
    let written: Move =
        line.parse().map_err(|cause| format!("`{}` is not a move: {cause}", clipped(line, 40)))?;
    let attempt = complete_move(position, written)?;
    position
        .objection(&attempt)
        .map_or(Ok(attempt.clone()), |reason| Err(explain_refusal(position, &attempt, reason)))
}

fn board(position: &Position) -> String {
    let mut text = String::new();
    describe_board(position, &mut text);
    text
}

fn say(text: &str) -> Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes()).and_then(|()| out.flush()).map_err(Error::io("standard output"))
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
