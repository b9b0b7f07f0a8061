//! The built-in levels and presets, embedded in the binary, and the player's own beside them.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::{Fault, Source, home, suggest::unknown};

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

    /// The built-in id that follows this one in its series, as `ball-02` follows `ball-01`.
    pub fn after(&'static self, id: &str) -> Option<&'static str> {
        let (series, _) = id.rsplit_once('-')?;
        let next = self.ids().into_iter().skip_while(|other| *other != id).nth(1)?;
        Some(next).filter(|next| next.rsplit_once('-').is_some_and(|(own, _)| own == series))
    }

    /// The built-in file with this id.
    pub fn get(&self, id: &str) -> Option<Source> {
        let file = self.files.get_file(format!("{id}.toml"))?;
        Some(Source::new(id, file.contents_utf8()?))
    }

    /// The built-in ids, and then the names of the files in the player's own folder.
    pub fn names(&'static self) -> Vec<String> {
        let files =
            self.own_folder().read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let toml =
            files.filter(|path| path.extension().is_some_and(|extension| extension == "toml"));
        let mut own: Vec<_> = toml
            .filter_map(|path| Some(path.file_stem()?.to_str()?.to_owned()))
            .filter(|name| self.own_path(name).is_ok())
            .collect();
        own.sort_unstable();
        self.ids().into_iter().map(str::to_owned).chain(own).collect()
    }

    fn own_folder(&self) -> PathBuf {
        home::folder().join(format!("{}s", self.what))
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
        let own = || self.own_path(&typed).ok().filter(|own| own.exists() && !name.is_file());
        self.get(&typed).is_none().then(|| own().unwrap_or(name.to_owned()))
    }

    /// The text that `name` stands for: a built-in id, a path, or one of the player's own.
    pub fn find(&'static self, name: &Path) -> Result<Source, Fault> {
        let typed = name.to_string_lossy();
        if let Some(source) = self.get(&typed) {
            return Ok(source);
        }
        let path = self.path(name).unwrap_or_default();
        if !path.exists() && path.extension().is_none() && path.components().count() <= 1 {
            let message = unknown(self.what, &typed, self.names().iter().map(String::as_str));
            return Err(Fault::new(&typed, format!("no such file, and {message}")));
        }
        Source::read(&path)
    }
}
