//! Feeding the games of any input to a reducer, on several threads, with output in order.

mod job;
mod relay;
mod seam;
mod selection;
mod source;
mod stored;
mod text;

pub(crate) use job::{Job, Outlet, Part, Plain};
pub(crate) use selection::Selection;
pub(crate) use source::{Format, Options, Source, likeness};
