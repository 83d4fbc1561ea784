//! Choosing rules by name or by content, and running generic code under them.

use crate::batch::tape::Tape;
use crate::batch::{Format, Source};
use crate::text::error::{Error, Result};
use crate::text::words::clipped;
use crate::text::{Guess, Head, Likeness, Notated};
use crate::traits::{Draw, Narrate, Workbench};

/// Rules with all that the command line needs. Every type that has the supertraits implements it.
pub trait Tabletop: Narrate + Notated + Workbench + Draw {}

impl<R: Narrate + Notated + Workbench + Draw> Tabletop for R {}

/// A tuple of one to eight [`Tabletop`] rules.
pub trait Catalog: sealed::Tuple {}

impl<C: sealed::Tuple> Catalog for C {}

pub(crate) use sealed::Task;

mod sealed {
    use super::{Guess, Head, Tabletop};
    use crate::log::imports;

    /// Work that is generic over the rules.
    pub trait Task {
        type Output;

        fn run<R: Tabletop>(self) -> Self::Output;
    }

    pub struct Member {
        pub name: &'static str,
        pub aliases: &'static [&'static str],
        pub(super) guess: fn(&Head) -> Guess,
        pub(super) has_late_contest_text: fn(&Head) -> bool,
        pub(super) imports: fn(&str) -> bool,
    }

    const fn member<R: Tabletop>() -> Member {
        Member {
            name: R::NAME,
            aliases: R::ALIASES,
            guess: Head::guess::<R>,
            has_late_contest_text: Head::has_late_contest_text::<R>,
            imports: imports::<R>,
        }
    }

    pub trait Tuple {
        const MEMBERS: &'static [Member];

        fn dispatch<T: Task>(name: &str, task: T) -> T::Output;
    }

    macro_rules! tuples {
        () => {};
        ($first:ident $(, $rest:ident)*) => {
            impl<$first: Tabletop, $($rest: Tabletop),*> Tuple for ($first, $($rest,)*) {
                const MEMBERS: &'static [Member] = &[member::<$first>(), $(member::<$rest>(),)*];

                fn dispatch<T: Task>(_name: &str, task: T) -> T::Output {
                    $(if _name == $rest::NAME {
                        return task.run::<$rest>();
                    })*
                    task.run::<$first>()
                }
            }
            tuples!($($rest),*);
        };
    }

    tuples!(A, B, C, D, E, F, G, H);
}

/// The name of rules that are in the catalog.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RulesName(pub(crate) &'static str);

impl RulesName {
    pub(crate) fn run<C: Catalog, T: Task>(self, task: T) -> T::Output {
        C::dispatch(self.0, task)
    }
}

pub(crate) fn names<C: Catalog>() -> Vec<&'static str> {
    C::MEMBERS.iter().map(|member| member.name).collect()
}

pub(crate) fn by_name<C: Catalog>(name: &str) -> Result<RulesName> {
    let is_named = |member: &&sealed::Member| {
        [member.name].iter().chain(member.aliases).any(|known| known.eq_ignore_ascii_case(name))
    };
    let unknown = || {
        Error::Request(format!(
            "there are no rules named `{}`; this program knows {}",
            clipped(name, 40),
            names::<C>().join(", ")
        ))
    };
    C::MEMBERS.iter().find(is_named).map(|member| RulesName(member.name)).ok_or_else(unknown)
}

/// The rules that can hold the games of both, if either can.
pub(crate) fn shared<C: Catalog>(first: RulesName, second: RulesName) -> Option<RulesName> {
    let holds = |own: RulesName, other: RulesName| {
        own == other || C::MEMBERS.iter().any(|member| member.name == own.0 && (member.imports)(other.0))
    };
    [(first, second), (second, first)].into_iter().find(|&(own, other)| holds(own, other)).map(|(own, _)| own)
}

/// How much a job depends on the name of its rules, and on how they spell a game.
#[derive(Clone, Copy)]
pub(crate) enum Fit {
    /// The job writes a header or stored values, so it needs the narrowest rules that hold the whole file.
    Narrowest { threads: usize },
    /// Any rules that hold the whole file will do, which saves reading the file twice.
    Any,
}

/// The name of the rules in `C` that the command line would record a tape under: those that a log names, or
/// the likeliest for a text. PDN is checkers only if all its games are English.
///
/// ```
/// use tabletape::games::BuiltIn;
/// use tabletape::{Tape, guess_rules};
///
/// assert_eq!(guess_rules::<BuiltIn>(&mut Tape::from_bytes("deal", "1 C2 1 D2")?)?, "speed");
/// # Ok::<(), tabletape::Error>(())
/// ```
pub fn guess_rules<C: Catalog>(tape: &mut Tape) -> Result<&'static str, Error> {
    of_source::<C>(&mut tape.0, None, Fit::Narrowest { threads: 1 }).map(|rules| rules.0)
}

/// The rules that can hold all the games of an input, unless others are `asked` for. PDN is checkers only
/// if all its games are English.
pub(crate) fn of_source<C: Catalog>(source: &mut Source, asked: Option<&str>, fit: Fit) -> Result<RulesName> {
    let rules = of_start::<C>(source, asked)?;
    match C::MEMBERS.iter().find(|member| asked.is_none() && (member.imports)(rules.0)) {
        Some(wider) => rules.run::<C, _>(Widen { source, wider: RulesName(wider.name), fit }),
        None => Ok(rules),
    }
}

struct Widen<'a> {
    source: &'a mut Source,
    wider: RulesName,
    fit: Fit,
}

impl Task for Widen<'_> {
    type Output = Result<RulesName>;

    fn run<R: Tabletop>(self) -> Result<RulesName> {
        let is_needed = match self.fit {
            _ if self.source.format::<R>() != Format::Archive => false,
            Fit::Narrowest { threads } => self.source.other_rules::<R>(threads)? == Some(self.wider.0),
            Fit::Any => true,
        };
        Ok(if is_needed { self.wider } else { RulesName(R::NAME) })
    }
}

/// The rules that an input starts with: those asked for, those that a log names, or the likeliest for a text.
fn of_start<C: Catalog>(source: &Source, asked: Option<&str>) -> Result<RulesName> {
    if let Some(name) = asked {
        return by_name::<C>(name);
    }
    let unrecognised = |cause: String| Error::Unrecognised { file: source.name().to_owned(), cause };
    let Some(head) = source.head() else {
        let rules = source.header().map_or("", |header| &header.rules);
        return by_name::<C>(rules).map_err(|error| unrecognised(error.to_string()));
    };
    likeliest(C::MEMBERS, head).ok_or_else(|| {
        unrecognised(match head.content.lines().next() {
            _ if head.text.contains('\0') => "the input is binary, and not a replay".to_owned(),
            None => "the input holds only comments".to_owned(),
            Some(line) => format!(
                "cannot tell what game this is from its first line, `{}`; name the rules with --rules ({})",
                clipped(line, 40),
                names::<C>().join(", ")
            ),
        })
    })
}

fn likeliest(members: &[sealed::Member], head: &Head) -> Option<RulesName> {
    // The members are reversed so that the first of them wins a tie.
    let guesses = members.iter().rev().map(|member| ((member.guess)(head), member));
    let (guess, best) = guesses.max_by_key(|(guess, _)| guess.likeness)?;
    let is_claimed = guess.likeness > Likeness::None || members.len() == 1;
    // If contest text follows a title line, the contest's own reader gives the best message.
    let under_title = || members.iter().find(|member| (member.has_late_contest_text)(head));
    let chosen = if is_claimed && !guess.is_archive { Some(best) } else { under_title() };
    chosen.or(is_claimed.then_some(best)).map(|member| RulesName(member.name))
}
