//! Writing encoded games as a JSONL log.

use std::io::{self, Write};

use super::{FORMAT_VERSION, Header};

pub(super) struct JsonlWriter<W> {
    out: W,
    games: u64,
    /// `{"game":N,`. The encoder leaves it out of each line, because only the writer knows the new numbers.
    prefix: String,
    at_line_start: bool,
    lines: Vec<u8>,
}

impl<W: Write> JsonlWriter<W> {
    pub(super) fn new(mut out: W, header: &Header) -> io::Result<JsonlWriter<W>> {
        let mut line = serde_json::json!({
            "tabletape": FORMAT_VERSION,
            "rules": header.rules,
            "rules_version": header.rules_version,
            "settings": header.settings,
            "closed": true,
        });
        if header.live {
            line["live"] = true.into();
        }
        writeln!(out, "{line}")?;
        Ok(JsonlWriter { out, games: 0, prefix: String::new(), at_line_start: true, lines: Vec::new() })
    }

    /// Starts a game, numbered in sequence unless it keeps a number of its own.
    pub(super) fn begin_game(&mut self, number: Option<u64>) {
        self.games += 1;
        self.prefix = format!("{{\"game\":{},", number.unwrap_or(self.games));
    }

    pub(super) fn write(&mut self, mut bytes: &[u8]) -> io::Result<()> {
        self.lines.clear();
        while !bytes.is_empty() {
            if self.at_line_start {
                self.lines.extend_from_slice(self.prefix.as_bytes());
            }
            let end = memchr::memchr(b'\n', bytes);
            let (line, rest) = bytes.split_at(end.map_or(bytes.len(), |end| end + 1));
            self.lines.extend_from_slice(line);
            (bytes, self.at_line_start) = (rest, end.is_some());
        }
        self.out.write_all(&self.lines)
    }

    pub(super) fn finish(&mut self) -> io::Result<()> {
        writeln!(self.out, "{{\"end\":{{\"games\":{}}}}}", self.games)
    }
}
