//! Danger zones for a tank to avoid: around machines, shots, barrels and short-range enemies.

use bevy::prelude::*;

use super::CombatStyle;
use crate::{
    bots::{
        BotView,
        nav_costs::{is_in_the_way, swing_of},
    },
    data::{Banking, Dodges, FireMode, Kind, Projectile, Threat, ThreatArea, tuning::Tuning},
    sim::{
        LayerMask, Thing, fall_time,
        machines::{FieldKind, ForceField},
    },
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
    let things = view.snapshot.things.iter();
    let mut dangers: Vec<_> =
        things.clone().filter_map(|thing| danger_of_part(thing, me, view.tuning)).collect();
    for (segment, radius) in view.scenery.links.iter().filter_map(|link| swing_of(link, view)) {
        dangers.push(Danger { segment, radius: radius + me.size.x / 2.0 + 1.5, weight: 2.0 });
    }
    if style.dodges != Dodges::Nothing {
        for thing in things {
            if let Some(danger) = danger_of(thing, me, style, view.tuning) {
                dangers.extend(through_bank(danger, thing, me, view));
            }
        }
    }
    dangers
}

/// Folds a shot's danger back at the first wall in its way. What comes off the wall is worse.
fn through_bank(danger: Danger, shot: &Thing, me: &Thing, view: BotView) -> Vec<Danger> {
    let Kind::Shot(kind) = shot.kind else { return vec![danger] };
    let banking = kind.def(view.tuning).projectile().map_or(Banking::NONE, Projectile::banking);
    let weight_after = |banks| danger.weight * banking.strength(banks, 0.5);
    let [start, end] = danger.segment.vertices;
    // A lob that is still high is looked for at the height of a wall, and only from where it lands.
    let height = shot.position.y.min(me.position.y);
    let wall = view.spatial.raycast(
        start.extend(height).xzy(),
        end.extend(height).xzy(),
        LayerMask::SCENERY,
    );
    match wall {
        Some(wall) if u32::from(shot.banks) < banking.ricochets && wall.distance > 0.0 => {
            let turn = wall.point.xz();
            let rebound = turn + (end - turn).reflect(wall.normal.xz().normalize_or_zero());
            vec![
                Danger {
                    segment: Segment2d::new(start, turn),
                    weight: weight_after(shot.banks),
                    ..danger
                },
                Danger {
                    segment: Segment2d::new(turn, rebound),
                    weight: weight_after(shot.banks + 1),
                    ..danger
                },
            ]
        }
        _ => vec![Danger { weight: weight_after(shot.banks), ..danger }],
    }
}

/// Even a tank that dodges no shot gets off a floor that cracks, and out of a boulder's way.
fn danger_of_part(part: &Thing, me: &Thing, tuning: &Tuning) -> Option<Danger> {
    part.part?;
    let here = part.position.xz();
    let zone =
        |to, radius, weight| Some(Danger { segment: Segment2d::new(here, to), radius, weight });
    let radius = (part.size.max_element() + me.size.x) / 2.0;
    if let Some(ForceField { kind: FieldKind::Pull, range, .. }) = part.force_field() {
        zone(here, range, 0.3)
    } else if !is_in_the_way(part, me) {
        if part.spent > 0.0 { zone(here, radius, 1.5) } else { None }
    } else if part.velocity.length() > tuning.combat.crush_speed {
        zone(here + part.velocity.xz() * 0.8, radius + 0.5, 1.5)
    } else if part.mover.is_some() {
        zone(here, radius + 0.5, 0.5)
    } else {
        None
    }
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
            // Any blast sets a mine off, so a wary tank keeps out of its reach, and not just off its trigger.
            ThreatArea::InPlace if dodges => {
                return zone(0.0, 0.0, radius.max(def.blast_radius() + 0.5), weight);
            }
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
