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

/// An integer below this is stored as one byte.
const ONE_BYTE_LIMIT: u8 = 251;

/// As [`encode`], but quicker for the small integer that stands before every event.
#[inline(always)]
pub(super) fn encode_integer(value: u64, out: &mut Vec<u8>) {
    match u16::try_from(value) {
        Ok(small) if small < ONE_BYTE_LIMIT.into() => out.push(small as u8),
        Ok(medium) => out.extend_from_slice(&[ONE_BYTE_LIMIT, medium as u8, (medium >> 8) as u8]),
        Err(_) => encode(&value, out),
    }
}

/// As [`decode`], but quicker for the small integer that stands before every event.
#[inline(always)]
pub(super) fn decode_integer(bytes: &[u8]) -> Result<(u64, usize), Undecodable> {
    match *bytes {
        [small @ ..ONE_BYTE_LIMIT, ..] => Ok((small.into(), 1)),
        [ONE_BYTE_LIMIT, low, high, ..] => Ok((u16::from_le_bytes([low, high]).into(), 3)),
        _ => decode(bytes),
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_integers_are_bincodes() {
        for value in [0, 250, 251, 255, 256, 65_535, 65_536, u64::MAX] {
            let (mut quick, mut usual) = (Vec::new(), Vec::new());
            encode_integer(value, &mut quick);
            encode(&value, &mut usual);
            assert_eq!(quick, usual);
            assert_eq!(decode_integer(&usual).unwrap(), (value, usual.len()));
            assert!(matches!(decode_integer(&usual[..usual.len() - 1]), Err(Undecodable::CutShort)));
        }
    }
}
