//! The queue of wake-ups.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::Time;

/// Orders wake-ups that are due at one instant: the lower comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Priority(pub u8);

/// A deterministic discrete-event queue.
///
/// Wake-ups come out ordered by time, then by [`Priority`], then in the order in which they were
/// scheduled. Delays are never negative, so time never runs backward.
///
/// ```
/// use tabletape::{Priority, Scheduler, Time};
///
/// let mut scheduler = Scheduler::new();
/// scheduler.schedule(Time::new(5), Priority(1), "second");
/// scheduler.schedule(Time::new(5), Priority(0), "first");
/// scheduler.schedule(Time::new(2), Priority(0), "cancelled");
/// scheduler.cancel(|&wakeup| wakeup == "cancelled");
/// assert_eq!(scheduler.pop(), Some("first"));
/// assert_eq!(scheduler.now(), Time::new(5));
/// ```
#[derive(Debug)]
pub struct Scheduler<W> {
    now: Time,
    scheduled: u64,
    /// The next two wake-ups stay out of the heap, so a two-player game never touches it. The slot of the
    /// earlier one is filled first, and `rest` is empty unless both slots are full.
    next_two: [Option<Entry<W>>; 2],
    /// Whether the earlier wake-up is at index 1. Flipping this flag is cheaper than swapping the two.
    is_swapped: bool,
    rest: BinaryHeap<Entry<W>>,
}

#[derive(Debug)]
struct Entry<W> {
    time: Time,
    /// Breaks ties in time. The top byte holds the priority, and the rest holds the order of insertion.
    rank: u64,
    wakeup: W,
}

impl<W> Scheduler<W> {
    /// An empty queue at time 0.
    pub fn new() -> Scheduler<W> {
        Scheduler {
            now: Time::ZERO,
            scheduled: 0,
            next_two: [None, None],
            is_swapped: false,
            rest: BinaryHeap::new(),
        }
    }

    /// The time of the last wake-up that was popped.
    #[inline]
    pub fn now(&self) -> Time {
        self.now
    }

    /// Adds a wake-up that is due `delay` from now.
    #[inline]
    pub fn schedule(&mut self, delay: Time, priority: Priority, wakeup: W) {
        let rank = u64::from(priority.0) << 56 | self.scheduled;
        self.scheduled += 1;
        self.insert(Entry { time: self.now + delay, rank, wakeup });
    }

    /// The wake-up that comes next, and when.
    #[inline]
    pub fn peek(&self) -> Option<(Time, &W)> {
        self.next_two[usize::from(self.is_swapped)].as_ref().map(|entry| (entry.time, &entry.wakeup))
    }

    /// Removes the next wake-up and moves the clock to it.
    #[inline]
    pub fn pop(&mut self) -> Option<W> {
        let entry = self.take_first()?;
        self.now = entry.time;
        Some(entry.wakeup)
    }

    /// Moves the clock on to `time`, before which nothing may be due.
    #[inline]
    pub(crate) fn move_to(&mut self, time: Time) {
        self.now = self.now.max(time);
    }

    /// Removes every pending wake-up that `is_cancelled` picks, in time linear in the queue's length.
    #[inline]
    pub fn cancel(&mut self, mut is_cancelled: impl FnMut(&W) -> bool) {
        if !self.rest.is_empty() {
            self.rest.retain(|entry| !is_cancelled(&entry.wakeup));
        }
        let [first, second] = self.order();
        if self.next_two[second].as_ref().is_some_and(|entry| is_cancelled(&entry.wakeup)) {
            self.next_two[second] = None;
            self.refill(second);
        }
        if self.next_two[first].as_ref().is_some_and(|entry| is_cancelled(&entry.wakeup)) {
            self.take_first();
        }
    }

    /// The indices of the earlier and of the later of the next two.
    #[inline]
    fn order(&self) -> [usize; 2] {
        [self.is_swapped, !self.is_swapped].map(usize::from)
    }

    #[inline(always)]
    fn insert(&mut self, entry: Entry<W>) {
        let [first, second] = self.order();
        match &self.next_two[first] {
            None => self.next_two[first] = Some(entry),
            Some(held) if self.next_two[second].is_none() => {
                self.is_swapped ^= entry.key() < held.key();
                self.next_two[second] = Some(entry);
            }
            Some(_) => self.insert_among_many(entry.time, entry.rank, entry.wakeup),
        }
    }

    /// Inserts a wake-up when both slots are full. The entry is passed as separate fields, so that callers
    /// can keep them in registers.
    #[inline(never)]
    fn insert_among_many(&mut self, time: Time, rank: u64, wakeup: W) {
        let mut entry = Entry { time, rank, wakeup };
        for index in self.order() {
            if let Some(held) = self.next_two[index].as_mut().filter(|held| entry.key() < held.key()) {
                std::mem::swap(held, &mut entry);
            }
        }
        self.rest.push(entry);
    }

    #[inline]
    fn take_first(&mut self) -> Option<Entry<W>> {
        let [first, second] = self.order();
        let entry = self.next_two[first].take();
        if self.next_two[second].is_some() {
            self.is_swapped = !self.is_swapped;
            self.refill(first);
        }
        entry
    }

    #[inline]
    fn refill(&mut self, index: usize) {
        if !self.rest.is_empty() {
            self.next_two[index] = self.rest.pop();
        }
    }
}

impl<W> Default for Scheduler<W> {
    fn default() -> Scheduler<W> {
        Scheduler::new()
    }
}

impl<W> Entry<W> {
    #[inline]
    fn key(&self) -> u128 {
        u128::from(self.time.ticks()) << 64 | u128::from(self.rank)
    }
}

impl<W> Ord for Entry<W> {
    /// The order is reversed, because `BinaryHeap` yields its greatest entry first.
    fn cmp(&self, other: &Entry<W>) -> Ordering {
        other.key().cmp(&self.key())
    }
}

impl<W> PartialOrd for Entry<W> {
    fn partial_cmp(&self, other: &Entry<W>) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<W> PartialEq for Entry<W> {
    fn eq(&self, other: &Entry<W>) -> bool {
        self.key() == other.key()
    }
}

impl<W> Eq for Entry<W> {}
