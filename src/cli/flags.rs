//! The flags that several commands share, and opening what they name.

use std::fmt::Display;
use std::fs::File;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use super::catalog::{self, Catalog, Fit, RulesName};
use super::output::Output;
use crate::batch::{Options, Reading, Selection, Source};
use crate::games::draughts::Variant;
use crate::log::files::Content;
use crate::text::error::{Error, Result};
use crate::text::settings::Assignment;
use crate::text::words::path_name;
use crate::text::{Bytes, Encoding};

pub(super) const STANDARD_INPUT: &str = "<stdin>";

// The flags that say how inputs are read.
#[derive(clap::Args, Clone, Debug, Default)]
pub(super) struct InputFlags {
    /// The rules, such as checkers, draughts, speed or pile [default: guessed from the content]
    #[arg(long, value_name = "NAME")]
    pub(super) rules: Option<String>,
    /// Only these games of each file, numbered from 1, such as 3 or 1,5,10-20
    #[arg(long, value_name = "LIST")]
    pub(super) game: Option<Selection>,
    /// Change a setting of the rules, such as left-ms=600
    #[arg(long, value_name = "KEY=VALUE")]
    pub(super) set: Vec<Assignment>,
    /// Play a log's games again by today's rules, instead of reading its events
    #[arg(long)]
    pub(super) rerun: bool,
    /// The value of `--as`, which only some commands have.
    #[arg(skip)]
    pub(super) seat: Option<String>,
    #[command(flatten)]
    pub(super) text_flags: TextFlags,
}

// The flags that supply what a text may not state: its variant and its encoding.
#[derive(clap::Args, Clone, Copy, Debug, Default)]
pub(super) struct TextFlags {
    /// The draughts variant of games that name none, such as russian [default: guessed]
    #[arg(long, value_name = "NAME")]
    pub(super) variant: Option<Variant>,
    /// The text's encoding, such as windows-1251 [default: as its BOM says, or else guessed]
    #[arg(long, value_name = "LABEL", value_parser = encoding)]
    pub(super) encoding: Option<&'static Encoding>,
}

pub(super) fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("expected an encoding such as utf-8, windows-1250, windows-1251, koi8-r or cp866")
}

impl TextFlags {
    pub(super) fn reading(self) -> Reading {
        Reading { encoding: self.encoding, variant: self.variant.map(Variant::name) }
    }

    pub(super) fn open(self, path: &Path) -> Result<Source> {
        if is_standard_stream(path) {
            Source::from_reader(STANDARD_INPUT, std::io::stdin(), self.reading())
        } else {
            Source::open_as(path, self.reading())
        }
    }
}

impl InputFlags {
    /// Opens a file, and finds the narrowest rules that all its games belong to.
    pub(super) fn open<C: Catalog>(&self, path: &Path, threads: usize) -> Result<(Source, RulesName)> {
        self.open_to_fit::<C>(path, Fit::Narrowest { threads })
    }

    pub(super) fn open_to_fit<C: Catalog>(&self, path: &Path, fit: Fit) -> Result<(Source, RulesName)> {
        let opened = self.source(path).and_then(|mut source| {
            catalog::of_source::<C>(&mut source, self.rules.as_deref(), fit).map(|rules| (source, rules))
        });
        opened.map_err(|error| if self.seat.is_some() { error.without_content() } else { error })
    }

    pub(super) fn source(&self, path: &Path) -> Result<Source> {
        self.text_flags.open(path).map(|source| if self.rerun { source.rerun(Vec::new()) } else { source })
    }

    pub(super) fn options(&self, threads: usize) -> Options {
        Options {
            threads,
            selection: self.game.clone().unwrap_or_default(),
            seat: self.seat.clone(),
            ..Options::default()
        }
    }
}

// The flag that sends results to a file, for commands that print them by default.
#[derive(clap::Args, Clone, Debug, Default)]
pub(super) struct Destination {
    /// Write here instead of standard output, atomically
    #[arg(short, long, value_name = "PATH")]
    pub(super) output: Option<PathBuf>,
}

impl Destination {
    /// The format that is `asked` for, or else the one that the file's name promises.
    pub(super) fn report_format(&self, asked: Option<ReportFormat>) -> ReportFormat {
        let is_json = self.output.as_deref().and_then(Content::of) == Some(Content::Json);
        asked.unwrap_or(if is_json { ReportFormat::Json } else { ReportFormat::Text })
    }

    /// Opens the output for a report that may be text or JSON.
    pub(super) fn open_report(&self, inputs: &[impl AsRef<Path>], format: ReportFormat) -> Result<Output> {
        let out = Output::open(self.output.as_deref(), inputs, &[Content::Text, Content::Json])?;
        Ok(out.wrapping_if(format == ReportFormat::Text))
    }

    pub(super) fn open_text(&self, inputs: &[impl AsRef<Path>]) -> Result<Output> {
        Output::open(self.output.as_deref(), inputs, &[Content::Text])
    }
}

/// How a report is printed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum ReportFormat {
    #[default]
    Text,
    Json,
}

pub(super) fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

pub(super) fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) =
        text.split_once('=').filter(|(name, _)| !name.trim().is_empty()).ok_or("expected NAME=VALUE")?;
    Ok((name.trim().to_owned(), value.to_owned()))
}

/// The parser of a whole number in `range`. clap's own would name Rust's types in its errors.
pub(super) fn whole_number<T>(range: RangeInclusive<T>) -> impl Fn(&str) -> Result<T, String> + Clone
where
    T: Copy + Display + FromStr + PartialOrd,
{
    move |text| {
        let (least, most) = (range.start(), range.end());
        text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            // An upper limit in the billions is only the type's, so it is named only after a long input.
            match most.to_string().len() >= 10 && text.len() < 10 {
                true => format!("expected a whole number from {least} up"),
                false => format!("expected a whole number from {least} to {most}"),
            }
        })
    }
}

// The flag of every command that shrinks a game.
#[derive(clap::Args)]
pub(super) struct Shrinking {
    /// How long shrinking may take
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = some_seconds)]
    pub(super) shrink_time: Duration,
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    // A time is at most a year, so that sums of times cannot overflow.
    let seconds = text.trim().parse().ok().filter(|seconds| (0.0..=3.2e7).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds up to a year, such as 2 or 0.5")
}

pub(super) fn some_seconds(text: &str) -> Result<Duration, &'static str> {
    Some(seconds(text)?).filter(|time| !time.is_zero()).ok_or("expected more than 0 seconds")
}

/// The bytes of a file, or of standard input.
pub(super) fn open_bytes(path: &Path) -> Result<Bytes> {
    Ok(match is_standard_stream(path) {
        true => Box::new(std::io::stdin()),
        false => Box::new(File::open(path).map_err(Error::io(&path_name(path)))?),
    })
}

/// An input's name, for messages.
pub(super) fn input_name(path: &Path) -> String {
    if is_standard_stream(path) { STANDARD_INPUT.to_owned() } else { path_name(path) }
}
