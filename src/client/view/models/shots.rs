//! Projectiles, and the tokens that pickups are.

use bevy::prelude::*;

use crate::{
    client::view::{
        paint::{matt, neon},
        palette::{self, FIRE, HAZARD, MEND, PRIZE, RUBBER, STEEL, TEXT},
        shaper::Shaper,
    },
    data::{Kind, Pickup, Shot},
};

pub fn shot(shaper: &mut Shaper, shot: Shot, owner: Color) {
    let radius = Kind::Shot(shot).default_size().x / 2.0;
    let (iron, mark) = (matt(RUBBER).shade(3.0), matt(owner).glowing(0.7));
    let banded = |ring, _| if matches!(ring, 1 | 2) { mark } else { iron };
    match shot {
        Shot::Grenade | Shot::Bomblet | Shot::Bomb | Shot::Flak => {
            // Off centre, so that it wobbles as it spins.
            shaper.globe(Vec3::Y * radius * 0.25, radius * 1.15, 4, banded);
            shaper.brick(Vec3::Y * radius * 1.5, Vec3::splat(radius * 0.65), matt(STEEL));
        }
        Shot::Cluster => shaper.around(3, |shaper| {
            shaper.mirrored(|shaper, side| shaper.globe([0.0, side * 0.13, 0.19], 0.16, 3, banded))
        }),
        Shot::Sticky => {
            shaper.globe(Vec3::ZERO, 0.27, 4, |_, _| matt(MEND).glowing(0.8));
            shaper.around(5, |shaper| {
                shaper.tube([0.0, 0.0, -0.2], &[(0.1, 0.0), (0.0, 0.28)], mark)
            });
        }
        Shot::Mine => {
            shaper.lathe([0.0, -0.15, 0.0], 8, &[(0.45, 0.0), (0.45, 0.16), (0.28, 0.3)], iron);
            shaper.lathe([0.0, 0.15, 0.0], 8, &[(0.22, 0.0), (0.14, 0.1)], neon(owner));
            shaper.around(4, |shaper| shaper.brick([0.0, -0.05, 0.48], [0.16, 0.12, 0.2], mark));
        }
        Shot::Missile => shaper.lathe(
            [0.0, -0.5, 0.0],
            5,
            &[(0.24, 0.0), (0.13, 0.25), (0.13, 0.7), (0.0, 1.0)],
            matt(TEXT).glowing(0.8),
        ),
        Shot::Wreck => shaper.around(3, |shaper| {
            shaper.brick([0.2, 0.1, 0.2], [0.8, 0.35, 0.4], matt(HAZARD).shade(0.35).glowing(0.4))
        }),
        Shot::Plasma => shaper.globe(Vec3::ZERO, radius, 3, |_, _| neon(FIRE.lighter(0.15))),
        Shot::Bullet | Shot::Shell | Shot::Laser | Shot::Shard | Shot::Pulse => {
            shaper.globe(Vec3::ZERO, radius, 3, |_, _| neon(owner.lighter(0.25)))
        }
    }
}

/// A coin that stands upright, with its icon on both faces.
pub fn token(shaper: &mut Shaper, pickup: Pickup) {
    const PIXEL: f32 = 0.115;
    let upright = Transform::from_rotation(Quat::from_rotation_x(std::f32::consts::FRAC_PI_2));
    shaper.within(upright, |shaper| {
        let rim =
            [(0.56, -0.07), (0.6, -0.12), (0.68, -0.08), (0.68, 0.08), (0.6, 0.12), (0.56, 0.07)];
        shaper.lathe(Vec3::ZERO, 16, &rim, matt(PRIZE).tinted(FIRE, 0.45).glowing(0.35));
        shaper.lathe(Vec3::ZERO, 16, &[(0.56, -0.08), (0.56, 0.08)], matt(PRIZE).glowing(1.0));
    });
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
    shaper.pixels(&icon.split(' ').collect::<Vec<_>>(), Vec2::splat(PIXEL).extend(0.2), |_| {
        matt(palette::ZENITH)
    });
}
