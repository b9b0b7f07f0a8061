//! Blasts: damage and push that fall off with distance, and stop at scenery.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use serde::Serialize;

use super::{Damage, Fate};
use crate::{
    data::{Kind, tuning::Tuning},
    sim::{Blame, Cause, Event, Events, Layers, Side, physics::Space},
};

/// Makes a thing explode when it meets its [`Fate`].
#[derive(Component, Debug, Clone, Copy, Serialize)]
pub struct Blast {
    /// Both effects fall evenly to nothing at this distance from a body's surface.
    pub radius: f32,
    /// Damage at the centre.
    pub damage: f32,
    /// Push at the centre.
    pub impulse: f32,
}

pub(super) fn explode(
    space: Space,
    tuning: Res<Tuning>,
    explosives: Query<(Entity, &Blast, &Fate, &Kind, &Transform, &Blame)>,
    mut targets: Query<
        (&Transform, Option<&Side>, Option<(&ColliderMassProperties, &mut ExternalImpulse)>),
        With<Blame>,
    >,
    mut damage: MessageWriter<Damage>,
    mut events: ResMut<Events>,
) {
    let (probe, combat) = (space.probe(), &tuning.combat);
    for (explosive, blast, &fate, &kind, pose, &blame) in &explosives {
        if fate == Fate::Vanished {
            continue;
        }
        let at = pose.translation;
        events.push(Event::Exploded { kind, at, radius: blast.radius, blame });
        for hit in probe.near(at, blast.radius, Layers::SOLIDS | Layers::BODIES | Layers::DEBRIS) {
            let Ok((target, side, body)) = targets.get_mut(hit.entity) else { continue };
            let centre = target.translation;
            if hit.entity == explosive || !probe.reaches(at, centre, hit.entity) {
                continue;
            }
            let strength = (1.0 - hit.distance / blast.radius).min(1.0);
            let friendly = side.is_some() && side.copied() == blame.side;
            let amount =
                blast.damage * strength * if friendly { combat.friendly_damage } else { 1.0 };
            damage.write(Damage {
                target: hit.entity,
                amount,
                cause: Cause::Blast(kind),
                blame,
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
