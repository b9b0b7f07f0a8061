//! The kinds of object that a level can hold and a snapshot can report.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

/// What an object is. Its name in a level file is [`Kind::name`].
#[derive(
    Component,
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    EnumIter,
    IntoStaticStr,
)]
#[strum(serialize_all = "snake_case")]
pub enum Kind {
    /// A player's tank.
    Tank,
    /// A player's ball.
    Ball,
    /// A loose wooden box that breaks.
    Crate,
    /// A loose drum that explodes.
    Barrel,
    /// A hazard that stands still or follows a motion.
    Box,
    /// A hazard that can be knocked over.
    LooseBox,
    /// A harmless slab that follows a motion.
    Platform,
    /// A post that kicks away whatever touches it.
    Bumper,
    /// A pad that speeds vehicles along its heading.
    Boost,
    /// Where a fallen ball returns to, once passed.
    Checkpoint,
    /// A checkpoint that also adds time.
    Gate,
    /// The end of a course.
    Goal,
    /// Distance marks on the ground, along its X axis.
    Ruler,
    /// A piece of something destroyed.
    Debris,
    /// A hostile vehicle.
    #[strum(disabled)]
    Enemy(Enemy),
    /// Something fired.
    #[strum(disabled)]
    Shot(Shot),
    /// Something to collect.
    #[strum(disabled)]
    Pickup(Pickup),
}

/// The kinds of hostile tank.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, EnumIter, IntoStaticStr,
)]
#[strum(serialize_all = "snake_case")]
pub enum Enemy {
    /// Bolted down; lobs grenades.
    Turret,
    /// Keeps its distance and lobs grenades.
    Lobber,
    /// Closes in and fires bullets.
    Gunner,
}

/// The kinds of projectile.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, EnumIter, IntoStaticStr,
)]
#[strum(serialize_all = "snake_case")]
pub enum Shot {
    /// Lobbed; bounces, then explodes.
    Grenade,
    /// Fast and straight.
    Bullet,
}

/// The kinds of thing to collect.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, EnumIter, IntoStaticStr,
)]
#[strum(serialize_all = "snake_case")]
pub enum Pickup {
    /// Adds to the countdown.
    Time,
    /// Restores health.
    Repair,
    /// Stops all damage for a while.
    Shield,
}

impl Kind {
    /// Every kind.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::iter()
            .chain(Enemy::iter().map(Self::Enemy))
            .chain(Shot::iter().map(Self::Shot))
            .chain(Pickup::iter().map(Self::Pickup))
    }

    /// The word for this kind in a level file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Enemy(enemy) => enemy.into(),
            Self::Shot(shot) => shot.into(),
            Self::Pickup(pickup) => pickup.into(),
            plain => plain.into(),
        }
    }

    /// Whether a player drives it.
    pub fn is_player(self) -> bool {
        matches!(self, Self::Tank | Self::Ball)
    }

    /// Its extent when a level gives none. The tuning sizes vehicles and shots.
    pub fn default_size(self) -> Vec3 {
        match self {
            Self::Tank | Self::Enemy(_) => Vec3::splat(1.6),
            Self::Ball => Vec3::ONE,
            Self::Crate => Vec3::splat(1.2),
            Self::Barrel => Vec3::new(1.0, 1.3, 1.0),
            Self::Box => Vec3::splat(1.4),
            Self::LooseBox => Vec3::splat(0.9),
            Self::Platform => Vec3::new(4.0, 0.5, 4.0),
            Self::Bumper => Vec3::new(1.4, 1.0, 1.4),
            Self::Boost => Vec3::new(2.0, 0.3, 3.0),
            Self::Checkpoint | Self::Gate => Vec3::new(6.0, 4.0, 1.0),
            Self::Ruler => Vec3::new(20.0, 0.02, 1.6),
            Self::Goal => Vec3::new(3.0, 3.0, 3.0),
            Self::Debris | Self::Shot(_) => Vec3::splat(0.4),
            Self::Pickup(_) => Vec3::splat(1.4),
        }
    }
}
