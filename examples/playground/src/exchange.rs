//! The functions that `page/worker.js` calls.
//!
//! A request and its answer take turns in one buffer. Each is a line of JSON, followed by the bytes of a file.
//! The module imports nothing, so it needs no generated glue and can reach nothing outside its own memory.

use std::cell::RefCell;

use serde_json::json;

use crate::answer::{Answer, answer};

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes room for a request.
#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) {
    BUFFER.set(vec![0; length]);
}

#[unsafe(no_mangle)]
extern "C" fn buffer_start() -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| buffer.as_mut_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn buffer_length() -> usize {
    BUFFER.with_borrow(Vec::len)
}

/// Replaces the request with its answer. A panic aborts, and leaves its message in the buffer instead.
#[unsafe(no_mangle)]
extern "C" fn respond() {
    std::panic::set_hook(Box::new(|panic| BUFFER.set(panic.to_string().into_bytes())));
    let request = BUFFER.take();
    let mut parts = request.splitn(2, |&byte| byte == b'\n');
    let (line, input) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let Answer { facts, file } =
        answer(line, input).unwrap_or_else(|error| json!({ "refusal": error.to_string() }).into());
    BUFFER.set([facts.as_bytes(), b"\n", &file].concat());
}
