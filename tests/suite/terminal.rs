//! What a terminal shows, as against a pipe.

use std::fs::File;
use std::io::Read;
use std::process::Stdio;

use rustix::pty::{self, OpenptFlags};
use rustix::termios::{Winsize, tcsetwinsize};

use crate::support::{Sandbox, pipe, project_text};

/// The standard output of the program on a terminal of `columns`.
fn shown(sandbox: &Sandbox, arguments: &str, columns: u16) -> String {
    let screen = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    rustix::io::fcntl_setfd(&screen, rustix::io::FdFlags::CLOEXEC).unwrap();
    pty::grantpt(&screen).and_then(|()| pty::unlockpt(&screen)).unwrap();
    let name = pty::ptsname(&screen, Vec::new()).unwrap().into_string().unwrap();
    let terminal = File::options().write(true).open(name).unwrap();
    tcsetwinsize(&terminal, Winsize { ws_row: 24, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 }).unwrap();
    let mut child = sandbox
        .command(arguments)
        .env("NO_COLOR", "1")
        .stdout(terminal)
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut bytes = Vec::new();
    // Linux reports the end of a terminal as an error.
    File::from(screen).read_to_end(&mut bytes).ok();
    assert!(matches!(child.wait().unwrap().code(), Some(0 | 1)), "{arguments}");
    String::from_utf8(bytes).unwrap().replace("\r\n", "\n")
}

fn widest(text: &str) -> usize {
    text.lines().map(|line| line.chars().count()).max().unwrap()
}

/// What a line break must not change: the words, where a comma ends one too.
fn words(text: &str) -> Vec<&str> {
    text.split([' ', '\n', ',', '|']).filter(|word| !word.is_empty()).collect()
}

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("deal.in", project_text("examples/deal.in"));
    sandbox.write("games.pdn", pipe("gen draughts --count 40", "").expect(0));
    sandbox.write("checkers.in", pipe("gen checkers --count 40", "").expect(0));
    sandbox.write("pile.in", pipe("gen pile --uniform --count 1", "").expect(0));
    sandbox
}

#[test]
fn reports_fit_80_columns_and_keep_every_word_whole() {
    let sandbox = sandbox();
    for arguments in [
        "replay deal.in",
        "replay games.pdn",
        "replay checkers.in",
        "replay pile.in",
        "check games.pdn",
        "coverage games.pdn",
        "diff deal.in deal.in --set-b return-ms=100",
    ] {
        let (piped, shown) = (sandbox.run(arguments).out, shown(&sandbox, arguments, 80));
        assert!(widest(&piped) > 80 && widest(&shown) <= 80, "{arguments}:\n{shown}");
        assert_eq!(words(&shown), words(&piped), "{arguments}");
    }
}

#[test]
fn a_wide_terminal_shows_what_a_pipe_gets_and_a_narrow_one_counts_as_80() {
    let sandbox = sandbox();
    assert_eq!(shown(&sandbox, "replay deal.in", 200), sandbox.run("replay deal.in").expect(0));
    assert_eq!(shown(&sandbox, "replay deal.in", 40), shown(&sandbox, "replay deal.in", 80));
}

#[test]
fn data_keeps_its_lines_on_a_terminal() {
    let sandbox = sandbox();
    for arguments in ["replay deal.in --format json", "replay games.pdn --format fen", "judge pile.in"] {
        let piped = sandbox.run(arguments).expect(0);
        assert!(widest(&piped) > 80, "{arguments}");
        assert_eq!(shown(&sandbox, arguments, 80), piped);
    }
}

#[test]
fn coverage_puts_a_description_under_its_case_if_the_table_is_too_wide() {
    let shown = shown(&sandbox(), "coverage checkers.in", 80);
    let rows: Vec<&str> = shown.lines().skip(1).take(2).collect();
    assert!(rows[0].contains("checkers.in game"), "{shown}");
    assert!(rows[1].starts_with("      ") && !rows[1].contains("checkers.in"), "{shown}");
}
