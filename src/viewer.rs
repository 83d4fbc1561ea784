//! The page that plays games in a browser.
//!
//! A [`Drawing`] paints a picture of each state. The pictures of one game, as edits, are its film.
//! A programme lists the films of one or two inputs, and the page shows it without knowing a rule.

mod drawing;
mod edit;
mod film;
mod html;
mod limits;
mod programme;

pub(crate) use drawing::{Annotations, Stage};
pub use drawing::{Draw, Drawing};
pub(crate) use limits::check_input_size;
pub(crate) use programme::{Input, Programme};
