//! Every test that uses tabletape from outside: through its command line or its public API.

mod support;
mod view;
