//! The syntax of Portable Draughts Notation, for any variant.
//!
//! [`read_game`] reads PDN as people really write it, and gives a [`WrittenGame`]: its tags, a tree
//! of moves, comments and variations, and its result. The writer writes only PDN 3.0.
//!
//! Nothing here knows a board or plays a move. Where only the rules can tell where a game ends, the
//! reader asks a [`Dialect`].

mod dialect;
mod fen;
mod game;
mod moves;
mod numbering;
mod packed;
mod read;
mod remarks;
mod results;
mod sniff;
mod spelling;
mod tags;
#[cfg(test)]
mod tests;
mod tree;
mod write;

pub(crate) use dialect::Dialect;
pub(crate) use fen::{Colour, FenCounters, FenFault, Placement, read_fen, setup_fen, write_fen};
pub(crate) use game::WrittenGame;
pub(crate) use moves::{MAX_PATH, Spelling, Square, WrittenMove};
pub(crate) use numbering::{MoveCounter, numbered_from_one, split_move_number};
pub(crate) use read::read_game;
pub(crate) use remarks::{RemarkWriter, Remarks, glyph_symbol, push_comment};
pub(crate) use results::{Outcome, is_stated};
pub(crate) use sniff::{likeness, resume, split};
pub(crate) use spelling::{Spacing, parse_move, parse_path, plain_move, read_path};
pub(crate) use tags::{FULL_PATHS_TAG, Tag, Tags};
pub(crate) use tree::{GAME_LIMIT, Item, Node, Nodes};
pub(crate) use write::{tag_line, write_move_text};
