//! The kinds of weapon, of projectile and of pickup.

use serde::{Deserialize, Serialize};
use strum::{EnumIter, IntoStaticStr};

/// What a button can do.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, EnumIter, IntoStaticStr,
)]
#[strum(serialize_all = "snake_case")]
pub enum Weapon {
    /// Lobs a grenade.
    Grenade,
    /// Fires a bullet.
    Gun,
    /// Fires a shell that bounces off walls.
    Ricochet,
    /// Lobs a cluster bomb.
    Cluster,
    /// Lobs a sticky grenade.
    Sticky,
    /// Lays a mine.
    Mine,
    /// Burns a cone.
    Flame,
    /// Strikes a chain of targets.
    Lightning,
    /// Lobs a bomb, high and far.
    Mortar,
    /// Repairs an ally.
    Mend,
    /// Destroys its own vehicle.
    Detonate,
    /// Fires a laser ball.
    Laser,
    /// Fires a missile.
    Missile,
    /// Fires a bomb that bursts in the plane.
    Flak,
    /// Fires more bolts the more it is upgraded.
    Pulse,
    /// Fires one slow ball.
    Plasma,
    /// Fires five.
    Fan,
    /// Fires twelve, all round.
    Ring,
    /// Raises a shield that destroys the first enemy to touch it.
    Ward,
}

/// The kinds of projectile.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, EnumIter, IntoStaticStr,
)]
#[strum(serialize_all = "snake_case")]
pub enum Shot {
    /// Bounces, then explodes.
    Grenade,
    /// Fast and straight.
    Bullet,
    /// Ricochets.
    Shell,
    /// Bursts into bomblets where it lands.
    Cluster,
    /// A small grenade.
    Bomblet,
    /// Stays on what it touches.
    Sticky,
    /// Waits for an opponent.
    Mine,
    /// Explodes where it lands.
    Bomb,
    /// The orb's shot.
    Laser,
    /// The ship's shot.
    Missile,
    /// Bursts into shards.
    Flak,
    /// A piece of flak.
    Shard,
    /// The jet's shot.
    Pulse,
    /// The arcade enemies' shot.
    Plasma,
    /// A dead monster, falling.
    Wreck,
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
    /// One raised shield for an orb.
    Ward,
    /// One more bolt for a jet.
    Upgrade,
}

impl Shot {
    /// Whether gravity pulls it.
    pub fn falls(self) -> bool {
        match self {
            Self::Grenade
            | Self::Cluster
            | Self::Bomblet
            | Self::Sticky
            | Self::Mine
            | Self::Bomb
            | Self::Wreck => true,
            Self::Bullet
            | Self::Shell
            | Self::Laser
            | Self::Missile
            | Self::Flak
            | Self::Shard
            | Self::Pulse
            | Self::Plasma => false,
        }
    }
}

impl Pickup {
    /// The weapon that it gives, if it gives one.
    pub fn weapon(self) -> Option<Weapon> {
        Some(match self {
            Self::Shells => Weapon::Ricochet,
            Self::Clusters => Weapon::Cluster,
            Self::Stickies => Weapon::Sticky,
            Self::Mines => Weapon::Mine,
            Self::Flamethrower => Weapon::Flame,
            Self::Lightning => Weapon::Lightning,
            Self::Bombs => Weapon::Flak,
            Self::Ward => Weapon::Ward,
            Self::Time | Self::Repair | Self::Shield | Self::Upgrade => return None,
        })
    }
}
