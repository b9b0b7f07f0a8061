//! The flamethrower's cone, and what it leaves burning.

use bevy::prelude::*;
use serde::Serialize;

use super::{Delivery, Discharge};
use crate::{
    data::tuning::Tuning,
    sim::{
        Blame, Cause, Clock, Layers, Side, Ticks,
        mechanics::{Damage, Health},
        physics::Space,
        seconds,
    },
};

/// Burning hurts twice a second.
const FLICKER: Ticks = Ticks(60);

/// Hurts a thing for a while.
#[derive(Component, Debug, Serialize)]
pub struct Burning {
    /// When it goes out.
    pub until: Ticks,
    blame: Blame,
}

pub(super) fn scorch(
    mut commands: Commands,
    space: Space,
    tuning: Res<Tuning>,
    clock: Res<Clock>,
    mut discharges: MessageReader<Discharge>,
    targets: Query<(&Transform, Option<&Side>), With<Health>>,
    mut damage: MessageWriter<Damage>,
) {
    let (probe, flame) = (space.probe(), &tuning.flame);
    for &Discharge { sights, blame, .. } in
        discharges.read().filter(|discharge| discharge.delivery == Delivery::Cone)
    {
        for hit in probe.near(sights.origin, flame.range, Layers::SOLIDS | Layers::BODIES) {
            let Ok((pose, side)) = targets.get(hit.entity) else { continue };
            let in_cone = sights.direction.xz().angle_to((hit.point - sights.origin).xz()).abs()
                <= flame.angle.to_radians() / 2.0;
            if in_cone
                && side.copied() != blame.side
                && probe.reaches(sights.origin, pose.translation, hit.entity)
            {
                damage.write(Damage {
                    target: hit.entity,
                    amount: flame.damage,
                    cause: Cause::Fire,
                    blame,
                    from: Some(sights.origin),
                });
                commands
                    .entity(hit.entity)
                    .insert(Burning { until: clock.now + seconds(flame.burn_time), blame });
            }
        }
    }
}

pub(super) fn burn(
    tuning: Res<Tuning>,
    clock: Res<Clock>,
    burning: Query<(Entity, &Burning)>,
    mut damage: MessageWriter<Damage>,
) {
    if !clock.now.0.is_multiple_of(FLICKER.0) {
        return;
    }
    for (target, fire) in burning.iter().filter(|(_, fire)| clock.now <= fire.until) {
        let amount = tuning.flame.burn_damage * FLICKER.as_seconds();
        damage.write(Damage { target, amount, cause: Cause::Fire, blame: fire.blame, from: None });
    }
}
