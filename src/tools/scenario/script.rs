//! A scenario's text, and what its `# set:` and `# expect:` lines ask for.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use crate::batch::{Reading, Source};
use crate::kernel::Rules;
use crate::log::files::{ANSWERS, is_named_like_log, with_each_packing, without_packing};
use crate::text::error::Result;
use crate::text::words::{clipped, path_name};
use crate::text::{Encoding, SetLines, comment_in, key_and_value, read_text};

/// The most that a scenario, an expected output or a snapshot may hold.
pub(super) const MOST_BYTES: usize = 64 << 20;

pub(crate) struct Scenario {
    name: String,
    games: Games,
    /// Whether a log is to be compared with its own events, for want of a snapshot.
    pub(super) lacks_snapshot: bool,
    /// The settings of its `set` lines, each with the number of its line.
    assignments: SetLines,
    pub(super) expectations: Vec<Expectation>,
    pub(super) warnings: Vec<String>,
}

enum Games {
    /// The text with its `set` and `expect` lines left blank, since not every notation has comments.
    Text(String),
    Log(PathBuf),
}

/// What the verdicts must be.
pub(super) struct Expectation {
    /// Where the expectation comes from, for messages: a file of answers or the `expect:` lines.
    pub(super) origin: String,
    pub(super) verdicts: String,
}

impl Scenario {
    pub(super) fn open(path: &Path, encoding: Option<&'static Encoding>) -> Result<Scenario> {
        let name = path_name(path);
        let mut scenario = if is_named_like_log(path) || Source::is_log(path) {
            Scenario { games: Games::Log(path.to_owned()), ..Scenario::parse(&name, "")? }
        } else {
            let (text, habits) = read_text(path, encoding, MOST_BYTES)?;
            let mut scenario = Scenario::parse(&name, &text)?;
            scenario.warnings.extend(habits.note().map(|note| format!("{name}: {note}")));
            scenario
        };
        for answer in answers_of(path) {
            let (verdicts, _) = read_text(&answer, encoding, MOST_BYTES)?;
            scenario.expectations.push(Expectation { origin: path_name(&answer), verdicts });
        }
        Ok(scenario)
    }

    pub(crate) fn parse(name: &str, whole: &str) -> Result<Scenario> {
        let (mut text, mut expected) = (String::new(), String::new());
        let (mut assignments, mut warnings) = (SetLines::default(), Vec::new());
        for (number, line) in (1..).zip(whole.split_inclusive('\n')) {
            let (key, value) = key_and_value(line).unwrap_or_default();
            match key.as_str() {
                "expect" => expected.extend([value, "\n"]),
                "set" => assignments.add(name, number, value)?,
                _ => {
                    if is_near_directive(line) {
                        warnings.push(format!(
                            "{name}:{number}: `{}` is only a comment; a line acts if it starts with `set:` or `expect:`",
                            clipped(line.trim(), 40)
                        ));
                    }
                    text.push_str(line);
                    continue;
                }
            }
            text.push('\n');
        }
        let expectation = Expectation { origin: "its `expect:` lines".to_owned(), verdicts: expected };
        let expectations = Some(expectation).filter(|own| !own.verdicts.is_empty()).into_iter().collect();
        Ok(Scenario {
            name: name.to_owned(),
            games: Games::Text(text),
            lacks_snapshot: false,
            assignments,
            expectations,
            warnings,
        })
    }

    pub(crate) fn source(&self) -> Result<Source> {
        self.source_in(None)
    }

    /// Opens the scenario's games, taking `variant` for those that do not name one.
    pub(crate) fn source_in(&self, variant: Option<&'static str>) -> Result<Source> {
        match &self.games {
            Games::Text(text) => Source::from_reader(
                &self.name,
                Cursor::new(text.clone()),
                Reading { variant, encoding: None },
            ),
            Games::Log(path) => Source::open(path),
        }
    }

    /// The settings that `source` states, as changed by the `set` lines.
    pub(super) fn settings<R: Rules>(&self, source: &Source) -> Result<R::Settings> {
        self.assignments.applied_to::<R>(source.stated_settings::<R>()?, &self.name)
    }
}

/// The files with the verdicts that a scenario must give.
pub(super) fn answers_of(scenario: &Path) -> impl Iterator<Item = PathBuf> {
    ANSWERS.into_iter().filter_map(move |plain| {
        let spellings = with_each_packing(plain).into_iter().chain([plain.to_uppercase()]);
        let mut answers = spellings.map(|extension| without_packing(scenario).with_extension(extension));
        answers.find(|answer| answer.symlink_metadata().is_ok())
    })
}

/// Whether a comment looks like a mistyped `set:` or `expect:`, which would then silently check nothing.
fn is_near_directive(line: &str) -> bool {
    let comment = comment_in(line).unwrap_or_default().trim_start().to_lowercase();
    let word = comment.split(|character: char| !character.is_alphabetic()).next().unwrap_or_default();
    let is_misspelled = word.len() == 6
        && comment[word.len()..].starts_with(':')
        && "expect".chars().all(|letter| word.contains(letter));
    word.starts_with("expect") || is_misspelled || word.starts_with("set") && comment.contains('=')
}
