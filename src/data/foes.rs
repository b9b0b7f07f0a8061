//! The kinds of enemy.

use bevy::math::Vec3;
use serde::{Deserialize, Serialize};
use strum::{EnumIter, IntoStaticStr};

/// The kinds of hostile tank. Each defeats one lazy tactic.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, EnumIter, IntoStaticStr,
)]
#[strum(serialize_all = "snake_case")]
pub enum Enemy {
    /// Bolted down; lobs at whoever stands still.
    Turret,
    /// Keeps its distance and lobs over low walls.
    Lobber,
    /// Closes in and fires bullets at whoever stays in the open.
    Gunner,
    /// Drives up and blows itself up, so nobody can camp.
    Rusher,
    /// Shells from far away, over even the tallest cover.
    Mortar,
    /// Banks shells round corners.
    Banker,
    /// Lays mines for whoever chases it.
    Miner,
    /// Burns whoever lets it come close.
    Flamer,
    /// Sidesteps every shot that it sees coming.
    Dodger,
    /// Takes no damage from the front.
    Bulwark,
    /// Breaks into two mites.
    Splitter,
    /// Small, quick and weak.
    Mite,
    /// Repairs the others, so damage cannot be spread about.
    Mender,
    /// A boss of three phases.
    Warden,
    /// The last boss, of three phases.
    Overlord,
}

/// The kinds of enemy in the arcade modes.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, EnumIter, IntoStaticStr,
)]
#[strum(serialize_all = "snake_case")]
pub enum Flyer {
    /// A small tumbling box.
    Drifter,
    /// A big box that splits into three drifters.
    Hulk,
    /// A fast box that charges from twice as far.
    Dart,
    /// A box that fires.
    Sentry,
    /// A huge box that fires in a ring and sheds darts.
    Monolith,
    /// A monster that sweeps and fires straight down.
    Crab,
    /// A quick one.
    Squid,
    /// One that aims.
    Brute,
    /// One that swoops at the ship.
    Diver,
    /// Fires in fans and launches divers.
    Mothership,
    /// Flies straight.
    Drone,
    /// Flies in waves.
    Weaver,
    /// Homes in.
    Lancer,
    /// Fires at the jet.
    Gunship,
    /// Holds the right of the screen, fires in fans and launches lancers.
    Zeppelin,
}

impl Enemy {
    /// How many times as wide as a player's tank it is.
    pub fn scale(self) -> f32 {
        match self {
            Self::Mite => 0.68,
            Self::Warden | Self::Overlord => 1.8,
            _ => 1.0,
        }
    }
}

impl Flyer {
    /// Its full extent.
    pub fn size(self) -> Vec3 {
        match self {
            Self::Drifter | Self::Sentry => Vec3::splat(1.5),
            Self::Dart => Vec3::splat(1.1),
            Self::Hulk => Vec3::splat(2.8),
            Self::Monolith => Vec3::splat(5.0),
            Self::Crab | Self::Squid | Self::Brute | Self::Diver => Vec3::new(2.0, 1.5, 1.0),
            Self::Mothership => Vec3::new(9.0, 2.8, 3.0),
            Self::Drone | Self::Weaver | Self::Lancer => Vec3::new(1.9, 1.3, 1.3),
            Self::Gunship => Vec3::new(3.0, 1.9, 1.6),
            Self::Zeppelin => Vec3::new(9.0, 4.6, 4.0),
        }
    }
}
