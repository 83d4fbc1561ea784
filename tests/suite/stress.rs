//! `stress`, against the solutions in tests/solutions and a few shell scripts.
#![cfg(unix)]

use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use crate::support::{Run, Sandbox, finish, project, snapshot};

const TIE: &str = "3\nD5 C3 S2\n6\nH2 H3 D2 S5 S4 D4\n";

static SOLUTION: LazyLock<PathBuf> = LazyLock::new(|| {
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("solution");
    let mut rustc = Command::new("rustc");
    rustc
        .args(["-O", "--edition", "2024", "-o"])
        .arg(&program)
        .arg(project().join("tests/solutions/main.rs"));
    finish(rustc, b"").expect(0);
    program
});

pub(crate) fn solve(arguments: &str, input: &str) -> String {
    let mut solution = Command::new(&*SOLUTION);
    solution.args(arguments.split(' '));
    finish(solution, input.as_bytes()).expect(0)
}

/// The arguments for each wrong solution, such as `pile taken-bottom-up`.
pub(crate) fn mistakes(rules: &str) -> Vec<String> {
    solve("list", "").lines().filter(|line| line.starts_with(rules)).map(str::to_owned).collect()
}

/// A folder with the solutions as `./solution`, and a game with a tie as `tie.in`.
pub(crate) fn with_solution() -> Sandbox {
    let sandbox = Sandbox::new();
    symlink(&*SOLUTION, sandbox.path("solution")).unwrap();
    sandbox.write("tie.in", TIE);
    sandbox
}

/// Runs `stress` with a shell script as the solution.
pub(crate) fn script(sandbox: &Sandbox, flags: &str, script: &str) -> Run {
    sandbox.write("script.sh", script).run(&format!("stress {flags} -- sh script.sh"))
}

#[track_caller]
fn assert_finding(run: Run, start: &str) -> String {
    let report = run.expect(1);
    assert!(report.starts_with(start), "{report}");
    report
}

/// How many cards or pieces an input has, in all of its games.
fn material(sandbox: &Sandbox, file: &str) -> usize {
    let log = sandbox.run(&format!("replay {file} --format json")).expect(0);
    let lines = log.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let in_setup = |line: serde_json::Value| -> usize {
        ["a", "b", "red", "white"]
            .iter()
            .filter_map(|list| line["setup"][list].as_array())
            .map(Vec::len)
            .sum()
    };
    lines.map(in_setup).sum()
}

/// The first `count` mistakes of each game show in a small input.
fn assert_mistakes_are_caught(rules: &str, count: usize, most_material: usize) {
    let sandbox = with_solution();
    for mistake in &mistakes(rules)[..count] {
        let report = assert_finding(
            sandbox.run(&format!("stress {rules} -o small.in -- ./solution {mistake}")),
            "Wrong",
        );
        assert!(report.contains(&sandbox.text("small.in")));
        assert!((2..=most_material).contains(&material(&sandbox, "small.in")), "{mistake}:\n{report}");
        assert!(sandbox.run("check --strict small.in").out.contains(" 0 malformed"), "{mistake}:\n{report}");
        assert_ne!(solve(mistake, &sandbox.text("small.in")), sandbox.run("judge small.in").expect(0));
    }
}

#[test]
fn catches_and_shrinks_checkers_mistakes() {
    assert_mistakes_are_caught("checkers", 9, 6);
}

#[test]
fn catches_and_shrinks_speed_mistakes() {
    assert_mistakes_are_caught("speed", 9, 12);
}

#[test]
fn catches_and_shrinks_pile_mistakes() {
    assert_mistakes_are_caught("pile", 5, 12);
}

#[test]
fn correct_solutions_agree_with_the_engines() {
    let sandbox = with_solution();
    for (rules, games) in [("checkers", 5000), ("speed", 5000), ("pile", 100)] {
        let report = sandbox.run(&format!("stress {rules} -o small.in -- ./solution {rules} none")).expect(0);
        assert_eq!(report, format!("Passed: {games} games of {rules} from --seed 1.\n"));
        assert!(!sandbox.path("small.in").exists());
    }
}

#[test]
fn reports_the_input_both_answers_and_the_story() {
    let sandbox = with_solution();
    sandbox.write("own.in", "9\n4 1 1 0\n5 2 3 0\n");
    let run = sandbox.run("stress pile --input own.in -- ./solution pile win-on-last-move-missed");
    assert_eq!(run.expect(0), "Passed: 1 game of pile from --input own.in.\n");
    let run = sandbox.run("stress pile --input own.in -- ./solution pile last-card-takes-and-wins");
    snapshot("workbench", "stress_report", &run.transcript());
}

#[test]
fn a_fault_that_needs_an_earlier_game_keeps_two() {
    let run = with_solution().run("stress checkers -- ./solution checkers board-not-cleared");
    let report = assert_finding(run, "Wrong answer in game 2.\nIt takes more than one game");
    assert!(report.contains("\nGame 2 (checkers)\n"), "{report}");
}

#[test]
fn misbehaviour_is_named_and_shrunk() {
    let sandbox = with_solution();
    for (flags, mode, start) in [
        ("", "crashes", "Crash: the program was stopped by signal 6"),
        ("", "floods", "Flood of output: the program wrote more than 4 MiB to standard output."),
        ("--files a b", "floods a b", "Flood of output: the program wrote more than 4 MiB to b."),
    ] {
        let run = sandbox
            .run(&format!("stress speed --input tie.in -o small.in {flags} -- ./solution speed {mode}"));
        assert_finding(run, start);
        assert_eq!(material(&sandbox, "small.in"), 5);
    }
}

#[test]
fn a_time_out_is_named_and_shrinking_it_is_bounded() {
    let run = with_solution()
        .run("stress speed --input tie.in --timeout 0.3 --shrink-time 0.5 -- ./solution speed hangs");
    assert_finding(run, "Time-out: the program was still running after 0.3 s.\nA smaller input may fail too");
}

#[test]
fn files_are_served_in_a_temporary_folder_and_relative_paths_work() {
    let sandbox = with_solution();
    sandbox.write("joc7.out", "mine").write("pile", "a file named like an argument");
    let flags = "pile --count 10 --files joc7.in joc7.out";
    sandbox.run(&format!("stress {flags} -- ./solution pile none joc7.in ./joc7.out")).expect(0);
    sandbox.write("script.sh", "$1 pile none joc7.in joc7.out; echo debugging; touch litter");
    sandbox.run(&format!("stress {flags} -- sh script.sh ./solution")).expect(0);
    let mut inline = sandbox.command(&format!("stress {flags} -- sh -c"));
    inline.arg("./solution pile none <joc7.in >joc7.out");
    finish(inline, b"").expect(0);
    assert_finding(script(&sandbox, flags, "true"), "No output file: the program did not write joc7.out.");
    assert_eq!(sandbox.text("joc7.out"), "mine");
    assert!(!sandbox.path("joc7.in").exists() && !sandbox.path("litter").exists());
}

#[test]
fn spacing_does_not_matter_and_words_do() {
    let sandbox = with_solution();
    script(&sandbox, "speed --input tie.in", r"printf '\r\n A \t wins. \r\n\n'").expect(0);
    for wrong in ["echo a wins.", "echo A wins.; echo done", "true"] {
        assert_finding(script(&sandbox, "speed --input tie.in --shrink-time 0.1", wrong), "Wrong answer.");
    }
}

#[test]
fn what_the_program_prints_is_escaped() {
    let run = script(&with_solution(), "pile", r"printf '\033[2J\377\n'; printf 'oops\007\n' >&2; exit 3");
    let report = assert_finding(run, "Crash: the program ended with exit code 3.");
    assert!(report.contains("\\u{1b}[2J\u{fffd}\n") && report.contains("oops\\u{7}\n"), "{report}");
}

#[test]
fn own_games_past_the_limits_are_left_out_with_a_message() {
    let sandbox = with_solution();
    sandbox.write("own.in", "1\n5 0\n7 0\n300\n5 0\n7 0\n");
    let run = sandbox.run("stress pile --input own.in -- ./solution pile none");
    assert_eq!(run.out, "Passed: 1 game of pile from --input own.in.\n");
    assert!(run.error().contains("own.in: game 2 is left out"));
}

#[test]
fn wrong_usage_is_refused() {
    let sandbox = with_solution();
    for (arguments, cause) in [
        ("speed -- ./missing", "cannot start `./missing`"),
        ("speed", "name the program to run after `--`"),
        (
            "speed ./solution speed none",
            "put `--` before the program to run, as in `-- ./solution speed none`",
        ),
        ("speed tie.in -- ./solution", "files of games follow --input"),
        ("speed -- solution", "write `./solution`"),
        ("speed --timeout 0 -- ./solution", "more than 0"),
        ("pile --files ../a b -- ./solution", "without folders"),
        ("pile --files a a -- ./solution", "different names"),
        ("speed --input tie.in -o tie.in -- ./solution", "also an input"),
        ("speed -o tie.in -- sh tie.in", "also an input"),
    ] {
        let error = sandbox.run(&format!("stress {arguments}")).error();
        assert!(error.contains(cause), "{arguments}: {error}");
    }
    let mut quoted = sandbox.command("stress speed --");
    quoted.arg("./solution speed none");
    finish(quoted, b"").expect_error("leave out the quotes: `-- ./solution speed none`");
}

#[cfg(target_os = "linux")]
mod orphans {
    use super::*;

    /// Starts one process in the program's group and one outside it, and notes their ids.
    const START_TWO: &str =
        "sleep 60 & echo $! >ids.tmp; setsid sleep 60 & echo $! >>ids.tmp; mv ids.tmp ids";

    #[track_caller]
    fn assert_none_left(sandbox: &Sandbox) {
        let ids = sandbox.text("ids");
        assert_eq!(ids.lines().count(), 2);
        assert!(ids.lines().all(|id| !Path::new("/proc").join(id).exists()), "{ids}");
    }

    #[test]
    fn none_outlives_a_run() {
        let sandbox = with_solution();
        script(&sandbox, "speed --input tie.in", &format!("{START_TWO}; sleep 0.1; echo A wins.")).expect(0);
        assert_none_left(&sandbox);
    }

    #[test]
    fn none_outlives_an_interrupt() {
        crate::support::allow_interrupts();
        let sandbox = with_solution();
        sandbox.write("script.sh", format!("{START_TWO}; wait"));
        let mut command = sandbox.command("stress speed --input tie.in --timeout 60 -- sh script.sh");
        let stress = command.stdout(Stdio::piped()).spawn().unwrap();
        let started = Instant::now();
        while !sandbox.path("ids").exists() && started.elapsed() < Duration::from_secs(30) {
            std::thread::sleep(Duration::from_millis(10));
        }
        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill -INT {}", stress.id())])
                .status()
                .unwrap()
                .success()
        );
        let output = stress.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stdout.len()), (Some(130), 0));
        assert_none_left(&sandbox);
    }
}
