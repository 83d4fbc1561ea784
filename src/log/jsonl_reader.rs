//! Reading a JSONL log, ours or another program's.

use serde::Deserialize;

use super::fault::LogFault;
use super::json_line::{End, LineOf, OldLine};
use super::lines::Lines;
use super::record::{GameStart, Record, Records};
use super::upgrader::Upgrader;
use super::{FORMAT_VERSION, Header};
use crate::kernel::{Misfit, Rules, Stamp};
use crate::text::error::{Error, Result};
use crate::text::words::clipped;
use crate::text::{Blocks, is_blank};

/// Whether a text starts with a JSON object. A PDN comment starts with a brace too.
pub(crate) fn looks_like_jsonl(head: &str) -> bool {
    let head = head.trim_start_matches(is_blank);
    // A JSON array of a log's lines counts too, so that it is refused as a log and not misread as PDN.
    let list = head.strip_prefix('[').map(str::trim_start).filter(|first| first.starts_with('{'));
    let key = list.unwrap_or(head).strip_prefix('{').and_then(|rest| rest.trim_start().strip_prefix('"'));
    let is_cut_header = "{\"tabletape\":".starts_with(head.trim_end()) && !head.is_empty();
    is_cut_header
        || key.and_then(|key| key.split_once('"')).is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}

#[derive(Deserialize)]
struct Preamble {
    tabletape: Option<u64>,
    #[serde(default)]
    closed: bool,
}

pub(crate) struct JsonlReader {
    lines: Lines,
    header: Header,
    promises_end: bool,
    /// Whether the current line is to be read again.
    is_held: bool,
    /// How many games of the log have started. A piece that was split off counts only its own.
    pub(crate) games_met: u64,
    last_game: u64,
    /// Games that start on this line or later belong to the next piece.
    piece_end: u64,
    is_split_off: bool,
    /// Whether the last line that meant anything was the `end` line.
    is_closed: bool,
    /// Whether another log follows this one in the file.
    pub(crate) has_second_header: bool,
    /// How many games the `end` line counts, once it has been read.
    pub(crate) declared_games: Option<u64>,
}

impl JsonlReader {
    pub(crate) fn open(file: &str, blocks: Blocks) -> Result<JsonlReader> {
        let mut lines = Lines::new(file, blocks);
        lines.advance()?;
        if lines.line().starts_with('[') || lines.line() == "{" {
            let spread_out = lines.error(None, LogFault::NotLines);
            if lines.line() != "{" || lines.advance()? {
                return Err(spread_out);
            }
        }
        let preamble: Preamble = lines.parse(None)?;
        match preamble.tabletape {
            None | Some(0) => return Err(lines.error(None, LogFault::NoHeader)),
            Some(version) if version > FORMAT_VERSION.into() => {
                return Err(Error::NewerFormat { file: file.to_owned(), version });
            }
            Some(_) => {}
        }
        let header = Header { layout: None, ..lines.parse(None)? };
        if let Some(seat) = &header.seen_by {
            return Err(Error::Request(format!(
                "{file} holds only what the seat {} saw, and this needs the whole game; give the log that it was made from",
                clipped(seat, 40)
            )));
        }
        Ok(JsonlReader {
            lines,
            header,
            promises_end: preamble.closed,
            is_held: false,
            games_met: 0,
            last_game: 0,
            piece_end: u64::MAX,
            is_split_off: false,
            declared_games: None,
            is_closed: false,
            has_second_header: false,
        })
    }

    pub(crate) fn header(&self) -> &Header {
        &self.header
    }

    /// The number of the last game whose setup has been read.
    pub(crate) fn last_game(&self) -> u64 {
        self.last_game
    }

    /// The number of the line that was read last.
    pub(crate) fn line(&self) -> u64 {
        self.lines.number()
    }

    /// Takes away the next few games, for another thread to read. Call it between games.
    ///
    /// The piece ends with the start of the game after it, so that it finds whatever is out of order
    /// there. If there is no such piece, as in a long game, the next piece is read in place.
    pub(crate) fn split_off<R: Rules>(&mut self, is_upgraded: bool) -> Option<JsonlReader> {
        let starts = if is_upgraded { OldLine::game_started_by } else { LineOf::<R>::game_started_by };
        let Some((lines, next_game)) = self.lines.split_off("\"setup\"", starts) else {
            // The next line is always in this piece, even as a last line without its line break.
            self.piece_end = self.lines.last_in_hand().max(self.lines.next_number() + 1);
            return None;
        };
        let (header, piece_end) = (self.header.clone(), self.lines.next_number());
        let piece = JsonlReader { lines, header, piece_end, games_met: 0, is_split_off: true, ..*self };
        self.last_game = next_game - 1;
        Some(piece)
    }

    /// If the game that has just started belongs to the next piece, leaves it unread.
    pub(crate) fn ends_piece(&mut self) -> bool {
        let is_past = self.lines.number() >= self.piece_end;
        if is_past {
            self.lines.step_back();
            (self.last_game, self.games_met) = (self.last_game - 1, self.games_met - 1);
        }
        is_past
    }

    /// Reads the games, with `upgrader` if they are of an older version of the rules.
    pub(crate) fn records<R: Rules>(&mut self, upgrader: Option<Upgrader<R>>) -> JsonlRecords<'_, R> {
        JsonlRecords { reader: self, upgrader, unplayed: Vec::new(), has_ended: false }
    }
}

pub(crate) struct JsonlRecords<'a, R: Rules> {
    pub(crate) reader: &'a mut JsonlReader,
    upgrader: Option<Upgrader<R>>,
    unplayed: Vec<R::Input>,
    has_ended: bool,
}

impl<R: Rules> JsonlRecords<'_, R> {
    /// The start of the next game, or `None` once the log has ended.
    ///
    /// Recovery calls this again after an error. Reading then goes on from the next line, or from a
    /// setup that was refused only for its place: one wrong number must not cost the games after it.
    pub(crate) fn next_game(&mut self) -> Result<Option<GameStart<R>>> {
        while let Some(mut line) = self.next_line(None)? {
            let reader = &mut *self.reader;
            let fault = if line.tabletape.is_some() {
                reader.has_second_header = true;
                LogFault::SecondHeader
            } else if reader.is_closed && (line.is_outside_game() || line.event.is_some()) {
                (reader.is_held, reader.is_closed) = (true, false);
                LogFault::AfterEnd
            } else if let Some(setup) = line.take_setup() {
                if let Some(number) = line.game.filter(|&number| number > reader.last_game) {
                    (reader.last_game, reader.games_met) = (number, reader.games_met + 1);
                    (self.unplayed, self.has_ended) = (Vec::new(), false);
                    return Ok(Some(GameStart {
                        number,
                        setup,
                        notes: line.notes.map(|notes| *notes).unwrap_or_default(),
                    }));
                }
                reader.is_held = line.game > Some(0);
                LogFault::LowNumber { previous: std::mem::take(&mut reader.last_game) }
            } else if let Some(&End { games }) = line.end.as_deref() {
                (reader.declared_games, reader.is_closed) = (Some(games), true);
                // In a piece that was split off, a game follows this line and is refused, so the count is not
                // checked.
                if games == reader.games_met || reader.is_split_off {
                    continue;
                }
                LogFault::WrongCount { declared: games, found: reader.games_met }
            } else if line.is_inside_game() {
                LogFault::OutsideGame
            } else {
                continue;
            };
            return Err(reader.lines.error(None, fault));
        }
        if std::mem::take(&mut self.reader.promises_end) && self.reader.declared_games.is_none() {
            return Err(self.reader.lines.error(None, LogFault::CutLog));
        }
        Ok(None)
    }

    /// Whether any line follows the one that was read last.
    pub(crate) fn goes_on(&mut self) -> Result<bool> {
        self.reader.is_held = self.advance()?;
        Ok(self.reader.is_held)
    }

    fn next_line(&mut self, game: Option<u64>) -> Result<Option<LineOf<R>>> {
        self.advance()?.then(|| self.parse_line(game)).transpose()
    }

    #[inline]
    fn advance(&mut self) -> Result<bool> {
        Ok(std::mem::take(&mut self.reader.is_held) || self.reader.lines.advance()?)
    }

    fn parse_line(&mut self, game: Option<u64>) -> Result<LineOf<R>> {
        let lines = &self.reader.lines;
        Ok(match &mut self.upgrader {
            None => lines.parse::<LineOf<R>>(game)?.accepting_null_setup(),
            Some(upgrader) => {
                let old = lines.parse::<OldLine>(game)?.accepting_null_setup();
                old.upgraded(upgrader).map_err(|cause| lines.error(game, LogFault::BadValue(cause)))?
            }
        })
    }

    fn error(&self, fault: LogFault) -> Error {
        self.reader.lines.error(Some(self.reader.last_game), fault)
    }
}

impl<R: Rules> Records<R> for JsonlRecords<'_, R> {
    fn next_record(&mut self) -> Result<Record<R>> {
        let game = self.reader.last_game;
        while !self.has_ended {
            if !self.advance()? {
                return Err(self.error(LogFault::CutGame));
            }
            let line = self.parse_line(Some(game))?;
            if line.is_outside_game() {
                self.reader.is_held = true;
                return Err(self.error(LogFault::CutGame));
            }
            if line.is_inside_game() && line.game != Some(game) {
                return Err(self.error(LogFault::OtherGame { expected: game }));
            }
            if line.unfinished == Some(true) {
                return Ok(Record::End { unplayed: std::mem::take(&mut self.unplayed) });
            }
            if let Some(unplayed) = line.unplayed {
                self.unplayed = unplayed.0;
            }
            if let Some(event) = line.event {
                let (seq, time) = line.seq.zip(line.time).ok_or_else(|| self.error(LogFault::NoStamp))?;
                self.has_ended = R::is_end(&event);
                return Ok(Record::Event(Stamp { seq, time }, event));
            }
        }
        Ok(Record::End { unplayed: std::mem::take(&mut self.unplayed) })
    }

    fn impossible_event(&self, seq: u64, misfit: Misfit) -> Error {
        self.error(LogFault::ImpossibleEvent { seq, misfit })
    }
}
