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

pub static BUILT_IN: LazyLock<Vec<Setup>> =
    LazyLock::new(|| Level::built_in().map(Setup::new).collect());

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

    pub(super) fn about(self) -> &'static str {
        match self {
            Self::Arena => "Lob bouncing grenades at waves of enemy tanks.",
            Self::Ball => "Roll to the beacon before time runs out or the ball breaks.",
            Self::Arcade => "Three shooters: Invaders, Skyline and Space Box.",
            Self::Versus => "Tank against tank.",
            Self::Own => "The levels in your own folder.",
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
            items.push(
                self.dial("Enemies", Dial::Difficulty)
                    .about("How fast they react, and how well they aim."),
            );
        }
        items.push(
            self.dial("Physics", Dial::Preset)
                .about("Play under other laws. Only standard physics sets records."),
        );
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
        let detail = match level.category {
            _ if level.mode == Mode::Spacebox => "space box".into(),
            _ if level.mode.is_arcade() => level.mode.to_string(),
            Category::Campaign => name.rsplit('-').next().unwrap_or_default().into(),
            category => category.to_string(),
        };
        let figures = [
            record.ticks.map(|ticks| format!("Best time {:.2} s", Ticks(ticks).as_seconds())),
            (record.score > 0).then(|| format!("Best score {}", record.score)),
            level.medals.map(|[gold, ..]| format!("Gold at {gold} s")),
        ];
        let hint: String = level
            .hint
            .iter()
            .flat_map(|hint| hint.lines().next())
            .flat_map(str::chars)
            .take(70)
            .collect();
        let about =
            format!("{hint}\n{}", figures.into_iter().flatten().collect::<Vec<_>>().join("  ·  "));
        Item {
            detail,
            tile: Some(Tile { level: level.clone(), record }),
            ..item(&level.name, Choice::Play(name.into())).about(about.trim())
        }
    }
}
