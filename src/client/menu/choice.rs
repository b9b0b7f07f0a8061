//! What choosing a menu item does.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Dial, Menu, Page};
use crate::{
    Fault, Level, Setup,
    client::{
        Driver, Notice, Pace, Screen, Session,
        input::{Action, Party},
        profile::{Home, Settings, Shelf},
    },
    data::{catalogue::PRESETS, level::Category, tuning::Overrides},
    replay::Replay,
    round::Edit,
};

/// Something that a menu can do.
#[derive(Debug, Clone, PartialEq)]
pub enum Choice {
    /// Opens another page.
    Open(Page),
    /// Closes the top page.
    Back,
    /// Starts the level of this name.
    Play(String),
    /// Holds the round still.
    Pause,
    /// Starts the same round afresh.
    Retry,
    /// Leaves the round for the title screen.
    Leave,
    /// Turns a dial by some steps.
    Adjust(Dial, isize),
    /// Waits for the key or button that is to do this.
    Rebind(Action),
    /// Restores the bindings of the pad, or of keyboard and mouse.
    Restore {
        /// Whether those of the pad.
        pad: bool,
    },
    /// Watches the replay in this file; with none, that of the round just played.
    Watch(Option<PathBuf>),
    /// Keeps the present replay for good.
    Keep,
    /// Plays on from the moment being watched.
    TakeOver,
    /// Closes the game.
    Quit,
}

/// A choice was made.
#[derive(Message)]
pub struct Chosen(pub Choice);

/// The preset that levels are started with; none is the standard physics.
#[derive(Resource, Default)]
pub struct Preset(pub Option<String>);

impl Preset {
    fn overrides(&self) -> Result<Option<Overrides>, Fault> {
        self.0.as_ref().map(|name| Overrides::parse(&PRESETS.find(Path::new(name))?)).transpose()
    }
}

/// All that a choice can change.
#[derive(SystemParam)]
pub struct Game<'w> {
    menu: ResMut<'w, Menu>,
    session: ResMut<'w, Session>,
    preset: ResMut<'w, Preset>,
    pace: ResMut<'w, Pace>,
    party: ResMut<'w, Party>,
    settings: ResMut<'w, Settings>,
    home: Res<'w, Home>,
    notice: ResMut<'w, Notice>,
    next: ResMut<'w, NextState<Screen>>,
    exit: MessageWriter<'w, AppExit>,
}

pub fn carry_out(mut chosen: MessageReader<Chosen>, mut game: Game) {
    for Chosen(choice) in chosen.read() {
        game.menu.outdated = true;
        if let Err(fault) = game.choose(choice) {
            *game.notice = Notice::fault(fault);
        }
    }
}

impl Game<'_> {
    fn choose(&mut self, choice: &Choice) -> Result<(), Fault> {
        match *choice {
            Choice::Open(page) => self.menu.open(page),
            Choice::Back => self.back(),
            Choice::Play(ref name) => {
                self.begin(Session::new(&self.setup(Level::find(name)?)?, Driver::People))
            }
            Choice::Pause => self.next.set(Screen::Paused),
            Choice::Retry => self.begin(self.session.again()),
            Choice::Leave => self.next.set(Screen::Title),
            Choice::Adjust(dial, steps) => {
                let change = dial.turn(steps, &self.settings, &mut self.preset, &mut self.party);
                if let Some(change) = change {
                    self.home.change(&mut *self.settings, &mut self.notice, change);
                }
            }
            Choice::Rebind(action) => self.menu.listen_for(action),
            Choice::Restore { pad } => {
                let restore = |settings: &mut Settings| settings.bindings.restore(pad);
                self.home.change(&mut *self.settings, &mut self.notice, restore);
            }
            Choice::Watch(ref path) => {
                let opened = path.as_deref().map(Replay::open).transpose()?.map(Arc::new);
                opened
                    .or(self.session.replay.clone())
                    .map(Session::watch)
                    .transpose()?
                    .into_iter()
                    .for_each(|session| self.begin(session));
            }
            Choice::Keep => {
                self.session.hand_in(Some(Shelf::Kept));
                *self.notice = Notice::news("Kept. Find it under Replays.");
            }
            Choice::TakeOver => {
                let (Some(replay), Some(viewing)) = (&self.session.replay, &self.session.viewing)
                else {
                    return Ok(());
                };
                let mut session = Session::take_over(replay, viewing.now())?;
                self.preset
                    .overrides()?
                    .into_iter()
                    .for_each(|overrides| session.edit(Edit::Retune(overrides)));
                self.begin(session);
            }
            Choice::Quit => _ = self.exit.write(AppExit::Success),
        }
        Ok(())
    }

    fn begin(&mut self, session: Session) {
        if session.driver != self.session.driver {
            *self.pace = Pace::default();
        }
        self.next.set(Screen::showing(&session));
        *self.session = session;
    }

    fn back(&mut self) {
        match self.menu.page() {
            Some(Page::Pause) => self.next.set(Screen::showing(&self.session)),
            Some(Page::Result) => self.next.set(Screen::Title),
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
        Ok(match self.session.driver {
            // The next level is played as the one before was.
            Driver::People => {
                Setup { level: Arc::new(level), seed, ..self.session.round.setup().clone() }
            }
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
