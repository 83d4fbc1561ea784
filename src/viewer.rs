//! The page that plays games in a browser.

use crate::report::Narrate;

/// Rules that the viewer can show. An empty impl gives a plain view of the text state and events.
pub trait Draw: Narrate {}
