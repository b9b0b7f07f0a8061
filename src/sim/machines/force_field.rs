//! Force fields: a fan's wind and a magnet's pull.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use serde::{Deserialize, Serialize};

use super::Power;
use crate::{
    data::{Gravity, Kind, tuning::Tuning},
    sim::{
        DT, LayerMask, PhysicsQuery, Size, SpatialQuery, mechanics::Credit, physics::GroundContact,
        vehicles::TankDrive,
    },
};

/// A body heavier than this is accelerated less, in proportion.
const FULL_EFFECT_MASS: f32 = 160.0;
/// Wind reaches this far past each side of its fan's face.
const WIND_MARGIN: f32 = 0.4;

/// Accelerates the loose bodies near it, except straight shots. It is removed while it has no power.
#[derive(Component, Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct ForceField {
    /// Its shape.
    pub kind: FieldKind,
    /// The acceleration beside it.
    pub strength: f32,
    /// How far it reaches.
    pub range: f32,
}

/// The shape of a [`ForceField`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum FieldKind {
    /// Along +X, in front of the part's face. It falls to half at its range.
    Wind,
    /// Toward the part's centre. It falls to nothing at its range.
    Pull,
}

impl ForceField {
    /// The acceleration of a light body at `point`, from a part of this `pose` and `size`.
    pub fn acceleration(self, pose: Isometry3d, size: Vec3, point: Vec3) -> Vec3 {
        let local = Vec3::from(pose.inverse_transform_point(point));
        match self.kind {
            FieldKind::Wind => {
                let in_front = local.yz().abs().cmplt(size.yz() / 2.0 + WIND_MARGIN).all();
                if !in_front || !(0.0..self.range).contains(&local.x) {
                    return Vec3::ZERO;
                }
                pose.rotation * Vec3::X * self.strength * (1.0 - 0.5 * local.x / self.range)
            }
            FieldKind::Pull => {
                let fade = (1.0 - local.length_squared() / (self.range * self.range)).max(0.0);
                pose.rotation * -local.normalize_or_zero() * self.strength * fade
            }
        }
    }

    /// Whether scenery stands between `point` and the fan's face. Nothing stops a pull.
    pub(crate) fn is_sheltered(
        self,
        pose: Isometry3d,
        size: Vec3,
        point: Vec3,
        spatial: SpatialQuery,
    ) -> bool {
        let gap = pose.inverse_transform_point(point).x - size.x / 2.0 - 0.01;
        self.kind == FieldKind::Wind
            && gap > 0.0
            && spatial
                .raycast(point, point - pose.rotation * Vec3::X * gap, LayerMask::SCENERY)
                .is_some()
    }

    /// The share of that acceleration which a body of this mass gets.
    pub(crate) fn effect_on(mass: f32) -> f32 {
        (FULL_EFFECT_MASS / mass).min(1.0)
    }
}

pub(super) fn apply_force_fields(
    tuning: Res<Tuning>,
    physics: PhysicsQuery,
    fields: Query<(Entity, &ForceField, &Transform, &Size, Option<&Power>)>,
    mut bodies: Query<(
        &Transform,
        &ColliderMassProperties,
        &mut Velocity,
        &Kind,
        Option<(&TankDrive, &mut GroundContact)>,
    )>,
    mut credit: MessageWriter<Credit>,
) {
    for (source, &field, pose, size, power) in &fields {
        let (centre, radius) = match field.kind {
            FieldKind::Wind => (
                pose.transform_point(Vec3::X * field.range / 2.0),
                field.range / 2.0 + size.0.length(),
            ),
            FieldKind::Pull => (pose.translation, field.range),
        };
        let spatial = physics.spatial_query().without(source);
        for entity in spatial.near(centre, radius, LayerMask::LOOSE) {
            let Ok((target, &ColliderMassProperties::Mass(mass), mut velocity, &kind, tank)) =
                bodies.get_mut(entity)
            else {
                continue;
            };
            let acceleration = field.acceleration(pose.to_isometry(), size.0, target.translation)
                * ForceField::effect_on(mass);
            if acceleration == Vec3::ZERO
                || is_straight_shot(kind, &tuning)
                || field.is_sheltered(pose.to_isometry(), size.0, target.translation, spatial)
            {
                continue;
            }
            if let Some(power) = power {
                credit.write(Credit { target: entity, attribution: power.attribution });
            }
            match tank {
                // Its tracks would hold against any steady force.
                Some((_, mut contact))
                    if contact.ground.is_some() && acceleration.y < tuning.world.gravity =>
                {
                    contact.drift += acceleration * tuning.parts.drift;
                }
                _ => velocity.linear += acceleration * DT,
            }
        }
    }
}

/// These keep their line, so that the aim stays true.
fn is_straight_shot(kind: Kind, tuning: &Tuning) -> bool {
    matches!(kind, Kind::Shot(shot) if shot.def(tuning).gravity == Gravity::None)
}
