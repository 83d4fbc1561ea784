//! The contest's input: each deck as its size and its cards, then a closing `0`.

use super::card::CardSet;
use super::setup::{Deck, MAX_DECK};
use super::{Card, ParseCardError, Setup, SetupError, Speed};
use crate::games::Player;
use crate::kernel::Game;
use crate::text::words::{clipped, count, join, put_line};
use crate::text::{Entry, Fault, Likeness, Notated, Notation, Scanner, split_by_lines, words_of};

impl Notated for Speed {
    const CONTEST: &'static dyn Notation<Speed> = &ContestText;
    const HELP: &'static str = include_str!("help.txt");
    const EXAMPLE: &'static str = "2\nS4 DA\n2\nH2 S3\n0\n";
}

struct ContestText;

impl Notation<Speed> for ContestText {
    fn read(&self, scanner: &mut Scanner<'_>) -> Result<Entry<Speed>, Fault> {
        let start = scanner.offset();
        if scanner.digits_at(start).is_some_and(|(size, end)| size == 0 && scanner.is_word_end(end)) {
            scanner.word();
            return Ok(Entry::Closed);
        }
        let mut dealt = CardSet::default();
        let a = read_deck(scanner, Player::A, &mut dealt)?;
        let b = read_deck(scanner, Player::B, &mut dealt)?;
        Ok(Entry::Game(Game::new(Setup { a, b }, Vec::new())))
    }

    fn write(&self, game: &Game<Speed>, out: &mut String) -> Result<(), String> {
        for robot in Player::BOTH {
            let deck = game.setup.deck(robot);
            put_line!(out, "{}\n{}", deck.len(), join(deck, " "));
        }
        Ok(())
    }

    fn closing(&self) -> &'static str {
        "0\n"
    }

    fn has_fixed_layout(&self) -> bool {
        true
    }

    fn likeness(&self, head: &str) -> Likeness {
        let words: Vec<&str> = words_of(head).flat_map(|word| word.split_terminator(',')).take(6).collect();
        let starts_with_number = words.first().is_some_and(|word| word.parse::<i64>().is_ok());
        match words.get(1) {
            _ if starts_with_number && words.iter().any(|word| typed_card(word).is_ok()) => Likeness::Certain,
            _ if words.iter().skip(1).take(2).any(|word| typed_card(word).is_ok()) => Likeness::Possible,
            Some(word) if word.parse::<i64>().is_ok() => Likeness::None,
            _ if starts_with_number => Likeness::Possible,
            _ => Likeness::None,
        }
    }

    fn split(&self, text: &str) -> Option<usize> {
        split_by_lines(text, 4)
    }
}

/// Reads one robot's deck. It refuses all that [`Setup::new`] refuses, and says where the fault is.
fn read_deck(scanner: &mut Scanner<'_>, robot: Player, dealt: &mut CardSet) -> Result<Deck, Fault> {
    let what = if robot == Player::A { "the size of A's deck" } else { "the size of B's deck" };
    let size = scanner.number(what, 1..=MAX_DECK as u64)?;
    let mut deck = Deck::new();
    while (deck.len() as u64) < size {
        let start = scanner.skip_blanks();
        let before = deck.len();
        read_plain_cards(scanner, size as usize, &mut deck, dealt);
        if deck.len() == before {
            let card = read_unusual_card(scanner, robot, size, before)?;
            if dealt.contains(card) {
                return Err(Fault::new(start, "repeated_card", SetupError::Repeated(card)));
            }
            dealt.toggle(card);
            deck.push(card);
        }
    }
    let (end, next) = (scanner.offset(), scanner.skip_blanks());
    let is_size = scanner.digits_at(next).is_some_and(|(_, end)| scanner.is_word_end(end));
    if !is_size && typed_card(card_word(scanner)).is_ok() {
        return Err(Fault::new(
            next,
            "count_mismatch",
            format_args!("{robot}'s deck should have {}, but has more", count(size, "card")),
        ));
    }
    scanner.seek(end);
    Ok(deck)
}

/// The fast path for cards. It reads until the deck has `size` cards, as long as each is new, has two letters
/// and is followed by one blank.
#[inline]
fn read_plain_cards(scanner: &mut Scanner<'_>, size: usize, deck: &mut Deck, dealt: &mut CardSet) {
    let (start, before, mut seen) = (scanner.offset(), deck.len(), *dealt);
    let text = scanner.between(start, start + scanner.bytes_left());
    for &[suit, rank, blank] in text.as_bytes().as_chunks().0.iter().take(size - before) {
        match Card::from_letters(suit, rank) {
            Some(card) if matches!(blank, b' ' | b'\n') && !seen.contains(card) => {
                seen.toggle(card);
                deck.push(card);
            }
            _ => break,
        }
    }
    *dealt = seen;
    // The cursor stops before the last blank, as it does after any other word.
    scanner.seek(start + (3 * (deck.len() - before)).saturating_sub(1));
}

/// Reads a word up to the next blank or comma, and skips a comma on either side of it.
fn card_word<'a>(scanner: &mut Scanner<'a>) -> &'a str {
    if scanner.peek() == Some(b',') {
        scanner.seek(scanner.offset() + 1);
    }
    let start = scanner.skip_blanks();
    let whole = scanner.word();
    let word = whole.split(',').next().filter(|word| !word.is_empty()).unwrap_or(whole);
    let next = scanner.after_blanks(start + word.len(), false);
    scanner.seek(if scanner.byte_at(next) == Some(b',') { next + 1 } else { start + word.len() });
    word
}

/// Parses a card as people type it. It also accepts a suit's symbol before or after the rank, and Cyrillic
/// letters that look like Latin ones.
fn typed_card(word: &str) -> Result<Card, ParseCardError> {
    let (mut suit, mut letters) = (None, String::new());
    for character in word.chars().take(8).flat_map(char::to_uppercase) {
        match character {
            '♠' | '♤' if suit.is_none() => suit = Some('S'),
            '♥' | '♡' if suit.is_none() => suit = Some('H'),
            '♦' | '♢' if suit.is_none() => suit = Some('D'),
            '♣' | '♧' if suit.is_none() => suit = Some('C'),
            // These only choose between a symbol's text and emoji forms.
            '\u{fe0e}' | '\u{fe0f}' => {}
            'С' => letters.push('C'),
            'Н' => letters.push('H'),
            'А' => letters.push('A'),
            'К' => letters.push('K'),
            'Х' => letters.push('X'),
            other => letters.push(other),
        }
    }
    suit.into_iter().chain(letters.chars()).collect::<String>().parse()
}

#[cold]
fn read_unusual_card(
    scanner: &mut Scanner<'_>,
    robot: Player,
    size: u64,
    found: usize,
) -> Result<Card, Fault> {
    let start = scanner.offset();
    let word = card_word(scanner);
    typed_card(word).map_err(|cause| match word.parse::<u64>() {
        _ if word.is_empty() => {
            scanner.expected("cut_short", format_args!("card {} of {robot}'s {size}", found + 1))
        }
        Ok(_) => Fault::new(
            start,
            "count_mismatch",
            format_args!(
                "{robot}'s deck should have {}, but has {found} before this number",
                count(size, "card")
            ),
        ),
        Err(_) => {
            Fault::new(start, "bad_card", format_args!("`{}` is not a card: {cause}", clipped(word, 30)))
        }
    })
}
