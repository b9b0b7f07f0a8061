//! Builds the contents of each menu page. The title, join and pause pages are here.

mod levels;
mod replays;
mod result;
mod settings;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Choice, Item, Menu, PageContent, Setting, Stat, choice::Preset};
use crate::{
    Level,
    client::{
        bindings::Device,
        common::Screen,
        input::{Controllers, Party},
        profile::{Records, ReplayStore, RoundRank, Settings},
        source::{Driver, RoundSource, ViewState},
    },
    data::{catalogue::LEVELS, level::MAX_PLAYERS},
    modes::Collection,
};

/// One page of the menus.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Page {
    /// The main menu.
    Title,
    /// Level select.
    Levels(Collection),
    /// Where each device takes a seat.
    Join,
    Replays,
    /// Over a paused round or replay.
    Pause,
    /// Over a finished round.
    Result,
    /// The list of settings pages.
    Settings,
    /// Window and graphics settings.
    Picture,
    /// Volumes, shake and flashes.
    Feel,
    Sticks,
    /// The bindings of the pad, or of keyboard and mouse.
    Bindings {
        pad: bool,
    },
}

/// Everything that pages are built from.
#[derive(SystemParam)]
pub(crate) struct MenuContext<'w, 's> {
    source: Res<'w, RoundSource>,
    view: Res<'w, ViewState>,
    rank: Res<'w, RoundRank>,
    preset: Res<'w, Preset>,
    party: Res<'w, Party>,
    settings: Res<'w, Settings>,
    records: Res<'w, Records>,
    replay_store: Res<'w, ReplayStore>,
    controllers: Controllers<'w, 's>,
}

pub(crate) fn rebuild(
    mut menu: ResMut<Menu>,
    next_screen: Res<NextState<Screen>>,
    context: MenuContext,
) {
    // A page that is about to close may describe a round that has already been replaced.
    let is_closing = !matches!(*next_screen, NextState::Unchanged);
    if is_closing || !std::mem::take(&mut menu.needs_rebuild) {
        return;
    }
    menu.content = match menu.page() {
        None => PageContent::default(),
        Some(Page::Title) => context.title(),
        Some(Page::Levels(collection)) => context.levels(collection),
        Some(Page::Join) => context.join(),
        Some(Page::Replays) => context.replays(),
        Some(Page::Pause) => context.pause(),
        Some(Page::Result) => context.result(),
        Some(Page::Settings) => context.settings(),
        Some(Page::Picture) => context.picture(),
        Some(Page::Feel) => context.feel(),
        Some(Page::Sticks) => context.sticks(),
        Some(Page::Bindings { pad }) => {
            context.bindings(pad, menu.rebinding.as_ref().map(|rebinding| rebinding.action))
        }
    };
}

fn item(label: &str, choice: Choice) -> Item {
    Item { label: label.into(), detail: String::new(), help: String::new(), choice, tile: None }
}

fn link(label: &str, page: Page) -> Item {
    item(label, Choice::Open(page))
}

/// A page of `items`, followed by "Back".
fn list_page(heading: &str, mut items: Vec<Item>) -> PageContent {
    items.push(item("Back", Choice::Back));
    PageContent { heading: heading.into(), items, ..default() }
}

impl MenuContext<'_, '_> {
    fn setting_item(&self, label: &str, setting: Setting) -> Item {
        Item {
            detail: setting.value(&self.settings, &self.preset, &self.party),
            ..item(label, Choice::Adjust(setting, 1))
        }
    }

    fn title(&self) -> PageContent {
        let mut items = Vec::new();
        let next = self.records.next.as_ref().and_then(|id| Level::parse(LEVELS.get(id)?).ok());
        if let Some(level) = next {
            items.push(Item {
                detail: level.name,
                ..item("Continue", Choice::Play(level.source.name))
                    .with_help("Play on from where you left off.")
            });
        }

        let mut collections = vec![Collection::Arena, Collection::Ball, Collection::Arcade];
        let has_own_levels = LEVELS.names().len() > LEVELS.ids().len();
        if has_own_levels {
            collections.push(Collection::Own);
        }
        for collection in collections {
            items.push(
                link(collection.title(), Page::Levels(collection))
                    .with_help(collection.description()),
            );
        }

        items.extend([
            link("Multiplayer", Page::Join)
                .with_help("Up to four on one screen, together or against each other."),
            item("Test Range", Choice::Play("sandbox".into()))
                .with_help("Change the physics, and try it out at once."),
            item("Showroom", Choice::Play("showroom".into()))
                .with_help("The Test Range, with one of every machine."),
            link("Replays", Page::Replays)
                .with_help("Watch a round again, or take it over halfway."),
            link("Settings", Page::Settings).with_help("Picture, sound and controls."),
            item("Quit", Choice::Quit),
        ]);
        PageContent {
            heading: "CAROM".into(),
            note: "Everything bounces.".into(),
            items,
            ..default()
        }
    }

    fn device_name(&self, device: Device) -> String {
        match self.controllers.iter().find(|controller| controller.device == device) {
            Some(controller) if device != Device::Keyboard => format!("Pad {}", controller.number),
            _ => "Keyboard".into(),
        }
    }

    fn join(&self) -> PageContent {
        let seat = |index: usize| {
            let device = self.party.devices.get(index);
            Stat::new(
                format!("Player {}", index + 1),
                device.map_or("(free)".into(), |&device| self.device_name(device)),
            )
        };
        let items = vec![
            link("Campaign and survival", Page::Levels(Collection::Arena)),
            link("Versus", Page::Levels(Collection::Versus)),
            self.setting_item("Sides", Setting::Teams),
        ];
        PageContent {
            note: "Press A or Enter to take a seat.\nIn versus, bots take the rest.".into(),
            stats: (0..MAX_PLAYERS).map(seat).collect(),
            ..list_page("Multiplayer", items)
        }
    }

    fn pause(&self) -> PageContent {
        let mut items = vec![item("Resume", Choice::Back)];
        if self.source.driver() == Driver::Replay {
            let mut physics = self.setting_item("With physics", Setting::Preset);
            physics.detail = self.preset.0.clone().unwrap_or("as recorded".into());
            items.extend([
                item("Take over from here", Choice::TakeOver),
                physics,
                item("Keep replay", Choice::KeepReplay),
            ]);
        } else {
            items.push(item("Retry", Choice::Retry));
        }
        items.extend([link("Settings", Page::Settings), item("Leave", Choice::Leave)]);
        PageContent {
            heading: "Paused".into(),
            note: self.source.setup().level.name.clone(),
            items,
            ..default()
        }
    }
}
