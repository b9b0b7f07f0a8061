//! What choosing a menu item does.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Menu, Page, Setting};
use crate::{
    Fault, Level, Setup,
    client::{
        bindings::Action,
        common::{Notice, Screen},
        input::Party,
        profile::{ReplayFolder, ReplayStore, SaveFolder, Settings},
        source::{Driver, LocalRound, RoundSource, TimeControl},
    },
    data::{catalogue::PRESETS, level::Category, tuning::Overrides},
    replay::Replay,
    round::Edit,
};

/// Something that a menu can do.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Choice {
    Open(Page),
    /// Closes the top page.
    Back,
    /// Starts the level of this name.
    Play(String),
    Pause,
    /// Starts the same round afresh.
    Retry,
    /// Leaves the round for the title screen.
    Leave,
    /// Steps a setting forward, or back if the count is negative.
    Adjust(Setting, isize),
    /// Waits for the key or button to bind to this action.
    Rebind(Action),
    /// Restores the default bindings of the pad, or of keyboard and mouse.
    RestoreBindings {
        pad: bool,
    },
    /// Watches the replay in this file; with none, that of the round just played.
    Watch(Option<PathBuf>),
    /// Saves the current replay where it is never pruned.
    KeepReplay,
    /// Plays on from the moment being watched.
    TakeOver,
    Quit,
}

/// Sent when a menu item is chosen or a shortcut is pressed.
#[derive(Message)]
pub(crate) struct Chosen(pub Choice);

/// The preset that levels are started with; none is the standard physics.
#[derive(Resource, Default)]
pub(crate) struct Preset(pub Option<String>);

impl Preset {
    fn overrides(&self) -> Result<Option<Overrides>, Fault> {
        self.0.as_ref().map(|name| Overrides::parse(&PRESETS.find(Path::new(name))?)).transpose()
    }
}

/// Everything that a choice can change.
#[derive(SystemParam)]
pub(crate) struct MenuActions<'w> {
    menu: ResMut<'w, Menu>,
    source: ResMut<'w, RoundSource>,
    replay_store: Res<'w, ReplayStore>,
    preset: ResMut<'w, Preset>,
    time_control: ResMut<'w, TimeControl>,
    party: ResMut<'w, Party>,
    settings: ResMut<'w, Settings>,
    save_folder: Res<'w, SaveFolder>,
    notice: ResMut<'w, Notice>,
    next_screen: ResMut<'w, NextState<Screen>>,
    exit: MessageWriter<'w, AppExit>,
}

pub(crate) fn apply_choices(mut chosen: MessageReader<Chosen>, mut actions: MenuActions) {
    for Chosen(choice) in chosen.read() {
        actions.menu.needs_rebuild = true;
        if let Err(fault) = actions.choose(choice) {
            *actions.notice = Notice::fault(fault);
        }
    }
}

impl MenuActions<'_> {
    fn choose(&mut self, choice: &Choice) -> Result<(), Fault> {
        match *choice {
            Choice::Open(page) => self.menu.open(page),
            Choice::Back => self.back(),
            Choice::Play(ref name) => {
                let setup = self.setup(Level::find(name)?)?;
                self.switch_source(RoundSource::start(&setup, Driver::Human));
            }
            Choice::Pause => self.next_screen.set(Screen::Paused),
            Choice::Retry => {
                self.source.restart();
                self.next_screen.set(self.source.screen());
            }
            Choice::Leave => self.next_screen.set(Screen::Title),
            Choice::Adjust(setting, steps) => {
                let change =
                    setting.adjust(steps, &self.settings, &mut self.preset, &mut self.party);
                if let Some(change) = change {
                    self.save_folder.change(&mut *self.settings, &mut self.notice, change);
                }
            }
            Choice::Rebind(action) => self.menu.start_rebinding(action),
            Choice::RestoreBindings { pad } => {
                let restore = |settings: &mut Settings| settings.bindings.restore(pad);
                self.save_folder.change(&mut *self.settings, &mut self.notice, restore);
            }
            Choice::Watch(Some(ref path)) => {
                self.switch_source(RoundSource::watch(Arc::new(Replay::open(path)?))?)
            }
            Choice::Watch(None) => {
                if let Some(replay) = self.source.replay() {
                    self.switch_source(RoundSource::watch(replay.clone())?);
                }
            }
            Choice::KeepReplay => {
                if let Some(replay) = self.source.replay() {
                    self.replay_store.save(
                        replay.clone(),
                        self.source.setup(),
                        &[ReplayFolder::Kept],
                    );
                    *self.notice = Notice::info("Kept. Find it under Replays.");
                }
            }
            Choice::TakeOver => {
                let Some(viewer) = self.source.viewer() else { return Ok(()) };
                let mut round = LocalRound::take_over(viewer.replay(), viewer.now())?;
                if let Some(overrides) = self.preset.overrides()? {
                    round.edit(Edit::Retune(overrides));
                }
                self.switch_source(round.into());
            }
            Choice::Quit => {
                self.exit.write(AppExit::Success);
            }
        }
        Ok(())
    }

    fn switch_source(&mut self, source: RoundSource) {
        if source.driver() != self.source.driver() {
            *self.time_control = TimeControl::default();
        }
        self.next_screen.set(source.screen());
        *self.source = source;
    }

    fn back(&mut self) {
        match self.menu.page() {
            Some(Page::Pause) => self.next_screen.set(self.source.screen()),
            Some(Page::Result) => self.next_screen.set(Screen::Title),
            Some(Page::Title) | None => {}
            Some(page) => {
                if page == Page::Join {
                    *self.party = Party::default();
                }
                self.menu.close();
            }
        }
    }

    fn setup(&self, level: Level) -> Result<Setup, Fault> {
        let seed = rand::random::<u32>().into();
        let teams = self.party.teams && level.category == Category::Versus;
        Ok(match self.source.driver() {
            // The next level is played with the same setup as the one before.
            Driver::Human => Setup { level: Arc::new(level), seed, ..self.source.setup().clone() },
            _ => Setup {
                overrides: self.preset.overrides()?.unwrap_or_default(),
                players: self.party.devices.len().max(1),
                difficulty: self.settings.difficulty,
                teams,
                ..Setup::new(level).seeded(seed)
            },
        })
    }
}
