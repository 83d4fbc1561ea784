//! Writing encoded games as a JSONL log.

use std::io::{self, Write};

use super::{FORMAT_VERSION, Header};

pub(super) struct JsonlWriter<W> {
    out: W,
    games: u64,
    /// What each line of the open game starts with. Its game number may differ from the encoder's.
    line_start: String,
    /// The start of a line whose end has not arrived.
    cut_line: Vec<u8>,
    renumbered: Vec<u8>,
}

pub(super) fn line_start(game: u64) -> String {
    format!("{{\"game\":{game},")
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
        for (key, _) in
            [("live", header.live), ("scenario", header.scenario)].iter().filter(|(_, is_set)| *is_set)
        {
            line[key] = true.into();
        }
        if let Some(seat) = &header.seen_by {
            line["seen_by"] = seat.as_str().into();
        }
        writeln!(out, "{line}")?;
        Ok(JsonlWriter {
            out,
            games: 0,
            line_start: String::new(),
            cut_line: Vec::new(),
            renumbered: Vec::new(),
        })
    }

    /// Starts a game, numbered in sequence unless it keeps a number of its own.
    pub(super) fn begin_game(&mut self, number: Option<u64>) {
        self.games += 1;
        self.line_start = line_start(number.unwrap_or(self.games));
    }

    pub(super) fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        let (lines, rest) = bytes.split_at(memchr::memrchr(b'\n', bytes).map_or(0, |end| end + 1));
        if !lines.is_empty() {
            match std::mem::take(&mut self.cut_line) {
                start if start.is_empty() => self.write_lines(lines)?,
                start => self.write_lines(&[&start, lines].concat())?,
            }
        }
        self.cut_line.extend_from_slice(rest);
        Ok(())
    }

    fn write_lines(&mut self, lines: &[u8]) -> io::Result<()> {
        if lines.starts_with(self.line_start.as_bytes()) {
            return self.out.write_all(lines);
        }
        // All lines of a game start with the same number, so the first shows how much to replace in each.
        let (old_start, mut start) = (memchr::memchr(b',', lines).map_or(0, |comma| comma + 1), 0);
        self.renumbered.clear();
        for end in memchr::memchr_iter(b'\n', lines) {
            self.renumbered.extend_from_slice(self.line_start.as_bytes());
            self.renumbered.extend_from_slice(&lines[start + old_start..=end]);
            start = end + 1;
        }
        self.out.write_all(&self.renumbered)
    }

    pub(super) fn finish(&mut self) -> io::Result<()> {
        writeln!(self.out, "{{\"end\":{{\"games\":{}}}}}", self.games)
    }
}
