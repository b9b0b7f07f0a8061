//! Tuning tables for the three arcade modes.

use bevy::prelude::*;
use serde::Deserialize;

use super::Range;

/// The `[orb]` table.
#[derive(Reflect, Deserialize, Debug, Clone, Copy, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct OrbTuning {
    /// Its energy.
    #[reflect(@Range(1.0, 1000.0, ""))]
    pub health: f32,
    /// Thrust with the band at full stretch.
    #[reflect(@Range(0.0, 200.0, "m/s²"))]
    pub pull: f32,
    /// Distance to the pointer at which the band is at full stretch.
    #[reflect(@Range(0.5, 40.0, "m"))]
    pub band_length: f32,
    /// Its speed limit.
    #[reflect(@Range(1.0, 80.0, "m/s"))]
    pub top_speed: f32,
    /// Drag.
    #[reflect(@Range(0.0, 5.0, "1/s"))]
    pub damping: f32,
    /// Spin gained for each m/s of pull.
    #[reflect(@Range(0.0, 20.0, "per m"))]
    pub spin: f32,
    /// Energy lost on touching an enemy.
    #[reflect(@Range(0.0, 1000.0, ""))]
    pub ram_damage: f32,
    /// How near it must be for boxes to charge.
    #[reflect(@Range(0.0, 60.0, "m"))]
    pub charge_range: f32,
    /// Thrust of a charging box.
    #[reflect(@Range(0.0, 100.0, "m/s²"))]
    pub charge: f32,
    /// Time between appearances of the shield pickup.
    #[reflect(@Range(1.0, 120.0, "s"))]
    pub ward_every: f32,
    /// How long that pickup stays.
    #[reflect(@Range(0.5, 60.0, "s"))]
    pub ward_stays: f32,
    /// Damage to the enemy that touches the raised shield.
    #[reflect(@Range(0.0, 5000.0, ""))]
    pub ward_damage: f32,
}

/// The `[ship]` table.
#[derive(Reflect, Deserialize, Debug, Clone, Copy, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct ShipTuning {
    /// Top speed of the ship and the jet.
    #[reflect(@Range(1.0, 80.0, "m/s"))]
    pub speed: f32,
    /// How quickly they reach it.
    #[reflect(@Range(1.0, 1000.0, "m/s²"))]
    pub acceleration: f32,
    /// Lives in each arcade mode.
    #[reflect(@Range(1.0, 99.0, ""))]
    pub lives: u32,
    /// How fast monsters come down.
    #[reflect(@Range(0.0, 10.0, "m/s"))]
    pub descent: f32,
    /// Damage that breaks a block of a bunker.
    #[reflect(@Range(1.0, 1000.0, ""))]
    pub block_health: f32,
    /// Mass of such a block.
    #[reflect(@Range(0.1, 200.0, "kg"))]
    pub block_mass: f32,
    /// Damage from falling wreckage.
    #[reflect(@Range(0.0, 1000.0, ""))]
    pub wreck_damage: f32,
    /// Time between enemies in the first wave of Skyline.
    #[reflect(@Range(0.1, 10.0, "s"))]
    pub spawn_gap: f32,
}

/// The table of each arcade gun.
#[derive(Reflect, Deserialize, Debug, Clone, Copy, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct GunTuning {
    /// Its speed.
    #[reflect(@Range(1.0, 200.0, "m/s"))]
    pub speed: f32,
    /// Time between shots.
    #[reflect(@Range(0.03, 10.0, "s"))]
    pub reload: f32,
    /// How long it flies if it hits nothing.
    #[reflect(@Range(0.05, 30.0, "s"))]
    pub lifetime: f32,
    /// Damage from a hit.
    #[reflect(@Range(0.0, 1000.0, ""))]
    pub damage: f32,
}

/// The `[flak]` table.
#[derive(Reflect, Deserialize, Debug, Clone, Copy, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct FlakTuning {
    /// Bombs that a ship starts with, and in one pickup.
    #[reflect(@Range(0.0, 99.0, ""))]
    pub ammo: u32,
    /// Its speed.
    #[reflect(@Range(1.0, 100.0, "m/s"))]
    pub speed: f32,
    /// Time until it bursts, if it hits nothing.
    #[reflect(@Range(0.05, 10.0, "s"))]
    pub fuse: f32,
    /// Directions in which it bursts.
    #[reflect(@Range(1.0, 24.0, ""))]
    pub pieces: u32,
    /// How long the shards fly, at a missile's speed and with its damage.
    #[reflect(@Range(0.05, 10.0, "s"))]
    pub shard_lifetime: f32,
}

/// The table of each arcade enemy without a gun.
#[derive(Reflect, Deserialize, Debug, Clone, Copy, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct DroneTuning {
    /// Damage that it can take.
    #[reflect(@Range(1.0, 5000.0, ""))]
    pub health: f32,
    /// Its cruising speed.
    #[reflect(@Range(0.1, 40.0, "m/s"))]
    pub speed: f32,
}

/// The table of each arcade enemy with a gun.
#[derive(Reflect, Deserialize, Debug, Clone, Copy, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct ArmedFlyerTuning {
    /// Damage that it can take.
    #[reflect(@Range(1.0, 5000.0, ""))]
    pub health: f32,
    /// Its cruising speed.
    #[reflect(@Range(0.1, 40.0, "m/s"))]
    pub speed: f32,
    /// Mean time between its shots.
    #[reflect(@Range(0.3, 60.0, "s"))]
    pub pause: f32,
}

/// An infinite pause means that an enemy without a gun never fires.
impl From<DroneTuning> for ArmedFlyerTuning {
    fn from(DroneTuning { health, speed }: DroneTuning) -> Self {
        Self { health, speed, pause: f32::INFINITY }
    }
}
