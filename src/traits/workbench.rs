//! What a kind of game tells the tools that generate and shrink games.

use super::{EdgeCase, Random, Spotter, TestGame};
use crate::kernel::{Game, Rules};

const MOST_INPUTS_COPIED: usize = 4_000_000;

/// What `coverage`, `gen`, `stress`, `shrink` and `fuzz` need to know of some rules.
///
/// Everything has a default. With an empty impl, `stress --input`, `shrink` and `fuzz` work, and the other uses say what
/// the rules lack.
pub trait Workbench: Rules {
    /// Every case that the [`spotter`](Workbench::spotter) can mark, in the order to report them.
    const EDGE_CASES: &'static [EdgeCase] = &[];
    /// Whether a contest program reads only one game, so that `stress` must start it for each.
    const ONE_GAME_PER_RUN: bool = false;
    /// The generators of rules whose games are generated in one variant at a time, which `--variant` names.
    const VARIANTS: Option<Variants<Self>> = None;

    /// Makes the spotter that watches one game for edge cases.
    fn spotter() -> impl Spotter<Self> {}

    /// A plain random game within the contest's limits, or `None` if these rules have no generator.
    fn uniform_game(_random: &mut Random) -> Option<Game<Self>> {
        None
    }

    /// A random game, usually small, that is likely to reach edge cases.
    ///
    /// Games are drawn until one reaches the case that is wanted, so each case should turn up once in
    /// a few hundred. `None`, or a game past the contest's limits, is drawn again.
    fn aimed_game(random: &mut Random) -> Option<Game<Self>> {
        Self::uniform_game(random)
    }

    /// Games for `gen --covering` to choose among, besides those that reach edge cases.
    ///
    /// It is called for each `round` from 0 to 999, so each round can aim at another point of the rules.
    /// The set tests every point that is offered, and then each again, until it has 300 games, or 40 if
    /// there is [one game a run](Workbench::ONE_GAME_PER_RUN).
    fn test_games(_round: usize, _random: &mut Random, _settings: &Self::Settings) -> Vec<TestGame<Self>> {
        Vec::new()
    }

    /// Any input at all, legal or not, for `fuzz` to give in `state`. It is needed only if the rules cannot
    /// [list](Rules::legal_inputs) their legal inputs.
    fn random_input(_state: &Self::State, _random: &mut Random) -> Option<Self::Input> {
        None
    }

    /// For rules with [secrets](Rules::SECRETS): the setup with everything dealt again that the seat has not
    /// seen in `events`, which are the first of the game. Under the same inputs, those events must still
    /// happen; `None` says that they leave nothing to deal again.
    ///
    /// `fuzz` plays both games that far, and reports a leak if the seat can tell them apart.
    fn deal_again(
        _seat: usize,
        _setup: &Self::Setup,
        _events: &[Self::Event],
        _random: &mut Random,
    ) -> Option<Self::Setup> {
        None
    }

    /// Games that are one change away from this one, for shrinking. By default they leave out some inputs.
    ///
    /// Shrinking tries one change and then two, and keeps a result only if its text is shorter, or as long
    /// and earlier in the alphabet. `stress` also keeps to the contest's limits.
    fn simpler_games(game: &Game<Self>) -> Vec<Game<Self>> {
        // A very long game is only cut coarsely at first, so that its copies fit in memory.
        let most = (MOST_INPUTS_COPIED / game.inputs.len().max(1)).max(8);
        shorter_lists(&game.inputs).take(most).map(|inputs| Game::new(game.setup.clone(), inputs)).collect()
    }
}

/// The generators of a [`Workbench`], each given the name of a variant.
pub struct Variants<R: Rules> {
    /// The variant that is generated without `--variant`.
    pub default: &'static str,
    /// Like [`Workbench::uniform_game`], in the named variant.
    pub uniform_game: fn(&str, &mut Random) -> Option<Game<R>>,
    /// Like [`Workbench::aimed_game`], in the named variant.
    pub aimed_game: fn(&str, &mut Random) -> Option<Game<R>>,
    /// Like [`Workbench::test_games`], in the named variant.
    pub test_games: fn(&str, &mut Random) -> Vec<TestGame<R>>,
    /// Whether an edge case can arise in the variant.
    pub has_case: fn(&str, EdgeCase) -> bool,
}

/// Copies of a list with one run of items left out: first all the items, then each half, each quarter, and so
/// on down to single items. It helps to write [`Workbench::simpler_games`].
pub fn shorter_lists<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    let lengths = std::iter::successors(Some(items.len()), |&run| (run > 1).then(|| run.div_ceil(2)));
    lengths.filter(|&run| run > 0).flat_map(move |run| {
        let without = move |start: usize| [&items[..start], &items[items.len().min(start + run)..]].concat();
        (0..items.len()).step_by(run).map(without)
    })
}
