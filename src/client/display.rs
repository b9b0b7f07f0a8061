//! Keeps the window and the picture as the settings say.

use bevy::{
    prelude::*,
    window::{PresentMode, WindowEvent, WindowMode, WindowOccluded},
    winit::{UpdateMode, WinitSettings},
};

use super::{Quality, Screen, hardware::Adapter, profile::Settings};

/// Pads and saved files are only noticed in a frame, so a game at rest still draws a few. It wakes
/// by the clock alone, since waking for events too keeps it at full rate under X11.
const IDLE: UpdateMode = UpdateMode::Reactive {
    wait: std::time::Duration::from_millis(150),
    react_to_device_events: false,
    react_to_user_events: false,
    react_to_window_events: false,
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        (
            apply_settings.run_if(resource_changed::<Settings>),
            rest.run_if(resource_exists::<WinitSettings>),
        ),
    );
}

/// The quality that the command line asked for. It holds until the setting is changed.
#[derive(Resource)]
pub struct AskedQuality(pub Option<Quality>);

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
    let usual = if *adapter == Adapter::Software { Quality::Low } else { Quality::High };
    quality.set_if_neq(asked.0.or(settings.quality).unwrap_or(usual));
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

fn rest(
    time: Res<Time<Real>>,
    screen: Res<State<Screen>>,
    input: super::input::Controllers,
    windows: Query<&Window>,
    mut occlusions: MessageReader<WindowOccluded>,
    mut window_events: MessageReader<WindowEvent>,
    mut winit: ResMut<WinitSettings>,
    mut hidden: Local<bool>,
    mut calm: Local<f32>,
) {
    *hidden = occlusions.read().last().map_or(*hidden, |event| event.occluded);
    let touched =
        window_events.read().count() > 0 || input.iter().any(|controller| controller.is_in_use());
    let busy = screen.is_changed() || touched;
    *calm = if busy { 0.0 } else { *calm + time.delta_secs() };
    // Not every platform says that a window is minimised, but all take its focus.
    let unattended = matches!(**screen, Screen::Title | Screen::Result)
        && windows.iter().all(|window| !window.focused);
    let idle = *hidden || (unattended || *screen == Screen::Paused) && *calm > 2.0;
    winit.focused_mode = if idle { IDLE } else { UpdateMode::Continuous };
    winit.unfocused_mode = winit.focused_mode;
}
