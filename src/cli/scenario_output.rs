//! Where the one small game of `shrink` or `fuzz` goes.

use std::path::{Path, PathBuf};

use super::catalog::Tabletop;
use super::console;
use super::game_file::GameFormat;
use super::output::Output;
use crate::log::files::Content;
use crate::text::error::Result;
use crate::tools::scenario::{OneGame, notation_for};

pub(super) struct ScenarioOutput {
    pub(super) out: Output,
    format: GameFormat,
}

impl ScenarioOutput {
    /// Opens the output before the search, so that a bad path fails early.
    pub(super) fn open<R: Tabletop>(path: Option<&Path>, inputs: &[PathBuf]) -> Result<ScenarioOutput> {
        let format = GameFormat::scenario::<R>(path)?;
        let contents = [Content::GameText, Content::Text, Content::Pdn, Content::Json];
        Ok(ScenarioOutput { out: Output::open(path, inputs, &contents)?, format })
    }

    /// The scenario in the format that the output's name asks for.
    pub(super) fn spell<R: Tabletop>(&self, written: &OneGame<'_, R>) -> Result<String> {
        let GameFormat::TextScenario { is_pdn } = self.format else { return written.in_jsonl() };
        let notation = R::ARCHIVE.filter(|_| is_pdn).unwrap_or_else(|| notation_for(written.game));
        written.in_text(notation).map_or_else(
            || {
                console::note(&format_args!(
                    "the text format of {} cannot hold this game, so the scenario is JSONL",
                    R::NAME
                ));
                written.in_jsonl()
            },
            Ok,
        )
    }
}
