//! The oriented boxes that stand for hazards and platforms in the autopilot's model of the ball.

use bevy::prelude::*;

use crate::sim::Thing;

pub(super) fn pose_of(thing: &Thing) -> Isometry3d {
    Isometry3d::new(thing.position, thing.rotation)
}

/// An oriented box at one moment.
pub(super) struct Obstacle {
    pub centre: Vec3,
    pub to_local: Quat,
    pub half_size: Vec3,
    /// The cost of touching it.
    pub penalty: f32,
    pub velocity: Vec3,
}

impl Obstacle {
    pub(super) fn of(thing: &Thing, pose: Isometry3d, penalty: f32) -> Self {
        Self::new(pose, thing.size, penalty)
    }

    pub(super) fn new(pose: Isometry3d, size: Vec3, penalty: f32) -> Self {
        Self {
            centre: pose.translation.into(),
            to_local: pose.rotation.inverse(),
            half_size: size / 2.0,
            penalty,
            velocity: Vec3::ZERO,
        }
    }

    pub(super) fn distance(&self, point: Vec3) -> f32 {
        ((self.to_local * (point - self.centre)).abs() - self.half_size).max(Vec3::ZERO).length()
    }

    /// The height of its top, if a ball at `position` is on it or just over it.
    pub(super) fn support_height(&self, position: Vec3, radius: f32) -> Option<f32> {
        let local = self.to_local * (position - self.centre);
        let over = local.xz().abs().cmplt(self.half_size.xz() + radius * 0.4).all();
        (over && (-0.25..0.3).contains(&(local.y - self.half_size.y - radius)))
            .then_some(self.centre.y + self.half_size.y)
    }
}
