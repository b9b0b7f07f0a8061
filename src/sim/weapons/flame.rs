//! The flamethrower: damage in a cone, and burn damage over time.

use bevy::prelude::*;
use serde::Serialize;

use super::InstantAttack;
use crate::{
    data::{FireMode, tuning::Tuning},
    sim::{
        Attribution, Cause, Clock, LayerMask, Side, Ticks,
        mechanics::{Damage, Health},
        physics::PhysicsQuery,
        seconds,
    },
};

/// Burn damage is dealt twice a second.
const BURN_INTERVAL: Ticks = Ticks(60);

/// Deals damage over time.
#[derive(Component, Debug, Serialize)]
pub(crate) struct Burning {
    /// The last tick on which it burns.
    pub until: Ticks,
    attribution: Attribution,
}

pub(super) fn ignite_targets(
    mut commands: Commands,
    physics: PhysicsQuery,
    tuning: Res<Tuning>,
    clock: Res<Clock>,
    mut attacks: MessageReader<InstantAttack>,
    targets: Query<(&Transform, Option<&Side>), With<Health>>,
    mut damage: MessageWriter<Damage>,
) {
    let spatial = physics.spatial_query();
    let flame = &tuning.flame;
    for &InstantAttack { fire_mode, aim, attribution, .. } in attacks.read() {
        if fire_mode != FireMode::Cone {
            continue;
        }
        let layers = LayerMask::SOLIDS | LayerMask::BODIES;
        for hit in spatial.overlap_sphere(aim.origin, flame.range, layers) {
            let Ok((pose, side)) = targets.get(hit.entity) else { continue };
            let in_cone = aim.direction.xz().angle_to((hit.point - aim.origin).xz()).abs()
                <= flame.angle.to_radians() / 2.0;
            if in_cone
                && side.copied() != attribution.side
                && spatial.has_line_of_sight(aim.origin, pose.translation, hit.entity)
            {
                damage.write(Damage {
                    target: hit.entity,
                    amount: flame.damage,
                    cause: Cause::Fire,
                    attribution,
                    from: Some(aim.origin),
                });
                commands
                    .entity(hit.entity)
                    .insert(Burning { until: clock.now + seconds(flame.burn_time), attribution });
            }
        }
    }
}

pub(super) fn apply_burn_damage(
    tuning: Res<Tuning>,
    clock: Res<Clock>,
    burning: Query<(Entity, &Burning)>,
    mut damage: MessageWriter<Damage>,
) {
    if !clock.now.0.is_multiple_of(BURN_INTERVAL.0) {
        return;
    }
    for (target, fire) in burning.iter().filter(|(_, fire)| clock.now <= fire.until) {
        let amount = tuning.flame.burn_damage * BURN_INTERVAL.as_seconds();
        damage.write(Damage {
            target,
            amount,
            cause: Cause::Fire,
            attribution: fire.attribution,
            from: None,
        });
    }
}
