//! Reading one input or two into a page, for `view` and for programs.

use super::page_data::PageData;
use super::reading::ReadingReport;
use crate::batch::tape::Tape;
use crate::batch::{Format, Options, Selection, Source};
use crate::text::error::{Error, Result};
use crate::text::{Notated, Problem};
use crate::tools::compare::{Comparison, ComparisonFlags, GameStore, ProblemListener};
use crate::traits::Draw;

/// The HTML file that `view` writes, of every game of a tape or of only the one numbered `game`. The page
/// itself says what could not be read. It is an error if there is no game to show, or more than a page holds.
pub fn page<R: Draw + Notated>(tape: Tape, game: Option<u64>) -> Result<String, Error> {
    quiet_page::<R>(tape.0, None, game)
}

/// As [`page`], with each game of `a` beside its partner in `b`.
///
/// ```
/// use tabletape::games::Speed;
/// use tabletape::{Tape, page_of_two};
///
/// let deal = || Tape::from_bytes("deal", "2 S4 DA 2 H2 S3");
/// let html = page_of_two::<Speed>(deal()?, deal()?.rerun_changing(&["left-ms=400"])?, None)?;
/// assert!(html.contains("Settings differ"));
/// # Ok::<(), tabletape::Error>(())
/// ```
pub fn page_of_two<R: Draw + Notated>(a: Tape, b: Tape, game: Option<u64>) -> Result<String, Error> {
    quiet_page::<R>(a.0, Some(b.0), game)
}

fn quiet_page<R: Draw + Notated>(source: Source, other: Option<Source>, game: Option<u64>) -> Result<String> {
    let options = Options { selection: game.map(Selection::only).unwrap_or_default(), ..Options::default() };
    let flags = ComparisonFlags { options, ..ComparisonFlags::default() };
    let request = PageRequest { flags, seat: None, skip_unreadable: false, teller: &|_| Box::new(|_| ()) };
    let made = request.make::<R>(source, other)?;
    // A fault in the file says more than that it has no games.
    made.page.map(|page| page.to_html()).map_err(|error| made.errors.into_iter().next().unwrap_or(error))
}

/// Tells the user of an input's problems while it is read.
pub(crate) type Teller = Box<dyn FnMut(&[Problem]) + Send>;

pub(crate) struct PageRequest<'a> {
    pub(crate) flags: ComparisonFlags<'a>,
    /// The seat whose view of a single input is shown.
    pub(crate) seat: Option<&'a str>,
    /// Whether the page leaves out the games that cannot be read.
    pub(crate) skip_unreadable: bool,
    pub(crate) teller: &'a dyn Fn(&Source) -> Teller,
}

pub(crate) struct MadePage<R: Draw> {
    pub(crate) page: Result<PageData<R>>,
    /// Why the inputs could not be read to their ends. These hold even if the page is refused.
    pub(crate) errors: Vec<Error>,
    /// Whether any part of an input could not be read.
    pub(crate) is_partial: bool,
}

impl PageRequest<'_> {
    pub(crate) fn make<R: Draw + Notated>(
        &self,
        source: Source,
        other: Option<Source>,
    ) -> Result<MadePage<R>> {
        let (flags, again) = (&self.flags, archive_again::<R>(&source));
        let [report_a, report_b] = &mut [ReadingReport::<R>::new(), ReadingReport::new()];
        let watch_a = self.watch(&source, report_a);
        let (page, stores) = match other {
            None => {
                let settings = source.settings::<R>(flags.set)?;
                let mut store = GameStore::<R>::read(source, &settings, None, &flags.options, watch_a)?;
                report_a.read_spelling(again, &store, &flags.options);
                if self.seat.is_some() {
                    store.error = store.error.map(Error::for_seat::<R>);
                }
                (PageData::of_one(&store, report_a, self.seat), vec![store])
            }
            Some(other) => {
                let other_again = archive_again::<R>(&other);
                let watches = [watch_a, self.watch(&other, report_b)];
                let comparison = Comparison::read([source, other], flags, watches)?;
                // A game's partner may have any number.
                let all_games = Options { threads: flags.options.threads, ..Options::default() };
                report_a.read_spelling(again, &comparison.a, &flags.options);
                report_b.read_spelling(other_again, &comparison.b, &all_games);
                (PageData::of_two(&comparison, [report_a, report_b]), vec![comparison.a, comparison.b])
            }
        };
        let page = page.and_then(|page| match page.is_empty() {
            true => Err(Error::Request("there is no game to show, so no page is written".to_owned())),
            false => Ok(page),
        });
        let errors: Vec<Error> = stores.into_iter().filter_map(|store| store.error).collect();
        let is_partial =
            !errors.is_empty() || report_a.has_unreadable_games() || report_b.has_unreadable_games();
        Ok(MadePage { page, errors, is_partial })
    }

    /// Tells of an input's problems, keeps them for the page, and gives up once it is too much for one.
    fn watch<'a, R: Notated>(
        &self,
        source: &Source,
        report: &'a mut ReadingReport<R>,
    ) -> ProblemListener<'a> {
        let (name, mut tell) = (source.name().to_owned(), (self.teller)(source));
        let (is_seated, skip_unreadable) = (self.seat.is_some(), self.skip_unreadable);
        Box::new(move |problems, bytes| {
            let told =
                |problem: &Problem| if is_seated { problem.clone().for_seat::<R>() } else { problem.clone() };
            let problems: Vec<Problem> = problems.iter().map(told).collect();
            tell(&problems);
            let kept = problems.iter().filter(|problem| !(skip_unreadable && problem.is_failure()));
            kept.for_each(|problem| report.add(problem));
            report.check_size(&name, bytes)
        })
    }
}

/// Opens an archive a second time, unless it is a pipe. Other inputs have no spelling of their own.
fn archive_again<R: Notated>(source: &Source) -> Option<Source> {
    if source.format::<R>() == Format::Archive { source.reopen()?.ok() } else { None }
}
