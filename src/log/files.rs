//! Writing a file so that it has one writer, holds what its name says, and appears whole or not at all.

mod lock;
mod name;
mod packer;
mod paths;
mod staged;

use std::fs;
use std::io::{self, Write};
use std::path::Path;

pub(crate) use self::lock::{RecordingMark, WriteLock, require_writable};
pub(crate) use self::name::{
    ANSWERS, Content, GAME_FILES, Packing, has_extension, is_named_like_games, is_named_like_log,
    with_each_packing, without_packing,
};
pub(crate) use self::packer::Packer;
pub(crate) use self::paths::{folder_of, link_chain, real_path, sync_folder};
pub(crate) use self::staged::StagedFile;

/// Writes a file, over any that is there, and makes its folder if need be.
pub(crate) fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::create_dir_all(folder_of(path))?;
    let lock = WriteLock::acquire(path)?;
    let staged = StagedFile::new(&lock)?;
    let mut packer = Packer::new(staged.file(), Packing::of(path))?;
    packer.write_all(bytes)?;
    packer.finish()?;
    drop(packer);
    staged.replace()
}

/// Removes a file, unless it is read-only or is being written.
pub(crate) fn remove(path: &Path) -> io::Result<()> {
    let _lock = WriteLock::acquire(path)?;
    fs::remove_file(path)
}
