//! The parameters of a tank's AI, for each enemy and difficulty and for the autopilot.

use crate::data::{
    Dodges, Enemy,
    tuning::{Difficulty, Tuning},
};

#[derive(Debug, Clone, Copy)]
pub(crate) struct CombatStyle {
    /// How far away it opens fire.
    pub range: f32,
    /// The distance that it tries to fight from; `None` if it cannot move.
    pub preferred_distance: Option<f32>,
    /// Seconds of rest between attacks.
    pub pause: f32,
    /// Seconds of warning before each attack.
    pub warning_time: f32,
    /// Metres that its aim strays at full range.
    pub aim_error: f32,
    /// Seconds before it notices a shot.
    pub reaction: f32,
    pub dodges: Dodges,
    /// The weight in its steering of each side on which there is a drop, where going the way that it
    /// wants is worth 1.
    pub edge_caution: f32,
    /// The same for ice, on which it cannot dodge.
    pub ice_caution: f32,
    /// Whether it fetches pickups, prefers a bank shot, and shoots its way through walls and at targets.
    pub resourceful: bool,
}

impl CombatStyle {
    pub(crate) fn enemy(enemy: Enemy, difficulty: Difficulty, tuning: &Tuning) -> Self {
        let def = enemy.def(tuning);
        let stats = def.stats;
        let skill = tuning.difficulty(difficulty);
        Self {
            range: stats.range,
            preferred_distance: def.range_fraction.map(|fraction| stats.range * fraction),
            pause: stats.pause * skill.pause,
            warning_time: stats.signal,
            aim_error: stats.aim_error * skill.aim_error,
            reaction: skill.reaction * def.reaction_scale,
            dodges: def.dodges,
            edge_caution: 0.4,
            ice_caution: 0.0,
            resourceful: false,
        }
    }

    pub(crate) fn autopilot(tuning: &Tuning) -> Self {
        let range = tuning.grenade.range;
        Self {
            range,
            preferred_distance: Some(range * 0.68),
            pause: 0.0,
            warning_time: 0.0,
            aim_error: tuning.autopilot.aim_error,
            reaction: tuning.autopilot.reaction,
            dodges: Dodges::Everything,
            edge_caution: 1.4,
            ice_caution: 1.4,
            resourceful: true,
        }
    }
}
