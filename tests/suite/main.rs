//! Every test that uses tabletape from outside: through its command line or its public API.

mod commands;
mod coverage;
mod damage;
mod diff;
mod generate;
mod input;
mod library;
mod logs;
mod pdn;
mod play;
mod properties;
mod rules;
mod scenarios;
mod stress;
mod support;
mod view;
