//! Asserting the snapshots of scenarios through insta, so that its tools know of them.

use std::path::{self, Path};

use crate::kernel::caught;
use crate::tools::scenario::SnapshotKeeper;

pub(super) fn keeper() -> SnapshotKeeper {
    SnapshotKeeper { assert, finds_orphans: std::env::var_os("INSTA_CARGO_INSTA").is_some() }
}

fn assert(snapshot: &Path, text: &str) -> bool {
    let Ok(whole) = path::absolute(snapshot) else { return false };
    let (Some(folder), Some(name)) = (whole.parent(), whole.file_stem().and_then(|name| name.to_str()))
    else {
        return false;
    };
    let mut settings = insta::Settings::new();
    settings.set_snapshot_path(folder);
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    // The suite goes on after a failure, and reports all of them at its end.
    settings.bind(|| caught(|| insta::assert_snapshot!(name, text)).is_ok())
}
