//! Where results go: standard output, or a file that appears whole or not at all.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::flags::{input_name, is_standard_stream};
use super::interrupt::{OnInterrupt, removing};
use super::{Exit, console, wrapping};
use crate::log::files::{
    Content, Packer, Packing, StagedFile, WriteLock, folder_of, link_chain, require_writable,
};
use crate::text::error::{Error, Result};
use crate::text::words::{is_unsafe, path_name};

const BUFFER_SIZE: usize = 64 << 10;

pub(super) struct Output {
    name: String,
    writer: BufWriter<Packer<Box<dyn Write + Send>>>,
    /// The width in columns, if the output is a terminal.
    width: Option<usize>,
    wraps: bool,
    is_standard: bool,
    staging: Option<Staging>,
}

/// The fields are dropped in this order, so that an interrupt never removes the next writer's lock.
struct Staging {
    file: StagedFile,
    _on_interrupt: OnInterrupt,
    _lock: WriteLock,
}

impl Output {
    pub(super) fn standard() -> Output {
        Output { is_standard: true, ..Output::direct("standard output".to_owned(), io::stdout()) }
    }

    /// Opens `path`, or standard output for `None` and `-`. It refuses a path that is one of `inputs`, or
    /// whose name promises other content than the command `writes`.
    pub(super) fn open(
        path: Option<&Path>,
        inputs: &[impl AsRef<Path>],
        writes: &[Content],
    ) -> Result<Output> {
        let path = path.filter(|path| !is_standard_stream(path));
        refuse_inputs(path, inputs)?;
        let Some(path) = path else { return Ok(Output::standard()) };
        let name = path_name(path);
        if let Some(content) = Content::of(path).filter(|content| !writes.contains(content)) {
            return Err(Error::Request(format!("{name} {}", content.refusal())));
        }
        Output::at(path, name.clone()).and_then(|out| out.packed(Packing::of(path))).map_err(Error::io(&name))
    }

    fn at(path: &Path, name: String) -> io::Result<Output> {
        require_writable(path)?;
        if is_file_of(Handle::stdout(), path) || descriptor_of(path)?.is_some_and(|number| number == "1") {
            return Ok(Output { name, ..Output::standard() });
        }
        if is_file_of(Handle::stderr(), path) {
            return Ok(Output::direct(name, io::stderr()));
        }
        if !is_replaceable(path)? {
            return Ok(Output::direct(name, File::options().append(true).open(path)?));
        }
        let lock = WriteLock::acquire(path)?;
        let file = StagedFile::new(&lock)?;
        let out = Output::direct(name, file.file().try_clone()?);
        let _on_interrupt = removing([file.temporary_path(), lock.lock_path()]);
        Ok(Output { staging: Some(Staging { file, _on_interrupt, _lock: lock }), ..out })
    }

    fn direct(name: String, writer: impl Write + IsTerminal + Send + 'static) -> Output {
        Output {
            name,
            width: wrapping::width_of(&writer),
            writer: BufWriter::with_capacity(BUFFER_SIZE, Packer::Plain(Box::new(writer))),
            wraps: false,
            is_standard: false,
            staging: None,
        }
    }

    /// Compresses the output with `packing`, if there is one. Call it before anything is written.
    fn packed(self, packing: Option<Packing>) -> io::Result<Output> {
        let packer = match self.writer.into_inner()? {
            Packer::Plain(writer) => Packer::new(writer, packing)?,
            packer => packer,
        };
        Ok(Output { writer: BufWriter::with_capacity(BUFFER_SIZE, packer), ..self })
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn is_terminal(&self) -> bool {
        self.width.is_some()
    }

    pub(super) fn width(&self) -> Option<usize> {
        self.width
    }

    /// Breaks long lines on a terminal if the output `is_prose`. The caller must then print whole lines.
    pub(super) fn wrapping_if(self, is_prose: bool) -> Output {
        Output { wraps: is_prose, ..self }
    }

    /// Whether it goes to standard output, so that nothing else may be printed there.
    pub(super) fn is_standard(&self) -> bool {
        self.is_standard
    }

    /// Reports an error so that the job can go on, unless it is a failure to write here.
    pub(super) fn survive(&self, error: Error) -> Result<()> {
        if matches!(&error, Error::Io { file, .. } if *file == self.name) {
            return Err(error);
        }
        console::error(&error);
        Ok(())
    }

    pub(super) fn print(&mut self, text: &str) -> Result<()> {
        let wrapped = self.width.filter(|_| self.wraps).map(|width| wrapping::wrapped(text, width));
        self.write_all(wrapped.as_deref().unwrap_or(text).as_bytes()).map_err(Error::io(&self.name))
    }

    /// Ends the output of a job that exits with `exit`, or with a higher code that was remembered. The
    /// result of an incomplete job goes only to a new file. Without this call, no file is written.
    pub(super) fn finish(self, exit: Exit) -> Result<Exit> {
        exit.remember();
        self.place(!Exit::is_incomplete_so_far()).map(|_| exit)
    }

    fn finish_with(mut self, text: &str, exit: Exit) -> Result<Exit> {
        exit.remember();
        self.print(text).and_then(|()| self.finish(exit))
    }

    /// Flushes, and puts a staged file in its place. Returns false if one is there and may not be replaced.
    pub(super) fn place(mut self, may_replace: bool) -> Result<bool> {
        self.writer.flush().and_then(|()| self.writer.get_mut().finish()).map_err(Error::io(&self.name))?;
        let Some(staging) = self.staging.take() else { return Ok(true) };
        let placed = if may_replace { staging.file.replace().map(|()| true) } else { staging.file.create() };
        let is_placed = placed.map_err(Error::io(&self.name))?;
        if !is_placed {
            console::note(&format_args!(
                "{} is left as it was, since the job could not be done in full",
                self.name
            ));
        }
        Ok(is_placed)
    }

    /// Prints `report` on standard output and then finishes, so that a failure to print replaces no file.
    pub(super) fn finish_after(mut self, report: &str, exit: Exit) -> Result<Exit> {
        self.writer.flush().map_err(Error::io(&self.name))?;
        match print(report, exit) {
            Err(error) if !is_closed_pipe(&error) => Err(error),
            _ => self.finish(exit),
        }
    }
}

impl Write for Output {
    /// Exports keep control characters for files and pipes, but a terminal gets them escaped.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !self.is_terminal() {
            return self.writer.write(bytes);
        }
        let mut shown = String::new();
        for character in String::from_utf8_lossy(bytes).chars() {
            match is_unsafe(character) && !matches!(character, '\n' | '\t') {
                true => shown.push_str(&format!("\\u{:04x}", u32::from(character))),
                false => shown.push(character),
            }
        }
        console::above_progress(|| {
            self.writer.write_all(shown.as_bytes()).and_then(|()| self.writer.flush())
        })?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// Prints the whole result of a job that exits with `exit`.
pub(super) fn print(text: &str, exit: Exit) -> Result<Exit> {
    Output::standard().finish_with(text, exit)
}

/// As [`print`], with lines that fit a terminal.
pub(super) fn print_prose(text: &str, exit: Exit) -> Result<Exit> {
    Output::standard().wrapping_if(true).finish_with(text, exit)
}

pub(super) fn is_closed_pipe(error: &Error) -> bool {
    matches!(error, Error::Io { source, .. } if source.kind() == ErrorKind::BrokenPipe)
}

/// Fails if standard output or the file at `path` is one of the inputs.
pub(super) fn refuse_inputs(path: Option<&Path>, inputs: &[impl AsRef<Path>]) -> Result<()> {
    let inputs = || inputs.iter().map(AsRef::as_ref);
    if let Some(path) = path.filter(|path| inputs().any(|input| is_same_file(input, path))) {
        return Err(Error::Request(format!("{} is also an input; write to another file", path_name(path))));
    }
    let is_regular = |handle: &Handle| handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file());
    let Some(stdout) = Handle::stdout().ok().filter(is_regular) else { return Ok(()) };
    let is_stdout = |input: &&Path| match is_standard_stream(input) {
        true => Handle::stdin().is_ok_and(|stdin| stdin == stdout),
        false => input.is_file() && Handle::from_path(input).is_ok_and(|file| file == stdout),
    };
    match inputs().find(is_stdout) {
        Some(input) => Err(Error::Request(format!(
            "{} is both an input and standard output; write to another file",
            input_name(input)
        ))),
        None => Ok(()),
    }
}

/// Whether a new file may take the place of `path`. It may not for a device, a pipe, or a name for a file
/// that is already open, such as `/proc/self/fd/3`: whoever opened that expects it to be added to.
pub(super) fn is_replaceable(path: &Path) -> io::Result<bool> {
    Ok(descriptor_of(path)?.is_none() && (path.is_file() || !path.exists()))
}

/// The number of the file descriptor that `path` names or links to, if it is one of this process's.
fn descriptor_of(path: &Path) -> io::Result<Option<OsString>> {
    let descriptors = fs::canonicalize("/dev/fd").or_else(|_| fs::canonicalize("/proc/self/fd")).ok();
    let is_descriptor =
        |link: &&PathBuf| descriptors.is_some() && fs::canonicalize(folder_of(link)).ok() == descriptors;
    Ok(link_chain(path)?.iter().find(is_descriptor).and_then(|link| link.file_name()).map(ToOwned::to_owned))
}

/// Whether `path` is the regular file that `stream` reads or writes.
pub(super) fn is_file_of(stream: io::Result<Handle>, path: &Path) -> bool {
    // Opening a pipe a second time could block.
    path.is_file() && stream.is_ok_and(|stream| Handle::from_path(path).is_ok_and(|file| file == stream))
}

fn is_same_file(input: &Path, output: &Path) -> bool {
    match is_standard_stream(input) {
        true => is_file_of(Handle::stdin(), output),
        false => input.is_file() && is_file_of(Handle::from_path(input), output),
    }
}
