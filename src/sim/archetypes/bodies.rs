//! The collider of each kind of object, and the Rapier components for its material.

use bevy::{math::FloatPow, prelude::*};
use bevy_rapier3d::prelude::*;

use crate::{
    data::{
        BodyMaterial, Kind, ShotShape,
        level::{Properties, Property, Surface},
        tuning::Tuning,
    },
    sim::Size,
};

/// Scenery multiplies the coefficients of what touches it, so a plain block leaves them unchanged.
fn scenery_material(friction: f32, restitution: f32) -> (Friction, Restitution) {
    let combine_rule = CoefficientCombineRule::Multiply;
    (
        Friction { coefficient: friction, combine_rule },
        Restitution { coefficient: restitution, combine_rule },
    )
}

/// Whether `entity` already has this value. Inserting it again would wake the body and drop its contacts.
fn has_value<T: Component + PartialEq>(entity: &EntityWorldMut, value: &T) -> bool {
    entity.get::<T>() == Some(value)
}

pub(crate) fn apply_to_block(entity: &mut EntityWorldMut, surface: Surface, tuning: &Tuning) {
    let (friction, restitution) = block_material(surface, tuning);
    if has_value(entity, &friction) && has_value(entity, &restitution) {
        return;
    }
    entity.insert((friction, restitution));
    // Rapier wakes what rests on a collider when its shape changes, but not when its material does.
    if let Some(mut collider) = entity.get_mut::<Collider>() {
        collider.set_changed();
    }
}

pub(crate) fn apply(
    entity: &mut EntityWorldMut,
    kind: Kind,
    size: Vec3,
    properties: &Properties,
    tuning: &Tuning,
) {
    let (collider, size) = collider_of(kind, size, tuning);
    let MaterialComponents { friction, restitution, mass_and_damping } =
        MaterialComponents::of(kind, size, properties, tuning);
    // A kind's collider depends on its size alone.
    let same_shape = entity.contains::<Collider>() && has_value(entity, &Size(size));
    let same_mass = mass_and_damping
        .is_none_or(|(mass, damping)| has_value(entity, &mass) && has_value(entity, &damping));
    if same_shape && same_mass && has_value(entity, &friction) && has_value(entity, &restitution) {
        return;
    }

    let components = (collider, Size(size), friction, restitution);
    match mass_and_damping {
        Some(mass_and_damping) => entity.insert((components, mass_and_damping)),
        None => entity.insert(components),
    };
}

/// The collider of a `kind` that a level gives this `size`, and its size once the tuning has its say.
pub(crate) fn collider_of(kind: Kind, size: Vec3, tuning: &Tuning) -> (Collider, Vec3) {
    let sphere = |radius: f32| (Collider::ball(radius), Vec3::splat(2.0 * radius));
    let cylinder = || (Collider::cylinder(size.y / 2.0, size.x / 2.0), size);
    match kind {
        // A tank rides on a frictionless sphere, which takes corners and ramps without snagging.
        Kind::Tank => sphere(tuning.tank.radius),
        Kind::Enemy(enemy) => sphere(tuning.tank.radius * enemy.def(tuning).scale),
        Kind::Ball => sphere(tuning.ball.radius),
        Kind::Orb | Kind::Sphere => sphere(size.x / 2.0),
        // The hitbox is smaller than the model, so that a near miss is a miss.
        Kind::Ship | Kind::Jet => (Collider::ball(size.x * 0.36), size),
        Kind::Shot(shot) => match shot.def(tuning).shape {
            ShotShape::Sphere => sphere(size.x / 2.0),
            ShotShape::TunedSphere(radius) => sphere(radius),
            ShotShape::Cylinder => cylinder(),
        },
        Kind::Pickup(_) => (Collider::ball(size.x / 2.0), size),
        Kind::Barrel | Kind::Bumper | Kind::Cylinder | Kind::Target => cylinder(),
        Kind::Flyer(_)
        | Kind::Crate
        | Kind::LooseBox
        | Kind::Bunker
        | Kind::Debris
        | Kind::Slab
        | Kind::Box
        | Kind::Platform
        | Kind::Brick
        | Kind::Boost
        | Kind::Checkpoint
        | Kind::Gate
        | Kind::Goal
        | Kind::Ruler
        | Kind::Pad
        | Kind::Plate => (Collider::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0), size),
    }
}

/// An object's material, as Rapier takes it.
pub(crate) struct MaterialComponents {
    pub friction: Friction,
    pub restitution: Restitution,
    /// Only a dynamic body has it.
    mass_and_damping: Option<(ColliderMassProperties, Damping)>,
}

impl MaterialComponents {
    pub(crate) fn of(kind: Kind, size: Vec3, properties: &Properties, tuning: &Tuning) -> Self {
        let material = match BodyMaterial::of(kind, size, tuning) {
            Some(material) if !properties.is_fixed => material,
            _ => return Self::fixed(kind, properties, tuning),
        };
        let BodyMaterial { mass, friction, restitution, linear_damping, angular_damping } =
            material.with(properties, tuning);
        let is_tank = matches!(kind, Kind::Tank | Kind::Enemy(_));
        let combine_rule = if is_tank { CoefficientCombineRule::Min } else { default() };
        Self {
            friction: Friction { coefficient: friction, combine_rule },
            restitution: Restitution::coefficient(restitution),
            mass_and_damping: Some((
                ColliderMassProperties::Mass(mass),
                Damping { linear_damping, angular_damping },
            )),
        }
    }

    fn fixed(kind: Kind, properties: &Properties, tuning: &Tuning) -> Self {
        let (friction, restitution) = if kind == Kind::Box {
            (0.1, tuning.boxes.bounce)
        } else if kind == Kind::Bumper {
            (0.0, 1.0)
        } else {
            (1.0, 1.0)
        };
        let (friction, restitution) = scenery_material(
            properties.get(Property::Friction, tuning).unwrap_or(friction),
            properties.get(Property::Restitution, tuning).unwrap_or(restitution),
        );
        Self { friction, restitution, mass_and_damping: None }
    }
}

/// The friction and restitution of a block.
pub(crate) fn block_material(surface: Surface, tuning: &Tuning) -> (Friction, Restitution) {
    match surface {
        Surface::Floor | Surface::Wall => scenery_material(1.0, 1.0),
        Surface::Ice => scenery_material(tuning.surface.ice_grip.squared(), 1.0),
        Surface::Mud => scenery_material(1.0, tuning.surface.mud_bounce),
    }
}
