//! A snapshot on disk, in insta's format: a YAML header between two `---` lines, and then the text.

use std::io::ErrorKind;
use std::path::Path;

use super::script::MOST_BYTES;
use super::snapshot_text::looks_like_snapshot;
use crate::log::files::write_whole;
use crate::text::error::{Error, Result};
use crate::text::words::path_name;
use crate::text::{UTF_8, read_text};

/// cargo-insta deletes a snapshot that no Rust test asserts only if its header begins with `source:`.
const HEADER: &str = "---\ndescription: tabletape test\n---\n";

pub(super) struct SnapshotFile(String);

impl SnapshotFile {
    /// Reads a snapshot, or returns `None` if there is no such file.
    pub(super) fn open(path: &Path) -> Result<Option<SnapshotFile>> {
        match read_text(path, Some(UTF_8), MOST_BYTES + HEADER.len()) {
            Err(Error::Io { source, .. }) if source.kind() == ErrorKind::NotFound => Ok(None),
            read => read.map(|(text, _)| Some(SnapshotFile(text))),
        }
    }

    /// Writes a snapshot. One that insta has written keeps its header, and so stays insta's.
    pub(super) fn write(path: &Path, snapshot: &str) -> Result<()> {
        let old =
            SnapshotFile::open(path).ok().flatten().filter(|old| old.is_instas() && !old.has_own_header());
        let kept =
            old.as_ref().and_then(SnapshotFile::parts).map(|(header, _)| format!("---{header}\n---\n"));
        let header = kept.as_deref().unwrap_or(HEADER);
        write_whole(path, format!("{header}{snapshot}").as_bytes()).map_err(Error::io(&path_name(path)))
    }

    /// The text after the header, if there is a header.
    pub(super) fn snapshot(&self) -> Option<&str> {
        self.parts().map(|(_, snapshot)| snapshot)
    }

    /// Whether `test` may write or remove it. False for a file in another format, and for a snapshot that a
    /// Rust test took of something else.
    pub(super) fn is_of_scenario(&self) -> bool {
        self.has_own_header() || looks_like_snapshot(self.snapshot().unwrap_or(&self.0))
    }

    fn has_own_header(&self) -> bool {
        self.0.lines().take(3).any(|line| line.ends_with(": tabletape test"))
    }

    /// Whether cargo-insta takes it for one of its own.
    pub(super) fn is_instas(&self) -> bool {
        self.0.starts_with("---\nsource:")
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn parts(&self) -> Option<(&str, &str)> {
        self.0.strip_prefix("---")?.split_once("\n---\n")
    }
}
