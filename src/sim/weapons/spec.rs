//! Each weapon as data.

use std::f32::consts::TAU;

use crate::{
    data::{
        Shot, Weapon,
        tuning::{GunTuning, Tuning},
    },
    sim::Lob,
};

/// Radians between the shots of a fan.
const PULSE_SPREAD: f32 = 0.07;
const FAN_SPREAD: f32 = 0.3;

/// How a weapon works.
#[derive(Debug, Clone, Copy)]
pub struct Spec {
    /// Seconds between shots.
    pub reload: f32,
    /// Shots in one pickup.
    pub ammo: u32,
    /// What a shot does.
    pub delivery: Delivery,
}

/// What firing does.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Delivery {
    /// Throws this so that it comes down on the aim.
    Lob(Shot, Lob),
    /// Sends shots in straight lines, fanned evenly about the aim.
    Straight {
        /// What.
        shot: Shot,
        /// How fast.
        speed: f32,
        /// How many.
        count: u8,
        /// Radians between them.
        spread: f32,
    },
    /// Leaves this on the ground.
    Drop(Shot),
    /// Burns all that is in a cone.
    Cone,
    /// Strikes a chain of targets.
    Beam,
    /// Repairs the ally that is aimed at.
    Mend,
    /// Destroys the firer.
    Detonate,
    /// Raises a ward.
    Ward,
}

impl Spec {
    /// The spec of `weapon`, upgraded `power` times.
    pub fn of(weapon: Weapon, power: u8, tuning: &Tuning) -> Self {
        let Tuning {
            grenade,
            bullet,
            shell,
            cluster,
            sticky,
            mine,
            flame,
            lightning,
            flak,
            plasma,
            ..
        } = tuning;
        let spec = |reload, ammo, delivery| Self { reload, ammo, delivery };
        let lob = |shot| Delivery::Lob(shot, Lob::grenade(tuning));
        let single = |shot, speed| Delivery::Straight { shot, speed, count: 1, spread: 0.0 };
        let gun = |gun: &GunTuning, shot, count, spread| {
            spec(gun.reload, 0, Delivery::Straight { shot, speed: gun.speed, count, spread })
        };
        match weapon {
            Weapon::Grenade => spec(grenade.reload, 0, lob(Shot::Grenade)),
            Weapon::Gun => spec(bullet.reload, 0, single(Shot::Bullet, bullet.speed)),
            Weapon::Ricochet => spec(shell.reload, shell.ammo, single(Shot::Shell, shell.speed)),
            Weapon::Cluster => spec(cluster.reload, cluster.ammo, lob(Shot::Cluster)),
            Weapon::Sticky => spec(sticky.reload, sticky.ammo, lob(Shot::Sticky)),
            Weapon::Mine => spec(mine.reload, mine.ammo, Delivery::Drop(Shot::Mine)),
            Weapon::Flame => spec(flame.reload, flame.ammo, Delivery::Cone),
            Weapon::Lightning => spec(lightning.reload, lightning.ammo, Delivery::Beam),
            Weapon::Mortar => spec(
                grenade.reload,
                0,
                Delivery::Lob(
                    Shot::Bomb,
                    Lob { range: tuning.mortar.range, flight_time: tuning.bomb.flight_time },
                ),
            ),
            Weapon::Mend => spec(bullet.reload, 0, Delivery::Mend),
            Weapon::Detonate => spec(grenade.reload, 0, Delivery::Detonate),
            Weapon::Laser => gun(&tuning.laser, Shot::Laser, 1, 0.0),
            Weapon::Missile => gun(&tuning.missile, Shot::Missile, 1, 0.0),
            Weapon::Pulse => gun(&tuning.pulse, Shot::Pulse, 1 + power, PULSE_SPREAD),
            Weapon::Plasma => gun(plasma, Shot::Plasma, 1, 0.0),
            Weapon::Fan => gun(plasma, Shot::Plasma, 5, FAN_SPREAD),
            Weapon::Ring => gun(plasma, Shot::Plasma, 12, TAU / 12.0),
            Weapon::Flak => spec(flak.fuse, flak.ammo, single(Shot::Flak, flak.speed)),
            Weapon::Ward => spec(grenade.reload, 1, Delivery::Ward),
        }
    }

    /// Which button it goes on when picked up: what is thrown or laid on the first, the rest on the second.
    pub fn slot(self) -> usize {
        usize::from(!matches!(self.delivery, Delivery::Lob(..) | Delivery::Drop(_)))
    }
}
