//! Contest solutions for the referee to judge: a correct one for each game,
//! and variants that each get one thing wrong.
//!
//! They are written from the rules and share no code with the engines, so
//! they are an independent check. Like a contestant's program, they trust
//! their input and may panic on malformed text.
//!
//! Build with `rustc -O --edition 2024 tests/solutions/main.rs -o solution`.

mod checkers;
mod pile;
mod speed;

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, Write};
use std::process::{self, ExitCode};
use std::time::Duration;
use std::{env, thread};

const USAGE: &str = "\
usage: solution RULES MISTAKE [IN OUT]
       solution list

RULES is checkers, speed or pile. MISTAKE is none, a name from `list`, or one
of crashes, hangs and floods, which misbehave only if some game is big.";

/// Modes that answer small games correctly, so that a shrinker has a boundary
/// to find.
const MISBEHAVIOURS: [&str; 3] = ["crashes", "hangs", "floods"];

fn main() -> ExitCode {
    let args: Vec<String> = env::args().skip(1).collect();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    let result = match args[..] {
        ["list"] => {
            list("checkers", checkers::MISTAKES);
            list("speed", speed::MISTAKES);
            list("pile", pile::MISTAKES);
            Ok(())
        }
        [rules, mode] => run(rules, mode, None),
        [rules, mode, input, output] => run(rules, mode, Some((input, output))),
        _ => Err(USAGE.into()),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::from(2)
        }
    }
}

fn list<M>(rules: &str, mistakes: &[(&str, M)]) {
    for (name, _) in mistakes {
        println!("{rules} {name}");
    }
}

/// The mistake that `mode` names, or `None` if the mode keeps the rules.
fn lookup<M: Copy>(mistakes: &[(&str, M)], mode: &str) -> Result<Option<M>, String> {
    if mode == "none" || MISBEHAVIOURS.contains(&mode) {
        return Ok(None);
    }
    match mistakes.iter().find(|(name, _)| *name == mode) {
        Some(&(_, mistake)) => Ok(Some(mistake)),
        None => Err(format!("unknown mistake `{mode}`\n{USAGE}")),
    }
}

fn run(rules: &str, mode: &str, files: Option<(&str, &str)>) -> Result<(), Box<dyn Error>> {
    // Read late, so that a mistyped name fails without waiting for stdin.
    let read = || match files {
        Some((input, _)) => fs::read_to_string(input),
        None => io::read_to_string(io::stdin()),
    };
    let (answer, big) = match rules {
        "checkers" => {
            let mistake = lookup(checkers::MISTAKES, mode)?;
            let games = checkers::parse(&read()?);
            let big = games.iter().any(checkers::Game::is_big);
            (checkers::solve(&games, mistake), big)
        }
        "speed" => {
            let mistake = lookup(speed::MISTAKES, mode)?;
            let games = speed::parse(&read()?);
            let big = games.iter().any(speed::Game::is_big);
            (speed::solve(&games, mistake), big)
        }
        "pile" => {
            let mistake = lookup(pile::MISTAKES, mode)?;
            let games = pile::parse(&read()?);
            let big = games.iter().any(pile::Game::is_big);
            (pile::solve(&games, mistake), big)
        }
        _ => return Err(format!("unknown rules `{rules}`\n{USAGE}").into()),
    };

    let mut out: Box<dyn Write> = match files {
        Some((_, output)) => Box::new(File::create(output)?),
        None => Box::new(io::stdout()),
    };
    match mode {
        "crashes" if big => process::abort(),
        "hangs" if big => loop {
            thread::sleep(Duration::from_secs(3600));
        },
        "floods" if big => flood(&mut out)?,
        _ => out.write_all(answer.as_bytes())?,
    }
    Ok(out.flush()?)
}

/// Writes until a write fails.
fn flood(out: &mut dyn Write) -> io::Result<()> {
    let mebibyte = "flooding output\n".repeat(1 << 16);
    loop {
        out.write_all(mebibyte.as_bytes())?;
        // Paced, so that a time limit can strike before a file fills the disk.
        thread::sleep(Duration::from_millis(5));
    }
}
