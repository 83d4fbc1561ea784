//! Simulating the games of a text file.

use std::sync::Mutex;

use super::block_join::BlockJoiner;
use super::block_reader::{BlockGames, BlockReader, Stop};
use super::feed::Flow;
use super::ordered_pool::{self, Step};
use super::worker::{Worker, Workers};
use super::{Options, Selection};
use crate::error::{Error, Result};
use crate::input::{Block, Blocks, Fault, Locator, Notation, Problem, Severity};
use crate::kernel::Rules;
use crate::threads::lock;

pub(super) struct TextRun<'a, R: Rules> {
    pub(super) file: &'a str,
    pub(super) notation: &'static dyn Notation<R>,
    pub(super) settings: &'a R::Settings,
    pub(super) options: &'a Options,
}

impl<R: Rules> TextRun<'_, R> {
    /// Returns how many games were met, which is all of them unless the selection ended first.
    pub(super) fn run(&self, blocks: Blocks, workers: &dyn Workers<R>) -> Result<u64> {
        let reader = BlockReader { notation: self.notation, strict: self.options.strict };
        let (blocks, joiner) = (Mutex::new(blocks), Mutex::new(BlockJoiner::default()));
        ordered_pool::run(self.options.threads, &|turn| {
            let read = turn.take(Step::Read, || lock(&blocks).next(&|text| reader.notation.split(text)));
            let Some(block) = read.unwrap_or(Ok(None)).map_err(Error::io(self.file))? else {
                return Ok(Flow::Stop);
            };
            let guess = (self.options.threads > 1).then(|| reader.read(&block, 0));
            let joined = turn.take(Step::Join, || {
                let mut joiner = lock(&joiner);
                (joiner.games, joiner.join(&reader, block, guess))
            });
            let Some((earlier_games, (block, games))) = joined else {
                return Ok(Flow::Stop);
            };
            let mut worker = workers.start(turn);
            let flow = self.play(&block, games, earlier_games, &mut *worker);
            if worker.flush() { flow } else { Ok(Flow::Stop) }
        })?;
        Ok(lock(&joiner).games)
    }

    fn play(
        &self,
        block: &Block,
        games: BlockGames<R>,
        mut number: u64,
        worker: &mut dyn Worker<R>,
    ) -> Result<Flow> {
        let Selection { first, last } = self.options.selection;
        let mut locator = Locator::new(block);
        for item in games.items {
            number += 1;
            if number < first {
                continue;
            }
            let mut problem = |severity: Severity, fault: Fault| {
                self.problem(&mut locator, item.start, Some(number), severity, fault)
            };
            for warning in item.warnings {
                worker.report(problem(Severity::Warning, warning));
            }
            match item.game {
                Ok(game) => {
                    if worker.simulate(&game.heading(number, self.settings), &game.inputs) == Flow::Stop {
                        return Ok(Flow::Stop);
                    }
                    let offsets = &games.input_offsets[item.inputs];
                    worker.read_as(game, &mut |input| {
                        Some(locator.position(item.start, *offsets.get(input)? as usize))
                    });
                }
                Err((severity, fault)) => worker.report(problem(severity, fault)),
            }
            if number == last {
                return Ok(Flow::Stop);
            }
        }
        match games.stop {
            Stop::Fatal(fault) => {
                Err(self.problem(&mut locator, 0, Some(number + 1), Severity::Malformed, fault).into())
            }
            Stop::Closed(Some(offset)) => {
                let message = format_args!(
                    "the text after the closing `{}` is ignored",
                    self.notation.closing().trim()
                );
                let fault = Fault::new(offset, "text_after_end", message);
                worker.report(self.problem(&mut locator, 0, None, Severity::Warning, fault));
                Ok(Flow::Stop)
            }
            _ => Ok(Flow::Continue),
        }
    }

    fn problem(
        &self,
        locator: &mut Locator<'_>,
        game_start: usize,
        game: Option<u64>,
        severity: Severity,
        fault: Fault,
    ) -> Problem {
        let offset = fault.0.offset;
        Problem {
            position: Some(locator.position(game_start, offset)),
            excerpt: Some(locator.excerpt(offset)),
            game,
            ..Problem::new(severity, self.file, fault)
        }
    }
}
