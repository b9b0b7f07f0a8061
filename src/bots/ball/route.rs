//! Queries on a course's waypoints: where the ball is along the track, and where the deck is.

use bevy::prelude::*;

use crate::data::level::{Profile, Waypoint};

/// Waypoints about a metre apart. Each describes the stretch that leads up to it.
#[derive(Clone, Copy)]
pub(crate) struct RouteView<'a>(pub &'a [Waypoint]);

/// The point of the track's surface beneath some position.
pub(crate) struct DeckPoint {
    pub position: Vec3,
    pub normal: Vec3,
    /// Metres to the right of the centre line.
    pub across: f32,
}

impl<'a> RouteView<'a> {
    /// The waypoint at `index`, or the last one.
    pub(crate) fn at(self, index: usize) -> &'a Waypoint {
        &self.0[index.min(self.0.len() - 1)]
    }

    /// The index of the first waypoint ahead of `position`. Searches the whole route.
    pub(crate) fn locate(self, position: Vec3) -> usize {
        let distance = |index: &usize| self.0[*index].frame.position.distance_squared(position);
        let nearest = (0..self.0.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        self.advance(nearest.unwrap_or(0), position)
    }

    /// Like [`Self::locate`], but searches outward from `index`.
    pub(crate) fn advance(self, mut index: usize, position: Vec3) -> usize {
        let distance_past = |index: usize| {
            let frame = &self.0[index].frame;
            (position - frame.position).xz().dot((frame.rotation * Vec3::NEG_Z).xz())
        };
        while index > 0 && distance_past(index - 1) < 0.0 {
            index -= 1;
        }
        while index + 1 < self.0.len() && distance_past(index) > 0.0 {
            index += 1;
        }
        index
    }

    /// The deck beneath `position`, on the stretch that leads up to waypoint `index`.
    pub(crate) fn deck(self, index: usize, position: Vec3) -> DeckPoint {
        let Waypoint { frame, profile, .. } = self.at(index);
        let local = frame.rotation.inverse() * (position - frame.position);
        let height = |across| profile.height(frame.width, across);
        let slope = (height(local.x - 0.05) - height(local.x + 0.05)) / 0.1;
        let normal = frame.rotation * Vec3::new(slope, 1.0, 0.0).normalize();
        DeckPoint {
            position: frame.position + frame.rotation * local.with_y(height(local.x)),
            normal,
            across: local.x,
        }
    }

    /// How far from the middle the ball's centre may safely be.
    pub(crate) fn usable_half_width(self, index: usize, radius: f32) -> f32 {
        let waypoint = self.at(index);
        let half = waypoint.frame.width / 2.0;
        let usable = match waypoint.profile {
            Profile::Open => half - 0.4,
            Profile::Rails => half - radius,
            Profile::Pipe => half * 0.6,
        };
        usable.max(0.1)
    }
}
