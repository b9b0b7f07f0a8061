//! Tunings written out as commented TOML that reads back the same.

use std::fmt;

use super::{Key, Overrides, Tuning};
use crate::data::level::FORMAT;

impl fmt::Display for Overrides {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "format = {FORMAT}")?;
        let mut group = "";
        let in_order = Key::all().filter_map(|key| self.iter().find(|(set, _)| *set == key));
        for (key, value) in in_order {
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
