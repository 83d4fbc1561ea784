//! The lines of a JSONL log, one at a time.

use std::fmt::Display;
use std::ops::Range;

use serde::de::DeserializeOwned;

use crate::error::{Error, Result};
use crate::input::{Blocks, Excerpt, Fault, Problem, Severity, TextPosition, is_blank};

const MAX_LINE: usize = 100 << 20;

pub(super) struct Lines {
    pub(super) file: String,
    blocks: Blocks,
    text: String,
    current: Range<usize>,
    /// Where the line after the current one starts, and its number.
    next: (usize, u64),
    number: u64,
}

impl Lines {
    pub(super) fn new(file: &str, blocks: Blocks) -> Lines {
        let number = blocks.next_line();
        Lines { file: file.to_owned(), blocks, text: String::new(), current: 0..0, next: (0, number), number }
    }

    /// Moves to the next line that is not blank. At the end of the file, stays on the last.
    pub(super) fn advance(&mut self) -> Result<bool> {
        let mut searched = self.next.0;
        loop {
            let end = match memchr::memchr(b'\n', &self.text.as_bytes()[searched..]) {
                Some(distance) => searched + distance,
                None => {
                    let unsearched = self.text.len() - self.next.0;
                    if !self.read_more()? {
                        return Ok(false);
                    }
                    searched = self.next.0 + unsearched;
                    continue;
                }
            };
            let (start, number) = self.next;
            self.next = (end + 1, number + 1);
            searched = end + 1;
            if !self.text[start..end].chars().all(is_blank) {
                (self.current, self.number) = (start..end, number);
                return Ok(true);
            }
        }
    }

    fn read_more(&mut self) -> Result<bool> {
        let Some(block) = self.blocks.next(|text| Some(text.len())).map_err(Error::io(&self.file))? else {
            return Ok(false);
        };
        // The current line stays, for an error that the end of the file may bring.
        self.text.drain(self.current.end..self.next.0);
        self.text.drain(..self.current.start);
        self.current = 0..self.current.len();
        self.next.0 = self.current.end;
        if self.text.len() - self.next.0 > MAX_LINE {
            self.blocks.stop();
            (self.current, self.number) = (0..0, self.next.1);
            return Err(self.error(
                None,
                "too_long",
                format_args!("the line is past the limit of {} MiB", MAX_LINE >> 20),
            ));
        }
        self.text.push_str(&block.text);
        if block.is_last {
            self.text.push('\n');
        }
        Ok(true)
    }

    pub(super) fn parse<T: DeserializeOwned>(&self, game: Option<u64>) -> Result<T> {
        serde_json::from_str(self.line()).map_err(|cause| {
            let text = cause.to_string();
            let (code, message) = match cause.is_eof() {
                true => ("cut_short", "the line is cut short"),
                false => {
                    ("bad_json", text.rsplit_once(" at line ").map_or(&text[..], |(message, _)| message))
                }
            };
            let offset =
                (0..cause.column()).rfind(|&offset| self.line().is_char_boundary(offset)).unwrap_or(0);
            self.error_at(offset, game, code, crate::words::clipped(message, 300))
        })
    }

    pub(super) fn error(&self, game: Option<u64>, code: &'static str, message: impl Display) -> Error {
        self.error_at(0, game, code, message)
    }

    fn error_at(&self, offset: usize, game: Option<u64>, code: &'static str, message: impl Display) -> Error {
        let line = self.line();
        let position = TextPosition { line: self.number, column: 1 }.after(&line[..offset]);
        let problem = Problem::new(Severity::Malformed, &self.file, Fault::new(offset, code, message));
        Problem { position: Some(position), excerpt: Some(Excerpt::around(line, offset)), game, ..problem }
            .into()
    }

    fn line(&self) -> &str {
        self.text[self.current.clone()].trim_matches(is_blank)
    }
}
