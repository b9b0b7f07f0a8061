//! The definition of each enemy tank.
//!
//! Their models are in `client/view/models/enemies.rs`. New variants go last, since the checksum
//! hashes a variant's index.

use bevy::math::Vec3;
use serde::{Deserialize, Serialize};
use strum::{EnumIter, IntoStaticStr};

use super::{Blast, Burst, EndlessEntry, Escort, Kind, PhaseWeapons, Weapon};
use crate::data::tuning::{EnemyTuning, Tuning};

/// The kinds of enemy tank. Each counters one easy tactic.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, EnumIter, IntoStaticStr,
)]
#[strum(serialize_all = "snake_case")]
pub enum Enemy {
    /// Stationary; lobs grenades at whoever stands still.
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
    /// Repairs the others, so the player must focus fire.
    Mender,
    /// The first boss, with three phases.
    Warden,
    /// The last boss, with three phases.
    Overlord,
}

impl Enemy {
    pub(crate) fn def(self, tuning: &Tuning) -> EnemyDef {
        use Dodges::*;
        use Weapon::*;
        let gadget = &tuning.gadget;
        let endless = |first_wave, cost| Some(EndlessEntry::Regular { first_wave, cost });
        match self {
            Self::Turret => EnemyDef {
                symbol: Some('T'),
                range_fraction: None,
                ..EnemyDef::new(tuning.turret, &[&[Grenade]], Nothing)
            },
            Self::Lobber => EnemyDef {
                symbol: Some('L'),
                endless: endless(1, 1.6),
                ..EnemyDef::new(tuning.lobber, &[&[Grenade]], Explosives)
            },
            Self::Gunner => EnemyDef {
                symbol: Some('G'),
                endless: endless(1, 1.6),
                range_fraction: Some(0.6),
                ..EnemyDef::new(tuning.gunner, &[&[Gun]], Explosives)
            },
            Self::Rusher => EnemyDef {
                symbol: Some('R'),
                endless: endless(2, 1.0),
                range_fraction: Some(0.0),
                blast: Some(Blast::new(
                    gadget.blast_radius,
                    gadget.blast_damage,
                    gadget.blast_impulse,
                )),
                ..EnemyDef::new(tuning.rusher, &[&[Detonate]], Nothing)
            },
            Self::Mortar => EnemyDef {
                symbol: Some('M'),
                endless: endless(4, 2.0),
                ..EnemyDef::new(tuning.mortar, &[&[Mortar]], Explosives)
            },
            Self::Banker => EnemyDef {
                symbol: Some('B'),
                endless: endless(9, 2.4),
                ..EnemyDef::new(tuning.banker, &[&[Ricochet]], Explosives)
            },
            Self::Miner => EnemyDef {
                symbol: Some('N'),
                endless: endless(6, 1.6),
                range_fraction: Some(0.6),
                ..EnemyDef::new(tuning.miner, &[&[Mine]], Explosives)
            },
            Self::Flamer => EnemyDef {
                symbol: Some('F'),
                endless: endless(5, 2.4),
                range_fraction: Some(0.5),
                ..EnemyDef::new(tuning.flamer, &[&[Flame]], Nothing)
            },
            Self::Dodger => EnemyDef {
                symbol: Some('D'),
                endless: endless(7, 2.4),
                range_fraction: Some(0.8),
                reaction_scale: 0.25,
                ..EnemyDef::new(tuning.dodger, &[&[Gun]], Everything)
            },
            Self::Bulwark => EnemyDef {
                symbol: Some('U'),
                endless: endless(8, 2.4),
                range_fraction: Some(0.6),
                front_shield: true,
                ..EnemyDef::new(tuning.bulwark, &[&[Grenade]], Nothing)
            },
            Self::Splitter => EnemyDef {
                symbol: Some('S'),
                endless: endless(3, 2.4),
                burst: Some(Burst {
                    kind: Kind::Enemy(Self::Mite),
                    count: 2,
                    speed: gadget.split_speed,
                    drift: Vec3::Y * 4.0,
                }),
                ..EnemyDef::new(tuning.splitter, &[&[Grenade]], Explosives)
            },
            Self::Mite => EnemyDef {
                scale: 0.68,
                range_fraction: Some(0.5),
                ..EnemyDef::new(tuning.mite, &[&[Gun]], Nothing)
            },
            Self::Mender => EnemyDef {
                symbol: Some('E'),
                endless: endless(10, 1.6),
                range_fraction: Some(0.6),
                ..EnemyDef::new(tuning.mender, &[&[Mend]], Explosives)
            },
            Self::Warden => EnemyDef {
                symbol: Some('W'),
                endless: Some(EndlessEntry::Boss),
                scale: 1.8,
                range_fraction: Some(0.5),
                escort: Some(Escort { kind: Kind::Enemy(Self::Mite), count: 3 }),
                ..EnemyDef::new(
                    tuning.warden,
                    &[&[Grenade, Gun], &[Cluster, Gun], &[Sticky, Ricochet]],
                    Nothing,
                )
            },
            Self::Overlord => EnemyDef {
                symbol: Some('Z'),
                endless: Some(EndlessEntry::Boss),
                scale: 1.8,
                range_fraction: Some(0.5),
                front_shield: true,
                escort: Some(Escort { kind: Kind::Enemy(Self::Rusher), count: 3 }),
                ..EnemyDef::new(
                    tuning.overlord,
                    &[&[Mortar, Gun], &[Cluster, Lightning], &[Mortar, Flame]],
                    Nothing,
                )
            },
        }
    }
}

/// An enemy tank's stats, weapons and tactics.
pub(crate) struct EnemyDef {
    pub stats: EnemyTuning,
    pub weapons: PhaseWeapons,
    pub dodges: Dodges,
    /// Its character in a level's map.
    pub symbol: Option<char>,
    /// When it appears in survival waves; `None` if it never does.
    pub endless: Option<EndlessEntry>,
    /// Its width relative to a player's tank. It must not depend on the tuning.
    pub scale: f32,
    /// The distance that it tries to keep, as a fraction of its range; `None` if it is stationary.
    pub range_fraction: Option<f32>,
    /// Multiplies the difficulty's reaction time.
    pub reaction_scale: f32,
    /// Whether it takes no damage from the front. A boss loses the shield with its first phase.
    pub front_shield: bool,
    /// Its explosion, shortly after it is destroyed.
    pub blast: Option<Blast>,
    /// What it spawns when it is destroyed.
    pub burst: Option<Burst>,
    /// An enemy with an escort is a boss.
    pub escort: Option<Escort>,
}

impl EnemyDef {
    fn new(
        stats: impl Into<EnemyTuning>,
        weapons: &'static [&'static [Weapon]],
        dodges: Dodges,
    ) -> Self {
        Self {
            stats: stats.into(),
            weapons: PhaseWeapons(weapons),
            dodges,
            symbol: None,
            endless: None,
            scale: 1.0,
            range_fraction: Some(0.75),
            reaction_scale: 1.0,
            front_shield: false,
            blast: None,
            burst: None,
            escort: None,
        }
    }
}

/// Which threats a bot tank dodges.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Dodges {
    /// None.
    Nothing,
    /// Shots that are about to explode.
    Explosives,
    /// Straight shots, barrels and flames too.
    Everything,
}
