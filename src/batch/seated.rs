//! Workers that show their jobs only what one seat saw.

use super::feed::{self, Flow, Folded, Listener};
use super::ordered_pool::Turn;
use super::seat::Seen;
use super::worker::{Worker, Workers};
use crate::kernel::{Heading, Rules};
use crate::log::{BinaryRecords, Recorded, Records};
use crate::text::error::{Error, Result};
use crate::text::{Problem, TextPosition};

pub(super) struct Seated<'a, R: Rules> {
    pub(super) workers: &'a dyn Workers<R>,
    pub(super) seat: &'a str,
    pub(super) needs_states: bool,
}

impl<R: Rules> Workers<R> for Seated<'_, R> {
    fn start<'a>(&'a self, turn: Turn<'a>) -> Box<dyn Worker<R> + 'a> {
        Box::new(Seen::new(self.workers.start(turn), self.seat, self.needs_states))
    }

    fn write_much(&self) -> bool {
        self.workers.write_much()
    }

    fn report_alone(&self, problem: &Problem) -> Result<()> {
        self.workers.report_alone(&problem.clone().for_seat::<R>())
    }
}

impl<'a, R: Rules> Worker<R> for Seen<'a, R, Box<dyn Worker<R> + 'a>> {
    fn wants(&mut self, _heading: &Heading<'_, R>) -> bool {
        true
    }

    fn simulate(&mut self, heading: &Heading<'_, R>, inputs: &[R::Input]) -> Result<Flow> {
        let played = feed::simulate_any(heading, inputs, self).map_err(Error::in_game(heading.number));
        self.or_refusal(played)
    }

    fn room_for_stored(&mut self) -> Option<&mut Recorded<R>> {
        None
    }

    fn fold(&mut self, heading: &Heading<'_, R>, records: &mut dyn Records<R>) -> Result<Folded> {
        let folded = feed::fold(heading, records, self as &mut dyn Listener<R>);
        self.or_refusal(folded)
    }

    fn fold_binary(
        &mut self,
        heading: &Heading<'_, R>,
        records: &mut BinaryRecords<'_, R>,
    ) -> Result<Folded> {
        self.fold(heading, records)
    }

    fn locate(&mut self, _advice: Option<&str>, _position: &mut dyn FnMut(usize) -> Option<TextPosition>) {}

    fn report(&mut self, problem: Problem) {
        self.inner.report(problem.for_seat::<R>());
    }

    fn flush(&mut self) -> bool {
        self.inner.flush()
    }
}
