//! Reading a JSONL log, ours or another program's.

use serde::Deserialize;

use super::fault::LogFault;
use super::lines::Lines;
use super::record::{GameStart, Record, Records};
use super::{FORMAT_VERSION, Header};
use crate::error::{Error, Result};
use crate::input::{Blocks, is_blank};
use crate::kernel::bounded::StoredInputs;
use crate::kernel::{Misfit, Rules, Stamp, Time};

/// Whether a text starts with a JSON object. A PDN comment starts with a brace too.
pub(crate) fn looks_like_jsonl(head: &str) -> bool {
    let head = head.trim_start_matches(is_blank);
    let key = head.strip_prefix('{').and_then(|rest| rest.trim_start().strip_prefix('"'));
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

/// Any line after the header. Lines and fields that are not known are ignored.
#[derive(Deserialize)]
#[serde(bound = "", expecting = "a JSON object")]
struct JsonLine<R: Rules> {
    game: Option<u64>,
    setup: Option<R::Setup>,
    notes: Option<R::Notes>,
    seq: Option<u64>,
    time: Option<Time>,
    event: Option<R::Event>,
    unplayed: Option<StoredInputs<R::Input>>,
    unfinished: Option<bool>,
    end: Option<End>,
    tabletape: Option<u64>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `games`")]
struct End {
    games: u64,
}

impl<R: Rules> JsonLine<R> {
    fn is_inside_game(&self) -> bool {
        self.event.is_some() || self.unplayed.is_some() || self.unfinished.is_some()
    }

    fn is_outside_game(&self) -> bool {
        self.setup.is_some() || self.end.is_some() || self.tabletape.is_some()
    }
}

pub(crate) struct JsonlReader {
    lines: Lines,
    header: Header,
    promises_end: bool,
    /// The current line cut a game short, and must be read again as what follows that game.
    is_held: bool,
    games_met: u64,
    last_game: u64,
    /// Whether a game has been refused for its place: out of order, or after the log's end.
    pub(crate) has_stray_games: bool,
    /// How many games the `end` line counts, once it has been read.
    pub(crate) declared_games: Option<u64>,
}

impl JsonlReader {
    pub(crate) fn open(file: &str, blocks: Blocks) -> Result<JsonlReader> {
        let mut lines = Lines::new(file, blocks);
        lines.advance()?;
        let preamble: Preamble = lines.parse(None)?;
        match preamble.tabletape {
            None | Some(0) => return Err(lines.error(None, LogFault::NoHeader)),
            Some(version) if version > FORMAT_VERSION.into() => {
                return Err(Error::NewerFormat { file: file.to_owned(), version });
            }
            Some(_) => {}
        }
        let header = lines.parse(None)?;
        Ok(JsonlReader {
            lines,
            header,
            promises_end: preamble.closed,
            is_held: false,
            games_met: 0,
            last_game: 0,
            declared_games: None,
            has_stray_games: false,
        })
    }

    pub(crate) fn header(&self) -> &Header {
        &self.header
    }

    /// The number of the last game whose setup has been read.
    pub(crate) fn last_game(&self) -> u64 {
        self.last_game
    }

    /// The start of the next game, or `None` once the log has ended. After an error, the next call
    /// goes on from the next line.
    pub(crate) fn next_game<R: Rules>(&mut self) -> Result<Option<GameStart<R>>> {
        while let Some(line) = self.next_line::<R>(None)? {
            self.has_stray_games |=
                line.setup.is_some() && (self.declared_games.is_some() || line.game <= Some(self.last_game));
            let fail = |fault: LogFault| Err(self.lines.error(None, fault));
            if line.tabletape.is_some() {
                return fail(LogFault::SecondHeader);
            } else if self.declared_games.is_some() && (line.is_outside_game() || line.event.is_some()) {
                return fail(LogFault::AfterEnd);
            } else if let Some(setup) = line.setup {
                let Some(number) = line.game.filter(|&number| number > self.last_game) else {
                    return fail(LogFault::LowNumber { previous: self.last_game });
                };
                (self.last_game, self.games_met) = (number, self.games_met + 1);
                return Ok(Some(GameStart { number, setup, notes: line.notes.unwrap_or_default() }));
            } else if let Some(End { games }) = line.end {
                self.declared_games = Some(games);
                if games != self.games_met {
                    return fail(LogFault::WrongCount { declared: games, found: self.games_met });
                }
            } else if line.is_inside_game() {
                return fail(LogFault::OutsideGame);
            }
        }
        if std::mem::take(&mut self.promises_end) && self.declared_games.is_none() {
            return Err(self.lines.error(None, LogFault::CutLog));
        }
        Ok(None)
    }

    /// Reads the rest of the game that [`next_game`](JsonlReader::next_game) has started.
    pub(crate) fn records<R: Rules>(&mut self) -> JsonlRecords<'_, R> {
        JsonlRecords { reader: self, unplayed: Vec::new(), has_ended: false }
    }

    fn next_line<R: Rules>(&mut self, game: Option<u64>) -> Result<Option<JsonLine<R>>> {
        if std::mem::take(&mut self.is_held) || self.lines.advance()? {
            self.lines.parse(game).map(Some)
        } else {
            Ok(None)
        }
    }
}

pub(crate) struct JsonlRecords<'a, R: Rules> {
    reader: &'a mut JsonlReader,
    unplayed: Vec<R::Input>,
    has_ended: bool,
}

impl<R: Rules> JsonlRecords<'_, R> {
    fn error(&self, fault: LogFault) -> Error {
        self.reader.lines.error(Some(self.reader.last_game), fault)
    }
}

impl<R: Rules> Records<R> for JsonlRecords<'_, R> {
    fn next_record(&mut self) -> Result<Record<R>> {
        let game = self.reader.last_game;
        while !self.has_ended {
            let line = self.reader.next_line::<R>(Some(game))?;
            self.reader.is_held = line.as_ref().is_some_and(JsonLine::is_outside_game);
            let Some(line) = line.filter(|_| !self.reader.is_held) else {
                return Err(self.error(LogFault::CutGame));
            };
            if line.is_inside_game() && line.game != Some(game) {
                return Err(self.error(LogFault::OtherGame { expected: game }));
            }
            if line.unfinished == Some(true) {
                return Ok(Record::End { unplayed: Vec::new() });
            }
            if let Some(StoredInputs(unplayed)) = line.unplayed {
                self.unplayed = unplayed;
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
