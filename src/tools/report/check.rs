//! The reducer behind `check`.

use serde::Serialize;

use crate::batch::Job;
use crate::kernel::{Clock, Ending, Heading, Reducer, Stamp, Time};
use crate::text::{Fault, Problem, Severity, TextPosition};
use crate::traits::{Narrate, Objection};

/// The summary of a check.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Tally {
    pub(crate) games: u64,
    pub(crate) plies: u64,
    pub(crate) illegal: u64,
    pub(crate) malformed: u64,
    pub(crate) unsupported: u64,
    pub(crate) warnings: u64,
}

impl Tally {
    pub(crate) fn count(&mut self, severity: Severity) {
        *match severity {
            Severity::Note => return,
            Severity::Warning => &mut self.warnings,
            Severity::Illegal => &mut self.illegal,
            Severity::Malformed => &mut self.malformed,
            Severity::Unsupported => &mut self.unsupported,
        } += 1;
    }

    pub(crate) fn has_findings(&self) -> bool {
        self.illegal + self.malformed + self.unsupported > 0
    }
}

#[derive(Default)]
pub(crate) struct Findings {
    pub(crate) games: u64,
    pub(crate) plies: u64,
    pub(crate) illegal: Vec<Problem>,
    pub(crate) last_game: Option<u64>,
}

pub(crate) struct Checker<'a> {
    file: &'a str,
    findings: Findings,
    now: Time,
    objection: Option<(Time, Objection)>,
    /// Which input the last game's objection was to, until its position is known.
    unlocated: Option<usize>,
}

impl Checker<'_> {
    pub(crate) fn new(file: &str) -> Checker<'_> {
        Checker { file, findings: Findings::default(), now: Time::ZERO, objection: None, unlocated: None }
    }
}

impl<R: Narrate> Reducer<R> for Checker<'_> {
    #[inline]
    fn event(&mut self, stamp: Stamp, event: &R::Event, state: &R::State) {
        self.now = stamp.time;
        if let Some(objection) = R::objection(event, state) {
            self.objection.get_or_insert((stamp.time, objection));
        }
    }

    fn end(&mut self, heading: &Heading<'_, R>, _ending: &Ending<'_, R>, _state: &R::State) {
        let mut plies = std::mem::take(&mut self.now).ticks();
        self.unlocated = None;
        if let Some((ply, Objection { code, message })) = self.objection.take() {
            plies = ply.ticks().saturating_sub(1);
            self.unlocated = usize::try_from(plies).ok().filter(|_| R::TIMING.is_none());
            let fault = Fault::new(0, code, message)
                .at_ply(ply.ticks())
                .in_game(R::title(heading.setup, heading.notes));
            self.findings.illegal.push(Problem {
                game: Some(heading.number),
                ..Problem::new(Severity::Illegal, self.file, fault)
            });
        }
        self.findings.games += 1;
        self.findings.last_game = Some(heading.number);
        self.findings.plies += if R::CLOCK == Clock::Turns { plies } else { 0 };
    }
}

impl<R: Narrate> Job<R> for Checker<'_> {
    type Output = Findings;

    const INLINE_IN_ENGINE: bool = true;

    fn take(&mut self) -> Findings {
        std::mem::take(&mut self.findings)
    }

    fn unreadable(&mut self, problem: &Problem) {
        self.findings.games += u64::from(problem.game.is_some());
    }

    fn locate(&mut self, advice: Option<&str>, position: &mut dyn FnMut(usize) -> Option<TextPosition>) {
        if let (Some(input), Some(problem)) = (self.unlocated.take(), self.findings.illegal.last_mut()) {
            problem.position = position(input);
            problem.cause.extend(advice.into_iter().flat_map(|advice| ["; ", advice]));
        }
    }
}
