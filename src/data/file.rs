//! Writing files whole or not at all.

use std::{
    fs::File,
    io::{self, Write},
    path::Path,
};

use super::Fault;

/// Lets `write` fill a file beside `path`, and puts it in place only once it is complete.
///
/// A full disk or a kill leaves whatever was at `path` before.
pub fn write_whole<T>(
    path: &Path,
    write: impl FnOnce(&mut File) -> io::Result<T>,
) -> Result<T, Fault> {
    let attempt = || {
        // Writing through a link changes the file that it points to, and keeps the link.
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        // A device or a pipe, such as `/dev/stdout`, cannot be replaced.
        if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return write(&mut File::create(path)?);
        }
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
        let mut draft = tempfile::Builder::new()
            .prefix(".carom-")
            .make_in(folder.unwrap_or(Path::new(".")), |draft| File::create_new(draft))?;
        let result = write(draft.as_file_mut())?;
        draft.as_file().sync_all()?;
        draft.persist(target)?;
        Ok(result)
    };
    attempt().map_err(|error: io::Error| {
        let cause = if error.raw_os_error().is_some() {
            error.to_string()
        } else {
            error.kind().to_string()
        };
        Fault::new(path.display(), format!("cannot write it: {cause}"))
    })
}

/// Replaces the file at `path` with `bytes`, whole or not at all.
pub fn save(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), Fault> {
    write_whole(path, |file| file.write_all(bytes.as_ref()))
}

/// The same, first making the folder that it goes in.
pub fn save_in_folder(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), Fault> {
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder).map_err(|error| {
            Fault::new(folder.display(), format!("cannot make this folder: {error}"))
        })?;
    }
    save(path, bytes)
}

/// Finds out now whether a file could be saved at `path` later.
pub fn check_writable(path: &Path) -> Result<(), Fault> {
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let trial = if path.is_dir() {
        Err(io::ErrorKind::IsADirectory.into())
    } else {
        tempfile::tempfile_in(folder)
    };
    trial
        .map(drop)
        .map_err(|error| Fault::new(path.display(), format!("cannot write it: {}", error.kind())))
}
