//! Choosing rules by name or by content, and running generic code under them.

use crate::batch::{Source, likeness};
use crate::error::{Error, Result};
use crate::input::{Likeness, Notated};
use crate::traits::{Draw, Narrate, Workbench};
use crate::words::clipped;

/// Rules with all that the command line needs. It follows from the supertraits.
pub trait Tabletop: Narrate + Notated + Workbench + Draw {}

impl<R: Narrate + Notated + Workbench + Draw> Tabletop for R {}

/// A tuple of one to eight [`Tabletop`] rules.
pub trait Catalog: sealed::Tuple {}

impl<C: sealed::Tuple> Catalog for C {}

pub(super) use sealed::Task;

mod sealed {
    use super::{Likeness, Tabletop, likeness};

    /// Work that is generic over the rules.
    pub trait Task {
        type Output;

        fn run<R: Tabletop>(self) -> Self::Output;
    }

    pub struct Member {
        pub name: &'static str,
        pub aliases: &'static [&'static str],
        pub likeness: fn(&str) -> Likeness,
    }

    pub trait Tuple {
        const MEMBERS: &'static [Member];

        fn dispatch<T: Task>(name: &str, task: T) -> T::Output;
    }

    macro_rules! tuples {
        () => {};
        ($first:ident $(, $rest:ident)*) => {
            impl<$first: Tabletop, $($rest: Tabletop),*> Tuple for ($first, $($rest,)*) {
                const MEMBERS: &'static [Member] = &[
                    Member { name: $first::NAME, aliases: $first::ALIASES, likeness: likeness::<$first> },
                    $(Member { name: $rest::NAME, aliases: $rest::ALIASES, likeness: likeness::<$rest> },)*
                ];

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
pub(super) struct RulesName(pub(super) &'static str);

impl RulesName {
    pub(super) fn run<C: Catalog, T: Task>(self, task: T) -> T::Output {
        C::dispatch(self.0, task)
    }
}

pub(super) fn names<C: Catalog>() -> Vec<&'static str> {
    C::MEMBERS.iter().map(|member| member.name).collect()
}

pub(super) fn by_name<C: Catalog>(name: &str) -> Result<RulesName> {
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

/// The rules of an input: those asked for, those that a log names, or the likeliest for a text.
pub(super) fn of_source<C: Catalog>(source: &Source, asked: Option<&str>) -> Result<RulesName> {
    if let Some(name) = asked {
        return by_name::<C>(name);
    }
    let unrecognised = |cause: String| Error::Unrecognised { file: source.name().to_owned(), cause };
    if let Some(header) = source.header() {
        return by_name::<C>(&header.rules).map_err(|error| unrecognised(error.to_string()));
    }
    let head = source.head().unwrap_or_default();
    // Reversed, so that the first of equals wins.
    let likeliest = C::MEMBERS
        .iter()
        .rev()
        .map(|member| ((member.likeness)(head), member.name))
        .max_by_key(|&(likeness, _)| likeness);
    match likeliest {
        Some((likeness, name)) if likeness > Likeness::None || C::MEMBERS.len() == 1 => Ok(RulesName(name)),
        _ if head.contains('\0') => Err(unrecognised("the input is binary, and not a replay".to_owned())),
        _ => Err(unrecognised(format!(
            "cannot tell what game this is from its first line, `{}`; name the rules with --rules ({})",
            clipped(head.lines().next().unwrap_or_default(), 40),
            names::<C>().join(", ")
        ))),
    }
}
