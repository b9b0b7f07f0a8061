//! What choosing a menu item does.

use std::path::Path;

use bevy::prelude::*;

use super::{Menu, Page};
use crate::{
    Fault, Level, Setup,
    client::{Driver, Notice, Screen, Session},
    data::{catalogue::PRESETS, tuning::Overrides},
};

/// Something that a menu can do.
#[derive(Debug, Clone, PartialEq)]
pub enum Choice {
    /// Opens another page.
    Open(Page),
    /// Closes the top page.
    Back,
    /// Starts the level with this id.
    Play(String),
    /// Holds the round still.
    Pause,
    /// Starts the same round afresh.
    Retry,
    /// Leaves the round for the title screen.
    Leave,
    /// Turns a dial by some steps.
    Adjust(Dial, isize),
    /// Closes the game.
    Quit,
}

/// Something with several values to step through.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Dial {
    /// The physics preset.
    Preset,
}

/// A choice was made.
#[derive(Message)]
pub struct Chosen(pub Choice);

/// The preset that levels are started with; none is the standard physics.
#[derive(Resource, Default)]
pub struct Preset(pub Option<String>);

impl Preset {
    fn overrides(&self) -> Result<Overrides, Fault> {
        self.0
            .as_ref()
            .map_or(Ok(default()), |name| Overrides::parse(&PRESETS.find(Path::new(name))?))
    }

    fn step(&mut self, steps: isize) {
        let mut all: Vec<_> =
            [None].into_iter().chain(PRESETS.names().into_iter().map(Some)).collect();
        let index = all.iter().position(|name| *name == self.0).unwrap_or(0) as isize;
        self.0 = all.swap_remove((index + steps).rem_euclid(all.len() as isize) as usize);
    }
}

fn start(id: &str, after: &Session, preset: &Preset) -> Result<Session, Fault> {
    // The next level keeps the physics of the one before.
    let overrides = match after.driver {
        Driver::Showcase => preset.overrides()?,
        _ => after.round.setup().overrides.clone(),
    };
    let setup = Setup::new(Level::find(id)?).seeded(rand::random::<u32>().into());
    Ok(Session::new(&Setup { overrides, ..setup }, Driver::People))
}

pub fn carry_out(
    mut chosen: MessageReader<Chosen>,
    mut menu: ResMut<Menu>,
    mut session: ResMut<Session>,
    mut preset: ResMut<Preset>,
    mut next: ResMut<NextState<Screen>>,
    mut notice: ResMut<Notice>,
    mut exit: MessageWriter<AppExit>,
) {
    for Chosen(choice) in chosen.read() {
        menu.outdated = true;
        match choice {
            &Choice::Open(page) => menu.open(page),
            Choice::Back => match menu.page() {
                Some(Page::Pause) => next.set(Screen::Playing),
                Some(Page::Result) => next.set(Screen::Title),
                Some(Page::Title) | None => {}
                Some(_) => (_, menu.age) = (menu.trail.pop(), 0.0),
            },
            Choice::Play(id) => match start(id, &session, &preset) {
                Ok(started) => {
                    *session = started;
                    next.set(Screen::Playing);
                }
                Err(fault) => *notice = Notice::fault(fault),
            },
            Choice::Pause => next.set(Screen::Paused),
            Choice::Retry => {
                *session = session.again();
                next.set(Screen::Playing);
            }
            Choice::Leave => next.set(Screen::Title),
            &Choice::Adjust(Dial::Preset, steps) => preset.step(steps),
            Choice::Quit => _ = exit.write(AppExit::Success),
        }
    }
}
