//! The tags of a game, and what stands above and among them.

use super::{FULL_PATHS_TAG, Reader, Then};
use crate::games::checkers::pdn::prose::{self, Numeral};
use crate::games::checkers::pdn::tags;
use crate::input::Fault;

impl Reader<'_, '_> {
    /// Reads the tags, and any title or comments before them. False if the game ends there.
    pub(super) fn read_header(&mut self) -> bool {
        let mut first_name = None;
        loop {
            let (previous_end, at) = (self.scanner.offset(), self.scanner.skip_blanks());
            if !self.has_tags
                && let Some(end) = prose::heading_end(self.scanner, at)
            {
                self.words(at, end);
                continue;
            }
            match self.scanner.peek() {
                Some(b'[') if self.has_tags && self.scanner.byte_at(at + 1) == Some(b'%') => return true,
                Some(b'[') => {
                    let tag = tags::read_tag(self.scanner);
                    if let (Ok(tag), Some(first)) = (&tag, &first_name)
                        && tag.name == *first
                        && self.starts_next_header(previous_end, at, &tag.name)
                    {
                        self.scanner.seek(previous_end);
                        return false;
                    }
                    first_name = first_name.or_else(|| tag.as_ref().ok().map(|tag| tag.name.clone()));
                    self.keep_tag(at, tag);
                }
                Some(b'%') => self.line_comment(at),
                Some(b'{') if !self.has_tags || self.is_among_tags(at) => {
                    if self.comment(at) == Then::Done {
                        return false;
                    }
                    if self.scanner.byte_at(self.scanner.after_blanks(self.scanner.offset(), true))
                        == Some(b'[')
                    {
                        self.forbid(
                            at,
                            "missing_terminator",
                            "a comment before a game's tags needs a terminator after it",
                        );
                    }
                }
                Some(byte) if !self.has_tags && !self.starts_move_text(at, byte) => {
                    self.words(at, prose::title_end(self.scanner, at))
                }
                _ => return true,
            }
        }
    }

    pub(super) fn starts_move_text(&self, at: usize, byte: u8) -> bool {
        let is_bare_number = || {
            self.scanner.digits_at(at).is_some_and(|(_, end)| {
                prose::numeral_at(self.scanner, self.scanner.after_blanks(end, false)) == Some(Numeral::Move)
            })
        };
        match byte {
            b'*' => self.scanner.byte_at(at + 1) != Some(b'*') && self.scanner.is_word_end(at + 1),
            b'/' => self.scanner.byte_at(at + 1) != Some(b'/'),
            _ => prose::is_notation(self.scanner, at) || is_bare_number(),
        }
    }

    /// Problems may follow each other with neither moves nor terminators. Then the first tag comes
    /// round again, after a blank line or after a FEN.
    #[cold]
    fn starts_next_header(&self, previous_end: usize, at: usize, name: &str) -> bool {
        let line_breaks = self.scanner.between(previous_end, at).matches('\n').count();
        let is_repeat = self.game.notes.last_tag_name() == Some(name);
        match self.game.fen_at {
            Some(_) => line_breaks > usize::from(is_repeat),
            None => line_breaks > 1 && !is_repeat,
        }
    }

    /// Whether the comment at `at` is followed by a tag that this game does not have yet.
    fn is_among_tags(&self, at: usize) -> bool {
        let next = self
            .comment_end(at)
            .and_then(|end| tags::tag_name_at(self.scanner, self.scanner.after_blanks(end + 1, true)));
        self.game.tokens.len() < 16 && next.is_some_and(|name| self.game.notes.tag(name).is_none())
    }

    #[inline]
    fn keep_tag(&mut self, at: usize, tag: Result<tags::Tag<'_>, Fault>) {
        self.has_tags = true;
        let tag = match tag {
            Ok(tag) => tag,
            Err(fault) => return self.fail(fault),
        };
        if let Some(liberty) = tag.liberty {
            self.forbid(at, "bad_tag", liberty);
        }
        if (&*tag.name, &*tag.value) == FULL_PATHS_TAG {
            return self.game.has_full_paths = true;
        }
        for (name, offset) in [
            ("FEN", &mut self.game.fen_at),
            ("GameType", &mut self.game.game_type_at),
            ("Result", &mut self.game.result_at),
        ] {
            if tag.name.eq_ignore_ascii_case(name) {
                offset.get_or_insert(at);
                return self.game.notes.push_tag(name, &tag.value);
            }
        }
        self.game.notes.push_tag(&tag.name, &tag.value);
    }
}
