//! Gives each thing the components whose values come from the tuning, and gives them again when
//! the tuning changes. This is the one place where keys turn into physics.

use bevy::{math::FloatPow, prelude::*};
use bevy_rapier3d::prelude::*;

use super::{
    Id, Phase, Size, Tick,
    mechanics::{Blast, Breakable, Harmful, Health, Lifetime, Projectile, Volatile},
    physics::Substance,
    seconds,
    vehicles::{Tracks, Weapons},
};
use crate::data::{
    Enemy, Kind, Shot,
    level::{Block, Surface},
    tuning::Tuning,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Tick, refit_all.run_if(retuned).in_set(Phase::Retune));
}

/// Whether the tuning was written to since the last tick, or since it was inserted.
fn retuned(tuning: Res<Tuning>) -> bool {
    tuning.is_changed() && tuning.last_changed() != tuning.added()
}

fn refit_all(world: &mut World, things: &mut QueryState<Entity, With<Id>>) {
    for entity in things.iter(world).collect::<Vec<_>>() {
        to_tuning(&mut world.entity_mut(entity));
    }
}

pub(super) fn to_tuning(entity: &mut EntityWorldMut) {
    let tuning = &entity.resource::<Tuning>().clone();
    if let Some(block) = entity.get::<Block>() {
        entity.insert(scenery(block.surface, tuning));
    } else if let Some((&kind, &Size(size))) = entity.get::<Kind>().zip(entity.get()) {
        fit_body(entity, kind, size, tuning);
        fit_mechanics(entity, kind, tuning);
    }
}

/// Scenery scales what touches it, so that a body's own coefficients hold on a plain block.
fn scaling(friction: f32, restitution: f32) -> (Friction, Restitution) {
    let combine_rule = CoefficientCombineRule::Multiply;
    (
        Friction { coefficient: friction, combine_rule },
        Restitution { coefficient: restitution, combine_rule },
    )
}

fn scenery(surface: Surface, tuning: &Tuning) -> (Friction, Restitution) {
    match surface {
        Surface::Floor | Surface::Wall => scaling(1.0, 1.0),
        Surface::Ice => scaling(tuning.surface.ice_grip.squared(), 1.0),
        Surface::Mud => scaling(1.0, tuning.surface.mud_bounce),
    }
}

fn fit_body(entity: &mut EntityWorldMut, kind: Kind, size: Vec3, tuning: &Tuning) {
    let cuboid = || Collider::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0);
    let drum = || Collider::cylinder(size.y / 2.0, size.x / 2.0);
    let wood = |mass| Substance::new(mass, tuning.crates.friction, tuning.crates.restitution);
    match kind {
        // A tank rides on a frictionless sphere, which takes corners and ramps without snagging.
        Kind::Tank | Kind::Enemy(_) => entity
            .insert(Substance::new(tuning.tank.mass, 0.0, 0.0).sphere(tuning.tank.radius))
            .insert(Friction { coefficient: 0.0, combine_rule: CoefficientCombineRule::Min }),
        Kind::Ball => entity.insert(Substance::ball(&tuning.ball).sphere(tuning.ball.radius)),
        Kind::Shot(Shot::Grenade) => {
            entity.insert(Substance::grenade(&tuning.grenade).sphere(tuning.grenade.radius))
        }
        Kind::Shot(Shot::Bullet) => {
            let lead = Substance::new(tuning.bullet.mass, 0.0, 0.0);
            entity.insert((lead.sphere(tuning.bullet.radius), GravityScale(0.0)))
        }
        Kind::Crate => entity.insert((cuboid(), wood(tuning.crates.mass).components())),
        Kind::LooseBox => entity.insert((cuboid(), wood(tuning.boxes.loose_mass).components())),
        Kind::Debris => entity.insert((cuboid(), wood(1.0).components())),
        Kind::Barrel => {
            let rolls_to_rest = Substance { angular_damping: 1.5, ..wood(tuning.barrel.mass) };
            entity.insert((drum(), rolls_to_rest.components()))
        }
        Kind::Box => entity.insert((cuboid(), scaling(0.1, tuning.boxes.bounce))),
        Kind::Platform => entity.insert((cuboid(), scaling(1.0, 1.0))),
        Kind::Bumper => entity.insert((drum(), scaling(0.0, 1.0))),
        Kind::Boost | Kind::Checkpoint | Kind::Gate | Kind::Goal | Kind::Ruler => {
            entity.insert(cuboid())
        }
        Kind::Pickup(_) => entity.insert(Collider::ball(size.x / 2.0)),
    };
}

fn fit_mechanics(entity: &mut EntityWorldMut, kind: Kind, tuning: &Tuning) {
    let Tuning { grenade, bullet, barrel, crates, boxes, .. } = tuning;
    // A change of full health keeps the share that is left.
    let share = entity.get::<Health>().map_or(1.0, |health| health.share());
    let health = |full: f32| (Health { left: full * share, full }, Breakable);
    let tank = |full, speed, primary, secondary| {
        (health(full), Tracks { speed }, Weapons { primary, secondary })
    };
    match kind {
        Kind::Tank => {
            entity.insert(tank(tuning.tank.health, tuning.tank.speed, Shot::Grenade, Shot::Bullet))
        }
        Kind::Enemy(enemy) => {
            let shot = match enemy {
                Enemy::Turret | Enemy::Lobber => Shot::Grenade,
                Enemy::Gunner => Shot::Bullet,
            };
            let own = tuning.enemy(enemy);
            entity.insert(tank(own.health, own.speed, shot, shot))
        }
        Kind::Ball => entity.insert(health(tuning.ball.health)),
        Kind::Shot(Shot::Grenade) => entity.insert((
            Lifetime(seconds(grenade.fuse)),
            Projectile::Bouncing,
            Blast {
                radius: grenade.blast_radius,
                damage: grenade.blast_damage,
                impulse: grenade.blast_impulse,
            },
        )),
        Kind::Shot(Shot::Bullet) => entity.insert((
            Lifetime(seconds(bullet.lifetime)),
            Projectile::Striking { damage: bullet.damage },
        )),
        Kind::Crate => entity.insert((
            health(crates.health),
            Harmful { harmless_speed: crates.harmless_speed, damage: crates.damage },
        )),
        Kind::Barrel => entity.insert((
            health(barrel.health),
            Volatile,
            Lifetime(seconds(barrel.fuse)),
            Blast {
                radius: barrel.blast_radius,
                damage: barrel.blast_damage,
                impulse: barrel.blast_impulse,
            },
        )),
        Kind::Box => {
            entity.insert(Harmful { harmless_speed: boxes.harmless_speed, damage: boxes.damage })
        }
        Kind::LooseBox => entity
            .insert(Harmful { harmless_speed: boxes.harmless_speed, damage: boxes.loose_damage }),
        Kind::Debris => entity.insert(Lifetime(seconds(tuning.combat.debris_lifetime))),
        _ => entity,
    };
}
