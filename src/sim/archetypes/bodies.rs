//! The collider, mass, friction and restitution of each kind of object.

use bevy::{math::FloatPow, prelude::*};
use bevy_rapier3d::prelude::*;

use crate::{
    data::{BodyMaterial, Kind, ShotDef, ShotShape, level::Surface, tuning::Tuning},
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

pub(crate) fn apply(entity: &mut EntityWorldMut, kind: Kind, size: Vec3, tuning: &Tuning) {
    let BodyComponents { collider, size, friction, restitution, mass_and_damping } =
        BodyComponents::of(kind, size, tuning);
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

/// The Rapier components that the tuning decides.
pub(crate) struct BodyComponents {
    pub collider: Collider,
    size: Vec3,
    pub friction: Friction,
    pub restitution: Restitution,
    /// Only a dynamic body has it.
    mass_and_damping: Option<(ColliderMassProperties, Damping)>,
}

impl BodyComponents {
    pub(crate) fn of(kind: Kind, size: Vec3, tuning: &Tuning) -> Self {
        let cuboid = || Collider::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0);
        let cylinder = || Collider::cylinder(size.y / 2.0, size.x / 2.0);
        let wood = |mass| BodyMaterial::wood(mass, tuning);
        match kind {
            Kind::Tank => Self::tank(1.0, tuning),
            Kind::Enemy(enemy) => Self::tank(enemy.def(tuning).scale, tuning),
            Kind::Ball => Self::sphere(tuning.ball.radius, BodyMaterial::ball(tuning)),
            Kind::Orb => Self::sphere(
                size.x / 2.0,
                BodyMaterial::new(30.0, 0.0, 1.0).damped(tuning.orb.damping),
            ),
            // The hitbox is smaller than the model, so that a near miss is a miss.
            Kind::Ship | Kind::Jet => Self::dynamic(
                Collider::ball(size.x * 0.36),
                size,
                BodyMaterial::new(30.0, 0.0, 0.0),
            ),
            Kind::Flyer(_) => Self::dynamic(
                cuboid(),
                size,
                BodyMaterial::new(size.element_product() * 12.0, 0.0, 1.0),
            ),
            Kind::Shot(shot) => {
                let ShotDef { shape, material, .. } = shot.def(tuning);
                match shape {
                    ShotShape::Sphere => Self::sphere(size.x / 2.0, material),
                    ShotShape::TunedSphere(radius) => Self::sphere(radius, material),
                    ShotShape::Cylinder => Self::dynamic(cylinder(), size, material),
                }
            }
            Kind::Crate => Self::dynamic(cuboid(), size, wood(tuning.crates.mass)),
            Kind::LooseBox => Self::dynamic(cuboid(), size, wood(tuning.boxes.loose_mass)),
            Kind::Bunker => Self::dynamic(cuboid(), size, wood(tuning.ship.block_mass).damped(2.0)),
            Kind::Debris => Self::dynamic(cuboid(), size, wood(1.0)),
            Kind::Barrel => Self::dynamic(
                cylinder(),
                size,
                BodyMaterial { angular_damping: 1.5, ..wood(tuning.barrel.mass) },
            ),
            Kind::Box => Self::fixed(cuboid(), size, scenery_material(0.1, tuning.boxes.bounce)),
            Kind::Platform | Kind::Brick => Self::fixed(cuboid(), size, scenery_material(1.0, 1.0)),
            Kind::Bumper => Self::fixed(cylinder(), size, scenery_material(0.0, 1.0)),
            Kind::Boost | Kind::Checkpoint | Kind::Gate | Kind::Goal | Kind::Ruler | Kind::Pad => {
                Self::fixed(cuboid(), size, default())
            }
            Kind::Pickup(_) => Self::fixed(Collider::ball(size.x / 2.0), size, default()),
        }
    }

    fn fixed(collider: Collider, size: Vec3, material: (Friction, Restitution)) -> Self {
        let (friction, restitution) = material;
        Self { collider, size, friction, restitution, mass_and_damping: None }
    }

    fn dynamic(collider: Collider, size: Vec3, material: BodyMaterial) -> Self {
        let BodyMaterial { mass, friction, restitution, linear_damping, angular_damping } =
            material;
        let damping = Damping { linear_damping, angular_damping };
        Self {
            collider,
            size,
            friction: Friction::coefficient(friction),
            restitution: Restitution::coefficient(restitution),
            mass_and_damping: Some((ColliderMassProperties::Mass(mass), damping)),
        }
    }

    fn sphere(radius: f32, material: BodyMaterial) -> Self {
        Self::dynamic(Collider::ball(radius), Vec3::splat(2.0 * radius), material)
    }

    /// A tank rides on a frictionless sphere, which takes corners and ramps without snagging.
    fn tank(scale: f32, tuning: &Tuning) -> Self {
        let material = BodyMaterial::new(tuning.tank.mass * scale.cubed(), 0.0, 0.0);
        Self {
            friction: Friction { coefficient: 0.0, combine_rule: CoefficientCombineRule::Min },
            ..Self::sphere(tuning.tank.radius * scale, material)
        }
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
