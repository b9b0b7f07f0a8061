//! The models and effect settings of each weapon, projectile and pickup.

use bevy::prelude::*;

use super::{BounceEffect, Glow, GroundWarning, Muzzle, ShotLook, WeaponLook};
use crate::{
    client::view::{
        mesh_builder::FlatMeshBuilder,
        paint::{emissive, matte},
        palette::{self, FIRE, GOLD, HAZARD, HEAL, RUBBER, STEEL, TEXT},
    },
    data::{Kind, Pickup, Shot, Weapon},
};

pub(crate) fn weapon_look(weapon: Weapon) -> WeaponLook {
    let (muzzle, recoil) = match weapon {
        Weapon::Grenade | Weapon::Ricochet | Weapon::Cluster | Weapon::Sticky | Weapon::Mortar => {
            (Muzzle::Smoke, 1.0)
        }
        Weapon::Gun => (Muzzle::Flash, 0.5),
        Weapon::Laser
        | Weapon::Missile
        | Weapon::Flak
        | Weapon::Pulse
        | Weapon::Plasma
        | Weapon::Fan => (Muzzle::Flash, 1.0),
        Weapon::Mine | Weapon::Lightning | Weapon::Detonate | Weapon::Ring => (Muzzle::None, 1.0),
        Weapon::Mend => (Muzzle::None, 0.5),
        Weapon::Flame => (Muzzle::Flame, 0.5),
        Weapon::Ward => (Muzzle::Halo, 1.0),
    };
    WeaponLook { muzzle, recoil }
}

pub(crate) fn shot_look(shot: Shot) -> ShotLook {
    let lobbed = ShotLook {
        glow: Glow::None,
        trail: true,
        bounce: BounceEffect::Dust,
        warning: GroundWarning::None,
        shadow: 0.72,
        ripples: false,
        tumbles: false,
    };
    let tracer =
        ShotLook { glow: Glow::Tracer, trail: false, bounce: BounceEffect::Sparks, ..lobbed };
    match shot {
        Shot::Grenade => {
            ShotLook { glow: Glow::Fuse, warning: GroundWarning::BlastRing, shadow: 0.92, ..lobbed }
        }
        Shot::Cluster => lobbed,
        Shot::Bomblet => ShotLook { glow: Glow::Fuse, trail: false, ..lobbed },
        Shot::Sticky => ShotLook { glow: Glow::Fuse, ..lobbed },
        Shot::Mine => ShotLook { glow: Glow::TriggerRing, trail: false, ..lobbed },
        Shot::Bomb => ShotLook { warning: GroundWarning::LandingMark, ..lobbed },
        Shot::Bullet | Shot::Pulse => tracer,
        Shot::Shell => ShotLook { glow: Glow::Halo(None), trail: true, ..tracer },
        Shot::Laser => ShotLook { ripples: true, ..tracer },
        Shot::Missile => ShotLook { glow: Glow::Exhaust, ..tracer },
        Shot::Flak => ShotLook { glow: Glow::Exhaust, bounce: BounceEffect::Dust, ..tracer },
        Shot::Shard => ShotLook { bounce: BounceEffect::None, ..tracer },
        Shot::Plasma => ShotLook { glow: Glow::Halo(Some(palette::ALARM)), ..tracer },
        Shot::Wreck => {
            ShotLook { glow: Glow::Exhaust, bounce: BounceEffect::None, tumbles: true, ..tracer }
        }
    }
}

pub(crate) fn shot(builder: &mut FlatMeshBuilder, shot: Shot, owner: Color) {
    let radius = Kind::Shot(shot).default_size().x / 2.0;
    let iron = matte(RUBBER).shade(3.0);
    let mark = matte(owner).with_emission(0.7);
    let banded = |ring, _| if matches!(ring, 1 | 2) { mark } else { iron };
    match shot {
        Shot::Grenade | Shot::Bomblet | Shot::Bomb | Shot::Flak => {
            // Off centre, so that it wobbles as it spins.
            builder.sphere(Vec3::Y * radius * 0.25, radius * 1.15, 4, banded);
            builder.cuboid(Vec3::Y * radius * 1.5, Vec3::splat(radius * 0.65), matte(STEEL));
        }
        Shot::Cluster => builder.radial(3, |builder| {
            builder
                .mirrored(|builder, side| builder.sphere([0.0, side * 0.13, 0.19], 0.16, 3, banded))
        }),
        Shot::Sticky => {
            builder.sphere(Vec3::ZERO, 0.27, 4, |_, _| matte(HEAL).with_emission(0.8));
            builder.radial(5, |builder| {
                builder.tube([0.0, 0.0, -0.2], &[(0.1, 0.0), (0.0, 0.28)], mark)
            });
        }
        Shot::Mine => {
            builder.lathe([0.0, -0.15, 0.0], 8, &[(0.45, 0.0), (0.45, 0.16), (0.28, 0.3)], iron);
            builder.lathe([0.0, 0.15, 0.0], 8, &[(0.22, 0.0), (0.14, 0.1)], emissive(owner));
            builder
                .radial(4, |builder| builder.cuboid([0.0, -0.05, 0.48], [0.16, 0.12, 0.2], mark));
        }
        Shot::Missile => builder.lathe(
            [0.0, -0.5, 0.0],
            5,
            &[(0.24, 0.0), (0.13, 0.25), (0.13, 0.7), (0.0, 1.0)],
            matte(TEXT).with_emission(0.8),
        ),
        Shot::Wreck => builder.radial(3, |builder| {
            builder.cuboid(
                [0.2, 0.1, 0.2],
                [0.8, 0.35, 0.4],
                matte(HAZARD).shade(0.35).with_emission(0.4),
            )
        }),
        Shot::Plasma => builder.sphere(Vec3::ZERO, radius, 3, |_, _| emissive(FIRE.lighter(0.15))),
        Shot::Bullet | Shot::Shell | Shot::Laser | Shot::Shard | Shot::Pulse => {
            builder.sphere(Vec3::ZERO, radius, 3, |_, _| emissive(owner.lighter(0.25)))
        }
    }
}

/// A coin that stands upright, with its icon on both faces.
pub(crate) fn pickup(builder: &mut FlatMeshBuilder, pickup: Pickup) {
    const PIXEL: f32 = 0.115;
    let upright = Transform::from_rotation(Quat::from_rotation_x(std::f32::consts::FRAC_PI_2));
    builder.with_transform(upright, |builder| {
        let rim =
            [(0.56, -0.07), (0.6, -0.12), (0.68, -0.08), (0.68, 0.08), (0.6, 0.12), (0.56, 0.07)];
        builder.lathe(Vec3::ZERO, 16, &rim, matte(GOLD).tinted(FIRE, 0.45).with_emission(0.35));
        builder.lathe(
            Vec3::ZERO,
            16,
            &[(0.56, -0.08), (0.56, 0.08)],
            matte(GOLD).with_emission(1.0),
        );
    });

    // Pixel art, top row first, with a space between rows.
    let icon = match pickup {
        Pickup::Time => "####### .#...#. ..#.#.. ...#... ..###.. .#####. #######",
        Pickup::Repair => "..###.. ..###.. ####### ####### ####### ..###.. ..###..",
        Pickup::Shield | Pickup::Ward => "..###.. ####### ####..# ####..# .###.#. ..###.. ...#...",
        Pickup::Shells => "....### #....## .#..#.# .#..#.. ..##... ....... #######",
        Pickup::Clusters | Pickup::Bombs => {
            "..##... ..##.## .....## ##..... ##..... ...##.. ...##.."
        }
        Pickup::Stickies => "#..#..# .#####. .#####. ####### .#####. .#####. #..#..#",
        Pickup::Mines => "....... ...#... ..###.. .#####. ####### ####### .......",
        Pickup::Flamethrower => "...#... ..##... ..###.# #.##### ###.### ##...## .##.##.",
        Pickup::Lightning => "....##. ...##.. ..##... .#####. ...##.. ..##... .##....",
        Pickup::Upgrade => "...#... ..###.. .#####. ####### ..###.. ..###.. ..###..",
    };
    builder.pixel_art(&icon.split(' ').collect::<Vec<_>>(), Vec2::splat(PIXEL).extend(0.2), |_| {
        matte(palette::ZENITH)
    });
}
