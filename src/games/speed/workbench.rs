//! Edge cases, generation and shrinking for speed.

use super::Speed;
use crate::workbench::Workbench;

impl Workbench for Speed {}
