//! Lining up two lists in bounded time.

use std::collections::HashMap;
use std::hash::Hash;
use std::time::{Duration, Instant};

use similar::DiffOp;
use similar::algorithms::{Capture, Compact, Replace, myers};

/// Past this, the alignment is still right, but may not be the shortest.
const TIME_LIMIT: Duration = Duration::from_secs(3);

/// The indices of a long run of items that both lists have in the same order.
pub(super) fn common_items<T: Hash + Eq>(a: &[T], b: &[T]) -> Vec<(usize, usize)> {
    // Items become numbers, so that the large diff algorithm is compiled for one type only.
    let mut numbers: HashMap<&T, usize> = HashMap::new();
    let [a, b] = [a, b].map(|list| {
        let mut numbered = Vec::with_capacity(list.len());
        for item in list {
            let next = numbers.len();
            numbered.push(*numbers.entry(item).or_insert(next));
        }
        numbered
    });
    common_numbers(&a, &b, numbers.len())
}

/// Every number is below `bound`.
#[inline(never)]
fn common_numbers(a: &[usize], b: &[usize], bound: usize) -> Vec<(usize, usize)> {
    // Unrelated lists are Myers' slowest case, so items that only one list has are dropped first.
    let shared = |own: &[usize], other: &[usize]| -> (Vec<usize>, Vec<usize>) {
        let mut is_in_other = vec![false; bound];
        other.iter().for_each(|&number| is_in_other[number] = true);
        own.iter().copied().enumerate().filter(|&(_, number)| is_in_other[number]).unzip()
    };
    let ((indices_a, a), (indices_b, b)) = (shared(a, b), shared(b, a));
    let mut found = Compact::new(Replace::new(Capture::new()), &a[..], &b[..]);
    let Ok(()) = myers::diff_deadline(
        &mut found,
        &a[..],
        0..a.len(),
        &b[..],
        0..b.len(),
        Some(Instant::now() + TIME_LIMIT),
    );
    let mut common = Vec::new();
    for operation in found.into_inner().into_inner().into_ops() {
        if let DiffOp::Equal { old_index, new_index, len } = operation {
            common.extend((0..len).map(|step| (indices_a[old_index + step], indices_b[new_index + step])));
        }
    }
    common
}

/// One row of an aligned diff: an index into the first list, the second, or both.
pub(super) type Row = (Option<usize>, Option<usize>);

pub(super) fn rows(a: &[String], b: &[String]) -> Vec<Row> {
    let (mut rows, mut from) = (Vec::new(), (0, 0));
    for (in_a, in_b) in common_items(a, b).into_iter().chain([(a.len(), b.len())]) {
        rows.extend((from.0..in_a).map(|index| (Some(index), None)));
        rows.extend((from.1..in_b).map(|index| (None, Some(index))));
        rows.push((Some(in_a), Some(in_b)));
        from = (in_a + 1, in_b + 1);
    }
    rows.pop();
    rows
}
