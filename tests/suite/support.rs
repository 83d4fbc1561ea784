//! Running the program, and taking snapshots.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use serde_json::Value;
use tempfile::TempDir;

/// How much text the program hands to one thread at a time. A shorter input never meets a second thread.
pub(crate) const TEXT_BLOCK: usize = 128 << 10;

pub(crate) fn project() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The program of one of the examples that use the library. `cargo test` builds some only as tests.
pub(crate) fn example(name: &str) -> PathBuf {
    static PROGRAMS: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(
            "build --offline --message-format json --example nim --example pig --example climb --example flawed --example hub_engine --example live_recorder"
                .split(' '),
        );
        cargo.args((!cfg!(debug_assertions)).then_some("--release")).current_dir(project());
        let program =
            |line: &str| Some(serde_json::from_str::<Value>(line).ok()?["executable"].as_str()?.into());
        finish(cargo, b"").expect(0).lines().filter_map(program).collect()
    });
    PROGRAMS.iter().find(|path| path.file_stem().unwrap() == name).unwrap().clone()
}

/// A text file of the project, with LF line ends however git checked it out.
pub(crate) fn project_text(path: &str) -> String {
    std::fs::read_to_string(project().join(path)).unwrap().replace("\r\n", "\n")
}

/// `text` with its first `from` replaced. It panics if there is none, so no test runs on unedited text.
#[track_caller]
pub(crate) fn edited(text: &str, from: &str, to: &str) -> String {
    assert!(text.contains(from), "`{from}` is not in:\n{text}");
    text.replacen(from, to, 1)
}

/// What one run of the program did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub(crate) code: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Run {
    /// Standard output, after checking the exit code.
    #[track_caller]
    pub(crate) fn expect(self, code: i32) -> String {
        assert_eq!(self.code, code, "stdout:\n{}\nstderr:\n{}", self.out, self.err);
        self.out
    }

    /// Standard error, after checking that the job failed.
    #[track_caller]
    pub(crate) fn error(self) -> String {
        assert_eq!(self.code, 2, "stdout:\n{}\nstderr:\n{}", self.out, self.err);
        self.err
    }

    /// Checks that the job failed, and that standard error holds `message`.
    #[track_caller]
    pub(crate) fn expect_error(self, message: &str) {
        let error = self.error();
        assert!(error.contains(message), "expected `{message}` in:\n{error}");
    }

    /// Both outputs and the exit code, for a snapshot.
    pub(crate) fn transcript(&self) -> String {
        let err = if self.err.is_empty() { String::new() } else { format!("--- stderr\n{}", self.err) };
        format!("{}{err}--- exit {}\n", self.out, self.code)
    }
}

/// A temporary folder to run the program in, so that messages hold short, stable file names.
pub(crate) struct Sandbox(TempDir);

impl Sandbox {
    pub(crate) fn new() -> Sandbox {
        Sandbox(TempDir::new().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Sandbox {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub(crate) fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// The names of all that is in it, in order.
    pub(crate) fn names(&self) -> Vec<String> {
        let name =
            |entry: std::io::Result<std::fs::DirEntry>| entry.unwrap().file_name().into_string().unwrap();
        let mut names: Vec<String> = std::fs::read_dir(self.0.path()).unwrap().map(name).collect();
        names.sort();
        names
    }

    /// Runs a script, with the program as `$0`.
    #[cfg(unix)]
    pub(crate) fn shell(&self, script: &str) -> Command {
        let mut command = Command::new("sh");
        command.args(["-c", script, env!("CARGO_BIN_EXE_tabletape")]).current_dir(self.0.path());
        command
    }

    /// The program, with arguments split at spaces.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tabletape"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path()).env_remove("CLICOLOR_FORCE");
        command
    }

    #[track_caller]
    pub(crate) fn run(&self, arguments: &str) -> Run {
        self.pipe(arguments, "")
    }

    /// Runs one of the [examples](example) on `input`, with the variable `FLAW` set.
    pub(crate) fn run_example(&self, name: &str, flaw: &str, arguments: &str, input: &str) -> Run {
        let mut command = Command::new(example(name));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env("FLAW", flaw).env_remove("RUST_BACKTRACE").env_remove("CLICOLOR_FORCE");
        finish(command, input.as_bytes())
    }

    /// Runs the program on `input`. A panic or a signal fails the test, whatever the caller checks.
    #[track_caller]
    pub(crate) fn pipe(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        let run = finish(self.command(arguments), input.as_ref());
        assert!(matches!(run.code, 0..=2), "`tabletape {arguments}` crashed:\n{}", run.transcript());
        run
    }
}

/// Runs a command to its end, feeding it `input`.
pub(crate) fn finish(mut command: Command, input: &[u8]) -> Run {
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // A failed write is no error, because the program may stop reading early.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Run { code: output.status.code().unwrap_or(-1), out: text(&output.stdout), err: text(&output.stderr) }
}

/// Runs the program on `input`, in a folder of its own.
#[track_caller]
pub(crate) fn pipe(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    Sandbox::new().pipe(arguments, input)
}

pub(crate) fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Compares `text` with `snapshots/FOLDER/NAME.snap`.
pub(crate) fn snapshot(folder: &str, name: &str, text: &str) {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(project().join("snapshots").join(folder));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(name, text));
}

/// Lets the programs that start after this be interrupted, even if the tests run with SIGINT ignored,
/// as a background job does. A child inherits an ignored signal, but not a handler.
#[cfg(unix)]
pub(crate) fn allow_interrupts() {
    let always = std::sync::Arc::new(true.into());
    signal_hook::flag::register_conditional_default(signal_hook::consts::SIGINT, always).unwrap();
}

pub(crate) fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}
