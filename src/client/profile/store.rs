//! Readable, versioned files that are replaced whole or not at all.

use std::{
    fs::{self, File},
    io::ErrorKind,
    path::Path,
};

use serde::{Serialize, de::DeserializeOwned};

use crate::{Fault, data::file};

/// Something that is kept in a TOML file of its own.
pub trait Document: Default + Serialize + DeserializeOwned {
    /// The file's name.
    const FILE: &str;
    /// The newest version of its format.
    const FORMAT: i64;

    /// Brings values that a hand has edited back within their ranges.
    fn tidy(&mut self) {}
}

/// The document in `home`, or the default and the reason why not.
pub fn load<T: Document>(home: &Path) -> (T, Option<Fault>) {
    // Without the lock, another copy's fresh save could be set aside in place of a damaged file.
    let _lock = home.join(T::FILE).exists().then(|| lock(home));
    read(home).unwrap_or_else(|fault| (T::default(), Some(fault)))
}

/// The document in `home` if it reads well, or else the default. The file is never touched.
pub fn peek<T: Document>(home: &Path) -> T {
    let parsed = fs::read(home.join(T::FILE)).ok().and_then(|bytes| parse(&bytes).ok());
    parsed.and_then(|(format, table)| format.and(table.try_into().ok())).unwrap_or_default()
}

/// Makes `change` to the document as it is on disk now, so that two copies of the game lose nothing
/// of each other's. Returns news of a damaged file.
pub fn update<T: Document>(
    home: &Path,
    change: impl FnOnce(&mut T),
) -> Result<Option<Fault>, Fault> {
    let _lock = lock(home)?;
    let (mut document, news) = read::<T>(home)?;
    change(&mut document);
    let text = toml::to_string(&document).expect("documents are plain data");
    file::save(&home.join(T::FILE), format!("format = {}\n{text}", T::FORMAT))?;
    Ok(news)
}

/// Held until it is dropped, or the process ends.
fn lock(home: &Path) -> Result<File, Fault> {
    let file = fs::create_dir_all(home).and_then(|()| File::create(home.join(".lock")));
    file.and_then(|file| file.lock().map(|()| file))
        .map_err(|error| Fault::new(home.display(), format!("cannot save here: {error}")))
}

/// A file's `format`, and the rest of it.
fn parse(bytes: &[u8]) -> Result<(Option<toml::Value>, toml::Table), toml::de::Error> {
    toml::from_slice(bytes).map(|mut table: toml::Table| (table.remove("format"), table))
}

/// An error means that the file must be left as it is.
fn read<T: Document>(home: &Path) -> Result<(T, Option<Fault>), Fault> {
    let path = home.join(T::FILE);
    let fault = |message: String| Fault::new(path.display(), message);
    let bytes = match fs::read(&path) {
        Ok(bytes) => bytes,
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok((T::default(), None)),
        Err(error) => return Err(fault(format!("cannot read it: {error}"))),
    };
    let parsed =
        parse(&bytes).map(|(format, table)| (format.and_then(|format| format.as_integer()), table));
    let cause = match parsed {
        Ok((Some(newer), _)) if newer > T::FORMAT => {
            return Err(fault(format!(
                "a newer Carom wrote it (format {newer}), so it is left untouched and changes are not saved"
            )));
        }
        Ok((Some(_), table)) => match table.try_into::<T>() {
            Ok(mut document) => {
                document.tidy();
                return Ok((document, None));
            }
            Err(error) => error.to_string(),
        },
        Ok((None, _)) => "it has no `format`".into(),
        Err(error) => error.message().into(),
    };
    let aside = (1..)
        .map(|number| home.join(format!("{}.damaged-{number}", T::FILE)))
        .find(|aside| !aside.exists())
        .unwrap_or_default();
    fs::rename(&path, &aside)
        .map_err(|error| fault(format!("it is damaged, and cannot be set aside: {error}")))?;
    Ok((
        T::default(),
        Some(fault(format!(
            "it is damaged ({}), and has been set aside as {}",
            cause.trim().replace('\n', " "),
            aside.display()
        ))),
    ))
}
