//! How a tank likes to fight.

use crate::data::{
    Enemy,
    tuning::{Difficulty, Tuning},
};

/// What a tank steps out of the way of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wariness {
    Reckless,
    /// Whatever is about to explode.
    Wary,
    /// Straight shots, barrels and flames too.
    Nimble,
}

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
    pub wariness: Wariness,
    /// Whether it goes for pickups, and blasts its way through breakable walls.
    pub resourceful: bool,
}

impl Style {
    pub fn enemy(enemy: Enemy, difficulty: Difficulty, tuning: &Tuning) -> Self {
        let (own, skill) = (tuning.enemy(enemy), tuning.difficulty(difficulty));
        let (share_of_range, wariness) = match enemy {
            Enemy::Turret => (None, Wariness::Reckless),
            Enemy::Rusher => (Some(0.0), Wariness::Reckless),
            Enemy::Flamer | Enemy::Mite | Enemy::Warden | Enemy::Overlord => {
                (Some(0.5), Wariness::Reckless)
            }
            Enemy::Bulwark => (Some(0.6), Wariness::Reckless),
            Enemy::Dodger => (Some(0.8), Wariness::Nimble),
            Enemy::Gunner | Enemy::Miner | Enemy::Mender => (Some(0.6), Wariness::Wary),
            Enemy::Lobber | Enemy::Mortar | Enemy::Banker | Enemy::Splitter => {
                (Some(0.75), Wariness::Wary)
            }
        };
        Self {
            range: own.range,
            keep: share_of_range.map(|share| own.range * share),
            pause: own.pause * skill.pause,
            signal: own.signal,
            aim_error: own.aim_error * skill.aim_error,
            reaction: skill.reaction * if enemy == Enemy::Dodger { 0.25 } else { 1.0 },
            wariness,
            resourceful: false,
        }
    }

    /// The autopilot.
    pub fn ace(tuning: &Tuning) -> Self {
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
