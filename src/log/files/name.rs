//! What a file's name says of its content.

use std::path::{Path, PathBuf};

/// The compressor that a name ends in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Packing {
    Gzip,
    Bzip2,
    Zstd,
}

impl Packing {
    pub(crate) fn of(path: &Path) -> Option<Packing> {
        match extension_of(path).as_str() {
            "gz" => Some(Packing::Gzip),
            "bz2" => Some(Packing::Bzip2),
            "zst" => Some(Packing::Zstd),
            _ => None,
        }
    }
}

/// What a name promises, apart from any compression.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    Replay,
    /// A JSONL log, or a report as JSON.
    Json,
    Pdn,
    /// Games in their rules' own text.
    GameText,
    Page,
    /// Any text.
    Text,
    /// A format that tabletape never writes.
    Foreign,
}

impl Content {
    /// The content that a file's name promises, if it promises any.
    pub(crate) fn of(path: &Path) -> Option<Content> {
        match extension_of(&without_packing(path)).as_str() {
            "replay" => Some(Content::Replay),
            "jsonl" | "json" => Some(Content::Json),
            "pdn" => Some(Content::Pdn),
            "in" => Some(Content::GameText),
            "html" | "htm" => Some(Content::Page),
            "txt" | "csv" | "tsv" | "md" => Some(Content::Text),
            "gz" | "bz2" | "zst" | "xz" | "lz4" | "zip" | "7z" | "tar" | "tgz" | "pdf" | "png" | "svg" => {
                Some(Content::Foreign)
            }
            _ => None,
        }
    }

    /// Why a command that cannot write this content refuses the name, and which command can.
    pub(crate) fn refusal(self) -> &'static str {
        match self {
            Content::Replay => "is named like a replay, which `tabletape record` writes",
            Content::Json => "is named like JSON; `tabletape record` writes games as JSONL",
            Content::Pdn => "is named like PDN, which `tabletape record` writes from any games of draughts",
            Content::GameText => "is named like a text of games, which `tabletape record` writes",
            Content::Page => "is named like a web page, which `tabletape view` writes",
            Content::Text => "is named like plain text, which `tabletape replay` writes",
            Content::Foreign => {
                "is named like a format that tabletape does not write; it compresses with .gz, .bz2 or .zst"
            }
        }
    }
}

/// The name that a compressed file has once it is unpacked.
pub(crate) fn without_packing(path: &Path) -> PathBuf {
    if Packing::of(path).is_some() { path.with_extension("") } else { path.to_owned() }
}

/// The extensions of a file that holds the right answers to a test.
pub(crate) const ANSWERS: [&str; 2] = ["out", "ans"];
/// The extensions of a file of games, apart from any compressor's.
pub(crate) const GAME_FILES: [&str; 5] = ["in", "txt", "pdn", "replay", "jsonl"];

/// An extension alone, and then with each compressor's after it.
pub(crate) fn with_each_packing(plain: &str) -> [String; 4] {
    ["", ".gz", ".bz2", ".zst"].map(|packing| format!("{plain}{packing}"))
}

pub(crate) fn is_named_like_games(path: &Path) -> bool {
    has_extension(&without_packing(path), &GAME_FILES)
}

pub(crate) fn is_named_like_log(path: &Path) -> bool {
    has_extension(&without_packing(path), &["replay", "jsonl"])
}

/// Whether the name ends in one of these lower-case extensions, in any letter case.
pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    extensions.contains(&extension_of(path).as_str())
}

fn extension_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
