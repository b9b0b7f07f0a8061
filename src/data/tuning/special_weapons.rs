//! Tuning tables for the weapons that are picked up, and for those that only enemies have.

use bevy::prelude::*;
use serde::Deserialize;

use super::Range;

/// The `[shell]` table.
#[derive(Reflect, Deserialize, Debug, Clone, Copy, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct ShellTuning {
    /// Shots in one pickup.
    #[reflect(@Range(1.0, 999.0, ""))]
    pub ammo: u32,
    /// Time between shots.
    #[reflect(@Range(0.03, 10.0, "s"))]
    pub reload: f32,
    /// Its speed.
    #[reflect(@Range(1.0, 100.0, "m/s"))]
    pub speed: f32,
    /// How long it flies if it hits nothing.
    #[reflect(@Range(0.1, 30.0, "s"))]
    pub lifetime: f32,
    /// How many times it bounces off scenery.
    #[reflect(@Range(0.0, 20.0, ""))]
    pub ricochets: u32,
    /// Damage from a hit.
    #[reflect(@Range(0.0, 1000.0, ""))]
    pub damage: f32,
    /// What each bank multiplies its damage by.
    #[reflect(@Range(1.0, 5.0, ""))]
    pub bank_gain: f32,
}

/// The `[cluster]` table.
#[derive(Reflect, Deserialize, Debug, Clone, Copy, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct ClusterTuning {
    /// Shots in one pickup.
    #[reflect(@Range(1.0, 999.0, ""))]
    pub ammo: u32,
    /// Time between shots.
    #[reflect(@Range(0.03, 10.0, "s"))]
    pub reload: f32,
    /// Bomblets that it bursts into.
    #[reflect(@Range(1.0, 24.0, ""))]
    pub pieces: u32,
    /// Speed at which they spread.
    #[reflect(@Range(0.0, 30.0, "m/s"))]
    pub scatter: f32,
    /// Time from the burst to their explosions.
    #[reflect(@Range(0.05, 10.0, "s"))]
    pub fuse: f32,
    /// Distance at which a bomblet's blast fades to nothing.
    #[reflect(@Range(0.0, 30.0, "m"))]
    pub blast_radius: f32,
    /// Damage at the centre of a bomblet's blast.
    #[reflect(@Range(0.0, 1000.0, ""))]
    pub blast_damage: f32,
    /// Push at the centre of a bomblet's blast.
    #[reflect(@Range(0.0, 20000.0, "N·s"))]
    pub blast_impulse: f32,
}

/// The `[sticky]` table.
#[derive(Reflect, Deserialize, Debug, Clone, Copy, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct StickyTuning {
    /// Shots in one pickup.
    #[reflect(@Range(1.0, 999.0, ""))]
    pub ammo: u32,
    /// Time between shots.
    #[reflect(@Range(0.03, 10.0, "s"))]
    pub reload: f32,
    /// Time from launch to explosion.
    #[reflect(@Range(0.05, 60.0, "s"))]
    pub fuse: f32,
    /// Distance at which its blast fades to nothing.
    #[reflect(@Range(0.0, 30.0, "m"))]
    pub blast_radius: f32,
    /// Damage at the centre of its blast.
    #[reflect(@Range(0.0, 1000.0, ""))]
    pub blast_damage: f32,
    /// Push at the centre of its blast.
    #[reflect(@Range(0.0, 20000.0, "N·s"))]
    pub blast_impulse: f32,
}

/// The `[mine]` table.
#[derive(Reflect, Deserialize, Debug, Clone, Copy, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct MineTuning {
    /// Shots in one pickup.
    #[reflect(@Range(1.0, 999.0, ""))]
    pub ammo: u32,
    /// Time between shots.
    #[reflect(@Range(0.03, 10.0, "s"))]
    pub reload: f32,
    /// Time before it can be triggered.
    #[reflect(@Range(0.0, 10.0, "s"))]
    pub arming: f32,
    /// How near an opponent sets it off.
    #[reflect(@Range(0.1, 10.0, "m"))]
    pub trigger_radius: f32,
    /// Time after which it goes off by itself.
    #[reflect(@Range(1.0, 300.0, "s"))]
    pub lifetime: f32,
    /// Distance at which its blast fades to nothing.
    #[reflect(@Range(0.0, 30.0, "m"))]
    pub blast_radius: f32,
    /// Damage at the centre of its blast.
    #[reflect(@Range(0.0, 1000.0, ""))]
    pub blast_damage: f32,
    /// Push at the centre of its blast.
    #[reflect(@Range(0.0, 20000.0, "N·s"))]
    pub blast_impulse: f32,
}

/// The `[flame]` table.
#[derive(Reflect, Deserialize, Debug, Clone, Copy, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct FlameTuning {
    /// Shots in one pickup.
    #[reflect(@Range(1.0, 999.0, ""))]
    pub ammo: u32,
    /// Time between shots.
    #[reflect(@Range(0.03, 10.0, "s"))]
    pub reload: f32,
    /// Length of the cone.
    #[reflect(@Range(1.0, 30.0, "m"))]
    pub range: f32,
    /// Width of the cone.
    #[reflect(@Range(2.0, 180.0, "°"))]
    pub angle: f32,
    /// Damage from each gout.
    #[reflect(@Range(0.0, 200.0, ""))]
    pub damage: f32,
    /// How long what it touches goes on burning.
    #[reflect(@Range(0.0, 30.0, "s"))]
    pub burn_time: f32,
    /// Damage from burning.
    #[reflect(@Range(0.0, 200.0, "per s"))]
    pub burn_damage: f32,
}

/// The `[lightning]` table.
#[derive(Reflect, Deserialize, Debug, Clone, Copy, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct LightningTuning {
    /// Shots in one pickup.
    #[reflect(@Range(1.0, 999.0, ""))]
    pub ammo: u32,
    /// Time between shots.
    #[reflect(@Range(0.03, 10.0, "s"))]
    pub reload: f32,
    /// Reach to the first target.
    #[reflect(@Range(1.0, 40.0, "m"))]
    pub range: f32,
    /// Reach from one target to the next.
    #[reflect(@Range(0.0, 20.0, "m"))]
    pub jump: f32,
    /// The most targets after the first.
    #[reflect(@Range(0.0, 12.0, ""))]
    pub jumps: u32,
    /// Damage to each.
    #[reflect(@Range(0.0, 1000.0, ""))]
    pub damage: f32,
}

/// The `[bomb]` table.
#[derive(Reflect, Deserialize, Debug, Clone, Copy, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct BombTuning {
    /// Time in the air of the longest throw.
    #[reflect(@Range(0.3, 10.0, "s"))]
    pub flight_time: f32,
    /// Distance at which its blast fades to nothing.
    #[reflect(@Range(0.0, 30.0, "m"))]
    pub blast_radius: f32,
    /// Damage at the centre of its blast.
    #[reflect(@Range(0.0, 1000.0, ""))]
    pub blast_damage: f32,
    /// Push at the centre of its blast.
    #[reflect(@Range(0.0, 20000.0, "N·s"))]
    pub blast_impulse: f32,
}

/// The `[gadget]` table.
#[derive(Reflect, Deserialize, Debug, Clone, Copy, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct GadgetTuning {
    /// Health that a mender restores with each pulse.
    #[reflect(@Range(0.0, 200.0, ""))]
    pub mend: f32,
    /// Width of the arc that a front shield covers.
    #[reflect(@Range(0.0, 360.0, "°"))]
    pub guard_angle: f32,
    /// How quickly a tank with a front shield turns it.
    #[reflect(@Range(1.0, 3600.0, "°/s"))]
    pub guard_turn_rate: f32,
    /// Speed at which mites leave a splitter or a boss.
    #[reflect(@Range(0.0, 30.0, "m/s"))]
    pub split_speed: f32,
    /// Protection for a boss as it changes phase.
    #[reflect(@Range(0.0, 10.0, "s"))]
    pub phase_shield: f32,
    /// Distance at which a rusher's blast fades to nothing.
    #[reflect(@Range(0.0, 30.0, "m"))]
    pub blast_radius: f32,
    /// Damage at the centre of a rusher's blast.
    #[reflect(@Range(0.0, 1000.0, ""))]
    pub blast_damage: f32,
    /// Push at the centre of a rusher's blast.
    #[reflect(@Range(0.0, 20000.0, "N·s"))]
    pub blast_impulse: f32,
}
