//! Finding the first event at which two games part.

use std::collections::HashMap;

use super::EventOrder;
use super::events::Timed;
use super::sketch::encoded;
use crate::kernel::Rules;
use crate::log::{Record, Records};
use crate::text::error::Result;

pub(super) struct Divergence {
    /// How many events the games share before they part. If order is ignored, only whole instants count.
    pub(super) shared: u64,
    /// The number of A's first event that B lacks, and `seq_b` is the reverse. Both equal `shared` unless
    /// order is ignored.
    pub(super) seq_a: u64,
    pub(super) seq_b: u64,
}

/// A game's events, in groups whose inner order does not count.
struct Groups<'a, R: Rules> {
    records: &'a mut dyn Records<R>,
    order: EventOrder,
    /// The first event after the latest group.
    next: Option<Timed<R>>,
    /// It is set once the end of the game has been read.
    unplayed: Option<Vec<R::Input>>,
}

impl<'a, R: Rules> Groups<'a, R> {
    fn new(records: &'a mut dyn Records<R>, order: EventOrder) -> Result<Groups<'a, R>> {
        let mut groups = Groups { records, order, next: None, unplayed: None };
        groups.advance().map(|_| groups)
    }

    fn advance(&mut self) -> Result<Option<Timed<R>>> {
        if self.unplayed.is_some() {
            return Ok(self.next.take());
        }
        match self.records.next_record()? {
            Record::Event(stamp, event) => Ok(self.next.replace((stamp.time, event))),
            Record::End { unplayed } => {
                self.unplayed = Some(unplayed);
                Ok(self.next.take())
            }
        }
    }

    /// Replaces `group` with the next one, which is empty at the game's end.
    fn read_into(&mut self, group: &mut Vec<Timed<R>>) -> Result<()> {
        group.clear();
        while let Some(event) = self.advance()? {
            let is_followed = self.next.as_ref().is_some_and(|(time, _)| *time == event.0);
            group.push(event);
            if self.order == EventOrder::Counts || !is_followed {
                break;
            }
        }
        Ok(())
    }
}

pub(super) fn find_divergence<R: Rules>(
    a: &mut dyn Records<R>,
    b: &mut dyn Records<R>,
    order: EventOrder,
) -> Result<Option<Divergence>> {
    first_parting(&mut Groups::new(a, order)?, &mut Groups::new(b, order)?)
}

/// Whether two games have the same events and the same unplayed inputs.
pub(super) fn are_same<R: Rules>(
    a: &mut dyn Records<R>,
    b: &mut dyn Records<R>,
    order: EventOrder,
) -> Result<bool> {
    let (mut a, mut b) = (Groups::new(a, order)?, Groups::new(b, order)?);
    Ok(first_parting(&mut a, &mut b)?.is_none() && a.unplayed == b.unplayed)
}

fn first_parting<R: Rules>(a: &mut Groups<'_, R>, b: &mut Groups<'_, R>) -> Result<Option<Divergence>> {
    let (mut group_a, mut group_b, mut shared) = (Vec::new(), Vec::new(), 0);
    loop {
        a.read_into(&mut group_a)?;
        b.read_into(&mut group_b)?;
        if group_a != group_b {
            let (in_a, in_b) =
                (first_unmatched::<R>(&group_a, &group_b), first_unmatched::<R>(&group_b, &group_a));
            if in_a < group_a.len() || in_b < group_b.len() {
                return Ok(Some(Divergence {
                    shared,
                    seq_a: shared + in_a as u64,
                    seq_b: shared + in_b as u64,
                }));
            }
        } else if group_a.is_empty() {
            return Ok(None);
        }
        shared += group_a.len() as u64;
    }
}

/// The index of the first event of `own` that `other` has no copy left of, or else `own`'s length.
fn first_unmatched<R: Rules>(own: &[Timed<R>], other: &[Timed<R>]) -> usize {
    if own.len().max(other.len()) == 1 {
        return usize::from(own == other);
    }
    let mut copies: HashMap<Vec<u8>, usize> = HashMap::new();
    other.iter().for_each(|event| *copies.entry(encoded(event)).or_default() += 1);
    let mut take_copy =
        |event: &Timed<R>| copies.get_mut(&encoded(event)).filter(|left| **left > 0).map(|left| *left -= 1);
    own.iter().position(|event| take_copy(event).is_none()).unwrap_or(own.len())
}
