//! Assembles the client's plugins into an app, and runs it in a window or off screen.

mod capture;
mod launch;
mod soak;

use bevy::prelude::*;
#[cfg(test)]
pub(crate) use capture::last_frame;
pub(crate) use capture::{screenshot, time_frames};
pub(crate) use launch::{DisplayOptions, LaunchOptions, play};
pub(crate) use soak::restart_repeatedly;

use super::{
    camera, common, flow, input, menu, platform, profile,
    source::{self, RoundSource},
    ui, view,
};

/// All of the client that needs no renderer. With no [`RoundSource`], it opens on the title.
///
/// Tests add it to `MinimalPlugins`, `InputPlugin`, `WindowPlugin` and `StatesPlugin`.
pub(crate) fn headless_plugin(app: &mut App) {
    if !app.world().contains_resource::<RoundSource>() {
        app.insert_resource(flow::showcase(0));
    }
    app.add_plugins((
        common::plugin,
        source::plugin,
        profile::plugin,
        camera::plugin,
        input::plugin,
        flow::plugin,
        menu::plugin,
        platform::window::plugin,
    ));
}

/// All of the client that needs a renderer.
fn rendering_plugin(app: &mut App) {
    app.add_plugins((platform::display::plugin, view::plugin, ui::plugin));
}
