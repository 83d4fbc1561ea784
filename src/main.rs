//! The `tabletape` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    tabletape::cli::main::<tabletape::games::BuiltIn>("tabletape")
}
