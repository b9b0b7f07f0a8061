//! Finds levels and presets by name: those embedded in the binary, and the player's own files.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::{Source, suggest::unknown_name_message};
use crate::{Fault, storage};

/// A folder of built-in TOML files, each identified by its file stem.
pub struct Catalogue {
    /// What one file is called in messages. Its plural names the player's folder.
    noun: &'static str,
    files: Dir<'static>,
}

/// The built-in levels.
pub static LEVELS: Catalogue =
    Catalogue { noun: "level", files: include_dir!("$CARGO_MANIFEST_DIR/assets/levels") };

/// The built-in tunings that can be chosen by name.
pub static PRESETS: Catalogue =
    Catalogue { noun: "preset", files: include_dir!("$CARGO_MANIFEST_DIR/assets/presets") };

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
        let mut user_names = Vec::new();
        for path in storage::list(&self.user_folder()) {
            if path.extension().is_some_and(|extension| extension == "toml")
                && let Some(name) = path.file_stem().and_then(|stem| stem.to_str())
                && self.own_path(name).is_ok()
            {
                user_names.push(name.to_owned());
            }
        }
        user_names.sort_unstable();
        self.ids().into_iter().map(str::to_owned).chain(user_names).collect()
    }

    fn user_folder(&self) -> PathBuf {
        storage::home().join(format!("{}s", self.noun))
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
                format!("a built-in {} has this name; choose another", self.noun),
            ));
        }
        Ok(self.user_folder().join(format!("{name}.toml")))
    }

    /// Resolves `name` as a path, or else as one of the player's files. `None` for a built-in id.
    pub fn path(&self, name: &Path) -> Option<PathBuf> {
        let text = name.to_string_lossy();
        if self.get(&text).is_some() {
            return None;
        }
        let is_file = storage::info(name).is_some_and(|info| info.is_file);
        match self.own_path(&text) {
            Ok(user_path) if !is_file && storage::exists(&user_path) => Some(user_path),
            _ => Some(name.to_owned()),
        }
    }

    /// Loads `name`, which is a built-in id, a path, or the name of one of the player's files.
    pub fn find(&'static self, name: &Path) -> Result<Source, Fault> {
        let text = name.to_string_lossy();
        if let Some(source) = self.get(&text) {
            return Ok(source);
        }
        let path = self.path(name).unwrap_or_default();
        let looks_like_id = path.extension().is_none() && path.components().count() <= 1;
        if looks_like_id && !storage::exists(&path) {
            let message =
                unknown_name_message(self.noun, &text, self.names().iter().map(String::as_str));
            return Err(Fault::new(&text, format!("no such file, and {message}")));
        }
        Source::read(&path)
    }
}
