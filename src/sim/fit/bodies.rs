//! The shape and substance of each kind of thing.

use bevy::{math::FloatPow, prelude::*};
use bevy_rapier3d::prelude::*;

use crate::{
    data::{Kind, Shot, level::Surface, tuning::Tuning},
    sim::{Size, physics::Substance},
};

/// Scenery scales what touches it, so that a body's own coefficients hold on a plain block.
fn scaling(friction: f32, restitution: f32) -> (Friction, Restitution) {
    let combine_rule = CoefficientCombineRule::Multiply;
    (
        Friction { coefficient: friction, combine_rule },
        Restitution { coefficient: restitution, combine_rule },
    )
}

/// Whether `entity` already has this value. Inserting it again would wake the body and drop its contacts.
fn has<T: Component + PartialEq>(entity: &EntityWorldMut, value: &T) -> bool {
    entity.get::<T>() == Some(value)
}

pub fn fit_block(entity: &mut EntityWorldMut, surface: Surface, tuning: &Tuning) {
    let (friction, restitution) = match surface {
        Surface::Floor | Surface::Wall => scaling(1.0, 1.0),
        Surface::Ice => scaling(tuning.surface.ice_grip.squared(), 1.0),
        Surface::Mud => scaling(1.0, tuning.surface.mud_bounce),
    };
    if has(entity, &friction) && has(entity, &restitution) {
        return;
    }
    entity.insert((friction, restitution));
    // Rapier wakes what rests on a collider when its shape changes, but not when its material does.
    if let Some(mut collider) = entity.get_mut::<Collider>() {
        collider.set_changed();
    }
}

pub fn fit(entity: &mut EntityWorldMut, kind: Kind, size: Vec3, tuning: &Tuning) {
    let Body { collider, size, friction, restitution, inertia } = Body::of(kind, size, tuning);
    // A kind's collider depends on its size alone.
    let same_shape = entity.contains::<Collider>() && has(entity, &Size(size));
    let same_inertia =
        inertia.is_none_or(|(mass, damping)| has(entity, &mass) && has(entity, &damping));
    if same_shape && same_inertia && has(entity, &friction) && has(entity, &restitution) {
        return;
    }
    let surface = (collider, Size(size), friction, restitution);
    match inertia {
        Some(inertia) => entity.insert((surface, inertia)),
        None => entity.insert(surface),
    };
}

/// The Rapier components that the tuning decides.
struct Body {
    collider: Collider,
    size: Vec3,
    friction: Friction,
    restitution: Restitution,
    /// Only a dynamic body has it.
    inertia: Option<(ColliderMassProperties, Damping)>,
}

impl Body {
    fn of(kind: Kind, size: Vec3, tuning: &Tuning) -> Self {
        let cuboid = || Collider::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0);
        let drum = || Collider::cylinder(size.y / 2.0, size.x / 2.0);
        let wood = |mass| Substance::new(mass, tuning.crates.friction, tuning.crates.restitution);
        let slowed = |substance, damping| Substance {
            linear_damping: damping,
            angular_damping: damping,
            ..substance
        };
        let grenade = Substance::grenade(&tuning.grenade);
        match kind {
            Kind::Tank => Self::tank(1.0, tuning),
            Kind::Enemy(enemy) => Self::tank(enemy.scale(), tuning),
            Kind::Ball => Self::sphere(tuning.ball.radius, Substance::ball(&tuning.ball)),
            Kind::Orb => Self::sphere(
                size.x / 2.0,
                slowed(Substance::new(30.0, 0.0, 1.0), tuning.orb.damping),
            ),
            // What counts as a hit is smaller than what is drawn, so that a near miss is a miss.
            Kind::Ship | Kind::Jet => {
                Self::dynamic(Collider::ball(size.x * 0.36), size, Substance::new(30.0, 0.0, 0.0))
            }
            Kind::Flyer(_) => Self::dynamic(
                cuboid(),
                size,
                Substance::new(size.element_product() * 12.0, 0.0, 1.0),
            ),
            Kind::Shot(Shot::Grenade | Shot::Cluster | Shot::Sticky) => {
                Self::sphere(tuning.grenade.radius, grenade)
            }
            Kind::Shot(Shot::Bomblet) => Self::sphere(tuning.grenade.radius * 0.7, grenade),
            Kind::Shot(Shot::Bomb) => Self::sphere(size.x / 2.0, grenade),
            Kind::Shot(Shot::Mine) => Self::dynamic(drum(), size, slowed(wood(20.0), 3.0)),
            Kind::Shot(Shot::Wreck) => Self::sphere(size.x / 2.0, Substance::new(8.0, 0.0, 0.0)),
            Kind::Shot(shot) => {
                let radius = if shot == Shot::Bullet { tuning.bullet.radius } else { size.x / 2.0 };
                let rebound = f32::from(shot == Shot::Shell);
                Self::sphere(radius, Substance::new(tuning.bullet.mass, 0.0, rebound))
            }
            Kind::Crate => Self::dynamic(cuboid(), size, wood(tuning.crates.mass)),
            Kind::LooseBox => Self::dynamic(cuboid(), size, wood(tuning.boxes.loose_mass)),
            Kind::Bunker => {
                Self::dynamic(cuboid(), size, slowed(wood(tuning.ship.block_mass), 2.0))
            }
            Kind::Debris => Self::dynamic(cuboid(), size, wood(1.0)),
            Kind::Barrel => Self::dynamic(
                drum(),
                size,
                Substance { angular_damping: 1.5, ..wood(tuning.barrel.mass) },
            ),
            Kind::Box => Self::fixed(cuboid(), size, scaling(0.1, tuning.boxes.bounce)),
            Kind::Platform | Kind::Brick => Self::fixed(cuboid(), size, scaling(1.0, 1.0)),
            Kind::Bumper => Self::fixed(drum(), size, scaling(0.0, 1.0)),
            Kind::Boost | Kind::Checkpoint | Kind::Gate | Kind::Goal | Kind::Ruler | Kind::Pad => {
                Self::fixed(cuboid(), size, default())
            }
            Kind::Pickup(_) => Self::fixed(Collider::ball(size.x / 2.0), size, default()),
        }
    }

    fn fixed(collider: Collider, size: Vec3, material: (Friction, Restitution)) -> Self {
        let (friction, restitution) = material;
        Self { collider, size, friction, restitution, inertia: None }
    }

    fn dynamic(collider: Collider, size: Vec3, substance: Substance) -> Self {
        let Substance { mass, friction, restitution, linear_damping, angular_damping } = substance;
        let damping = Damping { linear_damping, angular_damping };
        Self {
            collider,
            size,
            friction: Friction::coefficient(friction),
            restitution: Restitution::coefficient(restitution),
            inertia: Some((ColliderMassProperties::Mass(mass), damping)),
        }
    }

    fn sphere(radius: f32, substance: Substance) -> Self {
        Self::dynamic(Collider::ball(radius), Vec3::splat(2.0 * radius), substance)
    }

    /// A tank rides on a frictionless sphere, which takes corners and ramps without snagging.
    fn tank(scale: f32, tuning: &Tuning) -> Self {
        let substance = Substance::new(tuning.tank.mass * scale.cubed(), 0.0, 0.0);
        Self {
            friction: Friction { coefficient: 0.0, combine_rule: CoefficientCombineRule::Min },
            ..Self::sphere(tuning.tank.radius * scale, substance)
        }
    }
}
