//! Recording a game as it is played.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};

use crate::support::Sandbox;

/// A `play` that has acknowledged two moves, and waits for a third.
fn after_two_moves(sandbox: &Sandbox, file: &str) -> Child {
    let mut child = sandbox
        .command(&format!("play checkers -o {file}"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.as_mut().unwrap().write_all(b"11-15\n22-18\n").unwrap();
    let answers: Vec<String> =
        BufReader::new(child.stdout.as_mut().unwrap()).lines().take(2).map(Result::unwrap).collect();
    assert_eq!(answers, ["ok 1 11-15", "ok 2 22-18"]);
    child
}

fn moves(sandbox: &Sandbox, file: &str) -> String {
    sandbox.run(&format!("verify {file}")).expect(0);
    sandbox.run(&format!("replay {file} --format pdn")).expect(0).lines().nth(1).unwrap().to_owned()
}

#[test]
fn an_illegal_move_is_explained_and_left_out() {
    let sandbox = Sandbox::new();
    let answers = sandbox.pipe("play checkers -o game", "11-15\r\n\n22-18\r8-11\nwhat\n15x22\n").expect(0);
    let answers: Vec<&str> = answers.lines().collect();
    assert_eq!(answers[2], "illegal: 8-11: a jump is forced, so no step is allowed; legal moves: 15x22");
    assert!(answers[3].starts_with("illegal: `what` is not a move"));
    assert_eq!(answers[4], "ok 3 15x22");
    assert_eq!(moves(&sandbox, "game"), "1. 11-15 22-18 2. 15x22 *");
}

#[test]
fn a_short_capture_is_completed_unless_it_is_ambiguous() {
    let answers =
        Sandbox::new().pipe("play checkers --fen B:W6,7,14,15:B2 -o game", "2x18\n2x9x18\n").expect(0);
    assert_eq!(answers, "illegal: 2x18 is ambiguous: it may be 2x9x18 or 2x11x18\nok 1 2x9x18\n");
    assert_eq!(
        Sandbox::new().pipe("play checkers --fen B:W14,22:B9 -o game", "9x25\n").expect(0),
        "ok 1 9x18x25\n"
    );
}

#[test]
fn an_existing_file_needs_force() {
    let sandbox = Sandbox::new();
    assert!(sandbox.write("game", "precious").run("play checkers -o game").error().contains("--force"));
    assert_eq!(sandbox.text("game"), "precious");
    sandbox.pipe("play checkers -o game --force", "9-13\n").expect(0);
    assert_eq!(moves(&sandbox, "game"), "1. 9-13 *");
}

#[test]
fn the_acknowledged_moves_of_a_killed_game_are_recovered() {
    for file in ["game.replay", "game.jsonl"] {
        let sandbox = Sandbox::new();
        let mut child = after_two_moves(&sandbox, file);
        child.kill().and_then(|()| child.wait()).unwrap();
        assert!(sandbox.run(&format!("verify {file}")).expect(1).contains("recover"));
        assert!(sandbox.run(&format!("recover {file} -o saved")).expect(0).contains("unfinished"));
        assert_eq!(moves(&sandbox, "saved"), "1. 11-15 22-18 *");
    }
}

#[test]
#[cfg(unix)]
fn ctrl_c_closes_the_file() {
    crate::support::allow_interrupts();
    let sandbox = Sandbox::new();
    let mut child = after_two_moves(&sandbox, "game");
    let _input_stays_open = child.stdin.take();
    assert!(
        std::process::Command::new("sh")
            .args(["-c", &format!("kill -INT {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(child.wait().unwrap().code(), Some(0));
    assert_eq!(moves(&sandbox, "game"), "1. 11-15 22-18 *");
}
