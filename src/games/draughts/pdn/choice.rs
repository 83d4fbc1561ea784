//! Which variant a game is, and how it names its squares.

use super::game_type::{GameType, stated};
use super::guess::{
    self, Candidates, Evidence, OPENING, Votes, evident, legal_plies, squares_of_fen, usual_start,
};
use super::routes;
use super::syntax::{self, Dialect, WrittenGame, WrittenMove};
use crate::games::draughts::rules::fen::Fen;
use crate::games::draughts::rules::naming::Naming;
use crate::games::draughts::rules::rulebook::{Corner, Names};
use crate::games::draughts::{Position, Side, Variant};
use crate::text::{Fault, Scanner};

/// How many of a file's first games have a say in the guess.
const VOTERS: usize = 100;

/// PDN, with what is known of one file before its games are read.
#[derive(Clone, Copy)]
pub(crate) struct Pdn {
    /// The variant that `--variant` gives for games whose tags name none.
    asked: Option<Variant>,
    votes: Votes,
}

/// How one game is read.
pub(super) struct Chosen {
    /// The first position, unless the game has a FEN.
    pub(super) start: Position,
    pub(super) naming: Naming,
    pub(super) is_guess: bool,
    /// The offset of what decided the variant: a tag, or else the game's FEN or first move.
    pub(super) offset: usize,
}

impl Pdn {
    /// A reader that knows nothing about its file.
    pub(crate) const NEW: Pdn = Pdn { asked: None, votes: [Evidence::NONE; _] };

    /// Makes a reader for the file that starts with `text`. Unless a variant is `asked` for, it counts the
    /// variants under which the first games are legal.
    pub(super) fn after_survey(text: &str, asked: Option<Variant>) -> Pdn {
        let (mut scanner, mut pdn) = (Scanner::new(text, false), Pdn { asked, ..Pdn::NEW });
        for _ in (0..VOTERS).take_while(|_| asked.is_none()) {
            if scanner.skip_blanks() == text.len() {
                break;
            }
            let game = syntax::read_game(&mut scanner, &pdn);
            scanner.take_warnings();
            if game.fault.is_none() && stated(&game).is_ok_and(|stated| stated.variant.is_none()) {
                match evident(&game) {
                    Some(variant) => guess::vote_for(variant, &mut pdn.votes),
                    None => Candidates::of(&game).vote(&mut pdn.votes),
                }
            }
        }
        pdn
    }

    /// Chooses a game's variant and naming, or returns a fault if the game is unsupported. It also rewrites
    /// the tags that would be wrong once squares and sides have the variant's usual names.
    #[inline]
    pub(super) fn choose(&self, game: &mut WrittenGame<'_>) -> Result<Chosen, Fault> {
        let mut stated = stated(game)?;
        if let Some(game_type) = stated.game_type.filter(|stated| stated.other_size.is_some()) {
            let settled = on_its_board(game, game_type).ok_or_else(|| {
                let message =
                    format_args!("{} draughts on that size of board is not supported", game_type.variant);
                Fault::new(stated.offset, "unsupported_variant", message)
            })?;
            (stated.variant, stated.game_type) = (Some(settled.variant), Some(settled));
        }
        let named = stated.variant.or(self.asked);
        let variant = match named.or_else(|| evident(game)) {
            Some(variant @ Variant::English) if named.is_none() => {
                let (start, naming) = (Position::start(variant), Naming::usual(variant));
                return Ok(Chosen { start, naming, is_guess: true, offset: game.start });
            }
            Some(variant) => variant,
            None => Candidates::of(game).likeliest(&self.votes),
        };
        let cause =
            || game.fen().map(|fen| fen.offset).or_else(|| Some(game.main_line().moves().next()?.offset));
        let offset = if stated.variant.is_some() { stated.offset } else { cause().unwrap_or(game.start) };
        let (start, naming) = fit(game, variant, stated.game_type);
        Ok(Chosen { start, naming, is_guess: named.is_none(), offset })
    }
}

/// Settles a GameType whose board size is not that of its variant. The stated variant stands if the moves fit
/// its usual board better. Otherwise the result is the variant with the same rules on the stated board, or
/// `None` if there is none.
fn on_its_board(game: &WrittenGame<'_>, stated: GameType) -> Option<GameType> {
    let plies = |game_type: GameType| {
        let (start, naming) = reading(game, game_type.variant, Some(game_type));
        legal_plies(game, start, naming, usize::MAX)
    };
    let (as_usual, resized) = (plies(stated), stated.resized());
    match resized {
        _ if game.moves > 0 && as_usual == Some(game.moves) => Some(stated),
        Some(resized) if plies(resized) < as_usual => Some(stated),
        _ => resized,
    }
}

/// Whether a game uses lettered squares in a variant whose squares are numbered.
fn is_renamed(game: &WrittenGame<'_>, variant: Variant) -> bool {
    variant.rulebook().names != Names::Letters
        && (game.is_lettered || game.fen().is_some_and(|fen| squares_of_fen(fen.value).1))
}

/// Where a game starts if it has no FEN, and how it names its squares.
fn reading(game: &WrittenGame<'_>, variant: Variant, game_type: Option<GameType>) -> (Position, Naming) {
    let may_white_open = game_type.is_none_or(|stated| stated.starter == Some(Side::White));
    let usual = (usual_start(game, variant, may_white_open), Naming::usual(variant));
    let is_renamed = is_renamed(game, variant);
    match is_renamed || game_type.is_some_and(|stated| !stated.is_standard_for(variant)) {
        true => best_reading(game, usual, is_renamed, game_type),
        false => usual,
    }
}

fn fit(game: &mut WrittenGame<'_>, variant: Variant, game_type: Option<GameType>) -> (Position, Naming) {
    let (start, naming) = reading(game, variant, game_type);
    if naming.swaps_colours && game_type.is_some_and(|stated| stated.starter.is_some()) {
        game.tags.swap_colours();
    }
    let is_overruled =
        game_type.is_none() && game.tags.value("GameType").is_some_and(|value| !value.trim().is_empty());
    if is_overruled || game_type.is_some() && (is_renamed(game, variant) || naming != Naming::usual(variant))
    {
        game.tags.set("GameType", &variant.rulebook().game_type.to_string());
    }
    (start, naming)
}

/// Tries several ways to name the squares and to start, and returns the first under which most of the opening
/// is legal. With numbered squares, the usual board is tried before the one that the GameType states.
#[cold]
fn best_reading(
    game: &WrittenGame<'_>,
    usual: (Position, Naming),
    is_renamed: bool,
    game_type: Option<GameType>,
) -> (Position, Naming) {
    let (start, plain) = usual;
    let stated = game_type.and_then(GameType::naming);
    let mut readings = Vec::new();
    if is_renamed {
        // Sites that letter every board call the side at rank 1 White. A game with numbers is not theirs.
        let has_numbers =
            game.highest_square > 0 || game.fen().is_some_and(|fen| squares_of_fen(fen.value).0 > 0);
        let swaps_colours = start.variant().rulebook().starter == Side::Black && !has_numbers;
        let from_white = Naming { swaps_colours, ..plain };
        let turned = Corner::ALL.map(|letters| Naming { letters, ..plain });
        readings.extend(stated.into_iter().chain([from_white]).chain(turned).map(|naming| (start, naming)));
    } else {
        let other_start = game_type.and_then(|stated| stated.starter).map(|starter| start.with_turn(starter));
        let namings = [plain].into_iter().chain(stated);
        readings.extend(
            namings
                .flat_map(|naming| [start].into_iter().chain(other_start).map(move |start| (start, naming))),
        );
    }
    let merit = |&(start, naming): &(Position, Naming)| {
        let is_sound = game
            .fen()
            .is_none_or(|fen| Fen::parse(fen.value, naming).is_ok_and(|setup| setup.crowned.is_empty()));
        (legal_plies(game, start, naming, OPENING), is_sound)
    };
    readings.into_iter().rev().max_by_key(merit).unwrap_or(usual)
}

impl Dialect for Pdn {
    fn legal_plies(&self, opening: WrittenMove<'_>, moves: &[WrittenMove<'_>]) -> usize {
        let is_lettered = opening.squares().any(|square| square.number().is_none());
        let guessed: &[Variant] = match is_lettered {
            true => &[Variant::Russian, Variant::Czech, Variant::Turkish],
            false => &[Variant::English, Variant::International, Variant::Italian, Variant::Canadian],
        };
        let asked = self.asked;
        let starts = if asked.is_some() { asked.as_slice() } else { guessed }
            .iter()
            .map(|&variant| Position::start(variant));
        let by_white = Position::start(Variant::English).with_turn(Side::White);
        let plies = |start: Position, written: &[WrittenMove<'_>]| {
            let naming = Naming::usual(start.variant());
            routes::complete(start, &mut written.iter().map(|&written| naming.read(written)).collect(), true)
                .legal
        };
        let mut fitting: Vec<Position> =
            starts.clone().chain([by_white]).filter(|&start| plies(start, &[opening]) == 1).collect();
        // A game that Black opens on the English board is English, and so is one with an illegal opening.
        if fitting.first().is_none_or(|first| first.variant() == Variant::English) {
            fitting = fitting.first().copied().or(starts.clone().next()).into_iter().collect();
        }
        fitting.into_iter().map(|start| plies(start, moves)).max().unwrap_or(0)
    }
}
