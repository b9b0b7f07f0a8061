//! The kinds of object that a level can hold and a snapshot can report.

mod enemies;
mod flyers;
mod pickups;
mod properties;
mod weapon_def;
mod weapons;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

pub(crate) use enemies::Dodges;
pub use enemies::Enemy;
pub(crate) use flyers::FlightPattern;
pub use flyers::Flyer;
pub use pickups::Pickup;
pub(crate) use pickups::PickupEffect;
pub(crate) use properties::{
    Blast, BodyMaterial, Burst, EndlessEntry, Escort, PhaseWeapons, Projectile,
};
pub use weapon_def::Lob;
pub(crate) use weapon_def::{
    FireMode, Gravity, ShotDef, ShotShape, ShotTrigger, Threat, ThreatArea, Volley, WeaponDef,
};
pub use weapons::{Shot, Weapon};

use super::tuning::Tuning;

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
    /// The player's ball in Space Box.
    Orb,
    /// The player's craft in Invaders.
    Ship,
    /// The player's craft in Skyline.
    Jet,
    /// A loose wooden box that breaks.
    Crate,
    /// A loose drum that explodes.
    Barrel,
    /// A wall that gives cover until it breaks.
    Brick,
    /// A loose block that shots knock about.
    Bunker,
    /// A spawn point for waves of enemies.
    Pad,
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
    /// Once passed, it is where a fallen ball respawns.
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
    /// An arcade enemy.
    #[strum(disabled)]
    Flyer(Flyer),
    /// A projectile.
    #[strum(disabled)]
    Shot(Shot),
    /// A collectable item.
    #[strum(disabled)]
    Pickup(Pickup),
}

impl Kind {
    /// Every kind.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::iter()
            .chain(Enemy::iter().map(Self::Enemy))
            .chain(Flyer::iter().map(Self::Flyer))
            .chain(Shot::iter().map(Self::Shot))
            .chain(Pickup::iter().map(Self::Pickup))
    }

    /// Its name in a level file.
    #[expect(clippy::wildcard_enum_match_arm, reason = "strum names every other variant")]
    pub fn name(self) -> &'static str {
        match self {
            Self::Enemy(enemy) => enemy.into(),
            Self::Flyer(flyer) => flyer.into(),
            Self::Shot(shot) => shot.into(),
            Self::Pickup(pickup) => pickup.into(),
            other => other.into(),
        }
    }

    /// Whether a player drives it.
    pub fn is_player(self) -> bool {
        matches!(self, Self::Tank | Self::Ball | Self::Orb | Self::Ship | Self::Jet)
    }

    /// Whether it fights the players.
    pub fn is_hostile(self) -> bool {
        matches!(self, Self::Enemy(_) | Self::Flyer(_))
    }

    /// Whether a player or a bot drives it.
    pub fn is_vehicle(self) -> bool {
        self.is_player() || self.is_hostile()
    }

    /// Whether it is a boss: an enemy with three phases and an escort.
    pub fn is_boss(self) -> bool {
        if let Self::Enemy(enemy) = self {
            enemy.def(Tuning::built_in()).escort.is_some()
        } else if let Self::Flyer(flyer) = self {
            flyer.def(Tuning::built_in()).escort.is_some()
        } else {
            false
        }
    }

    /// Its full size when a level gives none. The tuning sizes vehicles and shots.
    pub fn default_size(self) -> Vec3 {
        match self {
            Self::Tank => Vec3::splat(1.6),
            Self::Enemy(enemy) => Vec3::splat(1.6 * enemy.def(Tuning::built_in()).scale),
            Self::Flyer(flyer) => flyer.def(Tuning::built_in()).size,
            Self::Orb | Self::Ship | Self::Jet => Vec3::splat(1.4),
            Self::Brick => Vec3::new(2.0, 2.4, 2.0),
            Self::Bunker => Vec3::splat(0.8),
            Self::Pad => Vec3::new(1.9, 0.04, 1.9),
            Self::Shot(shot) => shot.def(Tuning::built_in()).size,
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
            Self::Debris => Vec3::splat(0.4),
            Self::Pickup(_) => Vec3::splat(1.4),
        }
    }
}
