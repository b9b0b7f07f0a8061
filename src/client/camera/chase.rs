//! The chase camera: behind the ball, looking along the track, and never behind scenery.

use bevy::prelude::*;

use super::CameraRig;
use crate::{
    Kind,
    client::source::{CollisionWorld, ViewState},
    sim::{LayerMask, Thing, heading, yaw_of},
};

const FOV: f32 = 56f32.to_radians();
/// The field of view that is added at top speed.
const SPEED_FOV: f32 = 10f32.to_radians();
const PITCH: f32 = 25f32.to_radians();
const DISTANCE: f32 = 8.0;
/// Keeps the near plane out of scenery.
const CLEARANCE: f32 = 0.4;
/// Radians a second, when the player turns the camera.
const TURN_RATE: f32 = 2.4;
/// Seconds for which the camera stays as the player left it.
const MANUAL_HOLD: f32 = 2.0;
/// How many waypoints down the track the camera looks.
const LOOK_AHEAD: usize = 9;

#[derive(Resource, Default)]
pub(crate) struct Chase {
    /// How hard the player is turning it to the right, from -1 to 1.
    pub turning: f32,
    state: Option<ChaseState>,
}

struct ChaseState {
    /// The ball's position, with its height smoothed.
    focus: Vec3,
    facing: Rot2,
    pitch: f32,
    distance: f32,
    /// The ball's smoothed speed, from 0 to 1, which widens the field of view.
    speed_fraction: f32,
    /// Seconds until the camera turns by itself again.
    manual_seconds_left: f32,
}

impl ChaseState {
    /// Starts out facing along the track, or else toward the goal.
    fn new(ball: &Thing, ahead: Option<Vec3>, view: &ViewState) -> Self {
        let goal = view.interpolated.all(Kind::Goal).next();
        let to_goal = goal.map(|goal| goal.position - ball.position);
        Self {
            focus: ball.position,
            facing: facing_along(ahead.or(to_goal).unwrap_or(Vec3::NEG_Z)),
            pitch: PITCH,
            distance: DISTANCE,
            speed_fraction: 0.0,
            manual_seconds_left: 0.0,
        }
    }

    /// Turns as the player asks, or else along the track.
    fn turn(&mut self, ball: &Thing, ahead: Option<Vec3>, turning: f32, dt: f32) {
        self.manual_seconds_left =
            if turning == 0.0 { self.manual_seconds_left - dt } else { MANUAL_HOLD };
        self.facing = (self.facing * Rot2::radians(-turning * TURN_RATE * dt)).normalize();
        if self.manual_seconds_left > 0.0 {
            return;
        }

        let speed = ball.velocity.xz().length();
        if let Some(ahead) = ahead {
            self.facing = self.facing.slerp(facing_along(ahead), smoothing(1.0 + speed * 0.25, dt));
        } else if ball.velocity.dot(heading(self.facing.as_radians())) > -0.3 * speed {
            // Off the track it swings round behind the ball, unless that is rolling toward it.
            self.facing =
                self.facing.slerp(facing_along(ball.velocity), smoothing(speed * 0.12, dt));
        }
    }
}

pub(crate) fn follow(
    time: Res<Time>,
    view: Res<ViewState>,
    collision: Res<CollisionWorld>,
    mut chase: ResMut<Chase>,
    mut rig: ResMut<CameraRig>,
) {
    let Some(ball) = view.local_player() else { return };
    let dt = time.delta_secs();
    let turning = chase.turning;
    let ahead = track_direction(ball, &view);

    // After a respawn the camera cuts, and does not fly back along the track.
    let has_respawned = chase.state.as_ref().is_some_and(|state| {
        state.focus.xz().distance(ball.position.xz()) > 4.0 || ball.position.y - state.focus.y > 5.0
    });
    if has_respawned {
        chase.state = None;
    }
    let state = chase.state.get_or_insert_with(|| ChaseState::new(ball, ahead, &view));

    state.focus = ball.position.with_y(state.focus.y.lerp(ball.position.y, smoothing(9.0, dt)));
    state.turn(ball, ahead, turning, dt);
    let slope = ahead.map_or(0.0, |ahead| ahead.normalize_or_zero().y);
    state.pitch = state.pitch.lerp(PITCH - slope * 0.7, smoothing(3.0, dt));
    let speed = ball.velocity.xz().length();
    state.speed_fraction = state.speed_fraction.lerp((speed / 24.0).min(1.0), smoothing(3.0, dt));

    let rotation = Quat::from_euler(EulerRot::YXZ, state.facing.as_radians(), -state.pitch, 0.0);
    let max_distance = DISTANCE * ball.size.x.max(1.0);
    // It steps aside to keep the ball clear of a panel. To turn would also turn the steering.
    let covered = rig.half_extents() * (1.0 - rig.uncovered());
    let target = state.focus + rotation * vec3(covered.x, 0.0, 1.0) * max_distance;
    let radius = CLEARANCE.min(ball.size.x * 0.45);
    let hit = collision.query().sphere_cast(ball.position, target, radius, LayerMask::SCENERY);
    // It closes in at once, and backs out gently.
    let clear_distance = hit.map_or(max_distance, |hit| hit.distance);
    state.distance = state.distance.lerp(max_distance, smoothing(3.0, dt)).min(clear_distance);
    let position = ball.position + (target - ball.position).normalize_or_zero() * state.distance;

    // A narrow window keeps its view to the sides.
    let narrowness = (1.4 * rig.size.y / rig.size.x).clamp(1.0, 1.6);
    rig.fov = (FOV + SPEED_FOV * state.speed_fraction) * narrowness;
    rig.distance = state.distance;
    let tilt = Quat::from_rotation_x(0.16 - ops::atan(covered.y * 1.5));
    rig.pose = Transform::from_translation(position).with_rotation(rotation * tilt);
}

/// The interpolation factor for exponential smoothing, which is the same at any frame rate.
fn smoothing(decay_rate: f32, dt: f32) -> f32 {
    1.0 - ops::exp(-decay_rate * dt)
}

fn facing_along(direction: Vec3) -> Rot2 {
    Rot2::radians(yaw_of(direction))
}

/// Where the track leads from here, if the ball is on it. Not normalised.
fn track_direction(ball: &Thing, view: &ViewState) -> Option<Vec3> {
    let route = &view.scenery.route;
    let distance = |index: &usize| route[*index].frame.position.distance(ball.position);
    let nearest = (0..route.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
    let here = route[nearest].frame;
    let ahead = route[(nearest + LOOK_AHEAD).min(route.len() - 1)].frame;
    let direction = ahead.position - here.position + here.rotation * Vec3::NEG_Z;
    let is_on_track = here.position.xz().distance(ball.position.xz()) < here.width / 2.0 + 0.8;
    is_on_track.then_some(direction)
}
