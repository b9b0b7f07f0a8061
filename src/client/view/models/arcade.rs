//! The craft and the enemies of the arcade modes, seen from +Z.

use bevy::prelude::*;

use super::Part;
use crate::{
    client::view::{
        paint::{Paint, matt, neon},
        palette::{self, ALARM, ENERGY, FIRE, HAZARD, RUBBER, STEEL, TEXT},
        shaper::Shaper,
    },
    data::Flyer,
    sim::Seat,
};

/// The left half of each monster, top row first, in its two poses. `o` is an eye.
const CRAB: [[&str; 6]; 2] = [
    ["#....", "#.###", "###o#", ".####", "..#.#", ".#..."],
    [".....", "..###", "###o#", "#####", "#.#.#", "...#."],
];
const SQUID: [[&str; 6]; 2] = [
    ["....#", "...##", "..#oo", "..###", "..#.#", ".#..#"],
    ["....#", "...##", "..#oo", "..###", "..#.#", "..##."],
];
const BRUTE: [[&str; 6]; 2] = [
    ["#...#", "#####", "#oo##", "#####", "#.#.#", "##..."],
    [".#..#", "#####", "#oo##", "#####", ".####", ".##.."],
];
const DIVER: [[&str; 6]; 2] = [
    ["#....", "##..#", ".##o#", "..###", "...##", "....#"],
    [".....", "....#", ".##o#", "#####", "#..##", "....#"],
];

pub fn ship(shaper: &mut Shaper, seat: Seat) {
    let paint = matt(palette::seat(seat)).glowing(0.35);
    shaper.lathe(
        [0.0, -0.7, 0.0],
        6,
        &[(0.26, 0.0), (0.4, 0.4), (0.32, 1.0), (0.0, 1.75)],
        matt(TEXT).glowing(0.2),
    );
    shaper.globe([0.0, 0.15, 0.24], 0.2, 3, |_, _| neon(ENERGY));
    shaper.mirrored(|shaper, side| {
        fin(shaper, [vec2(side * 0.2, 0.5), vec2(side * 1.0, -0.5), vec2(side * 0.2, -0.5)], paint);
        shaper.lathe([side * 0.92, -0.75, 0.0], 5, &[(0.16, 0.0), (0.16, 0.6), (0.0, 1.0)], paint);
    });
}

pub fn jet(shaper: &mut Shaper, seat: Seat) {
    let paint = matt(palette::seat(seat)).glowing(0.35);
    fuselage(
        shaper,
        1.0,
        &[(0.22, -1.0), (0.36, -0.5), (0.34, 0.3), (0.0, 1.35)],
        matt(TEXT).glowing(0.2),
    );
    shaper.globe([0.3, 0.24, 0.0], 0.24, 3, |_, _| neon(ENERGY));
    fin(shaper, [vec2(-0.3, 0.2), vec2(-1.15, 0.9), vec2(-0.95, 0.1)], paint);
    let swept = Transform::from_rotation(Quat::from_rotation_x(-0.8));
    shaper.within(swept, |shaper| {
        shaper.mirrored(|shaper, side| {
            fin(shaper, [vec2(0.5, 0.0), vec2(-0.9, side * 1.2), vec2(-0.6, 0.0)], paint)
        })
    });
}

pub fn flyer(shaper: &mut Shaper, part: Part, flyer: Flyer) {
    let size = flyer.size();
    let (paint, dark, eye) =
        (matt(HAZARD).glowing(0.3), matt(HAZARD).shade(0.3).glowing(0.3), neon(ALARM));
    let cube = |shaper: &mut Shaper, face, edge| {
        shaper.bevelled(Vec3::ZERO, size, size.x * 0.08, face, edge)
    };
    let studs = |shaper: &mut Shaper, breadth: f32, reach: f32, paint| {
        Vec3::AXES.into_iter().for_each(|axis| {
            shaper.brick(
                Vec3::ZERO,
                size * (Vec3::splat(breadth) + axis * (reach - breadth)),
                paint,
            )
        });
    };
    let pose = usize::from(part == Part::Pose(true));
    match flyer {
        Flyer::Drifter => {
            cube(shaper, paint, neon(FIRE));
            studs(shaper, 0.4, 1.01, dark);
        }
        Flyer::Hulk => {
            cube(shaper, dark, neon(FIRE));
            studs(shaper, 0.5, 1.12, paint);
        }
        Flyer::Dart => {
            cube(shaper, matt(TEXT).shade(0.8), eye);
            studs(shaper, 0.16, 1.9, eye);
        }
        Flyer::Sentry => {
            cube(shaper, matt(STEEL).shade(0.4), paint);
            studs(shaper, 0.42, 1.3, eye);
        }
        Flyer::Monolith => {
            cube(shaper, matt(RUBBER).shade(2.5), eye);
            studs(shaper, 0.62, 1.04, dark);
            studs(shaper, 0.24, 1.16, neon(FIRE));
        }
        Flyer::Crab => monster(shaper, CRAB[pose], paint),
        Flyer::Squid => monster(shaper, SQUID[pose], matt(FIRE).glowing(0.5).shade(1.2)),
        Flyer::Brute => monster(shaper, BRUTE[pose], matt(ALARM).shade(0.7).glowing(0.4)),
        Flyer::Diver => monster(shaper, DIVER[pose], matt(palette::hex(0xFFC59A)).glowing(0.4)),
        Flyer::Mothership => {
            shaper.lathe(
                [0.0, -1.4, 0.0],
                14,
                &[(1.2, 0.0), (3.2, 0.5), (4.7, 1.2), (4.3, 1.6), (2.2, 2.0)],
                matt(STEEL).shade(0.5).glowing(0.2),
            );
            shaper.globe([0.0, 0.4, 0.0], 1.6, 5, |_, _| paint);
            shaper.around(14, |shaper| shaper.brick([0.0, -0.1, 4.5], [0.8, 0.36, 0.3], eye));
        }
        Flyer::Drone => {
            fuselage(shaper, -1.0, &[(0.3, -0.9), (0.58, -0.3), (0.5, 0.4), (0.2, 0.9)], paint);
            shaper.globe([-0.8, 0.0, 0.0], 0.26, 3, |_, _| eye);
            fuselage(shaper, -1.0, &[(0.6, -0.3), (0.57, 0.05)], dark);
            shaper.globe([-0.4, 0.2, 0.25], 0.3, 3, |_, _| matt(TEXT).glowing(0.6));
            shaper.mirrored(|shaper, side| {
                fin(
                    shaper,
                    [vec2(0.2, side * 0.3), vec2(1.05, side * 0.75), vec2(0.9, 0.0)],
                    matt(FIRE).glowing(0.5),
                )
            });
            shaper.brick([0.0, 0.6, 0.0], [0.14, 0.3, 0.14], dark);
            shaper.brick([0.0, 0.76, 0.0], [1.7, 0.08, 0.3], matt(STEEL).glowing(0.4));
        }
        Flyer::Weaver => {
            shaper.globe(Vec3::ZERO, 0.45, 4, |ring, _| if ring == 2 { eye } else { dark });
            shaper.mirrored(|shaper, side| {
                fin(
                    shaper,
                    [vec2(-0.7, side * 0.2), vec2(1.0, side * 0.95), vec2(0.3, side * 0.1)],
                    matt(FIRE).glowing(0.5),
                )
            });
        }
        Flyer::Lancer => {
            fuselage(
                shaper,
                -1.0,
                &[(0.3, -0.9), (0.3, -0.2), (0.0, 1.5)],
                matt(ALARM).glowing(0.5),
            );
            shaper.mirrored(|shaper, side| {
                fin(shaper, [vec2(0.2, 0.0), vec2(1.1, side * 0.7), vec2(0.9, 0.0)], matt(TEXT))
            });
        }
        Flyer::Gunship => {
            fuselage(shaper, -1.0, &[(0.35, -1.4), (0.8, -0.7), (0.8, 0.6), (0.4, 1.45)], paint);
            fuselage(shaper, -1.0, &[(0.83, -0.5), (0.83, -0.2)], dark);
            fin(shaper, [vec2(0.5, 0.4), vec2(1.7, 1.0), vec2(1.4, 0.0)], matt(FIRE).glowing(0.5));
            shaper.slab([-0.2, -0.65, 0.0], [1.2, 0.55, 1.0], dark);
            shaper.brick([-1.1, -0.65, 0.0], [1.2, 0.18, 0.18], matt(STEEL));
            shaper.brick([-0.65, 0.2, 0.0], [0.7, 0.26, 1.52], eye);
            shaper.mirrored(|shaper, side| {
                shaper.brick([side * 0.7, 0.8, 0.0], [0.16, 0.4, 0.16], dark);
                shaper.brick([side * 0.75, 1.05, 0.0], [1.35, 0.1, 0.4], matt(STEEL).glowing(0.4));
            });
        }
        Flyer::Zeppelin => {
            let lifted = Transform::from_xyz(0.0, 0.4, 0.0);
            shaper.within(lifted, |shaper| {
                fuselage(
                    shaper,
                    -1.0,
                    &[(0.3, -4.5), (1.5, -3.0), (2.0, -1.0), (2.0, 1.5), (1.4, 3.6), (0.3, 4.6)],
                    paint,
                );
                [-1.0, 1.4].into_iter().for_each(|x| {
                    fuselage(shaper, -1.0, &[(2.06, x - 0.2), (2.06, x + 0.2)], dark)
                });
                shaper.mirrored(|shaper, side| {
                    fin(
                        shaper,
                        [vec2(2.2, side * 1.4), vec2(4.8, side * 2.6), vec2(4.4, 0.0)],
                        dark,
                    )
                });
            });
            shaper.slab([-0.6, -1.85, 0.0], [3.6, 0.9, 1.4], matt(STEEL).shade(0.5));
            shaper.brick([-0.9, -1.85, 0.0], [2.6, 0.25, 1.46], eye);
        }
    }
}

/// A lathed body along X, whose nose points toward `way`.
fn fuselage(shaper: &mut Shaper, way: f32, profile: &[(f32, f32)], paint: Paint) {
    let place = Transform::from_rotation(Quat::from_rotation_z(-way * std::f32::consts::FRAC_PI_2));
    shaper.within(place, |shaper| shaper.lathe(Vec3::ZERO, 8, profile, paint));
}

/// A triangle with a low ridge on each side.
fn fin(shaper: &mut Shaper, corners: [Vec2; 3], paint: Paint) {
    let middle = (corners.iter().sum::<Vec2>() / 3.0).extend(0.0);
    shaper.mirrored(|shaper, side| {
        for index in 0..3 {
            shaper.hull_face(
                &mut [
                    corners[index].extend(0.0),
                    corners[(index + 1) % 3].extend(0.0),
                    middle.with_z(side * 0.14),
                ],
                middle,
                paint,
            );
        }
    });
}

fn monster(shaper: &mut Shaper, rows: [&str; 6], paint: Paint) {
    let whole = rows.map(|half| half.chars().chain(half.chars().rev()).collect::<String>());
    shaper.pixels(
        &whole,
        vec3(0.22, 0.26, 0.55),
        |cell| if cell == b'o' { neon(TEXT) } else { paint },
    );
}
