//! Simulating the games of a text file.

use super::relay::{self, Flow};
use super::seam::{BlockReader, Reading, Seam, Stop};
use super::{Job, Options, Outlet, Part, Selection};
use crate::error::{Error, Result};
use crate::input::{Block, Blocks, Fault, Locator, Notation, Problem, Severity};
use crate::kernel::Rules;

pub(super) struct TextRun<'a, R: Rules> {
    pub(super) file: &'a str,
    pub(super) notation: &'static dyn Notation<R>,
    pub(super) settings: &'a R::Settings,
    pub(super) options: &'a Options,
}

impl<R: Rules> TextRun<'_, R> {
    /// Returns how many games were met, which is all of them unless the selection ended first.
    pub(super) fn run<J: Job<R>>(
        &self,
        blocks: Blocks,
        new_job: &(dyn Fn() -> J + Sync),
        consume: &mut (dyn FnMut(Part<J::Output>) -> Result<()> + Send),
    ) -> Result<u64> {
        let reader = BlockReader { notation: self.notation, strict: self.options.strict };
        let threads = self.options.threads;
        let seam = relay::run(threads, blocks, Seam::default(), consume, |mut blocks, lane| {
            let Some(block) =
                blocks.0.next(|text| reader.notation.split(text)).map_err(Error::io(self.file))?
            else {
                return Ok(Flow::Stop);
            };
            drop(blocks);
            let guess = (threads > 1).then(|| reader.read(&block, 0));
            let (earlier, (block, reading)) =
                lane.in_sequence(|seam| (seam.games, seam.join(&reader, block, guess)))?;
            let mut send = |part: Part<J::Output>| lane.send(part);
            let mut outlet = Outlet::new(new_job(), &mut send);
            let flow = self.play(&block, reading, earlier, &mut outlet);
            outlet.flush()?;
            flow
        })?;
        Ok(seam.games)
    }

    fn play<J: Job<R>>(
        &self,
        block: &Block,
        reading: Reading<R>,
        mut number: u64,
        outlet: &mut Outlet<'_, J, J::Output>,
    ) -> Result<Flow> {
        let Selection { first, last } = self.options.selection;
        let mut locator = Locator::new(block);
        for item in reading.items {
            number += 1;
            if number < first {
                continue;
            }
            for warning in item.warnings {
                outlet.problems.push(self.problem(
                    &mut locator,
                    item.start,
                    Some(number),
                    Severity::Warning,
                    warning,
                ));
            }
            match item.game {
                Ok(game) => {
                    outlet.simulate(&game.heading(number, self.settings), &game.inputs)?;
                    outlet.job.keep(game);
                    let offsets = &reading.input_offsets[item.inputs];
                    outlet.job.locate(&mut |input| {
                        Some(locator.position(item.start, *offsets.get(input)? as usize))
                    });
                }
                Err((severity, fault)) => {
                    let problem = self.problem(&mut locator, item.start, Some(number), severity, fault);
                    outlet.job.unreadable(&problem);
                    outlet.problems.push(problem);
                }
            }
            if number == last {
                return Ok(Flow::Stop);
            }
        }
        match reading.stop {
            Stop::Fatal(fault) => {
                Err(self.problem(&mut locator, 0, Some(number + 1), Severity::Malformed, fault).into())
            }
            Stop::Closed(Some(offset)) => {
                let message = format_args!(
                    "the text after the closing `{}` is ignored",
                    self.notation.closing().trim()
                );
                let fault = Fault::new(offset, "text_after_end", message);
                outlet.problems.push(self.problem(&mut locator, 0, None, Severity::Warning, fault));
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
