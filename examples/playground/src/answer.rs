//! What the page may ask, and the call of the library that answers it. `page/engine.js` has the same types.

use serde::Deserialize;
use serde_json::{Value, json};
use tabletape::games::draughts::Variant;
use tabletape::games::{BuiltIn, Checkers, Draughts, Pile, Speed};
use tabletape::{LogFormat, Notated, Rules, Tabletop, Tape, Target};

use crate::overview;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case")]
enum Request {
    /// The rules and the variants to choose from.
    Choices,
    #[serde(untagged)]
    About {
        reading: Reading,
        #[serde(flatten)]
        question: Question,
    },
}

/// How to read the input. What is `None` is guessed.
#[derive(Deserialize)]
struct Reading {
    name: String,
    rules: Option<String>,
    variant: Option<String>,
    encoding: Option<String>,
}

/// Each of the `changes` is a setting, as in `left-ms=600`.
#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case")]
enum Question {
    Overview { changes: Vec<String> },
    Page { game: u64, changes: Vec<String> },
    Story { game: u64, changes: Vec<String> },
    Download { format: Download, changes: Vec<String> },
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Download {
    Replay,
    Scenario,
    Pdn,
}

pub(crate) struct Answer {
    /// One line of JSON.
    pub(crate) facts: String,
    pub(crate) file: Vec<u8>,
}

impl From<Value> for Answer {
    fn from(facts: Value) -> Answer {
        Answer { facts: facts.to_string(), file: Vec::new() }
    }
}

impl From<String> for Answer {
    fn from(text: String) -> Answer {
        Answer { facts: "{}".to_owned(), file: text.into_bytes() }
    }
}

pub(crate) fn answer(request: &[u8], bytes: &[u8]) -> Result<Answer> {
    let Request::About { reading, question } = serde_json::from_slice(request)? else {
        return Ok(choices().into());
    };
    let input = Input { reading: &reading, bytes };
    let rules = match &reading.rules {
        Some(name) => name,
        None => tabletape::guess_rules::<BuiltIn>(&mut input.tape(&[])?)?,
    };
    match rules {
        Checkers::NAME => input.answer::<Checkers>(question),
        Draughts::NAME => input.answer::<Draughts>(question),
        Pile::NAME => input.answer::<Pile>(question),
        Speed::NAME => input.answer::<Speed>(question),
        _ => Err(format!("there are no rules named `{rules}`").into()),
    }
}

fn choices() -> Value {
    fn rules<R: Notated>(example: &str) -> Value {
        json!({ "name": R::NAME, "help": R::HELP, "example": example })
    }
    json!({
        "rules": [
            rules::<Speed>(include_str!("../../deal.in")),
            rules::<Checkers>(include_str!("../../club.pdn")),
            rules::<Draughts>(Draughts::EXAMPLE),
            rules::<Pile>(Pile::EXAMPLE),
        ],
        "variants": Variant::all().map(Variant::name).collect::<Vec<_>>(),
    })
}

struct Input<'a> {
    reading: &'a Reading,
    bytes: &'a [u8],
}

impl Input<'_> {
    fn answer<R: Tabletop>(&self, question: Question) -> Result<Answer> {
        Ok(match question {
            Question::Overview { changes } => {
                let tape = self.tape(&changes)?;
                let is_stored = tape.rules().is_some() && changes.is_empty();
                let log = is_stored.then(|| self.tape(&[])).transpose()?;
                Answer { facts: overview::facts::<R>(tape, log)?, file: Vec::new() }
            }
            Question::Page { game, changes } if changes.is_empty() => {
                tabletape::page::<R>(self.tape(&[])?, Some(game))?.into()
            }
            Question::Page { game, changes } => {
                tabletape::page_of_two::<R>(self.tape(&[])?, self.tape(&changes)?, Some(game))?.into()
            }
            Question::Story { game, changes } => {
                tabletape::story::<R>(self.tape(&changes)?, Some(game))?.into()
            }
            Question::Download { format, changes } => {
                let target = match format {
                    Download::Replay => Target::Log(LogFormat::Binary),
                    Download::Scenario => Target::Scenario,
                    Download::Pdn => Target::Archive,
                };
                let made = tabletape::convert::<R>(self.tape(&changes)?, target)?;
                Answer {
                    facts: json!({ "extension": made.extension, "leftOut": made.left_out }).to_string(),
                    file: made.bytes,
                }
            }
        })
    }

    /// The input as it is, or else played again with these changes.
    fn tape(&self, changes: &[String]) -> Result<Tape> {
        let Reading { name, variant, encoding, .. } = self.reading;
        let variant = variant.as_deref().map(str::parse).transpose()?.map(Variant::name);
        let open = |name: &str| Tape::from_bytes_as(name, self.bytes, encoding.as_deref(), variant);
        Ok(if changes.is_empty() { open(name)? } else { open("changed")?.rerun_changing(changes)? })
    }
}
