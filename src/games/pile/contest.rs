//! The contest's input: `n`, then each hand closed by `0`.

use super::setup::{MAX_HAND, MAX_MOVES};
use super::{Card, Pile, Setup};
use crate::games::Player;
use crate::kernel::Game;
use crate::text::words::{join, put_line};
use crate::text::{Entry, Fault, Likeness, Notated, Notation, Scanner, split_by_lines, words_of};

/// The limits that the contest's statement promises.
pub(super) const CONTEST_MOVES: u64 = 250;
pub(super) const CONTEST_VALUE: u16 = 9;
pub(super) const CONTEST_HAND: usize = 1000;

impl Notated for Pile {
    const CONTEST: &'static dyn Notation<Pile> = &ContestText;
    const HELP: &'static str = include_str!("help.txt");
    const EXAMPLE: &'static str = "2\n4 9 0\n4 8 0\n";
}

struct ContestText;

impl Notation<Pile> for ContestText {
    fn read(&self, scanner: &mut Scanner<'_>) -> Result<Entry<Pile>, Fault> {
        let start = scanner.offset();
        let moves = match scanner.is_strict() {
            true => scanner.number("the contest's number of moves", 1..=CONTEST_MOVES)?,
            false => scanner.number("the number of moves", 0..=MAX_MOVES)?,
        };
        if moves == 0 && scanner.digits_at(scanner.after_blanks(scanner.offset(), true)).is_none() {
            return Ok(Entry::Closed);
        }
        let a = read_hand(scanner, Player::A)?;
        let b_start = scanner.skip_blanks();
        let b = read_hand(scanner, Player::B)?;
        if scanner.is_strict() && a.len() != b.len() {
            let message = format_args!(
                "the contest promises equal hands, but A has {} cards and B has {}",
                a.len(),
                b.len()
            );
            return Err(Fault::new(b_start, "count_mismatch", message));
        }
        if scanner.is_strict() && !scanner.at_end() {
            return Err(Fault::new(
                scanner.skip_blanks(),
                "text_after_end",
                "the contest has one game in a file",
            ));
        }
        let setup = Setup::new(moves, a, b).map_err(|cause| Fault::new(start, "out_of_range", cause))?;
        Ok(Entry::Game(Game::new(setup, Vec::new())))
    }

    fn write(&self, game: &Game<Pile>, out: &mut String) -> Result<(), String> {
        put_line!(out, "{}", game.setup.last_move());
        for player in Player::BOTH {
            put_line!(out, "{} 0", join(game.setup.hand(player), " "));
        }
        Ok(())
    }

    fn has_fixed_layout(&self) -> bool {
        true
    }

    fn likeness(&self, head: &str) -> Likeness {
        let is_number = |word: &str| word.trim_start_matches('-').parse::<u128>().is_ok();
        let first_line = head.lines().next().unwrap_or_default();
        let words: Vec<&str> = words_of(head).take(3).collect();
        if words.len() < 2 || !words[..2].iter().all(|word| is_number(word)) || words == ["0", "0"] {
            Likeness::None
        } else if words_of(first_line).count() == 1 {
            Likeness::Likely
        } else {
            Likeness::Possible
        }
    }

    fn split(&self, text: &str) -> Option<usize> {
        split_by_lines(text, 3)
    }
}

fn read_hand(scanner: &mut Scanner<'_>, player: Player) -> Result<Vec<Card>, Fault> {
    let what =
        if player == Player::A { "a card of A's hand (0 ends it)" } else { "a card of B's hand (0 ends it)" };
    let (highest, most) = match scanner.is_strict() {
        true => (CONTEST_VALUE, CONTEST_HAND),
        false => (u16::MAX, MAX_HAND),
    };
    let mut hand = Vec::new();
    loop {
        // The file's last `0` may be missing.
        if player == Player::B && !hand.is_empty() && !scanner.is_strict() && scanner.at_end() {
            return Ok(hand);
        }
        let start = scanner.skip_blanks();
        match Card::new(scanner.number(what, 0..=highest.into())? as u16) {
            Some(_) if hand.len() == most => {
                return Err(Fault::new(
                    start,
                    "out_of_range",
                    format_args!("{player}'s hand has more than {most} cards"),
                ));
            }
            Some(card) => hand.push(card),
            None if hand.is_empty() => {
                return Err(Fault::new(start, "out_of_range", format_args!("{player}'s hand is empty")));
            }
            None => return Ok(hand),
        }
    }
}
