//! A flight recorder and referee for tabletop games.
//!
//! A game's engine emits typed events through a discrete-event scheduler. Reducers fold those events
//! into a verdict, a story or a file, and cannot tell a live game from a stored one.
//!
//! # Play a game
//!
//! ```
//! use tabletape::games::Checkers;
//! use tabletape::games::checkers::{Event, Reason};
//! use tabletape::{EventLog, Game, simulate};
//!
//! let game = Game::<Checkers>::new("B:W14,22:B9,12".parse()?, vec!["9-18".parse()?]);
//! let mut log = EventLog::default();
//! simulate(&game, &(), &mut log);
//! assert!(matches!(log.events[0].1, Event::MoveRejected { reason: Reason::JumpUnfinished, .. }));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Record games, and fold the recording with a reducer of your own
//!
//! ```
//! use tabletape::games::Speed;
//! use tabletape::games::speed::{Event, Settings, State};
//! use tabletape::{LogFormat, Reducer, Stamp, Tape, record};
//!
//! struct Aborts(u32);
//!
//! impl Reducer<Speed> for Aborts {
//!     fn event(&mut self, _stamp: Stamp, event: &Event, _state: &State) {
//!         self.0 += u32::from(matches!(event, Event::ActionAborted { .. }));
//!     }
//! }
//!
//! let games = Tape::from_bytes("deal", "5 S3 S5 S8 S9 S2  3 H7 H3 H4")?.games::<Speed>()?;
//! let mut replay = Vec::new();
//! record(&games, &Settings::default(), LogFormat::Binary, &mut replay)?;
//!
//! let mut aborts = Aborts(0);
//! Tape::from_bytes("deal.replay", replay)?.reduce(&mut aborts)?;
//! assert_eq!(aborts.0, 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Step a game, and record it as it goes
//!
//! [`LiveGame`] waits for each input, and [`LiveRecorder`] puts it on disk. [`verify`], [`diff`] and
//! [`recover()`] do what the commands do, and return what they find.
//!
//! # Add a game
//!
//! Implement [`Rules`] for the engine, [`Narrate`] for its words and [`Notated`] for its text format.
//! [`Workbench`] and [`Draw`] may be left empty. `cli::main` then gives it every command, and
//! [`testing`] its tests. `docs/new-game.md` walks through `examples/nim.rs`.
//!
//! # Run in a browser
//!
//! With `default-features = false` the library builds for `wasm32-unknown-unknown`. There, read with
//! [`Tape::from_bytes`] and write to a `Vec<u8>`: only the calls that take a path, and those that shrink or
//! fuzz, need files or a clock. A panic aborts there. `examples/playground` is a whole client.
//!
//! # What is where
//!
//! | To | Use |
//! |---|---|
//! | Play games, and follow their events | [`Game`], [`simulate`], [`Reducer`], [`EventLog`], [`Heading`], [`Stamp`], [`Time`], [`Ending`] |
//! | Play a move at a time | [`LiveGame`], [`Unplayable`], [`LiveRecorder`] |
//! | Take inputs at any time | [`Timed`], [`Timing`] |
//! | Hide things from a player | [`Secrets`], [`Secret`], [`SeatView`] |
//! | Read and write files | [`Tape`], [`record`], [`LogFormat`], [`Error`], [`Problem`] |
//! | Judge a file of any rules | [`guess_rules`], [`Catalog`], [`Tabletop`], [`overview()`], [`Overview`], [`JudgedGame`] |
//! | Show it, or write it in another format | [`story`], [`page`], [`page_of_two`], [`convert()`], [`Target`], [`Converted`] |
//! | Check logs | [`verify`], [`Verification`], [`Mismatch`], [`diff`], [`Differences`], [`GameDifference`], [`recover()`], [`Recovery`] |
//! | See what a change of rules does | [`Tape::rerun`], [`diff_rerun`], [`Departure`], [`Example`] |
//! | Find bugs, and pin them | [`Fuzz`], [`FuzzReport`], [`Finding`], [`BugKind`], [`shrink`], [`scenario`], [`testing`] |
//! | Write an engine | [`Rules`], [`Context`], [`Clock`], [`Priority`], [`Scheduler`], [`Misfit`], [`Data`], [`Never`], [`bounded_list`] |
//! | Read its older logs | [`Upgrade`] |
//! | Put it into words | [`Narrate`], [`Narrator`], [`Annotations`], [`Objection`] |
//! | Give it a text format | [`Notated`], [`Notation`], [`Scanner`], [`Entry`], [`Fault`], [`Likeness`], [`split_by_lines`], [`Typing`], [`Conclusion`] |
//! | Generate and shrink its games | [`Workbench`], [`TestGame`], [`Random`], [`EdgeCase`], [`Spotter`], [`Reached`], [`Variants`], [`shorter_lists`] |
//! | Search them | [`Search`], [`PositionFilter`], [`StateTest`], [`Victor`] |
//! | Show them in the viewer | [`Draw`], [`Drawing`], [`Stage`], [`Explorer`], [`study`] |

// The tools behind the commands are private, and only the command line calls some of them.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod batch;
#[cfg(feature = "cli")]
pub mod cli;
pub mod games;
mod kernel;
mod log;
pub mod testing;
mod text;
mod tools;
mod traits;

pub use batch::SeatView;
pub use batch::tape::{Tape, record};
pub use kernel::bounded::list as bounded_list;
pub use kernel::{
    BugKind, Clock, Context, Data, Ending, EventLog, Game, Heading, LiveGame, Misfit, Never, Priority,
    Reducer, Rules, Scheduler, Secret, Secrets, Stamp, Time, Timed, Timing, Unplayable, Upgrade, simulate,
};
pub use log::LogFormat;
pub use text::error::Error;
pub use text::{
    Conclusion, Entry, Fault, Likeness, Notated, Notation, Problem, Scanner, Typing, split_by_lines,
};
pub use tools::catalog::{Catalog, Tabletop, guess_rules};
pub use tools::checks::{Differences, GameDifference, Verification, diff, diff_rerun, verify};
pub use tools::compare::{Departure, Example, Mismatch};
pub use tools::convert::{Converted, Target, convert};
pub use tools::fuzz::{Finding, Fuzz, FuzzReport};
pub use tools::overview::{JudgedGame, Overview, overview, story};
pub use tools::recorder::LiveRecorder;
pub use tools::recover::{Recovery, recover};
pub use tools::scenario::scenario;
pub use tools::viewer::{page, page_of_two};
pub use tools::workbench::shrink;
pub use traits::{
    Annotations, Draw, Drawing, EdgeCase, Explorer, Narrate, Narrator, Objection, PositionFilter, Random,
    Reached, Search, Spotter, Stage, StateTest, TestGame, Variants, Victor, Workbench, shorter_lists, study,
};
