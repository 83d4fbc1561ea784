//! The lines of a JSONL log.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if bytes.starts_with(b"{\"") {
        tabletape_fuzz::read_all(bytes);
    }
});
