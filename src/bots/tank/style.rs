//! How a tank likes to fight.

use crate::data::{Enemy, tuning::Tuning};

#[derive(Debug, Clone, Copy)]
pub struct Style {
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
    /// Whether it steps out of the way of straight shots too.
    pub nimble: bool,
}

impl Style {
    pub fn enemy(enemy: Enemy, tuning: &Tuning) -> Self {
        let own = tuning.enemy(enemy);
        let share_of_range = match enemy {
            Enemy::Turret => None,
            Enemy::Lobber => Some(0.75),
            Enemy::Gunner => Some(0.6),
        };
        Self {
            range: own.range,
            keep: share_of_range.map(|share| own.range * share),
            pause: own.pause,
            signal: own.signal,
            aim_error: own.aim_error,
            reaction: tuning.enemies.reaction,
            nimble: false,
        }
    }

    /// The autopilot.
    pub fn ace(tuning: &Tuning) -> Self {
        let range = tuning.grenade.range;
        Self {
            range,
            keep: Some(range * 0.62),
            pause: 0.0,
            signal: 0.0,
            aim_error: tuning.autopilot.aim_error,
            reaction: tuning.autopilot.reaction,
            nimble: true,
        }
    }
}
