//! Level select.

use std::sync::LazyLock;

use super::{Choice, Item, MenuContext, PageContent, Setting, item, list_page};
use crate::{
    Level, Setup, Ticks,
    client::menu::Tile,
    data::{catalogue::LEVELS, level::Category},
    modes::{self, Collection},
};

const MAX_HINT_CHARS: usize = 70;

pub(crate) static BUILT_IN: LazyLock<Vec<Setup>> =
    LazyLock::new(|| Level::built_in().map(Setup::new).collect());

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

    pub(super) fn description(self) -> &'static str {
        match self {
            Self::Arena => "Lob bouncing grenades at waves of enemy tanks.",
            Self::Ball => "Roll to the beacon before time runs out or the ball breaks.",
            Self::Arcade => "Three shooters: Invaders, Skyline and Space Box.",
            Self::Versus => "Tank against tank.",
            Self::Own => "The levels in your own folder.",
        }
    }
}

impl MenuContext<'_, '_> {
    pub(super) fn levels(&self, collection: Collection) -> PageContent {
        let mut items = if collection == Collection::Own {
            self.own_levels()
        } else {
            self.built_in_levels(collection)
        };
        let first_unwon = items
            .iter()
            .position(|item| item.tile.as_ref().is_some_and(|tile| tile.record.ticks.is_none()));

        if collection != Collection::Versus {
            items.push(
                self.setting_item("Enemies", Setting::Difficulty)
                    .with_help("How fast they react, and how well they aim."),
            );
        }
        items.push(
            self.setting_item("Physics", Setting::Preset)
                .with_help("Play under other laws. Only standard physics sets records."),
        );

        let columns =
            if matches!(collection, Collection::Arcade | Collection::Versus) { 4 } else { 5 };
        PageContent {
            columns,
            initial_focus: first_unwon.unwrap_or(0),
            ..list_page(collection.title(), items)
        }
    }

    fn built_in_levels(&self, collection: Collection) -> Vec<Item> {
        let mut setups: Vec<_> = BUILT_IN.iter().collect();
        setups.retain(|setup| modes::info(&setup.level).collection == Some(collection));
        setups.sort_by_key(|setup| (modes::info(&setup.level).label, setup.level.order));
        setups.into_iter().map(|setup| self.level_item(&setup.level.source.name, setup)).collect()
    }

    /// Those with an `order` come first, then the rest by name, and then any that have a fault.
    fn own_levels(&self) -> Vec<Item> {
        let mut levels = Vec::new();
        let mut faulty = Vec::new();
        for name in LEVELS.names().into_iter().skip(LEVELS.ids().len()) {
            match Level::find(&name) {
                Ok(level) => levels.push((name, Setup::new(level))),
                // Choosing it shows the fault.
                Err(_) => faulty.push(Item {
                    detail: "has a fault".into(),
                    ..item(&name, Choice::Play(name.clone()))
                }),
            }
        }
        levels.sort_by_key(|(_, setup)| setup.level.order.unwrap_or(u32::MAX));
        levels.iter().map(|(name, setup)| self.level_item(name, setup)).chain(faulty).collect()
    }

    fn level_item(&self, name: &str, setup: &Setup) -> Item {
        let record = self.records.of(&Setup {
            players: self.party.devices.len().max(1),
            difficulty: self.settings.difficulty,
            ..setup.clone()
        });
        let level = &setup.level;
        let detail = match (modes::info(level).label, level.category, level.order) {
            (Some(label), ..) => label.into(),
            (None, Category::Campaign, Some(order)) => format!("{order:02}"),
            (None, category, _) => category.to_string(),
        };

        let stats = [
            record.ticks.map(|ticks| format!("Best time {:.2} s", Ticks(ticks).as_seconds())),
            (record.score > 0).then(|| format!("Best score {}", record.score)),
            level.medals.map(|[gold, ..]| format!("Gold at {gold} s")),
        ];
        let hint: String = level
            .hint
            .iter()
            .flat_map(|hint| hint.lines().next())
            .flat_map(str::chars)
            .take(MAX_HINT_CHARS)
            .collect();
        let help =
            format!("{hint}\n{}", stats.into_iter().flatten().collect::<Vec<_>>().join("  ·  "));

        Item {
            detail,
            tile: Some(Tile { level: level.clone(), record }),
            ..item(&level.name, Choice::Play(name.into())).with_help(help.trim())
        }
    }
}
