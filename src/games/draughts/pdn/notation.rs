//! PDN as a notation of checkers and of draughts.

use super::Pdn;
use super::choice::Chosen;
use super::export::write_game;
use super::guess::Candidates;
use super::meaning::{Meaning, Refusal, interpret};
use super::syntax::{self, WrittenGame};
use crate::games::draughts::{AllVariants, DraughtsRules, Edition, Notes, Variant};
use crate::kernel::Game;
use crate::text::{Entry, Fault, Likeness, Notation, Scanner};

impl<E: Edition> Notation<DraughtsRules<E>> for Pdn {
    fn read(&self, scanner: &mut Scanner<'_>) -> Result<Entry<DraughtsRules<E>>, Fault> {
        let mut written = syntax::read_game(scanner, self);
        let chosen = self.admit::<E>(&mut written);
        let variant = chosen.as_ref().ok().map(|chosen| chosen.start.variant());
        let meaning = chosen.and_then(|chosen| read_moves(&mut written, &chosen, scanner));
        let mut notes = Notes { tags: written.tags, ..Notes::default() };
        scanner.title_warnings(|| notes.players(variant));
        Ok(match meaning {
            Ok(Meaning { start, moves, remarks, as_written, .. }) => {
                (notes.remarks, notes.as_written) = (remarks, as_written);
                Entry::Game(E::game(start, moves, notes))
            }
            Err(Refusal::Malformed(fault)) => Entry::Malformed(fault.in_game(notes.players(variant))),
            Err(Refusal::Unsupported(fault)) => Entry::Unsupported(fault.in_game(notes.players(variant))),
        })
    }

    fn skim(&self, scanner: &mut Scanner<'_>) -> Result<Entry<DraughtsRules<E>>, Fault> {
        Ok(match self.admit::<E>(&mut syntax::read_game(scanner, self)) {
            Ok(chosen) => Entry::Game(Game::new(E::setup(chosen.start), Vec::new())),
            Err(Refusal::Malformed(fault)) => Entry::Malformed(fault),
            Err(Refusal::Unsupported(fault)) => Entry::Unsupported(fault),
        })
    }

    fn for_file(&self, head: &str, variant: Option<&str>) -> Option<Box<dyn Notation<DraughtsRules<E>>>> {
        Some(Box::new(Pdn::after_survey(head, variant.and_then(|name| name.parse().ok()))))
    }

    fn write(&self, game: &Game<DraughtsRules<E>>, out: &mut String) -> Result<(), String> {
        let (start, moves) = E::parts(game);
        write_game::<E>(start, &moves, &game.notes, out);
        Ok(())
    }

    fn is_pdn(&self) -> bool {
        true
    }

    fn likeness(&self, head: &str) -> Likeness {
        syntax::likeness(head)
    }

    fn split(&self, text: &str) -> Option<usize> {
        syntax::split(text)
    }

    fn game_limit(&self) -> usize {
        syntax::GAME_LIMIT
    }

    fn survives_faults(&self) -> bool {
        true
    }

    fn resume(&self, text: &str) -> Option<usize> {
        syntax::resume(text)
    }
}

impl Pdn {
    /// Chooses the variant of a game, unless its syntax is broken or the edition does not hold that variant.
    fn admit<E: Edition>(&self, written: &mut WrittenGame<'_>) -> Result<Chosen, Refusal> {
        if let Some(fault) = written.fault.take() {
            return Err(Refusal::Malformed(fault));
        }
        let chosen = self.choose(written).map_err(Refusal::Unsupported)?;
        let variant = chosen.start.variant();
        if E::ONLY_VARIANT.is_some_and(|only| only != variant) {
            let message = format_args!("{variant} draughts is not supported by the rules {}", E::NAME);
            let fault = Fault::new(chosen.offset, "unsupported_variant", message);
            return Err(Refusal::Unsupported(fault.for_rules(AllVariants::NAME)));
        }
        Ok(chosen)
    }
}

fn read_moves(
    written: &mut WrittenGame<'_>,
    chosen: &Chosen,
    scanner: &mut Scanner<'_>,
) -> Result<Meaning, Refusal> {
    let variant = chosen.start.variant();
    if chosen.is_guess && variant != Variant::English {
        let message =
            format_args!("a game names no variant, and is taken for {variant}; --variant names another");
        scanner.note("guessed_variant", message);
    }
    let meaning = interpret(written, chosen.start, chosen.naming, scanner)?;
    if chosen.is_guess
        && !meaning.is_legal
        && let Some(other) = Candidates::of(written).allowing().find(|&other| other != variant)
    {
        scanner.advise(format_args!("the game is taken for {variant}, and --variant {other} would allow it"));
    }
    Ok(meaning)
}
