//! How a tank likes to fight.

use crate::data::{
    Enemy, Wariness,
    tuning::{Difficulty, Tuning},
};

#[derive(Debug, Clone, Copy)]
pub(crate) struct CombatStyle {
    /// How far away it opens fire.
    pub range: f32,
    /// The distance that it tries to fight from; none if it cannot move.
    pub keep: Option<f32>,
    /// Seconds of rest between attacks.
    pub pause: f32,
    /// Seconds of warning before each.
    pub signal: f32,
    /// Metres that its aim strays at full range.
    pub aim_error: f32,
    /// Seconds before it notices a shot.
    pub reaction: f32,
    pub wariness: Wariness,
    /// Whether it goes for pickups, and blasts its way through breakable walls.
    pub resourceful: bool,
}

impl CombatStyle {
    pub(crate) fn enemy(enemy: Enemy, difficulty: Difficulty, tuning: &Tuning) -> Self {
        let def = enemy.def(tuning);
        let (own, skill) = (def.stats, tuning.difficulty(difficulty));
        Self {
            range: own.range,
            keep: def.engage_at.map(|share| own.range * share),
            pause: own.pause * skill.pause,
            signal: own.signal,
            aim_error: own.aim_error * skill.aim_error,
            reaction: skill.reaction * def.reaction_scale,
            wariness: def.wariness,
            resourceful: false,
        }
    }

    /// The autopilot.
    pub(crate) fn ace(tuning: &Tuning) -> Self {
        let range = tuning.grenade.range;
        Self {
            range,
            keep: Some(range * 0.68),
            pause: 0.0,
            signal: 0.0,
            aim_error: tuning.autopilot.aim_error,
            reaction: tuning.autopilot.reaction,
            wariness: Wariness::Nimble,
            resourceful: true,
        }
    }
}
