//! Folding one game into the frames that the page steps through.

use std::collections::HashMap;

use serde::Serialize;
use serde_json::{Value, json};

use super::edit::edits;
use super::limits;
use crate::batch::{Listener, Seen, fold, simulate_any};
use crate::kernel::{Ending, Game, Heading, InputRecovery, Misfit, Reducer, Stamp, Time};
use crate::log::Records;
use crate::text::error::{Error, Result};
use crate::text::json::{kind_of, to_json};
use crate::text::words::{clipped, printable};
use crate::tools::compare::GameStore;
use crate::tools::report::{IMPOSSIBLE_VERDICT, one_line_verdict};
use crate::traits::study::Study;
use crate::traits::{Draw, Drawing};

/// Longer phrases and verdicts are clipped, since in pile either may list a million cards. No game within a
/// contest's limits reaches them.
const LONGEST_PHRASE: usize = 600;
const LONGEST_VERDICT: usize = 8_000;

/// An event in words. Most recur, so a page lists each once.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
struct Phrase {
    text: String,
    /// The event's name in a JSONL log.
    kind: String,
    /// Whether the event refuses an input, or cannot happen.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    fault: bool,
}

/// The drawn games of one page.
pub(super) struct DrawnGames<R: Draw> {
    pub(super) drawing: Drawing<R>,
    /// The seat whose view is drawn, if not the whole game.
    seat: Option<String>,
    phrase_indices: HashMap<Phrase, usize>,
    /// Each phrase and each game is kept as JSON text.
    pub(super) phrases: Vec<String>,
    pub(super) games: Vec<String>,
    bytes: usize,
}

impl<R: Draw> DrawnGames<R> {
    pub(super) fn new(seat: Option<&str>) -> DrawnGames<R> {
        let mut drawing = R::drawing();
        // A study plays moves, which takes the whole game.
        drawing.study.take_if(|_| seat.is_some() && R::SECRETS.is_some());
        DrawnGames {
            drawing,
            seat: seat.map(str::to_owned),
            phrase_indices: HashMap::new(),
            phrases: Vec::new(),
            games: Vec::new(),
            bytes: 0,
        }
    }

    /// Draws the game at this index of a store, and returns its index in `games`.
    pub(super) fn add(
        &mut self,
        store: &GameStore<R>,
        index: usize,
        text_notes: Option<&R::Notes>,
    ) -> Result<usize> {
        let mut stored = store.open(index)?;
        // They differ in content only if the file has changed between its two readings.
        if let Some(notes) = text_notes.filter(|&notes| *notes == stored.start.notes) {
            stored.start.notes = notes.clone();
        }
        let number = stored.start.number;
        let seat = self.seat.clone();
        let mut frames = Frames::new(self, number);
        let (heading, records) =
            (stored.start.heading(stored.settings), &mut stored.records as &mut dyn Records<R>);
        let known = match &seat {
            None => fold(&heading, records, &mut frames as &mut dyn Listener<R>).map(|_| None),
            Some(name) => {
                let mut seen = Seen::new(&mut frames, name, true);
                let folded = fold(&heading, records, &mut seen as &mut dyn Listener<R>);
                seen.or_refusal(folded).map(|_| seen.into_known())
            }
        };
        let (setup, notes) = known
            .map_err(|error| error.in_file(&store.name))?
            .unwrap_or((stored.start.setup, stored.start.notes));
        frames.check_limits()?;
        let inputs = std::mem::take(&mut frames.unplayed);
        let game = frames.into_json(Game { setup, inputs, notes }, stored.settings)?;
        // The two sides of an equal pair share their frames.
        if self.games.last() != Some(&game) {
            self.count_bytes(number, game.len())?;
            self.games.push(game);
        }
        Ok(self.games.len() - 1)
    }

    /// Counts bytes toward the page's limit.
    pub(super) fn count_bytes(&mut self, game: u64, bytes: usize) -> Result<()> {
        self.bytes += bytes;
        limits::check_bytes(game, self.bytes)
    }

    /// The frames of a side line, without the end that only the main line has.
    fn side_frames(&mut self, number: u64, game: &Game<R>, settings: &R::Settings) -> Result<Value> {
        let mut frames = Frames::new(self, number);
        simulate_any(&game.heading(number, settings), &game.inputs, &mut frames)
            .map_err(Error::in_game(number))?;
        frames.check_limits()?;
        let Frames { frames: mut all, bytes, has_ended, .. } = frames;
        all.truncate(all.len() - usize::from(has_ended));
        self.count_bytes(number, bytes)?;
        Ok(all.into())
    }

    fn index_of(&mut self, phrase: Phrase) -> usize {
        *self.phrase_indices.entry(phrase).or_insert_with_key(|phrase| {
            let written = json!(phrase).to_string();
            self.bytes += written.len();
            self.phrases.push(written);
            self.phrases.len() - 1
        })
    }
}

/// The frames of one game so far: the start, then one for each event.
struct Frames<'a, R: Draw> {
    page: &'a mut DrawnGames<R>,
    number: u64,
    frames: Vec<Value>,
    times: Vec<Time>,
    bytes: usize,
    picture: Vec<String>,
    last_phrase: usize,
    /// The events so far of the latest instant.
    instant: Vec<R::Event>,
    has_fault: bool,
    has_ended: bool,
    verdict: String,
    unplayed: Vec<R::Input>,
    /// The inputs and the last state are kept only if the rules draw a study.
    recovery: InputRecovery<R>,
    last_state: Option<R::State>,
}

impl<'a, R: Draw> Frames<'a, R> {
    fn new(page: &'a mut DrawnGames<R>, number: u64) -> Frames<'a, R> {
        Frames {
            page,
            number,
            frames: Vec::new(),
            times: Vec::new(),
            bytes: 0,
            picture: Vec::new(),
            last_phrase: 0,
            instant: Vec::new(),
            has_fault: false,
            has_ended: false,
            verdict: IMPOSSIBLE_VERDICT.to_owned(),
            unplayed: Vec::new(),
            recovery: InputRecovery::new(),
            last_state: None,
        }
    }

    fn now(&self) -> Time {
        self.times.last().copied().unwrap_or_default()
    }

    fn push(&mut self, time: Time, phrase: Phrase, picture: Vec<String>) {
        self.has_fault |= phrase.fault;
        self.last_phrase =
            self.page.index_of(Phrase { text: clipped(&phrase.text, LONGEST_PHRASE), ..phrase });
        let stamp = [json!(time), json!(self.last_phrase)];
        let frame = Value::from_iter(stamp.into_iter().chain(edits(&self.picture, &picture)));
        self.bytes += frame.to_string().len() + 1;
        self.frames.push(frame);
        self.times.push(time);
        self.picture = picture;
    }

    fn check_limits(&self) -> Result<()> {
        limits::check_events(self.number, self.frames.len() - 1)?;
        limits::check_bytes(self.number, self.page.bytes + self.bytes)
    }

    /// The frame that a remark follows: the last of its time, unless that is the game's end.
    fn frame_for_remark(&self, time: Time) -> usize {
        let frame = self.times.partition_point(|&other| other <= time).saturating_sub(1);
        let is_end = self.has_ended && frame + 1 == self.times.len() && self.times[frame] == time;
        frame.saturating_sub(usize::from(is_end))
    }

    /// The game as JSON for the page. `game` must hold only the inputs that were left unplayed.
    fn into_json(mut self, mut game: Game<R>, settings: &R::Settings) -> Result<String> {
        let annotations = (self.page.drawing.annotate)(&game);
        let tags = annotations.tags.iter().map(|(name, value)| json!([printable(name), printable(value)]));
        let remarks = annotations
            .remarks
            .iter()
            .map(|(time, text)| json!([self.frame_for_remark(*time), printable(text)]));
        let is_long = self.verdict.chars().nth(LONGEST_VERDICT).is_some();
        let mut about = json!({
            "title": R::title(&game.setup, &game.notes).map(|title| printable(&title).into_owned()),
            "verdict": clipped(&self.verdict, LONGEST_VERDICT) + if is_long { " (`judge` prints it whole)" } else { "" },
            "outcome": self.has_ended.then_some(self.last_phrase),
            "fault": self.has_fault,
            "tags": Value::from_iter(tags),
            "remarks": Value::from_iter(remarks),
        });
        let mut studied = Value::Null;
        if let Some((study, last)) = self.page.drawing.study.zip(self.last_state) {
            self.recovery.close_instant();
            game.inputs.splice(..0, self.recovery.inputs);
            let Study { lines, side_games, pdn, sides, victor, position, variant, is_variant_named } =
                study(&game, &last);
            if let Some(position) = position.filter(|_| !self.has_fault) {
                (about["verdict"], about["isPosition"]) = (position.into(), true.into());
                self.frames.truncate(1);
            }
            let (bytes, mut lines) = (self.page.bytes, json!(lines));
            for (index, side_game) in (1..).zip(&side_games) {
                lines[index]["frames"] = self.page.side_frames(self.number, side_game, settings)?;
            }
            // The side lines' bytes are taken off again, since the caller counts the whole game.
            self.page.bytes = bytes;
            studied = json!({"lines": lines, "pdn": pdn, "sides": sides, "victor": victor});
            (studied["variant"], studied["isNamed"]) = (variant.into(), is_variant_named.into());
        }
        Ok(json!({"about": about, "frames": self.frames, "study": studied}).to_string())
    }
}

impl<R: Draw> Reducer<R> for Frames<'_, R> {
    fn begin(&mut self, _heading: &Heading<'_, R>, state: &R::State) {
        let phrase = Phrase { text: "the start".to_owned(), kind: "start".to_owned(), fault: false };
        self.last_state = self.page.drawing.study.map(|_| state.clone());
        self.push(Time::ZERO, phrase, (self.page.drawing.paint)(state, &[]));
    }

    fn event(&mut self, stamp: Stamp, event: &R::Event, state: &R::State) {
        if stamp.time != self.now() {
            self.instant.clear();
        }
        let text = R::caption(event, state, &self.instant);
        let phrase = Phrase {
            text,
            kind: kind_of(&to_json(event)).to_owned(),
            fault: R::objection(event, state).is_some(),
        };
        self.instant.push(event.clone());
        if self.page.drawing.study.is_some() {
            self.recovery.push(stamp.time, event);
            self.last_state = Some(state.clone());
        }
        self.has_ended = R::is_end(event);
        self.push(stamp.time, phrase, (self.page.drawing.paint)(state, &self.instant));
    }

    fn end(&mut self, _heading: &Heading<'_, R>, ending: &Ending<'_, R>, state: &R::State) {
        self.verdict = one_line_verdict::<R>(ending.finished, state);
        self.unplayed = ending.unplayed.to_vec();
    }
}

impl<R: Draw> Listener<R> for Frames<'_, R> {
    fn wants_more(&mut self) -> bool {
        self.check_limits().is_ok()
    }

    fn misfit(
        &mut self,
        _heading: &Heading<'_, R>,
        stamp: Stamp,
        event: &R::Event,
        misfit: &Misfit,
        _state: &R::State,
    ) {
        let kind = kind_of(&to_json(event)).to_owned();
        let phrase = Phrase { text: format!("this {kind} cannot happen: {misfit}"), kind, fault: true };
        self.push(stamp.time.max(self.now()), phrase, self.picture.clone());
    }
}
