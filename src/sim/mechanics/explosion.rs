//! Explosions: damage and knockback that fall off with distance, and are blocked by scenery.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;

use super::{Credit, Damage, Despawning};
use crate::{
    data::{Blast, Kind, Projectile, tuning::Tuning},
    sim::{Attribution, Cause, LayerMask, Side, SimEvent, SimEvents, physics::PhysicsQuery},
};

pub(super) fn explode(
    physics: PhysicsQuery,
    tuning: Res<Tuning>,
    explosives: Query<(
        Entity,
        &Blast,
        &Despawning,
        &Kind,
        &Transform,
        &Attribution,
        Option<&Projectile>,
    )>,
    mut targets: Query<
        (&Transform, Option<&Side>, Option<(&ColliderMassProperties, &mut ExternalImpulse)>),
        With<Attribution>,
    >,
    mut damage: MessageWriter<Damage>,
    mut credit: MessageWriter<Credit>,
    mut events: ResMut<SimEvents>,
) {
    let combat = &tuning.combat;
    for (explosive, blast, &despawning, &kind, pose, &attribution, projectile) in &explosives {
        if despawning == Despawning::Silent {
            continue;
        }
        let at = pose.translation;
        let banked = projectile
            .map_or(1.0, |projectile| attribution.bank_strength(projectile.banking(), &tuning));
        events.push(SimEvent::Exploded { kind, at, radius: blast.radius, attribution });

        // A fixed explosive would otherwise shelter everything from its own blast.
        let spatial = physics.spatial_query().without(explosive);
        let layers = LayerMask::SOLIDS | LayerMask::BODIES | LayerMask::DEBRIS;
        for hit in spatial.overlap_sphere(at, blast.radius, layers) {
            let Ok((target, side, body)) = targets.get_mut(hit.entity) else { continue };
            let centre = target.translation;
            if !spatial.has_line_of_sight(at, centre, hit.entity) {
                continue;
            }

            let strength = (1.0 - hit.distance / blast.radius).min(1.0);
            let friendly = side.is_some() && side.copied() == attribution.side;
            // A bank is a reward, so it does not add to the harm to one's own side.
            let amount =
                blast.damage * strength * if friendly { combat.friendly_damage } else { banked };
            damage.write(Damage {
                target: hit.entity,
                amount,
                cause: Cause::Blast(kind),
                attribution,
                from: Some(at),
            });

            if blast.impulse > 0.0
                && let Some((&ColliderMassProperties::Mass(mass), mut external_impulse)) = body
            {
                let outward = (centre - at).normalize_or(Vec3::Y);
                let direction = (outward + Vec3::Y * combat.blast_lift).normalize_or(outward);
                let impulse = direction * (blast.impulse * strength).min(mass * combat.max_push);
                credit.write(Credit { target: hit.entity, attribution });
                // Off centre, so that it tumbles.
                *external_impulse +=
                    ExternalImpulse::at_point(impulse, centre.lerp(hit.point, 0.5), centre);
            }
        }
    }
}
