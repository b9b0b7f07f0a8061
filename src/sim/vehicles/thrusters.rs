//! Craft that fly in the upright plane z = 0. Steering away from the player is steering up.

use bevy::prelude::*;
use bevy_rapier3d::prelude::Velocity;
use serde::Serialize;

use crate::sim::{Command, Controls, DT, weapons::Aim};

/// A craft that follows the aim moves at this many m/s for each metre that is left.
const FOLLOW_GAIN: f32 = 16.0;

/// How a craft responds to steering.
#[derive(Component, Debug, Clone, Copy, Serialize)]
pub(crate) enum Thrusters {
    /// Steering is a force, as from a rubber band, and momentum carries it on.
    Pull {
        /// Acceleration at full stretch.
        thrust: f32,
        /// In metres a second.
        top_speed: f32,
        /// The distance to the aim at which the band is at full stretch.
        reach: f32,
        /// Spin gained for each m/s of pull.
        spin: f32,
    },
    /// Steering is a velocity.
    Follow {
        /// The speed at full steering.
        speed: f32,
        /// In m/s².
        acceleration: f32,
    },
}

/// The fixed direction of a craft's guns. Without it they follow the aim.
#[derive(Component, Debug, Serialize)]
pub(crate) struct Facing(pub Vec2);

impl Thrusters {
    /// The throttle vector, no longer than 1, that `command` asks of a craft at `position`.
    pub(crate) fn throttle(self, command: Command, position: Vec3) -> Vec2 {
        let reach = match self {
            Self::Pull { reach, .. } => reach,
            Self::Follow { speed, .. } => speed / FOLLOW_GAIN,
        };
        let effort = if command.buttons.follow
            && let Some(aim) = command.aim()
        {
            (aim - position).xy() / reach
        } else {
            vec2(command.steer().x, -command.steer().z)
        };
        effort.clamp_length_max(1.0)
    }
}

pub(super) fn fly(
    mut craft: Query<(&Thrusters, &Controls, &Transform, Option<&Facing>, &mut Velocity, &mut Aim)>,
) {
    for (&thrusters, controls, pose, facing, mut velocity, mut aim) in &mut craft {
        let effort = thrusters.throttle(controls.0, pose.translation).extend(0.0);
        let Velocity { linear, angular } = *velocity;
        velocity.set_if_neq(match thrusters {
            Thrusters::Pull { thrust, top_speed, spin, .. } => Velocity {
                linear: (linear + effort * thrust * DT).clamp_length_max(top_speed),
                angular: angular + Vec3::Z.cross(effort) * thrust * spin * DT,
            },
            Thrusters::Follow { speed, acceleration } => {
                Velocity::linear(linear.move_towards(effort * speed, acceleration * DT))
            }
        });

        let aimed =
            controls.aim().and_then(|aim| (aim - pose.translation).with_z(0.0).try_normalize());
        let previous = aim.direction.try_normalize().unwrap_or(Vec3::Y);
        let direction = facing.map(|facing| facing.0.extend(0.0)).or(aimed).unwrap_or(previous);
        *aim = Aim {
            origin: pose.translation,
            direction,
            target: pose.translation + direction,
            steady: true,
        };
    }
}
