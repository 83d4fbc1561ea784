//! Every test that uses tabletape from outside: through its command line or its public API.

mod coverage;
mod generate;
mod stress;
mod support;
