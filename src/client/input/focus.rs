//! Tracks the window's focus, and ignores gamepads while it is lost.

use bevy::{input::InputSystems, prelude::*, window::WindowFocused};
use leafwing_input_manager::plugin::InputManagerSystem;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Focus>().add_systems(
        PreUpdate,
        (track_focus, release_pads.run_if(|focus: Res<Focus>| focus.is_lost))
            .chain()
            .after(InputSystems)
            .before(InputManagerSystem::Unify),
    );
}

/// Whether another window has taken the focus from this one.
#[derive(Resource, Default)]
pub(crate) struct Focus {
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
