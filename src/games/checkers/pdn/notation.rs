//! PDN as a notation of checkers.

use super::english::English;
use super::export::write_game;
use super::meaning::{Refusal, interpret};
use crate::games::checkers::{Checkers, Notes};
use crate::input::{Entry, Fault, Likeness, Notation, Scanner};
use crate::kernel::Game;
use crate::pdn;

pub(in crate::games::checkers) struct Pdn;

impl Notation<Checkers> for Pdn {
    fn read(&self, scanner: &mut Scanner<'_>) -> Result<Entry<Checkers>, Fault> {
        let mut written = pdn::read_game(scanner, &English);
        let meaning = interpret(&mut written, scanner);
        let mut notes = Notes { tags: written.tags, ..Notes::default() };
        scanner.title_warnings(|| notes.players());
        Ok(match meaning {
            Ok(meaning) => {
                notes.remarks = meaning.remarks;
                Entry::Game(Game { setup: meaning.start, inputs: meaning.moves, notes })
            }
            Err(Refusal::Malformed(fault)) => Entry::Malformed(fault.in_game(notes.players())),
            Err(Refusal::Unsupported(fault)) => Entry::Unsupported(fault.in_game(notes.players())),
        })
    }

    fn write(&self, game: &Game<Checkers>, out: &mut String) -> Result<(), String> {
        write_game(game, out);
        Ok(())
    }

    fn likeness(&self, head: &str) -> Likeness {
        pdn::likeness(head)
    }

    fn split(&self, text: &str) -> Option<usize> {
        pdn::split(text)
    }

    fn game_limit(&self) -> usize {
        pdn::GAME_LIMIT
    }

    fn survives_faults(&self) -> bool {
        true
    }

    fn resume(&self, text: &str) -> Option<usize> {
        pdn::resume(text)
    }
}
