//! Beam weapons: chain lightning, and the mender's repair beam.

use bevy::prelude::*;

use super::InstantAttack;
use crate::{
    data::{FireMode, Kind, tuning::Tuning},
    sim::{
        Cause, Hit, LayerMask, Side, SimEvent, SimEvents,
        mechanics::{Damage, Health},
        physics::PhysicsQuery,
    },
};

/// Lightning finds its first target within this many radians of the aim.
const MAX_AIM_ANGLE: f32 = 0.5;

pub(super) fn chain_lightning(
    physics: PhysicsQuery,
    tuning: Res<Tuning>,
    mut attacks: MessageReader<InstantAttack>,
    targets: Query<(&Transform, &Kind, Option<&Side>)>,
    mut damage: MessageWriter<Damage>,
    mut events: ResMut<SimEvents>,
) {
    let spatial = physics.spatial_query();
    let lightning = &tuning.lightning;
    for &InstantAttack { fire_mode, aim, attribution, .. } in attacks.read() {
        if fire_mode != FireMode::Beam {
            continue;
        }

        let mut from = aim.origin;
        let mut struck = Vec::new();
        while struck.len() <= lightning.jumps as usize {
            let is_first = struck.is_empty();
            let range = if is_first { lightning.range } else { lightning.jump };
            let mut nearby =
                spatial.overlap_sphere(from, range, LayerMask::PROPS | LayerMask::BODIES);
            nearby.sort_by(|a, b| a.distance.total_cmp(&b.distance));
            let next = nearby.iter().find_map(|&Hit { entity, .. }| {
                let (pose, &kind, side) = targets.get(entity).ok()?;
                let is_ahead = !is_first
                    || aim.direction.angle_between(pose.translation - from) < MAX_AIM_ANGLE;
                let can_strike = conducts(kind, &tuning)
                    && is_ahead
                    && side.copied() != attribution.side
                    && !struck.contains(&entity)
                    && spatial.has_line_of_sight(from, pose.translation, entity);
                can_strike.then_some((entity, pose.translation))
            });
            let Some((target, to)) = next else { break };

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

        // A miss is still drawn.
        if struck.is_empty() {
            let end = from + aim.direction * lightning.range;
            let to = spatial.raycast(from, end, LayerMask::SOLIDS).map_or(end, |hit| hit.point);
            events.push(SimEvent::Arced { from, to });
        }
    }
}

/// Lightning jumps only to what is made of metal.
fn conducts(kind: Kind, tuning: &Tuning) -> bool {
    kind.is_vehicle()
        || kind == Kind::Barrel
        || matches!(kind, Kind::Shot(shot) if shot.def(tuning).is_prop())
}

pub(super) fn repair_allies(
    physics: PhysicsQuery,
    tuning: Res<Tuning>,
    mut attacks: MessageReader<InstantAttack>,
    mut allies: Query<(&mut Health, &Side, &Transform)>,
    mut events: ResMut<SimEvents>,
) {
    let spatial = physics.spatial_query();
    for &InstantAttack { fire_mode, aim, attribution, vehicle } in attacks.read() {
        if fire_mode != FireMode::Repair {
            continue;
        }
        let nearby = spatial.without(vehicle).overlap_sphere(aim.target, 1.0, LayerMask::BODIES);
        let Some(hit) = nearby.into_iter().min_by(|a, b| a.distance.total_cmp(&b.distance)) else {
            continue;
        };
        let Ok((mut health, &side, pose)) = allies.get_mut(hit.entity) else { continue };
        if Some(side) == attribution.side
            && health.left > 0.0
            && spatial.has_line_of_sight(aim.origin, pose.translation, hit.entity)
        {
            health.left = (health.left + tuning.gadget.mend).min(health.full);
            events.push(SimEvent::Mended { from: aim.origin, to: pose.translation });
        }
    }
}
