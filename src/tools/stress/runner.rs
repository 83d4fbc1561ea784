//! Running the program under test, within limits of time and output.
//!
//! Its streams are files, as a judge's are, so it can never block on a pipe or leave one held open.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use super::workdir::Workdir;
use crate::text::error::{Error, Result};
use crate::text::words::{path_name, printable};
use crate::tools::processes::{ProcessTree, first_line_fault, why_not_started};
use crate::tools::workbench::{Finding, Program, Run};

/// The most bytes that a program may write to standard error. Judges ignore it, so the limit is high.
const MOST_ERRORS: u64 = 64 << 20;
const KEPT_ERRORS: u64 = 8 << 10;
/// How much output is kept of a run whose answers do not count.
const KEPT_OUTPUT: u64 = 8 << 10;
/// What `env` exits with when it finds no such program.
const NOT_FOUND_BY_ENV: i32 = 127;

pub(crate) struct Runner {
    command: Vec<OsString>,
    /// The program's name, safe to print.
    name: String,
    workdir: Option<Workdir>,
    processes: ProcessTree,
    scratch: PathBuf,
}

/// A file that the program writes.
struct OutputFile {
    name: String,
    path: PathBuf,
    most: u64,
}

impl Runner {
    /// `files` is empty, or the names of the program's input and output. `scratch` is an empty folder.
    pub(crate) fn new(
        command: &[OsString],
        files: &[PathBuf],
        scratch: &Path,
        processes: ProcessTree,
    ) -> Result<Runner> {
        let workdir = match files {
            [input, output] => Some(Workdir::new(scratch.join("work"), input, output, command)?),
            _ => None,
        };
        let name =
            printable(&command.first().map(|name| name.to_string_lossy()).unwrap_or_default()).into_owned();
        let command = workdir.as_ref().map_or_else(|| command.to_vec(), |workdir| workdir.rebased(command));
        Ok(Runner { command, name, workdir, processes, scratch: scratch.to_owned() })
    }

    /// Why the program did not start, and what the user may have meant.
    fn with_hint(&self, cause: &io::Error) -> String {
        match cause.kind() {
            ErrorKind::NotFound if self.name.contains(' ') && !Path::new(&self.command[0]).exists() => {
                format!(
                    "no program has that name; there is no shell, so leave out the quotes: `-- {}`, or use `-- sh -c '...'`",
                    self.name
                )
            }
            _ => why_not_started(&self.command[0], cause),
        }
    }

    /// The command, and the files that it writes: standard error first, and its answer last.
    fn prepare(&self, input: &str, most_output: u64) -> io::Result<(Command, Vec<OutputFile>)> {
        let output_file =
            |name: &str, most: u64| OutputFile { name: name.to_owned(), path: self.scratch.join(name), most };
        let mut output_files =
            vec![output_file("standard error", MOST_ERRORS), output_file("standard output", most_output)];
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]);
        command.stderr(File::create(&output_files[0].path)?).stdout(File::create(&output_files[1].path)?);
        if let Some(workdir) = &self.workdir {
            workdir.renew(input)?;
            command.current_dir(workdir.path()).stdin(Stdio::null());
            let name = path_name(workdir.output());
            output_files.push(OutputFile {
                name,
                path: workdir.path().join(workdir.output()),
                most: most_output,
            });
        } else {
            let path = self.scratch.join("standard input");
            fs::write(&path, input)?;
            command.stdin(File::open(path)?);
        }
        Ok((command, output_files))
    }
}

impl Program for Runner {
    fn run(&mut self, input: &str, timeout: Duration, most_output: u64) -> Result<Run> {
        let (mut command, output_files) = self.prepare(input, most_output).map_err(Error::temporary)?;
        let cannot_start = |cause: String| Error::Request(format!("cannot start `{}`: {cause}", self.name));
        let mut child =
            self.processes.start(&mut command).map_err(|cause| cannot_start(self.with_hint(&cause)))?;
        let run_failure = watch(&mut child, timeout, &output_files);
        self.processes.end(&mut child);
        let mut run_failure = run_failure.map_err(Error::io(&self.name))?;
        if child
            .try_wait()
            .is_ok_and(|status| status.and_then(|status| status.code()) == Some(NOT_FOUND_BY_ENV))
            && let Some(fault) = first_line_fault(&self.command[0])
        {
            return Err(cannot_start(fault));
        }
        let (errors, answer) = (&output_files[0], &output_files[output_files.len() - 1]);
        if run_failure.is_none() && !answer.path.is_file() {
            run_failure = Some((Finding::NoOutputFile, format!("did not write {}", answer.name)));
        }
        let output = read(&answer.path, 0, if run_failure.is_some() { KEPT_OUTPUT } else { most_output });
        let errors = read(&errors.path, errors.size().saturating_sub(KEPT_ERRORS), KEPT_ERRORS);
        Ok(Run {
            run_failure,
            output: output.map_err(Error::temporary)?,
            errors: errors.map_err(Error::temporary)?,
        })
    }
}

impl OutputFile {
    fn size(&self) -> u64 {
        fs::metadata(&self.path).map_or(0, |metadata| metadata.len())
    }
}

/// Waits until the program ends or passes a limit, and says what went wrong, if anything.
fn watch(
    child: &mut Child,
    timeout: Duration,
    output_files: &[OutputFile],
) -> io::Result<Option<(Finding, String)>> {
    let started = Instant::now();
    loop {
        let status = child.try_wait()?;
        if let Some(flooded) = output_files.iter().find(|output_file| output_file.size() > output_file.most) {
            let details = format!("wrote more than {} MiB to {}", flooded.most >> 20, flooded.name);
            return Ok(Some((Finding::Flood, details)));
        }
        if let Some(status) = status {
            return Ok((!status.success()).then(|| (Finding::Crash, ending(status))));
        }
        if started.elapsed() > timeout {
            let details = format!("was still running after {} s", timeout.as_secs_f64());
            return Ok(Some((Finding::Timeout, details)));
        }
        // Most runs are over in a millisecond, and a long one should not be polled as often.
        std::thread::sleep(
            (started.elapsed() / 8).clamp(Duration::from_micros(100), Duration::from_millis(5)),
        );
    }
}

/// Part of a file as text, or nothing if there is no such file.
fn read(path: &Path, start: u64, most: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    if path.is_file() {
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start(start))?;
        file.take(most).read_to_end(&mut bytes)?;
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn ending(status: ExitStatus) -> String {
    match status.code() {
        Some(code) => format!("ended with exit code {code}"),
        None => format!("was stopped by {}", status.to_string().replace("signal:", "signal")),
    }
}
