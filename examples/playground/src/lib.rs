//! The playground's WebAssembly module: it answers one request of the page about one input.

mod answer;
mod exchange;
mod overview;
