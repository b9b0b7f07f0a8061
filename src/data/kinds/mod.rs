//! The kinds of object that a level can hold and a snapshot can report.

mod enemies;
mod flyers;
mod material;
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
pub(crate) use material::BodyMaterial;
pub use pickups::Pickup;
pub(crate) use pickups::PickupEffect;
pub(crate) use properties::{
    Banking, Blast, Burst, EndlessEntry, Escort, PhaseWeapons, Projectile,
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
    /// A plain ball, to build with.
    Sphere,
    /// A plain cuboid, to build with.
    Slab,
    /// A plain upright cylinder, to build with.
    Cylinder,
    /// A switch that is on while something stands on it.
    Plate,
    /// A switch that comes on when it is hit.
    Target,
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

    /// The kind with this name in a level file.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|kind| kind.name() == name)
    }

    /// Whether it is a plain shape to build machines from.
    pub fn is_part(self) -> bool {
        matches!(self, Self::Sphere | Self::Slab | Self::Cylinder)
    }

    /// Whether it is a plate or a target.
    pub fn is_switch(self) -> bool {
        matches!(self, Self::Plate | Self::Target)
    }

    /// Whether it is a dynamic body, unless a level fixes it.
    pub fn is_loose(self) -> bool {
        BodyMaterial::of(self, Vec3::ONE, Tuning::built_in()).is_some()
    }

    /// Whether it is a prop or a piece of scenery: solid, and neither a vehicle nor a shot.
    pub(crate) fn is_obstacle(self) -> bool {
        use Kind::*;
        self.is_part()
            || matches!(
                self,
                Crate | Barrel | Brick | Bunker | Box | LooseBox | Platform | Bumper | Target
            )
    }

    /// Whether it can be destroyed, without a level giving it health.
    pub(crate) fn has_health(self) -> bool {
        self.is_vehicle() || matches!(self, Self::Crate | Self::Barrel | Self::Brick | Self::Bunker)
    }

    /// Whether it can be given a motion.
    pub(crate) fn can_follow_path(self) -> bool {
        self.is_part() || matches!(self, Self::Box | Self::Platform)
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
            Self::Sphere => Vec3::ONE,
            Self::Slab => Vec3::new(2.0, 0.4, 1.0),
            Self::Cylinder => Vec3::new(1.0, 1.5, 1.0),
            Self::Plate => Vec3::new(1.7, 0.2, 1.7),
            Self::Target => Vec3::new(1.3, 1.6, 1.3),
            Self::Pickup(_) => Vec3::splat(1.4),
        }
    }
}
