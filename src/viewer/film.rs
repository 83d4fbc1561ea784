//! Folding one game into the frames that the page steps through.

use std::collections::HashMap;

use serde::Serialize;
use serde_json::{Value, json};

use super::edit::edits;
use super::{Draw, Drawing, limits};
use crate::compare::Spool;
use crate::error::Result;
use crate::kernel::{Game, Playback, Time};
use crate::report::one_line_verdict;
use crate::words::{clipped, printable};

/// A take or a verdict of pile may list a million cards. Both limits are past any contest's.
const LONGEST_PHRASE: usize = 600;
const LONGEST_VERDICT: usize = 8_000;

/// An event in words. Most recur, so a page lists each once.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
struct Phrase {
    text: String,
    /// The event's name in a JSONL log.
    kind: String,
    /// It refuses an input, or cannot happen.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    fault: bool,
}

/// Makes the films of one page.
pub(super) struct Camera<R: Draw> {
    pub(super) drawing: Drawing<R>,
    phrase_indices: HashMap<Phrase, usize>,
    /// Each of these is JSON.
    pub(super) phrases: Vec<String>,
    pub(super) films: Vec<String>,
    bytes: usize,
}

/// The frames of one game so far: the start, then one for each event.
#[derive(Default)]
struct Reel {
    frames: Vec<String>,
    times: Vec<Time>,
    picture: Vec<String>,
    bytes: usize,
    has_fault: bool,
    last_phrase: usize,
}

impl Reel {
    fn push(&mut self, time: Time, phrase: usize, picture: Vec<String>) {
        let stamp = [json!(time), json!(phrase)];
        let frame = Value::from_iter(stamp.into_iter().chain(edits(&self.picture, &picture))).to_string();
        self.bytes += frame.len() + 1;
        self.frames.push(frame);
        self.times.push(time);
        (self.picture, self.last_phrase) = (picture, phrase);
    }

    /// The frame that a remark follows: the last of its time, but before the end if that shares it.
    fn frame_for_remark(&self, time: Time, has_ended: bool) -> usize {
        let frame = self.times.partition_point(|&other| other <= time).saturating_sub(1);
        let is_end = has_ended && frame + 1 == self.times.len() && self.times[frame] == time;
        frame.saturating_sub(usize::from(is_end))
    }
}

impl<R: Draw> Camera<R> {
    pub(super) fn new() -> Camera<R> {
        Camera {
            drawing: R::drawing(),
            phrase_indices: HashMap::new(),
            phrases: Vec::new(),
            films: Vec::new(),
            bytes: 0,
        }
    }

    /// Films the game at this index of a spool, and returns its index in `films`.
    pub(super) fn film(&mut self, spool: &mut Spool, index: usize, settings: &R::Settings) -> Result<usize> {
        let number = spool.games[index].number;
        let mut game = spool.open::<R>(index)?;
        let mut playback = Playback::<R>::new(&game.setup, settings);
        let (mut reel, mut instant, mut is_sound) = (Reel::default(), Vec::new(), true);
        let start =
            self.index_of(Phrase { text: "the start".to_owned(), kind: "start".to_owned(), fault: false });
        reel.push(Time::ZERO, start, (self.drawing.paint)(playback.state(), &[]));

        while is_sound && let Some((time, event)) = game.next_event()? {
            limits::check_events(number, reel.frames.len())?;
            limits::check_bytes(number, self.bytes + reel.bytes)?;
            if time != playback.now() {
                instant.clear();
            }
            let (latest, kind) = (playback.now().max(time), kind_of(&event));
            let (text, fault, picture) = match playback.apply(time, &event) {
                Ok(()) => {
                    let state = playback.state();
                    let (text, objection) =
                        (R::caption(&event, state, &instant), R::objection(&event, state));
                    instant.push(event);
                    (text, objection.is_some(), (self.drawing.paint)(state, &instant))
                }
                Err(misfit) => {
                    is_sound = false;
                    (format!("this {kind} cannot happen: {misfit}"), true, reel.picture.clone())
                }
            };
            reel.has_fault |= fault;
            let phrase = self.index_of(Phrase { text: clipped(&text, LONGEST_PHRASE), kind, fault });
            reel.push(latest, phrase, picture);
        }

        let verdict = match is_sound {
            true => one_line_verdict::<R>(playback.has_ended(), playback.state()),
            false => "Not judged: an event cannot happen".to_owned(),
        };
        let rest = Game { setup: game.setup, inputs: game.unplayed.unwrap_or_default(), notes: game.notes };
        let film = self.develop(&reel, &rest, &verdict, playback.has_ended());
        // The two sides of an equal pair share a film.
        if self.films.last() != Some(&film) {
            self.spend(number, film.len())?;
            self.films.push(film);
        }
        Ok(self.films.len() - 1)
    }

    /// Counts bytes toward the page's limit.
    pub(super) fn spend(&mut self, game: u64, bytes: usize) -> Result<()> {
        self.bytes += bytes;
        limits::check_bytes(game, self.bytes)
    }

    fn develop(&self, reel: &Reel, game: &Game<R>, verdict: &str, has_ended: bool) -> String {
        let annotations = (self.drawing.annotate)(game);
        let tags = annotations.tags.iter().map(|(name, value)| json!([printable(name), printable(value)]));
        let remarks = annotations.remarks.iter();
        let is_long = verdict.chars().nth(LONGEST_VERDICT).is_some();
        let about = json!({
            "title": R::title(&game.notes).map(|title| printable(&title).into_owned()),
            "verdict": clipped(verdict, LONGEST_VERDICT) + if is_long { " (`judge` prints it whole)" } else { "" },
            "outcome": has_ended.then_some(reel.last_phrase),
            "fault": reel.has_fault,
            "tags": Value::from_iter(tags),
            "remarks": Value::from_iter(
                remarks.map(|(time, text)| json!([reel.frame_for_remark(*time, has_ended), printable(text)]))
            ),
        });
        format!(r#"{{"about":{about},"frames":[{}]}}"#, reel.frames.join(","))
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

fn kind_of(event: &impl Serialize) -> String {
    match serde_json::to_value(event) {
        Ok(Value::Object(object)) => object.into_iter().next().map(|(kind, _)| kind).unwrap_or_default(),
        Ok(Value::String(kind)) => kind,
        _ => "event".to_owned(),
    }
}
