//! How much one page holds. A page that is past a limit even without its equal pairs is refused, never cut.

use crate::text::error::{Error, Result};

pub(super) const MOST_GAMES: usize = 5_000;
const MOST_EVENTS_IN_A_GAME: usize = 50_000;
const MOST_MEGABYTES: usize = 25;
/// Games are stored before they are drawn. A stored game is smaller than a drawn one, so more bytes than this
/// cannot fit on a page.
const MOST_BYTES_SET_ASIDE: u64 = 24 << 20;

const CHOOSE_FEWER: &str = "choose fewer games with --game, such as --game 1-1000";
const SEE_ONE_STATE: &str = "`replay --game N --at SEQ` shows any state of a game of any length";

/// Gives up on an input early, so that a game of 100,000,000 moves is not played to its end.
pub(super) fn check_input_size(file: &str, bytes_set_aside: u64, unreadable_games: usize) -> Result<()> {
    require(bytes_set_aside <= MOST_BYTES_SET_ASIDE && unreadable_games <= MOST_GAMES, || {
        format!(
            "{file} is too much for a page, which holds {MOST_GAMES} games of up to {MOST_EVENTS_IN_A_GAME} events; {CHOOSE_FEWER}\n  {SEE_ONE_STATE}"
        )
    })
}

pub(super) fn check_games(games: usize) -> Result<()> {
    require(games <= MOST_GAMES, || {
        format!("a page holds at most {MOST_GAMES} games, and these are {games}; {CHOOSE_FEWER}")
    })
}

pub(super) fn check_events(game: u64, events: usize) -> Result<()> {
    require(events <= MOST_EVENTS_IN_A_GAME, || {
        format!(
            "a page holds games of at most {MOST_EVENTS_IN_A_GAME} events, and game {game} has more; choose others with --game\n  {SEE_ONE_STATE}"
        )
    })
}

pub(super) fn check_bytes(game: u64, bytes: usize) -> Result<()> {
    require(bytes <= MOST_MEGABYTES * 1_000_000, || {
        format!(
            "a page holds at most {MOST_MEGABYTES} MB, and is full at game {game}; choose fewer games with --game"
        )
    })
}

fn require(is_within: bool, refusal: impl FnOnce() -> String) -> Result<()> {
    if is_within { Ok(()) } else { Err(Error::Request(refusal())) }
}
