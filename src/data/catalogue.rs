//! The built-in levels and presets, embedded in the binary, and the player's own beside them.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::{Source, suggest::unknown};
use crate::{Fault, storage};

/// A folder of built-in TOML files, each known by its file stem.
pub struct Catalogue {
    what: &'static str,
    files: Dir<'static>,
}

/// The built-in levels.
pub static LEVELS: Catalogue =
    Catalogue { what: "level", files: include_dir!("$CARGO_MANIFEST_DIR/assets/levels") };

/// The built-in tunings that can be chosen by name.
pub static PRESETS: Catalogue =
    Catalogue { what: "preset", files: include_dir!("$CARGO_MANIFEST_DIR/assets/presets") };

impl Catalogue {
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

    /// The built-in ids, and then the names of the files in the player's own folder.
    pub fn names(&'static self) -> Vec<String> {
        let mut own = Vec::new();
        for path in storage::list(&self.own_folder()) {
            if path.extension().is_some_and(|extension| extension == "toml")
                && let Some(name) = path.file_stem().and_then(|stem| stem.to_str())
                && self.own_path(name).is_ok()
            {
                own.push(name.to_owned());
            }
        }
        own.sort_unstable();
        self.ids().into_iter().map(str::to_owned).chain(own).collect()
    }

    fn own_folder(&self) -> PathBuf {
        storage::home().join(format!("{}s", self.what))
    }

    /// Where the player's own file of this name is, or would be saved.
    pub fn own_path(&self, name: &str) -> Result<PathBuf, Fault> {
        if name.is_empty()
            || name.starts_with('.')
            || name.contains(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c))
        {
            return Err(Fault::new(
                name,
                "a name cannot start with a dot, or hold any of / \\ : * ? \" < > |",
            ));
        }
        if self.get(name).is_some() {
            return Err(Fault::new(
                name,
                format!("a built-in {} has this name; choose another", self.what),
            ));
        }
        Ok(self.own_folder().join(format!("{name}.toml")))
    }

    /// The file that `name` stands for, unless it is a built-in id: itself, or else one of the player's own.
    pub fn path(&self, name: &Path) -> Option<PathBuf> {
        let typed = name.to_string_lossy();
        if self.get(&typed).is_some() {
            return None;
        }
        let is_file = storage::info(name).is_some_and(|info| info.is_file);
        match self.own_path(&typed) {
            Ok(own) if !is_file && storage::exists(&own) => Some(own),
            _ => Some(name.to_owned()),
        }
    }

    /// The text that `name` stands for: a built-in id, a path, or one of the player's own.
    pub fn find(&'static self, name: &Path) -> Result<Source, Fault> {
        let typed = name.to_string_lossy();
        if let Some(source) = self.get(&typed) {
            return Ok(source);
        }
        let path = self.path(name).unwrap_or_default();
        if !storage::exists(&path) && path.extension().is_none() && path.components().count() <= 1 {
            let message = unknown(self.what, &typed, self.names().iter().map(String::as_str));
            return Err(Fault::new(&typed, format!("no such file, and {message}")));
        }
        Source::read(&path)
    }
}
