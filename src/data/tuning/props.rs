//! Tuning tables for crates, barrels, boxes, course features and pickups.

use bevy::prelude::*;
use serde::Deserialize;

use super::Range;

/// The `[crates]` table.
#[derive(Reflect, Deserialize, Debug, Clone, Copy, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct CrateTuning {
    /// Damage that breaks one.
    #[reflect(@Range(1.0, 1000.0, ""))]
    pub health: f32,
    /// Its mass at the default size. Mass follows volume.
    #[reflect(@Range(1.0, 1000.0, "kg"))]
    pub mass: f32,
    /// Friction coefficient on a plain block.
    #[reflect(@Range(0.0, 3.0, ""))]
    pub friction: f32,
    /// Rebound speed over impact speed, on a plain block.
    #[reflect(@Range(0.0, 1.0, ""))]
    pub restitution: f32,
    /// Speed up to which a flying crate does not hurt.
    #[reflect(@Range(0.0, 50.0, "m/s"))]
    pub harmless_speed: f32,
    /// Damage for its speed above that, at the default size.
    #[reflect(@Range(0.0, 100.0, "per m/s"))]
    pub damage: f32,
    /// Damage that breaks a breakable wall.
    #[reflect(@Range(1.0, 2000.0, ""))]
    pub brick_health: f32,
}

/// The `[barrel]` table.
#[derive(Reflect, Deserialize, Debug, Clone, Copy, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct BarrelTuning {
    /// Damage that sets one off.
    #[reflect(@Range(1.0, 1000.0, ""))]
    pub health: f32,
    /// Its mass at the default size. Mass follows volume.
    #[reflect(@Range(1.0, 1000.0, "kg"))]
    pub mass: f32,
    /// Time from being set off to exploding.
    #[reflect(@Range(0.01, 10.0, "s"))]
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

/// The `[boxes]` table.
#[derive(Reflect, Deserialize, Debug, Clone, Copy, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct BoxTuning {
    /// Closing speed up to which a box does not hurt.
    #[reflect(@Range(0.0, 20.0, "m/s"))]
    pub harmless_speed: f32,
    /// Damage for closing speed above that.
    #[reflect(@Range(0.0, 100.0, "per m/s"))]
    pub damage: f32,
    /// Rebound from a box, as a share of that from a plain block.
    #[reflect(@Range(0.0, 1.0, ""))]
    pub bounce: f32,
    /// Mass of a loose box of the default size.
    #[reflect(@Range(0.5, 500.0, "kg"))]
    pub loose_mass: f32,
    /// Damage from a loose box for closing speed above the harmless one.
    #[reflect(@Range(0.0, 100.0, "per m/s"))]
    pub loose_damage: f32,
}

/// The `[course]` table.
#[derive(Reflect, Deserialize, Debug, Clone, Copy, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct CourseTuning {
    /// Speed at which things leave a bumper.
    #[reflect(@Range(0.0, 60.0, "m/s"))]
    pub bumper_speed: f32,
    /// Speed that a boost pad gives.
    #[reflect(@Range(0.0, 80.0, "m/s"))]
    pub boost_speed: f32,
    /// Time that a gate adds to the countdown.
    #[reflect(@Range(0.0, 120.0, "s"))]
    pub gate_time: f32,
}

/// The `[pickup]` table.
#[derive(Reflect, Deserialize, Debug, Clone, Copy, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct PickupTuning {
    /// Time that a clock adds to the countdown.
    #[reflect(@Range(0.0, 120.0, "s"))]
    pub time: f32,
    /// Health that a repair restores.
    #[reflect(@Range(0.0, 1000.0, ""))]
    pub repair: f32,
    /// How long a shield lasts.
    #[reflect(@Range(0.0, 60.0, "s"))]
    pub shield: f32,
}
