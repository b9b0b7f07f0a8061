//! Enemy tanks, each with an outline of its own. All are built as large as a player's.

use bevy::prelude::*;

use super::{
    Part,
    tanks::{barrel, tracked_hull, wheeled_hull},
};
use crate::{
    client::view::{
        paint::{Paint, matt, neon},
        palette::{ALARM, ENERGY, FIRE, FLAME, HAZARD, MEND, RUBBER, STEEL, TEXT},
        shaper::Shaper,
    },
    data::Enemy,
};

pub fn enemy(shaper: &mut Shaper, part: Part, enemy: Enemy) {
    match part {
        Part::Turret => turret(shaper, enemy),
        Part::Barrel => gun(shaper, enemy),
        _ => hull(shaper, enemy),
    }
}

fn paints() -> (Paint, Paint, Paint) {
    // Lighter than any floor, so that they show without colour too.
    (matt(HAZARD).tinted(FLAME, 0.1).shade(1.2), matt(HAZARD).shade(0.3), neon(ALARM))
}

fn hull(shaper: &mut Shaper, enemy: Enemy) {
    let (paint, dark, eye) = paints();
    let saucer = |shaper: &mut Shaper, sides, paint| {
        shaper.lathe(
            [0.0, -0.7, 0.0],
            sides,
            &[(0.55, 0.0), (0.98, 0.25), (0.9, 0.42), (0.5, 0.6)],
            paint,
        )
    };
    match enemy {
        Enemy::Turret => {
            shaper.lathe(
                [0.0, -0.8, 0.0],
                6,
                &[(1.15, 0.0), (1.05, 0.3), (0.62, 0.42), (0.55, 0.75)],
                matt(RUBBER).shade(1.5),
            );
            shaper.around(3, |shaper| shaper.slab([0.0, -0.58, 0.9], [0.36, 0.44, 0.6], paint));
        }
        Enemy::Lobber | Enemy::Flamer | Enemy::Banker => {
            tracked_hull(shaper, vec2(1.8, 1.8), paint, eye)
        }
        Enemy::Bulwark | Enemy::Mortar => tracked_hull(shaper, vec2(2.0, 1.6), dark, eye),
        Enemy::Gunner | Enemy::Mite => wheeled_hull(shaper, paint, eye),
        Enemy::Rusher => {
            shaper.globe([0.0, -0.15, 0.0], 0.66, 5, |ring, _| {
                if ring == 2 { eye } else { matt(RUBBER).shade(3.0) }
            });
            shaper.around(8, |shaper| {
                shaper.tube([0.0, -0.15, -0.55], &[(0.2, 0.0), (0.0, 0.55)], paint.shade(1.3))
            });
        }
        Enemy::Miner => {
            wheeled_hull(shaper, dark, eye);
            [-0.1, 0.12, 0.34].into_iter().for_each(|y| {
                shaper.lathe(
                    [0.0, y, 0.7],
                    8,
                    &[(0.5, 0.0), (0.5, 0.1), (0.3, 0.18)],
                    matt(STEEL).shade(0.7),
                )
            });
        }
        Enemy::Dodger => {
            shaper.lathe(
                [0.0, -0.55, 0.0],
                3,
                &[(0.8, 0.0), (1.25, 0.2), (0.6, 0.45)],
                paint.shade(1.3),
            );
            shaper.around(3, |shaper| {
                shaper.lathe([0.0, -0.6, -1.0], 6, &[(0.2, 0.0), (0.3, 0.36)], neon(ENERGY))
            });
        }
        Enemy::Splitter => shaper.mirrored(|shaper, side| {
            shaper.globe([side * 0.52, -0.22, 0.0], 0.62, 4, |ring, _| {
                if ring == 3 { paint.shade(1.4) } else { paint.shade(0.8) }
            });
            shaper.brick([side * 0.52, -0.1, -0.55], [0.24, 0.16, 0.14], eye);
        }),
        Enemy::Mender => saucer(shaper, 10, matt(TEXT).shade(0.7)),
        Enemy::Warden => {
            tracked_hull(shaper, vec2(1.9, 2.1), dark, eye);
            [-0.6, -0.2, 0.2, 0.6].into_iter().for_each(|x| {
                shaper.tube([x, -0.5, -0.9], &[(0.16, 0.0), (0.0, 0.45)], matt(STEEL))
            });
        }
        Enemy::Overlord => {
            saucer(shaper, 8, matt(RUBBER).shade(4.0));
            shaper.around(6, |shaper| {
                shaper.slab([0.0, -0.5, 0.95], [0.34, 0.6, 0.5], paint);
                shaper.brick([0.0, -0.19, 0.95], [0.14, 0.04, 0.3], eye);
            });
        }
    }
}

fn turret(shaper: &mut Shaper, enemy: Enemy) {
    let (paint, dark, eye) = paints();
    let dome = |shaper: &mut Shaper, sides, radius: f32, paint| {
        shaper.lathe(
            [0.0, -0.12, 0.0],
            sides,
            &[(radius * 0.8, 0.0), (radius, 0.2), (radius * 0.8, 0.5), (radius * 0.4, 0.64)],
            paint,
        );
        shaper.lathe([0.0, 0.52, 0.0], sides, &[(radius * 0.26, 0.0), (radius * 0.16, 0.1)], eye);
    };
    match enemy {
        Enemy::Turret => dome(shaper, 6, 0.76, paint),
        Enemy::Lobber => {
            shaper.slab([0.0, 0.12, 0.1], [1.0, 0.56, 1.0], paint.shade(1.2));
            shaper.brick([0.0, 0.41, 0.25], [0.6, 0.04, 0.16], eye);
        }
        Enemy::Gunner | Enemy::Mite | Enemy::Dodger | Enemy::Splitter | Enemy::Miner => {
            dome(shaper, 4, 0.5, dark.shade(1.5))
        }
        Enemy::Rusher => shaper.lathe([0.0, 0.45, 0.0], 5, &[(0.12, 0.0), (0.05, 0.4)], neon(FIRE)),
        Enemy::Mortar => shaper
            .mirrored(|shaper, side| shaper.slab([side * 0.56, 0.1, 0.0], [0.2, 0.7, 0.9], paint)),
        Enemy::Banker => {
            dome(shaper, 3, 0.95, matt(STEEL).shade(0.8));
            shaper.mirrored(|shaper, side| {
                shaper.slab([side * 0.75, 0.3, 0.3], [0.1, 0.7, 0.8], matt(TEXT))
            });
        }
        Enemy::Flamer => {
            dome(shaper, 8, 0.5, dark);
            shaper.mirrored(|shaper, side| {
                shaper.tube(
                    [side * 0.42, 0.36, 1.15],
                    &[(0.14, 0.0), (0.32, 0.14), (0.32, 0.9), (0.14, 1.05)],
                    matt(FIRE).glowing(0.5).shade(1.3),
                )
            });
        }
        Enemy::Bulwark => {
            dome(shaper, 6, 0.55, paint);
            for turn in [-0.8, 0.0, 0.8] {
                let place = Transform::from_rotation(Quat::from_rotation_y(turn));
                shaper.within(place, |shaper| {
                    shaper.bevelled(
                        vec3(0.0, -0.05, -1.12),
                        vec3(1.0, 1.3, 0.2),
                        0.07,
                        matt(STEEL),
                        neon(ENERGY),
                    )
                });
            }
        }
        Enemy::Mender => {
            shaper.lathe([0.0, -0.1, 0.0], 10, &[(0.7, 0.0), (0.62, 0.3)], paint);
            [[1.3, 0.16, 0.36], [0.36, 0.16, 1.3]]
                .into_iter()
                .for_each(|size| shaper.brick([0.0, 0.3, 0.0], size, neon(MEND)));
        }
        Enemy::Warden => {
            shaper.slab([0.0, 0.16, 0.1], [1.25, 0.55, 1.15], paint);
            shaper.slab([0.0, 0.55, 0.25], [0.6, 0.3, 0.55], dark);
            shaper.brick([0.0, 0.56, -0.03], [0.44, 0.1, 0.06], eye);
            shaper.mirrored(|shaper, side| {
                shaper.lathe([side * 0.5, 0.4, 0.55], 5, &[(0.12, 0.0), (0.1, 0.55)], matt(STEEL))
            });
        }
        Enemy::Overlord => {
            dome(shaper, 8, 0.68, paint);
            shaper.around(5, |shaper| {
                shaper.lathe([0.0, 0.3, 0.45], 4, &[(0.14, 0.0), (0.0, 0.65)], neon(FIRE))
            });
        }
    }
}

fn gun(shaper: &mut Shaper, enemy: Enemy) {
    match enemy {
        Enemy::Turret | Enemy::Splitter | Enemy::Bulwark => barrel(shaper, 0.0, 0.19, 1.15),
        Enemy::Lobber => barrel(shaper, 0.0, 0.22, 1.05),
        Enemy::Gunner => shaper.mirrored(|shaper, side| barrel(shaper, side * 0.17, 0.07, 1.4)),
        Enemy::Dodger | Enemy::Mite => barrel(shaper, 0.0, 0.08, 1.2),
        Enemy::Mortar => barrel(shaper, 0.0, 0.33, 1.5),
        Enemy::Banker => barrel(shaper, 0.0, 0.11, 1.9),
        Enemy::Flamer => {
            shaper.tube(Vec3::ZERO, &[(0.1, 0.0), (0.1, 0.8), (0.3, 1.2)], matt(RUBBER).shade(4.0))
        }
        Enemy::Warden => shaper.mirrored(|shaper, side| barrel(shaper, side * 0.3, 0.13, 1.25)),
        Enemy::Overlord => {
            [-0.32, 0.0, 0.32].into_iter().for_each(|x| barrel(shaper, x, 0.11, 1.3 - x.abs()))
        }
        Enemy::Rusher | Enemy::Miner | Enemy::Mender => {
            shaper.tube(Vec3::ZERO, &[(0.05, 0.0), (0.03, 0.5)], matt(STEEL))
        }
    }
}
