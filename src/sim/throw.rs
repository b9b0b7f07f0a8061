//! Ballistics: solves and predicts the arc of a lobbed shot, for players and bots.

use bevy::prelude::*;
use bevy_rapier3d::prelude::Velocity;

use super::{DT, SpatialQuery, Thing, seconds};
use crate::data::{Lob, Shot, tuning::Tuning};

/// The flight time of the shortest throw, as a fraction of that of the longest.
const MIN_FLIGHT_FRACTION: f32 = 0.62;

/// A flight is predicted for at most this many seconds, since that is done in every frame.
const MAX_PREDICTION_TIME: f32 = 10.0;

/// The horizontal direction `yaw` radians to the left of -Z.
pub fn heading(yaw: f32) -> Vec3 {
    let (sin, cos) = ops::sin_cos(yaw);
    Vec3::new(-sin, 0.0, -cos)
}

/// The yaw whose [`heading`] is `direction`, seen from above.
pub(crate) fn yaw_of(direction: Vec3) -> f32 {
    ops::atan2(-direction.x, -direction.z)
}

/// The seconds until something that is `height` above the ground lands.
pub(crate) fn fall_time(height: f32, upward_speed: f32, gravity: f32) -> f32 {
    (upward_speed + (upward_speed * upward_speed + 2.0 * gravity * height.max(0.0)).sqrt())
        / gravity.max(0.01)
}

/// The seconds that Rapier integrates at a time.
pub(super) fn substep(tuning: &Tuning) -> f32 {
    DT / tuning.world.solver_iterations as f32
}

/// The launch of a lobbed shot.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Throw {
    /// Where it starts.
    pub origin: Vec3,
    /// Radians to the left of -Z.
    pub yaw: f32,
    /// Radians above horizontal.
    pub pitch: f32,
    /// Metres a second.
    pub speed: f32,
    /// Seconds until it comes down.
    pub time: f32,
}

/// Where a throw will go.
#[derive(Debug, Clone, Default)]
pub struct Flight {
    /// Its position after each tick, until it goes off.
    pub path: Vec<Vec3>,
    /// The index in `path` of its first touch.
    pub bounce: Option<usize>,
    /// The indices in `path` at which it comes off a wall.
    pub banks: Vec<usize>,
}

impl Lob {
    /// The throw that comes down on the ground at `target`, or as near as its range allows.
    pub fn solve(self, origin: Vec3, target: Vec3, tuning: &Tuning) -> Throw {
        let offset = (target + Vec3::Y * tuning.grenade.radius - origin)
            .clamp(Vec3::splat(-1e4), Vec3::splat(1e4));
        let distance = offset.xz().length().min(self.range);
        let time = self.flight_time * MIN_FLIGHT_FRACTION.lerp(1.0, distance / self.range);
        let Ballistics { distance_per_speed, drop } = Ballistics::after(time, tuning);
        let rise = offset.y.clamp(-self.range, self.range);
        let launch = Vec2::new(distance, rise + drop) / distance_per_speed;
        Throw {
            origin,
            yaw: yaw_of(offset),
            pitch: ops::atan2(launch.y, launch.x),
            speed: launch.length(),
            time,
        }
    }
}

impl Throw {
    /// Its velocity and backspin at launch.
    pub fn velocity(&self, tuning: &Tuning) -> Velocity {
        let (sin, cos) = ops::sin_cos(self.pitch);
        let horizontal = heading(self.yaw) * cos * self.speed;
        Velocity {
            linear: horizontal + Vec3::Y * sin * self.speed,
            angular: horizontal.cross(Vec3::Y) * tuning.grenade.backspin / tuning.grenade.radius,
        }
    }

    /// Where it is after `time` seconds, if nothing is in the way.
    pub fn position(&self, time: f32, tuning: &Tuning) -> Vec3 {
        let Ballistics { distance_per_speed, drop } = Ballistics::after(time, tuning);
        self.origin + self.velocity(tuning).linear * distance_per_speed - Vec3::Y * drop
    }

    /// Where a grenade will really go: Rapier simulates it among the solids as they are now.
    pub fn predict(&self, spatial: SpatialQuery, tuning: &Tuning) -> Flight {
        self.predict_among(Shot::Grenade, spatial, &[], tuning)
    }

    /// The same for any `shot`, with the wind and the pull of `things`.
    pub fn predict_among(
        &self,
        shot: Shot,
        spatial: SpatialQuery,
        things: &[Thing],
        tuning: &Tuning,
    ) -> Flight {
        let def = shot.def(tuning);
        let ticks = seconds(def.lifetime.min(MAX_PREDICTION_TIME));
        spatial.predict_flight(self.origin, self.velocity(tuning), &def, things, ticks, tuning)
    }
}

/// How far a grenade moves in a given time, under gravity and linear damping.
struct Ballistics {
    /// Metres covered for each m/s at launch.
    distance_per_speed: f32,
    /// Metres lost to gravity.
    drop: f32,
}

impl Ballistics {
    fn after(time: f32, tuning: &Tuning) -> Self {
        let gravity = tuning.world.gravity;
        let drag = tuning.grenade.linear_damping;
        // Rapier adds each substep's gravity before it moves a body, so the body drops a little more.
        let bias = gravity * substep(tuning) / 2.0;
        if drag < 1e-3 {
            return Self { distance_per_speed: time, drop: (gravity * time / 2.0 + bias) * time };
        }
        let distance_per_speed = -ops::exp_m1(-drag * time) / drag;
        let drop = gravity * (time - distance_per_speed) / drag + bias * distance_per_speed;
        Self { distance_per_speed, drop }
    }
}
