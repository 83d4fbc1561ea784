//! What is wrong with an input, and where.

use std::fmt;

use serde::Serialize;

use super::TextPosition;
use crate::kernel::Rules;
use crate::text::words::printable;

/// What a seat is told instead of a cause.
pub(super) const WITHHELD: &str = "the cause may give a secret away, so it is told only without --as";

/// Something wrong that a [`Notation`](super::Notation) found at an offset of its text.
#[derive(Clone, Debug)]
pub struct Fault(pub(crate) Box<FaultDetails>);

#[derive(Clone, Debug)]
pub(crate) struct FaultDetails {
    pub(crate) offset: usize,
    pub(crate) code: &'static str,
    pub(crate) message: String,
    pub(crate) ply: Option<u64>,
    pub(crate) title: Option<String>,
    /// The name of other rules that could read the game, if these do not support it.
    pub(crate) other_rules: Option<&'static str>,
}

impl Fault {
    /// A fault at a [`Scanner::offset`](super::Scanner::offset). Scripts match on `code`, such as
    /// `bad_card`, so keep it stable.
    #[cold]
    pub fn new(offset: usize, code: &'static str, message: impl fmt::Display) -> Fault {
        Fault(Box::new(FaultDetails {
            offset,
            code,
            message: message.to_string(),
            ply: None,
            title: None,
            other_rules: None,
        }))
    }

    /// Says that an unsupported game belongs to the rules `name`, which [import](crate::Rules::import) these
    /// rules. The command line then reads the whole file under the rules `name`.
    #[must_use]
    pub fn for_rules(mut self, name: &'static str) -> Fault {
        self.0.other_rules = Some(name);
        self
    }

    /// Names the ply that the fault is in.
    #[must_use]
    pub fn at_ply(mut self, ply: u64) -> Fault {
        self.0.ply = Some(ply);
        self
    }

    /// Names the game that the fault is in, for example by its players.
    #[must_use]
    pub fn in_game(mut self, title: Option<String>) -> Fault {
        self.0.title = title;
        self
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Severity {
    /// An assumption that was made about the file as a whole.
    Note,
    Warning,
    Illegal,
    Malformed,
    Unsupported,
}

impl Severity {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Severity::Note => "note",
            Severity::Warning => "warning",
            Severity::Illegal => "illegal",
            Severity::Malformed => "malformed",
            Severity::Unsupported => "unsupported",
        }
    }
}

/// A fault with its file, line and column. It displays as a message for the user.
#[derive(Clone, Debug)]
pub struct Problem {
    pub(crate) severity: Severity,
    pub(crate) code: &'static str,
    pub(crate) cause: String,
    /// What the user can do about it.
    pub(crate) advice: Option<&'static str>,
    /// Whether the input is well formed, and only the rules or their types refuse it.
    pub(crate) is_against_rules: bool,
    pub(crate) file: String,
    pub(crate) position: Option<TextPosition>,
    pub(crate) excerpt: Option<Excerpt>,
    pub(crate) game: Option<u64>,
    pub(crate) title: Option<String>,
    pub(crate) ply: Option<u64>,
    /// The name of other rules that could read the game, if these do not support it.
    pub(crate) other_rules: Option<&'static str>,
}

impl Problem {
    pub(crate) fn new(severity: Severity, file: &str, fault: Fault) -> Problem {
        let FaultDetails { code, message, ply, title, other_rules, .. } = *fault.0;
        Problem {
            severity,
            code,
            cause: message,
            advice: None,
            is_against_rules: false,
            file: file.to_owned(),
            position: None,
            excerpt: None,
            game: None,
            title,
            ply,
            other_rules,
        }
    }

    /// The stable name of this kind of problem, such as `bad_card`.
    pub fn code(&self) -> &str {
        self.code
    }

    /// The line, from 1, if the input is text.
    pub fn line(&self) -> Option<u64> {
        self.position.map(|position| position.line)
    }

    /// The column in characters, from 1, if the input is text.
    pub fn column(&self) -> Option<u64> {
        self.position.map(|position| position.column)
    }

    /// The number of the game that it is in, from 1, unless it is about the whole input.
    pub fn game(&self) -> Option<u64> {
        self.game
    }

    /// The problem as it may be told to one seat. Under rules with secrets, that is only its code and line.
    pub(crate) fn for_seat<R: Rules>(self) -> Problem {
        let is_about_file = self.game.is_none() && !self.is_failure();
        if R::SECRETS.is_some() && !is_about_file { self.without_content() } else { self }
    }

    pub(crate) fn without_content(self) -> Problem {
        Problem {
            cause: format!("{}; {WITHHELD}", self.code.replace('_', " ")),
            position: self.position.map(|position| TextPosition { column: 1, ..position }),
            excerpt: None,
            title: None,
            ..self
        }
    }

    /// Whether a game could not be read or is illegal. Any other problem is only a warning or a note.
    pub fn is_failure(&self) -> bool {
        !matches!(self.severity, Severity::Note | Severity::Warning)
    }

    /// The cause, and any advice. It may hold control characters.
    pub fn message(&self) -> String {
        self.advice.map_or_else(|| self.cause.clone(), |advice| format!("{}; {advice}", self.cause))
    }

    /// The problem on one line, as in `file:line:column: game 3: cause`.
    pub(crate) fn headline(&self) -> String {
        format!("{}: {}", self.place(), self.sentence())
    }

    /// Where the problem is, as `file:line:column`, or just the file if the input is not text.
    pub(crate) fn place(&self) -> String {
        let file = printable(&self.file);
        match self.position {
            Some(TextPosition { line, column }) => format!("{file}:{line}:{column}"),
            None => file.into_owned(),
        }
    }

    /// The problem without its place, as in `game 3 (Wyllie - Martins), ply 7: cause`.
    pub(crate) fn sentence(&self) -> String {
        let game = self.game.map(|game| format!("game {game}")).unwrap_or_default();
        let title = self.title.as_ref().map(|title| format!(" ({})", printable(title))).unwrap_or_default();
        let ply = self.ply.map(|ply| format!(", ply {ply}")).unwrap_or_default();
        let message = printable(&self.message()).into_owned();
        if self.game.is_some() { format!("{game}{title}{ply}: {message}") } else { message }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.headline())?;
        if let (Some(position), Some(excerpt)) = (self.position, &self.excerpt) {
            let line = position.line.to_string();
            write!(formatter, "\n  {line} | {}", excerpt.text)?;
            write!(
                formatter,
                "\n  {:gutter$} | {:caret$}^",
                "",
                "",
                gutter = line.len(),
                caret = excerpt.caret
            )?;
        }
        Ok(())
    }
}

/// The part of a line around a fault, safe to print.
#[derive(Clone, Debug)]
pub(crate) struct Excerpt {
    text: String,
    caret: usize,
}

impl Excerpt {
    const REACH: usize = 80;

    pub(crate) fn around(text: &str, offset: usize) -> Excerpt {
        let (before, after) = text.split_at_checked(offset).unwrap_or((text, ""));
        let on_line = |character: &char| *character != '\n';
        let mut left: Vec<char> = before.chars().rev().take_while(on_line).take(Self::REACH + 1).collect();
        let mut right: Vec<char> = after.chars().take_while(on_line).take(Self::REACH + 1).collect();
        for side in [&mut left, &mut right] {
            if let Some(outermost) = side.get_mut(Self::REACH) {
                *outermost = '…';
            }
        }
        let left = printable(&left.iter().rev().collect::<String>()).into_owned();
        let text = format!("{left}{}", printable(&String::from_iter(right)));
        Excerpt { caret: left.chars().count(), text: text.trim_end().to_owned() }
    }
}
