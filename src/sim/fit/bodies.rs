//! The shape and substance of each kind of thing.

use bevy::{math::FloatPow, prelude::*};
use bevy_rapier3d::prelude::*;

use crate::{
    data::{Kind, Shot, level::Surface, tuning::Tuning},
    sim::physics::Substance,
};

/// Scenery scales what touches it, so that a body's own coefficients hold on a plain block.
fn scaling(friction: f32, restitution: f32) -> (Friction, Restitution) {
    let combine_rule = CoefficientCombineRule::Multiply;
    (
        Friction { coefficient: friction, combine_rule },
        Restitution { coefficient: restitution, combine_rule },
    )
}

pub fn scenery(surface: Surface, tuning: &Tuning) -> (Friction, Restitution) {
    match surface {
        Surface::Floor | Surface::Wall => scaling(1.0, 1.0),
        Surface::Ice => scaling(tuning.surface.ice_grip.squared(), 1.0),
        Surface::Mud => scaling(1.0, tuning.surface.mud_bounce),
    }
}

pub fn fit(entity: &mut EntityWorldMut, kind: Kind, size: Vec3, tuning: &Tuning) {
    let cuboid = || Collider::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0);
    let drum = || Collider::cylinder(size.y / 2.0, size.x / 2.0);
    let wood = |mass| Substance::new(mass, tuning.crates.friction, tuning.crates.restitution);
    let slowed = |substance, damping| Substance {
        linear_damping: damping,
        angular_damping: damping,
        ..substance
    };
    // A tank rides on a frictionless sphere, which takes corners and ramps without snagging.
    let slick = Friction { coefficient: 0.0, combine_rule: CoefficientCombineRule::Min };
    let tank = |scale: f32| {
        Substance::new(tuning.tank.mass * scale.cubed(), 0.0, 0.0)
            .sphere(tuning.tank.radius * scale)
    };
    match kind {
        Kind::Tank => entity.insert(tank(1.0)).insert(slick),
        Kind::Enemy(enemy) => entity.insert(tank(enemy.scale())).insert(slick),
        Kind::Ball => entity.insert(Substance::ball(&tuning.ball).sphere(tuning.ball.radius)),
        Kind::Orb => entity.insert(
            slowed(Substance::new(30.0, 0.0, 1.0), tuning.orb.damping).sphere(size.x / 2.0),
        ),
        // What counts as a hit is smaller than what is drawn, so that a near miss is a miss.
        Kind::Ship | Kind::Jet => entity
            .insert((Collider::ball(size.x * 0.36), Substance::new(30.0, 0.0, 0.0).components())),
        Kind::Flyer(_) => entity.insert((
            cuboid(),
            Substance::new(size.element_product() * 12.0, 0.0, 1.0).components(),
        )),
        Kind::Shot(Shot::Grenade | Shot::Cluster | Shot::Sticky) => {
            entity.insert(Substance::grenade(&tuning.grenade).sphere(tuning.grenade.radius))
        }
        Kind::Shot(Shot::Bomblet) => {
            entity.insert(Substance::grenade(&tuning.grenade).sphere(tuning.grenade.radius * 0.7))
        }
        Kind::Shot(Shot::Bomb) => {
            entity.insert(Substance::grenade(&tuning.grenade).sphere(size.x / 2.0))
        }
        Kind::Shot(Shot::Mine) => entity.insert((drum(), slowed(wood(20.0), 3.0).components())),
        Kind::Shot(Shot::Wreck) => {
            entity.insert(Substance::new(8.0, 0.0, 0.0).sphere(size.x / 2.0))
        }
        Kind::Shot(shot) => {
            let radius = if shot == Shot::Bullet { tuning.bullet.radius } else { size.x / 2.0 };
            let rebound = f32::from(shot == Shot::Shell);
            entity.insert((
                Substance::new(tuning.bullet.mass, 0.0, rebound).sphere(radius),
                GravityScale(0.0),
            ))
        }
        Kind::Crate => entity.insert((cuboid(), wood(tuning.crates.mass).components())),
        Kind::LooseBox => entity.insert((cuboid(), wood(tuning.boxes.loose_mass).components())),
        Kind::Bunker => {
            entity.insert((cuboid(), slowed(wood(tuning.ship.block_mass), 2.0).components()))
        }
        Kind::Debris => entity.insert((cuboid(), wood(1.0).components())),
        Kind::Barrel => entity.insert((
            drum(),
            Substance { angular_damping: 1.5, ..wood(tuning.barrel.mass) }.components(),
        )),
        Kind::Box => entity.insert((cuboid(), scaling(0.1, tuning.boxes.bounce))),
        Kind::Platform | Kind::Brick => entity.insert((cuboid(), scaling(1.0, 1.0))),
        Kind::Bumper => entity.insert((drum(), scaling(0.0, 1.0))),
        Kind::Boost | Kind::Checkpoint | Kind::Gate | Kind::Goal | Kind::Ruler | Kind::Pad => {
            entity.insert(cuboid())
        }
        Kind::Pickup(_) => entity.insert(Collider::ball(size.x / 2.0)),
    };
}
