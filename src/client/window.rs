//! Keeps the window open when its monitor goes, knows whether it has the focus, and lets it idle.

use bevy::{
    input::InputSystems,
    prelude::*,
    window::{OnMonitor, WindowEvent, WindowFocused, WindowOccluded},
    winit::{UpdateMode, WinitSettings},
};
use leafwing_input_manager::plugin::InputManagerSystem;

use super::{Pace, Screen, Session, input::Controllers};

/// Pads and saved files are only noticed in a frame, so a game at rest still draws a few. It wakes
/// by the clock alone, since waking for events too keeps it at full rate under X11.
const IDLE: UpdateMode = UpdateMode::Reactive {
    wait: std::time::Duration::from_millis(150),
    react_to_device_events: false,
    react_to_user_events: false,
    react_to_window_events: false,
};
/// Seconds without input before it idles.
const IDLE_AFTER: f32 = 2.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Focus>().add_observer(detach_from_monitor).add_systems(
        PreUpdate,
        (
            (track_focus, release_pads.run_if(|focus: Res<Focus>| focus.is_lost))
                .chain()
                .after(InputSystems)
                .before(InputManagerSystem::Unify),
            idle.run_if(resource_exists::<WinitSettings>.and_then(resource_exists::<Session>)),
        ),
    );
}

/// Bevy despawns a window with the monitor that it is on, so closing a laptop's lid would quit the game.
/// On `Add`, the removal would come before the monitor has noted the window, and so not undo that.
fn detach_from_monitor(added: On<Insert, OnMonitor>, mut commands: Commands) {
    commands.entity(added.entity).try_remove::<OnMonitor>();
}

/// Whether another window has taken the focus from this one.
#[derive(Resource, Default)]
pub struct Focus {
    pub is_lost: bool,
    /// Whether that happened in this frame, even if it has come back since.
    pub just_lost: bool,
}

fn track_focus(
    mut changes: MessageReader<WindowFocused>,
    mut focus: ResMut<Focus>,
    mut has_had_focus: Local<bool>,
) {
    focus.just_lost = false;
    for change in changes.read() {
        // A new window is told that it has no focus, and with no window manager it never gets any.
        *has_had_focus |= change.focused;
        let is_lost = *has_had_focus && !change.focused;
        focus.just_lost |= is_lost && !focus.is_lost;
        focus.is_lost = is_lost;
    }
}

/// Unlike keys, pads report to every program, whichever has the focus.
fn release_pads(mut pads: Query<&mut Gamepad>) {
    for mut pad in &mut pads {
        pad.digital_mut().reset_all();
        let inputs: Vec<_> = pad.analog().all_axes().copied().collect();
        for input in inputs {
            pad.analog_mut().set(input, 0.0);
        }
    }
}

fn idle(
    time: Res<Time<Real>>,
    screen: Res<State<Screen>>,
    session: Res<Session>,
    pace: Res<Pace>,
    focus: Res<Focus>,
    input: Controllers,
    windows: Query<&Window>,
    mut occlusions: MessageReader<WindowOccluded>,
    mut window_events: MessageReader<WindowEvent>,
    mut winit: ResMut<WinitSettings>,
    mut occluded: Local<bool>,
    mut calm: Local<f32>,
) {
    *occluded = occlusions.read().last().map_or(*occluded, |event| event.occluded);
    // Windows sends no `Occluded`, but gives a minimised window no size.
    let hidden =
        *occluded || windows.iter().any(|window| window.physical_size().min_element() <= 1);
    let touched =
        window_events.read().count() > 0 || input.iter().any(|controller| controller.is_in_use());
    let busy = screen.is_changed() || touched;
    *calm = if busy { 0.0 } else { *calm + time.delta_secs() };
    // Wayland says nothing of a minimised window, except that it has lost the focus.
    let may_idle = match **screen {
        Screen::Paused => true,
        Screen::Title | Screen::Result => focus.is_lost,
        Screen::Watching => focus.is_lost && (pace.held || session.has_stopped()),
        Screen::Playing => false,
    };
    let idles = hidden || may_idle && *calm > IDLE_AFTER;
    winit.focused_mode = if idles { IDLE } else { UpdateMode::Continuous };
    winit.unfocused_mode = winit.focused_mode;
}
