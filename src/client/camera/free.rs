//! The free camera, which the player flies around a replay.

use bevy::prelude::*;

use super::CameraRig;
use crate::client::common::Screen;

const FOV: f32 = 50f32.to_radians();
/// Metres a second.
const SPEED: f32 = 22.0;
/// Radians a second.
const TURN_RATE: f32 = 1.7;
/// Radians a pixel.
const DRAG_RATE: f32 = 0.004;

/// Whether the camera is free, and where it has been flown to.
#[derive(Resource, Default)]
pub(crate) struct FreeCamera {
    pub input: FreeCameraInput,
    enabled: bool,
    pose: Option<Transform>,
}

/// What the player asks of the free camera in this frame.
#[derive(Default)]
pub(crate) struct FreeCameraInput {
    /// To the right, and forward.
    pub steer: Vec2,
    /// To the right, and up.
    pub look: Vec2,
    /// Pixels that the mouse was dragged by.
    pub drag: Vec2,
}

impl FreeCamera {
    pub(crate) fn toggle(&mut self) {
        *self = Self { enabled: !self.enabled, ..default() };
    }
}

pub(crate) fn fly(
    time: Res<Time<Real>>,
    screen: Res<State<Screen>>,
    mut free: ResMut<FreeCamera>,
    mut rig: ResMut<CameraRig>,
) {
    let input = std::mem::take(&mut free.input);
    if !matches!(**screen, Screen::Watching | Screen::Paused) {
        free.enabled = false;
    }
    if !free.enabled {
        return;
    }

    // It starts with the same view as before, from nearer and with a wider field of view.
    let dolly = rig.distance * (1.0 - ops::tan(rig.fov / 2.0) / ops::tan(FOV / 2.0));
    let start = rig.pose.with_translation(rig.pose.translation + rig.pose.forward() * dolly);
    let pose = free.pose.get_or_insert(start);

    let look =
        input.drag * vec2(1.0, -1.0) * DRAG_RATE + input.look * TURN_RATE * time.delta_secs();
    let (yaw, pitch, _) = pose.rotation.to_euler(EulerRot::YXZ);
    pose.rotation =
        Quat::from_euler(EulerRot::YXZ, yaw - look.x, (pitch + look.y).clamp(-1.5, 1.5), 0.0);
    let step = input.steer * SPEED * time.delta_secs();
    pose.translation += pose.rotation * vec3(step.x, 0.0, -step.y);

    rig.pose = *pose;
    rig.fov = FOV;
    rig.distance = 20.0;
}
