//! Blasts: damage and push that fall off with distance, and stop at scenery.

use crate::data::Blast;
use bevy::prelude::*;
use bevy_rapier3d::prelude::*;

use super::{Damage, Despawning};
use crate::{
    data::{Kind, tuning::Tuning},
    sim::{Attribution, Cause, LayerMask, Side, SimEvent, SimEvents, physics::PhysicsQuery},
};

pub(super) fn explode(
    physics: PhysicsQuery,
    tuning: Res<Tuning>,
    explosives: Query<(Entity, &Blast, &Despawning, &Kind, &Transform, &Attribution)>,
    mut targets: Query<
        (&Transform, Option<&Side>, Option<(&ColliderMassProperties, &mut ExternalImpulse)>),
        With<Attribution>,
    >,
    mut damage: MessageWriter<Damage>,
    mut events: ResMut<SimEvents>,
) {
    let (spatial, combat) = (physics.spatial_query(), &tuning.combat);
    for (explosive, blast, &despawning, &kind, pose, &attribution) in &explosives {
        if despawning == Despawning::Silent {
            continue;
        }
        let at = pose.translation;
        events.push(SimEvent::Exploded { kind, at, radius: blast.radius, attribution });
        for hit in spatial.overlap_sphere(
            at,
            blast.radius,
            LayerMask::SOLIDS | LayerMask::BODIES | LayerMask::DEBRIS,
        ) {
            let Ok((target, side, body)) = targets.get_mut(hit.entity) else { continue };
            let centre = target.translation;
            if hit.entity == explosive || !spatial.has_line_of_sight(at, centre, hit.entity) {
                continue;
            }
            let strength = (1.0 - hit.distance / blast.radius).min(1.0);
            let friendly = side.is_some() && side.copied() == attribution.side;
            let amount =
                blast.damage * strength * if friendly { combat.friendly_damage } else { 1.0 };
            damage.write(Damage {
                target: hit.entity,
                amount,
                cause: Cause::Blast(kind),
                attribution,
                from: Some(at),
            });

            if let (Some((&ColliderMassProperties::Mass(mass), mut push)), true) =
                (body, blast.impulse > 0.0)
            {
                let outward = (centre - at).normalize_or(Vec3::Y);
                let direction = (outward + Vec3::Y * combat.blast_lift).normalize_or(outward);
                let impulse = direction * (blast.impulse * strength).min(mass * combat.max_push);
                // Off centre, so that it tumbles.
                *push += ExternalImpulse::at_point(impulse, centre.lerp(hit.point, 0.5), centre);
            }
        }
    }
}
