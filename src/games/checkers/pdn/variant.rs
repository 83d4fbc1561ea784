//! Recognising the games that are not English checkers.

use crate::games::checkers::fen::Fen;
use crate::games::checkers::{FenError, PositionError};
use crate::input::Fault;
use crate::pdn::{Located, WrittenGame};
use crate::words::clipped;

/// Why the game is of another variant, if it plainly is. `fen` is its position, if it gives one.
pub(super) fn other_variant(
    game: &WrittenGame<'_>,
    fen: Option<&Located<Result<Fen, FenError>>>,
) -> Option<Fault> {
    let game_type = game.tag("GameType");
    if let Some(first) = game_type {
        let mut stated =
            game.tags.iter().filter(|tag| tag.name == "GameType" && !tag.value.trim().is_empty());
        if let Some((variant, value)) = stated.find_map(|tag| Some((named_variant(tag.value)?, tag.value))) {
            return Some(unsupported(first.offset, variant, &format!("GameType {}", clipped(value, 30))));
        }
    }
    let is_stated_english = game_type.is_some_and(|tag| !tag.value.trim().is_empty());
    let lettered_fen = fen.filter(|fen| matches!(fen.value, Err(FenError::Algebraic)));
    if let Some(at) = game.first_lettered_move.or(lettered_fen.map(|fen| fen.offset)) {
        let variant =
            if is_stated_english { "algebraic notation" } else { "Russian, Brazilian or Czech draughts" };
        return Some(unsupported(at, variant, "squares written as `a3`"));
    }
    if is_stated_english {
        return None;
    }
    match fen {
        Some(&Located { offset, value: Err(FenError::Position(PositionError::OffBoard(square @ 33..))) }) => {
            Some(larger_board(offset, square))
        }
        Some(_) => move_off_board(game),
        None => move_off_board(game).or_else(|| foreign_opening(game)),
    }
}

fn unsupported(at: usize, variant: &str, sign: &str) -> Fault {
    Fault::new(
        at,
        "unsupported_variant",
        format_args!("{variant} ({sign}) is not supported, only English checkers"),
    )
}

fn larger_board(at: usize, square: u64) -> Fault {
    let variant = if square > 50 {
        "draughts on a board larger than 10×10"
    } else {
        "International draughts on 10×10"
    };
    unsupported(at, variant, &format!("square {square}"))
}

/// The fault for the first move of the main line that has a square over 32.
fn move_off_board(game: &WrittenGame<'_>) -> Option<Fault> {
    if game.highest_square <= 32 {
        return None;
    }
    game.main_line().moves().find_map(|written| {
        let square = written.value.path()?.into_iter().find(|&square| square > 32)?;
        Some(larger_board(written.offset, square.into()))
    })
}

/// The fault for a first move that is White's, as it is in other variants.
fn foreign_opening(game: &WrittenGame<'_>) -> Option<Fault> {
    let first = game.main_line().moves().next()?;
    let [from, to] = first.value.path()?[..] else { return None };
    let variant = match (from, to) {
        (31 | 32, 26..=28) => "International draughts on 10×10",
        (21..=24, 17..=20) => "Italian draughts",
        _ => return None,
    };
    Some(unsupported(first.offset, variant, &format!("White opens with {from}-{to}")))
}

/// The variant that a GameType names, unless it is English checkers on the usual board.
fn named_variant(game_type: &str) -> Option<&'static str> {
    let fields: Vec<String> = game_type.split(',').map(|field| field.trim().to_ascii_uppercase()).collect();
    Some(match fields[0].as_str() {
        "21" if fields.iter().skip(2).take(2).all(|size| size == "8") => return None,
        name if ["ENGLISH", "AMERICAN CHECKERS", "CHECKERS"]
            .iter()
            .any(|english| name.starts_with(english)) =>
        {
            return None;
        }
        "21" => "English checkers on another size of board",
        "0" => "chess",
        "1" => "Chinese chess",
        "20" => "International draughts on 10×10",
        "22" => "Italian draughts",
        "23" => "American pool checkers",
        "24" => "Spanish draughts",
        "25" => "Russian draughts",
        "26" => "Brazilian draughts",
        "27" => "Canadian draughts",
        "28" => "Portuguese draughts",
        "29" => "Czech draughts",
        "30" => "Turkish draughts",
        "31" => "Thai draughts",
        "40" => "Frisian draughts",
        "41" => "Spantsiretti draughts",
        "50" => "Othello",
        _ => "an unknown variant",
    })
}
