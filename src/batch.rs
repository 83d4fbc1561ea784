//! Feeding the games of any input to a reducer, on several threads, with output in order.

mod block_join;
mod block_reader;
mod collect;
mod feed;
mod job;
mod ordered_pool;
mod seat;
mod seat_view;
mod seated;
mod selection;
mod source;
mod stored;
pub(crate) mod tape;
mod text;
pub(crate) mod threads;
pub(crate) mod walk;
mod worker;

pub(crate) use collect::GameCollector;
pub(crate) use feed::{Listener, fold, simulate, simulate_any};
pub(crate) use job::{Borrowed, Job, Part};
pub(crate) use ordered_pool::try_map;
pub(crate) use seat::{Seat, Seen};
pub use seat_view::SeatView;
pub(crate) use selection::Selection;
pub(crate) use source::{Format, Options, Reading, Source};
