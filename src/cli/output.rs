//! Where results go: standard output, or a file that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::TempPath;

use super::flags::is_standard_stream;
use super::interrupt::OnInterrupt;
use crate::error::{Error, Result};
use crate::words::{is_unsafe, path_name};

pub(super) struct Output {
    name: String,
    writer: BufWriter<Box<dyn Write + Send>>,
    is_terminal: bool,
    staged: Option<Staged>,
}

/// A temporary file beside its target. Dropping it removes it.
struct Staged {
    file: File,
    path: TempPath,
    target: PathBuf,
    _on_interrupt: OnInterrupt,
}

impl Output {
    /// Standard output for `None` and `-`. It refuses a path that is one of `inputs`.
    pub(super) fn open(path: Option<&Path>, inputs: &[impl AsRef<Path>]) -> Result<Output> {
        let Some(path) = path.filter(|path| !is_standard_stream(path)) else {
            return Ok(Output::new(
                "standard output".to_owned(),
                io::stdout(),
                io::stdout().is_terminal(),
                None,
            ));
        };
        let name = path_name(path);
        let existing = fs::metadata(path).ok();
        // A device or a pipe cannot be replaced, and holds nothing to lose.
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            let file = File::options().write(true).open(path).map_err(Error::io(&name))?;
            let is_terminal = file.is_terminal();
            return Ok(Output::new(name, file, is_terminal, None));
        }
        if existing.is_some() && inputs.iter().any(|input| is_same_file(input.as_ref(), path)) {
            return Err(Error::Request(format!("{name} is also an input; write to another file")));
        }
        let staged = Staged::beside(path, existing).map_err(Error::io(&name))?;
        let file = staged.file.try_clone().map_err(Error::io(&name))?;
        Ok(Output::new(name, file, false, Some(staged)))
    }

    fn new(
        name: String,
        writer: impl Write + Send + 'static,
        is_terminal: bool,
        staged: Option<Staged>,
    ) -> Output {
        Output { name, writer: BufWriter::with_capacity(64 << 10, Box::new(writer)), is_terminal, staged }
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    pub(super) fn print(&mut self, text: &str) -> Result<()> {
        self.write_all(text.as_bytes()).map_err(Error::io(&self.name))
    }

    /// Flushes, and puts a file in its place. Without this call a file's old content stays.
    pub(super) fn finish(mut self) -> Result<()> {
        self.writer.flush().map_err(Error::io(&self.name))?;
        let Some(staged) = self.staged.take() else { return Ok(()) };
        staged
            .file
            .sync_data()
            .and_then(|()| Ok(staged.path.persist(&staged.target)?))
            .map_err(Error::io(&self.name))
    }
}

impl Write for Output {
    /// Exports keep control characters for files and pipes, but a terminal gets them escaped.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !self.is_terminal {
            return self.writer.write(bytes);
        }
        let mut shown = String::new();
        for character in String::from_utf8_lossy(bytes).chars() {
            match is_unsafe(character) && !matches!(character, '\n' | '\t') {
                true => shown.push_str(&format!("\\u{:04x}", u32::from(character))),
                false => shown.push(character),
            }
        }
        super::console::above_progress(|| {
            self.writer.write_all(shown.as_bytes()).and_then(|()| self.writer.flush())
        })?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

impl Staged {
    fn beside(path: &Path, existing: Option<fs::Metadata>) -> io::Result<Staged> {
        // Through a link, so that the link survives.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let folder =
            target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        fs::metadata(folder)?;
        let create = |path: &Path| File::options().write(true).create_new(true).open(path);
        let (file, path) = tempfile::Builder::new()
            .prefix(".tabletape-")
            .suffix(".tmp")
            .make_in(folder, create)?
            .into_parts();
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        let leftover = path.to_path_buf();
        let on_interrupt = OnInterrupt::new(move || drop(fs::remove_file(leftover)));
        Ok(Staged { file, path, target, _on_interrupt: on_interrupt })
    }
}

fn is_same_file(input: &Path, output: &Path) -> bool {
    let input = match is_standard_stream(input) {
        true => Handle::stdin().ok(),
        // Opening a pipe a second time could block.
        false => input.is_file().then(|| Handle::from_path(input).ok()).flatten(),
    };
    input.is_some() && input == Handle::from_path(output).ok()
}
