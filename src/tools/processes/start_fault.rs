//! Why a program cannot be started, in better words than the system's.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use crate::text::error::Error;
use crate::text::words::{clipped, path_name};

/// ENOEXEC, which has no `ErrorKind`.
const NOT_A_PROGRAM: i32 = 8;

pub(crate) fn why_not_started(program: &OsStr, cause: &io::Error) -> String {
    let path = Path::new(program);
    let is_refused = cause.kind() == ErrorKind::PermissionDenied
        || cfg!(unix) && cause.raw_os_error() == Some(NOT_A_PROGRAM);
    if let Some(fault) = first_line_fault(program) {
        fault
    } else if cause.kind() == ErrorKind::NotFound && path.is_file() && path.components().count() == 1 {
        format!("it is not on the PATH; for the file in this folder, write `./{}`", path_name(path))
    } else if is_refused && path.is_dir() {
        "it is a folder, and a program is needed".to_owned()
    } else if is_refused && path.exists() {
        "it is not executable; compile it, or name its interpreter first, as in `python3 FILE`".to_owned()
    } else {
        Error::plain_cause(cause)
    }
}

/// What is wrong with the `#!` line of `program`, if it has one and something is. The system says "no such
/// file" when it is the interpreter that is missing.
pub(crate) fn first_line_fault(program: &OsStr) -> Option<String> {
    let mut start = Vec::new();
    File::open(locate(Path::new(program))?).ok()?.take(256).read_to_end(&mut start).ok()?;
    let start = String::from_utf8_lossy(&start);
    let line = start.strip_prefix("#!")?.split('\n').next()?;
    if line.ends_with('\r') {
        return Some(
            "its first line ends in CRLF, and the system takes the CR for part of the interpreter's name; save the script with LF line ends".to_owned(),
        );
    }
    let interpreter =
        line.split_whitespace().next().filter(|interpreter| !Path::new(interpreter).exists())?;
    Some(format!("its first line names the interpreter `{}`, which does not exist", clipped(interpreter, 80)))
}

fn locate(program: &Path) -> Option<PathBuf> {
    if program.components().count() > 1 {
        return Some(program.to_owned());
    }
    std::env::split_paths(&std::env::var_os("PATH")?)
        .map(|folder| folder.join(program))
        .find(|path| path.is_file())
}
