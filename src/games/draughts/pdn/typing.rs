//! Checkers and draughts as they are typed, move by move.

use std::borrow::Borrow;

use super::Pdn;
use super::routes::{describe_routes, meanings};
use super::syntax::{self, Outcome};
use crate::games::draughts::rules::explain::rule_and_legal_moves;
use crate::games::draughts::rules::naming::Naming;
use crate::games::draughts::{DraughtsRules, Edition, Notes, Position, State, Variant};
use crate::text::words::clipped;
use crate::text::{Conclusion, Notated, Typing};

impl<E: Edition> Typing<DraughtsRules<E>> for Pdn
where
    DraughtsRules<E>: Notated<Setup = E::Setup, Input = E::Input, State = State, Notes = Notes>,
{
    fn setup(&self, variant: Option<&str>, fen: Option<&str>) -> Result<E::Setup, String> {
        let asked = variant.and_then(|name| name.parse().ok());
        let variant = asked.or(E::ONLY_VARIANT).unwrap_or(Variant::International);
        if E::ONLY_VARIANT.is_some_and(|only| only != variant) {
            return Err(format!("it is English, and {variant} needs the rules `draughts`"));
        }
        let position = fen.map_or(Ok(Position::start(variant)), |fen| Position::from_fen(variant, fen));
        position.map(E::setup).map_err(|cause| cause.to_string())
    }

    fn write_input(&self, input: &E::Input, state: &State) -> String {
        state.position().spell(input.borrow())
    }

    fn read_input(&self, line: &str, _setup: &E::Setup, state: &State) -> Result<E::Input, String> {
        let (position, lower) = (state.position(), line.to_ascii_lowercase());
        let written = syntax::parse_move(&lower).ok_or_else(|| {
            format!("`{}` is not a move: give its squares, as in 11-15, 28x19 or c3-d4", clipped(line, 40))
        })?;
        let attempt = Naming::usual(position.variant()).read(written);
        match &meanings(position, &attempt).unwrap_or_default()[..] {
            [] => {
                let reason = position.flaw(&attempt).reason;
                Err(format!("{attempt}: {}", rule_and_legal_moves(position, &attempt, reason)))
            }
            [(whole, _)] => Ok(E::input(whole.clone())),
            routes => Err(describe_routes(position, routes)),
        }
    }

    fn set_tag(&self, notes: &mut Notes, name: &str, value: Option<&str>) -> Result<(), String> {
        notes.set_tag(name, value)
    }

    fn forget_after(&self, notes: &mut Notes, plies: usize) {
        notes.forget_after(plies);
    }

    fn result(&self, conclusion: Conclusion, state: &State) -> Option<String> {
        let position = state.position();
        let outcome = match conclusion {
            Conclusion::Played => position.outcome()?,
            Conclusion::Resigned => position.variant().win_for(position.to_move().other()),
            Conclusion::Drawn => Outcome::Draw,
        };
        Some(outcome.spelled(position.variant().rulebook().points_for_win).to_owned())
    }
}
