//! Loads and saves the player's TOML files: versioned, written atomically, and repaired if damaged.

use std::{
    io::{ErrorKind, Write, stderr},
    path::{Path, PathBuf},
};

use serde::{Serialize, de::DeserializeOwned};

use super::lenient_read::{LenientRead, read_leniently};
use crate::{Fault, data::MAX_FILE_BYTES, storage};

/// The most problems that one notice names.
const MAX_LISTED_PROBLEMS: usize = 8;

/// Something that is kept in a TOML file of its own. Every field has a default.
pub(crate) trait Document: Default + Serialize + DeserializeOwned {
    /// The file's name.
    const FILE: &str;
    /// The newest version of its format.
    const FORMAT: u32;

    /// Clamps values to their ranges, since the player may have edited the file.
    fn clamp_to_ranges(&mut self) {}
}

/// All that can be read of the document in `home`, and what was wrong with the rest.
pub(crate) fn load<T: Document>(home: &Path) -> (T, Option<Fault>) {
    // Without the lock, another copy's fresh save could be replaced by the repair of an older file.
    let _lock = storage::exists(&home.join(T::FILE)).then(|| storage::lock(home));
    match read::<T>(home) {
        Ok(stored) => {
            let warning = stored.repair(home).unwrap_or_else(Some);
            (stored.document, warning)
        }
        Err(fault) => (T::default(), Some(fault)),
    }
}

/// All that can be read of the document in `home`. The file is never touched.
pub(crate) fn peek<T: Document>(home: &Path) -> T {
    read(home).map(|stored| stored.document).unwrap_or_default()
}

/// Makes `change` to the document as it is on disk now, so that two copies of the game lose nothing
/// of each other's. Returns a warning if the file was damaged.
pub(crate) fn update<T: Document>(
    home: &Path,
    change: impl FnOnce(&mut T),
) -> Result<Option<Fault>, Fault> {
    let _lock = storage::lock(home)?;
    let mut stored = read::<T>(home)?;
    let warning = stored.repair(home)?;
    change(&mut stored.document);
    write(home, &stored.document)?;
    Ok(warning)
}

/// The first free name under which to keep a damaged file.
pub(super) fn backup_path(path: &Path) -> PathBuf {
    let mut names = (1..).map(|number| path.with_added_extension(format!("damaged-{number}")));
    names.find(|name| !storage::exists(name)).expect("the numbers never run out")
}

fn write<T: Document>(home: &Path, document: &T) -> Result<(), Fault> {
    let text = toml::to_string(document).expect("documents are plain data");
    storage::save(&home.join(T::FILE), format!("format = {}\n{text}", T::FORMAT))
}

/// A document as it was read from its file.
#[derive(Default)]
struct Stored<T> {
    document: T,
    problems: Vec<String>,
    bytes: Vec<u8>,
}

/// An error means that the file must be left as it is.
fn read<T: Document>(home: &Path) -> Result<Stored<T>, Fault> {
    let path = home.join(T::FILE);
    let untouched = |why: String| {
        Fault::new(
            path.display(),
            format!("{why}, so it is left untouched and changes are not saved"),
        )
    };
    let bytes = match storage::read(&path, MAX_FILE_BYTES) {
        Ok(bytes) if bytes.len() as u64 > MAX_FILE_BYTES => {
            return Err(untouched(format!("it is over the limit of {} MiB", MAX_FILE_BYTES >> 20)));
        }
        Ok(bytes) => bytes,
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Stored::default()),
        Err(error) => return Err(untouched(format!("it cannot be read ({error})"))),
    };

    let text = String::from_utf8_lossy(&bytes);
    let LenientRead { document, format, mut problems } = read_leniently(&text);
    if let Some(format) = format
        && format > T::FORMAT.into()
    {
        return Err(untouched(format!("a newer Carom wrote it (format {format})")));
    }
    if text.as_bytes() != bytes {
        problems.insert(0, "it is not UTF-8 text".into());
    }
    Ok(Stored { document, problems, bytes })
}

impl<T: Document> Stored<T> {
    /// If the file had problems, backs it up, saves what could be read, and returns a warning.
    fn repair(&self, home: &Path) -> Result<Option<Fault>, Fault> {
        if self.problems.is_empty() {
            return Ok(None);
        }

        let mut listed = self.problems[..self.problems.len().min(MAX_LISTED_PROBLEMS)].join("; ");
        if self.problems.len() > MAX_LISTED_PROBLEMS {
            let rest = &self.problems[MAX_LISTED_PROBLEMS..];
            listed += &format!("; and {} more, listed on standard error", rest.len());
            for problem in rest {
                let _ = writeln!(stderr(), "{}: {problem}", T::FILE);
            }
        }

        let backup = backup_path(&home.join(T::FILE));
        storage::save(&backup, &self.bytes).and_then(|()| write(home, &self.document)).map_err(
            |fault| Fault::new(T::FILE, format!("{listed}. It was not repaired. {fault}")),
        )?;
        let warning = format!(
            "{listed}. The rest is kept, and the file as it was has been set aside as {}",
            backup.display()
        );
        Ok(Some(Fault::new(T::FILE, warning)))
    }
}
