//! Writing games to one output, as a log or as text.

use std::path::Path;

use super::catalog::Tabletop;
use super::console;
use super::output::Output;
use crate::log::files::Content;
use crate::log::{Header, LogFormat, LogWriter, WriterOptions};
use crate::text::error::{Error, Result};
use crate::text::words::path_name;
use crate::text::{Notation, set_lines, settings};

/// The kinds of file name that a command accepts if it can write games in any format.
pub(super) const GAME_CONTENTS: [Content; 4] =
    [Content::Replay, Content::Json, Content::Pdn, Content::GameText];

/// The kinds of file name that suit contest text, as `gen` and `stress` write it.
pub(super) fn contest_contents<R: Tabletop>() -> &'static [Content] {
    match R::CONTEST.is_pdn() {
        true => &[Content::Text, Content::GameText, Content::Pdn],
        false => &[Content::Text, Content::GameText],
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum GameFormat {
    Log(LogFormat),
    Pdn,
    /// The rules' own text, with a `set` line for each setting that is not at its default.
    Text,
    /// The rules' own text without `set` lines, for a contest's program.
    BareText,
    /// Text with `set` and `expect` lines, in the rules' own format or as PDN.
    TextScenario {
        is_pdn: bool,
    },
    /// JSONL with each game's setup and inputs, and no events.
    JsonlScenario,
}

impl GameFormat {
    /// The format that a file's name promises, or `None` if it is not named like a file of games.
    pub(super) fn named_by(path: &Path) -> Option<GameFormat> {
        match Content::of(path)? {
            Content::Replay => Some(GameFormat::Log(LogFormat::Binary)),
            Content::Json => Some(GameFormat::Log(LogFormat::Jsonl)),
            Content::Pdn => Some(GameFormat::Pdn),
            Content::GameText => Some(GameFormat::Text),
            Content::Page | Content::Text | Content::Foreign => None,
        }
    }

    /// The kind of scenario that suits these rules and the name of its file, if it has one.
    pub(super) fn scenario<R: Tabletop>(path: Option<&Path>) -> Result<GameFormat> {
        let refuse = |cause: String| {
            Err(Error::Request(format!("{} {cause}", path.map(path_name).unwrap_or_default())))
        };
        match path.and_then(Content::of) {
            Some(Content::Json) => Ok(GameFormat::JsonlScenario),
            Some(Content::Replay) => {
                refuse("is named like a replay; name a scenario .in or .jsonl".to_owned())
            }
            Some(Content::Pdn) if R::ARCHIVE.is_none() => {
                refuse(format!("is named like PDN, which cannot hold games of {}", R::NAME))
            }
            Some(Content::Pdn) => Ok(GameFormat::TextScenario { is_pdn: true }),
            Some(_) if R::CONTEST.is_absent() => {
                refuse(format!("is named like text, and {} has no text format; name it .jsonl", R::NAME))
            }
            None if R::CONTEST.is_absent() => Ok(GameFormat::JsonlScenario),
            _ => Ok(GameFormat::TextScenario { is_pdn: false }),
        }
    }

    /// The format that a name promises, or else a binary replay.
    pub(super) fn for_path(path: &Path) -> GameFormat {
        GameFormat::named_by(path).unwrap_or(GameFormat::Log(LogFormat::Binary))
    }
}

/// An output whose heading has been written.
pub(super) enum GameFile<'a, R: Tabletop> {
    Log { format: LogFormat, writer: LogWriter<&'a mut Output> },
    Text(TextFile<'a, R>),
}

pub(super) struct TextFile<'a, R: Tabletop> {
    pub(super) notation: &'static dyn Notation<R>,
    out: &'a mut Output,
    /// Whether the user has asked for the games alone, and so expects no notes.
    is_bare: bool,
    has_dropped_notes: bool,
}

impl<R: Tabletop> TextFile<'_, R> {
    /// Adds the text of some games. `has_notes` says whether any of them has tags or comments.
    pub(super) fn add(&mut self, text: &str, has_notes: bool) -> Result<()> {
        self.has_dropped_notes |= has_notes && self.notation.has_fixed_layout();
        self.out.print(text)
    }

    fn close(self) -> Result<()> {
        if self.has_dropped_notes && !self.is_bare {
            console::note(&format_args!(
                "{} is contest text, which holds no tags or comments; a .pdn or .replay keeps them",
                self.out.name()
            ));
        }
        self.out.print(self.notation.closing())
    }
}

impl<'a, R: Tabletop> GameFile<'a, R> {
    /// Writes the heading. `options` applies only to a log, and `format` overrides its format.
    pub(super) fn start(
        out: &'a mut Output,
        format: GameFormat,
        header: &Header,
        settings: &R::Settings,
        options: WriterOptions,
    ) -> Result<GameFile<'a, R>> {
        let notation = match format {
            GameFormat::Log(format) => {
                let writer = start_log::<R>(out, header, WriterOptions { format, ..options })?;
                return Ok(GameFile::Log { format, writer });
            }
            GameFormat::JsonlScenario => {
                let header = Header { scenario: true, ..header.clone() };
                return GameFile::start(out, GameFormat::Log(LogFormat::Jsonl), &header, settings, options);
            }
            GameFormat::Pdn | GameFormat::TextScenario { is_pdn: true } => R::ARCHIVE
                .ok_or_else(|| Error::Request(format!("games of {} cannot be written as PDN", R::NAME)))?,
            GameFormat::Text | GameFormat::BareText | GameFormat::TextScenario { .. } => R::CONTEST,
        };
        let is_bare = format == GameFormat::BareText;
        if !is_bare {
            out.print(&set_lines(notation, settings))?;
        } else if !settings::off_default::<R>(settings).is_empty() {
            let needed = settings::describe(&header.settings);
            console::note(&format_args!("text does not hold settings; these games need {needed}"));
        }
        Ok(GameFile::Text(TextFile { notation, out, is_bare, has_dropped_notes: false }))
    }

    /// Writes what follows the last game. `name` is that of the output.
    pub(super) fn close(self, name: &str) -> Result<()> {
        match self {
            GameFile::Log { writer, .. } => writer.finish().map_err(Error::io(name)),
            GameFile::Text(file) => file.close(),
        }
    }
}

fn start_log<'a, R: Tabletop>(
    out: &'a mut Output,
    header: &Header,
    options: WriterOptions,
) -> Result<LogWriter<&'a mut Output>> {
    let name = out.name().to_owned();
    refuse_terminal(out, options.format)?;
    LogWriter::new::<R>(out, header, options).map_err(Error::io(&name))
}

pub(super) fn refuse_terminal(out: &Output, format: LogFormat) -> Result<()> {
    if out.is_terminal() && format == LogFormat::Binary {
        let cause = "a replay is binary, so it is not written to a terminal; use `replay --format json`";
        return Err(Error::Request(cause.to_owned()));
    }
    Ok(())
}
