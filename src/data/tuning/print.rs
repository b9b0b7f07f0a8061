//! Prints a tuning as commented TOML that parses back to the same values.

use std::fmt;

use super::{Key, Overrides, Tuning};
use crate::data::level::FORMAT;

impl fmt::Display for Overrides {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "format = {FORMAT}")?;
        let mut group = "";
        for key in Key::all() {
            let Some((_, value)) = self.iter().find(|&(other, _)| other == key) else { continue };
            if key.group != group {
                group = key.group;
                writeln!(f, "\n# {}\n[{group}]", key.group_help)?;
            }
            let limits = format!("{} to {} {}", key.range.start(), key.range.end(), key.unit);
            writeln!(f, "# {} ({})", key.help, limits.trim_end())?;
            writeln!(f, "{} = {value}", key.field)?;
        }
        Ok(())
    }
}

impl fmt::Display for Tuning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Key::all().map(|key| (key, key.get(self))).collect::<Overrides>().fmt(f)
    }
}
