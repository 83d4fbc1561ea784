//! The page that plays games in a browser.
//!
//! A [`Drawing`](crate::Drawing) paints a picture of each state, and a game is stored as frames: the
//! edits from each picture to the next. The page shows them without knowing any rule.

mod edit;
mod frames;
mod html;
mod limits;
mod making;
mod page_data;
mod reading;
mod text_notes;

pub(crate) use making::{PageRequest, Teller};
pub use making::{page, page_of_two};
