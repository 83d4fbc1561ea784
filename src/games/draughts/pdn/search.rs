//! Tags, positions and results, as `find` and `stats` ask for them.

use std::borrow::Borrow;

use super::Pdn;
use super::cursor::Cursor;
use super::guess::squares_of_fen;
use super::syntax::{Outcome, is_stated};
use crate::games::draughts::rules::fen::Fen;
use crate::games::draughts::rules::naming::Naming;
use crate::games::draughts::rules::rulebook::Names;
use crate::games::draughts::{Draughts, DraughtsRules, Edition, Notes, Position, Side, State, Variant};
use crate::traits::{Explorer, PositionFilter, Search, StateTest, Victor};

type PositionTest = StateTest<Draughts>;

impl<E: Edition> Search<DraughtsRules<E>> for Pdn {
    fn tags<'a>(&self, notes: &'a Notes) -> Vec<(&'a str, &'a str)> {
        notes.tags().collect()
    }

    fn position_test(&self, filter: PositionFilter<'_>) -> Result<PositionTest, String> {
        match filter {
            PositionFilter::Exact(fen) => with_fen(fen, |position, wanted| {
                let is_turn =
                    || position.is_second_side_to_move() == wanted.position.is_second_side_to_move();
                let ([white, black, kings], wanted_sets) =
                    (position.bits_by_colour(), wanted.position.bits_by_colour());
                white == wanted_sets[0]
                    && [black, kings] == wanted_sets[1..]
                    && (!wanted.names_turn || is_turn())
            }),
            // Whose turn it is does not matter, so the FEN may leave it out.
            PositionFilter::Pieces(fen) => with_fen(&with_turn(fen), |position, wanted| {
                let ([white, black, kings], [some_white, some_black, some_kings]) =
                    (position.bits_by_colour(), wanted.position.bits_by_colour());
                some_white & !white | some_black & !black == 0
                    && kings & (some_white | some_black) == some_kings
            }),
            PositionFilter::Material(text) => {
                let wanted = material(text)
                    .ok_or("expected each side's kings and men, White's first, such as 2K:1K1M")?;
                Ok(between_moves(move |position| {
                    let [white, black, kings] = position.bits_by_colour();
                    let is_as_wanted = |side: u128, [own_kings, men]: [u32; 2]| {
                        side.count_ones() == own_kings + men && (side & kings).count_ones() == own_kings
                    };
                    is_as_wanted(white, wanted[0]) && is_as_wanted(black, wanted[1])
                }))
            }
        }
    }

    fn explorer(&self) -> Option<&dyn Explorer<DraughtsRules<E>>> {
        Some(self)
    }
}

fn between_moves(holds: impl Fn(&Position) -> bool + Send + Sync + 'static) -> PositionTest {
    Box::new(move |state: &State| holds(state.position()) && !state.is_mid_move())
}

/// Builds a test that compares each position with a FEN. The FEN is read once for each variant,
/// and must fit at least one.
fn with_fen(
    fen: &str,
    holds: impl Fn(&Position, &Fen) -> bool + Send + Sync + 'static,
) -> Result<PositionTest, String> {
    if Variant::all().all(|variant| Position::from_fen(variant, fen).is_err()) {
        Position::from_fen(Variant::International, fen).map_err(|cause| cause.to_string())?;
    }
    let by_variant: Vec<_> = Variant::all().map(|variant| on_board(fen, variant).ok()).collect();
    Ok(between_moves(move |position| {
        by_variant[position.variant() as usize].as_ref().is_some_and(|wanted| holds(position, wanted))
    }))
}

fn on_board(fen: &str, variant: Variant) -> Result<Fen, String> {
    let fits = !squares_of_fen(fen).1 || variant.rulebook().names == Names::Letters;
    let naming = fits.then(|| Naming::usual(variant)).ok_or("its squares have numbers")?;
    let setup = Fen::parse(fen, naming).map_err(|cause| cause.to_string())?;
    // A man on its crowning row shows that the FEN is meant for another board.
    if setup.crowned.is_empty() { Ok(setup) } else { Err("a man stands on its crowning row".to_owned()) }
}

fn with_turn(fen: &str) -> String {
    if fen.trim_start().get(1..2) == Some(":") { fen.to_owned() } else { format!("?:{fen}") }
}

/// Parses text such as `2K:1K1M` into the numbers of kings and men of White and then of Black.
fn material(text: &str) -> Option<[[u32; 2]; 2]> {
    let side = |text: &str| {
        let mut counts = [0; 2];
        for part in text.trim().to_ascii_uppercase().split_inclusive(['K', 'M']).filter(|&part| part != "0") {
            let number = part.strip_suffix(['K', 'M'])?.trim();
            counts[usize::from(part.ends_with('M'))] +=
                u32::from(if number.is_empty() { 1 } else { number.parse::<u8>().ok()? });
        }
        Some(counts)
    };
    let (white, black) = text.split_once(':')?;
    Some([side(white)?, side(black)?])
}

impl<E: Edition> Explorer<DraughtsRules<E>> for Pdn {
    fn fen(&self, state: &State) -> String {
        state.position().to_string()
    }

    fn fault_in_fen(&self, fen: &str, setup: &E::Setup) -> Option<String> {
        on_board(&with_turn(fen), Borrow::<Position>::borrow(setup).variant()).err()
    }

    fn identity(&self, setup: &E::Setup) -> String {
        let setup: &Position = setup.borrow();
        if setup.is_usual_start() {
            setup.variant().to_string()
        } else {
            format!("{} {setup}", setup.variant())
        }
    }

    fn variant(&self, setup: &E::Setup) -> &'static str {
        Borrow::<Position>::borrow(setup).variant().name()
    }

    fn spell(&self, input: &E::Input, before: &State) -> Option<String> {
        let mut cursor = Cursor::new(*before.position());
        let spelling = cursor.spell_and_advance(input.borrow(), true);
        cursor.position().map(|_| spelling.to_string())
    }

    fn victor(&self, notes: &Notes, last: &State) -> Option<Victor> {
        let is_white_first = last.position().variant().rulebook().starter == Side::White;
        match Outcome::parse(result(notes, last))? {
            Outcome::BothLose => None,
            Outcome::Draw => Some(Victor::Neither),
            outcome if (outcome == Outcome::FirstWins) == is_white_first => Some(Victor::White),
            _ => Some(Victor::Black),
        }
    }

    fn result<'a>(&self, notes: &'a Notes, last: &State) -> &'a str {
        result(notes, last)
    }
}

fn result(notes: &Notes, last: &State) -> &'static str {
    let points = last.position().variant().rulebook().points_for_win;
    let stated = notes.tag("Result").filter(|result| is_stated(result));
    let outcome = stated.map_or_else(|| last.position().outcome(), Outcome::parse);
    outcome.map_or("*", |outcome| outcome.spelled(points))
}
