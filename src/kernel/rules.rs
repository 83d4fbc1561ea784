//! The trait that defines a game.

use std::fmt::{Debug, Display};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Clock, Context, Reducer, Secrets, Time, Timing, Upgrade};

/// A value that can be stored in a log. Derive the supertraits and this follows.
///
/// The binary format is positional. So keep enums externally tagged, and use neither
/// `skip_serializing_if` nor `flatten`; a recording that would not read back is refused. Any change
/// but a new last variant needs a [`Rules::upgrade`] before old logs can be read.
pub trait Data: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync {}

impl<T: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync> Data for T {}

/// The input or wake-up type of rules that have none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Never {}

/// Why an event cannot happen in a state.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Misfit(Box<str>);

impl Misfit {
    /// A misfit with this cause, such as "A does not hold S3".
    #[cold]
    pub fn new(cause: impl Display) -> Misfit {
        Misfit(cause.to_string().into())
    }
}

/// A kind of game.
///
/// [`start`](Rules::start), [`wake`](Rules::wake) and [`play`](Rules::play) are the engine: they
/// read the state and decide which events happen. Only [`apply`](Rules::apply) changes the state,
/// in a live game and in a replay alike. None of them may depend on a clock, a hash order or a
/// random source.
pub trait Rules: Sized + 'static {
    /// The name in logs and on the command line.
    const NAME: &'static str;
    /// Other names that the command line accepts.
    const ALIASES: &'static [&'static str] = &[];
    /// Raise this whenever the same game would give other events, or a stored type changes.
    const VERSION: u32 = 1;
    /// The unit in which the game's time is counted.
    const CLOCK: Clock = Clock::Turns;
    /// Set this once the stored types pass `testing::assert_conforms`, and from then on change
    /// those types only together with [`VERSION`](Rules::VERSION). Recording then skips
    /// decoding each value as a check, and a log of this version that does not fit the types
    /// counts as damaged, not as recorded under other rules.
    const STABLE_TYPES: bool = false;
    /// Set this to [`Timing::OPEN`] if players act whenever they like. The input type is then a
    /// [`Timed`](crate::Timed), and the engine requests no inputs: [`play`](Rules::play) gets each at its
    /// time, after every wake-up that is due by then.
    const TIMING: Option<Timing<Self::Input>> = None;
    /// What each of the [`seats`](Rules::seats) can know. By default all know everything.
    const SECRETS: Option<&'static dyn Secrets<Self>> = None;

    /// What `--set` changes: a struct with named fields, or `()`.
    type Settings: Data + Default;
    /// The deal or the starting position.
    type Setup: Data;
    /// What is kept with a game and has no effect on it, such as tags and comments; or `()`.
    type Notes: Data + Default;
    /// What a player chooses, or [`Never`].
    type Input: Data;
    /// What happens: an enum of struct variants, whose last event in a game is `ended`.
    type Event: Data;
    /// Everything that the events so far have made true.
    type State: Clone + Debug + PartialEq + Send;
    /// What the engine asks to be woken with, or [`Never`].
    type Wakeup;

    /// The state before any event.
    fn initial_state(setup: &Self::Setup, settings: &Self::Settings) -> Self::State;

    /// Changes the state by one event.
    ///
    /// Stored events are untrusted. Refuse what is impossible, such as a card that nobody holds,
    /// and accept what is only against the rules: `diff` can then show where another program's log
    /// went wrong, and `verify` still catches it.
    fn apply(state: &mut Self::State, time: Time, event: &Self::Event) -> Result<(), Misfit>;

    /// Whether this is the event that ends a game.
    fn is_end(event: &Self::Event) -> bool;

    /// Begins the game at time 0, by scheduling a wake-up or requesting an input.
    fn start(context: &mut Context<'_, Self, impl Reducer<Self>>);

    /// Handles a wake-up that has come due.
    fn wake(_context: &mut Context<'_, Self, impl Reducer<Self>>, _wakeup: Self::Wakeup) {}

    /// Handles an input that was requested, or under [`TIMING`](Rules::TIMING) one whose time has come.
    fn play(_context: &mut Context<'_, Self, impl Reducer<Self>>, _input: &Self::Input) {}

    /// Ends the game when an input was requested and none is left. The clock has not moved on. Under
    /// [`TIMING`](Rules::TIMING), it is called when neither an input nor a wake-up is left.
    fn out_of_inputs(_context: &mut Context<'_, Self, impl Reducer<Self>>) {}

    /// Appends the inputs that caused the events of one instant. Logs do not store them twice.
    fn recover_inputs(_instant: &[Self::Event], _inputs: &mut Vec<Self::Input>) {}

    /// The name of whoever gives the input that has been requested. Chance may have a name too.
    fn to_move(_state: &Self::State) -> Option<String> {
        None
    }

    /// The names of the players, which `--as` takes.
    fn seats(_setup: &Self::Setup) -> Vec<String> {
        Vec::new()
    }

    /// The name of whoever would give this input. Timed rules must tell it from the input.
    fn giver(state: &Self::State, _input: &Self::Input) -> Option<String> {
        Self::to_move(state)
    }

    /// The legal values of the requested input, if they can be listed. Bots choose from this list, and the
    /// `play` command accepts nothing else.
    fn legal_inputs(_state: &Self::State) -> Option<Vec<Self::Input>> {
        None
    }

    /// Says what is wrong with a state that no game from `setup` should reach, such as one that has lost a
    /// card. `fuzz` and scenario tests check it after each event.
    fn invariant(_setup: &Self::Setup, _state: &Self::State) -> Result<(), String> {
        Ok(())
    }

    /// Says how to read logs of `version`, which is below [`VERSION`](Rules::VERSION). Every reader
    /// then gives their games in today's types.
    fn upgrade(_version: u32, _upgrade: &mut impl Upgrade<Self>) {}

    /// Says how to read logs of other `rules` whose games these rules can hold too, as draughts holds games
    /// of checkers. Files of both kinds can then be joined and compared under these rules.
    fn import(_rules: &str, _upgrade: &mut impl Upgrade<Self>) {}
}
