//! What an archive keeps beside the moves.

use serde::de::Error;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::kernel::Time;
use crate::kernel::bounded::{self, MAX_INPUTS};
use crate::words::clipped;

/// A game's PDN tags, and the marks, comments and variations between its moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    /// Each is a name and a value run together, keyed by the length of the name.
    tags: Packed,
    /// Keyed by ply.
    remarks: Packed,
}

impl Notes {
    /// Every tag's name and value, in order.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter().map(|(name_length, text)| text.split_at(name_length as usize))
    }

    /// The value of the first tag of this name, in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags().find(|(candidate, _)| candidate.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// What follows each ply that has anything, as PDN: `!? {a comment} (2. 9-14 22-17)`. What
    /// stands before the first move follows ply 0.
    pub fn remarks(&self) -> impl Iterator<Item = (Time, &str)> {
        self.remarks.iter().map(|(ply, text)| (Time::new(ply.into()), text))
    }

    /// `Black's name - White's name`, if the tags give either.
    pub(super) fn players(&self) -> Option<String> {
        let [black, white] =
            ["Black", "White"].map(|side| self.tag(side).map(str::trim).filter(|name| !name.is_empty()));
        black
            .or(white)
            .map(|_| format!("{} - {}", clipped(black.unwrap_or("?"), 60), clipped(white.unwrap_or("?"), 60)))
    }

    pub(super) fn last_tag_name(&self) -> Option<&str> {
        let (&(name_length, _), earlier) = self.tags.entries.split_last()?;
        let start = earlier.last().map_or(0, |&(_, end)| end as usize);
        self.tags.text.get(start..start + name_length as usize)
    }

    #[inline]
    pub(super) fn push_tag(&mut self, name: &str, value: &str) {
        if self.tags.entries.is_empty() {
            // Room for a usual game's tags, in one allocation each.
            self.tags.text.reserve(192);
            self.tags.entries.reserve(8);
        }
        self.tags.text.push_str(name);
        self.tags.push(name.len() as u32, value);
    }

    /// Gives every tag of this name the value, adding the tag if there is none.
    pub(super) fn set_tag(&mut self, name: &str, value: &str) {
        if self.tag(name).is_none() {
            return self.push_tag(name, value);
        }
        let old = Notes { tags: std::mem::take(&mut self.tags), remarks: Packed::default() };
        for (candidate, old_value) in old.tags() {
            self.push_tag(candidate, if candidate.eq_ignore_ascii_case(name) { value } else { old_value });
        }
    }

    /// Plies must ascend.
    pub(super) fn push_remark(&mut self, ply: usize, text: &str) {
        self.remarks.push(ply as u32, text);
    }
}

/// Keyed strings in one buffer: an archive has millions of short ones.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Packed {
    text: String,
    /// Each string's key, and where it ends.
    entries: Vec<(u32, u32)>,
}

impl Packed {
    #[inline]
    fn push(&mut self, key: u32, text: &str) {
        self.text.push_str(text);
        self.entries.push((key, self.text.len() as u32));
    }

    fn iter(&self) -> impl ExactSizeIterator<Item = (u32, &str)> {
        let mut start = 0;
        self.entries.iter().map(move |&(key, end)| {
            (key, &self.text[std::mem::replace(&mut start, end as usize)..end as usize])
        })
    }
}

impl Extend<(u32, String)> for Packed {
    fn extend<I: IntoIterator<Item = (u32, String)>>(&mut self, remarks: I) {
        remarks.into_iter().for_each(|(ply, text)| self.push(ply, &text));
    }
}

impl Extend<(String, String)> for Packed {
    fn extend<I: IntoIterator<Item = (String, String)>>(&mut self, tags: I) {
        for (name, value) in tags {
            self.text.push_str(&name);
            self.push(name.len() as u32, &value);
        }
    }
}

impl Serialize for Notes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Notes", 2)?;
        fields.serialize_field("tags", &self.tags().collect::<Vec<_>>())?;
        fields.serialize_field("remarks", &self.remarks.iter().collect::<Vec<_>>())?;
        fields.end()
    }
}

#[derive(Deserialize)]
struct Unchecked {
    #[serde(default, deserialize_with = "bounded::list::<_, (String, String), _, MAX_INPUTS>")]
    tags: Packed,
    #[serde(default, deserialize_with = "bounded::list::<_, (u32, String), _, MAX_INPUTS>")]
    remarks: Packed,
}

impl<'de> Deserialize<'de> for Notes {
    /// Refuses what would break out of its place when written as PDN.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Notes, D::Error> {
        let Unchecked { tags, remarks } = Unchecked::deserialize(deserializer)?;
        let notes = Notes { tags, remarks };
        if let Some((name, _)) =
            notes.tags().find(|(name, value)| !is_tag_name(name) || value.contains(['\n', '\r']))
        {
            return Err(D::Error::custom(format_args!(
                "the tag `{}` has a bad name or a line break",
                clipped(name, 30)
            )));
        }
        if !notes.remarks.entries.is_sorted_by(|earlier, later| earlier.0 < later.0)
            || !notes.remarks().all(|(_, text)| is_self_contained(text))
        {
            return Err(D::Error::custom(
                "remarks must be PDN marks, comments and variations, by ascending ply",
            ));
        }
        Ok(notes)
    }
}

fn is_tag_name(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_uppercase())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

fn is_self_contained(remark: &str) -> bool {
    let (mut in_comment, mut depth) = (false, 0_usize);
    for byte in remark.bytes() {
        match (in_comment, byte) {
            (false, b'{') | (true, b'}') => in_comment = !in_comment,
            (true, b'{') | (false, b'}' | b'[' | b'*' | b'%') => return false,
            (false, b'(') => depth += 1,
            (false, b')') if depth == 0 => return false,
            (false, b')') => depth -= 1,
            _ => {}
        }
    }
    !in_comment && depth == 0 && !remark.is_empty()
}
