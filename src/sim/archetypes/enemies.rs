//! Turns the definition of an enemy into components. Its AI is in `bots`.

use bevy::prelude::*;

use super::tuned_health;
use crate::{
    data::{Burst, Enemy, Escort, FlightPattern, Flyer, tuning::Tuning},
    sim::{
        mechanics::{Boss, ContactDamage, FrontShield, FuseOnDeath, Lifetime},
        seconds,
        vehicles::{TankDrive, Thrusters},
        weapons::Loadout,
    },
};

/// The fraction by which a boss speeds up in each phase.
const SPEED_GAIN_PER_PHASE: f32 = 0.25;

pub(super) fn apply_to_tank(entity: &mut EntityWorldMut, enemy: Enemy, tuning: &Tuning) {
    let def = enemy.def(tuning);
    let phase = apply_boss(entity, def.escort, tuning);
    if def.front_shield && phase == 0 {
        entity.insert(FrontShield {
            arc: tuning.gadget.guard_angle.to_radians(),
            turn_rate: tuning.gadget.guard_turn_rate.to_radians(),
        });
    } else if def.front_shield {
        entity.remove::<FrontShield>();
    }
    if let Some(blast) = def.blast {
        let fuse = seconds(tuning.barrel.fuse);
        entity.insert((blast, FuseOnDeath(fuse), Lifetime(fuse)));
    }
    if let Some(burst) = def.burst {
        entity.insert(burst);
    }
    entity.insert((
        tuned_health(entity, def.stats.health),
        TankDrive { speed: speed_in_phase(def.stats.speed, phase) },
        Loadout(def.weapons.in_phase(phase)),
    ));
}

pub(super) fn apply_to_flyer(entity: &mut EntityWorldMut, flyer: Flyer, tuning: &Tuning) {
    let def = flyer.def(tuning);
    let phase = apply_boss(entity, def.escort, tuning);
    let speed = speed_in_phase(def.stats.speed, phase);
    // The top speed is twice the cruising speed, to allow for charges, dives and climbs.
    let thrusters = if let FlightPattern::Tumble { .. } = def.flight {
        Thrusters::Pull { thrust: tuning.orb.charge, top_speed: speed * 2.0, reach: 1.0, spin: 0.0 }
    } else {
        Thrusters::Follow { speed: speed * 2.0, acceleration: speed * 12.0 }
    };
    if let Some(burst) = def.burst {
        entity.insert(burst);
    }
    entity.insert((
        tuned_health(entity, def.stats.health),
        thrusters,
        Loadout(def.weapons.in_phase(phase)),
        ContactDamage(tuning.orb.ram_damage),
    ));
}

/// Makes the entity a boss if it has an escort. Returns its phase, which is 0 for any other enemy.
fn apply_boss(entity: &mut EntityWorldMut, escort: Option<Escort>, tuning: &Tuning) -> usize {
    let Some(Escort { kind, count }) = escort else { return 0 };
    let phase = entity.get::<Boss>().map_or(0, |boss| boss.phase);
    let escort = Burst { kind, count, speed: tuning.gadget.split_speed, drift: Vec3::ZERO };
    entity.insert(Boss { phase, escort });
    phase.into()
}

fn speed_in_phase(speed: f32, phase: usize) -> f32 {
    speed * (1.0 + SPEED_GAIN_PER_PHASE * phase as f32)
}
