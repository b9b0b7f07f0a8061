//! Beams: lightning that jumps between targets, and a mender's ray.

use bevy::prelude::*;

use super::{Delivery, Discharge};
use crate::{
    data::{Kind, Shot, tuning::Tuning},
    sim::{
        Cause, Event, Events, Layers, Side,
        mechanics::{Damage, Health},
        physics::Space,
    },
};

/// Lightning finds its first target within this many radians of the aim.
const SEEK: f32 = 0.5;

pub(super) fn strike(
    space: Space,
    tuning: Res<Tuning>,
    mut discharges: MessageReader<Discharge>,
    targets: Query<(&Transform, &Kind, Option<&Side>)>,
    mut damage: MessageWriter<Damage>,
    mut events: ResMut<Events>,
) {
    let (probe, lightning) = (space.probe(), &tuning.lightning);
    for &Discharge { sights, blame, .. } in
        discharges.read().filter(|discharge| discharge.delivery == Delivery::Beam)
    {
        let (mut from, mut struck) = (sights.origin, Vec::new());
        while struck.len() <= lightning.jumps as usize {
            let first = struck.is_empty();
            let conducts = |entity| {
                let (pose, &kind, side) = targets.get(entity).ok()?;
                let metal =
                    kind.is_vehicle() || matches!(kind, Kind::Barrel | Kind::Shot(Shot::Mine));
                let ahead =
                    !first || sights.direction.angle_between(pose.translation - from) < SEEK;
                let open =
                    metal && ahead && side.copied() != blame.side && !struck.contains(&entity);
                (open && probe.reaches(from, pose.translation, entity))
                    .then_some((entity, pose.translation))
            };
            let mut near = probe.near(
                from,
                if first { lightning.range } else { lightning.jump },
                Layers::PROPS | Layers::BODIES,
            );
            near.sort_by(|a, b| a.distance.total_cmp(&b.distance));
            let Some((target, to)) = near.iter().find_map(|hit| conducts(hit.entity)) else {
                break;
            };
            damage.write(Damage {
                target,
                amount: lightning.damage,
                cause: Cause::Lightning,
                blame,
                from: None,
            });
            events.push(Event::Arced { from, to });
            struck.push(target);
            from = to;
        }
        if struck.is_empty() {
            let end = from + sights.direction * lightning.range;
            events.push(Event::Arced {
                from,
                to: probe.ray(from, end, Layers::SOLIDS).map_or(end, |hit| hit.point),
            });
        }
    }
}

pub(super) fn mend(
    space: Space,
    tuning: Res<Tuning>,
    mut discharges: MessageReader<Discharge>,
    mut allies: Query<(&mut Health, &Side, &Transform)>,
    mut events: ResMut<Events>,
) {
    for &Discharge { sights, blame, vehicle, .. } in
        discharges.read().filter(|discharge| discharge.delivery == Delivery::Mend)
    {
        let near = space.probe().without(vehicle).near(sights.target, 1.0, Layers::BODIES);
        let Some(hit) = near.into_iter().min_by(|a, b| a.distance.total_cmp(&b.distance)) else {
            continue;
        };
        let Ok((mut health, &side, pose)) = allies.get_mut(hit.entity) else { continue };
        if Some(side) == blame.side
            && health.left > 0.0
            && space.probe().reaches(sights.origin, pose.translation, hit.entity)
        {
            health.left = (health.left + tuning.gadget.mend).min(health.full);
            events.push(Event::Mended { from: sights.origin, to: pose.translation });
        }
    }
}
