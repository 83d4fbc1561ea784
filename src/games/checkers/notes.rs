//! What an archive keeps beside the moves.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use crate::kernel::Time;
use crate::kernel::bounded::{self, MAX_INPUTS};
use crate::pdn::{Remarks, Tags};
use crate::words::clipped;

/// A game's PDN tags, and the marks, comments and variations between its moves.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Notes {
    pub(super) tags: Tags,
    pub(super) remarks: Remarks,
}

impl Notes {
    /// Every tag's name and value, in order.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter().map(|tag| (tag.name, tag.value))
    }

    /// The value of the first tag of this name, in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.value(name)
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
}

#[derive(Deserialize)]
struct Unchecked {
    #[serde(default, deserialize_with = "bounded::list::<_, (String, String), _, MAX_INPUTS>")]
    tags: Tags,
    #[serde(default, deserialize_with = "bounded::list::<_, (u32, String), _, MAX_INPUTS>")]
    remarks: Remarks,
}

impl<'de> Deserialize<'de> for Notes {
    /// Refuses notes that PDN cannot hold, since an export of them would read back as another game.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Notes, D::Error> {
        let Unchecked { tags, remarks } = Unchecked::deserialize(deserializer)?;
        if let Some(tag) = tags.iter().find(|tag| !tag.is_writable()) {
            let name = clipped(tag.name, 30);
            return Err(D::Error::custom(format_args!("the tag `{name}` has a bad name or a line break")));
        }
        if !remarks.is_writable() {
            return Err(D::Error::custom(
                "remarks must be PDN marks, comments and variations, by ascending ply",
            ));
        }
        Ok(Notes { tags, remarks })
    }
}
