//! Archetypes: the components of each kind whose values come from the tuning. They are inserted at
//! spawn, and again when the tuning changes.

mod bodies;
mod enemies;
mod properties;
mod shots;

use bevy::prelude::*;
use bevy_rapier3d::prelude::ColliderMassProperties;

pub(crate) use bodies::{MaterialComponents, block_material, collider_of};

use super::{
    Id, Phase, Size, Tick,
    machines::{JointState, apply_joint_tuning},
    mechanics::{Breakable, ContactDamage, FuseOnDeath, Health, ImpactDamage, Lifetime, Striker},
    seconds,
    vehicles::{TankDrive, Thrusters},
    weapons::Loadout,
};
use crate::data::{
    Blast, Kind, Weapon,
    level::{Block, Properties},
    tuning::Tuning,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Tick, apply_to_all.run_if(tuning_changed).in_set(Phase::Retune));
}

/// Whether the tuning was written to since the last tick, or since it was inserted.
fn tuning_changed(tuning: Res<Tuning>) -> bool {
    tuning.is_changed() && tuning.last_changed() != tuning.added()
}

/// Applies the tuning to every block and object. A body whose values are unchanged is left alone.
fn apply_to_all(world: &mut World, things: &mut QueryState<Entity, With<Id>>) {
    for entity in things.iter(world).collect::<Vec<_>>() {
        apply_tuning(&mut world.entity_mut(entity));
    }
}

pub(super) fn apply_tuning(entity: &mut EntityWorldMut) {
    let tuning = &entity.resource::<Tuning>().clone();
    if let Some(block) = entity.get::<Block>() {
        bodies::apply_to_block(entity, block.surface, tuning);
    } else if let Some((&kind, &Size(size))) = entity.get::<Kind>().zip(entity.get()) {
        let properties = entity.get::<Properties>().cloned();
        let none = Properties::default();
        let given = properties.as_ref().unwrap_or(&none);
        let health_before = entity.get::<Health>().copied();
        bodies::apply(entity, kind, size, given, tuning);
        apply_mechanics(entity, kind, tuning);
        if kind.is_part() {
            properties::apply_to_part(entity, given, tuning);
        }
        if properties.is_some() {
            properties::apply(entity, kind, given, health_before, tuning);
        }
    } else if entity.contains::<JointState>() {
        apply_joint_tuning(entity, tuning);
    }
}

/// If the maximum has changed, the fraction that is left is kept.
fn health_with_maximum(before: Option<Health>, full: f32) -> Health {
    let left = match before {
        // Dividing and multiplying by the same number can change the last bit.
        Some(health) if health.full == full => health.left,
        Some(health) => full * health.fraction(),
        None => full,
    };
    Health { left, full }
}

fn tuned_health(entity: &EntityWorldMut, full: f32) -> impl Bundle + use<> {
    (health_with_maximum(entity.get().copied(), full), Breakable)
}

/// The share of the greatest crushing damage that a body of this mass does.
fn mass_factor(mass: f32, tuning: &Tuning) -> f32 {
    mass / (mass + tuning.combat.crush_mass)
}

fn mass_of(entity: &EntityWorldMut) -> f32 {
    if let Some(&ColliderMassProperties::Mass(mass)) = entity.get() { mass } else { 0.0 }
}

/// The damage that a loose body does by its weight.
fn crushing(entity: &EntityWorldMut, striker: Striker, tuning: &Tuning) -> ImpactDamage {
    let damage = tuning.combat.crush_damage * mass_factor(mass_of(entity), tuning);
    // Two tanks both give way, so each takes half.
    let share = if striker == Striker::ThrownTank { 0.5 } else { 1.0 };
    ImpactDamage { striker, harmless_speed: tuning.combat.crush_speed, damage: damage * share }
}

fn apply_mechanics(entity: &mut EntityWorldMut, kind: Kind, tuning: &Tuning) {
    let Tuning { tank, orb, ship, barrel, crates, boxes, .. } = tuning;
    // One hit destroys a ship or a jet, and the collision also destroys a small enemy.
    let craft = |entity: &EntityWorldMut, weapon, damage| {
        let thrusters = Thrusters::Follow { speed: ship.speed, acceleration: ship.acceleration };
        (tuned_health(entity, 1.0), thrusters, Loadout::of(weapon), ContactDamage(damage))
    };
    match kind {
        Kind::Enemy(enemy) => {
            enemies::apply_to_tank(entity, enemy, tuning);
            entity.insert(crushing(entity, Striker::ThrownTank, tuning));
        }
        Kind::Flyer(flyer) => enemies::apply_to_flyer(entity, flyer, tuning),
        Kind::Shot(shot) => shots::apply(entity, shot, tuning),
        Kind::Tank => {
            let loadout = Loadout([Some(Weapon::Grenade), Some(Weapon::Gun)]);
            entity.insert((
                tuned_health(entity, tank.health),
                TankDrive { speed: tank.speed },
                loadout,
                crushing(entity, Striker::ThrownTank, tuning),
            ));
        }
        Kind::Ball => {
            entity.insert(tuned_health(entity, tuning.ball.health));
        }
        Kind::Orb => {
            let thrusters = Thrusters::Pull {
                thrust: orb.pull,
                top_speed: orb.top_speed,
                reach: orb.band_length,
                spin: orb.spin,
            };
            entity.insert((
                tuned_health(entity, orb.health),
                thrusters,
                Loadout::of(Weapon::Laser),
            ));
        }
        Kind::Ship => {
            let damage = tuning.crab.health.max(tuning.diver.health);
            entity.insert(craft(entity, Weapon::Missile, damage));
        }
        Kind::Jet => {
            let damage = tuning.gunship.health.max(tuning.lancer.health);
            entity.insert(craft(entity, Weapon::Pulse, damage));
        }
        Kind::Crate => {
            let damage = crates.damage * mass_factor(mass_of(entity), tuning)
                / mass_factor(crates.mass, tuning);
            let impact = ImpactDamage {
                striker: Striker::Prop,
                harmless_speed: crates.harmless_speed,
                damage,
            };
            entity.insert((tuned_health(entity, crates.health), impact));
        }
        Kind::Brick => {
            entity.insert(tuned_health(entity, crates.brick_health));
        }
        Kind::Bunker => {
            entity.insert(tuned_health(entity, ship.block_health));
        }
        Kind::Barrel => {
            let fuse = seconds(barrel.fuse);
            let blast = Blast::new(barrel.blast_radius, barrel.blast_damage, barrel.blast_impulse);
            entity.insert((
                tuned_health(entity, barrel.health),
                FuseOnDeath(fuse),
                Lifetime(fuse),
                blast,
                crushing(entity, Striker::Prop, tuning),
            ));
        }
        Kind::Box | Kind::LooseBox => {
            let damage = if kind == Kind::Box { boxes.damage } else { boxes.loose_damage };
            entity.insert(ImpactDamage {
                striker: Striker::Hazard,
                harmless_speed: boxes.harmless_speed,
                damage,
            });
        }
        Kind::Debris => {
            entity.insert(Lifetime(seconds(tuning.combat.debris_lifetime)));
        }
        Kind::Sphere | Kind::Slab | Kind::Cylinder => {
            entity.insert(crushing(entity, Striker::Prop, tuning));
        }
        Kind::Plate
        | Kind::Target
        | Kind::Pad
        | Kind::Platform
        | Kind::Bumper
        | Kind::Boost
        | Kind::Checkpoint
        | Kind::Gate
        | Kind::Goal
        | Kind::Ruler
        | Kind::Pickup(_) => {}
    }
}
