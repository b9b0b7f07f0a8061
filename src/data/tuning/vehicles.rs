//! Tuning tables for the tank, the ball and the autopilot.

use bevy::prelude::*;
use serde::Deserialize;

use super::Range;

/// The `[tank]` table.
#[derive(Reflect, Deserialize, Debug, Clone, Copy, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct TankTuning {
    /// Damage that a player's tank can take.
    #[reflect(@Range(1.0, 1000.0, ""))]
    pub health: f32,
    /// Top speed of a player's tank.
    #[reflect(@Range(0.0, 40.0, "m/s"))]
    pub speed: f32,
    /// How quickly the tracks change its velocity.
    #[reflect(@Range(1.0, 200.0, "m/s²"))]
    pub acceleration: f32,
    /// How quickly the hull turns to face its travel.
    #[reflect(@Range(30.0, 3600.0, "°/s"))]
    pub hull_turn_rate: f32,
    /// How quickly the cannon follows the aim.
    #[reflect(@Range(30.0, 7200.0, "°/s"))]
    pub cannon_turn_rate: f32,
    /// Half its width.
    #[reflect(@Range(0.3, 1.5, "m"))]
    pub radius: f32,
    /// Its mass.
    #[reflect(@Range(10.0, 5000.0, "kg"))]
    pub mass: f32,
}

/// The `[ball]` table.
#[derive(Reflect, Deserialize, Debug, Clone, Copy, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct BallTuning {
    /// Damage that the ball can take.
    #[reflect(@Range(1.0, 1000.0, ""))]
    pub health: f32,
    /// Its radius.
    #[reflect(@Range(0.1, 2.0, "m"))]
    pub radius: f32,
    /// Its mass.
    #[reflect(@Range(1.0, 500.0, "kg"))]
    pub mass: f32,
    /// Friction coefficient on a plain block.
    #[reflect(@Range(0.0, 3.0, ""))]
    pub friction: f32,
    /// Rebound speed over impact speed, on a plain block.
    #[reflect(@Range(0.0, 1.0, ""))]
    pub restitution: f32,
    /// Air drag.
    #[reflect(@Range(0.0, 5.0, "1/s"))]
    pub linear_damping: f32,
    /// Rolling resistance.
    #[reflect(@Range(0.0, 5.0, "1/s"))]
    pub angular_damping: f32,
    /// Acceleration from full steering on the ground.
    #[reflect(@Range(0.0, 100.0, "m/s²"))]
    pub acceleration: f32,
    /// Share of that steering left in the air.
    #[reflect(@Range(0.0, 1.0, ""))]
    pub air_control: f32,
    /// Speed past which steering only turns it.
    #[reflect(@Range(1.0, 60.0, "m/s"))]
    pub top_speed: f32,
    /// Deceleration from the brake.
    #[reflect(@Range(0.0, 200.0, "m/s²"))]
    pub brake: f32,
    /// Speed at which a jump leaves the ground.
    #[reflect(@Range(0.0, 40.0, "m/s"))]
    pub jump_speed: f32,
    /// Damage for falling off or being crushed.
    #[reflect(@Range(0.0, 1000.0, ""))]
    pub fall_damage: f32,
    /// Protection after returning to a checkpoint.
    #[reflect(@Range(0.0, 10.0, "s"))]
    pub respawn_shield: f32,
}

/// The `[autopilot]` table.
#[derive(Reflect, Deserialize, Debug, Clone, Copy, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct AutopilotTuning {
    /// How late it notices a shot or an arcade enemy, or changes its line in a race.
    #[reflect(@Range(0.0, 5.0, "s"))]
    pub reaction: f32,
    /// How far its aim strays at full range. In a ball or a craft it also misjudges its own place, by 0.6 of that.
    #[reflect(@Range(0.0, 10.0, "m"))]
    pub aim_error: f32,
}
