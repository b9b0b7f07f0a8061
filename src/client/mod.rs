//! The game as a player meets it: a second Bevy app that holds a round, steps it from
//! `FixedUpdate`, and draws what it reports.

pub mod audio;
mod blow;
pub mod camera;
mod capture;
pub mod coach;
mod display;
mod feel;
mod hardware;
pub mod input;
mod labels;
mod launch;
pub mod menu;
mod notice;
mod opengl;
mod pace;
pub mod profile;
mod quality;
mod reload;
mod screen;
mod session;
mod soak;
mod stage;
mod system_fonts;
mod tuner;
mod ui;
mod view;
pub mod viewer;
mod window;

use bevy::prelude::*;

pub use capture::{photograph, time_frames};
pub use launch::{Display, Launch, play};
pub use notice::Notice;
pub use pace::Pace;
pub use quality::Quality;
pub use reload::Watch;
pub use screen::Screen;
pub use session::{Driver, Session};
pub use soak::{Holdings, restart};
pub use stage::{Happened, Stage};

/// The order of a frame's work within `Update`.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Frame {
    /// Menus and screens react.
    Flow,
    /// The camera takes its place.
    Camera,
    /// Models, effects and the HUD follow the stage.
    Show,
    /// This frame's sprites become a mesh.
    Flush,
}

/// All of the client that needs no renderer: screens, menus, input, the camera and the session.
///
/// Tests add it to `MinimalPlugins`, `InputPlugin`, `WindowPlugin` and `StatesPlugin`.
pub fn play_plugin(app: &mut App) {
    app.configure_sets(Update, (Frame::Flow, Frame::Camera, Frame::Show, Frame::Flush).chain())
        .add_plugins((
            screen::plugin,
            stage::plugin,
            session::plugin,
            camera::plugin,
            input::plugin,
            menu::plugin,
            notice::plugin,
            profile::plugin,
            viewer::plugin,
            feel::plugin,
            coach::plugin,
            pace::plugin,
            reload::plugin,
            window::plugin,
        ));
}

/// All that is drawn.
fn picture_plugin(app: &mut App) {
    app.add_plugins((display::plugin, view::plugin, ui::plugin));
}
