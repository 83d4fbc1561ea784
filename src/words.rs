//! Small pieces of wording that every report shares.

mod json;

use std::borrow::Cow;
use std::fmt::Display;
use std::path::Path;

pub(crate) use json::json_fault;

/// Appends formatted text to a `String`, which cannot fail.
macro_rules! put {
    ($out:expr, $($format:tt)*) => {{
        let _ = std::fmt::Write::write_fmt(&mut *$out, format_args!($($format)*));
    }};
}

/// [`put`] and a line break.
macro_rules! put_line {
    ($out:expr, $($format:tt)*) => {{
        $crate::words::put!($out, $($format)*);
        $out.push('\n');
    }};
}

pub(crate) use {put, put_line};

/// `1 game`, `2 games`.
pub(crate) fn count(number: u64, noun: &str) -> String {
    match (number, noun) {
        (1, _) => format!("1 {noun}"),
        (_, "ply") => format!("{number} plies"),
        _ => format!("{number} {noun}s"),
    }
}

pub(crate) fn join<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    let mut joined = String::new();
    let mut before = "";
    for item in items {
        append(&mut joined, std::mem::replace(&mut before, separator), &item);
    }
    joined
}

/// Apart from [`join`], so that it is compiled once.
#[inline(never)]
fn append(joined: &mut String, separator: &str, item: &dyn Display) {
    joined.push_str(separator);
    put!(joined, "{item}");
}

/// Whether a terminal would obey this character instead of showing it.
pub(crate) fn is_unsafe(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A user's text on one line, with its control characters escaped.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    let is_plain_ascii = text.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~'));
    if is_plain_ascii || !text.contains(is_unsafe) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::new();
    for character in text.chars() {
        match character {
            '\n' | '\t' => shown.push(' '),
            _ if is_unsafe(character) => shown.extend(character.escape_unicode()),
            _ => shown.push(character),
        }
    }
    Cow::Owned(shown)
}

/// [`printable`] for a text of several lines.
pub(crate) fn printable_lines(text: &str) -> String {
    join(text.split('\n').map(printable), "\n")
}

/// A path as messages name it.
pub(crate) fn path_name(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}

/// At most `most` characters of a user's text, made [`printable`].
pub(crate) fn clipped(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", printable(&text[..end])),
        None => printable(text).into_owned(),
    }
}

/// What can be appended to a text without the formatter, which costs a story most of its time.
pub(crate) trait Word {
    fn push_to(self, out: &mut String);
}

impl Word for &str {
    #[inline(always)]
    fn push_to(self, out: &mut String) {
        out.push_str(self);
    }
}

impl Word for u64 {
    /// Most numbers in a story are small, and two pushes are quicker than a copy.
    #[inline]
    fn push_to(self, out: &mut String) {
        let digit = |value: u64| char::from(b'0' + (value % 10) as u8);
        if self >= 100 {
            return out.push_str(itoa::Buffer::new().format(self));
        }
        if self >= 10 {
            out.push(digit(self / 10));
        }
        out.push(digit(self));
    }
}

impl Word for char {
    #[inline(always)]
    fn push_to(self, out: &mut String) {
        out.push(self);
    }
}

/// Up to 64 spaces.
#[inline(always)]
pub(crate) fn spaces(count: usize) -> &'static str {
    &"                                                                "[..count]
}

/// Appends each [`Word`] in turn.
macro_rules! push {
    ($out:expr, $($word:expr),+ $(,)?) => {{
        $($crate::words::Word::push_to($word, &mut *$out);)+
    }};
}

pub(crate) use push;
