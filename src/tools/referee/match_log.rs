//! A match's file. Games are added as they end, and put in the order of their rounds when it is closed.

use std::collections::{BTreeMap, BTreeSet};

use crate::batch::GameCollector;
use crate::batch::tape::Tape;
use crate::games::checkers::EnglishOnly;
use crate::games::draughts::Edition;
use crate::games::{Checkers, Draughts};
use crate::kernel::{Game, Rules, simulate};
use crate::log::{Encoded, Encoder, Header, LogFormat, Loss};
use crate::text::error::{Error, Result};
use crate::tools::checks::verify;
use crate::tools::recorder::{Adder, LiveLog, UpTo};

/// Sees a game with its round, and may refuse it.
type Visitor<'a> = &'a mut (dyn FnMut(u64, Game<Draughts>) -> Result<()> + Send);

pub(crate) struct MatchLog {
    log: LiveLog,
    /// Whether the file's rules are checkers. Every game is refereed as draughts.
    is_checkers: bool,
    stage: Stage,
}

enum Stage {
    /// Any file that is there stays until the first game is added.
    Replacing,
    /// The file has not been written since it was found. `earlier` is a whole log of its games.
    Resumed {
        earlier: Vec<u8>,
        is_closed: bool,
    },
    Written,
}

impl MatchLog {
    pub(crate) fn start(log: LiveLog, is_checkers: bool) -> Result<MatchLog> {
        let mut started = MatchLog { log, is_checkers, stage: Stage::Replacing };
        if !started.log.exists() {
            started.rewrite(UpTo::Game, |_| Ok(()))?;
        }
        Ok(started)
    }

    /// Goes on with a file that may have been cut off by a kill, after showing its games to `visit`.
    pub(crate) fn resume(mut log: LiveLog, is_checkers: bool, visit: Visitor<'_>) -> Result<MatchLog> {
        let (name, rules) =
            (log.name().to_owned(), if is_checkers { Checkers::NAME } else { Draughts::NAME });
        if log.stored_rules()? != rules {
            return Err(Error::Request(format!("{name} is not a log of {rules}, so it is not this match")));
        }
        let salvage = log.resume::<Draughts>(Loss::LastGame)?;
        if !verify::<Draughts>(Tape::from_bytes(&name, salvage.log.clone())?)?.is_ok() {
            let cause = "the rules give other events; `verify` shows where";
            return Err(Error::Request(format!("{name} cannot go on, since {cause}")));
        }
        for_each_game(&name, salvage.log.clone(), visit)?;
        let stage = Stage::Resumed { earlier: salvage.log, is_closed: salvage.is_closed };
        Ok(MatchLog { log, is_checkers, stage })
    }

    /// Adds a game, which is on disk when this returns.
    pub(super) fn add(&mut self, game: &Game<Draughts>) -> Result<()> {
        let (name, encode) = (self.log.name().to_owned(), self.encoder());
        if self.log.is_open() {
            return self.log.append(&encode(game), UpTo::Game);
        }
        let earlier = self.stored_games()?;
        self.rewrite(UpTo::Game, |add| {
            if let Some(earlier) = earlier {
                for_each_game(&name, earlier, &mut |_, game| add(&encode(&game)))?;
            }
            add(&encode(game))
        })
    }

    /// Writes the file again with the games of these rounds, in order. So its bytes do not depend on
    /// which game ended first. A closed file to which no game was added stays as it is.
    pub(super) fn close(mut self, mut rounds: BTreeSet<u64>) -> Result<()> {
        if let Stage::Resumed { is_closed: true, .. } = self.stage {
            return Ok(());
        }
        let Some(stored) = self.stored_games()? else { return Ok(()) };
        let (name, encode, mut early) = (self.log.name().to_owned(), self.encoder(), BTreeMap::new());
        self.rewrite(UpTo::End, |add| {
            for_each_game(&name, stored, &mut |round, game| {
                early.extend(rounds.contains(&round).then_some((round, game)));
                while let Some(next) = rounds.first().and_then(|next| early.remove(next)) {
                    rounds.pop_first();
                    add(&encode(&next))?;
                }
                Ok(())
            })?;
            match rounds.first() {
                Some(round) => {
                    Err(Error::Request(format!("{name} has lost game {round} while the match ran")))
                }
                None => Ok(()),
            }
        })
    }

    /// A whole log of the match so far, or `None` if the file is an old one that is yet to be replaced.
    fn stored_games(&self) -> Result<Option<Vec<u8>>> {
        Ok(match &self.stage {
            Stage::Replacing => None,
            Stage::Resumed { earlier, .. } => Some(earlier.clone()),
            Stage::Written => Some(self.log.read_back::<Draughts>()?),
        })
    }

    fn rewrite(&mut self, up_to: UpTo, fill: impl FnOnce(Adder<'_>) -> Result<()>) -> Result<()> {
        let header =
            if self.is_checkers { Header::new::<Checkers>(&()) } else { Header::new::<Draughts>(&()) };
        self.log.rewrite::<Draughts>(&header, up_to, fill).map(|()| self.stage = Stage::Written)
    }

    fn encoder(&self) -> impl Fn(&Game<Draughts>) -> Encoded + use<> {
        let (format, is_checkers) = (self.log.format(), self.is_checkers);
        move |game| {
            if is_checkers { encode(&EnglishOnly::converted(game), format) } else { encode(game, format) }
        }
    }
}

fn encode<R: Rules<Settings = ()>>(game: &Game<R>, format: LogFormat) -> Encoded {
    let mut encoder = Encoder::new(format);
    simulate(game, &(), &mut encoder);
    encoder.take_encoded()
}

fn for_each_game(name: &str, log: Vec<u8>, visit: Visitor<'_>) -> Result<()> {
    let mut visited = Ok(());
    Tape::from_bytes(name, log)?.run::<Draughts, _>(GameCollector::new, |games| {
        for (number, game) in games {
            let round =
                game.notes.tag("Round").and_then(|round| round.parse().ok()).filter(|&round| round > 0);
            let foreign = || Error::Request(format!("{name} is not a match: game {number} has no Round"));
            if visited.is_ok() {
                visited = round.ok_or_else(foreign).and_then(|round| visit(round, game));
            }
        }
    })?;
    visited
}
