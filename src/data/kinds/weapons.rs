//! The definition of each weapon and each projectile.
//!
//! Models are in `client/view/models/weapons.rs`, and sounds in `client/audio/sounds.rs`.
//! New variants go last, since the checksum hashes a variant's index.

use std::f32::consts::TAU;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use strum::{EnumIter, IntoStaticStr};

use super::{
    Banking, Blast, BodyMaterial, Burst, FireMode, Gravity, Kind, Lob, Projectile, ShotDef,
    ShotShape, ShotTrigger, Threat, ThreatArea, Volley, WeaponDef,
};
use crate::data::tuning::{GunTuning, Tuning};

/// The kinds of weapon, for players and enemies alike.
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
    /// Fires a bomb that bursts into a ring of shards.
    Flak,
    /// Fires more bolts the more it is upgraded.
    Pulse,
    /// Fires one slow plasma ball.
    Plasma,
    /// Fires five plasma balls in a fan.
    Fan,
    /// Fires twelve plasma balls in a ring.
    Ring,
    /// Raises a shield that destroys the first enemy to touch it.
    Ward,
}

impl Weapon {
    pub(crate) fn def(self, tuning: &Tuning) -> WeaponDef {
        let Tuning { grenade, bullet, shell, cluster, sticky, mine, flame, flak, .. } = tuning;
        let def = WeaponDef::new;
        let lob = |shot| FireMode::Lob(shot, Lob::grenade(tuning));
        let single = |shot, speed| FireMode::Straight(Volley::single(shot, speed));
        let gun = |gun: &GunTuning, shot, count, spread| {
            let volley = Volley { count, spread, ..Volley::single(shot, gun.speed) };
            def(gun.reload, 0, FireMode::Straight(volley))
        };
        match self {
            Self::Grenade => def(grenade.reload, 0, lob(Shot::Grenade)),
            Self::Gun => WeaponDef {
                bot_burst: Some(0.45),
                ..def(bullet.reload, 0, single(Shot::Bullet, bullet.speed))
            },
            Self::Ricochet => {
                let volley =
                    Volley { flies_level: true, ..Volley::single(Shot::Shell, shell.speed) };
                def(shell.reload, shell.ammo, FireMode::Straight(volley))
            }
            Self::Cluster => def(cluster.reload, cluster.ammo, lob(Shot::Cluster)),
            Self::Sticky => def(sticky.reload, sticky.ammo, lob(Shot::Sticky)),
            Self::Mine => def(mine.reload, mine.ammo, FireMode::Drop(Shot::Mine)),
            Self::Flame => {
                WeaponDef { bot_burst: Some(1.2), ..def(flame.reload, flame.ammo, FireMode::Cone) }
            }
            Self::Lightning => def(tuning.lightning.reload, tuning.lightning.ammo, FireMode::Beam),
            Self::Mortar => {
                let lob = Lob { range: tuning.mortar.range, flight_time: tuning.bomb.flight_time };
                def(grenade.reload, 0, FireMode::Lob(Shot::Bomb, lob))
            }
            Self::Mend => {
                WeaponDef { bot_burst: Some(1.2), ..def(bullet.reload, 0, FireMode::Repair) }
            }
            Self::Detonate => def(grenade.reload, 0, FireMode::Detonate),
            Self::Laser => gun(&tuning.laser, Shot::Laser, 1, 0.0),
            Self::Missile => gun(&tuning.missile, Shot::Missile, 1, 0.0),
            Self::Flak => def(flak.fuse, flak.ammo, single(Shot::Flak, flak.speed)),
            Self::Pulse => {
                let bolt = Volley::single(Shot::Pulse, tuning.pulse.speed);
                let volley = Volley { spread: 0.07, upgrades: true, ..bolt };
                def(tuning.pulse.reload, 0, FireMode::Straight(volley))
            }
            Self::Plasma => gun(&tuning.plasma, Shot::Plasma, 1, 0.0),
            Self::Fan => gun(&tuning.plasma, Shot::Plasma, 5, 0.3),
            Self::Ring => gun(&tuning.plasma, Shot::Plasma, 12, TAU / 12.0),
            Self::Ward => def(grenade.reload, 1, FireMode::Ward),
        }
    }
}

/// The kinds of projectile.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, EnumIter, IntoStaticStr,
)]
#[strum(serialize_all = "snake_case")]
pub enum Shot {
    /// Bounces, then explodes.
    Grenade,
    /// Fast and straight, and banks off a wall.
    Bullet,
    /// Bounces off walls.
    Shell,
    /// Bursts into bomblets where it lands.
    Cluster,
    /// A small grenade.
    Bomblet,
    /// Sticks to what it touches, then explodes.
    Sticky,
    /// Explodes when an opponent comes near.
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

/// A lifetime, in seconds, long enough for a lobbed shot to land, however weak gravity is.
const MAX_FLIGHT_TIME: f32 = 12.0;

impl Shot {
    pub(crate) fn def(self, tuning: &Tuning) -> ShotDef {
        use ThreatArea::*;
        let Tuning { grenade, bullet, shell, cluster, sticky, mine, bomb, flak, missile, .. } =
            tuning;
        let lobbed = |lifetime, contact| ShotDef::lobbed(lifetime, contact, tuning);
        let straight = |lifetime, damage| ShotDef::straight(lifetime, damage, tuning);
        let gun = |gun: &GunTuning| straight(gun.lifetime, gun.damage);
        let blast = |radius, damage, impulse| Some(Blast::new(radius, damage, impulse));
        let threat = |area, radius, weight| Some(Threat { area, radius, weight });
        let ends_on_contact = Projectile::Striking { damage: 0.0, banking: Banking::NONE };
        let banking = |ricochets, gain| Banking { ricochets, gain };
        let bouncing = Projectile::Bouncing(banking(grenade.ricochets, grenade.bank_gain));
        match self {
            Self::Grenade => ShotDef {
                blast: blast(grenade.blast_radius, grenade.blast_damage, grenade.blast_impulse),
                threat: threat(AfterLanding, grenade.blast_radius, 1.0),
                ..lobbed(grenade.fuse, bouncing)
            },
            Self::Bullet => ShotDef {
                shape: ShotShape::TunedSphere(bullet.radius),
                threat: threat(Ahead(0.7), 0.5, 0.35),
                ..ShotDef::banking(
                    bullet.lifetime,
                    bullet.damage,
                    banking(bullet.ricochets, bullet.bank_gain),
                    tuning,
                )
            },
            Self::Shell => ShotDef {
                threat: threat(Ahead(0.8), 0.7, 0.9),
                ..ShotDef::banking(
                    shell.lifetime,
                    shell.damage,
                    banking(shell.ricochets, shell.bank_gain),
                    tuning,
                )
            },
            Self::Cluster => ShotDef {
                burst: Some(Burst {
                    kind: Kind::Shot(Self::Bomblet),
                    count: cluster.pieces,
                    speed: cluster.scatter,
                    drift: Vec3::Y * 7.0,
                }),
                threat: threat(Landing, cluster.blast_radius * 2.0, 1.2),
                ..lobbed(MAX_FLIGHT_TIME, ends_on_contact)
            },
            Self::Bomblet => ShotDef {
                shape: ShotShape::TunedSphere(grenade.radius * 0.7),
                blast: blast(cluster.blast_radius, cluster.blast_damage, cluster.blast_impulse),
                threat: threat(UntilExpiry, cluster.blast_radius, 0.4),
                ..lobbed(cluster.fuse, bouncing)
            },
            Self::Sticky => ShotDef {
                blast: blast(sticky.blast_radius, sticky.blast_damage, sticky.blast_impulse),
                threat: threat(BeforeLanding, sticky.blast_radius, 1.5),
                ..lobbed(sticky.fuse, Projectile::Sticking)
            },
            Self::Mine => ShotDef {
                size: vec3(0.9, 0.3, 0.9),
                shape: ShotShape::Cylinder,
                material: BodyMaterial::wood(20.0, tuning).damped(3.0),
                trigger: ShotTrigger::Proximity {
                    radius: mine.trigger_radius,
                    arming: mine.arming,
                },
                blast: blast(mine.blast_radius, mine.blast_damage, mine.blast_impulse),
                threat: threat(InPlace, mine.trigger_radius + 0.8, 2.0),
                ..lobbed(mine.lifetime, ends_on_contact)
            },
            Self::Bomb => ShotDef {
                size: Vec3::splat(0.6),
                shape: ShotShape::Sphere,
                blast: blast(bomb.blast_radius, bomb.blast_damage, bomb.blast_impulse),
                threat: threat(Landing, bomb.blast_radius, 1.0),
                ..lobbed(MAX_FLIGHT_TIME, ends_on_contact)
            },
            Self::Laser => ShotDef { size: Vec3::splat(0.6), ..gun(&tuning.laser) },
            Self::Missile => gun(missile),
            Self::Flak => ShotDef {
                size: Vec3::splat(0.6),
                burst: Some(Burst {
                    kind: Kind::Shot(Self::Shard),
                    count: flak.pieces,
                    speed: missile.speed,
                    drift: Vec3::ZERO,
                }),
                ..straight(flak.fuse, missile.damage)
            },
            Self::Shard => straight(flak.shard_lifetime, missile.damage),
            Self::Pulse => gun(&tuning.pulse),
            Self::Plasma => ShotDef { size: Vec3::splat(0.6), ..gun(&tuning.plasma) },
            Self::Wreck => ShotDef {
                size: Vec3::splat(1.2),
                material: BodyMaterial::new(8.0, 0.0, 0.0),
                gravity: Gravity::Always,
                ..straight(MAX_FLIGHT_TIME, tuning.ship.wreck_damage)
            },
        }
    }
}
