//! The two stored forms of an event log. `docs/formats.md` specifies both.
//!
//! Readers yield [`Record`]s, and writers take what an [`Encoder`] has made. Neither runs a job.

mod binary_records;
mod chunk_scanner;
mod chunks;
mod codec;
mod encoder;
mod fault;
mod frame;
mod header;
mod index;
mod jsonl_reader;
mod jsonl_writer;
mod lines;
mod live;
mod record;
mod replay_writer;
mod writer;

pub(crate) use binary_records::BinaryRecords;
pub(crate) use chunk_scanner::{ChunkScanner, Found};
pub(crate) use chunks::ChunkReader;
pub(crate) use codec::encode;
pub(crate) use encoder::{Encoded, Encoder};
pub(crate) use fault::{IMPOSSIBLE_EVENT, MISSING_END};
pub(crate) use frame::{Frame, looks_like_replay};
pub(crate) use header::{FORMAT_VERSION, Header};
pub(crate) use jsonl_reader::{JsonlReader, looks_like_jsonl};
pub(crate) use live::LiveRecording;
pub(crate) use record::{GameStart, Record, Records};
pub use writer::LogFormat;
pub(crate) use writer::{Compression, LogWriter, WriterOptions};
