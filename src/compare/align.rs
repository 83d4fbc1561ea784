//! Lining up two lists in bounded time.

use std::collections::HashSet;
use std::hash::Hash;
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffOp, capture_diff_slices_deadline};

/// Past this, the alignment is still right, but may not be the shortest.
const TIME_LIMIT: Duration = Duration::from_secs(3);

/// The indices of a long run of items that both lists have in the same order.
pub(super) fn common_items<T: Hash + Ord>(a: &[T], b: &[T]) -> Vec<(usize, usize)> {
    // Unrelated lists are Myers' slowest case, so items that only one list has are dropped first.
    fn shared<'a, T: Hash + Eq>(own: &'a [T], other: &[T]) -> (Vec<usize>, Vec<&'a T>) {
        let other: HashSet<&T> = other.iter().collect();
        own.iter().enumerate().filter(|(_, item)| other.contains(item)).unzip()
    }
    let ((indices_a, items_a), (indices_b, items_b)) = (shared(a, b), shared(b, a));
    let mut common = Vec::new();
    for operation in
        capture_diff_slices_deadline(Algorithm::Myers, &items_a, &items_b, Some(Instant::now() + TIME_LIMIT))
    {
        if let DiffOp::Equal { old_index, new_index, len } = operation {
            common.extend((0..len).map(|step| (indices_a[old_index + step], indices_b[new_index + step])));
        }
    }
    common
}

/// One row of an aligned diff: an index into the first list, the second, or both.
pub(super) type Row = (Option<usize>, Option<usize>);

pub(super) fn rows<T: Hash + Ord>(a: &[T], b: &[T]) -> Vec<Row> {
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
