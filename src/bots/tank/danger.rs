//! Where it is about to be unwise to stand.

use bevy::prelude::*;

use super::{Style, foot};
use crate::{
    bots::Sight,
    data::{Kind, Shot},
    sim::Thing,
};

/// A stretch of ground, and how far round it the harm reaches.
pub struct Danger {
    stretch: Segment2d,
    radius: f32,
    weight: f32,
}

impl Danger {
    /// From its weight at the middle to 0 at the edge.
    pub fn at(&self, point: Vec2) -> f32 {
        let distance = self.stretch.closest_point(point).distance(point);
        self.weight * (1.0 - distance / self.radius).max(0.0)
    }
}

/// The dangers that a tank has had time to notice.
pub fn dangers(me: &Thing, style: Style, sight: Sight) -> Vec<Danger> {
    let tuning = sight.tuning;
    let clearance = me.size.x / 2.0 + 0.3;
    let danger = |thing: &Thing| {
        let along = |time: f32| thing.position.xz() + thing.velocity.xz() * time;
        let zone = |from, to, radius, weight| Danger {
            stretch: Segment2d::new(from, to),
            radius: radius + clearance,
            weight,
        };
        match thing.kind {
            Kind::Shot(Shot::Grenade) if thing.spent * tuning.grenade.fuse >= style.reaction => {
                let left = (1.0 - thing.spent) * tuning.grenade.fuse;
                let landing = fall_time(
                    thing.position.y - foot(me).y,
                    thing.velocity.y,
                    tuning.world.gravity,
                )
                .min(left);
                // A bounce costs it about half its speed.
                Some(zone(
                    along(landing * 0.9),
                    along(landing.midpoint(left)),
                    tuning.grenade.blast_radius,
                    1.0,
                ))
            }
            Kind::Shot(Shot::Bullet)
                if style.nimble
                    && thing.side != me.side
                    && thing.spent * tuning.bullet.lifetime >= style.reaction =>
            {
                Some(zone(along(0.0), along(0.7), 0.5, 0.4))
            }
            Kind::Barrel if thing.spent > 0.0 => {
                Some(zone(along(0.0), along(0.1), tuning.barrel.blast_radius, 1.5))
            }
            Kind::Barrel if style.nimble => {
                Some(zone(along(0.0), along(0.1), tuning.barrel.blast_radius * 0.8, 0.25))
            }
            _ => None,
        }
    };
    sight.snapshot.things.iter().filter_map(danger).collect()
}

fn fall_time(height: f32, rising: f32, gravity: f32) -> f32 {
    (rising + (rising * rising + 2.0 * gravity * height.max(0.0)).sqrt()) / gravity.max(0.01)
}
