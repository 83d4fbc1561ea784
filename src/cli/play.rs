//! `play`.

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};

use same_file::Handle;

use super::flags::is_standard_stream;
use super::interrupt::OnInterrupt;
use super::output::{is_closed_pipe, is_file_of, is_replaceable};
use super::{Exit, console};
use crate::error::{Error, Result};
use crate::files::{StagedFile, folder_of, link_chain, sync_folder};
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
    recording: Arc<Mutex<Option<Recording>>>,
}

struct Recording {
    live: LiveRecording<Checkers>,
    /// Under `--force`, the old file stays until the new one has a move or is closed.
    staged: Option<StagedFile>,
}

impl Recording {
    fn start(args: &Args, start: Position, name: &str) -> Result<Recording> {
        let path = &args.output;
        if is_standard_stream(path)
            || (args.force && (is_file_of(Handle::stdin(), path) || is_file_of(Handle::stdout(), path)))
        {
            return Err(Error::Request("`play` needs a file of its own to write to".to_owned()));
        }
        let open = || {
            let (file, staged) = create(path, args.force)?;
            Ok(Recording { live: LiveRecording::start(file, LogFormat::for_path(path), start)?, staged })
        };
        open().map_err(|error: io::Error| match error.kind() {
            ErrorKind::AlreadyExists => Error::Request(format!("{name} exists; --force replaces it")),
            _ => Error::io(name)(error),
        })
    }

    fn play(&mut self, legal: Move) -> io::Result<()> {
        self.live.play(legal)?;
        self.staged.take().map_or(Ok(()), StagedFile::replace)
    }

    fn close(self) -> io::Result<()> {
        self.live.close()?;
        self.staged.map_or(Ok(()), StagedFile::replace)
    }
}

fn create(path: &Path, force: bool) -> io::Result<(File, Option<StagedFile>)> {
    if !force || !path.exists() {
        let target = link_chain(path)?.pop().filter(|_| !path.exists()).unwrap_or_else(|| path.to_owned());
        let file = File::create_new(&target)?;
        sync_folder(folder_of(&target));
        return Ok((file, None));
    }
    if !is_replaceable(path)? {
        return Ok((File::options().append(true).open(path)?, None));
    }
    let staged = StagedFile::beside(path)?;
    Ok((staged.file().try_clone()?, Some(staged)))
}

pub(super) fn run(args: Args) -> Result<Exit> {
    let recorder = Recorder { name: path_name(&args.output), recording: Arc::default() };
    let interrupted = recorder.clone();
    let _on_interrupt = OnInterrupt::new(move || {
        let closed = interrupted.close().inspect_err(|error| console::error(error));
        std::process::exit(Exit::incomplete_if(closed.is_err()) as i32);
    });
    let start = args.fen.unwrap_or(Position::START);
    {
        // Locked first, so that an interrupt waits until there is a recording to close.
        let mut recording = recorder.lock();
        *recording = Some(Recording::start(&args, start, &recorder.name)?);
    }
    let played = recorder.read_moves(start);
    if played.as_ref().is_err_and(|error| !is_closed_pipe(error)) {
        recorder.lock().take_if(|recording| recording.staged.is_some());
    }
    recorder.close().and(played).map(|()| Exit::Done)
}

impl Recorder {
    fn lock(&self) -> MutexGuard<'_, Option<Recording>> {
        lock(&self.recording)
    }

    fn close(&self) -> Result<()> {
        let mut recording = self.lock();
        recording.take().map_or(Ok(()), Recording::close).map_err(Error::io(&self.name))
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
                        (position, ply) = (*recording.live.state().position(), ply + 1);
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
