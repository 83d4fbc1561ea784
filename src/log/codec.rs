//! bincode, kept behind one module.

use bincode::config::{Configuration, Limit, LittleEndian, Varint};
use bincode::enc::write::Writer;
use bincode::error::{DecodeError, EncodeError};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Without a limit, a forged length makes bincode panic. It counts decoded sizes, not stored ones.
const CONFIG: Configuration<LittleEndian, Varint, Limit<{ 192 << 20 }>> =
    bincode::config::standard().with_limit();

/// Why bytes did not decode.
#[derive(Debug)]
pub(crate) enum Undecodable {
    CutShort,
    Invalid(String),
}

struct Appender<'a>(&'a mut Vec<u8>);

impl Writer for Appender<'_> {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) -> Result<(), EncodeError> {
        // Most values are one byte, and copying a slice is a call.
        match *bytes {
            [byte] => self.0.push(byte),
            _ => self.0.extend_from_slice(bytes),
        }
        Ok(())
    }
}

#[inline]
pub(crate) fn encode<T: Serialize>(value: &T, out: &mut Vec<u8>) {
    bincode::serde::encode_into_writer(value, Appender(out), CONFIG)
        .expect("the rules' types must meet the terms of `Data`");
}

/// Decodes a value from the front of `bytes`, and says how many it took.
#[inline]
pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<(T, usize), Undecodable> {
    bincode::serde::borrow_decode_from_slice(bytes, CONFIG).map_err(explain)
}

#[cold]
fn explain(error: DecodeError) -> Undecodable {
    match error {
        DecodeError::UnexpectedEnd { .. } => Undecodable::CutShort,
        DecodeError::LimitExceeded => Undecodable::Invalid("a length is past the limit".to_owned()),
        DecodeError::OtherString(cause) => Undecodable::Invalid(cause),
        other => Undecodable::Invalid(other.to_string()),
    }
}
