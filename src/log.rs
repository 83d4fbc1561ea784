//! The two stored forms of an event log. `docs/formats.md` specifies both.

mod chunks;
mod codec;
mod encoder;
mod frame;
mod header;
mod index;
mod jsonl_reader;
mod jsonl_writer;
mod lines;
mod live;
mod recover;
mod replay_reader;
mod replay_writer;
mod writer;

pub(crate) use chunks::ChunkReader;
pub(crate) use codec::{Undecodable, decode, encode};
pub(crate) use encoder::{Encoded, Encoder};
pub(crate) use frame::looks_like_replay;
pub(crate) use header::{FORMAT_VERSION, Header};
pub(crate) use jsonl_reader::{JsonlReader, looks_like_jsonl};
pub(crate) use live::LiveRecording;
pub(crate) use recover::{DamagedLog, Recovery};
pub(crate) use replay_reader::GameStream;
pub use writer::LogFormat;
pub(crate) use writer::{Compression, LogWriter, WriterOptions};
