//! A camera that the viewer of a replay flies.

use bevy::{input::mouse::AccumulatedMouseMotion, prelude::*};

use super::Lens;
use crate::client::{
    Screen,
    input::{Action, Controllers},
};

const FOV: f32 = 50f32.to_radians();
/// Metres a second, radians a second, and radians a pixel.
const SPEED: f32 = 22.0;
const TURN_RATE: f32 = 1.7;
const DRAG_RATE: f32 = 0.004;

/// Whether the camera is free, and where it has been flown to.
#[derive(Resource, Default)]
pub struct FreeCamera {
    on: bool,
    pose: Option<Transform>,
}

impl FreeCamera {
    /// Frees the camera, or gives it back.
    pub fn toggle(&mut self) {
        *self = Self { on: !self.on, pose: None };
    }
}

pub fn fly(
    time: Res<Time<Real>>,
    screen: Res<State<Screen>>,
    input: Controllers,
    buttons: Res<ButtonInput<MouseButton>>,
    motion: Res<AccumulatedMouseMotion>,
    mut free: ResMut<FreeCamera>,
    mut lens: ResMut<Lens>,
) {
    free.on &= matches!(**screen, Screen::Watching | Screen::Paused);
    if !free.on {
        return;
    }
    // It starts with the same view as before, from nearer and through a wider lens.
    let nearer = lens.distance * (1.0 - ops::tan(lens.fov / 2.0) / ops::tan(FOV / 2.0));
    let pose = free.pose.get_or_insert(
        lens.pose.with_translation(lens.pose.translation + lens.pose.forward() * nearer),
    );
    if *screen == Screen::Watching {
        let axis = |less, more| f32::from(input.hold(more)) - f32::from(input.hold(less));
        let sticks = input.iter().fold((Vec2::ZERO, Vec2::ZERO), |sum, controller| {
            (sum.0 + controller.move_stick, sum.1 + controller.aim_stick)
        });
        let steer = (sticks.0
            + vec2(axis(Action::Left, Action::Right), axis(Action::Back, Action::Forward)))
            * SPEED
            * time.delta_secs();
        let dragged = motion.delta
            * vec2(1.0, -1.0)
            * DRAG_RATE
            * f32::from(buttons.pressed(MouseButton::Right));
        let look = dragged
            + (sticks.1
                + vec2(
                    axis(Action::LookLeft, Action::LookRight),
                    axis(Action::LookDown, Action::LookUp),
                ))
                * TURN_RATE
                * time.delta_secs();
        let (yaw, pitch, _) = pose.rotation.to_euler(EulerRot::YXZ);
        pose.rotation =
            Quat::from_euler(EulerRot::YXZ, yaw - look.x, (pitch + look.y).clamp(-1.5, 1.5), 0.0);
        pose.translation += pose.rotation * vec3(steer.x, 0.0, -steer.y);
    }
    (lens.pose, lens.fov, lens.distance) = (*pose, FOV, 20.0);
}
