//! The edge cases of checkers, and how they show in its events.

use super::{as_king, is_backward};
use crate::games::cases::edge_cases;
use crate::games::checkers::{Checkers, Event, Move, Position, Reason, Side, Square, State};
use crate::kernel::{Ending, Heading, Stamp, Time};
use crate::traits::{EdgeCase, Reached, Spotter};

edge_cases! {
    ALL_VALID = EdgeCase::new("all_moves_valid", "no move is rejected");
    WHITE_FIRST = EdgeCase::new("white_moves_first", "White has the first move");
    KING_BACKWARD = EdgeCase::new("king_moves_backward", "a king goes the way that a man may not");
    NEW_KING = EdgeCase::new("new_king_moves", "a man is crowned, and later moves as a king");
    MULTIPLE_JUMP = EdgeCase::new("multiple_jump", "one move captures several pieces");
    SHORTER_JUMP = EdgeCase::new("shorter_jump_chosen", "a jump is chosen over a longer one");
    MAN_JUMPS_KING = EdgeCase::new("man_jumps_king", "a man captures a king");
    STEP_CROWNS = EdgeCase::new("crowned_by_step", "a step ends on the crowning row");
    JUMP_CROWNS = EdgeCase::new("crowned_by_jump", "a jump ends on the crowning row");
    CROWNING_STOPS = EdgeCase::new("crowning_ends_jump", "a man is crowned and stops where a king would jump on");
    KING_TURNS = EdgeCase::new("king_jumps_on_from_far_row", "a king jumps onto the crowning row and off again");
    FULL_CIRCLE = EdgeCase::new("full_circle", "a king ends its jump on its start square");
    PASSES_START = EdgeCase::new("passes_start_square", "a king lands on its start square and jumps on");
    LAST_CAPTURED = EdgeCase::new("last_piece_captured", "a side loses its last piece");
    GAME_OVER = rejection(Reason::GameOver, "rejected: the side to move has lost");
    BLOCKED = EdgeCase::new("move_while_blocked", "rejected: that side has pieces, and none can move");
    NO_PIECE = rejection(Reason::NoPiece, "rejected: the start square is empty");
    NOT_YOURS = rejection(Reason::NotYourPiece, "rejected: the piece is the opponent's");
    NOT_DIAGONAL = rejection(Reason::NotDiagonal, "rejected: two squares are not on one diagonal");
    TOO_FAR = rejection(Reason::TooFar, "rejected: two squares are more than a jump apart");
    KING_FLIES = EdgeCase::new("king_flies", "rejected: it is a king that goes too far");
    BACKWARD = rejection(Reason::WrongDirection, "rejected: a man goes backward");
    TAKEN = rejection(Reason::SquareTaken, "rejected: a landing square is occupied");
    NOTHING = rejection(Reason::NothingToJump, "rejected: a jump passes over an empty square");
    OWN_PIECE = rejection(Reason::JumpsOwnPiece, "rejected: a jump passes over the mover's own piece");
    TWICE = rejection(Reason::JumpsTwice, "rejected: one piece is jumped twice");
    FORCED = rejection(Reason::JumpForced, "rejected: a step while a jump is available");
    UNFINISHED = rejection(Reason::JumpUnfinished, "rejected: the piece could jump on");
    KING_STOPS = EdgeCase::new("king_stops_on_far_row", "rejected: a king stops on the crowning row, as a man would");
    CIRCLE_SHORT = EdgeCase::new("circle_cut_short", "rejected: a king stops short of its start square");
    CROWNED = rejection(Reason::EndedOnCrowning, "rejected: the move goes on after crowning");
    JUMPS_ON = EdgeCase::new("jump_after_crowning", "rejected: that move would be legal for a king");
    STEP_AFTER_JUMP = rejection(Reason::StepAfterJump, "rejected: a step follows a jump");
    AFTER_STEP = rejection(Reason::EndedOnStep, "rejected: the move goes on after a step");
    LEFT_OUT = rejection(Reason::SquaresLeftOut, "rejected: only the ends of a multiple jump are given");
    LATE_REJECTION = EdgeCase::new("later_move_rejected", "the first illegal move is not the first move");
    MOVES_LEFT = EdgeCase::new("moves_after_rejection", "more moves follow an illegal one, and must be read");
    OFF_BOARD = EdgeCase::ruled_out(Reason::OffBoard.code(), "rejected: a square is off the board");
}

const fn rejection(reason: Reason, description: &'static str) -> EdgeCase {
    EdgeCase::new(reason.code(), description)
}

pub(super) struct Watch {
    /// The board before the move under way, and after the latest event.
    before: Position,
    latest: Position,
    ply: Time,
    /// The squares of the move under way.
    path: Vec<Square>,
    /// Where the kings stand that were crowned in this game.
    new_kings: Vec<Square>,
}

impl Spotter<Checkers> for Watch {
    fn begin(&mut self, _heading: &Heading<'_, Checkers>, state: &State, reached: &mut Reached) {
        self.latest = *state.position();
        reached.mark_if(WHITE_FIRST, self.latest.to_move() == Side::White);
    }

    fn event(&mut self, Stamp { time, .. }: Stamp, event: &Event, state: &State, reached: &mut Reached) {
        if time != self.ply {
            self.close_move(reached);
            (self.before, self.ply) = (self.latest, time);
        }
        match *event {
            Event::Moved { from, to } => {
                if self.path.is_empty() {
                    self.path.push(from);
                }
                self.path.push(to);
                reached.mark_if(KING_BACKWARD, is_backward(self.before.to_move(), from, to));
                reached.mark_if(NEW_KING, self.new_kings.contains(&from));
            }
            Event::Captured { square } => {
                let by_man = self.path.first().is_some_and(|&start| !self.was_king(start));
                reached.mark_if(MAN_JUMPS_KING, by_man && self.was_king(square));
                reached.mark_if(
                    LAST_CAPTURED,
                    state.position().pieces(state.position().to_move()).next().is_none(),
                );
                self.new_kings.retain(|&king| king != square);
            }
            Event::Promoted { square } => {
                self.spot_crowning(reached);
                self.new_kings.push(square);
            }
            Event::MoveRejected { reason, ref path } => {
                self.spot_rejection(reason, path, reached);
                reached.mark_if(LATE_REJECTION, time > Time::TURN);
            }
            Event::Ended { .. } => reached.mark_if(ALL_VALID, state.rejected_ply().is_none()),
        }
        self.latest = *state.position();
    }

    fn end(&mut self, ending: &Ending<'_, Checkers>, _state: &State, reached: &mut Reached) {
        self.close_move(reached);
        reached.mark_if(MOVES_LEFT, !ending.unplayed.is_empty());
    }
}

impl Watch {
    pub(super) fn new() -> Watch {
        let start = Position::START;
        Watch { before: start, latest: start, ply: Time::ZERO, path: Vec::new(), new_kings: Vec::new() }
    }

    fn was_king(&self, square: Square) -> bool {
        self.before.piece(square).is_some_and(|piece| piece.is_king)
    }

    fn is_far_row(&self, square: Square) -> bool {
        self.before.to_move().crowning_row() & square.bits() != 0
    }

    /// The cases that take a whole move to see.
    fn close_move(&mut self, reached: &mut Reached) {
        if let [start, ref between @ .., end] = self.path[..]
            && self.before.can_jump()
        {
            let is_longer = |legal: &Move| legal.path().len() > self.path.len();
            reached.mark_if(MULTIPLE_JUMP, !between.is_empty());
            reached.mark_if(SHORTER_JUMP, self.before.legal_moves().iter().any(is_longer));
            reached.mark_if(KING_TURNS, between.iter().any(|&square| self.is_far_row(square)));
            reached.mark_if(FULL_CIRCLE, start == end);
            reached.mark_if(PASSES_START, between.contains(&start));
        }
        self.path.clear();
    }

    fn spot_crowning(&self, reached: &mut Reached) {
        let [start, _, ..] = self.path[..] else { return };
        let for_king = as_king(self.before, start).objection(&Move::along(&self.path));
        reached.mark(if self.before.can_jump() { JUMP_CROWNS } else { STEP_CROWNS });
        reached.mark_if(CROWNING_STOPS, for_king == Some(Reason::JumpUnfinished));
    }

    fn spot_rejection(&self, reason: Reason, attempt: &Move, reached: &mut Reached) {
        ALL.iter().filter(|case| case.name() == reason.code()).for_each(|&case| reached.mark(case));
        let [Some(start), Some(end)] = attempt.ends().map(Square::new) else { return };
        let closes_circle =
            |legal: &Move| legal.path().strip_prefix(attempt.path()) == Some(&[start.number()]);
        match reason {
            Reason::GameOver => {
                reached.mark_if(BLOCKED, self.before.pieces(self.before.to_move()).next().is_some())
            }
            Reason::TooFar => reached.mark_if(KING_FLIES, self.was_king(start)),
            Reason::EndedOnCrowning => {
                reached.mark_if(JUMPS_ON, as_king(self.before, start).after(attempt).is_some())
            }
            Reason::JumpUnfinished => {
                reached.mark_if(KING_STOPS, self.is_far_row(end));
                reached.mark_if(CIRCLE_SHORT, self.before.legal_moves().iter().any(closes_circle));
            }
            _ => {}
        }
    }
}
