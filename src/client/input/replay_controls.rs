//! The controls of a replay: pause, step, speed, seek and the free camera.

use bevy::{input::mouse::AccumulatedMouseMotion, prelude::*};

use super::Controllers;
use crate::{
    Ticks,
    client::{
        bindings::Action,
        camera::FreeCamera,
        common::{FrameSet, Screen},
        source::{RoundSource, TimeControl},
    },
    seconds,
};

const SPEEDS: [f32; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];
/// Seconds that one press seeks by.
const SEEK_STEP: f32 = 3.0;
/// Seconds between the seeks of a held button.
const SEEK_REPEAT: f32 = 0.2;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (control_playback, control_free_camera)
            .run_if(in_state(Screen::Watching))
            .in_set(FrameSet::Flow),
    );
}

fn control_playback(
    time: Res<Time<Real>>,
    input: Controllers,
    mut source: ResMut<RoundSource>,
    mut time_control: ResMut<TimeControl>,
    mut until_repeat: Local<f32>,
) {
    let Some(now) = source.viewer().map(|viewer| viewer.now()) else { return };
    if input.pressed(Action::Confirm) {
        if source.has_stopped() {
            time_control.paused = false;
            source.restart();
        } else {
            time_control.paused = !time_control.paused;
        }
    }

    let mut speed_index = SPEEDS.iter().position(|&speed| speed >= time_control.speed).unwrap_or(0);
    if input.pressed(Action::Faster) {
        speed_index += 1;
    }
    if input.pressed(Action::Slower) {
        speed_index = speed_index.saturating_sub(1);
    }
    time_control.speed = SPEEDS[speed_index.min(SPEEDS.len() - 1)];

    *until_repeat -= time.delta_secs();
    let jump = seconds(SEEK_STEP);
    for (action, to) in [
        (Action::SeekBack, now - jump),
        (Action::SeekOn, now + jump),
        (Action::StepBack, now - Ticks(1)),
        (Action::StepOn, now),
    ] {
        if input.pressed(action) || input.holds(action) && *until_repeat <= 0.0 {
            *until_repeat = SEEK_REPEAT;
            if matches!(action, Action::StepBack | Action::StepOn) {
                time_control.paused = true;
            }
            // A step forward runs a tick, and does not seek, so that its events are shown.
            if action == Action::StepOn {
                time_control.steps += 1;
            }
            source.seek(to);
        }
    }
}

fn control_free_camera(
    input: Controllers,
    buttons: Res<ButtonInput<MouseButton>>,
    motion: Res<AccumulatedMouseMotion>,
    mut free: ResMut<FreeCamera>,
) {
    if input.pressed(Action::FreeCamera) {
        free.toggle();
    }
    let axis =
        |negative, positive| f32::from(input.holds(positive)) - f32::from(input.holds(negative));
    free.input.steer = vec2(axis(Action::Left, Action::Right), axis(Action::Back, Action::Forward));
    free.input.look =
        vec2(axis(Action::LookLeft, Action::LookRight), axis(Action::LookDown, Action::LookUp));
    for controller in input.iter() {
        free.input.steer += controller.move_stick;
        free.input.look += controller.aim_stick;
    }
    if buttons.pressed(MouseButton::Right) {
        free.input.drag = motion.delta;
    }
}
