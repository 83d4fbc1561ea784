//! Why a job could not be done.

use std::io;

use crate::kernel::{Bug, BugKind, Rules};
use crate::text::problem::WITHHELD;
use crate::text::words::{join, path_name};
use crate::text::{Fault, Problem, Severity};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// How messages point a user to `recover`.
pub(crate) mod advice {
    pub(crate) const RECOVER: &str = "`tabletape recover` saves the games that are still whole";
    pub(crate) const TRY_RECOVER: &str = "try `tabletape recover`";
}

/// Why a job could not be done.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be read or written.
    #[error("{file}: {}", Error::plain_cause(source))]
    #[non_exhaustive]
    Io {
        /// The file's name.
        file: String,
        /// What the system reported.
        source: io::Error,
    },
    /// The input is empty, binary, or in no format that is known.
    #[error("{file}: {cause}")]
    #[non_exhaustive]
    Unrecognised {
        /// The file's name.
        file: String,
        /// What it looks like instead.
        cause: String,
    },
    /// A text has a byte that is not valid in its encoding.
    #[error(
        "{file}:{line}: a byte on this line is not valid {encoding}\n  a file must keep to one encoding: logs and snapshots to UTF-8, and other text to any that --encoding names"
    )]
    #[non_exhaustive]
    Undecodable {
        /// The file's name.
        file: String,
        /// The line of the byte, from 1.
        line: u64,
        /// The name of the encoding in which the file was read.
        encoding: &'static str,
    },
    /// The input is recognised, and something in it is wrong.
    #[error("{0}")]
    Malformed(Box<Problem>),
    /// A binary replay is cut short or fails a check.
    #[error("{file} is damaged: {cause}\n  {}", advice::RECOVER)]
    #[non_exhaustive]
    Damaged {
        /// The file's name.
        file: String,
        /// Which part is damaged, and how.
        cause: String,
    },
    /// A log is in a format that a later release writes.
    #[error(
        "{file} is in format version {version}, which is newer than this tabletape reads; upgrade tabletape"
    )]
    #[non_exhaustive]
    NewerFormat {
        /// The file's name.
        file: String,
        /// The version that it declares.
        version: u64,
    },
    /// What was asked for does not suit the input, such as a game that it does not hold.
    #[error("{0}")]
    Request(String),
    /// A game cannot be stored in a form that reads back.
    #[error("{cause}")]
    #[non_exhaustive]
    Unstorable {
        /// Which game, and what is in the way.
        cause: String,
    },
    /// A log is intact, but was recorded under rules that differ too much from these.
    #[error("{file}: {cause}")]
    #[non_exhaustive]
    OtherRules {
        /// The file's name.
        file: String,
        /// Both versions of the rules, and what does not fit.
        cause: String,
    },
    /// The rules have a bug, which shows in a game: they panic, stall, or lose an input.
    #[error("{}{cause}", place_of_bug(file.as_deref(), *game, *seq))]
    #[non_exhaustive]
    Bug {
        /// The game's file, if it has one.
        file: Option<String>,
        /// The game's number, if the bug showed in a game.
        game: Option<u64>,
        /// The number of the event, if one can be named.
        seq: Option<u64>,
        /// The kind of bug.
        kind: BugKind,
        /// What went wrong.
        cause: String,
    },
}

/// Words such as `games.in: game 3, event 7: `.
fn place_of_bug(file: Option<&str>, game: Option<u64>, seq: Option<u64>) -> String {
    let numbers = [game.map(|game| format!("game {game}")), seq.map(|seq| format!("event {seq}"))];
    let parts = [file.unwrap_or_default().to_owned(), join(numbers.iter().flatten(), ", ")];
    parts.iter().filter(|part| !part.is_empty()).map(|part| format!("{part}: ")).collect()
}

impl From<Bug> for Error {
    fn from(Bug { kind, seq, cause, .. }: Bug) -> Error {
        Error::Bug { file: None, game: None, seq, kind, cause }
    }
}

impl Error {
    /// Returns a function for `map_err` that turns a bug into an error about the game with this number.
    pub(crate) fn in_game(number: u64) -> impl Fn(Bug) -> Error {
        move |Bug { kind, seq, cause, .. }| Error::Bug { file: None, game: Some(number), seq, kind, cause }
    }

    /// The error as it may be told to one seat.
    pub(crate) fn for_seat<R: Rules>(self) -> Error {
        if R::SECRETS.is_some() { self.without_content() } else { self }
    }

    /// The error without anything that it quotes from a game.
    pub(crate) fn without_content(mut self) -> Error {
        match &mut self {
            Error::Malformed(problem) => **problem = problem.clone().without_content(),
            Error::Bug { seq, cause, .. } => {
                (*seq, *cause) = (None, format!("a bug in the rules; {WITHHELD}"))
            }
            Error::Unrecognised { cause, .. } | Error::OtherRules { cause, .. } => {
                *cause = format!("it cannot be read; {WITHHELD}")
            }
            Error::Damaged { cause, .. } => WITHHELD.clone_into(cause),
            _ => {}
        }
        self
    }

    /// Names the file of a bug that names none yet.
    pub(crate) fn in_file(mut self, name: &str) -> Error {
        if let Error::Bug { file, .. } = &mut self {
            file.get_or_insert_with(|| name.to_owned());
        }
        self
    }

    /// Returns a function for `map_err` that turns an I/O error into an error about `file`.
    pub(crate) fn io(file: &str) -> impl Fn(io::Error) -> Error + '_ {
        move |source| Error::Io { file: file.to_owned(), source }
    }

    /// The system's message in plain words, without its error number.
    pub(crate) fn plain_cause(source: &io::Error) -> String {
        let text = source.to_string();
        match source.kind() {
            io::ErrorKind::IsADirectory => "it is a folder, and a file is needed".to_owned(),
            io::ErrorKind::NotADirectory => "a part of the path is not a folder".to_owned(),
            _ => match text.rsplit_once(" (os error ") {
                Some((words, _)) => words.to_owned(),
                None => text,
            },
        }
    }

    /// Wraps an I/O error on a file in the system's temporary folder.
    pub(crate) fn temporary(source: io::Error) -> Error {
        Error::Io { file: format!("the temporary folder {}", path_name(&std::env::temp_dir())), source }
    }

    /// Whether the error is about the content of a recognised file.
    pub(crate) fn is_fault_in_file(&self) -> bool {
        matches!(self, Error::Malformed(_) | Error::Damaged { .. } | Error::OtherRules { .. })
    }

    /// Turns a fault inside a recognised file into the problem that `check` lists. Any other error is
    /// returned as it is.
    pub(crate) fn into_problem(self) -> Result<Problem> {
        match self {
            Error::Malformed(problem) => Ok(*problem),
            Error::Damaged { file, cause } => Ok(Problem {
                advice: Some(advice::TRY_RECOVER),
                ..Problem::new(Severity::Malformed, &file, Fault::new(0, "damaged", cause))
            }),
            other => Err(other),
        }
    }

    /// The error's message. For a fault inside a file, it is one line that calls the file `name`.
    pub(crate) fn fault_in(&self, name: &str) -> String {
        match self {
            Error::Malformed(problem) => Problem { file: name.to_owned(), ..(**problem).clone() }.headline(),
            Error::Damaged { cause, .. } => format!("{name} is damaged: {cause}"),
            Error::OtherRules { cause, .. } => format!("{name}: {cause}"),
            other => other.to_string(),
        }
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Error {
        Error::Malformed(Box::new(problem))
    }
}
