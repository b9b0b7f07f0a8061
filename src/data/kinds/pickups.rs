//! The definition of each pickup. Icons are in `client/view/models/weapons.rs`.

use serde::{Deserialize, Serialize};
use strum::{EnumIter, IntoStaticStr};

use super::Weapon;

/// The kinds of collectable item.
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
    /// Ricochet shells.
    Shells,
    /// Cluster bombs.
    Clusters,
    /// Sticky grenades.
    Stickies,
    /// Mines.
    Mines,
    /// A flamethrower.
    Flamethrower,
    /// A lightning gun.
    Lightning,
    /// Flak for a ship.
    Bombs,
    /// One use of an orb's shield.
    Ward,
    /// One more bolt for a jet.
    Upgrade,
}

/// What collecting a pickup does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum PickupEffect {
    AddTime,
    Repair,
    Shield,
    Give(Weapon),
    Upgrade,
}

pub(crate) struct PickupDef {
    pub effect: PickupEffect,
    /// Its character in a level's map, if it has one.
    pub symbol: Option<char>,
}

impl Pickup {
    pub(crate) fn def(self) -> PickupDef {
        use PickupEffect::*;
        let (effect, symbol) = match self {
            Self::Time => (AddTime, Some('t')),
            Self::Repair => (Repair, Some('+')),
            Self::Shield => (Shield, Some('s')),
            Self::Shells => (Give(Weapon::Ricochet), Some('1')),
            Self::Clusters => (Give(Weapon::Cluster), Some('2')),
            Self::Stickies => (Give(Weapon::Sticky), Some('3')),
            Self::Mines => (Give(Weapon::Mine), Some('4')),
            Self::Flamethrower => (Give(Weapon::Flame), Some('5')),
            Self::Lightning => (Give(Weapon::Lightning), Some('6')),
            Self::Bombs => (Give(Weapon::Flak), None),
            Self::Ward => (Give(Weapon::Ward), None),
            Self::Upgrade => (Upgrade, None),
        };
        PickupDef { effect, symbol }
    }
}
