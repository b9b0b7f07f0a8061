//! The client: its real input layer and screens with no renderer, and then a real window.

mod controls;
mod couch;
mod devices;
mod guidance;
mod profile;
mod records;
mod reload;
mod salvage;
mod screens;
mod sound;
#[cfg(target_os = "linux")]
mod window;

use std::{path::Path, time::Duration};

use bevy::{
    input::{
        InputPlugin,
        gamepad::{GamepadConnection, GamepadConnectionEvent},
    },
    prelude::*,
    state::app::StatesPlugin,
    time::TimeUpdateStrategy,
};
use carom::{
    Round, Setup,
    client::{
        Driver, Screen, Session,
        camera::Lens,
        menu::{Item, Menu},
        play_plugin,
        profile::Home,
    },
    sim::{Seat, Thing},
};
use leafwing_input_manager::prelude::*;

/// The client with mocked devices and a clock that is wound by hand.
pub struct Game {
    app: App,
    rate: f32,
}

impl Game {
    fn launch(session: Option<Session>, rate: f32, home: Home) -> Self {
        let mut app = App::new();
        app.insert_resource(home);
        let windows = WindowPlugin {
            primary_window: None,
            exit_condition: bevy::window::ExitCondition::DontExit,
            ..default()
        };
        app.add_plugins((MinimalPlugins, InputPlugin, StatesPlugin, windows));
        session.into_iter().for_each(|session| _ = app.insert_resource(session));
        app.add_plugins(play_plugin).insert_resource(TimeUpdateStrategy::ManualDuration(
            Duration::from_secs_f32(1.0 / rate),
        ));
        app.finish();
        app.update();
        Self { app, rate }
    }

    fn at_title() -> Self {
        Self::launch(None, 60.0, Home(None))
    }

    fn playing(setup: &Setup, rate: f32) -> Self {
        Self::launch(Some(Session::new(setup, Driver::People)), rate, Home(None))
    }

    /// With the player's files kept in `home`; at the title, unless a round is given.
    fn at_home(home: &Path, setup: Option<&Setup>) -> Self {
        let session = setup.map(|setup| Session::new(setup, Driver::People));
        Self::launch(session, 60.0, Home(Some(home.into())))
    }

    /// The menu item that has the focus.
    fn item(&self) -> &Item {
        let menu = self.app.world().resource::<Menu>();
        &menu.sheet.items[menu.focus()]
    }

    fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    fn round(&self) -> &Round {
        &self.app.world().resource::<Session>().round
    }

    fn hero(&self) -> Thing {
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
        let position = self.world().resource::<Lens>().project(point).unwrap();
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
