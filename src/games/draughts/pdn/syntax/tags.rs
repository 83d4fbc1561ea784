//! A game's tags.

use std::borrow::Cow;

use serde::{Serialize, Serializer};

use super::packed::PackedStrings;
use crate::text::words::{clipped, put};

/// A tag's name and value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Tag<'a> {
    pub(crate) name: &'a str,
    pub(crate) value: &'a str,
}

impl<'a> Tag<'a> {
    /// Fails unless the tag can be written so that the reader reads it back.
    pub(crate) fn check_writable(self) -> Result<(), String> {
        let is_writable = is_loose_name(self.name)
            && !self.name.starts_with(|first: char| first.is_ascii_lowercase())
            && !self.value.contains(['\n', '\r']);
        let cause = || format!("the tag `{}` has a bad name or a line break", clipped(self.name, 30));
        is_writable.then_some(()).ok_or_else(cause)
    }

    /// The tag's name, with each character that PDN 3.0 forbids in one replaced by its code: `Ann_u00e9e`.
    pub(super) fn standard_name(self) -> Cow<'a, str> {
        if self.name.bytes().all(is_name_byte) {
            return self.name.into();
        }
        let mut name =
            String::from(if self.name.starts_with(|first: char| first.is_ascii()) { "" } else { "X" });
        for character in self.name.chars() {
            match u8::try_from(character).is_ok_and(is_name_byte) {
                true => name.push(character),
                false => put!(&mut name, "_u{:04x}", u32::from(character)),
            }
        }
        name.into()
    }
}

/// Whether a text is taken for a tag's name, in any alphabet.
pub(super) fn is_loose_name(name: &str) -> bool {
    name.starts_with(char::is_alphabetic)
        && name
            .chars()
            .all(|character| character.is_alphanumeric() || matches!(character, '_' | '-' | '.' | ' '))
}

/// Whether a byte may be in a tag's name. A table is much faster than four comparisons.
#[inline]
pub(super) fn is_name_byte(byte: u8) -> bool {
    const IS_NAME_BYTE: &[bool; 256] = &{
        let mut table = [false; 256];
        let mut byte = 0;
        while byte < table.len() {
            table[byte] = (byte as u8).is_ascii_alphanumeric() || byte as u8 == b'_';
            byte += 1;
        }
        table
    };
    IS_NAME_BYTE[usize::from(byte)]
}

/// The tag with which an export says that no capture in it is shortened.
pub(crate) const FULL_PATHS_TAG: Tag<'static> = Tag { name: "CapturePaths", value: "full" };

/// Tags in the order in which they are written. A name may repeat.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tags {
    /// Each string is a name followed by its value, and its key is the length of the name.
    strings: PackedStrings,
}

impl Tags {
    #[inline]
    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = Tag<'_>> {
        self.strings.iter().map(unpack)
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.strings.len() == 0
    }

    /// The value of the first tag of this name, in any letter case.
    pub(crate) fn value(&self, name: &str) -> Option<&str> {
        self.index_of(name).map(|index| self.get(index).value)
    }

    #[inline]
    pub(super) fn index_of(&self, name: &str) -> Option<usize> {
        self.strings.keys().enumerate().position(|(index, name_length)| {
            name_length as usize == name.len() && self.get(index).name.eq_ignore_ascii_case(name)
        })
    }

    /// The tag at an index, which must be in range.
    #[inline]
    pub(super) fn get(&self, index: usize) -> Tag<'_> {
        unpack(self.strings.get(index))
    }

    pub(super) fn last(&self) -> Option<Tag<'_>> {
        self.strings.len().checked_sub(1).map(|index| self.get(index))
    }

    #[inline]
    pub(crate) fn push(&mut self, name: &str, value: &str) {
        if self.is_empty() {
            // This is enough for a usual game, so the buffers seldom need to grow.
            self.strings.reserve(8, 192);
        }
        self.strings.text.push_str(name);
        self.strings.text.push_str(value);
        self.strings.finish(name.len() as u32);
    }

    /// Exchanges White and Black in the names of tags, such as `WhiteElo`.
    pub(crate) fn swap_colours(&mut self) {
        for old in std::mem::take(self).iter() {
            let swapped = |from: &str, to: &str| Some(format!("{to}{}", old.name.strip_prefix(from)?));
            let name = swapped("White", "Black").or_else(|| swapped("Black", "White"));
            self.push(name.as_deref().unwrap_or(old.name), old.value);
        }
    }

    pub(crate) fn remove(&mut self, name: &str) {
        for old in std::mem::take(self).iter().filter(|old| !old.name.eq_ignore_ascii_case(name)) {
            self.push(old.name, old.value);
        }
    }

    /// Gives every tag of this name the value, and adds the tag if there is none.
    pub(crate) fn set(&mut self, name: &str, value: &str) {
        if self.index_of(name).is_none() {
            return self.push(name, value);
        }
        for old in std::mem::take(self).iter() {
            self.push(old.name, if old.name.eq_ignore_ascii_case(name) { value } else { old.value });
        }
    }
}

#[inline]
fn unpack((name_length, text): (u32, &str)) -> Tag<'_> {
    let (name, value) = text.split_at(name_length as usize);
    Tag { name, value }
}

impl Extend<(String, String)> for Tags {
    fn extend<I: IntoIterator<Item = (String, String)>>(&mut self, tags: I) {
        tags.into_iter().for_each(|(name, value)| self.push(&name, &value));
    }
}

impl Serialize for Tags {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().map(|tag| (tag.name, tag.value)))
    }
}
