//! Reading one game.
//!
//! `reader` holds the state. `header` reads the tags and `move_text` the rest, with `numbers` for
//! moves, `annotations` for what stands between them and `ending` for the game's end. `tag` and
//! `lookahead` need no state, and only look at the text.

mod annotations;
mod ending;
mod header;
mod lookahead;
mod move_text;
mod numbers;
mod reader;
mod tag;
mod whole_game;

pub(super) use tag::{is_tag_at, next_tag_line};
pub(crate) use whole_game::read_game;
