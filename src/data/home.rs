//! Where the player's own files are kept.

use std::{env, path::PathBuf};

use directories::ProjectDirs;

/// The file of settings in that folder.
pub const SETTINGS: &str = "settings.toml";
/// The file of records in that folder.
pub const RECORDS: &str = "records.toml";

/// The folder for the player's files: `CAROM_HOME` if that is set, or the platform's usual one.
pub fn folder() -> PathBuf {
    let chosen = env::var_os("CAROM_HOME").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    let usual = || Some(ProjectDirs::from("", "", "Carom")?.data_dir().to_owned());
    chosen.or_else(usual).unwrap_or_else(|| "carom-home".into())
}
