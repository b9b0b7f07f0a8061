//! Tuning tables for plain parts, and for the built-in prefabs, which name these keys.

use bevy::prelude::*;
use serde::Deserialize;

use super::Range;

/// The `[parts]` table.
#[derive(Reflect, Deserialize, Debug, Clone, Copy, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct PartTuning {
    /// Mass for their size.
    #[reflect(@Range(1.0, 5000.0, "kg/m³"))]
    pub density: f32,
    /// Friction coefficient on a plain block.
    #[reflect(@Range(0.0, 3.0, ""))]
    pub friction: f32,
    /// Rebound speed over impact speed, on a plain block.
    #[reflect(@Range(0.0, 1.0, ""))]
    pub restitution: f32,
    /// Air drag.
    #[reflect(@Range(0.0, 5.0, "1/s"))]
    pub linear_damping: f32,
    /// Drag on their spin, which brings a rolling one to rest.
    #[reflect(@Range(0.0, 5.0, "1/s"))]
    pub angular_damping: f32,
    /// Speed at which wind or a magnet drags a tank, for each m/s² of its strength.
    #[reflect(@Range(0.0, 1.0, "s"))]
    pub drift: f32,
    /// The most copies of one object that a trigger keeps in play.
    #[reflect(@Range(1.0, 200.0, ""))]
    pub max_spawned: u32,
}

/// The `[machines]` table.
#[derive(Reflect, Deserialize, Debug, Clone, Copy, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct MachineTuning {
    /// Mass of a boulder.
    #[reflect(@Range(10.0, 5000.0, "kg"))]
    pub boulder_mass: f32,
    /// Mass of a see-saw's plank.
    #[reflect(@Range(10.0, 2000.0, "kg"))]
    pub see_saw_mass: f32,
    /// Mass of a wrecking ball.
    #[reflect(@Range(10.0, 5000.0, "kg"))]
    pub wrecking_ball_mass: f32,
    /// How hard a swing gate closes.
    #[reflect(@Range(0.0, 20000.0, "N·m/rad"))]
    pub gate_stiffness: f32,
    /// How fast a deflector turns.
    #[reflect(@Range(-720.0, 720.0, "°/s"))]
    pub deflector_spin: f32,
    /// How fast a flipper strikes.
    #[reflect(@Range(10.0, 1500.0, "°/s"))]
    pub flipper_speed: f32,
    /// Speed of a belt.
    #[reflect(@Range(-30.0, 30.0, "m/s"))]
    pub belt_speed: f32,
    /// Acceleration in a fan's wind.
    #[reflect(@Range(0.0, 100.0, "m/s²"))]
    pub fan_wind: f32,
    /// How far that wind reaches.
    #[reflect(@Range(1.0, 50.0, "m"))]
    pub fan_range: f32,
    /// Acceleration beside a magnet.
    #[reflect(@Range(-100.0, 100.0, "m/s²"))]
    pub magnet_pull: f32,
    /// Distance at which its pull fades to nothing.
    #[reflect(@Range(1.0, 50.0, "m"))]
    pub magnet_range: f32,
    /// How fast a turntable turns.
    #[reflect(@Range(-720.0, 720.0, "°/s"))]
    pub turntable_spin: f32,
    /// Speed at which a spring pad throws.
    #[reflect(@Range(1.0, 40.0, "m/s"))]
    pub spring_speed: f32,
    /// Mass of each plank of a rope bridge.
    #[reflect(@Range(5.0, 500.0, "kg"))]
    pub plank_mass: f32,
    /// Damage that breaks one.
    #[reflect(@Range(1.0, 2000.0, ""))]
    pub plank_health: f32,
    /// Mass of a domino.
    #[reflect(@Range(5.0, 2000.0, "kg"))]
    pub domino_mass: f32,
    /// Mass of each stone of a tower.
    #[reflect(@Range(5.0, 2000.0, "kg"))]
    pub tower_mass: f32,
    /// Time for which a crumbling floor holds once it is driven on.
    #[reflect(@Range(0.05, 10.0, "s"))]
    pub crumble_time: f32,
    /// Impact speed that breaks glass.
    #[reflect(@Range(0.0, 50.0, "m/s"))]
    pub glass_speed: f32,
    /// Speed at which a door opens and closes.
    #[reflect(@Range(0.1, 30.0, "m/s"))]
    pub door_speed: f32,
    /// Time for which it stays open after its plate is left.
    #[reflect(@Range(0.0, 60.0, "s"))]
    pub door_time: f32,
}
