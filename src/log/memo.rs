//! Remembering what an event's text means, and how an event is spelled.
//!
//! A game has few different events, about 1,250 in Speed, and a large log repeats them millions of times.

use rustc_hash::FxHashMap;

const MOST_KEYS: usize = 4096;
const LONGEST_KEY: usize = 128;

/// A map that stops growing at a small size.
pub(crate) struct Memo<V>(FxHashMap<Box<[u8]>, V>);

impl<V> Default for Memo<V> {
    fn default() -> Memo<V> {
        Memo(FxHashMap::default())
    }
}

impl<V> Memo<V> {
    #[inline]
    pub(super) fn get(&self, key: &[u8]) -> Option<&V> {
        self.0.get(key)
    }

    pub(super) fn keep(&mut self, key: &[u8], value: impl FnOnce() -> V) {
        if self.0.len() < MOST_KEYS && key.len() <= LONGEST_KEY {
            self.0.insert(key.into(), value());
        }
    }
}
