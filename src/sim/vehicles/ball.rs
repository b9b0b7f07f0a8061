//! The ball: a rolling sphere with steering, a brake and a jump.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use serde::Serialize;

use crate::{
    data::tuning::{BallTuning, Tuning},
    sim::{Clock, Controls, DT, Id, SimEvent, SimEvents, Ticks, physics::GroundContact},
};

/// A jump counts this long after leaving the ground (coyote time) or before landing (buffering).
const JUMP_GRACE: Ticks = Ticks(10);
/// The ground is still detected for a few ticks after a jump, and must not give a second one.
const JUMP_COOLDOWN: Ticks = Ticks(30);

/// Steers a sphere by rolling it.
#[derive(Component, Debug, Default, Serialize)]
pub(crate) struct BallController {
    grounded_until: Ticks,
    jump_buffered_until: Ticks,
    cooldown_until: Ticks,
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
    let ball = &tuning.ball;
    let now = clock.now;
    for (mut controller, controls, ground_contact, pose, &id, mut velocity) in &mut balls {
        let mut next = *velocity;
        match ground_contact.ground {
            Some(ground) => {
                let slip = ground.slip(next.linear);
                let steer = controls.steer().reject_from_normalized(ground.normal);
                let mut change =
                    steering_change(slip, steer * ball.acceleration * ground.grip(&tuning), ball);
                if controls.buttons.secondary {
                    change -= slip.clamp_length_max(ball.brake * ground.grip(&tuning) * DT);
                }
                // Spin changes with speed, so that steering never has to wait for friction.
                next.linear += change;
                next.angular += ground.normal.cross(change) / ball.radius;
                controller.grounded_until = now + JUMP_GRACE;
            }
            None => {
                let acceleration = controls.steer() * ball.acceleration * ball.air_control;
                let change = steering_change(next.linear.with_y(0.0), acceleration, ball);
                next.linear += change;
                next.angular += Vec3::Y.cross(change) / ball.radius;
            }
        }

        if controls.buttons.primary {
            controller.jump_buffered_until = now + JUMP_GRACE;
        }
        if now < controller.jump_buffered_until.min(controller.grounded_until)
            && now >= controller.cooldown_until
        {
            let up = ground_contact.ground.map_or(Vec3::Y, |ground| ground.normal);
            let ground_velocity =
                ground_contact.ground.map_or(Vec3::ZERO, |ground| ground.velocity);
            next.linear +=
                up * (ball.jump_speed - (next.linear - ground_velocity).dot(up)).max(0.0);
            *controller = BallController { cooldown_until: now + JUMP_COOLDOWN, ..default() };
            events.push(SimEvent::Jumped { id, at: pose.translation - up * ball.radius });
        }
        velocity.set_if_neq(next);
    }
}

/// One tick's change of velocity. Past the top speed, steering turns the ball but adds nothing.
fn steering_change(velocity: Vec3, acceleration: Vec3, ball: &BallTuning) -> Vec3 {
    if acceleration == Vec3::ZERO {
        return Vec3::ZERO;
    }
    (velocity + acceleration * DT).clamp_length_max(velocity.length().max(ball.top_speed))
        - velocity
}
