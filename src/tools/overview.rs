//! `judge`, `check` and `replay` as library functions.

use crate::batch::tape::Tape;
use crate::batch::{Job, Options, Selection};
use crate::kernel::{Ending, Heading, Reducer, Stamp};
use crate::text::error::Error;
use crate::text::{Notated, Problem, TextPosition};
use crate::tools::report::{Checker, Story, Verdicts};
use crate::traits::{Narrate, tags};

/// What [`overview`] found.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Overview {
    /// The games in order, with those that cannot be read.
    pub games: Vec<JudgedGame>,
    /// The unreadable games, illegal moves, warnings and notes, in the order of their games.
    pub problems: Vec<Problem>,
    /// Why the tape could not be read to its end. The games before that are listed.
    pub error: Option<Error>,
}

/// One game of an [`Overview`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct JudgedGame {
    /// Its number in the tape, from 1.
    pub number: u64,
    /// Its [title](Narrate::title), such as its players.
    pub title: Option<String>,
    /// The name and the value of each of its [tags](crate::Search::tags).
    pub tags: Vec<(String, String)>,
    /// What `judge` prints for it, with the last line break.
    pub verdict: String,
    /// Whether it could be read. If not, one of the problems says why.
    pub is_readable: bool,
}

/// Judges and checks every game of a tape, and goes on past one that cannot be read wherever `judge` does.
///
/// ```
/// use tabletape::games::Checkers;
/// use tabletape::{Tape, overview};
///
/// let found = overview::<Checkers>(Tape::from_bytes("game", "1. 11-15 22-18\n2. 9-13 *")?);
/// assert_eq!(found.games[0].verdict, "Move 3 is invalid\n");
/// let illegal = found.problems.iter().find(|problem| problem.is_failure()).unwrap();
/// assert_eq!((illegal.line(), illegal.column()), (Some(2), Some(4)));
/// # Ok::<(), tabletape::Error>(())
/// ```
pub fn overview<R: Narrate + Notated>(tape: Tape) -> Overview {
    let (file, mut all) = (tape.0.name().to_owned(), Overview::default());
    let new_job = || Lister { checker: Checker::new(&file), games: Vec::new() };
    let read = tape.settings::<R>().and_then(|settings| {
        tape.0.run::<R, _>(&settings, &Options::default(), new_job, |part| {
            let (games, illegal) = part.output;
            all.games.extend(games);
            all.problems.extend(part.problems.into_iter().chain(illegal));
            Ok(())
        })
    });
    all.problems.sort_by_key(Problem::game);
    Overview { error: read.err(), ..all }
}

/// What `replay` prints: the story of every game of a tape, or of only the one numbered `game`.
pub fn story<R: Narrate + Notated>(tape: Tape, game: Option<u64>) -> Result<String, Error> {
    let options = Options { selection: game.map(Selection::only).unwrap_or_default(), ..Options::default() };
    let (settings, mut text) = (tape.settings::<R>()?, String::new());
    let new_job = || Story::new(R::narrator);
    tape.0.run::<R, _>(&settings, &options, new_job, |part| {
        text.push_str(&part.output);
        Ok(())
    })?;
    Ok(text.strip_prefix('\n').unwrap_or(&text).to_owned())
}

/// The job of `check`, which also keeps each game's verdict.
struct Lister<'a> {
    checker: Checker<'a>,
    games: Vec<JudgedGame>,
}

impl<R: Narrate> Reducer<R> for Lister<'_> {
    fn event(&mut self, stamp: Stamp, event: &R::Event, state: &R::State) {
        Reducer::<R>::event(&mut self.checker, stamp, event, state);
    }

    fn end(&mut self, heading: &Heading<'_, R>, ending: &Ending<'_, R>, state: &R::State) {
        let mut verdicts = Verdicts::default();
        verdicts.end(heading, ending, state);
        self.checker.end(heading, ending, state);
        let tags = tags::<R>(heading.notes);
        self.games.push(JudgedGame {
            number: heading.number,
            title: R::title(heading.setup, heading.notes),
            tags: tags.into_iter().map(|(name, value)| (name.to_owned(), value.to_owned())).collect(),
            verdict: verdicts.text,
            is_readable: true,
        });
    }
}

impl<R: Narrate> Job<R> for Lister<'_> {
    /// The games, and their illegal moves.
    type Output = (Vec<JudgedGame>, Vec<Problem>);

    fn take(&mut self) -> Self::Output {
        (std::mem::take(&mut self.games), Job::<R>::take(&mut self.checker).illegal)
    }

    fn unreadable(&mut self, problem: &Problem) {
        let mut verdicts = Verdicts::default();
        Job::<R>::unreadable(&mut verdicts, problem);
        self.games.extend(problem.game.map(|number| JudgedGame {
            number,
            title: problem.title.clone(),
            tags: Vec::new(),
            verdict: verdicts.text,
            is_readable: false,
        }));
    }

    fn locate(&mut self, advice: Option<&str>, position: &mut dyn FnMut(usize) -> Option<TextPosition>) {
        Job::<R>::locate(&mut self.checker, advice, position);
    }
}
