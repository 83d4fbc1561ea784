//! Why a job could not be done.

use std::io;

use crate::input::Problem;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a job could not be done.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be read or written.
    #[error("{file}: {source}")]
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
    /// The input is recognised, and something in it is wrong.
    #[error("{0}")]
    Malformed(Box<Problem>),
    /// A binary replay is cut short or fails a check.
    #[error("{file} is damaged: {cause}\n  `tabletape recover` saves the games that are still whole")]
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
}

impl Error {
    /// For `map_err`.
    pub(crate) fn io(file: &str) -> impl Fn(io::Error) -> Error + '_ {
        move |source| Error::Io { file: file.to_owned(), source }
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Error {
        Error::Malformed(Box::new(problem))
    }
}
