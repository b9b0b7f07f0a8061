//! All file I/O. A port to another platform replaces this module.

mod atomic_write;

use std::{
    env,
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
    time::SystemTime,
};

#[cfg(feature = "cli")]
pub(crate) use atomic_write::{check_writable, is_stream, parent_folder, save_with};
pub(crate) use atomic_write::{remove_stale_temp_files, save, save_in_folder};
use directories::ProjectDirs;

use crate::Fault;

/// The name of the settings file in [`home`].
pub(crate) const SETTINGS: &str = "settings.toml";
/// The name of the records file in [`home`].
pub(crate) const RECORDS: &str = "records.toml";

/// The folder for the player's files: `CAROM_HOME` if that is set, or the platform's data folder.
pub(crate) fn home() -> PathBuf {
    if let Some(folder) = env::var_os("CAROM_HOME")
        && !folder.is_empty()
    {
        return folder.into();
    }
    ProjectDirs::from("", "", "Carom").map_or("carom-home".into(), |dirs| dirs.data_dir().into())
}

/// The contents of a file. It stops one byte past `limit`, so the caller can tell that it is too large.
pub(crate) fn read(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct FileInfo {
    /// False for a folder, a device or a pipe.
    pub is_file: bool,
    pub length: u64,
    pub modified: Option<SystemTime>,
}

/// `None` if there is nothing at `path`.
pub(crate) fn info(path: &Path) -> Option<FileInfo> {
    let metadata = path.metadata().ok()?;
    Some(FileInfo {
        is_file: metadata.is_file(),
        length: metadata.len(),
        modified: metadata.modified().ok(),
    })
}

pub(crate) fn exists(path: &Path) -> bool {
    info(path).is_some()
}

/// The paths in `folder`, in no order. A folder that cannot be read is empty.
pub(crate) fn list(folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = folder.read_dir() else { return Vec::new() };
    entries.flatten().map(|entry| entry.path()).collect()
}

pub(crate) fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

/// A lock that excludes other processes of the game, until it is dropped or the process ends.
pub(crate) struct FolderLock {
    _file: File,
}

/// Creates `folder` if need be, and waits for its lock.
pub(crate) fn lock(folder: &Path) -> Result<FolderLock, Fault> {
    let acquire = || -> io::Result<_> {
        fs::create_dir_all(folder)?;
        let file = File::create(folder.join(".lock"))?;
        file.lock()?;
        Ok(FolderLock { _file: file })
    };
    acquire().map_err(|error| Fault::new(folder.display(), format!("cannot save here: {error}")))
}
