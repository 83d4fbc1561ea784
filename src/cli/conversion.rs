//! Writing the games of all files as one log, or as one text. `record` and `replay` both do this.

use std::path::Path;

use super::catalog::{Tabletop, Task};
use super::game_file::{GameFile, GameFormat};
use super::inputs::Joined;
use super::output::Output;
use super::skipping::Skipping;
use crate::batch::{GameCollector, Options};
use crate::log::{Encoder, Header, WriterOptions};
use crate::text::error::{Error, Result};
use crate::tools::report::Exporter;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Target<'a> {
    Format(GameFormat),
    /// A scenario, whose format depends on the rules and on the name of its file.
    Scenario(Option<&'a Path>),
}

pub(super) struct Conversion<'a> {
    pub(super) joined: Joined<'a>,
    pub(super) target: Target<'a>,
    pub(super) reading: &'a Options,
    pub(super) writing: WriterOptions,
    pub(super) skipping: &'a Skipping,
    pub(super) out: &'a mut Output,
}

impl Task for Conversion<'_> {
    type Output = Result<()>;

    fn run<R: Tabletop>(self) -> Result<()> {
        let Conversion { joined, target, reading, writing, skipping, out } = self;
        let format = match target {
            Target::Format(format) => format,
            Target::Scenario(path) => GameFormat::scenario::<R>(path)?,
        };
        let is_scenario = matches!(target, Target::Scenario(_));
        let (name, is_one_file) = (out.name().to_owned(), joined.is_one_file());
        let (settings, header) = joined.heading::<R>()?;
        let mut file = GameFile::<R>::start(
            out,
            format,
            &Header { seen_by: reading.seat.clone(), ..header.clone() },
            &settings,
            writing,
        )?;
        joined.for_each::<R>(&header, &mut |source| match &mut file {
            GameFile::Log { format, writer } if is_scenario => {
                skipping.run(source, &settings, reading, GameCollector::<R>::new, |games| {
                    let mut encoder = Encoder::new(*format);
                    for (number, game) in games {
                        encoder.push_unplayed_game(&game.heading(number, &settings), &game.inputs);
                    }
                    writer.write(&encoder.take_encoded()).map_err(Error::io(&name))
                })
            }
            GameFile::Log { format, writer } => skipping.run::<R, _>(
                source,
                &settings,
                reading,
                || Encoder::new(*format),
                |encoded| writer.write(&encoded).map_err(Error::io(&name)),
            ),
            GameFile::Text(file) => {
                let notation = file.notation;
                let origin = (!is_one_file).then(|| source.name().to_owned());
                skipping.run(
                    source,
                    &settings,
                    reading,
                    || Exporter::new(notation, is_scenario),
                    |exported| {
                        for (game, cause) in &exported.refused {
                            let hint =
                                if is_scenario { "; a scenario named .jsonl holds any game" } else { "" };
                            skipping.leave_out(origin.as_deref(), *game, &format!("{cause}{hint}"));
                        }
                        file.add(&exported.text, exported.has_notes)
                    },
                )
            }
        })?;
        skipping.require_some_game()?;
        file.close(&name)
    }
}
