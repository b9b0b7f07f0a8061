//! Tuning tables for the tank's standard weapons: the grenade and the bullet.

use bevy::prelude::*;
use serde::Deserialize;

use super::Range;

/// The `[grenade]` table.
#[derive(Reflect, Deserialize, Debug, Clone, Copy, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct GrenadeTuning {
    /// Time from launch to explosion.
    #[reflect(@Range(0.05, 60.0, "s"))]
    pub fuse: f32,
    /// Time between throws.
    #[reflect(@Range(0.05, 10.0, "s"))]
    pub reload: f32,
    /// The longest throw.
    #[reflect(@Range(2.0, 80.0, "m"))]
    pub range: f32,
    /// Time in the air of the longest throw; shorter throws take less.
    #[reflect(@Range(0.1, 10.0, "s"))]
    pub flight_time: f32,
    /// Rim speed over forward speed at launch. More makes it stop sooner.
    #[reflect(@Range(0.0, 2.0, ""))]
    pub backspin: f32,
    /// Its radius.
    #[reflect(@Range(0.03, 1.0, "m"))]
    pub radius: f32,
    /// Its mass.
    #[reflect(@Range(0.01, 200.0, "kg"))]
    pub mass: f32,
    /// Rebound speed over impact speed, on a plain block.
    #[reflect(@Range(0.0, 1.0, ""))]
    pub restitution: f32,
    /// Friction coefficient on a plain block.
    #[reflect(@Range(0.0, 3.0, ""))]
    pub friction: f32,
    /// Rolling resistance coefficient. With none it rolls on for ever.
    #[reflect(@Range(0.0, 1.0, ""))]
    pub rolling_resistance: f32,
    /// Air drag.
    #[reflect(@Range(0.0, 5.0, "1/s"))]
    pub linear_damping: f32,
    /// Distance at which its blast fades to nothing.
    #[reflect(@Range(0.0, 30.0, "m"))]
    pub blast_radius: f32,
    /// Damage at the centre of its blast.
    #[reflect(@Range(0.0, 1000.0, ""))]
    pub blast_damage: f32,
    /// Push at the centre of its blast.
    #[reflect(@Range(0.0, 20000.0, "N·s"))]
    pub blast_impulse: f32,
    /// The most banks off walls and machines that make it stronger.
    #[reflect(@Range(0.0, 8.0, ""))]
    pub ricochets: u32,
    /// What each bank multiplies its damage by.
    #[reflect(@Range(1.0, 5.0, ""))]
    pub bank_gain: f32,
}

/// The `[bullet]` table.
#[derive(Reflect, Deserialize, Debug, Clone, Copy, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct BulletTuning {
    /// Its speed.
    #[reflect(@Range(1.0, 380.0, "m/s"))]
    pub speed: f32,
    /// How long it flies if it hits nothing.
    #[reflect(@Range(0.02, 30.0, "s"))]
    pub lifetime: f32,
    /// Time between shots.
    #[reflect(@Range(0.03, 10.0, "s"))]
    pub reload: f32,
    /// Damage from a hit.
    #[reflect(@Range(0.0, 1000.0, ""))]
    pub damage: f32,
    /// Its radius.
    #[reflect(@Range(0.02, 0.5, "m"))]
    pub radius: f32,
    /// Its mass, and so its shove.
    #[reflect(@Range(0.01, 100.0, "kg"))]
    pub mass: f32,
    /// How often it banks off walls and machines.
    #[reflect(@Range(0.0, 8.0, ""))]
    pub ricochets: u32,
    /// What each bank multiplies its damage by.
    #[reflect(@Range(1.0, 5.0, ""))]
    pub bank_gain: f32,
}
