//! One side of a game: an engine, or the built-in `random`.

use std::time::{Duration, Instant};

use super::engine::{Engine, Failure};
use super::game::History;
use super::hub_line::{HubLine, quoted};
use super::limits::{GameClock, Limits};
use crate::error::{Error, Result};
use crate::games::draughts::{Move, Variant};
use crate::processes::{ProcessTree, why_not_started};
use crate::traits::Random;
use crate::words::{clipped, put};

/// An engine only has to introduce itself in this time. Its slow work comes with `init`.
const TIME_TO_GREET: Duration = Duration::from_secs(10);

/// A player as the command line describes it.
#[derive(Clone, Debug)]
pub(crate) struct Entrant {
    /// Empty for `random`.
    pub(crate) words: Vec<String>,
    pub(crate) options: Vec<(String, String)>,
    pub(crate) limits: Limits,
}

impl Entrant {
    pub(super) fn conditions(&self) -> String {
        let level = self.limits.level(GameClock::default());
        let mut text = if self.words.is_empty() { "" } else { level.trim_start_matches("level") }.to_owned();
        self.options.iter().for_each(|(name, value)| put!(&mut text, " {name}={}", quoted(value)));
        text
    }
}

pub(crate) struct Player<'a> {
    entrant: &'a Entrant,
    variant: Variant,
    processes: &'a ProcessTree,
    /// `None` for `random`, and from a failure until the next game.
    engine: Option<Engine>,
    clock: GameClock,
    random: Random,
    pub(crate) name: String,
    pub(crate) version: String,
    /// The options that it has been given and did not declare.
    pub(crate) unknown_options: Vec<String>,
}

/// A player's move, legal or not.
pub(crate) struct Reply {
    /// `None` if the text is no move.
    pub(crate) attempt: Option<Move>,
    pub(crate) text: String,
    /// The score, the depth and the time, as a comment.
    pub(super) comment: Option<String>,
}

impl<'a> Player<'a> {
    pub(crate) fn start(
        entrant: &'a Entrant,
        variant: Variant,
        processes: &'a ProcessTree,
    ) -> Result<Player<'a>> {
        let program = entrant.words.first().and_then(|program| program.rsplit(['/', '\\']).next());
        let mut player = Player {
            entrant,
            variant,
            processes,
            engine: None,
            clock: GameClock::default(),
            random: Random::new(0, 0),
            name: clipped(program.unwrap_or("random"), 60),
            version: String::new(),
            unknown_options: Vec::new(),
        };
        player.start_engine().map(|()| player)
    }

    /// An engine that has failed is started again, and the error is that it cannot be.
    pub(crate) fn begin_game(&mut self, random: Random) -> Result<()> {
        (self.clock, self.random) = (GameClock::default(), random);
        for _ in 0..2 {
            self.start_engine()?;
            self.engine.take_if(|engine| engine.send("new-game\n").is_err());
            if self.engine.is_some() {
                break;
            }
        }
        Ok(())
    }

    /// The position must have a legal move. After a failure the engine is ended, so that no late answer is taken.
    pub(crate) fn reply(&mut self, history: &History) -> Result<Reply, Failure> {
        if self.entrant.words.is_empty() {
            let legal = history.position().legal_moves().unwrap_or_default();
            return Ok(Reply {
                attempt: self.random.pick(&legal).cloned(),
                text: String::new(),
                comment: None,
            });
        }
        self.think(history).inspect_err(|_| self.end_engine())
    }

    /// For an engine whose state can no longer be trusted.
    pub(super) fn end_engine(&mut self) {
        self.engine = None;
    }

    fn think(&mut self, history: &History) -> Result<Reply, Failure> {
        let engine = self
            .engine
            .as_mut()
            .ok_or_else(|| Failure::Crashed("it exits as soon as it is ready".to_owned()))?;
        let limits = &self.entrant.limits;
        let request = format!("{}\n{}\ngo think\n", history.pos_line(), limits.level(self.clock));
        engine.drop_unasked();
        let (started, mut search) = (Instant::now(), Search::default());
        engine.send(&request)?;
        loop {
            let line = engine.next_line(started + limits.allowance(self.clock))?;
            match line.command.as_str() {
                "info" => search.take_in(&line),
                "done" => {
                    let (text, taken) = (line.value("move").unwrap_or_default(), started.elapsed());
                    self.clock.count_move(taken);
                    let attempt = history.position().move_from_hub(text);
                    return Ok(Reply {
                        attempt,
                        text: clipped(text, 100),
                        comment: Some(search.comment(taken)),
                    });
                }
                _ => {}
            }
        }
    }

    fn start_engine(&mut self) -> Result<()> {
        let words = &self.entrant.words;
        if self.engine.is_some() || words.is_empty() {
            return Ok(());
        }
        let failed = |cause: String| {
            Error::Request(format!("the engine `{}` cannot start: {cause}", clipped(&words.join(" "), 200)))
        };
        let mut engine = Engine::start(words, self.processes).map_err(|cause| {
            let known = why_not_started(words[0].as_ref(), &cause);
            failed(known.map_or_else(|| Error::plain_cause(&cause), str::to_owned))
        })?;
        self.prepare(&mut engine).map_err(failed)?;
        self.engine = Some(engine);
        Ok(())
    }

    fn prepare(&mut self, engine: &mut Engine) -> Result<(), String> {
        let (options, timeout) = (&self.entrant.options, self.entrant.limits.timeout);
        let (mut variants, mut unknown): (_, Vec<String>) =
            (None, options.iter().map(|(name, _)| name.clone()).collect());
        exchange(engine, "hub\n", "wait", TIME_TO_GREET.min(timeout), |line| {
            match (line.command.as_str(), line.value("name")) {
                ("id", Some(name)) if !name.trim().is_empty() => {
                    (self.name, self.version) =
                        (clipped(name, 60), clipped(line.value("version").unwrap_or_default(), 30));
                }
                ("param", Some(name)) => {
                    unknown.retain(|given| given != name);
                    if name == "variant" {
                        variants = Some(line.value("values").unwrap_or_default().to_owned());
                    }
                }
                _ => {}
            }
        })?;
        let is_chosen = options.iter().any(|(name, _)| name == "variant");
        let variant = variants
            .filter(|_| !is_chosen)
            .map(|values| variant_value(self.variant, &values))
            .transpose()?
            .flatten();
        let mut request = String::new();
        for (name, value) in variant
            .map(|value| ("variant", value))
            .into_iter()
            .chain(options.iter().map(|(name, value)| (&**name, &**value)))
        {
            put!(&mut request, "set-param name={} value={}\n", quoted(name), quoted(value));
        }
        self.unknown_options = unknown;
        exchange(engine, &(request + "init\n"), "ready", timeout, |_| {})
    }
}

impl Drop for Player<'_> {
    fn drop(&mut self) {
        self.engine.take().into_iter().for_each(Engine::quit);
    }
}

/// Sends a request, and shows `visit` each line before the one that ends the answer.
fn exchange(
    engine: &mut Engine,
    request: &str,
    last: &str,
    time: Duration,
    mut visit: impl FnMut(&HubLine),
) -> Result<(), String> {
    let deadline = Instant::now() + time;
    let mut answered = engine.send(request).map(|()| false);
    while let Ok(false) = answered {
        answered = engine.next_line(deadline).inspect(&mut visit).map(|line| line.command == last);
    }
    answered.map(|_| ()).map_err(|failure| match failure {
        Failure::Late => format!(
            "it did not say `{last}` within {} s{}; does it speak Hub?",
            time.as_secs_f64(),
            engine.complaint()
        ),
        Failure::Crashed(how) => how,
    })
}

/// What to set the parameter `variant` to, given the values that the engine lists for it.
fn variant_value(variant: Variant, values: &str) -> Result<Option<&'static str>, String> {
    let is_listed = |name: &str| values.split_whitespace().any(|listed| listed == name);
    let standard = match variant {
        _ if is_listed(variant.name()) => variant.name(),
        Variant::International => "normal",
        Variant::Frisian | Variant::Frysk => "frisian",
        Variant::Breakthrough => "bt",
        Variant::Antidraughts => "losing",
        _ => return Ok(None),
    };
    match values.is_empty() || is_listed(standard) {
        true => Ok(Some(standard)),
        false => Err(format!("it has no variant `{standard}`, only `{}`", clipped(values, 100))),
    }
}

/// What an engine has said of its search.
#[derive(Default)]
struct Search {
    /// From its own side.
    score: Option<f64>,
    depth: Option<u32>,
}

impl Search {
    fn take_in(&mut self, info: &HubLine) {
        let score =
            info.value("score").and_then(|score| score.parse().ok()).filter(|score: &f64| score.abs() < 1e9);
        self.score = score.or(self.score);
        self.depth = info.value("depth").and_then(|depth| depth.parse().ok()).or(self.depth);
    }

    fn comment(&self, taken: Duration) -> String {
        let mut text = String::new();
        self.score.inspect(|score| put!(&mut text, "score={} ", (score * 1e4).round() / 1e4));
        self.depth.inspect(|depth| put!(&mut text, "depth={depth} "));
        text + &format!("time={:.3}", taken.as_secs_f64())
    }
}
