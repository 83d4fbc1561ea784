//! Writing a file so that it appears whole or not at all, and stays after a power cut.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// A temporary file beside the one that it will become. Dropping it removes it.
pub(crate) struct StagedFile {
    file: File,
    path: TempPath,
    target: PathBuf,
}

impl StagedFile {
    /// If `path` is a link, the file that it leads to is the one written, whether it exists or not.
    pub(crate) fn beside(path: &Path) -> io::Result<StagedFile> {
        let target = link_chain(path)?.pop().unwrap_or_default();
        // Otherwise the error for a missing folder would name the temporary file.
        fs::metadata(folder_of(&target)).map_err(|cause| match cause.kind() {
            ErrorKind::NotFound => io::Error::new(ErrorKind::NotFound, "its folder does not exist"),
            _ => cause,
        })?;
        let (file, path) = tempfile::Builder::new()
            .prefix(".tabletape-")
            .suffix(".tmp")
            .make_in(folder_of(&target), |path| File::create_new(path))?
            .into_parts();
        if let Ok(existing) = fs::metadata(&target) {
            file.set_permissions(existing.permissions())?;
        }
        Ok(StagedFile { file, path, target })
    }

    pub(crate) fn file(&self) -> &File {
        &self.file
    }

    pub(crate) fn temporary_path(&self) -> &Path {
        &self.path
    }

    /// Puts the file in its place, over any that is there.
    pub(crate) fn replace(self) -> io::Result<()> {
        self.file.sync_data()?;
        self.path.persist(&self.target)?;
        sync_folder(folder_of(&self.target));
        Ok(())
    }

    /// Puts the file in its place, and fails if that is taken.
    pub(crate) fn create_new(self) -> io::Result<()> {
        self.create()?.then_some(()).ok_or_else(|| ErrorKind::AlreadyExists.into())
    }

    /// Puts the file in its place, unless that is taken. Returns whether it did.
    pub(crate) fn create(self) -> io::Result<bool> {
        self.file.sync_data()?;
        match self.path.persist_noclobber(&self.target) {
            Err(refused) if refused.error.kind() == ErrorKind::AlreadyExists => return Ok(false),
            placed => placed?,
        }
        sync_folder(folder_of(&self.target));
        Ok(true)
    }
}

/// Writes a file, over any that is there, and makes its folder if need be.
pub(crate) fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::create_dir_all(folder_of(path))?;
    let staged = StagedFile::beside(path)?;
    staged.file().write_all(bytes)?;
    staged.replace()
}

/// `path`, then what it links to, and so on. The last is no link, and need not exist.
pub(crate) fn link_chain(path: &Path) -> io::Result<Vec<PathBuf>> {
    let follow = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    let chain: Vec<PathBuf> =
        std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS + 2).collect();
    if chain.len() > MOST_LINKS + 1 {
        Err(io::Error::other("its links lead round in a circle"))
    } else {
        Ok(chain)
    }
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Makes the folder's new names last. Failure is ignored: some systems cannot sync a folder, and the
/// files are already in place, so the job must not report that they were not written.
pub(crate) fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}

/// Marks a file that is written in place as in use, until it is closed. Elsewhere than on Unix a lock
/// would keep readers out too.
pub(crate) fn claim(file: &File) {
    let _ = cfg!(unix).then(|| file.try_lock());
}

/// Fails if a writer has a [`claim`] on the file.
pub(crate) fn require_unclaimed(path: &Path) -> io::Result<()> {
    match path.is_file().then(|| File::open(path).ok()).flatten().map(|file| file.try_lock_shared()) {
        Some(Err(TryLockError::WouldBlock)) => {
            Err(io::Error::other("another game or match is being recorded in it"))
        }
        _ => Ok(()),
    }
}
