//! Danger zones for a tank to avoid: around shots, barrels and short-range enemies.

use bevy::prelude::*;

use super::CombatStyle;
use crate::{
    bots::BotView,
    data::{Dodges, FireMode, Kind, Threat, ThreatArea, tuning::Tuning},
    sim::{Thing, fall_time},
};

/// A capsule on the ground: all within `radius` of `segment`.
pub(crate) struct Danger {
    segment: Segment2d,
    radius: f32,
    weight: f32,
}

impl Danger {
    /// The risk at `point`, which falls from `weight` on the segment to 0 at the edge.
    pub(crate) fn at(&self, point: Vec2) -> f32 {
        let distance = self.segment.closest_point(point).distance(point);
        self.weight * (1.0 - distance / self.radius).max(0.0)
    }
}

/// The dangers that a tank has had time to notice.
pub(crate) fn dangers(me: &Thing, style: CombatStyle, view: BotView) -> Vec<Danger> {
    if style.dodges == Dodges::Nothing {
        return Vec::new();
    }
    view.snapshot
        .things
        .iter()
        .filter_map(|thing| danger_of(thing, me, style, view.tuning))
        .collect()
}

fn danger_of(thing: &Thing, me: &Thing, style: CombatStyle, tuning: &Tuning) -> Option<Danger> {
    let clearance = me.size.x / 2.0 + 0.3;
    let position_after = |time: f32| thing.position.xz() + thing.velocity.xz() * time;
    // The ground that the thing covers between two times from now.
    let zone = |from, to, radius, weight| {
        Some(Danger {
            segment: Segment2d::new(position_after(from), position_after(to)),
            radius: radius + clearance,
            weight,
        })
    };
    let dodges = style.dodges == Dodges::Everything && thing.side != me.side;

    if let Kind::Shot(shot) = thing.kind {
        if thing.age.as_seconds() < style.reaction {
            return None;
        }
        let def = shot.def(tuning);
        let Threat { area, radius, weight } = def.threat?;
        let landing =
            fall_time(thing.position.y - me.foot().y, thing.velocity.y, tuning.world.gravity);
        let time_left = (1.0 - thing.spent) * def.lifetime;
        let (from, to) = match area {
            ThreatArea::AfterLanding => {
                let landing = landing.min(time_left);
                // A bounce costs it about half its speed.
                (landing * 0.9, landing.midpoint(time_left))
            }
            ThreatArea::BeforeLanding => (landing * 0.9, landing),
            ThreatArea::Landing => (landing, landing),
            ThreatArea::UntilExpiry => (0.0, time_left),
            ThreatArea::InPlace if thing.side != me.side => (0.0, 0.0),
            ThreatArea::Ahead(seconds) if dodges => (0.0, seconds),
            ThreatArea::InPlace | ThreatArea::Ahead(_) => return None,
        };
        return zone(from, to, radius, weight);
    }

    if thing.kind == Kind::Barrel && thing.spent > 0.0 {
        return zone(0.0, 0.1, tuning.barrel.blast_radius, 1.5);
    }
    if thing.kind == Kind::Barrel && dodges {
        return zone(0.0, 0.1, tuning.barrel.blast_radius * 0.8, 0.25);
    }

    if let Kind::Enemy(enemy) = thing.kind
        && dodges
    {
        if let Some(blast) = enemy.def(tuning).blast {
            return zone(0.0, 0.4, blast.radius + 2.5, 0.8);
        }
        if thing.can_fire(FireMode::Cone, tuning) {
            return zone(0.0, 0.3, tuning.flame.range + 1.0, 0.8);
        }
    }
    None
}
