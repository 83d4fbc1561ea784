//! What an archive keeps beside the moves.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use super::{Side, Variant};
use crate::games::draughts::pdn::AsWritten;
use crate::games::draughts::pdn::syntax::{
    FULL_PATHS_TAG, FenCounters, Remarks, Tag, Tags, numbered_from_one, push_comment,
};
use crate::kernel::Time;
use crate::kernel::bounded::{self, MAX_INPUTS};
use crate::text::names;
use crate::text::words::{clipped, join};

/// A game's PDN tags, and the marks, comments and variations between its moves.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Notes {
    pub(crate) tags: Tags,
    pub(crate) remarks: Remarks,
    #[serde(skip)]
    pub(crate) as_written: AsWritten,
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

    /// Each ply that has remarks, with their text as PDN: `!? {a comment} (2. 9-14 22-17)`. Remarks before
    /// the first move belong to ply 0.
    pub fn remarks(&self) -> impl Iterator<Item = (Time, &str)> {
        self.remarks.iter().map(|(ply, text)| (Time::new(ply.into()), text))
    }

    /// The move number and the half-move clock that the game starts with.
    pub(crate) fn fen_counters(&self) -> FenCounters {
        FenCounters::of(self.tag("FEN").unwrap_or_default())
    }

    /// Gives a tag its value, or removes it. Tags such as FEN follow from the game's setup, and
    /// cannot be set.
    pub(crate) fn set_tag(&mut self, name: &str, value: Option<&str>) -> Result<(), String> {
        let Some(value) = value else {
            self.tags.remove(name);
            return Ok(());
        };
        if ["FEN", "GameType", "Variant", FULL_PATHS_TAG.name]
            .iter()
            .any(|own| own.eq_ignore_ascii_case(name))
        {
            return Err(format!("the tag {name} follows from the game; see --fen and --variant"));
        }
        let (first, rest) = name.split_at_checked(1).unwrap_or(("", name));
        let name = first.to_ascii_uppercase() + rest;
        Tag { name: &name, value }.check_writable()?;
        self.tags.set(&name, value);
        Ok(())
    }

    /// Removes the tags that say how the game ended, and the remarks on plies after `ply`.
    pub(crate) fn forget_after(&mut self, ply: usize) {
        ["Result", "Termination", "PlyCount"].into_iter().for_each(|name| self.tags.remove(name));
        let all = std::mem::take(&mut self.remarks);
        self.remarks.extend(
            all.iter()
                .filter(|&(after, _)| after as usize <= ply)
                .map(|(after, text)| (after, text.to_owned())),
        );
    }

    /// Replaces all remarks with these comments, each after its ply. The plies must ascend.
    pub(crate) fn set_comments(&mut self, comments: &[(usize, String)]) {
        let braced = |(ply, text): &(usize, String)| {
            let mut comment = String::new();
            push_comment(text, &mut comment);
            (*ply as u32, comment)
        };
        self.remarks = Remarks::default();
        self.remarks.extend(comments.iter().map(braced));
    }

    /// The players' names, if the tags give either. The side that starts the variant comes first, as it
    /// does in a result. Without a variant, they are in the order of the tags.
    pub(crate) fn players(&self, variant: Option<Variant>) -> Option<String> {
        let [white, black] = names::players(self.tags());
        let is_white_first = match variant {
            Some(variant) => variant.rulebook().starter == Side::White,
            None => {
                self.tags().map(|(name, _)| name).find(|name| matches!(*name, "White" | "Black"))
                    != Some("Black")
            }
        };
        let in_order = if is_white_first { [white, black] } else { [black, white] };
        let [first, second] = in_order.map(|name| name.map(str::trim).filter(|name| !name.is_empty()));
        first.or(second).map(|_| {
            format!("{} - {}", clipped(first.unwrap_or("?"), 60), clipped(second.unwrap_or("?"), 60))
        })
    }

    /// The lines that `diff` compares, given the tags as they would be written.
    pub(crate) fn as_lines(&self, mut tags: Vec<String>) -> Vec<String> {
        // The order of tags, and where a comment's lines are broken, are spelling and not content.
        tags.sort_unstable();
        // Older recordings have no move numbers, so those are compared apart from the lines.
        let counters = self.fen_counters();
        for fen in tags.iter_mut().filter(|line| line.starts_with("[FEN ")) {
            *fen = fen.replace(&format!("{counters}\"]"), "\"]");
        }
        let squeezed = |text: &str| join(text.split_whitespace(), " ").replace("{ ", "{").replace(" }", "}");
        tags.extend(self.remarks().map(|(ply, text)| {
            format!("after ply {ply}: {}", squeezed(&numbered_from_one(text, counters.first_move())))
        }));
        tags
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
        tags.iter().try_for_each(Tag::check_writable).map_err(D::Error::custom)?;
        if !remarks.is_writable() {
            return Err(D::Error::custom(
                "remarks must be PDN marks, comments and variations, by ascending ply",
            ));
        }
        Ok(Notes { tags, remarks, as_written: AsWritten::default() })
    }
}
