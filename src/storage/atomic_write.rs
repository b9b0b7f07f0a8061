//! Writing files whole or not at all.

use std::{
    fs::{self, File},
    io::{self, Read, Seek},
    path::Path,
    time::Duration,
};

use super::Fault;

/// A draft is named with these round six random characters.
const DRAFT_PREFIX: &str = ".carom-";
const DRAFT_SUFFIX: &str = ".draft";
/// A draft is locked a moment after it is made, so an empty one is left alone for this long.
const LOCKING_TIME: Duration = Duration::from_secs(60);

/// Lets `write` fill a nameless file, however long that takes, and then saves it at `path`.
pub(crate) fn write_whole<T>(
    path: &Path,
    write: impl FnOnce(&mut File) -> io::Result<T>,
) -> Result<T, Fault> {
    let attempt = || {
        if is_stream(path) {
            return write(&mut File::create(path)?);
        }
        let mut spool = tempfile::tempfile_in(folder_of(path))?;
        let result = write(&mut spool)?;
        spool.rewind()?;
        replace(path, spool)?;
        Ok(result)
    };
    attempt().map_err(|error| cannot_write(path, &error))
}

/// Replaces the file at `path` with `bytes`. A full disk or a kill leaves whatever was there before.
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
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Fills a draft beside `path`, and renames it once it is complete.
fn replace(path: &Path, mut contents: impl Read) -> io::Result<()> {
    // Writing through a link changes the file that it points to, and keeps the link.
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    remove_abandoned(folder_of(&target), |name| name.ends_with(DRAFT_SUFFIX));
    let mut draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .suffix(DRAFT_SUFFIX)
        .make_in(folder_of(&target), |draft| File::create_new(draft))?;
    // Where files cannot be locked, no draft is ever taken for abandoned either.
    let _ = draft.as_file().lock();
    io::copy(&mut contents, draft.as_file_mut())?;
    draft.as_file().sync_all()?;
    draft.persist(target)?;
    Ok(())
}

/// Removes the drafts that killed processes have left in a folder of the game's own.
pub(crate) fn remove_drafts(folder: &Path) {
    // Release 0.1 gave drafts no suffix. Elsewhere, such a name could be a user's.
    let is_bare = |name: &str| name.len() == DRAFT_PREFIX.len() + 6;
    remove_abandoned(folder, |name| name.ends_with(DRAFT_SUFFIX) || is_bare(name));
}

/// A draft whose writer is alive is locked, and the system unlocks it when that process ends.
fn remove_abandoned(folder: &Path, is_draft: impl Fn(&str) -> bool) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let name = entry.file_name();
        if name.to_str().is_some_and(|name| name.starts_with(DRAFT_PREFIX) && is_draft(name))
            && let Ok(metadata) = entry.metadata()
            && metadata.is_file()
            && (metadata.len() > 0 || age(&metadata) > LOCKING_TIME)
            && File::open(entry.path()).is_ok_and(|draft| draft.try_lock().is_ok())
        {
            // One that cannot be removed does no harm to the save in hand.
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn age(metadata: &fs::Metadata) -> Duration {
    metadata.modified().ok().and_then(|modified| modified.elapsed().ok()).unwrap_or_default()
}

/// `tempfile` adds the draft's name to its errors, which would mean nothing to the user.
fn cannot_write(path: &Path, error: &io::Error) -> Fault {
    let cause =
        if error.raw_os_error().is_some() { error.to_string() } else { error.kind().to_string() };
    Fault::new(path.display(), format!("cannot write it: {cause}"))
}

/// Like [`save`], first making the folder that it goes in.
pub(crate) fn save_in_folder(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), Fault> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).map_err(|error| {
            Fault::new(folder.display(), format!("cannot make this folder: {error}"))
        })?;
    }
    save(path, bytes)
}

/// Finds out now whether a file could be saved at `path` later.
pub(crate) fn check_writable(path: &Path) -> Result<(), Fault> {
    if is_stream(path) {
        return Ok(());
    }
    let trial = if path.is_dir() {
        Err(io::ErrorKind::IsADirectory.into())
    } else {
        tempfile::tempfile_in(folder_of(path))
    };
    trial.map(drop).map_err(|error| cannot_write(path, &error))
}
