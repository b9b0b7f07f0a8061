//! Each projectile, described over the shared mechanics.

use bevy::prelude::*;

use crate::{
    data::{
        Kind, Shot,
        tuning::{GunTuning, Tuning},
    },
    sim::{
        mechanics::{Blast, Burst, Lifetime, Projectile, Proximity, Volatile},
        seconds,
    },
};

/// Long enough for a lobbed shot that explodes on landing to land, however weak gravity is.
const UNTIL_IT_LANDS: f32 = 12.0;
/// The upward speed that bomblets start with.
const BOMBLET_HOP: f32 = 7.0;

pub fn fit<'a, 'w>(
    entity: &'a mut EntityWorldMut<'w>,
    shot: Shot,
    tuning: &Tuning,
) -> &'a mut EntityWorldMut<'w> {
    let Tuning { grenade, bullet, shell, cluster, sticky, mine, bomb, flak, missile, .. } = tuning;
    let lasts = |time: f32| Lifetime(seconds(time));
    let strikes = |damage| Projectile::Striking { damage, ricochets: 0 };
    let gun = |gun: &GunTuning| (lasts(gun.lifetime), strikes(gun.damage));
    let blast = |radius, damage, impulse| Blast { radius, damage, impulse };
    match shot {
        Shot::Grenade => entity.insert((
            lasts(grenade.fuse),
            Projectile::Bouncing,
            blast(grenade.blast_radius, grenade.blast_damage, grenade.blast_impulse),
        )),
        Shot::Bullet => entity.insert((lasts(bullet.lifetime), strikes(bullet.damage))),
        Shot::Shell => entity.insert((
            lasts(shell.lifetime),
            Projectile::Striking { damage: shell.damage, ricochets: shell.ricochets },
        )),
        Shot::Cluster => {
            let burst = Burst {
                kind: Kind::Shot(Shot::Bomblet),
                count: cluster.pieces,
                speed: cluster.scatter,
                drift: Vec3::Y * BOMBLET_HOP,
            };
            entity.insert((lasts(UNTIL_IT_LANDS), strikes(0.0), burst))
        }
        Shot::Bomblet => entity.insert((
            lasts(cluster.fuse),
            Projectile::Bouncing,
            blast(cluster.blast_radius, cluster.blast_damage, cluster.blast_impulse),
        )),
        Shot::Sticky => entity.insert((
            lasts(sticky.fuse),
            Projectile::Sticking,
            blast(sticky.blast_radius, sticky.blast_damage, sticky.blast_impulse),
        )),
        Shot::Mine => entity.insert((
            (
                lasts(mine.lifetime),
                super::health(entity, 1.0),
                Volatile(seconds(tuning.barrel.fuse)),
            ),
            Proximity { radius: mine.trigger_radius, arming: seconds(mine.arming) },
            blast(mine.blast_radius, mine.blast_damage, mine.blast_impulse),
        )),
        Shot::Bomb => entity.insert((
            lasts(UNTIL_IT_LANDS),
            strikes(0.0),
            blast(bomb.blast_radius, bomb.blast_damage, bomb.blast_impulse),
        )),
        Shot::Laser => entity.insert(gun(&tuning.laser)),
        Shot::Missile => entity.insert(gun(missile)),
        Shot::Pulse => entity.insert(gun(&tuning.pulse)),
        Shot::Plasma => entity.insert(gun(&tuning.plasma)),
        Shot::Flak => {
            let burst = Burst {
                kind: Kind::Shot(Shot::Shard),
                count: flak.pieces,
                speed: missile.speed,
                drift: Vec3::ZERO,
            };
            entity.insert((lasts(flak.fuse), strikes(missile.damage), burst))
        }
        Shot::Shard => entity.insert((lasts(flak.shard_lifetime), strikes(missile.damage))),
        Shot::Wreck => entity.insert((lasts(UNTIL_IT_LANDS), strikes(tuning.ship.wreck_damage))),
    }
}
