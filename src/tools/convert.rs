//! Writing the games of a tape in another format, in memory.

use crate::batch::tape::Tape;
use crate::batch::{Format, Options, Source};
use crate::log::{Encoder, LogFormat, LogWriter, WriterOptions};
use crate::text::error::{Error, Result};
use crate::text::{Notated, Notation, Problem, set_lines};
use crate::tools::report::Exporter;
use crate::traits::Narrate;

/// What [`convert`] writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// A log, as `record` writes it.
    Log(LogFormat),
    /// The rules' [archive format](Notated::ARCHIVE), which for checkers and draughts is PDN 3.0.
    Archive,
    /// A scenario for `test`: the games, their settings and their verdicts. Contest text stays that, and
    /// anything else goes into the archive format if the rules have one, since it keeps tags and comments.
    Scenario,
}

/// What [`convert`] made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Converted {
    /// The whole file.
    pub bytes: Vec<u8>,
    /// How its name should end: `replay`, `jsonl`, `pdn` or `in`.
    pub extension: &'static str,
    /// A line for each game that could not be read or written, with its cause.
    pub left_out: Vec<String>,
}

/// Writes the games of a tape in another format, and leaves out those that `--skip-unreadable` would. It is an
/// error if the tape cannot be read to its end, or if the rules lack the format.
pub fn convert<R: Narrate + Notated>(tape: Tape, target: Target) -> Result<Converted, Error> {
    let lacks = |format: &str| Error::Request(format!("{} has no {format} format", R::NAME));
    let settings = tape.settings::<R>()?;
    let notation = match target {
        Target::Log(format) => return to_log::<R>(tape.0, &settings, format),
        Target::Archive => R::ARCHIVE.ok_or_else(|| lacks("archive"))?,
        Target::Scenario => {
            R::ARCHIVE.filter(|_| tape.0.format::<R>() != Format::Contest).unwrap_or(R::CONTEST)
        }
    };
    if notation.is_absent() {
        return Err(lacks("text"));
    }
    to_text(tape.0, &settings, notation, target == Target::Scenario)
}

fn to_log<R: Notated>(source: Source, settings: &R::Settings, format: LogFormat) -> Result<Converted> {
    let (mut bytes, mut left_out, failed) = (Vec::new(), Vec::new(), Error::io("the log"));
    let header = source.header_for_copy::<R>(settings)?;
    let mut writer = LogWriter::new::<R>(&mut bytes, &header, WriterOptions::new(format)).map_err(&failed)?;
    let new_job = || Encoder::new(format);
    source.run::<R, _>(settings, &Options::default(), new_job, |part| {
        left_out.extend(unreadable(&part.problems));
        writer.write(&part.output).map_err(&failed)
    })?;
    writer.finish().map_err(&failed)?;
    Ok(Converted { bytes, extension: if format == LogFormat::Binary { "replay" } else { "jsonl" }, left_out })
}

fn to_text<R: Narrate + Notated>(
    source: Source,
    settings: &R::Settings,
    notation: &'static dyn Notation<R>,
    is_scenario: bool,
) -> Result<Converted> {
    let (mut text, mut left_out) = (set_lines(notation, settings), Vec::new());
    let new_job = || Exporter::new(notation, is_scenario);
    source.run::<R, _>(settings, &Options::default(), new_job, |part| {
        left_out.extend(unreadable(&part.problems));
        left_out.extend(part.output.refused.iter().map(|(game, cause)| format!("game {game}: {cause}")));
        text.push_str(&part.output.text);
        Ok(())
    })?;
    text.push_str(notation.closing());
    Ok(Converted {
        bytes: text.into_bytes(),
        extension: if notation.is_pdn() { "pdn" } else { "in" },
        left_out,
    })
}

fn unreadable(problems: &[Problem]) -> impl Iterator<Item = String> {
    problems.iter().filter(|problem| problem.is_failure()).map(Problem::sentence)
}
