//! What the viewer shows of speed.

use super::Speed;
use crate::viewer::Draw;

impl Draw for Speed {}
