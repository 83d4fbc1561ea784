//! Edge cases, generation and shrinking for checkers.

use super::Checkers;
use crate::workbench::Workbench;

impl Workbench for Checkers {}
