//! Text, for any game: decoding and scanning it, saying where a fault is, and the wording of messages.

mod blocks;
mod comments;
mod compressed;
mod directive;
pub(crate) mod error;
mod fixed_layout;
mod guess;
pub(crate) mod json;
pub(crate) mod names;
mod notation;
mod problem;
mod reader;
mod scanner;
pub(crate) mod settings;
mod typed;
pub(crate) mod words;

pub(crate) use blocks::{Block, Blocks, Locator, TextPosition};
pub(crate) use comments::is_plainly_comment;
pub(crate) use compressed::{Bytes, peek, unpacked};
pub(crate) use directive::{SetLines, comment_in, directive, is_directive, key_and_value, set_lines};
pub(crate) use fixed_layout::{layout_fault, leading_blank, stray_line};
pub(crate) use guess::{Guess, Head};
pub use notation::{Entry, Likeness, Notated, Notation, split_by_lines};
pub(crate) use problem::{Excerpt, Severity};
pub use problem::{Fault, Problem};
pub(crate) use reader::{Encoding, Habits, TextReader, UTF_8, read_text};
pub use scanner::Scanner;
pub(crate) use scanner::{is_blank, words_of};
pub use typed::{Conclusion, Typing};
