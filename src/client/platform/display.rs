//! Applies the display settings: quality, full screen and vsync.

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
pub(crate) struct QualityOverride(pub Option<Quality>);

fn apply_settings(
    settings: Res<Settings>,
    adapter: Res<Adapter>,
    mut quality_override: ResMut<QualityOverride>,
    mut quality: ResMut<Quality>,
    mut windows: Query<&mut Window>,
    mut last_setting: Local<Option<Option<Quality>>>,
) {
    let previous = last_setting.replace(settings.quality);
    if previous.is_some_and(|previous| previous != settings.quality) {
        quality_override.0 = None;
    }
    let chosen = quality_override.0.or(settings.quality);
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
