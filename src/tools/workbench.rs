//! Finding rare cases on purpose: naming them, generating games that reach them, and shrinking a
//! game that is of interest.

mod contest;
mod coverage;
mod covering;
mod earlier;
mod failure_shrink;
mod generator;
mod logged;
mod minimal;
mod set_cover;
mod shrink;
mod trial;

pub(crate) use contest::{Contest, Sample};
pub(crate) use coverage::{CaseCount, CaseFinder, Coverage};
pub(crate) use failure_shrink::{Shrunk, shrink_failure};
pub(crate) use generator::{Generator, Style};
pub(crate) use logged::open_log;
pub(crate) use minimal::minimal;
pub use minimal::shrink;
pub(crate) use shrink::{Deadline, FRESH_STARTS, Size};
pub(crate) use trial::{Answer, Failure, Finding, Program, Run, Trial, lines_of_words};
