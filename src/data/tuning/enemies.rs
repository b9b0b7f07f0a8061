//! Tuning tables for enemy tanks and difficulties.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter};

use super::Range;

/// The `[turret]` table.
#[derive(Reflect, Deserialize, Debug, Clone, Copy, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct TurretTuning {
    /// Damage that it can take.
    #[reflect(@Range(1.0, 2000.0, ""))]
    pub health: f32,
    /// How far away it opens fire.
    #[reflect(@Range(2.0, 60.0, "m"))]
    pub range: f32,
    /// Rest between attacks.
    #[reflect(@Range(0.0, 20.0, "s"))]
    pub pause: f32,
    /// How long it warns before it fires.
    #[reflect(@Range(0.0, 5.0, "s"))]
    pub signal: f32,
    /// How far its aim strays at full range.
    #[reflect(@Range(0.0, 10.0, "m"))]
    pub aim_error: f32,
}

/// The table of each enemy that moves.
#[derive(Reflect, Deserialize, Debug, Clone, Copy, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct EnemyTuning {
    /// Damage that it can take.
    #[reflect(@Range(1.0, 5000.0, ""))]
    pub health: f32,
    /// Its top speed.
    #[reflect(@Range(0.0, 30.0, "m/s"))]
    pub speed: f32,
    /// How far away it opens fire.
    #[reflect(@Range(2.0, 60.0, "m"))]
    pub range: f32,
    /// Rest between attacks.
    #[reflect(@Range(0.0, 20.0, "s"))]
    pub pause: f32,
    /// How long it warns before it fires.
    #[reflect(@Range(0.0, 5.0, "s"))]
    pub signal: f32,
    /// How far its aim strays at full range.
    #[reflect(@Range(0.0, 10.0, "m"))]
    pub aim_error: f32,
}

/// The table of each enemy that has no need to aim.
#[derive(Reflect, Deserialize, Debug, Clone, Copy, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct SupportEnemyTuning {
    /// Damage that it can take.
    #[reflect(@Range(1.0, 5000.0, ""))]
    pub health: f32,
    /// Its top speed.
    #[reflect(@Range(0.0, 30.0, "m/s"))]
    pub speed: f32,
    /// How near it must be to do its work.
    #[reflect(@Range(2.0, 60.0, "m"))]
    pub range: f32,
    /// Rest between spells of work.
    #[reflect(@Range(0.0, 20.0, "s"))]
    pub pause: f32,
    /// How long it warns beforehand.
    #[reflect(@Range(0.0, 5.0, "s"))]
    pub signal: f32,
}

/// The table of each difficulty.
#[derive(Reflect, Deserialize, Debug, Clone, Copy, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct DifficultyTuning {
    /// Multiplies how far each enemy's aim strays.
    #[reflect(@Range(0.0, 10.0, ""))]
    pub aim_error: f32,
    /// How long a shot is in the air before an enemy notices it.
    #[reflect(@Range(0.0, 5.0, "s"))]
    pub reaction: f32,
    /// Multiplies each enemy's rest between attacks.
    #[reflect(@Range(0.0, 10.0, ""))]
    pub pause: f32,
}

/// How good the enemies are.
#[derive(
    Resource,
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    Display,
    EnumIter,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Difficulty {
    /// Slow to notice, and wide of the mark
    Easy,
    /// As the levels were designed
    #[default]
    Normal,
    /// Quick and accurate
    Hard,
}

impl From<TurretTuning> for EnemyTuning {
    fn from(TurretTuning { health, range, pause, signal, aim_error }: TurretTuning) -> Self {
        Self { health, speed: 0.0, range, pause, signal, aim_error }
    }
}

impl From<SupportEnemyTuning> for EnemyTuning {
    fn from(
        SupportEnemyTuning { health, speed, range, pause, signal }: SupportEnemyTuning,
    ) -> Self {
        Self { health, speed, range, pause, signal, aim_error: 0.0 }
    }
}
