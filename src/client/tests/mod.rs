//! Client tests, and their harness: the real input layer, screens and saves, with no renderer.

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

use std::{path::Path, time::Duration};

use super::{
    app::headless_plugin,
    common::Screen,
    source::{Driver, LocalRound, RoundSource, ViewState},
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

/// The client with mocked devices and a clock that advances by a fixed step each frame.
pub(crate) struct Game {
    app: App,
    frame_rate: f32,
}

impl Game {
    fn launch(source: Option<RoundSource>, frame_rate: f32, home: SaveFolder) -> Self {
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
            Duration::from_secs_f32(1.0 / frame_rate),
        ));
        app.finish();
        app.update();
        Self { app, frame_rate }
    }

    fn at_title() -> Self {
        Self::launch(None, 60.0, SaveFolder(None))
    }

    fn playing(setup: &Setup, frame_rate: f32) -> Self {
        Self::launch(Some(RoundSource::start(setup, Driver::Human)), frame_rate, SaveFolder(None))
    }

    /// Keeps the player's files in `home`. Starts at the title screen, unless a round is given.
    fn with_save_folder(home: &Path, setup: Option<&Setup>) -> Self {
        let source = setup.map(|setup| RoundSource::start(setup, Driver::Human));
        Self::launch(source, 60.0, SaveFolder(Some(home.into())))
    }

    fn focused_item(&self) -> &Item {
        let menu = self.app.world().resource::<Menu>();
        &menu.content.items[menu.focus()]
    }

    fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    fn round(&self) -> &Round {
        self.app.world().resource::<RoundSource>().local().unwrap().round()
    }

    fn view(&self) -> &ViewState {
        self.app.world().resource()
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
        self.run_frames((seconds * self.frame_rate).ceil() as u32);
    }

    fn run_frames(&mut self, frames: u32) {
        for _ in 0..frames {
            self.app.update();
        }
    }

    /// Presses and releases a button between two frames.
    fn tap(&mut self, button: impl Buttonlike) {
        button.press(self.world());
        button.release(self.world());
        self.run_frames(3);
    }

    /// Moves the mouse cursor over a point in the world.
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

    /// Connects a new gamepad.
    fn plug_in(&mut self) -> Entity {
        let pad = self.world().spawn_empty().id();
        self.connect(pad, true);
        pad
    }

    fn connect(&mut self, pad: Entity, connected: bool) {
        let connection = if connected {
            GamepadConnection::Connected { name: "Pad".into(), vendor_id: None, product_id: None }
        } else {
            GamepadConnection::Disconnected
        };
        self.world().write_message(GamepadConnectionEvent::new(pad, connection));
        self.run_frames(3);
    }

    fn tilt_stick(&mut self, pad: Entity, stick: GamepadStick, direction: Vec2) {
        stick.set_axis_pair_as_gamepad(self.world(), direction, Some(pad));
    }
}
