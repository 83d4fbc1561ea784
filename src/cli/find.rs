//! The `find` command.

mod listing;

use std::path::{Path, PathBuf};

use self::listing::Format;
use super::catalog::{Catalog, Tabletop, Task};
use super::filters::{FilterFlags, Purpose, Searcher};
use super::flags::InputFlags;
use super::game_file::{GAME_CONTENTS, GameFile, GameFormat};
use super::inputs::{Joined, game_files};
use super::output::{Output, refuse_inputs};
use super::skipping::Skipping;
use super::{Exit, console};
use crate::log::{LogFormat, WriterOptions};
use crate::text::error::{Error, Result};
use crate::text::words::count;
use crate::tools::search::{Found, Query, Wanted, Written};

pub(super) const EXAMPLES: &str = "Examples:
  tabletape find archive.pdn --player tinsley --year 1950-1959 --count
  tabletape find archive.pdn --position B:W17,19,21,24-32:B1-7,9-12,15
  tabletape find a.pdn b.pdn --unique -o all.pdn
  tabletape find deals.in --event action_aborted:robot=A,action=place_left

Exits 1 if no game passes.";

#[derive(clap::Args)]
pub(super) struct Args {
    /// Contest text, PDN or logs, or folders of them
    #[arg(default_value = "-", value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print only how many games pass
    #[arg(long)]
    count: bool,
    /// How the games are listed
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Write the games here instead, atomically: a binary replay, unless it ends in .jsonl, .pdn or .in
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    skipping: Skipping,
    #[command(flatten)]
    input_flags: InputFlags,
    #[command(flatten)]
    filter_flags: FilterFlags,
}

pub(super) fn run<C: Catalog>(args: Args, threads: usize) -> Result<Exit> {
    let files = game_files(&args.files)?;
    let mut searcher = Searcher::new(args.filter_flags, &args.input_flags, &args.skipping, threads);
    refuse_inputs(None, &files)?;
    let mut out = Output::standard().wrapping_if(args.format == Format::Text);
    match &args.output {
        Some(_) if args.format != Format::Text => {
            return Err(Error::Request(
                "-o writes the games themselves; to keep the list, redirect it with `>`".to_owned(),
            ));
        }
        Some(path) => {
            let out = Output::open(Some(path), &files, &GAME_CONTENTS)?;
            if args.count && out.is_standard() {
                return Err(Error::Request(
                    "--count and the games cannot both go to standard output".to_owned(),
                ));
            }
            let joined = Joined::open::<C>(&files, &args.input_flags, threads)?;
            joined.rules.run::<C, _>(WriteGames { searcher: &mut searcher, joined, path, out, threads })?;
        }
        None if args.count => {
            searcher.search_files::<C>(&files, Purpose::Count, &mut out, &mut |_, _, _| Ok(()))?
        }
        None => {
            let mut heading = args.format.heading();
            searcher.search_files::<C>(&files, Purpose::List, &mut out, &mut |games, origin, out| {
                out.print(&(std::mem::take(&mut heading) + &args.format.rows(&games, origin)))
            })?;
        }
    }
    if args.count {
        out.print(&format!("{}\n", searcher.sieve.passed))?;
    }
    out.finish(Exit::finding_if(searcher.sieve.passed == 0))
}

struct WriteGames<'s, 'a> {
    searcher: &'s mut Searcher<'a>,
    joined: Joined<'s>,
    path: &'s Path,
    out: Output,
    threads: usize,
}

impl Task for WriteGames<'_, '_> {
    type Output = Result<()>;

    fn run<R: Tabletop>(self) -> Result<()> {
        let WriteGames { searcher, joined, path, mut out, threads } = self;
        let query = Query::<R>::new(&searcher.filters).map_err(Error::Request)?;
        let (name, (settings, header)) = (out.name().to_owned(), joined.heading::<R>()?);
        let options = WriterOptions { threads, ..WriterOptions::new(LogFormat::Binary) };
        let mut file =
            GameFile::<R>::start(&mut out, GameFormat::for_path(path), &header, &settings, options)?;
        let wanted = match &file {
            GameFile::Log { format, .. } => Wanted::Log(*format),
            GameFile::Text(file) => Wanted::Text(file.notation),
        };
        let (skipping, is_one_file, mut left_out) = (searcher.skipping, joined.is_one_file(), 0);
        joined.for_each::<R>(&header, &mut |source| {
            let origin = (!is_one_file).then(|| source.name().to_owned());
            let mut write = |found: Found| match (found.written, &mut file) {
                (None, _) => Ok(()),
                (Some(Written::Log(held)), GameFile::Log { writer, .. }) => held.write_to(writer, &name),
                (Some(Written::Text { text: Ok(text), has_notes }), GameFile::Text(file)) => {
                    file.add(&text, has_notes)
                }
                (Some(Written::Text { text: Err(cause), .. }), _) => {
                    skipping.leave_out(origin.as_deref(), found.number, &cause);
                    left_out += 1;
                    Ok(())
                }
                _ => unreachable!("a game is written in the form that is wanted"),
            };
            searcher.search(source, &query, &wanted, &mut |games| games.into_iter().try_for_each(&mut write))
        })?;
        skipping.require_some_game()?;
        searcher.sieve.passed -= left_out;
        file.close(&name)?;
        searcher.check_fit()?;
        if searcher.sieve.passed == 0 && path.is_file() {
            console::note(&format_args!("no game passes, so {name} is left as it was"));
            return Ok(());
        }
        out.finish(Exit::Done)?;
        if Exit::is_incomplete_so_far() {
            console::note(
                &"--skip-unreadable leaves out the games that cannot be read or written, without failing",
            );
        } else {
            console::note(&format_args!("wrote {} to {name}", count(searcher.sieve.passed, "game")));
        }
        if searcher.sieve.duplicates > 0 && !searcher.filters.is_inverted {
            console::note(&format_args!(
                "left out {}, with any tags and comments of their own; `--unique --invert` lists them",
                count(searcher.sieve.duplicates, "duplicate")
            ));
        }
        Ok(())
    }
}
