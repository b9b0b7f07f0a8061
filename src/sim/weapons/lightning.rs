//! Beams: lightning that jumps between targets, and a mender's ray.

use bevy::prelude::*;

use super::InstantAttack;
use crate::{
    data::{Delivery, Kind, tuning::Tuning},
    sim::{
        Cause, LayerMask, Side, SimEvent, SimEvents,
        mechanics::{Damage, Health},
        physics::PhysicsQuery,
    },
};

/// Lightning finds its first target within this many radians of the aim.
const SEEK: f32 = 0.5;

pub(super) fn strike(
    physics: PhysicsQuery,
    tuning: Res<Tuning>,
    mut attacks: MessageReader<InstantAttack>,
    targets: Query<(&Transform, &Kind, Option<&Side>)>,
    mut damage: MessageWriter<Damage>,
    mut events: ResMut<SimEvents>,
) {
    let (spatial, lightning) = (physics.spatial_query(), &tuning.lightning);
    for &InstantAttack { aim, attribution, .. } in
        attacks.read().filter(|discharge| discharge.delivery == Delivery::Beam)
    {
        let (mut from, mut struck) = (aim.origin, Vec::new());
        while struck.len() <= lightning.jumps as usize {
            let first = struck.is_empty();
            let conducts = |entity| {
                let (pose, &kind, side) = targets.get(entity).ok()?;
                let metal = kind.is_vehicle()
                    || kind == Kind::Barrel
                    || matches!(kind, Kind::Shot(shot) if shot.def(&tuning).is_prop());
                let ahead = !first || aim.direction.angle_between(pose.translation - from) < SEEK;
                let open = metal
                    && ahead
                    && side.copied() != attribution.side
                    && !struck.contains(&entity);
                (open && spatial.has_line_of_sight(from, pose.translation, entity))
                    .then_some((entity, pose.translation))
            };
            let mut near = spatial.overlap_sphere(
                from,
                if first { lightning.range } else { lightning.jump },
                LayerMask::PROPS | LayerMask::BODIES,
            );
            near.sort_by(|a, b| a.distance.total_cmp(&b.distance));
            let Some((target, to)) = near.iter().find_map(|hit| conducts(hit.entity)) else {
                break;
            };
            damage.write(Damage {
                target,
                amount: lightning.damage,
                cause: Cause::Lightning,
                attribution,
                from: None,
            });
            events.push(SimEvent::Arced { from, to });
            struck.push(target);
            from = to;
        }
        if struck.is_empty() {
            let end = from + aim.direction * lightning.range;
            events.push(SimEvent::Arced {
                from,
                to: spatial.raycast(from, end, LayerMask::SOLIDS).map_or(end, |hit| hit.point),
            });
        }
    }
}

pub(super) fn mend(
    physics: PhysicsQuery,
    tuning: Res<Tuning>,
    mut attacks: MessageReader<InstantAttack>,
    mut allies: Query<(&mut Health, &Side, &Transform)>,
    mut events: ResMut<SimEvents>,
) {
    for &InstantAttack { aim, attribution, vehicle, .. } in
        attacks.read().filter(|discharge| discharge.delivery == Delivery::Mend)
    {
        let near = physics.spatial_query().without(vehicle).overlap_sphere(
            aim.target,
            1.0,
            LayerMask::BODIES,
        );
        let Some(hit) = near.into_iter().min_by(|a, b| a.distance.total_cmp(&b.distance)) else {
            continue;
        };
        let Ok((mut health, &side, pose)) = allies.get_mut(hit.entity) else { continue };
        if Some(side) == attribution.side
            && health.left > 0.0
            && physics.spatial_query().has_line_of_sight(aim.origin, pose.translation, hit.entity)
        {
            health.left = (health.left + tuning.gadget.mend).min(health.full);
            events.push(SimEvent::Mended { from: aim.origin, to: pose.translation });
        }
    }
}
