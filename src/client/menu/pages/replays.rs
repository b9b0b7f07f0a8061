//! The menu page that lists saved replays.

use std::time::SystemTime;

use super::{Choice, Item, MenuContext, PageContent, item, levels::BUILT_IN, list_page};
use crate::client::profile::SavedReplay;

impl MenuContext<'_, '_> {
    pub(super) fn replays(&self) -> PageContent {
        let items: Vec<_> = self.replay_store.entries().into_iter().map(replay_item).collect();
        let note =
            if items.is_empty() { "Every round that you play is recorded here." } else { "" };
        PageContent { note: note.into(), ..list_page("Replays", items) }
    }
}

fn replay_item(SavedReplay { folder, path, saved }: SavedReplay) -> Item {
    let file_name = path.file_name().unwrap_or_default().to_string_lossy();
    let label = title(file_name.split('.').next().unwrap_or_default());
    let minutes = SystemTime::now().duration_since(saved).unwrap_or_default().as_secs() / 60;
    let age = match minutes {
        0 => "just now".into(),
        1..120 => format!("{minutes} min ago"),
        120..2880 => format!("{} hours ago", minutes / 60),
        _ => format!("{} days ago", minutes / 1440),
    };
    Item { detail: format!("{folder}, {age}"), ..item(&label, Choice::Watch(Some(path))) }
}

/// A record's key, such as `arena-01-hard`, with the level's name in place of its id.
fn title(key: &str) -> String {
    let named = BUILT_IN.iter().find_map(|setup| {
        let rest = key.strip_prefix(&setup.level.source.name)?;
        Some(setup.level.name.clone() + &rest.replace('-', ", "))
    });
    named.unwrap_or(key.into())
}
