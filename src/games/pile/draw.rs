//! What the viewer shows of pile.

use super::Pile;
use crate::viewer::Draw;

impl Draw for Pile {}
