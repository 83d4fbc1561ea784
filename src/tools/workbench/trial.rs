//! Running a program on some games, and judging what it does.

use std::time::{Duration, Instant};

use super::logged::wrong_logs;
use super::{Contest, Sample};
use crate::kernel::Rules;
use crate::text::Notated;
use crate::text::error::Result;
use crate::tools::compare::EventOrder;

/// Output past twice the right answer and this much more is a flood.
const SPARE_OUTPUT: u64 = 4 << 20;
/// About the length of a line of a log.
const BYTES_PER_EVENT: u64 = 150;

/// The program under test.
pub(crate) trait Program {
    /// Runs it once. An error means that it could not be run at all.
    fn run(&mut self, input: &str, timeout: Duration, most_output: u64) -> Result<Run>;
}

/// What one run did.
pub(crate) struct Run {
    /// How the run failed regardless of its answer, such as by a crash, with the details.
    pub(crate) run_failure: Option<(Finding, String)>,
    pub(crate) output: String,
    /// The end of its standard error.
    pub(crate) errors: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Finding {
    WrongAnswer,
    Crash,
    Timeout,
    Flood,
    NoOutputFile,
}

impl Finding {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Finding::WrongAnswer => "Wrong answer",
            Finding::Crash => "Crash",
            Finding::Timeout => "Time-out",
            Finding::Flood => "Flood of output",
            Finding::NoOutputFile => "No output file",
        }
    }

    /// Its name in JSON.
    pub(crate) fn code(self) -> &'static str {
        match self {
            Finding::WrongAnswer => "wrong_answer",
            Finding::Crash => "crash",
            Finding::Timeout => "timeout",
            Finding::Flood => "flood",
            Finding::NoOutputFile => "no_output_file",
        }
    }
}

/// Games on which a program fails.
pub(crate) struct Failure<R: Rules> {
    pub(crate) samples: Vec<Sample<R>>,
    pub(crate) run: Run,
    /// The places in `samples` of the games whose answers differ.
    pub(crate) wrong: Vec<usize>,
}

impl<R: Rules> Failure<R> {
    pub(crate) fn finding(&self) -> Finding {
        self.run.run_failure.as_ref().map_or(Finding::WrongAnswer, |&(finding, _)| finding)
    }

    pub(super) fn wrongly_answered(&self) -> Vec<Sample<R>> {
        self.wrong.iter().map(|&place| self.samples[place].clone()).collect()
    }
}

/// What the program is to print.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Answer {
    Verdicts,
    Log(EventOrder),
}

pub(crate) struct Trial<'a, R: Rules> {
    program: &'a mut dyn Program,
    pub(super) contest: &'a Contest<R>,
    answer: Answer,
    pub(super) timeout: Duration,
    /// The longest that a run has taken and still passed.
    pub(super) slowest_pass: Duration,
}

impl<'a, R: Notated> Trial<'a, R> {
    pub(crate) fn new(
        program: &'a mut dyn Program,
        contest: &'a Contest<R>,
        answer: Answer,
        timeout: Duration,
    ) -> Trial<'a, R> {
        Trial { program, contest, answer, timeout, slowest_pass: Duration::ZERO }
    }

    /// Gives the games to one run of the program. Returns `None` if it passes.
    pub(crate) fn judge(&mut self, samples: Vec<Sample<R>>) -> Result<Option<Failure<R>>> {
        self.judge_within(samples, self.timeout)
    }

    pub(super) fn judge_within(
        &mut self,
        samples: Vec<Sample<R>>,
        timeout: Duration,
    ) -> Result<Option<Failure<R>>> {
        let size = |sample: &Sample<R>| match self.answer {
            Answer::Verdicts => sample.answer.len() as u64,
            Answer::Log(_) => sample.text.len() as u64 + sample.events * BYTES_PER_EVENT,
        };
        let most_output = 2 * samples.iter().map(size).sum::<u64>() + SPARE_OUTPUT;
        let started = Instant::now();
        let run = self.program.run(&Sample::file(&samples), timeout, most_output)?;
        let wrong = match self.answer {
            _ if run.run_failure.is_some() => Vec::new(),
            Answer::Verdicts => wrong_answers(&samples, &run.output),
            Answer::Log(order) => wrong_logs(self.contest, &samples, &run.output, order),
        };
        if run.run_failure.is_none() && wrong.is_empty() {
            self.slowest_pass = self.slowest_pass.max(started.elapsed());
            return Ok(None);
        }
        Ok(Some(Failure { samples, run, wrong }))
    }
}

/// Compares line by line and word by word, so that spacing and blank lines do not matter.
fn wrong_answers<R: Rules>(samples: &[Sample<R>], output: &str) -> Vec<usize> {
    let mut printed = lines_of_words(output);
    let mut wrong = Vec::new();
    for (place, sample) in samples.iter().enumerate() {
        let expected: Vec<Vec<&str>> = lines_of_words(&sample.answer).collect();
        // Whatever is printed after the last answer counts against the last game.
        let lines = expected.len() + usize::from(place + 1 == samples.len());
        if printed.by_ref().take(lines).collect::<Vec<_>>() != expected {
            wrong.push(place);
        }
    }
    wrong
}

pub(crate) fn lines_of_words(text: &str) -> impl Iterator<Item = Vec<&str>> {
    text.lines()
        .map(|line| line.split_ascii_whitespace().collect::<Vec<_>>())
        .filter(|words| !words.is_empty())
}
