//! The filters as they are given, and what they mean under one set of rules.

use super::event_filter::EventFilter;
use super::tag_filter::{TagFilter, Years};
use super::{Fit, Sameness, moves};
use crate::kernel::InputRecovery;
use crate::text::names::folded;
use crate::text::words::{clipped, join};
use crate::traits::{EdgeCase, Narrate, PositionFilter, StateTest, Workbench};

/// The filters as the user gave them. A game must pass them all.
#[derive(Clone, Debug, Default)]
pub(crate) struct Filters {
    pub(crate) tags: Vec<(String, String)>,
    pub(crate) players: Vec<String>,
    pub(crate) years: Option<Years>,
    pub(crate) moves: Option<String>,
    pub(crate) positions: Vec<String>,
    pub(crate) pieces: Vec<String>,
    pub(crate) material: Vec<String>,
    pub(crate) events: Vec<String>,
    pub(crate) cases: Vec<String>,
    pub(crate) verdicts: Vec<String>,
    pub(crate) unique: Option<Sameness>,
    pub(crate) is_inverted: bool,
}

pub(crate) struct Query<R: Narrate> {
    pub(super) tags: Vec<TagFilter>,
    pub(super) moves: Vec<String>,
    pub(super) positions: Vec<StateTest<R>>,
    pub(super) events: Vec<EventFilter>,
    pub(super) cases: Vec<EdgeCase>,
    /// The texts of `--verdict`, in lower case.
    pub(super) verdicts: Vec<String>,
    pub(super) unique: Option<Sameness>,
    pub(super) is_inverted: bool,
    /// The FENs of `--position` and `--pieces`.
    pub(super) fens: Vec<String>,
    pub(crate) fit_of_moves: Fit,
    pub(crate) fit_of_fens: Fit,
}

impl<R: Narrate + Workbench> Query<R> {
    /// The error names a filter that these rules cannot have.
    pub(crate) fn new(filters: &Filters) -> Result<Query<R>, String> {
        let named =
            filters.tags.iter().map(|(name, text)| TagFilter::Tag { name: folded(name), text: folded(text) });
        let players = filters.players.iter().map(|text| TagFilter::player(text));
        let tags: Vec<TagFilter> =
            named.chain(players).chain(filters.years.clone().map(TagFilter::Year)).collect();
        if !tags.is_empty() && R::SEARCH.is_none() {
            return Err(format!("games of {} have no tags to search", R::NAME));
        }
        if filters.moves.is_some() && !InputRecovery::<R>::HAS_INPUTS {
            return Err(format!("--moves: {} takes no moves", R::NAME));
        }
        if filters.moves.is_some() && R::TIMING.is_some() {
            return Err(format!("--moves: the moves of {} come at any time; search with --event", R::NAME));
        }
        let exact = filters.positions.iter().map(|text| ("--position", PositionFilter::Exact(text)));
        let pieces = filters.pieces.iter().map(|text| ("--pieces", PositionFilter::Pieces(text)));
        let material = filters.material.iter().map(|text| ("--material", PositionFilter::Material(text)));
        let test = |(flag, filter): (&str, PositionFilter<'_>)| {
            let search = R::SEARCH.ok_or_else(|| format!("{} has no positions to search for", R::NAME));
            search.and_then(|search| search.position_test(filter)).map_err(|cause| format!("{flag}: {cause}"))
        };
        let event = |text: &String| EventFilter::new::<R>(text).map_err(|cause| format!("--event: {cause}"));
        Ok(Query {
            tags,
            moves: moves::words(filters.moves.as_deref().unwrap_or_default()),
            positions: exact.chain(pieces).chain(material).map(test).collect::<Result<_, _>>()?,
            events: filters.events.iter().map(event).collect::<Result<_, _>>()?,
            cases: filters.cases.iter().map(|name| edge_case::<R>(name)).collect::<Result<_, _>>()?,
            verdicts: filters.verdicts.iter().map(|text| text.to_lowercase()).collect(),
            unique: filters.unique,
            is_inverted: filters.is_inverted,
            fens: [&filters.positions[..], &filters.pieces].concat(),
            fit_of_moves: Fit::default(),
            fit_of_fens: Fit::default(),
        })
    }

    pub(super) fn needs_play(&self) -> bool {
        let lengths = [
            self.moves.len(),
            self.positions.len(),
            self.events.len(),
            self.cases.len(),
            self.verdicts.len(),
        ];
        self.unique.is_some() || lengths != [0; 5]
    }
}

fn edge_case<R: Workbench>(name: &str) -> Result<EdgeCase, String> {
    R::EDGE_CASES.iter().copied().find(|case| case.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
        let known = if R::EDGE_CASES.is_empty() {
            "none".to_owned()
        } else {
            join(R::EDGE_CASES.iter().map(|case| case.name()), ", ")
        };
        format!("--case: {} has no edge case `{}`; it has {known}", R::NAME, clipped(name, 40))
    })
}
