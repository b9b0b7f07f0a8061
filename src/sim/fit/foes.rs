//! Each enemy, described over the shared mechanics. How each thinks is in `bots`.

use bevy::prelude::*;

use super::health;
use crate::{
    data::{Enemy, Flyer, Kind, Shot, Weapon, tuning::Tuning},
    sim::{
        mechanics::{Blast, Boss, Burst, Guard, Lifetime, Ram, Volatile},
        seconds,
        vehicles::{Thrusters, Tracks},
        weapons::Loadout,
    },
};

/// The share by which a boss speeds up in each phase.
const FURY: f32 = 0.25;

/// Makes a boss of it, with `escort` launched at each change of phase. Returns its phase.
fn boss(entity: &mut EntityWorldMut, escort: Kind, count: u32, tuning: &Tuning) -> usize {
    let phase = entity.get::<Boss>().map_or(0, |boss| boss.phase);
    entity.insert(Boss {
        phase,
        escort: Burst { kind: escort, count, speed: tuning.gadget.split_speed, drift: Vec3::ZERO },
    });
    phase.into()
}

pub fn tank<'a, 'w>(
    entity: &'a mut EntityWorldMut<'w>,
    enemy: Enemy,
    tuning: &Tuning,
) -> &'a mut EntityWorldMut<'w> {
    use Weapon::*;
    let (own, gadget) = (tuning.enemy(enemy), &tuning.gadget);
    let phase = match enemy {
        Enemy::Warden => boss(entity, Kind::Enemy(Enemy::Mite), 3, tuning),
        Enemy::Overlord => boss(entity, Kind::Enemy(Enemy::Rusher), 3, tuning),
        _ => 0,
    };
    let loadout = match enemy {
        Enemy::Turret | Enemy::Lobber | Enemy::Bulwark | Enemy::Splitter => Loadout::of(Grenade),
        Enemy::Gunner | Enemy::Dodger | Enemy::Mite => Loadout::of(Gun),
        Enemy::Rusher => Loadout::of(Detonate),
        Enemy::Mortar => Loadout::of(Mortar),
        Enemy::Banker => Loadout::of(Ricochet),
        Enemy::Miner => Loadout::of(Mine),
        Enemy::Flamer => Loadout::of(Flame),
        Enemy::Mender => Loadout::of(Mend),
        Enemy::Warden => {
            Loadout([[Grenade, Gun], [Cluster, Gun], [Sticky, Ricochet]][phase].map(Some))
        }
        Enemy::Overlord => {
            Loadout([[Mortar, Gun], [Cluster, Lightning], [Mortar, Flame]][phase].map(Some))
        }
    };
    let guard = Guard {
        arc: gadget.guard_angle.to_radians(),
        turn_rate: gadget.guard_turn_rate.to_radians(),
    };
    let blast = Blast {
        radius: gadget.blast_radius,
        damage: gadget.blast_damage,
        impulse: gadget.blast_impulse,
    };
    let fuse = seconds(tuning.barrel.fuse);
    match enemy {
        Enemy::Bulwark => entity.insert(guard),
        Enemy::Overlord if phase == 0 => entity.insert(guard),
        Enemy::Overlord => entity.remove::<Guard>(),
        Enemy::Rusher => entity.insert((blast, Volatile(fuse), Lifetime(fuse))),
        Enemy::Splitter => entity.insert(Burst {
            kind: Kind::Enemy(Enemy::Mite),
            count: 2,
            speed: gadget.split_speed,
            drift: Vec3::Y * 4.0,
        }),
        _ => entity,
    };
    entity.insert((
        health(entity, own.health),
        Tracks { speed: own.speed * (1.0 + FURY * phase as f32) },
        loadout,
    ))
}

pub fn flyer<'a, 'w>(
    entity: &'a mut EntityWorldMut<'w>,
    flyer: Flyer,
    tuning: &Tuning,
) -> &'a mut EntityWorldMut<'w> {
    use Flyer::*;
    let (own, orb) = (tuning.flyer(flyer), &tuning.orb);
    let phase = match flyer {
        Monolith => boss(entity, Kind::Flyer(Dart), 4, tuning),
        Mothership => boss(entity, Kind::Flyer(Diver), 4, tuning),
        Zeppelin => boss(entity, Kind::Flyer(Lancer), 4, tuning),
        _ => 0,
    };
    let speed = own.speed * (1.0 + FURY * phase as f32);
    let thrusters = match flyer {
        Drifter | Hulk | Dart | Sentry | Monolith => {
            Thrusters::Pull { thrust: orb.charge, top_speed: speed * 2.0, reach: 1.0, spin: 0.0 }
        }
        // Twice its cruising speed is there for swoops and climbs.
        _ => Thrusters::Follow { speed: speed * 2.0, acceleration: speed * 12.0 },
    };
    let loadout = match flyer {
        Monolith => Loadout::of(Weapon::Ring),
        Mothership | Zeppelin => Loadout::of(if phase == 2 { Weapon::Ring } else { Weapon::Fan }),
        _ if own.pause.is_finite() => Loadout::of(Weapon::Plasma),
        _ => Loadout([None; 2]),
    };
    match flyer {
        Hulk => entity.insert(Burst {
            kind: Kind::Flyer(Drifter),
            count: 3,
            speed: tuning.drifter.speed,
            drift: Vec3::ZERO,
        }),
        Crab | Squid | Brute | Diver => entity.insert(Burst {
            kind: Kind::Shot(Shot::Wreck),
            count: 1,
            speed: 0.0,
            drift: Vec3::Y * 2.0,
        }),
        _ => entity,
    };
    entity.insert((health(entity, own.health), thrusters, loadout, Ram(orb.ram_damage)))
}
