//! Tuning tables for global physics, combat, surfaces, scoring and waves.

use bevy::prelude::*;
use serde::Deserialize;

use super::Range;

/// The `[world]` table.
#[derive(Reflect, Deserialize, Debug, Clone, Copy, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct WorldTuning {
    /// Downward acceleration.
    #[reflect(@Range(0.0, 50.0, "m/s²"))]
    pub gravity: f32,
    /// Passes of Rapier's contact solver in each tick.
    #[reflect(@Range(1.0, 32.0, ""))]
    pub solver_iterations: u32,
    /// How far below the lowest block a thing falls before it has left the world.
    #[reflect(@Range(2.0, 200.0, "m"))]
    pub fall_depth: f32,
    /// How long a round plays on after the deciding kill.
    #[reflect(@Range(0.0, 10.0, "s"))]
    pub aftermath: f32,
}

/// The `[combat]` table.
#[derive(Reflect, Deserialize, Debug, Clone, Copy, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct CombatTuning {
    /// Share of a blast's or a crushing's damage taken by the side that caused it.
    #[reflect(@Range(0.0, 2.0, ""))]
    pub friendly_damage: f32,
    /// How much a blast pushes upward as well as outward.
    #[reflect(@Range(0.0, 2.0, ""))]
    pub blast_lift: f32,
    /// The most speed that one blast can add to a body.
    #[reflect(@Range(1.0, 100.0, "m/s"))]
    pub max_push: f32,
    /// Time after an impact in which a weaker one counts as the same collision.
    #[reflect(@Range(0.0, 3.0, "s"))]
    pub impact_grace: f32,
    /// How long a hit earns the credit for a fall or a crushing, and a destroyed player's shots count.
    #[reflect(@Range(0.0, 60.0, "s"))]
    pub credit_time: f32,
    /// Pieces that a destroyed thing breaks into.
    #[reflect(@Range(0.0, 16.0, ""))]
    pub debris_pieces: u32,
    /// How long those pieces last.
    #[reflect(@Range(0.1, 10.0, "s"))]
    pub debris_lifetime: f32,
    /// Speed up to which a part, a barrel or a thrown tank does not hurt what it hits.
    #[reflect(@Range(0.0, 50.0, "m/s"))]
    pub crush_speed: f32,
    /// Damage for its speed above that, if it is very heavy. A tank does half.
    #[reflect(@Range(0.0, 500.0, "per m/s"))]
    pub crush_damage: f32,
    /// The mass that does half of that damage.
    #[reflect(@Range(1.0, 5000.0, "kg"))]
    pub crush_mass: f32,
    /// Share of a bank's gain that an enemy's shot gets.
    #[reflect(@Range(0.0, 1.0, ""))]
    pub enemy_bank_share: f32,
}

/// The `[surface]` table.
#[derive(Reflect, Deserialize, Debug, Clone, Copy, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct SurfaceTuning {
    /// Traction and friction on ice, as a share of those on a plain block.
    #[reflect(@Range(0.0, 1.0, ""))]
    pub ice_grip: f32,
    /// How quickly mud slows a vehicle.
    #[reflect(@Range(0.0, 20.0, "1/s"))]
    pub mud_drag: f32,
    /// Rebound from mud, as a share of that from a plain block.
    #[reflect(@Range(0.0, 1.0, ""))]
    pub mud_bounce: f32,
}

/// The `[score]` table.
#[derive(Reflect, Deserialize, Debug, Clone, Copy, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct ScoreTuning {
    /// For destroying an enemy.
    #[reflect(@Range(0.0, 10000.0, ""))]
    pub kill: u32,
    /// For each second left on the countdown at the goal.
    #[reflect(@Range(0.0, 1000.0, ""))]
    pub second_left: u32,
    /// For each percent of health left at a win.
    #[reflect(@Range(0.0, 1000.0, ""))]
    pub health_left: u32,
    /// For passing a gate.
    #[reflect(@Range(0.0, 10000.0, ""))]
    pub gate: u32,
    /// Time without a kill after which the multiplier is lost.
    #[reflect(@Range(0.0, 60.0, "s"))]
    pub combo_time: f32,
    /// Kills within this time of each other are a multi-kill.
    #[reflect(@Range(0.0, 5.0, "s"))]
    pub multi_kill_time: f32,
    /// Kills in a row that raise the multiplier in the arcade modes.
    #[reflect(@Range(1.0, 99.0, ""))]
    pub streak: u32,
    /// The highest multiplier.
    #[reflect(@Range(1.0, 99.0, ""))]
    pub max_multiplier: u32,
}

/// The `[waves]` table.
#[derive(Reflect, Deserialize, Debug, Clone, Copy, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct WaveTuning {
    /// Calm before each wave.
    #[reflect(@Range(0.0, 30.0, "s"))]
    pub pause: f32,
    /// Strength of the first wave of an endless level.
    #[reflect(@Range(1.0, 50.0, ""))]
    pub first_size: u32,
    /// Strength that each further wave gains.
    #[reflect(@Range(0.0, 20.0, ""))]
    pub growth: f32,
    /// Time before a collected pickup returns, where they do.
    #[reflect(@Range(1.0, 300.0, "s"))]
    pub restock: f32,
    /// Time before a destroyed player returns, where they do.
    #[reflect(@Range(0.0, 30.0, "s"))]
    pub respawn_delay: f32,
    /// Protection when they do.
    #[reflect(@Range(0.0, 30.0, "s"))]
    pub respawn_shield: f32,
    /// Kills that win a versus match.
    #[reflect(@Range(1.0, 99.0, ""))]
    pub versus_kills: u32,
}
