//! Opening the two inputs of `diff` or `view`.

use std::path::Path;

use super::catalog::{self, Catalog, RulesName};
use super::flags::{InputFlags, is_standard_stream};
use crate::batch::Source;
use crate::text::error::{Error, Result};
use crate::text::settings::Assignment;
use crate::tools::compare::{ComparisonFlags, EventOrder};

impl InputFlags {
    pub(super) fn for_comparison<'a>(
        &'a self,
        set_b: &'a [Assignment],
        ignore_order: bool,
        threads: usize,
    ) -> ComparisonFlags<'a> {
        ComparisonFlags {
            set: &self.set,
            set_b,
            order: event_order(ignore_order),
            options: self.options(threads),
        }
    }
}

pub(super) fn event_order(ignore_order: bool) -> EventOrder {
    if ignore_order { EventOrder::Ignored } else { EventOrder::Counts }
}

/// Opens two inputs, if they can be compared.
pub(super) fn open_both<C: Catalog>(
    input_flags: &InputFlags,
    a: &Path,
    b: &Path,
    threads: usize,
) -> Result<([Source; 2], RulesName)> {
    if is_standard_stream(a) && is_standard_stream(b) {
        return Err(Error::Request("only one of the two inputs can be standard input".to_owned()));
    }
    let ((a, rules), (b, rules_b)) = (input_flags.open::<C>(a, threads)?, input_flags.open::<C>(b, threads)?);
    let Some(shared) = catalog::shared::<C>(rules, rules_b) else {
        return Err(Error::Request(format!(
            "{} is {} and {} is {}, so they cannot be compared",
            a.name(),
            rules.0,
            b.name(),
            rules_b.0
        )));
    };
    Ok(([a, b], shared))
}
