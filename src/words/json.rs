//! serde's complaints, in the words of someone who writes JSON and not Rust.

use super::clipped;

/// The message has no line and column, which would count within one value and not within its file.
pub(crate) fn json_fault(cause: &serde_json::Error) -> String {
    let text = cause.to_string();
    let message = text.rsplit_once(" at line ").map_or(&text[..], |(message, _)| message);
    let Some((fault, expected)) = message.rsplit_once(", expected ") else { return clipped(message, 300) };
    let expected = kind_expected(expected);
    let plain = match fault.strip_prefix("invalid type: ").or(fault.strip_prefix("invalid value: ")) {
        Some(found) => format!("expected {expected}, found {}", value_found(found)),
        None => format!("{}, expected {expected}", fault.replacen("unknown variant", "unknown name", 1)),
    };
    clipped(&plain, 300)
}

fn kind_expected(expected: &str) -> String {
    if let Some(size) =
        expected.strip_prefix("a tuple of size ").or(expected.strip_prefix("an array of length "))
    {
        return format!("a list of {size}");
    }
    let (least, kind) = expected.strip_prefix("a nonzero ").map_or((0, expected), |kind| (1, kind));
    match kind.split(' ').collect::<Vec<_>>()[..] {
        ["u8"] => format!("a whole number from {least} to {}", u8::MAX),
        ["u16"] => format!("a whole number from {least} to {}", u16::MAX),
        ["u32"] => format!("a whole number from {least} to {}", u32::MAX),
        ["u64" | "usize"] => format!("a whole number from {least} up"),
        ["i8" | "i16" | "i32" | "i64" | "isize"] => "a whole number within the rules' limits".to_owned(),
        ["f32" | "f64"] => "a number".to_owned(),
        ["a", "boolean"] => "true or false".to_owned(),
        ["unit", ..] => "null".to_owned(),
        ["a", "sequence"] | ["tuple", ..] => "a list".to_owned(),
        ["a", "map"] | ["struct", ..] | ["newtype", "variant"] => "an object".to_owned(),
        ["enum" | "variant", ..] | ["string", "or", "map"] => "a name".to_owned(),
        _ => expected.to_owned(),
    }
}

fn value_found(found: &str) -> &str {
    match found {
        "sequence" => "a list",
        "map" => "an object",
        "unit variant" => "a name alone",
        _ => ["integer ", "floating point ", "boolean ", "string "]
            .iter()
            .find_map(|kind| found.strip_prefix(kind))
            .unwrap_or(found),
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroU16;

    use serde::de::DeserializeOwned;

    #[derive(Debug, serde::Deserialize)]
    enum Light {
        Off,
    }

    fn fault<T: DeserializeOwned + std::fmt::Debug>(json: &str) -> String {
        super::json_fault(&serde_json::from_str::<T>(json).unwrap_err())
    }

    #[test]
    fn no_rust_type_is_named() {
        assert_eq!(fault::<u64>("\"0\""), "expected a whole number from 0 up, found \"0\"");
        assert_eq!(fault::<NonZeroU16>("0"), "expected a whole number from 1 to 65535, found `0`");
        assert_eq!(fault::<(u8, u8)>("{}"), "expected a list of 2, found an object");
        assert_eq!(fault::<bool>("[]"), "expected true or false, found a list");
        assert_eq!(fault::<Light>("\"On\""), "unknown name `On`, expected `Off`");
    }
}
