//! Reading games from text: decoding, scanning, and saying where a fault is.

mod blocks;
mod decode;
mod notation;
mod problem;
mod scanner;

pub(crate) use blocks::{Block, Blocks, Locator, TextPosition};
pub(crate) use decode::Decoder;
pub use notation::{Entry, Likeness, Notated, Notation, split_by_lines};
pub(crate) use problem::{Excerpt, Severity};
pub use problem::{Fault, Problem};
pub use scanner::Scanner;
pub(crate) use scanner::{is_blank, leading_words};
