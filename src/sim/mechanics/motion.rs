//! Boxes and platforms that repeat a path.

use bevy::prelude::*;
use bevy_rapier3d::prelude::Velocity;
use serde::{Deserialize, Serialize};

use crate::{
    data::level::Motion,
    sim::{Clock, DT},
};

/// Moves a kinematic body along a [`Motion`].
#[derive(Component, Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Mover {
    /// Where the path starts.
    pub home: Isometry3d,
    /// The path.
    pub motion: Motion,
}

impl Mover {
    /// Where it is, this many seconds into the round.
    pub fn pose(&self, seconds: f32) -> Isometry3d {
        self.motion.pose(self.home, seconds)
    }
}

/// Sets the velocity and not the pose, so that what a mover hits or carries gets its speed.
pub(super) fn follow_paths(
    clock: Res<Clock>,
    mut movers: Query<(&Mover, &Transform, &mut Velocity)>,
) {
    for (mover, pose, mut velocity) in &mut movers {
        let next = mover.pose(clock.now.as_seconds());
        velocity.linear = (Vec3::from(next.translation) - pose.translation) / DT;
        // The small-angle approximation, taken the short way round.
        let turn = next.rotation * pose.rotation.inverse();
        velocity.angular = turn.xyz() * 2.0 * turn.w.signum() / DT;
    }
}
