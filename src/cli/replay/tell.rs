//! Printing stories, verdicts, FENs and states. Each file is printed on its own, so files may have different
//! rules.

use super::{Args, Format};
use crate::batch::{Job, Options, Source};
use crate::cli::catalog::{Tabletop, Task};
use crate::cli::output::Output;
use crate::cli::skipping::Skipping;
use crate::cli::{Exit, console};
use crate::text::error::{Error, Result};
use crate::tools::report::{FenLines, Moment, StateAt, Story, Verdicts};
use crate::traits::explorer;

pub(super) struct Tell<'a> {
    pub(super) args: &'a Args,
    pub(super) source: Source,
    pub(super) options: &'a Options,
    pub(super) moment: Option<Moment>,
    pub(super) is_json: bool,
    /// Whether the command was given several files, or a folder.
    pub(super) is_one_of_several: bool,
    pub(super) out: &'a mut Output,
}

impl Task for Tell<'_> {
    type Output = Result<()>;

    fn run<R: Tabletop>(self) -> Result<()> {
        let Tell { args, source, options, moment, is_json, is_one_of_several, out } = self;
        let settings = source.settings::<R>(&args.input_flags.set)?;
        let batch = Batch::<R> { source, settings: &settings, options, skipping: &args.skipping };
        match moment {
            Some(moment) => states(batch, moment, is_json, out),
            None if args.format == Some(Format::Verdict) => verdicts(batch, out),
            None if args.format == Some(Format::Fen) => fen_lines(batch, is_one_of_several, out),
            None => story(batch, out),
        }
    }
}

/// The games of one file.
struct Batch<'a, R: Tabletop> {
    source: Source,
    settings: &'a R::Settings,
    options: &'a Options,
    skipping: &'a Skipping,
}

impl<R: Tabletop> Batch<'_, R> {
    fn each<J: Job<R>>(
        self,
        new_job: impl Fn() -> J + Sync,
        consume: impl FnMut(J::Output) -> Result<()> + Send,
    ) -> Result<()> {
        self.skipping.run(self.source, self.settings, self.options, new_job, consume)
    }
}

fn verdicts<R: Tabletop>(batch: Batch<'_, R>, out: &mut Output) -> Result<()> {
    batch.each(Verdicts::default, |verdicts| {
        Exit::incomplete_if(verdicts.not_judged > 0).remember();
        out.print(&verdicts.text)
    })
}

fn fen_lines<R: Tabletop>(batch: Batch<'_, R>, names_file: bool, out: &mut Output) -> Result<()> {
    let explorer = explorer::<R>();
    let explorer = explorer.ok_or_else(|| Error::Request(format!("games of {} have no FEN", R::NAME)))?;
    let file = names_file.then(|| batch.source.name().to_owned());
    batch.each(|| FenLines::new(explorer, file.as_deref()), |text| out.print(&text))
}

fn story<R: Tabletop>(batch: Batch<'_, R>, out: &mut Output) -> Result<()> {
    let (mut is_first, width) = (true, out.width());
    batch.each(
        || Story::new(R::narrator).fitted_to(width),
        |text| out.print(if !text.is_empty() && std::mem::take(&mut is_first) { &text[1..] } else { &text }),
    )
}

fn states<R: Tabletop>(batch: Batch<'_, R>, moment: Moment, as_json: bool, out: &mut Output) -> Result<()> {
    let is_seen = batch.options.seat.is_some();
    batch.each(
        || StateAt::<R>::new(moment, as_json, is_seen),
        |states| {
            states.into_iter().try_for_each(|state| {
                state.inspect_err(|cause| console::error(cause)).map_or(Ok(()), |state| out.print(&state))
            })
        },
    )
}
