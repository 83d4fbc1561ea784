//! The edge cases of the contest problem. Most are those of any variant, and the others are spotted here.

use super::board::{as_king, is_backward, is_far_row, is_king, legal_moves};
use crate::games::draughts::checkers::{Checkers, Event};
use crate::games::draughts::workbench::cases::{self as any, rejection};
use crate::games::draughts::{Move, Position, Reason, Side, Square, State};
use crate::kernel::{Heading, Stamp};
use crate::traits::{EdgeCase, Reached, Spotter};

const WHITE_FIRST: EdgeCase = EdgeCase::new("white_moves_first", "White has the first move");
const KING_BACKWARD: EdgeCase =
    EdgeCase::new("king_moves_backward", "a king goes the way that a man may not");
const NEW_KING: EdgeCase = EdgeCase::new("new_king_moves", "a man is crowned, and later moves as a king");
const KING_TURNS: EdgeCase =
    EdgeCase::new("king_jumps_on_from_far_row", "a king jumps onto the crowning row and off again");
const PASSES_START: EdgeCase =
    EdgeCase::new("passes_start_square", "a king lands on its start square and jumps on");
const BLOCKED: EdgeCase =
    EdgeCase::new("move_while_blocked", "rejected: that side has pieces, and none can move");
const KING_FLIES: EdgeCase = EdgeCase::new("king_flies", "rejected: it is a king that goes too far");
const KING_STOPS: EdgeCase =
    EdgeCase::new("king_stops_on_far_row", "rejected: a king stops on the crowning row, as a man would");
const CIRCLE_SHORT: EdgeCase =
    EdgeCase::new("circle_cut_short", "rejected: a king stops short of its start square");
const JUMPS_ON: EdgeCase =
    EdgeCase::new("jump_after_crowning", "rejected: that move would be legal for a king");
/// PDN allows a jump that is given by its ends alone, so only the contest tests this case.
const LEFT_OUT: EdgeCase =
    rejection(Reason::SquaresLeftOut, "rejected: only the ends of a multiple jump are given");

pub(super) const LISTED: &[EdgeCase] = &[
    any::ALL_VALID,
    WHITE_FIRST,
    KING_BACKWARD,
    NEW_KING,
    any::MULTIPLE_JUMP,
    any::SHORTER_JUMP,
    any::MAN_JUMPS_KING,
    any::STEP_CROWNS,
    any::JUMP_CROWNS,
    any::CROWNING_STOPS,
    KING_TURNS,
    any::FULL_CIRCLE,
    PASSES_START,
    any::LAST_CAPTURED,
    any::GAME_OVER,
    BLOCKED,
    any::NO_PIECE,
    any::NOT_YOURS,
    any::NOT_DIAGONAL,
    any::TOO_FAR,
    KING_FLIES,
    any::BACKWARD,
    any::TAKEN,
    any::NOTHING,
    any::OWN_PIECE,
    any::TWICE,
    any::FORCED,
    any::UNFINISHED,
    KING_STOPS,
    CIRCLE_SHORT,
    any::CROWNED,
    JUMPS_ON,
    any::STEP_AFTER_JUMP,
    any::AFTER_STEP,
    LEFT_OUT,
    any::LATE_REJECTION,
    any::MOVES_LEFT,
    any::OFF_BOARD,
];

#[derive(Default)]
pub(super) struct ContestSpotter {
    /// The first event of the latest move, and where that move started.
    start: Option<(Stamp, Square)>,
    /// The squares on which men were crowned in this game.
    new_kings: Vec<Square>,
}

impl Spotter<Checkers> for ContestSpotter {
    fn begin(&mut self, heading: &Heading<'_, Checkers>, _state: &State, reached: &mut Reached) {
        reached.mark_if(WHITE_FIRST, heading.setup.to_move() == Side::White);
    }

    fn event(&mut self, stamp: Stamp, event: &Event, state: &State, reached: &mut Reached) {
        let before = state.before();
        match *event {
            Event::Moved { from, to } => {
                reached.mark_if(KING_BACKWARD, is_backward(before.to_move(), from, to));
                reached.mark_if(NEW_KING, self.new_kings.contains(&from));
                match self.start.filter(|(first, _)| first.time == stamp.time) {
                    Some((_, start)) => {
                        reached.mark_if(KING_TURNS, is_far_row(before.to_move(), from));
                        reached.mark_if(PASSES_START, from == start);
                    }
                    None => self.start = Some((stamp, from)),
                }
            }
            Event::Captured { square } => self.new_kings.retain(|&king| king != square),
            Event::Promoted { square } => self.new_kings.push(square),
            Event::MoveRejected { reason, ref path } => spot_rejection(before, reason, path, reached),
            Event::Ended { .. } => {}
        }
    }
}

fn spot_rejection(position: &Position, reason: Reason, attempt: &Move, reached: &mut Reached) {
    let ([start, end], side) = (attempt.ends(), position.to_move());
    let closes_circle = |legal: &Move| legal.path().strip_prefix(attempt.path()) == Some(&[start]);
    match reason {
        Reason::GameOver => reached.mark_if(BLOCKED, position.has_pieces(side)),
        Reason::TooFar => reached.mark_if(KING_FLIES, is_king(position, start)),
        Reason::EndedOnCrowning => {
            reached.mark_if(JUMPS_ON, as_king(*position, start).after(attempt).is_some())
        }
        Reason::JumpUnfinished => {
            reached.mark_if(KING_STOPS, is_far_row(side, end));
            reached.mark_if(CIRCLE_SHORT, legal_moves(position).iter().any(closes_circle));
        }
        _ => {}
    }
}
