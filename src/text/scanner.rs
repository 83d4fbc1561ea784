//! A cursor over text that treats every kind of white space alike.

use std::cell::Cell;
use std::fmt::Display;
use std::ops::RangeInclusive;

use super::Fault;
use crate::text::words::clipped;

/// Whether a character separates words: white space, a stray BOM, or DOS's end-of-file mark.
pub(crate) fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{1a}' | '\u{200b}' | '\u{feff}')
}

/// The words of a text, split at any blank.
pub(crate) fn words_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_blank).filter(|word| !word.is_empty())
}

/// What a [`Notation`](super::Notation) reads from. Lines end in `\n`, however they were saved.
pub struct Scanner<'a> {
    text: &'a str,
    offset: usize,
    strict: bool,
    /// Whether a reader has looked at the end of the text. The text may be one block of a longer file, so
    /// that game must then be read again with more text.
    saw_end: Cell<bool>,
    warnings: Vec<Fault>,
    pub(crate) input_offsets: Vec<u32>,
    /// The first [`note`](Scanner::note).
    pub(crate) note: Option<Fault>,
    /// The [advice](Scanner::advise) on the present game.
    pub(crate) advice: Option<String>,
}

impl<'a> Scanner<'a> {
    /// The most warnings kept for one game. A bad file can cause one every few bytes, which
    /// would only waste memory.
    pub const MAX_WARNINGS: usize = 1000;

    /// A cursor at the start of `text`, for reading outside a file: in `likeness` or `FromStr`, say.
    pub fn new(text: &'a str, strict: bool) -> Scanner<'a> {
        Scanner {
            text,
            offset: 0,
            strict,
            saw_end: Cell::new(false),
            warnings: Vec::new(),
            input_offsets: Vec::new(),
            note: None,
            advice: None,
        }
    }

    /// Whether `--strict` asks for the format's own limits and grammar to be enforced.
    pub fn is_strict(&self) -> bool {
        self.strict
    }

    /// Where the cursor is, in bytes.
    #[inline]
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// Moves the cursor to an offset that is the start of a character.
    #[inline]
    pub fn seek(&mut self, offset: usize) {
        self.offset = offset;
    }

    /// The byte at an offset, or `None` at the end of the input.
    #[inline]
    pub fn byte_at(&self, offset: usize) -> Option<u8> {
        let byte = self.text.as_bytes().get(offset).copied();
        if byte.is_none() {
            self.saw_end.set(true);
        }
        byte
    }

    /// The byte at the cursor.
    #[inline]
    pub fn peek(&self) -> Option<u8> {
        self.byte_at(self.offset)
    }

    /// The `N` bytes from an offset on, if the text in hand has that many. For fast paths: `None`
    /// does not mean that the input ends.
    #[inline]
    pub fn window<const N: usize>(&self, offset: usize) -> Option<&'a [u8; N]> {
        self.text.as_bytes().get(offset..)?.first_chunk()
    }

    /// The character at an offset.
    pub fn char_at(&self, offset: usize) -> Option<char> {
        self.byte_at(offset)?;
        self.text.get(offset..)?.chars().next()
    }

    /// The text between two offsets that the reader has passed.
    #[inline]
    pub fn between(&self, start: usize, end: usize) -> &'a str {
        self.text.get(start..end).unwrap_or_default()
    }

    pub(crate) fn line_end(&self, from: usize) -> usize {
        self.find(from, [b'\n'; 3])
    }

    /// The offset of the first byte at or after `from` that is one of the three given, or else the offset of
    /// the end of the text.
    #[inline]
    pub fn find(&self, from: usize, [first, second, third]: [u8; 3]) -> usize {
        let rest = self.text.as_bytes().get(from..).unwrap_or_default();
        memchr::memchr3(first, second, third, rest).map_or_else(
            || {
                self.saw_end.set(true);
                self.text.len()
            },
            |distance| from + distance,
        )
    }

    /// The first offset at or after `from` that is not white space. Unless `across_lines` is
    /// set, it stops at a line break.
    #[inline(always)]
    pub fn after_blanks(&self, mut from: usize, across_lines: bool) -> usize {
        loop {
            match self.byte_at(from) {
                Some(b'!'..=b'~') | None => return from,
                Some(b' ') => from += 1,
                Some(b'\n') if across_lines => from += 1,
                Some(b'\n') => return from,
                Some(_) => match self.char_at(from).filter(|&character| is_blank(character)) {
                    Some(blank) => from += blank.len_utf8(),
                    None => return from,
                },
            }
        }
    }

    /// Moves to the next word, and returns its offset.
    #[inline]
    pub fn skip_blanks(&mut self) -> usize {
        self.offset = self.after_blanks(self.offset, true);
        self.offset
    }

    /// Whether only white space is left on this line.
    #[inline]
    pub fn at_line_end(&self) -> bool {
        matches!(self.byte_at(self.after_blanks(self.offset, false)), None | Some(b'\n'))
    }

    /// Whether only white space is left in the input.
    pub fn at_end(&self) -> bool {
        self.byte_at(self.after_blanks(self.offset, true)).is_none()
    }

    /// Whether a word that reaches this offset ends there.
    #[inline(always)]
    pub fn is_word_end(&self, offset: usize) -> bool {
        matches!(self.byte_at(offset), None | Some(b' ' | b'\n'))
            || self.char_at(offset).is_some_and(is_blank)
    }

    /// The word that starts at an offset, unless it is longer than `most` bytes. The limit keeps a
    /// search for a short word from crossing a long one.
    pub(crate) fn word_at(&self, start: usize, most: usize) -> Option<&'a str> {
        let end = (start..=start.saturating_add(most)).find(|&end| self.is_word_end(end))?;
        Some(self.between(start, end))
    }

    /// Reads the next run of characters that are not white space. The word is empty at the end of the input.
    pub fn word(&mut self) -> &'a str {
        let start = self.skip_blanks();
        while !self.is_word_end(self.offset) {
            self.offset += 1;
        }
        self.between(start, self.offset)
    }

    /// The value of the digits at `from`, saturating, and the offset after them.
    #[inline]
    pub fn digits_at(&self, from: usize) -> Option<(u64, usize)> {
        let (mut value, mut end) = (0_u64, from);
        while let Some(digit @ b'0'..=b'9') = self.byte_at(end) {
            value = value.saturating_mul(10).saturating_add(u64::from(digit - b'0'));
            end += 1;
        }
        (end > from).then_some((value, end))
    }

    /// Reads a word that is a whole number in `range`. `what` names it in the error.
    #[inline(always)]
    pub fn number(&mut self, what: &str, range: RangeInclusive<u64>) -> Result<u64, Fault> {
        let start = self.skip_blanks();
        match self.digits_at(start) {
            Some((value, end)) if self.is_word_end(end) && range.contains(&value) => {
                self.offset = end;
                Ok(value)
            }
            _ => Err(self.bad_number(what, range)),
        }
    }

    #[cold]
    fn bad_number(&mut self, what: &str, range: RangeInclusive<u64>) -> Fault {
        let start = self.offset;
        let word = self.word();
        let digits = word.strip_prefix('-').unwrap_or(word);
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            self.offset = start;
            return self.expected("bad_number", what);
        }
        let (least, most) = range.into_inner();
        Fault::new(
            start,
            "out_of_range",
            format_args!("{what} must be from {least} to {most}, not {}", clipped(word, 30)),
        )
    }

    /// The fault that the next word is not `what`, or that the game is cut short if there is none.
    #[cold]
    pub fn expected(&mut self, code: &'static str, what: impl Display) -> Fault {
        let start = self.skip_blanks();
        match self.word() {
            "" => {
                let end = self.text.trim_end_matches(is_blank).len();
                Fault::new(end, "cut_short", format_args!("the game is cut short: expected {what}"))
            }
            word => Fault::new(start, code, format_args!("expected {what}, found `{}`", clipped(word, 30))),
        }
    }

    /// Records a warning about the present game, which does not stop the reading.
    pub fn warn(&mut self, warning: Fault) {
        if self.warnings.len() < Scanner::MAX_WARNINGS {
            self.warnings.push(warning);
        }
    }

    /// Says what has been assumed of the file. Only a file's first note is shown.
    pub fn note(&mut self, code: &'static str, message: impl Display) {
        self.note.get_or_insert_with(|| Fault::new(0, code, message));
    }

    /// Gives `check` something to add to its message, if an input of the present game is illegal.
    pub fn advise(&mut self, advice: impl Display) {
        self.advice = Some(advice.to_string());
    }

    /// Removes the warnings about the present game, and returns them.
    pub fn take_warnings(&mut self) -> Vec<Fault> {
        std::mem::take(&mut self.warnings)
    }

    /// How many warnings the present game has had.
    pub fn warnings(&self) -> usize {
        self.warnings.len()
    }

    /// Names the game in every warning about it so far.
    pub fn title_warnings(&mut self, title: impl Fn() -> Option<String>) {
        for warning in &mut self.warnings {
            warning.0.title = title();
        }
    }

    /// Notes where the game's next inputs are written, so that `check` can point at them.
    #[inline]
    pub fn mark_inputs(&mut self, offsets: impl IntoIterator<Item = usize>) {
        self.input_offsets.extend(offsets.into_iter().map(|offset| offset as u32));
    }

    /// Like [`mark_inputs`](Scanner::mark_inputs), for one input.
    #[inline]
    pub(crate) fn mark_input(&mut self, offset: usize) {
        self.input_offsets.push(offset as u32);
    }

    /// How many bytes of this block of text are after the cursor. The input may go on in another block.
    #[inline]
    pub(crate) fn bytes_left(&self) -> usize {
        self.text.len().saturating_sub(self.offset)
    }

    pub(crate) fn take_saw_end(&self) -> bool {
        self.saw_end.take()
    }
}
