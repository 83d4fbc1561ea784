//! Reading stored lists whose length may be forged.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Visitor};

/// The most inputs in one game: more than fit in the longest game that any reader accepts.
pub(crate) const MAX_INPUTS: usize = 4_200_000;

/// Deserializes a list of at most `MAX` items into any collection, for serde's `deserialize_with`.
///
/// A log states the length of each list, and a damaged or forged one could claim any amount of memory.
///
/// ```
/// #[derive(serde::Deserialize)]
/// struct Deal {
///     #[serde(deserialize_with = "tabletape::bounded_list::<_, u8, _, 52>")]
///     deck: Vec<u8>,
/// }
/// ```
pub fn list<'de, D, T, C, const MAX: usize>(deserializer: D) -> Result<C, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de>,
    C: Default + Extend<T>,
{
    deserializer.deserialize_seq(ListVisitor::<T, C, MAX>(PhantomData))
}

struct ListVisitor<T, C, const MAX: usize>(PhantomData<(T, C)>);

impl<'de, T: Deserialize<'de>, C: Default + Extend<T>, const MAX: usize> Visitor<'de>
    for ListVisitor<T, C, MAX>
{
    type Value = C;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "a list of at most {MAX} items")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<C, A::Error> {
        if let Some(length) = items.size_hint().filter(|&length| length > MAX) {
            return Err(A::Error::invalid_length(length, &self));
        }
        let mut collection = C::default();
        let mut length = 0;
        while let Some(item) = items.next_element()? {
            length += 1;
            if length > MAX {
                return Err(A::Error::invalid_length(length, &self));
            }
            collection.extend([item]);
        }
        Ok(collection)
    }
}

/// The inputs that a game ended without reading, as a log stores them.
pub(crate) struct StoredInputs<I>(pub(crate) Vec<I>);

impl<'de, I: Deserialize<'de>> Deserialize<'de> for StoredInputs<I> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<StoredInputs<I>, D::Error> {
        list::<D, I, Vec<I>, MAX_INPUTS>(deserializer).map(StoredInputs)
    }
}
