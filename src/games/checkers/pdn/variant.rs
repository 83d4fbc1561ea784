//! Recognising the games that are not English checkers.

use super::syntax::Written;
use crate::games::checkers::fen::Fen;
use crate::games::checkers::{FenError, PositionError};
use crate::input::Fault;
use crate::words::clipped;

/// Why the game is of another variant, if it plainly is. `fen` is its position, if it gives one.
pub(super) fn other_variant(game: &Written, fen: Option<&(usize, Result<Fen, FenError>)>) -> Option<Fault> {
    let unsupported = |at: usize, variant: &str, sign: &str| {
        Some(Fault::new(
            at,
            "unsupported_variant",
            format_args!("{variant} ({sign}) is not supported, only English checkers"),
        ))
    };
    let game_type = game
        .game_type_at
        .and_then(|at| Some((at, game.notes.tag("GameType")?.trim())))
        .filter(|(_, value)| !value.is_empty());
    let stated = || game.notes.tags().filter(|(name, value)| *name == "GameType" && !value.trim().is_empty());
    if let Some(at) = game.game_type_at
        && let Some((variant, value)) = stated().find_map(|(_, value)| Some((named_variant(value)?, value)))
    {
        return unsupported(at, variant, &format!("GameType {}", clipped(value, 30)));
    }
    if let Some(at) = game
        .algebraic_at
        .or(fen.filter(|(_, fen)| matches!(fen, Err(FenError::Algebraic))).map(|&(at, _)| at))
    {
        let variant =
            if game_type.is_some() { "algebraic notation" } else { "Russian, Brazilian or Czech draughts" };
        return unsupported(at, variant, "squares written as `a3`");
    }
    if game_type.is_some() {
        return None;
    }
    let in_fen = fen.and_then(|(at, fen)| match fen {
        Err(FenError::Position(PositionError::OffBoard(number @ 33..))) => Some((*at, *number)),
        _ => None,
    });
    if let Some((at, number)) = in_fen.or(game.off_board) {
        let variant = if number > 50 {
            "draughts on a board larger than 10×10"
        } else {
            "International draughts on 10×10"
        };
        return unsupported(at, variant, &format!("square {number}"));
    }
    let (first, &at) = game.moves.first().zip(game.move_offsets.first()).filter(|_| fen.is_none())?;
    let variant = match first.path() {
        [31 | 32, 26..=28] => "International draughts on 10×10",
        [21..=24, 17..=20] => "Italian draughts",
        _ => return None,
    };
    unsupported(at as usize, variant, &format!("White opens with {}-{}", first.path()[0], first.path()[1]))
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
