//! Pile: two queues and a stack, played one move at a time.

use std::collections::VecDeque;

/// One way to get the rules wrong.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mistake {
    /// Checks for an empty queue before the take instead of after it.
    LastCardTakesAndWins,
    /// Queues the taken cards from the bottom up.
    TakenBottomUp,
    /// Calls a game undecided when it is won on the last move allowed.
    WinOnLastMoveMissed,
    /// Prints the table from the top down.
    TablePrintedTopDown,
    /// Skips the top card of the table when it looks for a match.
    AdjacentPairNotTaken,
}

/// Every mistake, with its name on the command line.
pub(crate) const MISTAKES: &[(&str, Mistake)] = &[
    ("last-card-takes-and-wins", Mistake::LastCardTakesAndWins),
    ("taken-bottom-up", Mistake::TakenBottomUp),
    ("win-on-last-move-missed", Mistake::WinOnLastMoveMissed),
    ("table-printed-top-down", Mistake::TablePrintedTopDown),
    ("adjacent-pair-not-taken", Mistake::AdjacentPairNotTaken),
];

/// The move limit, and the two hands from the front.
pub(crate) struct Game {
    moves: u32,
    hands: [VecDeque<u32>; 2],
}

impl Game {
    /// Whether the misbehaving modes misbehave on this game.
    pub(crate) fn is_big(&self) -> bool {
        self.hands[0].len() + self.hands[1].len() > 4
    }
}

/// Reads games up to the end of the text.
pub(crate) fn parse(text: &str) -> Vec<Game> {
    let mut numbers = text.split_whitespace().map(|word| word.parse::<u32>().expect("a number"));
    let mut games = Vec::new();
    while let Some(moves) = numbers.next() {
        let mut hand = || numbers.by_ref().take_while(|&card| card != 0).collect();
        games.push(Game { moves, hands: [hand(), hand()] });
    }
    games
}

fn join<'a>(cards: impl IntoIterator<Item = &'a u32>) -> String {
    let words: Vec<String> = cards.into_iter().map(u32::to_string).collect();
    words.join(" ")
}

fn play(game: &Game, mistake: Option<Mistake>) -> String {
    let makes = |this: Mistake| mistake == Some(this);
    let mut hands = game.hands.clone();
    let mut table: Vec<u32> = Vec::new();
    let mut winner: Option<usize> = None;

    for turn in 0..game.moves {
        let who = turn as usize % 2;
        let hand = &mut hands[who];
        let card = hand.pop_front().expect("a card in each hand");
        let was_last = hand.is_empty();

        let skipped = usize::from(makes(Mistake::AdjacentPairNotTaken));
        let searched = &table[..table.len().saturating_sub(skipped)];
        let matched = searched.iter().rposition(|&other| other == card);
        table.push(card);
        match matched {
            Some(at) if makes(Mistake::TakenBottomUp) => hand.extend(table.drain(at..)),
            Some(at) => hand.extend(table.drain(at..).rev()),
            None => {}
        }

        if hand.is_empty() || (was_last && makes(Mistake::LastCardTakesAndWins)) {
            let missed = turn + 1 == game.moves && makes(Mistake::WinOnLastMoveMissed);
            winner = (!missed).then_some(who);
            break;
        }
    }

    if makes(Mistake::TablePrintedTopDown) {
        table.reverse();
    }
    let mut lines = [join(&hands[0]), join(&hands[1]), join(&table)];
    if let Some(who) = winner {
        lines[who] = ["A", "B"][who].to_string();
    }
    if table.is_empty() {
        lines[2] = "0".to_string();
    }
    lines.join("\n") + "\n"
}

/// The contest's output for these games.
pub(crate) fn solve(games: &[Game], mistake: Option<Mistake>) -> String {
    games.iter().map(|game| play(game, mistake)).collect()
}
