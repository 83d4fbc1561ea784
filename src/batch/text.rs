//! Simulating the games of a text file.

use std::sync::Mutex;

use super::Options;
use super::block_join::BlockJoiner;
use super::block_reader::{BlockGames, BlockReader, Item, Stop};
use super::feed::Flow;
use super::ordered_pool::{self, Step};
use super::worker::{Worker, Workers};
use crate::batch::threads::lock;
use crate::kernel::{Heading, Rules, first_backward};
use crate::text::error::{Error, Result};
use crate::text::{
    Block, Blocks, Excerpt, Fault, Habits, Locator, Notation, Problem, Severity, TextPosition, is_blank,
    leading_blank, stray_line,
};

/// The block size for jobs that write much. The JSONL for this much text of Speed still fits in the output
/// that a job may hold.
const SHORT_BLOCK: usize = 16 << 10;

pub(super) struct TextRun<'a, R: Rules> {
    pub(super) file: &'a str,
    pub(super) notation: &'a dyn Notation<R>,
    pub(super) settings: &'a R::Settings,
    pub(super) options: &'a Options,
}

impl<R: Rules> TextRun<'_, R> {
    /// Plays the games, and returns how many it met: all of them, unless the selection ended first.
    pub(super) fn run(&self, mut blocks: Blocks, workers: &dyn Workers<R>) -> Result<u64> {
        if self.notation.has_fixed_layout() {
            blocks.drop_comments();
            if !self.options.strict
                && let Some(position) = blocks.drop_title(self.notation)
            {
                let fault = Fault::new(0, "title", "this is taken for a title, and is skipped");
                workers.report_alone(&Problem {
                    position: Some(position),
                    ..Problem::new(Severity::Warning, self.file, fault)
                })?;
            }
            self.check_start(&blocks, workers)?;
        }
        if workers.write_much() {
            blocks.longest = SHORT_BLOCK;
        }
        let Options { strict, only_skims, .. } = *self.options;
        let reader = BlockReader { notation: self.notation, strict, only_skims };
        let (blocks, joiner) = (Mutex::new(blocks), Mutex::new(BlockJoiner::default()));
        ordered_pool::run(self.options.threads, &|turn| {
            let read = turn.take(Step::Read, || lock(&blocks).next(&|text| reader.notation.split(text)));
            let Some(block) = read.unwrap_or(Ok(None))? else {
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
        let blocks = lock(&blocks);
        if self.is_held_to_layout() {
            self.check_habits(&blocks, workers)?;
        }
        if let Some(message) = blocks.habits().note() {
            workers.report_alone(&self.note("guessed_encoding", &message))?;
        }
        Ok(lock(&joiner).games)
    }

    fn is_held_to_layout(&self) -> bool {
        self.options.strict && self.notation.has_fixed_layout()
    }

    fn check_start(&self, blocks: &Blocks, workers: &dyn Workers<R>) -> Result<()> {
        let (text, start) = blocks.upcoming();
        if self.is_held_to_layout() && (start != TextPosition::START || text.starts_with(is_blank)) {
            workers.report_alone(&self.problem_at_start(Severity::Malformed, leading_blank(0)))?;
        }
        let Some(fault) = stray_line(self.notation, text) else { return Ok(()) };
        let offset = fault.0.offset;
        Err(Error::from(Problem {
            position: Some(start.after(&text[..offset])),
            excerpt: Some(Excerpt::around(text, offset)),
            ..Problem::new(Severity::Malformed, self.file, fault)
        }))
    }

    /// Reports an encoding or line ends that the contest does not allow. CRLF gets only a warning, since most
    /// programs accept it and Windows saves every file with it.
    fn check_habits(&self, blocks: &Blocks, workers: &dyn Workers<R>) -> Result<()> {
        let (severity, code, message) = match blocks.habits() {
            Habits { has_bom_or_utf16: true, .. } => (
                Severity::Malformed,
                "bad_encoding",
                "the contest's input is ASCII, with no BOM and not UTF-16",
            ),
            Habits { has_lone_cr: true, .. } => {
                (Severity::Malformed, "bad_layout", "a line ends in CR alone, and the contest's end in LF")
            }
            Habits { has_crlf: true, .. } => {
                (Severity::Warning, "crlf", "lines end in CRLF; a program that reads whole lines may need LF")
            }
            _ => return Ok(()),
        };
        workers.report_alone(&self.problem_at_start(severity, Fault::new(0, code, message)))
    }

    fn note(&self, code: &'static str, message: &str) -> Problem {
        Problem::new(Severity::Note, self.file, Fault::new(0, code, message))
    }

    fn problem_at_start(&self, severity: Severity, fault: Fault) -> Problem {
        Problem { position: Some(TextPosition::START), ..Problem::new(severity, self.file, fault) }
    }

    fn play(
        &self,
        block: &Block,
        games: BlockGames<R>,
        mut number: u64,
        worker: &mut dyn Worker<R>,
    ) -> Result<Flow> {
        let (selection, last) = (&self.options.selection, self.options.selection.last());
        let mut locator = Locator::new(block);
        if let Some(note) = games.note {
            worker.report(Problem::new(Severity::Note, self.file, note));
        }
        for item in games.items {
            number += 1;
            if !selection.contains(number) {
                continue;
            }
            let offsets = &games.input_offsets[item.inputs.clone()];
            if self.play_item(item, number, offsets, &mut locator, worker)? == Flow::Stop || number == last {
                return Ok(Flow::Stop);
            }
        }
        let closing = self.notation.closing().trim();
        let fault = match games.stop {
            Stop::Fatal(fault) => {
                return Err(self
                    .problem(&mut locator, 0, Some(number + 1), Severity::Malformed, fault)
                    .into());
            }
            Stop::BadClosing(fault) => fault,
            Stop::Closed(Some(offset)) if self.is_held_to_layout() => {
                let message = format_args!("the contest allows nothing after the closing `{closing}`");
                Fault::new(offset, "text_after_end", message)
            }
            Stop::Closed(Some(offset)) => {
                let message = format_args!(
                    "the input goes on after its closing `{closing}`; give each file by its own name, or remove the `{closing}`"
                );
                let fault = Fault::new(offset, "text_after_end", message);
                return Err(self.problem(&mut locator, 0, None, Severity::Malformed, fault).into());
            }
            Stop::Cut if block.is_last && self.is_held_to_layout() && !closing.is_empty() => {
                let message = format_args!("the closing `{closing}` is missing");
                Fault::new(block.text.len(), "cut_short", message)
            }
            _ => return Ok(Flow::Continue),
        };
        worker.report(self.problem(&mut locator, 0, None, Severity::Malformed, fault));
        Ok(Flow::Stop)
    }

    fn play_item(
        &self,
        item: Item<R>,
        number: u64,
        input_offsets: &[u32],
        locator: &mut Locator<'_>,
        worker: &mut dyn Worker<R>,
    ) -> Result<Flow> {
        let mut problem = |severity: Severity, fault: Fault| {
            self.problem(locator, item.start, Some(number), severity, fault)
        };
        for warning in item.warnings {
            worker.report(problem(Severity::Warning, warning));
        }
        match &item.game {
            Ok(game) if let Some(cause) = first_backward::<R>(&game.inputs) => {
                worker.report(problem(Severity::Malformed, Fault::new(item.start, "bad_time", cause)));
            }
            Ok(game) => {
                let heading =
                    Heading { number, setup: &game.setup, notes: &game.notes, settings: self.settings };
                if !worker.wants(&heading) {
                    return Ok(Flow::Continue);
                }
                if worker.simulate(&heading, &game.inputs)? == Flow::Stop {
                    return Ok(Flow::Stop);
                }
                worker.locate(item.advice.as_deref(), &mut |input| {
                    Some(locator.position(item.start, *input_offsets.get(input)? as usize))
                });
            }
            Err((severity, fault)) => worker.report(problem(*severity, fault.clone())),
        }
        Ok(Flow::Continue)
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
