//! Edge cases, generation and shrinking for pile.

use super::Pile;
use crate::workbench::Workbench;

impl Workbench for Pile {}
