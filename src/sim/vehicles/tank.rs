//! A tank's hull: it goes where it is steered, and turns to face that way.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;
use bevy_rapier3d::prelude::Velocity;
use serde::Serialize;

use super::turn_between;
use crate::{
    data::tuning::Tuning,
    sim::{Controls, DT, physics::GroundContact, yaw_of},
};

/// Drives a body over the ground.
#[derive(Component, Debug, Serialize)]
pub(crate) struct TankDrive {
    /// The top speed, in metres a second.
    pub speed: f32,
}

pub(super) fn drive(
    tuning: Res<Tuning>,
    mut tanks: Query<(&TankDrive, &Controls, &GroundContact, &Transform, &mut Velocity)>,
) {
    for (drive, controls, ground_contact, pose, mut velocity) in &mut tanks {
        let steer = controls.steer();
        let mut next = Velocity::linear(velocity.linear);
        if let Some(ground) = ground_contact.ground {
            let along = steer.reject_from_normalized(ground.normal).normalize_or_zero();
            let target_velocity = along * steer.length() * drive.speed
                + ground_contact.drift.reject_from_normalized(ground.normal);
            // The tracks also hold against the slope, or a parked tank would creep down it.
            let sliding =
                (Vec3::NEG_Y * tuning.world.gravity * DT).reject_from_normalized(ground.normal);
            let traction = tuning.tank.acceleration * ground.grip(&tuning) * DT;
            next.linear +=
                (target_velocity - ground.slip(next.linear) - sliding).clamp_length_max(traction);
        }

        if steer != Vec3::ZERO {
            let mut turn = turn_between(yaw_of(*pose.forward()), yaw_of(steer));
            // Reversing is quicker than turning round.
            if turn.abs() > FRAC_PI_2 * 1.25 {
                turn -= PI * turn.signum();
            }
            let limit = tuning.tank.hull_turn_rate.to_radians();
            next.angular.y = (turn / DT / 4.0).clamp(-limit, limit);
        }
        velocity.set_if_neq(next);
    }
}
