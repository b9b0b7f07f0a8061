//! The list of saved replays.

use std::time::SystemTime;

use super::{Choice, Facts, Item, Sheet, item, levels::BUILT_IN, list};
use crate::client::profile::Entry;

impl Facts<'_, '_> {
    pub(super) fn replays(&self) -> Sheet {
        let line = |Entry { shelf, path, saved }: Entry| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let minutes =
                SystemTime::now().duration_since(saved).unwrap_or_default().as_secs() / 60;
            let age = match minutes {
                0 => "just now".into(),
                1..120 => format!("{minutes} min ago"),
                120..2880 => format!("{} hours ago", minutes / 60),
                _ => format!("{} days ago", minutes / 1440),
            };
            Item {
                detail: format!("{shelf}, {age}"),
                ..item(
                    &title(name.split('.').next().unwrap_or_default()),
                    Choice::Watch(Some(path.clone())),
                )
            }
        };
        let items: Vec<_> = self.archive.entries().into_iter().map(line).collect();
        let note =
            if items.is_empty() { "Every round that you play is recorded here." } else { "" };
        Sheet { note: note.into(), ..list("Replays", items) }
    }
}

/// A record's key, such as `arena-01-hard`, with the level's name in place of its id.
fn title(key: &str) -> String {
    let named = BUILT_IN.iter().find_map(|setup| {
        let rest = key.strip_prefix(&setup.level.source.name)?;
        Some(setup.level.name.clone() + &rest.replace('-', ", "))
    });
    named.unwrap_or(key.into())
}
