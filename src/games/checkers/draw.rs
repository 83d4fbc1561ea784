//! What the viewer shows of checkers.

use super::Checkers;
use crate::viewer::Draw;

impl Draw for Checkers {}
