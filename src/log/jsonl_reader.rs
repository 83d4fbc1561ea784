//! Reading a JSONL log, ours or another program's.

use serde::Deserialize;

use super::lines::Lines;
use super::{FORMAT_VERSION, Header};
use crate::batch::{Job, Outlet, Plain, Selection};
use crate::error::{Error, Result};
use crate::input::{Blocks, is_blank};
use crate::kernel::bounded::StoredInputs;
use crate::kernel::{Ending, Heading, Misfit, Playback, Rules, Time};
use crate::words::count;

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
struct Line<R: Rules> {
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

impl<R: Rules> Line<R> {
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
    /// The current line belongs to what comes after the last game, and is still to be handled.
    is_held: bool,
    games_met: u64,
    last_game: u64,
    /// Whether any game has been in the selection.
    pub(crate) has_played: bool,
    /// Whether a game has been refused for its place: out of order, or after the log's end.
    pub(super) has_stray_games: bool,
    /// How many games the `end` line counts, once it has been read.
    pub(super) declared_games: Option<u64>,
}

impl JsonlReader {
    pub(crate) fn open(file: &str, blocks: Blocks) -> Result<JsonlReader> {
        let mut lines = Lines::new(file, blocks);
        lines.advance()?;
        let preamble: Preamble = lines.parse(None)?;
        match preamble.tabletape {
            None | Some(0) => {
                return Err(lines.error(
                    None,
                    "bad_header",
                    "a log starts with a header that has `\"tabletape\":1`",
                ));
            }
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
            has_played: false,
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

    /// Reads the next game, and folds it through the outlet's job if it is selected.
    /// False once the log has ended. After an error, the next call goes on from the next line.
    pub(crate) fn play_game<R: Rules, J: Job<R>>(
        &mut self,
        selection: Selection,
        settings: &R::Settings,
        outlet: &mut Outlet<'_, J, J::Output>,
    ) -> Result<bool> {
        let Some((setup, notes)) = self.next_setup::<R>()? else {
            return Ok(false);
        };
        let heading = Heading::<R> { number: self.last_game, setup: &setup, notes: &notes, settings };
        self.has_played |= selection.contains(heading.number);
        match selection.contains(heading.number) {
            true => self.play_events(&heading, outlet)?,
            false => self.play_events(&heading, &mut Outlet::new(Plain(&mut ()), &mut |_| Ok(())))?,
        }
        Ok(true)
    }

    fn play_events<R: Rules, J: Job<R>>(
        &mut self,
        heading: &Heading<'_, R>,
        outlet: &mut Outlet<'_, J, J::Output>,
    ) -> Result<()> {
        let game = Some(heading.number);
        let mut playback = Playback::<R>::new(heading.setup, heading.settings);
        let mut unplayed = Vec::new();
        outlet.job.begin(heading, playback.state());
        while !playback.has_ended() {
            let line = self.next_line::<R>(game)?;
            self.is_held = line.as_ref().is_some_and(Line::is_outside_game);
            let Some(line) = line.filter(|_| !self.is_held) else {
                return Err(self.lines.error(
                    game,
                    "missing_end",
                    "the game is cut short: its `ended` event is missing",
                ));
            };
            if line.is_inside_game() && line.game != game {
                return Err(self.lines.error(
                    game,
                    "bad_order",
                    format_args!("this line should have `\"game\":{}`", heading.number),
                ));
            }
            if line.unfinished == Some(true) {
                unplayed.clear();
                break;
            }
            unplayed = line.unplayed.map_or(unplayed, |StoredInputs(inputs)| inputs);
            let Some(event) = line.event else {
                continue;
            };
            let (Some(seq), Some(time)) = (line.seq, line.time) else {
                return Err(self.lines.error(game, "bad_json", "an event's line needs `seq` and `time`"));
            };
            let stamp = playback.next_stamp(time);
            let fit = match seq == stamp.seq {
                true => playback.apply(time, &event),
                false => Err(Misfit::new(format_args!(
                    "event {} is due, so a line is missing, repeated or moved",
                    stamp.seq
                ))),
            };
            if let Err(misfit) = fit {
                outlet.job.misfit(heading, stamp, &event);
                return Err(self.lines.error(
                    game,
                    "impossible_event",
                    format_args!("event {seq} cannot happen: {misfit}"),
                ));
            }
            outlet.job.event(stamp, &event, playback.state());
            outlet.flush_if_full()?;
        }
        outlet.job.end(
            heading,
            &Ending { finished: playback.has_ended(), unplayed: &unplayed },
            playback.state(),
        );
        outlet.flush_if_full()
    }

    fn next_line<R: Rules>(&mut self, game: Option<u64>) -> Result<Option<Line<R>>> {
        if std::mem::take(&mut self.is_held) || self.lines.advance()? {
            self.lines.parse(game).map(Some)
        } else {
            Ok(None)
        }
    }

    fn next_setup<R: Rules>(&mut self) -> Result<Option<(R::Setup, R::Notes)>> {
        while let Some(line) = self.next_line::<R>(None)? {
            self.has_stray_games |=
                line.setup.is_some() && (self.declared_games.is_some() || line.game <= Some(self.last_game));
            let fail = |message: &str| Err(self.lines.error(None, "bad_order", message));
            if line.tabletape.is_some() {
                return fail("a second header; join logs with `tabletape record A B -o OUT`");
            } else if self.declared_games.is_some() && (line.is_outside_game() || line.event.is_some()) {
                return fail("the log goes on after its `end` line");
            } else if let Some(setup) = line.setup {
                let Some(number) = line.game.filter(|&number| number > self.last_game) else {
                    return fail(&format!("this setup needs a `game` number above {}", self.last_game));
                };
                (self.last_game, self.games_met) = (number, self.games_met + 1);
                return Ok(Some((setup, line.notes.unwrap_or_default())));
            } else if let Some(End { games }) = line.end {
                self.declared_games = Some(games);
                if games != self.games_met {
                    return fail(&format!(
                        "the `end` line counts {}, but the log holds {}",
                        count(games, "game"),
                        self.games_met
                    ));
                }
            } else if line.is_inside_game() {
                return fail("this line is outside any game: after an `ended` event, or before a setup line");
            }
        }
        if std::mem::take(&mut self.promises_end) && self.declared_games.is_none() {
            let message =
                "the log is cut short: its `end` line is missing; `tabletape recover` saves the whole games";
            return Err(self.lines.error(None, "cut_short", message));
        }
        Ok(None)
    }
}
