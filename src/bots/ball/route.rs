//! The route, as a racer reads it.

use bevy::prelude::*;

use crate::data::level::{Profile, Waypoint};

/// Waypoints about a metre apart. Each describes the stretch that leads up to it.
#[derive(Clone, Copy)]
pub(crate) struct RouteView<'a>(pub &'a [Waypoint]);

impl<'a> RouteView<'a> {
    /// The waypoint at `index`, or the last one.
    pub(crate) fn at(self, index: usize) -> &'a Waypoint {
        &self.0[index.min(self.0.len() - 1)]
    }

    /// The first waypoint that is still ahead of `position`, wherever that is.
    pub(crate) fn locate(self, position: Vec3) -> usize {
        let distance = |index: &usize| self.0[*index].frame.position.distance_squared(position);
        let nearest = (0..self.0.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        self.advance(nearest.unwrap_or(0), position)
    }

    /// The same, for a position that was just short of `index` a moment ago.
    pub(crate) fn advance(self, mut index: usize, position: Vec3) -> usize {
        let past = |index: usize| {
            let frame = &self.0[index].frame;
            (position - frame.position).xz().dot((frame.rotation * Vec3::NEG_Z).xz())
        };
        while index > 0 && past(index - 1) < 0.0 {
            index -= 1;
        }
        while index + 1 < self.0.len() && past(index) > 0.0 {
            index += 1;
        }
        index
    }

    /// The point of the deck beneath `position`, its normal, and how far right of the middle it is.
    pub(crate) fn deck(self, index: usize, position: Vec3) -> (Vec3, Vec3, f32) {
        let Waypoint { frame, profile, .. } = self.at(index);
        let local = frame.rotation.inverse() * (position - frame.position);
        let height = |across| profile.height(frame.width, across);
        let lean = (height(local.x - 0.05) - height(local.x + 0.05)) / 0.1;
        let normal = frame.rotation * Vec3::new(lean, 1.0, 0.0).normalize();
        (frame.position + frame.rotation * local.with_y(height(local.x)), normal, local.x)
    }

    /// How far from the middle the ball's centre may safely be.
    pub(crate) fn room(self, index: usize, radius: f32) -> f32 {
        let waypoint = self.at(index);
        let half = waypoint.frame.width / 2.0;
        match waypoint.profile {
            Profile::Open => half - 0.4,
            Profile::Rails => half - radius,
            Profile::Pipe => half * 0.6,
        }
        .max(0.1)
    }
}
