//! The camera controls of a sandbox: orbit, zoom and side view.

use bevy::{input::mouse::AccumulatedMouseMotion, prelude::*};

use super::{Controllers, MouseState};
use crate::{
    Kind,
    client::{
        bindings::Action,
        camera::Orbit,
        common::{FrameSet, Screen},
        source::{Driver, PendingInputs, ViewState},
    },
};

/// Radians a second.
const TURN_RATE: f32 = 1.4;
/// Radians a pixel.
const DRAG_RATE: f32 = 0.006;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, control_orbit.run_if(in_state(Screen::Playing)).in_set(FrameSet::Flow));
}

fn control_orbit(
    time: Res<Time<Real>>,
    input: Controllers,
    buttons: Res<ButtonInput<MouseButton>>,
    motion: Res<AccumulatedMouseMotion>,
    mouse: Res<MouseState>,
    view: Res<ViewState>,
    pending: Res<PendingInputs>,
    mut orbit: ResMut<Orbit>,
) {
    if !view.mode.editable || view.driver != Driver::Human || mouse.keys_captured {
        return;
    }
    if input.pressed(Action::SideView) {
        orbit.toggle_side_view(&view, pending.aim(view.local_seat()));
    }
    // The ball has its own uses for these keys and this button.
    if view.local_player().is_some_and(|player| player.kind == Kind::Ball) && !orbit.is_active() {
        return;
    }

    let keys = f32::from(input.holds(Action::LookRight)) - f32::from(input.holds(Action::LookLeft));
    orbit.input.turn.x += keys * TURN_RATE * time.delta_secs();
    if !mouse.is_over_panel {
        if buttons.pressed(MouseButton::Middle) {
            orbit.input.turn += motion.delta * vec2(-DRAG_RATE, DRAG_RATE);
        }
        orbit.input.zoom += mouse.scroll as f32;
        orbit.input.pointer = mouse.pixel;
    }
}
