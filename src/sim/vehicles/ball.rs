//! The ball: a rolling sphere with steering, a brake and a jump.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use serde::Serialize;

use crate::{
    data::tuning::{BallTuning, Tuning},
    sim::{Clock, Controls, DT, Id, SimEvent, SimEvents, Ticks, physics::GroundContact},
};

/// A jump still counts this long after leaving the ground, or this long before landing.
const JUMP_GRACE: Ticks = Ticks(10);
/// The ground is still felt for a few ticks after a jump, and must not give a second one.
const JUMP_REST: Ticks = Ticks(30);

/// Steers a sphere by rolling it.
#[derive(Component, Debug, Default, Serialize)]
pub(crate) struct BallController {
    grounded_until: Ticks,
    wants_jump_until: Ticks,
    rests_until: Ticks,
}

pub(super) fn roll(
    tuning: Res<Tuning>,
    clock: Res<Clock>,
    mut events: ResMut<SimEvents>,
    mut balls: Query<(
        &mut BallController,
        &Controls,
        &GroundContact,
        &Transform,
        &Id,
        &mut Velocity,
    )>,
) {
    let (ball, now) = (&tuning.ball, clock.now);
    for (mut roller, controls, ground_contact, pose, &id, mut velocity) in &mut balls {
        let mut next = *velocity;
        match ground_contact.ground {
            Some(ground) => {
                let slip = ground.slip(next.linear);
                let steer = controls.steer().reject_from_normalized(ground.normal);
                let mut change =
                    steered(slip, steer * ball.acceleration * ground.grip(&tuning), ball);
                if controls.buttons.secondary {
                    change -= slip.clamp_length_max(ball.brake * ground.grip(&tuning) * DT);
                }
                // Spin changes with speed, so that steering never has to wait for friction.
                next.linear += change;
                next.angular += ground.normal.cross(change) / ball.radius;
                roller.grounded_until = now + JUMP_GRACE;
            }
            None => {
                let push = controls.steer() * ball.acceleration * ball.air_control;
                let change = steered(next.linear.with_y(0.0), push, ball);
                next.linear += change;
                next.angular += Vec3::Y.cross(change) / ball.radius;
            }
        }

        if controls.buttons.primary {
            roller.wants_jump_until = now + JUMP_GRACE;
        }
        if now < roller.wants_jump_until.min(roller.grounded_until) && now >= roller.rests_until {
            let (up, floor) = ground_contact
                .ground
                .map_or((Vec3::Y, Vec3::ZERO), |ground| (ground.normal, ground.velocity));
            next.linear += up * (ball.jump_speed - (next.linear - floor).dot(up)).max(0.0);
            *roller = BallController { rests_until: now + JUMP_REST, ..default() };
            events.push(SimEvent::Jumped { id, at: pose.translation - up * ball.radius });
        }
        velocity.set_if_neq(next);
    }
}

/// One tick's change of velocity. Past the top speed, steering turns the ball but adds nothing.
fn steered(velocity: Vec3, acceleration: Vec3, ball: &BallTuning) -> Vec3 {
    if acceleration == Vec3::ZERO {
        return Vec3::ZERO;
    }
    (velocity + acceleration * DT).clamp_length_max(velocity.length().max(ball.top_speed))
        - velocity
}
