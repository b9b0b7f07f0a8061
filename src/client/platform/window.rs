//! Keeps the window open when its monitor is unplugged, and lowers the frame rate while idle.

use bevy::{
    prelude::*,
    window::{OnMonitor, WindowEvent, WindowOccluded},
    winit::{UpdateMode, WinitSettings},
};

use crate::client::{
    common::Screen,
    input::{Controllers, Focus},
    source::{RoundSource, TimeControl},
};

/// Pads and saved files are only noticed in a frame, so a game at rest still draws a few. It wakes
/// by the clock alone, since waking for events too keeps it at full rate under X11.
const IDLE: UpdateMode = UpdateMode::Reactive {
    wait: std::time::Duration::from_millis(150),
    react_to_device_events: false,
    react_to_user_events: false,
    react_to_window_events: false,
};
/// Seconds without input before the frame rate drops.
const IDLE_AFTER: f32 = 2.0;

pub(crate) fn plugin(app: &mut App) {
    app.add_observer(detach_from_monitor)
        .add_systems(PreUpdate, throttle_when_idle.run_if(resource_exists::<WinitSettings>));
}

/// Bevy despawns a window with the monitor that it is on, so closing a laptop's lid would quit the game.
/// On `Add`, the removal would come before the monitor has noted the window, and so not undo that.
fn detach_from_monitor(added: On<Insert, OnMonitor>, mut commands: Commands) {
    commands.entity(added.entity).try_remove::<OnMonitor>();
}

fn throttle_when_idle(
    time: Res<Time<Real>>,
    screen: Res<State<Screen>>,
    source: Res<RoundSource>,
    time_control: Res<TimeControl>,
    focus: Res<Focus>,
    input: Controllers,
    windows: Query<&Window>,
    mut occlusions: MessageReader<WindowOccluded>,
    mut window_events: MessageReader<WindowEvent>,
    mut winit: ResMut<WinitSettings>,
    mut occluded: Local<bool>,
    mut seconds_without_input: Local<f32>,
) {
    if let Some(event) = occlusions.read().last() {
        *occluded = event.occluded;
    }
    // Windows sends no `Occluded`, but gives a minimised window no size.
    let hidden =
        *occluded || windows.iter().any(|window| window.physical_size().min_element() <= 1);

    let has_input =
        window_events.read().count() > 0 || input.iter().any(|controller| controller.is_in_use());
    let busy = screen.is_changed() || has_input;
    *seconds_without_input = if busy { 0.0 } else { *seconds_without_input + time.delta_secs() };

    // Wayland says nothing of a minimised window, except that it has lost the focus.
    let may_idle = match **screen {
        Screen::Paused => true,
        Screen::Title | Screen::Result => focus.is_lost,
        Screen::Watching => focus.is_lost && (time_control.paused || source.has_stopped()),
        Screen::Playing => false,
    };
    let is_idle = hidden || may_idle && *seconds_without_input > IDLE_AFTER;
    winit.focused_mode = if is_idle { IDLE } else { UpdateMode::Continuous };
    winit.unfocused_mode = winit.focused_mode;
}
