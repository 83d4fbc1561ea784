//! Contest text, under each of the rules.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // A pile game of millions of moves is slow, and no more telling than a short one.
    if !bytes.windows(6).any(|digits| digits.iter().all(u8::is_ascii_digit)) {
        tabletape_fuzz::read_all(bytes);
    }
});
