//! Gives each thing the components whose values come from the tuning, and gives them again when
//! the tuning changes. This is the one place where keys turn into physics.

mod bodies;
mod foes;
mod shots;

use bevy::prelude::*;

use super::{
    Id, Phase, Size, Tick,
    mechanics::{Blast, Breakable, Harmful, Health, Lifetime, Ram, Volatile},
    seconds,
    vehicles::{Thrusters, Tracks},
    weapons::Loadout,
};
use crate::data::{Kind, Weapon, level::Block, tuning::Tuning};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Tick, refit_all.run_if(retuned).in_set(Phase::Retune));
}

/// Whether the tuning was written to since the last tick, or since it was inserted.
fn retuned(tuning: Res<Tuning>) -> bool {
    tuning.is_changed() && tuning.last_changed() != tuning.added()
}

/// Gives every block and object the current tuning. Whatever already has it is left alone.
fn refit_all(world: &mut World, things: &mut QueryState<Entity, With<Id>>) {
    for entity in things.iter(world).collect::<Vec<_>>() {
        to_tuning(&mut world.entity_mut(entity));
    }
}

pub(super) fn to_tuning(entity: &mut EntityWorldMut) {
    let tuning = &entity.resource::<Tuning>().clone();
    if let Some(block) = entity.get::<Block>() {
        bodies::fit_block(entity, block.surface, tuning);
    } else if let Some((&kind, &Size(size))) = entity.get::<Kind>().zip(entity.get()) {
        bodies::fit(entity, kind, size, tuning);
        fit_mechanics(entity, kind, tuning);
    }
}

/// A change of full health keeps the share that is left.
fn health(entity: &EntityWorldMut, full: f32) -> impl Bundle + use<> {
    let left = match entity.get::<Health>() {
        // Dividing and multiplying by the same number can change the last bit.
        Some(health) if health.full == full => health.left,
        Some(health) => full * health.share(),
        None => full,
    };
    (Health { left, full }, Breakable)
}

fn fit_mechanics(entity: &mut EntityWorldMut, kind: Kind, tuning: &Tuning) {
    let Tuning { tank, orb, ship, barrel, crates, boxes, .. } = tuning;
    // One hit destroys a ship or a jet, and a jet takes a small enemy with it.
    let nimble = Thrusters::Follow { speed: ship.speed, acceleration: ship.acceleration };
    match kind {
        Kind::Enemy(enemy) => foes::tank(entity, enemy, tuning),
        Kind::Flyer(flyer) => foes::flyer(entity, flyer, tuning),
        Kind::Shot(shot) => shots::fit(entity, shot, tuning),
        Kind::Tank => entity.insert((
            health(entity, tank.health),
            Tracks { speed: tank.speed },
            Loadout([Some(Weapon::Grenade), Some(Weapon::Gun)]),
        )),
        Kind::Ball => entity.insert(health(entity, tuning.ball.health)),
        Kind::Orb => entity.insert((
            health(entity, orb.health),
            Thrusters::Pull {
                thrust: orb.pull,
                top_speed: orb.top_speed,
                reach: orb.band_length,
                spin: orb.spin,
            },
            Loadout::of(Weapon::Laser),
        )),
        Kind::Ship => entity.insert((
            health(entity, 1.0),
            nimble,
            Loadout::of(Weapon::Missile),
            Ram(tuning.crab.health.max(tuning.diver.health)),
        )),
        Kind::Jet => entity.insert((
            health(entity, 1.0),
            nimble,
            Loadout::of(Weapon::Pulse),
            Ram(tuning.gunship.health.max(tuning.lancer.health)),
        )),
        Kind::Crate => entity.insert((
            health(entity, crates.health),
            Harmful { harmless_speed: crates.harmless_speed, damage: crates.damage },
        )),
        Kind::Brick => entity.insert(health(entity, crates.brick_health)),
        Kind::Bunker => entity.insert(health(entity, ship.block_health)),
        Kind::Barrel => entity.insert((
            health(entity, barrel.health),
            Volatile(seconds(barrel.fuse)),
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
