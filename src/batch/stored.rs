//! Folding the games of a stored log.

use std::sync::atomic::{AtomicU64, Ordering};

use super::relay::{self, Flow};
use super::{Job, Options, Outlet, Part, Selection};
use crate::error::{Error, Result};
use crate::kernel::Rules;
use crate::log::{ChunkReader, GameStream, JsonlReader};

/// Both methods return the number of the last game that they met.
pub(super) struct StoredRun<'a, R: Rules> {
    pub(super) file: &'a str,
    pub(super) settings: &'a R::Settings,
    pub(super) options: &'a Options,
}

impl<R: Rules> StoredRun<'_, R> {
    pub(super) fn binary<J: Job<R>>(
        &self,
        chunks: ChunkReader,
        new_job: &(dyn Fn() -> J + Sync),
        consume: &mut (dyn FnMut(Part<J::Output>) -> Result<()> + Send),
    ) -> Result<u64> {
        let Selection { first, last } = self.options.selection;
        let last_met = AtomicU64::new(0);
        relay::run(self.options.threads, chunks, (), consume, |mut chunks, lane| {
            let Some(chunk) = chunks.0.next_chunk()? else {
                return Ok(Flow::Stop);
            };
            let games = chunk.games();
            last_met.fetch_max(games.end - 1, Ordering::Relaxed);
            if games.is_empty() || games.end <= first {
                return Ok(Flow::Continue);
            }
            // The thread that starts a long game keeps the file until it has read every part.
            let mut chunks = chunk.is_continued().then_some(chunks);
            lane.in_sequence(|()| ())?;
            let mut next_part = || chunks.as_mut().map_or(Ok(None), |chunks| chunks.0.next_chunk());
            let mut stream = GameStream::new(self.file, &chunk, &mut next_part)?;
            let mut send = |part: Part<J::Output>| lane.send(part);
            let mut outlet = Outlet::new(new_job(), &mut send);
            let played =
                games.clone().take_while(|&game| game <= last).try_for_each(|game| match game < first {
                    true => stream.skip_game::<R>(),
                    false => stream.play_game(self.settings, &mut outlet),
                });
            outlet.flush()?;
            played?;
            if games.end > last { Ok(Flow::Stop) } else { stream.finish().map(|()| Flow::Continue) }
        })?;
        Ok(last_met.into_inner())
    }

    pub(super) fn jsonl<J: Job<R>>(
        &self,
        mut reader: JsonlReader,
        job: J,
        consume: &mut dyn FnMut(Part<J::Output>) -> Result<()>,
    ) -> Result<u64> {
        let mut outlet = Outlet::new(job, consume);
        let mut played = Ok(true);
        while matches!(played, Ok(true)) && reader.last_game() < self.options.selection.last {
            played = reader.play_game(self.options.selection, self.settings, &mut outlet);
        }
        outlet.flush()?;
        played?;
        // Numbers may be skipped in this format, so a wanted game can be missing from the middle.
        let first = self.options.selection.first;
        if !reader.has_played && reader.last_game() > first {
            return Err(Error::Request(format!(
                "{} has no game {first}: its next is game {}",
                self.file,
                reader.last_game()
            )));
        }
        Ok(reader.last_game())
    }
}
