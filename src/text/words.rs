//! Small pieces of wording that every report shares.

use std::borrow::Cow;
use std::fmt::Display;
use std::path::Path;

/// Appends formatted text to a `String`, which cannot fail.
macro_rules! put {
    ($out:expr, $($format:tt)*) => {{
        let _ = std::fmt::Write::write_fmt(&mut *$out, format_args!($($format)*));
    }};
}

/// Like [`put`], and then appends a line break.
macro_rules! put_line {
    ($out:expr, $($format:tt)*) => {{
        $crate::text::words::put!($out, $($format)*);
        $out.push('\n');
    }};
}

pub(crate) use {put, put_line};

/// A number with its noun in the singular or plural, as in `1 game` or `2 games`.
pub(crate) fn count(number: u64, noun: &str) -> String {
    match (number, noun) {
        (1, _) => format!("1 {noun}"),
        (_, "ply") => format!("{number} plies"),
        _ => format!("{number} {noun}s"),
    }
}

pub(crate) fn join<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    let mut joined = String::new();
    for (index, item) in items.into_iter().enumerate() {
        joined.push_str(if index == 0 { "" } else { separator });
        put!(&mut joined, "{item}");
    }
    joined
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

/// Applies [`printable`] to each line of a text, and keeps the line breaks.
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

/// What serde says is wrong, without its line and column, which count within one value and not its file.
pub(crate) fn json_fault(cause: &serde_json::Error) -> String {
    let place = format!(" at line {} column {}", cause.line(), cause.column());
    clipped(cause.to_string().trim_end_matches(&place), 300)
}

/// The spaces, at most 40, that pad ASCII text to `width`. The standard formatter pads one character at a
/// time, which would take most of the time that `replay` needs.
pub(crate) fn padding(width: usize, text: &str) -> &'static str {
    const SPACES: &str = "                                        ";
    &SPACES[..width.saturating_sub(text.len())]
}

/// Appends a number, padded on the left to `width`. A story has millions of short numbers, and pushing their
/// digits is several times quicker than formatting or copying them.
#[inline]
pub(crate) fn push_number(out: &mut String, number: u64, width: usize) {
    let mut pad = |digits: usize| (digits..width).for_each(|_| out.push(' '));
    let digit = |digit: u64| char::from(b'0' + digit as u8);
    if number < 10 {
        pad(1);
        out.push(digit(number));
    } else if number < 100 {
        pad(2);
        out.push(digit(number / 10));
        out.push(digit(number % 10));
    } else {
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(number);
        pad(digits.len());
        out.push_str(digits);
    }
}
