//! Finding rare cases on purpose.

use crate::kernel::Rules;

/// Rules with edge cases and generators. An empty impl gives none.
pub trait Workbench: Rules {}
