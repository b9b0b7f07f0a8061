//! Keeps the window and the picture as the settings say.

use bevy::{
    prelude::*,
    window::{PresentMode, WindowMode},
};

use super::adapter::Adapter;
use crate::client::profile::{Quality, Settings};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, apply_settings.run_if(resource_changed::<Settings>));
}

/// The quality that the command line asked for. It holds until the setting is changed.
#[derive(Resource)]
pub(crate) struct AskedQuality(pub Option<Quality>);

fn apply_settings(
    settings: Res<Settings>,
    adapter: Res<Adapter>,
    mut asked: ResMut<AskedQuality>,
    mut quality: ResMut<Quality>,
    mut windows: Query<&mut Window>,
    mut last: Local<Option<Option<Quality>>>,
) {
    if last.replace(settings.quality).is_some_and(|last| last != settings.quality) {
        asked.0 = None;
    }
    let chosen = asked.0.or(settings.quality);
    quality.set_if_neq(match *adapter {
        Adapter::Gpu => chosen.unwrap_or(Quality::High),
        Adapter::Software => chosen.unwrap_or(Quality::Low),
        Adapter::OpenGl => Quality::Low,
    });
    for mut window in &mut windows {
        window.mode = if settings.full_screen {
            WindowMode::BorderlessFullscreen(MonitorSelection::Current)
        } else {
            WindowMode::Windowed
        };
        window.present_mode =
            if settings.vsync { PresentMode::AutoVsync } else { PresentMode::AutoNoVsync };
    }
}
