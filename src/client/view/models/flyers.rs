//! Models for the arcade modes: the players' ship and jet, and the enemies. All are seen from +Z.

use bevy::prelude::*;

use super::{FlyerAnimation, FlyerLook, Part};
use crate::{
    client::view::{
        mesh_builder::FlatMeshBuilder,
        paint::{Paint, emissive, matte},
        palette::{self, ALARM, ENERGY, FIRE, HAZARD, RUBBER, STEEL, TEXT},
    },
    data::{Flyer, Kind},
    sim::Seat,
};

/// The left half of each invader's pixel art, top row first, in its two frames. `o` is an eye.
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

pub(crate) fn ship(builder: &mut FlatMeshBuilder, seat: Seat) {
    let paint = matte(palette::seat(seat)).with_emission(0.35);
    builder.lathe(
        [0.0, -0.7, 0.0],
        6,
        &[(0.26, 0.0), (0.4, 0.4), (0.32, 1.0), (0.0, 1.75)],
        matte(TEXT).with_emission(0.2),
    );
    builder.sphere([0.0, 0.15, 0.24], 0.2, 3, |_, _| emissive(ENERGY));
    builder.mirrored(|builder, side| {
        fin(
            builder,
            [vec2(side * 0.2, 0.5), vec2(side * 1.0, -0.5), vec2(side * 0.2, -0.5)],
            paint,
        );
        builder.lathe([side * 0.92, -0.75, 0.0], 5, &[(0.16, 0.0), (0.16, 0.6), (0.0, 1.0)], paint);
    });
}

pub(crate) fn jet(builder: &mut FlatMeshBuilder, seat: Seat) {
    let paint = matte(palette::seat(seat)).with_emission(0.35);
    fuselage(
        builder,
        1.0,
        &[(0.22, -1.0), (0.36, -0.5), (0.34, 0.3), (0.0, 1.35)],
        matte(TEXT).with_emission(0.2),
    );
    builder.sphere([0.3, 0.24, 0.0], 0.24, 3, |_, _| emissive(ENERGY));
    fin(builder, [vec2(-0.3, 0.2), vec2(-1.15, 0.9), vec2(-0.95, 0.1)], paint);
    let swept = Transform::from_rotation(Quat::from_rotation_x(-0.8));
    builder.with_transform(swept, |builder| {
        builder.mirrored(|builder, side| {
            fin(builder, [vec2(0.5, 0.0), vec2(-0.9, side * 1.2), vec2(-0.6, 0.0)], paint)
        })
    });
}

pub(crate) fn flyer_look(flyer: Flyer) -> FlyerLook {
    let (animation, exhaust) = match flyer {
        Flyer::Drifter
        | Flyer::Hulk
        | Flyer::Dart
        | Flyer::Sentry
        | Flyer::Monolith
        | Flyer::Zeppelin => (FlyerAnimation::None, false),
        Flyer::Crab | Flyer::Squid | Flyer::Brute | Flyer::Diver => (FlyerAnimation::Walk, false),
        Flyer::Mothership => (FlyerAnimation::Spin, false),
        Flyer::Drone | Flyer::Weaver | Flyer::Lancer => (FlyerAnimation::Bank, true),
        Flyer::Gunship => (FlyerAnimation::None, true),
    };
    FlyerLook { animation, exhaust }
}

pub(crate) fn flyer(builder: &mut FlatMeshBuilder, part: Part, flyer: Flyer) {
    let size = Kind::Flyer(flyer).default_size();
    let paint = matte(HAZARD).with_emission(0.3);
    let dark = matte(HAZARD).shade(0.3).with_emission(0.3);
    let eye = emissive(ALARM);
    let pose = if part == Part::Pose(true) { 1 } else { 0 };

    match flyer {
        Flyer::Drifter => {
            cube(builder, size, paint, emissive(FIRE));
            studs(builder, size, 0.4, 1.01, dark);
        }
        Flyer::Hulk => {
            cube(builder, size, dark, emissive(FIRE));
            studs(builder, size, 0.5, 1.12, paint);
        }
        Flyer::Dart => {
            cube(builder, size, matte(TEXT).shade(0.8), eye);
            studs(builder, size, 0.16, 1.9, eye);
        }
        Flyer::Sentry => {
            cube(builder, size, matte(STEEL).shade(0.4), paint);
            studs(builder, size, 0.42, 1.3, eye);
        }
        Flyer::Monolith => {
            cube(builder, size, matte(RUBBER).shade(2.5), eye);
            studs(builder, size, 0.62, 1.04, dark);
            studs(builder, size, 0.24, 1.16, emissive(FIRE));
        }
        Flyer::Crab => invader(builder, CRAB[pose], paint),
        Flyer::Squid => invader(builder, SQUID[pose], matte(FIRE).with_emission(0.5).shade(1.2)),
        Flyer::Brute => invader(builder, BRUTE[pose], matte(ALARM).shade(0.7).with_emission(0.4)),
        Flyer::Diver => {
            invader(builder, DIVER[pose], matte(palette::hex(0xFFC59A)).with_emission(0.4))
        }
        Flyer::Mothership => {
            builder.lathe(
                [0.0, -1.4, 0.0],
                14,
                &[(1.2, 0.0), (3.2, 0.5), (4.7, 1.2), (4.3, 1.6), (2.2, 2.0)],
                matte(STEEL).shade(0.5).with_emission(0.2),
            );
            builder.sphere([0.0, 0.4, 0.0], 1.6, 5, |_, _| paint);
            builder.radial(14, |builder| builder.cuboid([0.0, -0.1, 4.5], [0.8, 0.36, 0.3], eye));
        }
        Flyer::Drone => {
            fuselage(builder, -1.0, &[(0.3, -0.9), (0.58, -0.3), (0.5, 0.4), (0.2, 0.9)], paint);
            builder.sphere([-0.8, 0.0, 0.0], 0.26, 3, |_, _| eye);
            fuselage(builder, -1.0, &[(0.6, -0.3), (0.57, 0.05)], dark);
            builder.sphere([-0.4, 0.2, 0.25], 0.3, 3, |_, _| matte(TEXT).with_emission(0.6));
            builder.mirrored(|builder, side| {
                fin(
                    builder,
                    [vec2(0.2, side * 0.3), vec2(1.05, side * 0.75), vec2(0.9, 0.0)],
                    matte(FIRE).with_emission(0.5),
                )
            });
            builder.cuboid([0.0, 0.6, 0.0], [0.14, 0.3, 0.14], dark);
            builder.cuboid([0.0, 0.76, 0.0], [1.7, 0.08, 0.3], matte(STEEL).with_emission(0.4));
        }
        Flyer::Weaver => {
            builder.sphere(Vec3::ZERO, 0.45, 4, |ring, _| if ring == 2 { eye } else { dark });
            builder.mirrored(|builder, side| {
                fin(
                    builder,
                    [vec2(-0.7, side * 0.2), vec2(1.0, side * 0.95), vec2(0.3, side * 0.1)],
                    matte(FIRE).with_emission(0.5),
                )
            });
        }
        Flyer::Lancer => {
            fuselage(
                builder,
                -1.0,
                &[(0.3, -0.9), (0.3, -0.2), (0.0, 1.5)],
                matte(ALARM).with_emission(0.5),
            );
            builder.mirrored(|builder, side| {
                fin(builder, [vec2(0.2, 0.0), vec2(1.1, side * 0.7), vec2(0.9, 0.0)], matte(TEXT))
            });
        }
        Flyer::Gunship => {
            fuselage(builder, -1.0, &[(0.35, -1.4), (0.8, -0.7), (0.8, 0.6), (0.4, 1.45)], paint);
            fuselage(builder, -1.0, &[(0.83, -0.5), (0.83, -0.2)], dark);
            fin(
                builder,
                [vec2(0.5, 0.4), vec2(1.7, 1.0), vec2(1.4, 0.0)],
                matte(FIRE).with_emission(0.5),
            );
            builder.bevelled_cuboid([-0.2, -0.65, 0.0], [1.2, 0.55, 1.0], dark);
            builder.cuboid([-1.1, -0.65, 0.0], [1.2, 0.18, 0.18], matte(STEEL));
            builder.cuboid([-0.65, 0.2, 0.0], [0.7, 0.26, 1.52], eye);
            builder.mirrored(|builder, side| {
                builder.cuboid([side * 0.7, 0.8, 0.0], [0.16, 0.4, 0.16], dark);
                builder.cuboid(
                    [side * 0.75, 1.05, 0.0],
                    [1.35, 0.1, 0.4],
                    matte(STEEL).with_emission(0.4),
                );
            });
        }
        Flyer::Zeppelin => {
            let lifted = Transform::from_xyz(0.0, 0.4, 0.0);
            builder.with_transform(lifted, |builder| {
                fuselage(
                    builder,
                    -1.0,
                    &[(0.3, -4.5), (1.5, -3.0), (2.0, -1.0), (2.0, 1.5), (1.4, 3.6), (0.3, 4.6)],
                    paint,
                );
                for x in [-1.0, 1.4] {
                    fuselage(builder, -1.0, &[(2.06, x - 0.2), (2.06, x + 0.2)], dark);
                }
                builder.mirrored(|builder, side| {
                    fin(
                        builder,
                        [vec2(2.2, side * 1.4), vec2(4.8, side * 2.6), vec2(4.4, 0.0)],
                        dark,
                    )
                });
            });
            builder.bevelled_cuboid([-0.6, -1.85, 0.0], [3.6, 0.9, 1.4], matte(STEEL).shade(0.5));
            builder.cuboid([-0.9, -1.85, 0.0], [2.6, 0.25, 1.46], eye);
        }
    }
}

fn cube(builder: &mut FlatMeshBuilder, size: Vec3, face: Paint, edge: Paint) {
    builder.bevelled(Vec3::ZERO, size, size.x * 0.08, face, edge);
}

/// A bar through a cube along each axis. `width` and `length` are fractions of `size`.
fn studs(builder: &mut FlatMeshBuilder, size: Vec3, width: f32, length: f32, paint: Paint) {
    for axis in Vec3::AXES {
        builder.cuboid(Vec3::ZERO, size * (Vec3::splat(width) + axis * (length - width)), paint);
    }
}

/// A lathed body along X. `nose` is 1 if it faces right, and -1 if left.
fn fuselage(builder: &mut FlatMeshBuilder, nose: f32, profile: &[(f32, f32)], paint: Paint) {
    let transform =
        Transform::from_rotation(Quat::from_rotation_z(-nose * std::f32::consts::FRAC_PI_2));
    builder.with_transform(transform, |builder| builder.lathe(Vec3::ZERO, 8, profile, paint));
}

/// A triangle with a low ridge on each side.
fn fin(builder: &mut FlatMeshBuilder, corners: [Vec2; 3], paint: Paint) {
    let middle = (corners.iter().sum::<Vec2>() / 3.0).extend(0.0);
    builder.mirrored(|builder, side| {
        for index in 0..3 {
            builder.hull_face(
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

fn invader(builder: &mut FlatMeshBuilder, rows: [&str; 6], paint: Paint) {
    let whole = rows.map(|half| half.chars().chain(half.chars().rev()).collect::<String>());
    builder.pixel_art(&whole, vec3(0.22, 0.26, 0.55), |cell| {
        if cell == b'o' { emissive(TEXT) } else { paint }
    });
}
