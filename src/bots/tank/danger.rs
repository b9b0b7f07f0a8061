//! Where it is about to be unwise to stand.

use bevy::prelude::*;

use super::{Style, style::Wariness};
use crate::{
    bots::Sight,
    data::{Enemy, Kind, Shot, Weapon},
    sim::{Thing, fall_time},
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
            stretch: Segment2d::new(along(from), along(to)),
            radius: radius + clearance,
            weight,
        };
        let landing =
            || fall_time(thing.position.y - me.foot().y, thing.velocity.y, tuning.world.gravity);
        let opposed = style.wariness == Wariness::Nimble && thing.side != me.side;
        let burns = |slot| thing.slot(slot).is_some_and(|slot| slot.weapon == Weapon::Flame);
        Some(match thing.kind {
            Kind::Shot(_) if thing.age.as_seconds() < style.reaction => return None,
            Kind::Shot(Shot::Grenade) => {
                let left = (1.0 - thing.spent) * tuning.grenade.fuse;
                let landing = landing().min(left);
                // A bounce costs it about half its speed.
                zone(landing * 0.9, landing.midpoint(left), tuning.grenade.blast_radius, 1.0)
            }
            Kind::Shot(Shot::Sticky) => {
                zone(landing() * 0.9, landing(), tuning.sticky.blast_radius, 1.5)
            }
            Kind::Shot(Shot::Bomb) => zone(landing(), landing(), tuning.bomb.blast_radius, 1.0),
            Kind::Shot(Shot::Cluster) => {
                zone(landing(), landing(), tuning.cluster.blast_radius * 2.0, 1.2)
            }
            Kind::Shot(Shot::Bomblet) => zone(
                0.0,
                (1.0 - thing.spent) * tuning.cluster.fuse,
                tuning.cluster.blast_radius,
                0.4,
            ),
            Kind::Shot(Shot::Mine) if thing.side != me.side => {
                zone(0.0, 0.0, tuning.mine.trigger_radius + 0.8, 2.0)
            }
            Kind::Shot(Shot::Bullet) if opposed => zone(0.0, 0.7, 0.5, 0.35),
            Kind::Shot(Shot::Shell) if opposed => zone(0.0, 0.8, 0.7, 0.9),
            Kind::Barrel if thing.spent > 0.0 => zone(0.0, 0.1, tuning.barrel.blast_radius, 1.5),
            Kind::Barrel if opposed => zone(0.0, 0.1, tuning.barrel.blast_radius * 0.8, 0.25),
            Kind::Enemy(Enemy::Rusher) if opposed => {
                zone(0.0, 0.4, tuning.gadget.blast_radius + 2.5, 0.8)
            }
            Kind::Enemy(_) if opposed && (burns(0) || burns(1)) => {
                zone(0.0, 0.3, tuning.flame.range + 1.0, 0.8)
            }
            _ => return None,
        })
    };
    sight
        .snapshot
        .things
        .iter()
        .filter(|_| style.wariness > Wariness::Reckless)
        .filter_map(danger)
        .collect()
}
