//! One side of a game: an engine, or the built-in `random`.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use super::engine::{Engine, Failure};
use super::engine_log::EngineTap;
use super::entrant::Entrant;
use super::game::History;
use super::handshake::{Greeting, greet};
use super::hub_line::HubLine;
use super::limits::GameClock;
use super::pause::PauseWatch;
use crate::games::draughts::{Move, Position, Variant};
use crate::text::error::{Error, Result};
use crate::text::words::{clipped, put};
use crate::tools::processes::{ProcessTree, why_not_started};
use crate::traits::Random;

/// An engine that takes longer to answer `ping` after `init` is taken not to know that command.
const TIME_TO_PONG: Duration = Duration::from_secs(2);

pub(crate) struct Player<'a> {
    pub(super) entrant: &'a Entrant,
    variant: Variant,
    processes: &'a ProcessTree,
    tap: EngineTap,
    /// There is no engine for `random`, or from a failure until the next game.
    engine: Option<Engine>,
    greeting: Greeting,
    answers_ping: bool,
    /// Why the engine did not get ready for this game, which it therefore loses at its first move.
    unready: Option<Failure>,
    /// This is set until the engine answers its first position. Until then, an `error` from it means that it
    /// cannot play the variant.
    trial: Option<Trial>,
    clock: GameClock,
    random: Random,
    /// The name that the engine gives itself, or else its program's name.
    pub(crate) name: String,
}

/// Counts the engines that have yet to answer the first position of a match.
#[derive(Clone, Default)]
pub(super) struct Trial(Arc<AtomicUsize>);

impl Trial {
    pub(super) fn is_over(&self) -> bool {
        self.0.load(Ordering::Relaxed) == 0
    }
}

/// A player's move, legal or not.
pub(crate) struct Reply {
    /// There is no attempt if the text is not a move.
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
        let mut player = Player::start_tapped(entrant, variant, processes, EngineTap::default())?;
        player.put_on(&Trial::default());
        Ok(player)
    }

    /// Starts a player whose talk with the referee goes to `tap`.
    pub(super) fn start_tapped(
        entrant: &'a Entrant,
        variant: Variant,
        processes: &'a ProcessTree,
        tap: EngineTap,
    ) -> Result<Player<'a>> {
        let program = entrant.words.first().and_then(|program| program.rsplit(['/', '\\']).next());
        let mut player = Player {
            entrant,
            variant,
            processes,
            tap,
            engine: None,
            greeting: Greeting::default(),
            answers_ping: true,
            unready: None,
            trial: None,
            clock: GameClock::default(),
            random: Random::new(0, 0),
            name: clipped(program.unwrap_or("random"), 60),
        };
        player.start_engine().map(|()| player)
    }

    pub(super) fn version(&self) -> &str {
        &self.greeting.version
    }

    /// What the user should know of how the engine was set up.
    pub(crate) fn warnings(&self) -> Vec<String> {
        let (name, variant) = (&self.name, self.variant);
        let unknown = self.greeting.unknown_options.iter();
        let untold = self.greeting.may_assume_international.then(|| {
            format!("{name} declares no parameter `variant`, so it cannot be told that this is {variant}")
        });
        unknown.map(|option| format!("{name} declares no parameter `{option}`")).chain(untold).collect()
    }

    /// Waits until the engine has set itself up, so that its clock is not charged for that. An engine
    /// that has failed is started again, and it is an error if that start fails.
    pub(crate) fn begin_game(&mut self, random: Random) -> Result<()> {
        (self.clock, self.random) = (GameClock::default(), random);
        // The engine may have exited since its last move, so it gets a second try.
        for _ in 0..2 {
            self.start_engine()?;
            self.unready = self.announce_game().err();
            if self.unready.is_none() {
                break;
            }
            self.end_engine();
        }
        Ok(())
    }

    /// Asks for a move in a position that must have a legal one. After a failure the engine is ended, so that
    /// no late answer is taken.
    pub(crate) fn reply(&mut self, history: &History) -> Result<Reply, Failure> {
        if self.entrant.is_random() {
            let legal = history.position().legal_moves().unwrap_or_default();
            return Ok(Reply {
                attempt: self.random.pick(&legal).cloned(),
                text: String::new(),
                comment: None,
            });
        }
        let reply = self.think(history).and_then(|reply| self.check_rules(history.position(), reply));
        if !matches!(reply, Err(Failure::CannotPlay(_))) {
            self.end_trial();
        }
        reply.inspect_err(|_| self.end_engine())
    }

    /// As [`reply`](Player::reply), but it asks again if the answer is late because the referee was stopped.
    pub(crate) fn reply_despite_pauses(&mut self, history: &History) -> Result<Reply, Failure> {
        loop {
            let (pauses, clock) = (PauseWatch::start(), self.clock);
            match self.reply(history) {
                Err(Failure::Late) if pauses.excuses_lateness() => {
                    self.begin_game(self.random.clone())
                        .map_err(|error| Failure::Crashed(error.to_string()))?;
                    self.clock = clock;
                }
                reply => return reply,
            }
        }
    }

    /// Makes its next position the one that shows whether the engine can play the variant.
    pub(super) fn put_on(&mut self, trial: &Trial) {
        if !self.entrant.is_random() {
            trial.0.fetch_add(1, Ordering::Relaxed);
            self.trial = Some(trial.clone());
        }
    }

    pub(super) fn end_trial(&mut self) {
        if let Some(trial) = self.trial.take() {
            trial.0.fetch_sub(1, Ordering::Relaxed);
        }
    }

    /// Ends an engine whose state cannot be trusted.
    pub(super) fn end_engine(&mut self) {
        self.engine = None;
    }

    fn announce_game(&mut self) -> Result<(), Failure> {
        let Some(engine) = &mut self.engine else { return Ok(()) };
        engine.send("new-game\n")?;
        if self.answers_ping { engine.ping(self.entrant.limits.timeout) } else { Ok(()) }
    }

    fn think(&mut self, history: &History) -> Result<Reply, Failure> {
        let Some(engine) = &mut self.engine else {
            return Err(self.unready.take().unwrap_or_else(|| Failure::Crashed("it has ended".to_owned())));
        };
        let limits = &self.entrant.limits;
        let allowance = limits.allowance(self.clock);
        // Whatever comes before `pong`, such as a second `done`, belongs to the last search.
        if self.answers_ping {
            engine.ping(allowance.max(TIME_TO_PONG))?;
        }
        engine.drop_unasked();
        let request = format!("{}\n{}\ngo think\n", history.pos_line(), limits.level(self.clock));
        let (started, mut search) = (Instant::now(), Search::default());
        engine.send(&request)?;
        loop {
            let line = engine.next_line(started + allowance)?;
            match line.command.as_str() {
                "info" => search.take_in(&line),
                "error" if self.trial.is_some() => {
                    let message = clipped(line.value("message").unwrap_or_default(), 200);
                    let cause = format!("it answered its first position with the error `{message}`");
                    return Err(Failure::CannotPlay(cause));
                }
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

    /// An engine of International takes a Frisian position without complaint. Only its moves show
    /// that it plays by other rules.
    fn check_rules(&self, position: &Position, reply: Reply) -> Result<Reply, Failure> {
        let is_legal = |position: &Position| {
            position.move_from_hub(&reply.text).is_some_and(|attempt| position.after(&attempt).is_some())
        };
        if self.greeting.may_assume_international
            && !is_legal(position)
            && Position::from_fen(Variant::International, &position.to_string())
                .is_ok_and(|international| is_legal(&international))
        {
            let cause = format!("it answered `{}`, which is legal only in International", reply.text);
            return Err(Failure::CannotPlay(cause));
        }
        Ok(reply)
    }

    fn start_engine(&mut self) -> Result<()> {
        let entrant = self.entrant;
        if self.engine.is_some() || entrant.is_random() {
            return Ok(());
        }
        let failed = |cause: String| {
            Error::Request(format!("the engine `{}` cannot start: {cause}", entrant.command_line()))
        };
        let mut command = entrant.command().map_err(|cause| failed(Error::plain_cause(&cause)))?;
        let mut engine = Engine::start(&mut command, self.processes, self.tap.clone())
            .map_err(|cause| failed(why_not_started(command.get_program(), &cause)))?;
        self.greeting = greet(&mut engine, entrant, self.variant).map_err(failed)?;
        if let Some(name) = &self.greeting.name {
            self.name.clone_from(name);
        }
        self.answers_ping = self.answers_ping && engine.ping(TIME_TO_PONG).is_ok();
        self.engine = Some(engine);
        Ok(())
    }
}

impl Drop for Player<'_> {
    fn drop(&mut self) {
        self.engine.take().into_iter().for_each(Engine::quit);
    }
}

/// What an engine has said of its search.
#[derive(Default)]
struct Search {
    /// The score is from the engine's point of view.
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
