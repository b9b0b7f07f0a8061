//! The ball camera: behind the ball, looking along the track, and never behind scenery.

use bevy::prelude::*;

use super::Lens;
use crate::{
    client::{Session, Stage},
    sim::{Layers, Thing, heading, yaw_of},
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
pub struct Chase {
    /// How hard the player is turning it to the right, from -1 to 1.
    pub turning: f32,
    rig: Option<Rig>,
}

struct Rig {
    focus: Vec3,
    facing: Rot2,
    pitch: f32,
    reach: f32,
    rush: f32,
    manual: f32,
}

pub fn follow(
    time: Res<Time>,
    stage: Res<Stage>,
    session: Res<Session>,
    mut chase: ResMut<Chase>,
    mut lens: ResMut<Lens>,
) {
    let Some(ball) = stage.hero() else { return };
    let (dt, turning) = (time.delta_secs(), chase.turning);
    let ahead = way_ahead(ball, &stage);
    let facing = |direction: Vec3| Rot2::radians(yaw_of(direction));
    // After a respawn the camera cuts, and does not fly back along the track.
    chase.rig.take_if(|rig| {
        rig.focus.xz().distance(ball.position.xz()) > 4.0 || ball.position.y - rig.focus.y > 5.0
    });
    let rig = chase.rig.get_or_insert_with(|| {
        let goal =
            stage.shown.all(crate::Kind::Goal).next().map(|goal| goal.position - ball.position);
        let facing = facing(ahead.or(goal).unwrap_or(Vec3::NEG_Z));
        Rig { focus: ball.position, facing, pitch: PITCH, reach: DISTANCE, rush: 0.0, manual: 0.0 }
    });
    let ease = |rate: f32| 1.0 - ops::exp(-rate * dt);

    rig.focus = ball.position.with_y(rig.focus.y.lerp(ball.position.y, ease(9.0)));
    rig.manual = if turning == 0.0 { rig.manual - dt } else { MANUAL_HOLD };
    rig.facing = (rig.facing * Rot2::radians(-turning * TURN_RATE * dt)).normalize();
    let speed = ball.velocity.xz().length();
    if rig.manual <= 0.0 {
        // Off the track it swings round behind the ball, unless that is rolling toward it.
        let forward = ball.velocity.dot(heading(rig.facing.as_radians())) > -0.3 * speed;
        match ahead {
            Some(ahead) => rig.facing = rig.facing.slerp(facing(ahead), ease(1.0 + speed * 0.25)),
            None if forward => {
                rig.facing = rig.facing.slerp(facing(ball.velocity), ease(speed * 0.12))
            }
            None => {}
        }
    }
    let slope = ahead.map_or(0.0, |ahead| ahead.normalize_or_zero().y);
    rig.pitch = rig.pitch.lerp(PITCH - slope * 0.7, ease(3.0));
    rig.rush = rig.rush.lerp((speed / 24.0).min(1.0), ease(3.0));

    let rotation = Quat::from_euler(EulerRot::YXZ, rig.facing.as_radians(), -rig.pitch, 0.0);
    let farthest = DISTANCE * ball.size.x.max(1.0);
    let wanted = rig.focus + rotation * Vec3::Z * farthest;
    let blocked = session.round.probe().sweep(
        ball.position,
        wanted,
        CLEARANCE.min(ball.size.x * 0.45),
        Layers::SCENERY,
    );
    // It closes in at once, and backs out gently.
    rig.reach =
        rig.reach.lerp(farthest, ease(3.0)).min(blocked.map_or(farthest, |hit| hit.distance));
    let position = ball.position + (wanted - ball.position).normalize_or_zero() * rig.reach;

    // A narrow window keeps its view to the sides.
    let narrowness = (1.4 * lens.size.y / lens.size.x).clamp(1.0, 1.6);
    lens.fov = (FOV + RUSH * rig.rush) * narrowness;
    lens.distance = rig.reach;
    lens.pose =
        Transform::from_translation(position).with_rotation(rotation * Quat::from_rotation_x(0.16));
}

/// Where the track leads from here, if the ball is on it.
fn way_ahead(ball: &Thing, stage: &Stage) -> Option<Vec3> {
    let route = &stage.scenery.route;
    let distance = |index: &usize| route[*index].frame.position.distance(ball.position);
    let nearest = (0..route.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
    let (here, on) = (route[nearest].frame, route[(nearest + 9).min(route.len() - 1)].frame);
    let way = on.position - here.position + here.rotation * Vec3::NEG_Z;
    (here.position.xz().distance(ball.position.xz()) < here.width / 2.0 + 0.8).then_some(way)
}
