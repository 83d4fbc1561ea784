//! What happens in checkers.

use serde::{Deserialize, Serialize};

use super::{Move, Reason, Side, Square};

/// One thing that happens in checkers. All the events of a move share its ply as their time.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// One step, or one hop of a capture.
    #[non_exhaustive]
    Moved {
        /// Where the piece was.
        from: Square,
        /// Where it lands.
        to: Square,
    },
    /// The piece that the last hop passed over is removed.
    #[non_exhaustive]
    Captured {
        /// Where it stood.
        square: Square,
    },
    /// A man is crowned.
    #[non_exhaustive]
    Promoted {
        /// Where it stands.
        square: Square,
    },
    /// A move is illegal. Nothing on the board changes, and the game ends.
    #[non_exhaustive]
    MoveRejected {
        /// The rule that it breaks.
        reason: Reason,
        /// The move as it was given.
        path: Move,
    },
    /// The moves have run out, or one was rejected.
    #[non_exhaustive]
    Ended {
        /// The side whose opponent has no legal move, if there is one.
        #[serde(deserialize_with = "Option::deserialize")] // It may be null, but not missing.
        winner: Option<Side>,
    },
}
