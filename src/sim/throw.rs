//! The one aim solver, for players and bots.

use crate::data::Lob;
use bevy::prelude::*;
use bevy_rapier3d::prelude::Velocity;

use super::{DT, SpatialQuery, seconds};
use crate::data::{BodyMaterial, tuning::Tuning};

/// The shortest throw spends this share of the longest one's time in the air.
const SHORTEST_FLIGHT: f32 = 0.62;

/// The level direction `yaw` radians to the left of -Z.
pub fn heading(yaw: f32) -> Vec3 {
    let (sin, cos) = ops::sin_cos(yaw);
    Vec3::new(-sin, 0.0, -cos)
}

/// The yaw whose [`heading`] is `direction`, seen from above.
pub(crate) fn yaw_of(direction: Vec3) -> f32 {
    ops::atan2(-direction.x, -direction.z)
}

/// The seconds until something that is `height` up and `rising` comes down.
pub(crate) fn fall_time(height: f32, rising: f32, gravity: f32) -> f32 {
    (rising + (rising * rising + 2.0 * gravity * height.max(0.0)).sqrt()) / gravity.max(0.01)
}

/// The launch of a lobbed shot.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Throw {
    /// Where it starts.
    pub origin: Vec3,
    /// Radians to the left of -Z.
    pub yaw: f32,
    /// Radians above level.
    pub pitch: f32,
    /// Metres a second.
    pub speed: f32,
    /// Seconds until it comes down.
    pub time: f32,
}

/// Where a throw will go.
#[derive(Debug, Clone, Default)]
pub struct Flight {
    /// Its position after each tick, until it explodes or touches something a second time.
    pub path: Vec<Vec3>,
    /// The index in `path` of its first touch.
    pub bounce: Option<usize>,
}

impl Lob {
    /// The throw that comes down on the ground at `target`, or as near as its range allows.
    pub fn solve(self, origin: Vec3, target: Vec3, tuning: &Tuning) -> Throw {
        let offset = (target + Vec3::Y * tuning.grenade.radius - origin)
            .clamp(Vec3::splat(-1e4), Vec3::splat(1e4));
        let reach = offset.xz().length().min(self.range);
        let time = self.flight_time * SHORTEST_FLIGHT.lerp(1.0, reach / self.range);
        let (coast, drop) = ballistics(time, tuning);
        let rise = offset.y.clamp(-self.range, self.range);
        let launch = Vec2::new(reach, rise + drop) / coast;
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
        let (up, along) = ops::sin_cos(self.pitch);
        let level = heading(self.yaw) * along * self.speed;
        Velocity {
            linear: level + Vec3::Y * up * self.speed,
            angular: level.cross(Vec3::Y) * tuning.grenade.backspin / tuning.grenade.radius,
        }
    }

    /// Where it is after `time` seconds, if nothing is in the way.
    pub fn position(&self, time: f32, tuning: &Tuning) -> Vec3 {
        let (coast, drop) = ballistics(time, tuning);
        self.origin + self.velocity(tuning).linear * coast - Vec3::Y * drop
    }

    /// Where it will really go: Rapier plays it out among the solids as they stand now.
    pub fn predict(&self, spatial: SpatialQuery, tuning: &Tuning) -> Flight {
        let grenade = &tuning.grenade;
        let ticks = seconds(grenade.fuse.min(3.0 * self.time + DT));
        let body = (BodyMaterial::grenade(tuning), grenade.radius);
        spatial.predict_flight(self.origin, self.velocity(tuning), body, ticks, tuning)
    }
}

/// For a flight of `time` seconds: the metres covered for each m/s at launch, and the metres lost
/// to gravity.
fn ballistics(time: f32, tuning: &Tuning) -> (f32, f32) {
    let (gravity, drag) = (tuning.world.gravity, tuning.grenade.linear_damping);
    if drag < 1e-3 {
        return (time, gravity * time * time / 2.0);
    }
    let coast = -ops::exp_m1(-drag * time) / drag;
    (coast, gravity * (time - coast) / drag)
}
