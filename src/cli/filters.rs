//! The filters of `find` and `stats`, and searching files with them.

use std::path::PathBuf;

use super::catalog::{self, Catalog, Tabletop, Task};
use super::console;
use super::flags::{InputFlags, name_and_value};
use super::inputs::in_turn;
use super::output::Output;
use super::skipping::Skipping;
use crate::batch::Source;
use crate::kernel::Clock;
use crate::text::error::{Error, Result};
use crate::tools::search::{Filters, Finder, Fit, Found, Query, Sameness, Sieve, Wanted, Years};
use crate::traits::explorer;

// The flags that choose which games are wanted.
#[derive(clap::Args, Default)]
#[command(next_help_heading = "Filters (a game must pass them all)")]
pub(super) struct FilterFlags {
    /// Has TEXT in that tag, whatever its letter case and accents
    #[arg(long, value_name = "NAME=TEXT", value_parser = name_and_value)]
    tag: Vec<(String, String)>,
    /// Has each word of TEXT in one player's name, whatever its letter case and accents
    #[arg(long, value_name = "TEXT")]
    player: Vec<String>,
    /// Has such a year in its Date, such as 1954 or 1950-1959
    #[arg(long, value_name = "A[-B]")]
    year: Option<Years>,
    /// Begins with these moves, such as "11-15 23-19"
    #[arg(long, value_name = "MOVES")]
    moves: Option<String>,
    /// Reaches just this position, by any order of moves
    #[arg(long, value_name = "FEN")]
    position: Vec<String>,
    /// Reaches a position with at least these pieces, whoever is to move
    #[arg(long, value_name = "FEN")]
    pieces: Vec<String>,
    /// Reaches a position with just these kings and men, White's first, such as 2K:1K1M
    #[arg(long, value_name = "COUNTS")]
    material: Vec<String>,
    /// Has such an event, such as action_aborted:robot=A,action=place_left
    #[arg(long, value_name = "KIND[:FIELD=VALUE,…]")]
    event: Vec<String>,
    /// Reaches this edge case of `coverage`
    #[arg(long, value_name = "NAME")]
    case: Vec<String>,
    /// Has TEXT in its verdict
    #[arg(long, value_name = "TEXT")]
    verdict: Vec<String>,
    /// Does not repeat an earlier game that passed
    #[arg(long, value_enum, value_name = "BY", num_args = 0..=1, require_equals = true, default_missing_value = "games")]
    unique: Option<Sameness>,
    /// Fails one of the other filters
    #[arg(long)]
    invert: bool,
}

impl FilterFlags {
    pub(super) fn filters(self) -> Filters {
        let FilterFlags {
            tag,
            player,
            year,
            moves,
            position,
            pieces,
            material,
            event,
            case,
            verdict,
            unique,
            invert,
        } = self;
        Filters {
            tags: tag,
            players: player,
            years: year,
            moves,
            positions: position,
            pieces,
            material,
            events: event,
            cases: case,
            verdicts: verdict,
            unique,
            is_inverted: invert,
        }
    }
}

/// The file and the kind of rules that a found game comes from.
#[derive(Clone, Copy)]
pub(super) struct Origin<'a> {
    pub(super) file: &'a str,
    pub(super) clock: Clock,
    pub(super) is_board_game: bool,
}

/// What `find` and `stats` want when they write no games.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Count,
    List,
    Totals,
}

type Taker<'a> = dyn FnMut(Vec<Found>, Origin<'_>, &mut Output) -> Result<()> + Send + 'a;

/// One search, through any number of files.
pub(super) struct Searcher<'a> {
    pub(super) filters: Filters,
    pub(super) sieve: Sieve,
    input_flags: &'a InputFlags,
    pub(super) skipping: &'a Skipping,
    threads: usize,
    /// Whether the filters fit the rules of any file. `misfit` has the first file that they do not fit, and
    /// the cause.
    fits_any: bool,
    misfit: Option<(String, String)>,
    fit_of_moves: Fit,
    fit_of_fens: Fit,
}

impl<'a> Searcher<'a> {
    pub(super) fn new(
        flags: FilterFlags,
        input_flags: &'a InputFlags,
        skipping: &'a Skipping,
        threads: usize,
    ) -> Searcher<'a> {
        let filters = flags.filters();
        let sieve = Sieve::new(&filters);
        Searcher {
            filters,
            sieve,
            input_flags,
            skipping,
            threads,
            fits_any: false,
            misfit: None,
            fit_of_moves: Fit::default(),
            fit_of_fens: Fit::default(),
        }
    }

    /// Searches files of any rules. A file is passed over if a filter does not fit its rules, and it is an
    /// error if that is so of every file.
    pub(super) fn search_files<C: Catalog>(
        &mut self,
        files: &[PathBuf],
        purpose: Purpose,
        out: &mut Output,
        take: &mut Taker<'_>,
    ) -> Result<()> {
        // Checkers and draughts differ in their edge cases and in how events name a side.
        let names_events =
            self.filters.cases.len() + self.filters.events.len() > 0 || matches!(purpose, Purpose::Totals);
        let fit =
            if names_events { catalog::Fit::Narrowest { threads: self.threads } } else { catalog::Fit::Any };
        in_turn(files, out, &mut |path, out| {
            let (source, rules) = self.input_flags.open_to_fit::<C>(path, fit)?;
            rules.run::<C, _>(SearchFile { searcher: self, source, purpose, out, take })
        })?;
        match self.misfit.take() {
            Some((_, cause)) if !self.fits_any => return Err(Error::Request(cause)),
            Some((file, cause)) => {
                console::note(&format_args!("{file} and any like it were passed over: {cause}"))
            }
            None => {}
        }
        self.check_fit()
    }

    /// Hands over the games that pass, a batch at a time.
    pub(super) fn search<R: Tabletop>(
        &mut self,
        source: Source,
        query: &Query<R>,
        wanted: &Wanted<R>,
        take: &mut (dyn FnMut(Vec<Found>) -> Result<()> + Send),
    ) -> Result<()> {
        let (settings, options) =
            (source.settings::<R>(&self.input_flags.set)?, self.input_flags.options(self.threads));
        let searched = self.skipping.run(
            source,
            &settings,
            &options,
            || Finder::new(query, wanted),
            |mut games| {
                games.retain(|found| self.sieve.passes(found));
                take(games)
            },
        );
        self.fit_of_moves.merge(&query.fit_of_moves);
        self.fit_of_fens.merge(&query.fit_of_fens);
        searched
    }

    /// Fails if every game was skipped, or if the moves or a FEN fit no game that was searched.
    pub(super) fn check_fit(&self) -> Result<()> {
        self.skipping.require_some_game()?;
        Err(Error::Request(match (self.fit_of_moves.fault(), self.fit_of_fens.fault()) {
            (Some(cause), _) => format!("--moves cannot be played from the start of any game: {cause}"),
            (_, Some(cause)) => format!("the position fits the board of no game: {cause}"),
            _ => return Ok(()),
        }))
    }
}

struct SearchFile<'s, 'a, 't> {
    searcher: &'s mut Searcher<'a>,
    source: Source,
    purpose: Purpose,
    out: &'s mut Output,
    take: &'s mut Taker<'t>,
}

impl Task for SearchFile<'_, '_, '_> {
    type Output = Result<()>;

    fn run<R: Tabletop>(self) -> Result<()> {
        let SearchFile { searcher, source, purpose, out, take } = self;
        let query = match Query::<R>::new(&searcher.filters) {
            Ok(query) => query,
            Err(cause) if searcher.filters.is_inverted => return Err(Error::Request(cause)),
            Err(cause) => {
                searcher.misfit.get_or_insert((source.name().to_owned(), cause));
                return Ok(());
            }
        };
        searcher.fits_any = true;
        let wanted = match purpose {
            Purpose::Count => Wanted::Count,
            Purpose::List => Wanted::List,
            Purpose::Totals => Wanted::Totals,
        };
        let file = source.name().to_owned();
        let origin = Origin { file: &file, clock: R::CLOCK, is_board_game: explorer::<R>().is_some() };
        searcher.search(source, &query, &wanted, &mut |games| take(games, origin, out))
    }
}
