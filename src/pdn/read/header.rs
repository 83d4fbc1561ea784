//! The tags of a game, and what stands above and among them.

use super::lookahead::{comment_end, heading_end, starts_move_text, title_end};
use super::reader::{Reader, Then};
use super::tag::{WrittenTag, read_tag, tag_name_at};
use crate::pdn::tags::{FULL_PATHS_TAG, Tag};

/// The tags that say how to read a game. Their names are stored in this letter case.
const KNOWN_NAMES: [&str; 3] = ["FEN", "GameType", "Result"];

/// Each comment among the tags costs a search of the tags so far, so only this many are allowed.
const MAX_COMMENTS_AMONG_TAGS: usize = 16;

impl Reader<'_, '_> {
    /// Reads the tags, and any title or comments before them.
    pub(super) fn read_header(&mut self) -> Then {
        let mut first_name = None;
        loop {
            let (previous_end, at) = (self.scanner.offset(), self.scanner.skip_blanks());
            if !self.has_tags
                && let Some(end) = heading_end(self.scanner, at)
            {
                self.words(at, end);
                continue;
            }
            match self.scanner.peek() {
                // A command such as `[%clk 0:10]` belongs to the move text.
                Some(b'[') if self.has_tags && self.scanner.byte_at(at + 1) == Some(b'%') => {
                    return Then::More;
                }
                Some(b'[') => {
                    self.has_tags = true;
                    match read_tag(self.scanner) {
                        Ok(tag)
                            if first_name.as_ref() == Some(&tag.name)
                                && self.starts_next_header(previous_end, at, &tag.name) =>
                        {
                            self.scanner.seek(previous_end);
                            return Then::Done;
                        }
                        Ok(tag) => {
                            self.keep_tag(at, &tag);
                            first_name.get_or_insert(tag.name);
                        }
                        Err(fault) => self.fail(fault),
                    }
                }
                Some(b'%') => self.line_comment(at),
                Some(b'{') if !self.has_tags || self.is_among_tags(at) => {
                    if self.comment(at) == Then::Done {
                        return Then::Done;
                    }
                    let next = self.scanner.after_blanks(self.scanner.offset(), true);
                    if self.scanner.byte_at(next) == Some(b'[') {
                        self.forbid(
                            at,
                            "missing_terminator",
                            "a comment before a game's tags needs a terminator after it",
                        );
                    }
                }
                Some(_) if !self.has_tags && !starts_move_text(self.scanner, at) => {
                    self.words(at, title_end(self.scanner, at));
                }
                _ => return Then::More,
            }
        }
    }

    /// Whether the tag at `at`, which has the same name as the game's first, starts another game.
    ///
    /// Problems may follow each other with neither moves nor terminators. The first tag then comes
    /// again after a blank line, or after a FEN tag.
    #[cold]
    fn starts_next_header(&self, previous_end: usize, at: usize, name: &str) -> bool {
        let line_breaks = self.scanner.between(previous_end, at).matches('\n').count();
        let is_repeat = self.game.tags.last().is_some_and(|last| last.name == name);
        if self.has_fen_tag { line_breaks > usize::from(is_repeat) } else { line_breaks > 1 && !is_repeat }
    }

    /// Whether the comment at `at` is followed by a tag that this game does not have yet.
    fn is_among_tags(&self, at: usize) -> bool {
        let next_name = comment_end(self.scanner, at)
            .and_then(|end| tag_name_at(self.scanner, self.scanner.after_blanks(end + 1, true)));
        self.game.tree.len() < MAX_COMMENTS_AMONG_TAGS
            && next_name.is_some_and(|name| self.game.tags.value(name).is_none())
    }

    #[inline]
    fn keep_tag(&mut self, at: usize, written: &WrittenTag<'_>) {
        if let Some(message) = written.strict_fault {
            self.forbid(at, "bad_tag", message);
        }
        let tag = Tag { name: &written.name, value: &written.value };
        if tag == FULL_PATHS_TAG {
            self.game.has_full_paths = true;
            return;
        }
        let name = KNOWN_NAMES.iter().find(|known| known.eq_ignore_ascii_case(tag.name)).unwrap_or(&tag.name);
        self.has_fen_tag |= *name == "FEN";
        self.game.tags.push(name, tag.value);
        self.game.tag_offsets.push(at as u32);
    }
}
