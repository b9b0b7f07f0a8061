//! Level select.

use std::sync::LazyLock;

use super::{Choice, Dial, Facts, Item, Sheet, item, list};
use crate::{
    Level, Setup, Ticks,
    client::menu::Tile,
    data::{
        catalogue::LEVELS,
        level::{Category, Mode},
    },
};

/// Levels that are shown together.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Collection {
    /// The arena's campaign and survival.
    Arena,
    /// The races.
    Ball,
    /// The three arcade modes.
    Arcade,
    /// The versus arenas.
    Versus,
    /// Those in the player's own folder.
    Own,
}

impl Collection {
    pub(super) fn title(self) -> &'static str {
        match self {
            Self::Arena => "Tank Arena",
            Self::Ball => "Ball Race",
            Self::Arcade => "Arcade",
            Self::Versus => "Versus",
            Self::Own => "Your Levels",
        }
    }

    fn holds(self, level: &Level) -> bool {
        match (level.mode, level.category) {
            (_, Category::Versus) => self == Self::Versus,
            (Mode::Arena, _) => self == Self::Arena,
            (Mode::Ball, _) => self == Self::Ball,
            (mode, _) => self == Self::Arcade && mode.is_arcade(),
        }
    }
}

impl Facts<'_, '_> {
    pub(super) fn levels(&self, collection: Collection) -> Sheet {
        static BUILT_IN: LazyLock<Vec<Setup>> =
            LazyLock::new(|| Level::built_in().map(Setup::new).collect());
        let mut items: Vec<_> = BUILT_IN
            .iter()
            .filter(|setup| collection.holds(&setup.level))
            .map(|setup| self.tile(&setup.level.source.name, setup))
            .collect();
        if collection == Collection::Own {
            // Choosing a level that has a fault shows the fault.
            let own = |name: String| match Level::find(&name) {
                Ok(level) => self.tile(&name, &Setup::new(level)),
                Err(_) => {
                    Item { detail: "has a fault".into(), ..item(&name, Choice::Play(name.clone())) }
                }
            };
            items.extend(LEVELS.names().into_iter().skip(LEVELS.ids().len()).map(own));
        }
        let unwon = items
            .iter()
            .position(|item| item.tile.as_ref().is_some_and(|tile| tile.record.ticks.is_none()));
        if collection != Collection::Versus {
            items.push(self.dial("Enemies", Dial::Difficulty));
        }
        items.push(self.dial("Physics", Dial::Preset));
        let columns =
            if matches!(collection, Collection::Arcade | Collection::Versus) { 4 } else { 5 };
        Sheet { columns, first: unwon.unwrap_or(0), ..list(collection.title(), items) }
    }

    fn tile(&self, name: &str, setup: &Setup) -> Item {
        let record = self.records.of(&Setup {
            players: self.party.devices.len().max(1),
            difficulty: self.settings.difficulty,
            ..setup.clone()
        });
        let level = &setup.level;
        let detail = match (record.ticks, record.score) {
            (Some(ticks), score) => format!("{:.1} s · {score}", Ticks(ticks).as_seconds()),
            (None, 0) if level.mode.is_arcade() => level.mode.to_string(),
            (None, 0) if level.category == Category::Campaign => {
                name.rsplit('-').next().unwrap_or_default().into()
            }
            (None, 0) => level.category.to_string(),
            (None, score) => score.to_string(),
        };
        Item {
            detail,
            tile: Some(Tile { level: level.clone(), record }),
            ..item(&level.name, Choice::Play(name.into()))
        }
    }
}
