//! What a kind of game may implement besides its rules. The tools call these traits, and the games
//! know nothing of the tools.

mod draw;
mod edge_cases;
mod narrate;
mod random;
mod search;
pub mod study;
mod test_game;
mod workbench;

pub use draw::{Annotations, Draw, Drawing, Stage};
pub use edge_cases::{EdgeCase, Reached, Spotter};
pub use narrate::{Narrate, Narrator, Objection};
pub use random::Random;
pub use search::{Explorer, PositionFilter, Search, StateTest, Victor};
pub(crate) use search::{explorer, tags};
pub use test_game::TestGame;
pub use workbench::{Variants, Workbench, shorter_lists};
