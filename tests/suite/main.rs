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
mod other_rules;
mod output;
mod pairing;
mod pdn;
mod play;
mod properties;
mod recovery;
mod replay_format;
mod rules;
mod scenarios;
mod stress;
mod support;
mod view;
