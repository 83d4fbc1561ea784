//! Reading a compressed file as its content.

use std::io::{self, Cursor, Read};

pub(crate) type Bytes = Box<dyn Read + Send>;

/// The first `size` bytes, or all if there are fewer, and a reader that starts with them again.
pub(crate) fn peek(mut reader: Bytes, size: u64) -> io::Result<(Vec<u8>, Bytes)> {
    let mut start = Vec::new();
    reader.by_ref().take(size).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(Cursor::new(start).chain(reader))))
}

/// The content of gzip, bzip2 or zstd data, or else the bytes as they are; and whether they were packed.
pub(crate) fn unpacked(reader: Bytes) -> io::Result<(Bytes, bool)> {
    let (start, reader) = peek(reader, 5)?;
    let (format, decoder): (&str, Bytes) = match start[..] {
        [0x1f, 0x8b, ..] => ("gzip", Box::new(flate2::read::MultiGzDecoder::new(reader))),
        [b'B', b'Z', b'h', b'1'..=b'9', 0x31 | 0x17] => {
            ("bzip2", Box::new(bzip2::read::MultiBzDecoder::new(reader)))
        }
        // The second is a frame without content, with which pzstd starts.
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
            ("zstd", Box::new(zstd::Decoder::new(reader)?))
        }
        _ => return Ok((reader, false)),
    };
    Ok((Box::new(Unpacker { format, decoder }), true))
}

/// Puts its decoder's errors in plain words.
struct Unpacker {
    format: &'static str,
    decoder: Bytes,
}

impl Read for Unpacker {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.decoder.read(buffer).map_err(|cause| match cause.raw_os_error() {
            Some(_) => cause,
            None => io::Error::new(
                io::ErrorKind::InvalidData,
                format!("its {} data is damaged or cut short", self.format),
            ),
        })
    }
}
