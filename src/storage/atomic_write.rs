//! Atomic file writes: fill a temporary file, then rename it over the target.

use std::{
    fs::{self, File},
    io::{self, Read, Seek},
    path::Path,
    time::Duration,
};

use super::Fault;

/// A temporary file's name is this prefix, six random characters and the suffix.
const TEMP_PREFIX: &str = ".carom-";
const TEMP_SUFFIX: &str = ".draft";
/// A temporary file is locked just after creation, so an empty one is left alone for this long.
const LOCK_GRACE_PERIOD: Duration = Duration::from_secs(60);

/// Lets `write` fill an anonymous temporary file, and then saves that at `path`.
///
/// For slow writers: a process that is killed during `write` leaves nothing behind.
pub(crate) fn save_with<T>(
    path: &Path,
    write: impl FnOnce(&mut File) -> io::Result<T>,
) -> Result<T, Fault> {
    let try_write = || {
        if is_stream(path) {
            return write(&mut File::create(path)?);
        }
        let mut staged = tempfile::tempfile_in(parent_folder(path))?;
        let result = write(&mut staged)?;
        staged.rewind()?;
        replace(path, staged)?;
        Ok(result)
    };
    try_write().map_err(|error| cannot_write(path, &error))
}

/// Replaces the file at `path` with `bytes`. A full disk or a crash leaves the old file intact.
pub(crate) fn save(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), Fault> {
    let saved =
        if is_stream(path) { fs::write(path, bytes) } else { replace(path, bytes.as_ref()) };
    saved.map_err(|error| cannot_write(path, &error))
}

/// Whether `path` is a device or a pipe, such as `/dev/stdout`, which cannot be replaced.
pub(crate) fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

/// The folder that the file at `path` is in.
pub(crate) fn parent_folder(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Fills a temporary file beside `path`, and renames it once it is complete.
fn replace(path: &Path, mut contents: impl Read) -> io::Result<()> {
    // Writing through a symlink changes the file that it points to, and keeps the link.
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    remove_abandoned(parent_folder(&target), |name| name.ends_with(TEMP_SUFFIX));

    let mut temp_file = tempfile::Builder::new()
        .prefix(TEMP_PREFIX)
        .suffix(TEMP_SUFFIX)
        .make_in(parent_folder(&target), |temp_path| File::create_new(temp_path))?;
    // The error is harmless: where files cannot be locked, none is removed as abandoned either.
    let _ = temp_file.as_file().lock();
    io::copy(&mut contents, temp_file.as_file_mut())?;
    temp_file.as_file().sync_all()?;
    temp_file.persist(target)?;
    Ok(())
}

/// Removes the temporary files that killed processes have left in one of the game's own folders.
pub(crate) fn remove_stale_temp_files(folder: &Path) {
    // Release 0.1 gave them no suffix. In any other folder, such a name could be a user's.
    let is_legacy_name = |name: &str| name.len() == TEMP_PREFIX.len() + 6;
    remove_abandoned(folder, |name| name.ends_with(TEMP_SUFFIX) || is_legacy_name(name));
}

/// A file that can be locked is abandoned: its writer holds the lock for as long as it runs.
fn remove_abandoned(folder: &Path, is_temp_file: impl Fn(&str) -> bool) {
    let Ok(entries) = folder.read_dir() else { return };
    for entry in entries.flatten() {
        let name = entry.file_name();
        if name.to_str().is_some_and(|name| name.starts_with(TEMP_PREFIX) && is_temp_file(name))
            && let Ok(metadata) = entry.metadata()
            && metadata.is_file()
            && (metadata.len() > 0 || age(&metadata) > LOCK_GRACE_PERIOD)
            && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok())
        {
            // A file that cannot be removed does not affect the current save.
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn age(metadata: &fs::Metadata) -> Duration {
    metadata.modified().ok().and_then(|modified| modified.elapsed().ok()).unwrap_or_default()
}

/// `tempfile` adds the temporary file's name to its errors, which would mean nothing to the user.
fn cannot_write(path: &Path, error: &io::Error) -> Fault {
    let cause =
        if error.raw_os_error().is_some() { error.to_string() } else { error.kind().to_string() };
    Fault::new(path.display(), format!("cannot write it: {cause}"))
}

/// Like [`save`], but first creates the parent folder.
pub(crate) fn save_in_folder(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), Fault> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).map_err(|error| {
            Fault::new(folder.display(), format!("cannot make this folder: {error}"))
        })?;
    }
    save(path, bytes)
}

/// Checks that a file could be saved at `path`, without changing it.
pub(crate) fn check_writable(path: &Path) -> Result<(), Fault> {
    if is_stream(path) {
        return Ok(());
    }
    if path.is_dir() {
        return Err(cannot_write(path, &io::ErrorKind::IsADirectory.into()));
    }
    tempfile::tempfile_in(parent_folder(path)).map_err(|error| cannot_write(path, &error))?;
    Ok(())
}
