//! Reading what an older version of the rules recorded.

use serde::de::DeserializeOwned;

use super::Rules;

/// Where [`Rules::upgrade`] says how to convert the values of an old log.
///
/// Each method takes a function from the type that the old version had, which you keep in your
/// source, to today's. Whatever is not named is read as today's type.
pub trait Upgrade<R: Rules> {
    /// Converts the settings.
    fn settings<Old: DeserializeOwned + 'static>(&mut self, convert: fn(Old) -> R::Settings);

    /// Converts each game's setup.
    fn setups<Old: DeserializeOwned + 'static>(&mut self, convert: fn(Old) -> R::Setup);

    /// Converts each game's notes.
    fn notes<Old: DeserializeOwned + 'static>(&mut self, convert: fn(Old) -> R::Notes);

    /// Converts the unplayed inputs: those that were left when a game ended.
    fn inputs<Old: DeserializeOwned + 'static>(&mut self, convert: fn(Old) -> R::Input);

    /// Converts each event, given the state just before it. Old events are as untrusted as any.
    fn events<Old: DeserializeOwned + 'static>(&mut self, convert: fn(Old, &R::State) -> R::Event);
}
