//! The definition of each arcade enemy.
//!
//! Their models are in `client/view/models/flyers.rs`. New variants go last, since the checksum
//! hashes a variant's index.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use strum::{EnumIter, IntoStaticStr};

use super::{Burst, EndlessEntry, Escort, Kind, PhaseWeapons, Shot, Weapon};
use crate::data::{
    level::Mode,
    tuning::{ArmedFlyerTuning, Tuning},
};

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
    /// A fast monster.
    Squid,
    /// A monster that aims at the ship.
    Brute,
    /// A monster that dives at the ship.
    Diver,
    /// Fires in fans and launches divers.
    Mothership,
    /// Flies straight.
    Drone,
    /// Flies a wavy path.
    Weaver,
    /// Homes in on the jet.
    Lancer,
    /// Fires at the jet.
    Gunship,
    /// Stays at the right of the screen, fires in fans and launches lancers.
    Zeppelin,
}

impl Flyer {
    pub(crate) fn def(self, tuning: &Tuning) -> FlyerDef {
        use FlightPattern::*;
        use Weapon::{Fan, Plasma, Ring};
        let endless =
            |mode, first_wave, cost| Some((mode, EndlessEntry::Regular { first_wave, cost }));
        let monster_size = vec3(2.0, 1.5, 1.0);
        let drone_size = vec3(1.9, 1.3, 1.3);
        let tumble = Tumble { charge_range: 1.0 };
        let sweep = Sweep { descent: 1.0, swoops: false };
        let wreck = Some(Burst {
            kind: Kind::Shot(Shot::Wreck),
            count: 1,
            speed: 0.0,
            drift: Vec3::Y * 2.0,
        });
        match self {
            Self::Drifter => FlyerDef {
                endless: endless(Mode::Spacebox, 1, 0.8),
                ..FlyerDef::new(tuning.drifter, Vec3::splat(1.5), tumble, &[])
            },
            Self::Hulk => FlyerDef {
                endless: endless(Mode::Spacebox, 1, 2.2),
                burst: Some(Burst {
                    kind: Kind::Flyer(Self::Drifter),
                    count: 3,
                    speed: tuning.drifter.speed,
                    drift: Vec3::ZERO,
                }),
                ..FlyerDef::new(tuning.hulk, Vec3::splat(2.8), tumble, &[])
            },
            Self::Dart => FlyerDef {
                endless: endless(Mode::Spacebox, 2, 1.4),
                ..FlyerDef::new(tuning.dart, Vec3::splat(1.1), Tumble { charge_range: 2.0 }, &[])
            },
            Self::Sentry => FlyerDef {
                endless: endless(Mode::Spacebox, 3, 2.0),
                ..FlyerDef::new(tuning.sentry, Vec3::splat(1.5), tumble, &[&[Plasma]])
            },
            Self::Monolith => FlyerDef {
                endless: Some((Mode::Spacebox, EndlessEntry::Boss)),
                escort: Some(Escort { kind: Kind::Flyer(Self::Dart), count: 4 }),
                ..FlyerDef::new(tuning.monolith, Vec3::splat(5.0), tumble, &[&[Ring]])
            },
            Self::Crab => FlyerDef {
                endless: endless(Mode::Invaders, 1, 0.35),
                fires_down: true,
                burst: wreck,
                ..FlyerDef::new(tuning.crab, monster_size, sweep, &[&[Plasma]])
            },
            Self::Squid => FlyerDef {
                endless: endless(Mode::Invaders, 1, 0.5),
                fires_down: true,
                burst: wreck,
                ..FlyerDef::new(tuning.squid, monster_size, sweep, &[&[Plasma]])
            },
            Self::Brute => FlyerDef {
                endless: endless(Mode::Invaders, 2, 0.7),
                burst: wreck,
                ..FlyerDef::new(tuning.brute, monster_size, sweep, &[&[Plasma]])
            },
            Self::Diver => FlyerDef {
                endless: endless(Mode::Invaders, 3, 0.9),
                fires_down: true,
                burst: wreck,
                ..FlyerDef::new(
                    tuning.diver,
                    monster_size,
                    Sweep { descent: 1.0, swoops: true },
                    &[&[Plasma]],
                )
            },
            Self::Mothership => FlyerDef {
                endless: Some((Mode::Invaders, EndlessEntry::Boss)),
                escort: Some(Escort { kind: Kind::Flyer(Self::Diver), count: 4 }),
                ..FlyerDef::new(
                    tuning.mothership,
                    vec3(9.0, 2.8, 3.0),
                    Sweep { descent: 0.3, swoops: false },
                    &[&[Fan], &[Fan], &[Ring]],
                )
            },
            Self::Drone => FlyerDef {
                endless: endless(Mode::Skyline, 1, 0.4),
                in_formation: true,
                ..FlyerDef::new(tuning.drone, drone_size, Straight, &[])
            },
            Self::Weaver => FlyerDef {
                endless: endless(Mode::Skyline, 1, 0.5),
                in_formation: true,
                ..FlyerDef::new(tuning.weaver, drone_size, Weave, &[])
            },
            Self::Lancer => FlyerDef {
                endless: endless(Mode::Skyline, 2, 1.0),
                ..FlyerDef::new(tuning.lancer, drone_size, Home, &[])
            },
            Self::Gunship => FlyerDef {
                endless: endless(Mode::Skyline, 3, 1.6),
                ..FlyerDef::new(tuning.gunship, vec3(3.0, 1.9, 1.6), Straight, &[&[Plasma]])
            },
            Self::Zeppelin => FlyerDef {
                endless: Some((Mode::Skyline, EndlessEntry::Boss)),
                escort: Some(Escort { kind: Kind::Flyer(Self::Lancer), count: 4 }),
                ..FlyerDef::new(
                    tuning.zeppelin,
                    vec3(9.0, 4.6, 4.0),
                    Hover,
                    &[&[Fan], &[Fan], &[Ring]],
                )
            },
        }
    }
}

/// An arcade enemy's stats, weapons and flight pattern.
pub(crate) struct FlyerDef {
    pub stats: ArmedFlyerTuning,
    /// Its full size. It must not depend on the tuning.
    pub size: Vec3,
    pub flight: FlightPattern,
    pub weapons: PhaseWeapons,
    /// The mode whose endless level it appears in, and when.
    pub endless: Option<(Mode, EndlessEntry)>,
    /// Whether it fires straight down, and not at a player.
    pub fires_down: bool,
    /// Whether it enters Skyline in a V with others of its kind.
    pub in_formation: bool,
    /// What it spawns when it is destroyed.
    pub burst: Option<Burst>,
    /// An enemy with an escort is a boss.
    pub escort: Option<Escort>,
}

impl FlyerDef {
    fn new(
        stats: impl Into<ArmedFlyerTuning>,
        size: Vec3,
        flight: FlightPattern,
        weapons: &'static [&'static [Weapon]],
    ) -> Self {
        Self {
            stats: stats.into(),
            size,
            flight,
            weapons: PhaseWeapons(weapons),
            endless: None,
            fires_down: false,
            in_formation: false,
            burst: None,
            escort: None,
        }
    }
}

/// How an arcade enemy moves. `bots/flyer_ai.rs` steers each.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum FlightPattern {
    /// Drifts and spins, and charges a player within this multiple of `orb.charge_range`.
    Tumble { charge_range: f32 },
    /// Goes from side to side, sinks at this multiple of `ship.descent`, and may dive as it fires.
    Sweep { descent: f32, swoops: bool },
    /// Flies to the left.
    Straight,
    /// Flies to the left on a wavy path.
    Weave,
    /// Flies to the left, and steers toward a player.
    Home,
    /// Stays at the right edge, and moves up and down.
    Hover,
}
