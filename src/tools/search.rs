//! Finding the games that pass some filters, and summing them up.
//!
//! `Filters` are as the user gave them, and a `Query` is what they mean under one set of rules. The `Finder`
//! tests each game against the query on some thread. The `Sieve` then takes what was found in order, for the
//! filters that depend on earlier games.

mod duplicates;
mod event_filter;
mod finder;
mod fit;
mod found;
mod moves;
mod query;
mod sieve;
mod smallest;
mod tag_filter;
mod totals;

pub(crate) use duplicates::Sameness;
pub(crate) use finder::Finder;
pub(crate) use fit::Fit;
pub(crate) use found::{Found, Wanted, Written};
pub(crate) use query::{Filters, Query};
pub(crate) use sieve::Sieve;
pub(crate) use smallest::{Interest, Smallest, StartFinder, verdict};
pub(crate) use tag_filter::{Years, tag_value};
pub(crate) use totals::{Results, Totals};
