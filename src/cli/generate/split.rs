//! A folder of tests: one game a file, with its answer beside it.

use std::path::{Path, PathBuf};
use std::{fs, io, slice};

use tempfile::{TempDir, TempPath};

use crate::cli::interrupt::{OnInterrupt, removing_folder};
use crate::log::files::sync_folder;
use crate::text::Notated;
use crate::text::error::{Error, Result};
use crate::text::words::path_name;
use crate::tools::workbench::Sample;

/// A folder of tests being written. The files go to a hidden folder, and are moved into place once all of
/// them are whole.
pub(super) struct Split {
    folder: PathBuf,
    staging: TempDir,
    count: u64,
    added: u64,
    _on_interrupt: OnInterrupt,
}

impl Split {
    /// Refuses a folder that has any of the names that `count` games need.
    pub(super) fn new(folder: &Path, count: u64) -> Result<Split> {
        if folder.is_file() {
            return Err(at(folder)(io::Error::other("it is a file, and a folder is needed")));
        }
        let create =
            || fs::create_dir_all(folder).and_then(|()| TempDir::with_prefix_in(".tabletape-", folder));
        let staging = create().map_err(at(folder))?;
        let _on_interrupt = removing_folder(staging.path());
        let split = Split { folder: folder.to_owned(), staging, count, added: 0, _on_interrupt };
        let taken =
            split.all_names().map(|name| folder.join(name)).find(|path| path.symlink_metadata().is_ok());
        match taken {
            Some(path) => Err(at(&path)(io::Error::other("it already exists; choose another folder"))),
            None => Ok(split),
        }
    }

    pub(super) fn add<R: Notated>(&mut self, samples: &[Sample<R>]) -> Result<()> {
        for sample in samples {
            self.added += 1;
            let contents = [&sample.answer, &Sample::file(slice::from_ref(sample))];
            for (name, content) in self.names(self.added).iter().zip(contents) {
                fs::write(self.staging.path().join(name), content).map_err(at(&self.folder.join(name)))?;
            }
        }
        Ok(())
    }

    pub(super) fn finish(self) -> Result<()> {
        self.all_names().try_for_each(|name| {
            let target = self.folder.join(&name);
            let staged = TempPath::try_from_path(self.staging.path().join(name));
            staged.and_then(|staged| Ok(staged.persist_noclobber(&target)?)).map_err(at(&target))
        })?;
        sync_folder(&self.folder);
        Ok(())
    }

    /// The names of a game's two files. The answer comes first, so that no input is ever without one.
    fn names(&self, number: u64) -> [String; 2] {
        let width = self.count.to_string().len().max(2);
        ["out", "in"].map(|extension| format!("{number:0width$}.{extension}"))
    }

    fn all_names(&self) -> impl Iterator<Item = String> {
        (1..=self.count).flat_map(|number| self.names(number))
    }
}

fn at(path: &Path) -> impl Fn(io::Error) -> Error {
    |source| Error::io(&path_name(path))(source)
}
