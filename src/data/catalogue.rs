//! The built-in levels and presets, embedded in the binary.

use std::path::Path;

use include_dir::{Dir, include_dir};

use super::{Fault, Source, fault::unknown};

/// A folder of built-in TOML files, each known by its file stem.
pub struct Shelf {
    what: &'static str,
    files: Dir<'static>,
}

/// The built-in levels.
pub static LEVELS: Shelf =
    Shelf { what: "level", files: include_dir!("$CARGO_MANIFEST_DIR/assets/levels") };

/// The built-in tunings that can be chosen by name.
pub static PRESETS: Shelf =
    Shelf { what: "preset", files: include_dir!("$CARGO_MANIFEST_DIR/assets/presets") };

impl Shelf {
    /// Every id, in alphabetical order.
    pub fn ids(&'static self) -> Vec<&'static str> {
        let stems = self.files.files().filter_map(|file| file.path().file_stem()?.to_str());
        let mut ids: Vec<_> = stems.collect();
        ids.sort_unstable();
        ids
    }

    /// The built-in file with this id.
    pub fn get(&self, id: &str) -> Option<Source> {
        let file = self.files.get_file(format!("{id}.toml"))?;
        Some(Source::new(id, file.contents_utf8()?))
    }

    /// The built-in file that `name` is the id of, or else the file at that path.
    pub fn find(&'static self, name: &Path) -> Result<Source, Fault> {
        let typed = name.to_string_lossy();
        if let Some(source) = self.get(&typed) {
            return Ok(source);
        }
        let bare_word = name.extension().is_none() && name.components().count() == 1;
        if bare_word && !name.exists() {
            let message = unknown(self.what, &typed, self.ids());
            return Err(Fault::new(&typed, format!("no such file, and {message}")));
        }
        Source::read(name)
    }
}
