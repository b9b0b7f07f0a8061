//! The client's real input layer, screens and saves, with no renderer.

mod controls;
mod damaged_files;
mod devices;
mod hot_reload;
mod local_multiplayer;
#[cfg(target_os = "linux")]
mod pictures;
mod profile;
mod records;
mod screens;
mod sound;
mod sources;
mod tutorial;

use super::source::LocalRound;
use std::{path::Path, time::Duration};

use super::{
    app::headless_plugin,
    common::Screen,
    source::{Driver, RoundSource},
};
use crate::{
    Round, Setup,
    client::{
        camera::CameraRig,
        menu::{Item, Menu},
        profile::SaveFolder,
    },
    sim::{Seat, Thing},
};
use bevy::{
    input::{
        InputPlugin,
        gamepad::{GamepadConnection, GamepadConnectionEvent},
    },
    prelude::*,
    state::app::StatesPlugin,
    time::TimeUpdateStrategy,
};
use leafwing_input_manager::prelude::*;

/// The client with mocked devices and a clock that is wound by hand.
pub(crate) struct Game {
    app: App,
    rate: f32,
}

impl Game {
    fn launch(source: Option<RoundSource>, rate: f32, home: SaveFolder) -> Self {
        let mut app = App::new();
        app.insert_resource(home);
        let windows = WindowPlugin {
            primary_window: None,
            exit_condition: bevy::window::ExitCondition::DontExit,
            ..default()
        };
        app.add_plugins((MinimalPlugins, InputPlugin, StatesPlugin, windows));
        if let Some(source) = source {
            app.insert_resource(source);
        }
        app.add_plugins(headless_plugin).insert_resource(TimeUpdateStrategy::ManualDuration(
            Duration::from_secs_f32(1.0 / rate),
        ));
        app.finish();
        app.update();
        Self { app, rate }
    }

    fn at_title() -> Self {
        Self::launch(None, 60.0, SaveFolder(None))
    }

    fn playing(setup: &Setup, rate: f32) -> Self {
        Self::launch(Some(RoundSource::start(setup, Driver::People)), rate, SaveFolder(None))
    }

    /// With the player's files kept in `home`; at the title, unless a round is given.
    fn at_home(home: &Path, setup: Option<&Setup>) -> Self {
        let source = setup.map(|setup| RoundSource::start(setup, Driver::People));
        Self::launch(source, 60.0, SaveFolder(Some(home.into())))
    }

    /// The menu item that has the focus.
    fn item(&self) -> &Item {
        let menu = self.app.world().resource::<Menu>();
        &menu.content.items[menu.focus()]
    }

    fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    fn round(&self) -> &Round {
        self.app.world().resource::<RoundSource>().local().unwrap().round()
    }

    fn local_round(&mut self) -> &mut LocalRound {
        self.world().resource_mut::<RoundSource>().into_inner().local_mut().unwrap()
    }

    fn local_player(&self) -> Thing {
        *self.round().snapshot().player(Seat::One).unwrap()
    }

    fn screen(&self) -> Screen {
        **self.app.world().resource::<State<Screen>>()
    }

    fn run(&mut self, seconds: f32) {
        (0..(seconds * self.rate).ceil() as u32).for_each(|_| self.app.update());
    }

    /// Presses and lets go between two frames.
    fn tap(&mut self, button: impl Buttonlike) {
        button.press(self.world());
        button.release(self.world());
        (0..3).for_each(|_| self.app.update());
    }

    fn point_at(&mut self, point: Vec3) {
        let position = self.world().resource::<CameraRig>().project(point).unwrap();
        for position in [position + 1.0, position] {
            self.world().write_message(CursorMoved {
                window: Entity::PLACEHOLDER,
                position,
                delta: None,
            });
            self.app.update();
        }
    }

    fn plug_in(&mut self) -> Entity {
        let pad = self.world().spawn_empty().id();
        self.connect(pad, true);
        pad
    }

    fn connect(&mut self, pad: Entity, connected: bool) {
        let plugged =
            GamepadConnection::Connected { name: "Pad".into(), vendor_id: None, product_id: None };
        let connection = if connected { plugged } else { GamepadConnection::Disconnected };
        self.world().write_message(GamepadConnectionEvent::new(pad, connection));
        (0..3).for_each(|_| self.app.update());
    }

    fn lean(&mut self, pad: Entity, stick: GamepadStick, toward: Vec2) {
        stick.set_axis_pair_as_gamepad(self.world(), toward, Some(pad));
    }
}
