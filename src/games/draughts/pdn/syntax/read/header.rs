//! The tags of a game, and what stands above and among them.

use super::asides::line_comment_end;
use super::lookahead::{Numeral, comment_end, heading_end, move_at, numeral_at, starts_move_text, title_end};
use super::loose_tag::loose_tag_at;
use super::reader::{Reader, Then};
use super::tag::{WrittenTag, read_tag, tag_name_at};
use crate::games::draughts::pdn::syntax::moves::WrittenMove;
use crate::games::draughts::pdn::syntax::results::STANDARD;
use crate::games::draughts::pdn::syntax::tags::{FULL_PATHS_TAG, Tag};
use crate::games::draughts::pdn::syntax::tree::MAX_DEPTH;
use crate::games::draughts::pdn::syntax::write::tag_line;
use crate::text::Fault;
use crate::text::words::clipped;

/// The tags that say how to read a game. Their names are stored in this letter case.
const KNOWN_NAMES: [&str; 3] = ["FEN", "GameType", "Result"];

/// Text among the tags costs a search of the tags so far, so it is allowed only this often.
const MAX_TEXTS_AMONG_TAGS: usize = 256;
/// To tell whether a blank line among tags starts a new game, at most this many tags on each
/// side of it are compared.
const MAX_COMPARED_TAGS: usize = 64;
/// How many lines of other text may stand between two tags of one game.
const MAX_LINES_AMONG_TAGS: usize = 8;

impl<'a> Reader<'_, 'a> {
    /// Reads the tags, and any title or comments before them.
    pub(super) fn read_header(&mut self) -> Then {
        let mut first_name = None;
        loop {
            if self.gives_up() {
                return Then::Done;
            }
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
                    if self.has_tags && self.has_blank_line(previous_end, at) && self.repeats_tag(at) {
                        self.scanner.seek(previous_end);
                        return Then::Done;
                    }
                    self.has_tags = true;
                    match read_tag(self.scanner).or_else(|fault| self.read_loose_tag(at, fault)) {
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
                        Err(None) => {}
                        Err(Some(fault)) => self.fail(fault),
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
                    match line_comment_end(self.scanner, at) {
                        Some(end) => self.loose_line_comment(at, end),
                        None => self.words(at, title_end(self.scanner, at)),
                    }
                }
                _ => match first_name.as_deref().and_then(|first| self.text_among_tags(at, first)) {
                    Some(end) => self.words(at, end),
                    None => return Then::More,
                },
            }
        }
    }

    /// Tries to read the tag at `at`, which the normal reader refused with `fault`. Bracketed text without a
    /// name is kept as a comment, and gives `Err(None)`.
    #[cold]
    fn read_loose_tag(&mut self, at: usize, fault: Fault) -> Result<WrittenTag<'a>, Option<Fault>> {
        let end = self.scanner.offset();
        match loose_tag_at(self.scanner, at) {
            _ if self.scanner.is_strict() => Err(Some(fault)),
            Some((tag, end)) => {
                let (cause, read) = (&fault.0.message, tag_line(Tag { name: &tag.name, value: &tag.value }));
                let message = format_args!("{cause}; it is read as {}", clipped(&read, 60));
                self.scanner.warn(Fault::new(fault.0.offset, fault.0.code, message));
                self.oddities += 1;
                self.scanner.seek(end);
                Ok(tag)
            }
            None if self.scanner.between(at, end).ends_with(']') => {
                self.words(at, end);
                Err(None)
            }
            None => Err(Some(fault)),
        }
    }

    /// The end of the line of text at `at`, if it is no move text, and either more tags of this game follow
    /// or its first move number does.
    #[inline]
    fn text_among_tags(&self, at: usize, first_name: &str) -> Option<usize> {
        let first_end = self.text_end(at)?;
        let (mut start, mut end, mut is_apart, mut has_result) = (at, first_end, false, false);
        for _ in 0..MAX_LINES_AMONG_TAGS {
            let (next, last_word) =
                (self.scanner.after_blanks(end, true), self.scanner.between(start, end).rsplit(' ').next()?);
            is_apart |= self.has_blank_line(end, next);
            has_result |= STANDARD.contains(&last_word);
            if last_word == "*" || has_result && (is_apart || self.has_fen_tag) {
                return None;
            }
            if self.scanner.byte_at(next) == Some(b'[') {
                let name = loose_tag_at(self.scanner, next)?.0.name;
                let is_own = match is_apart || has_result {
                    true => !self.has_fen_tag && self.lacks_tag(&name),
                    false => name != first_name && !(self.has_fen_tag && name == "FEN"),
                };
                return is_own.then_some(first_end);
            }
            if numeral_at(self.scanner, next) == Some(Numeral::MoveNumber(1)) && self.starts_play(next) {
                return (!has_result).then_some(first_end);
            }
            (start, end) = (next, self.text_end(next)?);
        }
        None
    }

    /// Where the text at `at` meets a tag or the end of its line, unless it is part of the move text.
    #[inline]
    fn text_end(&self, at: usize) -> Option<usize> {
        let is_play = match self.scanner.byte_at(at)? {
            b'*' | b'/' => starts_move_text(self.scanner, at),
            b'{' => true,
            b'$' | b'(' if self.starts_remark(at) => true,
            _ => self.starts_play(at),
        };
        (!is_play).then(|| line_comment_end(self.scanner, at).unwrap_or_else(|| title_end(self.scanner, at)))
    }

    /// Whether a glyph stands at `at`, or a variation that opens with a remark or a numbered first move.
    fn starts_remark(&self, mut at: usize) -> bool {
        for _ in 0..MAX_DEPTH {
            match self.scanner.byte_at(at) {
                Some(b'(') => at = self.scanner.after_blanks(at + 1, true),
                Some(b'$') => return self.scanner.digits_at(at + 1).is_some(),
                Some(b'/') => return self.setup_end(at).is_some(),
                Some(b'{') => return true,
                _ => {
                    return numeral_at(self.scanner, at) == Some(Numeral::MoveNumber(1))
                        && self.starts_play(at);
                }
            }
        }
        false
    }

    /// Whether a game's moves start at `at`. Dates, times and rounds can look like moves or
    /// move numbers, and do not count.
    #[inline]
    fn starts_play(&self, at: usize) -> bool {
        match numeral_at(self.scanner, at) {
            Some(Numeral::MoveNumber(_)) => {
                let after_dot = self.scanner.digits_at(at).map_or(at, |(_, end)| {
                    self.scanner.after_blanks(end + self.scanner.char_at(end).map_or(1, char::len_utf8), true)
                });
                !self.scanner.byte_at(after_dot).is_some_and(|next| next.is_ascii_alphabetic())
                    || numeral_at(self.scanner, after_dot).is_some()
            }
            Some(Numeral::Move) => {
                let stands_alone = |written: &WrittenMove<'_>| {
                    let next = self.scanner.after_blanks(at + written.text.len(), false);
                    let is_word = self.scanner.char_at(next).is_some_and(char::is_alphabetic)
                        && numeral_at(self.scanner, next).is_none();
                    is_word || matches!(self.scanner.byte_at(next), Some(b'\n' | b'['))
                };
                let alone =
                    move_at(self.scanner, at).filter(|written| !self.has_fen_tag && stands_alone(written));
                alone.is_none_or(|first| self.dialect.legal_plies(first, &[first]) == 1)
            }
            _ => false,
        }
    }

    fn lacks_tag(&self, name: &str) -> bool {
        self.game.tree.len() < MAX_TEXTS_AMONG_TAGS && self.game.tags.value(name).is_none()
    }

    /// Whether the tag at `at`, which has the same name as the game's first, starts another game.
    ///
    /// Problems may follow each other with neither moves, terminators nor blank lines. The first tag then
    /// comes again on a new line, after a FEN tag or with other tags that come again.
    #[cold]
    fn starts_next_header(&self, previous_end: usize, at: usize, name: &str) -> bool {
        let is_repeat = self.game.tags.last().is_some_and(|last| last.name == name);
        let next = self.scanner.after_blanks(self.scanner.offset(), true);
        let repeats_another = || tag_name_at(self.scanner, next) != Some(name) && self.repeats_tag(next);
        !is_repeat && self.has_line_break(previous_end, at) && (self.has_fen_tag || repeats_another())
    }

    /// Whether the game already has any of the tags that stand together from `at` on.
    #[cold]
    fn repeats_tag(&self, mut at: usize) -> bool {
        for _ in 0..MAX_COMPARED_TAGS {
            let Some(name) = tag_name_at(self.scanner, at) else { break };
            if self.game.tags.iter().take(MAX_COMPARED_TAGS).any(|own| own.name.eq_ignore_ascii_case(name)) {
                return true;
            }
            let end = self.scanner.find(at + 1, [b']', b'\n', b'\n']);
            let end = end + usize::from(self.scanner.byte_at(end) == Some(b']'));
            at = self.scanner.after_blanks(end, true);
            if self.has_blank_line(end, at) {
                break;
            }
        }
        false
    }

    /// Whether the comment at `at` is followed by a tag that this game does not have yet.
    fn is_among_tags(&self, at: usize) -> bool {
        let next_name = comment_end(self.scanner, at)
            .and_then(|end| tag_name_at(self.scanner, self.scanner.after_blanks(end + 1, true)));
        next_name.is_some_and(|name| self.lacks_tag(name))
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
        if tag.value == "?" && matches!(*name, "FEN" | "GameType") {
            return;
        }
        self.has_fen_tag |= *name == "FEN";
        self.game.tags.push(name, tag.value);
        self.game.tag_offsets.push(at as u32);
    }
}
