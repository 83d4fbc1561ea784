//! The two stored forms of an event log. `docs/formats.md` specifies both.
//!
//! Readers yield [`Record`]s, and writers take what an [`Encoder`] has made. Neither runs a job.

mod binary_records;
mod chunk_scanner;
mod chunks;
mod codec;
mod compressors;
mod encoder;
mod fault;
pub(crate) mod files;
mod frame;
mod header;
mod held_game;
mod index;
mod json_line;
mod jsonl_reader;
mod jsonl_writer;
mod layout;
mod lines;
mod record;
mod replay_writer;
mod rules_fit;
mod torn_tail;
mod unknown_keys;
mod upgrader;
mod writer;

pub(crate) use binary_records::BinaryRecords;
pub(crate) use chunk_scanner::{ChunkScanner, Found};
pub(crate) use chunks::ChunkReader;
pub(crate) use codec::encode;
pub(crate) use encoder::{Encoded, Encoder, Obstacle, Unstorable};
pub(crate) use fault::{IMPOSSIBLE_EVENT, may_be_torn};
pub(crate) use frame::{Frame, looks_like_replay};
pub(crate) use header::{FORMAT_VERSION, Header};
pub(crate) use held_game::HeldGame;
pub(crate) use jsonl_reader::{JsonlReader, JsonlRecords, looks_like_jsonl};
pub(crate) use layout::{Member, Shape, shape_of};
pub(crate) use record::{GameStart, Record, Recorded, Records};
pub(crate) use rules_fit::{RulesFit, recorded_under};
pub(crate) use torn_tail::Loss;
pub(crate) use unknown_keys::UnknownKeys;
pub(crate) use upgrader::imports;
pub use writer::LogFormat;
pub(crate) use writer::{Compression, LogWriter, WriterOptions, whole_log};
