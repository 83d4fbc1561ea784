//! Every test that uses tabletape from outside: through its command line or its public API.

mod commands;
mod coverage;
mod damage;
mod diff;
mod diff_report;
mod generate;
mod input;
mod jsonl_format;
mod kernel;
mod layers;
mod library;
mod logs;
mod pdn;
mod play;
mod properties;
mod replay_format;
mod rules;
mod scenarios;
mod stress;
mod support;
mod view;
