//! The contents of each page.

mod levels;
mod replays;
mod result;
mod settings;

use crate::{
    client::{
        profile::RoundRank,
        source::{RoundSource, ViewState},
    },
    modes::Collection,
};
use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Choice, Item, Menu, PageContent, Setting, choice::Preset};
use crate::{
    Level,
    client::{
        bindings::Device,
        input::{Controllers, Party},
        profile::{Records, ReplayStore, Settings},
        source::Driver,
    },
    data::{catalogue::LEVELS, level::MAX_PLAYERS},
};

/// One page of the menus.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Page {
    /// The first.
    Title,
    /// Levels to choose from.
    Levels(Collection),
    /// Where each device takes a seat.
    Join,
    /// The saved replays.
    Replays,
    /// Over a paused round or replay.
    Pause,
    /// Over a finished round.
    Result,
    /// The kinds of setting.
    Settings,
    /// The window and the picture.
    Picture,
    /// Volumes, shake and flashes.
    Feel,
    /// Sticks and aim.
    Sticks,
    /// What each key or button does.
    Bindings {
        /// Whether those of the pad.
        pad: bool,
    },
}

/// All that pages are written from.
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

pub(crate) fn rebuild(mut menu: ResMut<Menu>, facts: MenuContext) {
    if !std::mem::take(&mut menu.outdated) {
        return;
    }
    menu.content = match menu.page() {
        None => PageContent::default(),
        Some(Page::Title) => facts.title(),
        Some(Page::Levels(collection)) => facts.levels(collection),
        Some(Page::Join) => facts.join(),
        Some(Page::Replays) => facts.replays(),
        Some(Page::Pause) => facts.pause(),
        Some(Page::Result) => facts.result(),
        Some(Page::Settings) => facts.settings(),
        Some(Page::Picture) => facts.picture(),
        Some(Page::Feel) => facts.feel(),
        Some(Page::Sticks) => facts.sticks(),
        Some(Page::Bindings { pad }) => {
            facts.bindings(pad, menu.listening.map(|(action, _)| action))
        }
    };
}

fn item(label: &str, choice: Choice) -> Item {
    Item { label: label.into(), detail: String::new(), about: String::new(), choice, tile: None }
}

fn open(label: &str, page: Page) -> Item {
    item(label, Choice::Open(page))
}

/// A page of `items`, and a way back.
fn list(heading: &str, mut items: Vec<Item>) -> PageContent {
    items.push(item("Back", Choice::Back));
    PageContent { heading: heading.into(), items, ..default() }
}

impl MenuContext<'_, '_> {
    fn setting(&self, label: &str, setting: Setting) -> Item {
        Item {
            detail: setting.value(&self.settings, &self.preset, &self.party),
            ..item(label, Choice::Adjust(setting, 1))
        }
    }

    fn title(&self) -> PageContent {
        let next = self.records.next.as_ref().and_then(|id| Level::parse(LEVELS.get(id)?).ok());
        let resume = next.map(|level| Item {
            detail: level.name,
            ..item("Continue", Choice::Play(level.source.name))
                .about("Play on from where you left off.")
        });
        let own = (LEVELS.names().len() > LEVELS.ids().len()).then_some(Collection::Own);
        let collections =
            [Collection::Arena, Collection::Ball, Collection::Arcade].into_iter().chain(own);
        let items = resume
            .into_iter()
            .chain(collections.map(|collection| {
                open(collection.title(), Page::Levels(collection)).about(collection.about())
            }))
            .chain([
                open("Multiplayer", Page::Join)
                    .about("Up to four on one screen, together or against each other."),
                item("Test Range", Choice::Play("sandbox".into()))
                    .about("Change the physics, and try it out at once."),
                open("Replays", Page::Replays)
                    .about("WatchedFiles a round again, or take it over halfway."),
                open("Settings", Page::Settings).about("Picture, sound and controls."),
                item("Quit", Choice::Quit),
            ]);
        PageContent {
            heading: "CAROM".into(),
            note: "Everything bounces.".into(),
            items: items.collect(),
            ..default()
        }
    }

    fn join(&self) -> PageContent {
        let seat = |index: usize| {
            let name = |device: &Device| match self
                .controllers
                .iter()
                .find(|controller| controller.device == *device)
            {
                Some(controller) if *device != Device::Keyboard => {
                    format!("Pad {}", controller.number)
                }
                _ => "Keyboard".into(),
            };
            (
                format!("Player {}", index + 1),
                self.party.devices.get(index).map_or("(free)".into(), name),
            )
        };
        let items = vec![
            open("Campaign and survival", Page::Levels(Collection::Arena)),
            open("Versus", Page::Levels(Collection::Versus)),
            self.setting("Sides", Setting::Teams),
        ];
        PageContent {
            note: "Press A or Enter to take a seat.\nIn versus, bots take the rest.".into(),
            facts: (0..MAX_PLAYERS).map(seat).collect(),
            ..list("Multiplayer", items)
        }
    }

    fn pause(&self) -> PageContent {
        let mut items = vec![item("Resume", Choice::Back)];
        if self.source.driver() == Driver::Replay {
            let mut physics = self.setting("With physics", Setting::Preset);
            physics.detail = self.preset.0.clone().unwrap_or("as recorded".into());
            items.extend([
                item("Take over from here", Choice::TakeOver),
                physics,
                item("Keep replay", Choice::Keep),
            ]);
        } else {
            items.push(item("Retry", Choice::Retry));
        }
        items.extend([open("Settings", Page::Settings), item("Leave", Choice::Leave)]);
        PageContent {
            heading: "Paused".into(),
            note: self.source.setup().level.name.clone(),
            items,
            ..default()
        }
    }
}
