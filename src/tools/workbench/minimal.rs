//! The smallest game that passes a test of the caller's.

use super::shrink::{Deadline, Oracle, Size, shrink_game};
use crate::kernel::{Game, Rules, caught};
use crate::text::error::Result;
use crate::text::{Notated, Notation};
use crate::tools::scenario::{notation_for, text_of};
use crate::traits::{Narrate, Workbench, tags};

/// Makes a game as small as [`Workbench::simpler_games`] allows, while `is_wanted` still holds of it. A game
/// on which `is_wanted` panics is not wanted. Notes are dropped unless they are needed, and the search stops
/// after 30 seconds.
///
/// ```
/// use tabletape::games::Speed;
/// use tabletape::games::speed::{Event, Settings};
/// use tabletape::{EventLog, Game, Tape, scenario, shrink, simulate};
///
/// let has_abort = |game: &Game<Speed>| {
///     let mut log = EventLog::default();
///     simulate(game, &Settings::default(), &mut log);
///     log.events.iter().any(|(_, event)| matches!(event, Event::ActionAborted { .. }))
/// };
/// let deal = Tape::from_bytes("deal", "5 S3 S5 S8 S9 S2  3 H7 H3 H4")?.games::<Speed>()?.remove(0);
/// let small = shrink(deal, has_abort);
/// assert!(has_abort(&small));
/// println!("{}", scenario(&small, &Settings::default())?);
/// # Ok::<(), tabletape::Error>(())
/// ```
pub fn shrink<R: Workbench + Notated + Narrate>(
    game: Game<R>,
    mut is_wanted: impl FnMut(&Game<R>) -> bool,
) -> Game<R> {
    minimal(game, &mut is_wanted, Deadline::after(Deadline::USUAL))
}

type Test<'a, R> = &'a mut dyn FnMut(&Game<R>) -> bool;

pub(crate) fn minimal<R: Workbench + Notated + Narrate>(
    game: Game<R>,
    is_wanted: Test<'_, R>,
    deadline: Deadline,
) -> Game<R> {
    let mut is_wanted = |game: &Game<R>| caught(|| is_wanted(game)).unwrap_or(false);
    let game = with_fewest_notes(game, &mut is_wanted);
    let notation = Some(notation_for(&game)).filter(|notation| text_of(*notation, &game).is_some());
    let mut oracle = Wanting { notation, is_wanted: &mut is_wanted, deadline };
    // Only an oracle that runs a program can fail.
    shrink_game(game.clone(), &mut oracle, deadline).unwrap_or(game)
}

/// The game with no notes, or else with only the tags that it needs.
fn with_fewest_notes<R: Notated + Narrate>(game: Game<R>, is_wanted: Test<'_, R>) -> Game<R> {
    let tagged = |tags: &[(&str, &str)]| {
        let mut plain = Game::<R>::new(game.setup.clone(), game.inputs.clone());
        tags.iter().for_each(|(name, value)| _ = R::TYPING.set_tag(&mut plain.notes, name, Some(value)));
        plain
    };
    let mut tags = tags::<R>(&game.notes);
    for index in (0..tags.len()).rev() {
        let others = [&tags[..index], &tags[index + 1..]].concat();
        if is_wanted(&tagged(&others)) {
            tags = others;
        }
    }
    let plain = tagged(&tags);
    if plain == game || is_wanted(&plain) { plain } else { game }
}

struct Wanting<'a, R: Rules> {
    /// The notation that every game must read back from. Without one, games are measured as JSON.
    notation: Option<&'static dyn Notation<R>>,
    is_wanted: Test<'a, R>,
    deadline: Deadline,
}

impl<R: Notated> Oracle<R> for Wanting<'_, R> {
    fn size(&self, game: &Game<R>) -> Option<Size> {
        match self.notation {
            Some(notation) => Size::in_notation(notation, game),
            None => Some(Size::in_json::<R>(&game.setup, &game.inputs)),
        }
    }

    fn first_kept(&mut self, games: Vec<Game<R>>) -> Result<Option<Game<R>>> {
        let Wanting { notation, is_wanted, deadline } = self;
        let mut in_time = games.into_iter().take_while(|_| deadline.has_time());
        Ok(in_time.find(|game| {
            is_wanted(game) && notation.is_none_or(|notation| text_of(notation, game).is_some())
        }))
    }
}
