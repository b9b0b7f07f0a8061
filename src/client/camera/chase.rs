//! The ball camera: behind the ball, looking along the track, and never behind scenery.

use crate::client::source::CollisionWorld;
use bevy::prelude::*;

use super::CameraRig;
use crate::{
    client::source::ViewState,
    sim::{LayerMask, Thing, heading, yaw_of},
};

const FOV: f32 = 56f32.to_radians();
/// The field of view that speed adds.
const RUSH: f32 = 10f32.to_radians();
const PITCH: f32 = 25f32.to_radians();
const DISTANCE: f32 = 8.0;
/// Keeps the near plane out of scenery.
const CLEARANCE: f32 = 0.4;
const TURN_RATE: f32 = 2.4;
/// Seconds for which the camera stays as the player left it.
const MANUAL_HOLD: f32 = 2.0;

/// The state of the chase camera.
#[derive(Resource, Default)]
pub(crate) struct Chase {
    /// How hard the player is turning it to the right, from -1 to 1.
    pub turning: f32,
    state: Option<ChaseState>,
}

struct ChaseState {
    focus: Vec3,
    facing: Rot2,
    pitch: f32,
    reach: f32,
    rush: f32,
    manual: f32,
}

pub(crate) fn follow(
    time: Res<Time>,
    view: Res<ViewState>,
    collision: Res<CollisionWorld>,
    mut chase: ResMut<Chase>,
    mut rig: ResMut<CameraRig>,
) {
    let Some(ball) = view.local_player() else { return };
    let (dt, turning) = (time.delta_secs(), chase.turning);
    let ahead = way_ahead(ball, &view);
    let facing = |direction: Vec3| Rot2::radians(yaw_of(direction));
    // After a respawn the camera cuts, and does not fly back along the track.
    chase.state.take_if(|state| {
        state.focus.xz().distance(ball.position.xz()) > 4.0 || ball.position.y - state.focus.y > 5.0
    });
    let state = chase.state.get_or_insert_with(|| {
        let goal = view
            .interpolated
            .all(crate::Kind::Goal)
            .next()
            .map(|goal| goal.position - ball.position);
        let facing = facing(ahead.or(goal).unwrap_or(Vec3::NEG_Z));
        ChaseState {
            focus: ball.position,
            facing,
            pitch: PITCH,
            reach: DISTANCE,
            rush: 0.0,
            manual: 0.0,
        }
    });
    let ease = |rate: f32| 1.0 - ops::exp(-rate * dt);

    state.focus = ball.position.with_y(state.focus.y.lerp(ball.position.y, ease(9.0)));
    state.manual = if turning == 0.0 { state.manual - dt } else { MANUAL_HOLD };
    state.facing = (state.facing * Rot2::radians(-turning * TURN_RATE * dt)).normalize();
    let speed = ball.velocity.xz().length();
    if state.manual <= 0.0 {
        // Off the track it swings round behind the ball, unless that is rolling toward it.
        let forward = ball.velocity.dot(heading(state.facing.as_radians())) > -0.3 * speed;
        match ahead {
            Some(ahead) => {
                state.facing = state.facing.slerp(facing(ahead), ease(1.0 + speed * 0.25))
            }
            None if forward => {
                state.facing = state.facing.slerp(facing(ball.velocity), ease(speed * 0.12))
            }
            None => {}
        }
    }
    let slope = ahead.map_or(0.0, |ahead| ahead.normalize_or_zero().y);
    state.pitch = state.pitch.lerp(PITCH - slope * 0.7, ease(3.0));
    state.rush = state.rush.lerp((speed / 24.0).min(1.0), ease(3.0));

    let rotation = Quat::from_euler(EulerRot::YXZ, state.facing.as_radians(), -state.pitch, 0.0);
    let farthest = DISTANCE * ball.size.x.max(1.0);
    let wanted = state.focus + rotation * Vec3::Z * farthest;
    let blocked = collision.query().sphere_cast(
        ball.position,
        wanted,
        CLEARANCE.min(ball.size.x * 0.45),
        LayerMask::SCENERY,
    );
    // It closes in at once, and backs out gently.
    state.reach =
        state.reach.lerp(farthest, ease(3.0)).min(blocked.map_or(farthest, |hit| hit.distance));
    let position = ball.position + (wanted - ball.position).normalize_or_zero() * state.reach;

    // A narrow window keeps its view to the sides.
    let narrowness = (1.4 * rig.size.y / rig.size.x).clamp(1.0, 1.6);
    rig.fov = (FOV + RUSH * state.rush) * narrowness;
    rig.distance = state.reach;
    rig.pose =
        Transform::from_translation(position).with_rotation(rotation * Quat::from_rotation_x(0.16));
}

/// Where the track leads from here, if the ball is on it.
fn way_ahead(ball: &Thing, view: &ViewState) -> Option<Vec3> {
    let route = &view.scenery.route;
    let distance = |index: &usize| route[*index].frame.position.distance(ball.position);
    let nearest = (0..route.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
    let (here, on) = (route[nearest].frame, route[(nearest + 9).min(route.len() - 1)].frame);
    let way = on.position - here.position + here.rotation * Vec3::NEG_Z;
    (here.position.xz().distance(ball.position.xz()) < here.width / 2.0 + 0.8).then_some(way)
}
