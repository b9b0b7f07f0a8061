//! Models of props: crates, barrels, platforms, bumpers, arches, pads and the like.

use bevy::prelude::*;

use crate::{
    client::view::{
        mesh_builder::FlatMeshBuilder,
        paint::{Paint, emissive, matte},
        palette::{self, ENERGY, GOLD, HAZARD, RUBBER, STEEL, TEXT, WOOD},
    },
    data::Kind,
};

pub(crate) fn prop(builder: &mut FlatMeshBuilder, kind: Kind, size: Vec3) {
    match kind {
        Kind::Crate => wooden_crate(builder, size),
        Kind::Barrel => barrel(builder),
        Kind::Box => {
            let bevel = (size.min_element() * 0.08).min(0.1);
            builder.bevelled(
                Vec3::ZERO,
                size,
                bevel,
                matte(HAZARD).with_emission(0.2).striped(1.1),
                matte(palette::FIRE).with_emission(1.0),
            );
        }
        Kind::LooseBox => builder.bevelled(
            Vec3::ZERO,
            size,
            0.12,
            matte(palette::FIRE).shade(0.8).striped(2.2),
            matte(WOOD),
        ),
        Kind::Platform => {
            builder.bevelled(
                Vec3::ZERO,
                size,
                (size.y * 0.25).min(0.1),
                matte(palette::FLOOR).shade(1.8),
                emissive(ENERGY).shade(0.7),
            );
            builder.lathe(
                [0.0, size.y / 2.0, 0.0],
                4,
                &[(size.xz().min_element() * 0.4, 0.0), (size.xz().min_element() * 0.4, 0.01)],
                matte(palette::FLOOR),
            );
        }
        Kind::Bumper => {
            builder.lathe(
                [0.0, -0.5, 0.0],
                12,
                &[(0.72, 0.0), (0.6, 0.2), (0.5, 0.75), (0.74, 0.8), (0.62, 1.0)],
                matte(TEXT).shade(0.7),
            );
            builder.lathe(
                [0.0, -0.2, 0.0],
                12,
                &[(0.6, 0.0), (0.72, 0.16), (0.6, 0.32)],
                emissive(palette::hex(0xFF6FD0)),
            );
            builder.lathe(
                [0.0, 0.5, 0.0],
                12,
                &[(0.36, 0.0), (0.26, 0.08)],
                emissive(palette::hex(0xFF6FD0)),
            );
        }
        Kind::Boost => boost_pad(builder, size),
        Kind::Checkpoint => arch(builder, size, emissive(ENERGY)),
        Kind::Gate => arch(builder, size, emissive(GOLD)),
        Kind::Ruler => ruler(builder, size),
        Kind::Goal => goal(builder, size),
        Kind::Brick => brick_block(builder, size),
        Kind::Bunker => builder.bevelled(
            Vec3::ZERO,
            size,
            0.09,
            matte(palette::HEAL).shade(0.3).with_emission(0.3),
            matte(palette::HEAL).with_emission(0.6),
        ),
        Kind::Pad => {
            let edge = size.x * 0.42;
            builder.cuboid(
                Vec3::NEG_Y * 0.015,
                [edge * 2.0, 0.01, edge * 2.0],
                matte(palette::WALL),
            );
            // Corner brackets, as on a landing field.
            builder.radial(4, |builder| {
                let paint = matte(HAZARD).with_emission(0.7);
                builder.cuboid([edge - 0.2, -0.005, edge], [0.52, 0.02, 0.12], paint);
                builder.cuboid([edge, -0.005, edge - 0.26], [0.12, 0.02, 0.4], paint);
            });
        }
        _ => builder.cuboid(Vec3::ZERO, size, matte(STEEL)),
    }
}

fn wooden_crate(builder: &mut FlatMeshBuilder, size: Vec3) {
    let wood = matte(WOOD);
    let frame = wood.shade(0.42);
    let batten = 0.17;
    builder.cuboid(Vec3::ZERO, size - 0.1, wood);
    builder.radial(4, |builder| {
        let edge = (size.x - batten) / 2.0;
        builder.cuboid([edge, 0.0, edge], [batten, size.y - 2.0 * batten, batten], frame);
        builder.mirrored(|builder, side| {
            builder.cuboid(
                [batten / 2.0, side * edge, edge],
                [size.x - batten, batten, batten],
                frame,
            )
        });
    });
    let diagonal = Transform::from_rotation(Quat::from_rotation_y(std::f32::consts::FRAC_PI_4));
    builder.with_transform(diagonal, |builder| {
        builder.cuboid(Vec3::ZERO, [batten * 0.8, size.y - 0.04, size.z * 1.15], frame.shade(1.4))
    });
}

fn barrel(builder: &mut FlatMeshBuilder) {
    builder.lathe(
        [0.0, -0.65, 0.0],
        10,
        &[(0.44, 0.0), (0.5, 0.12), (0.5, 1.18), (0.44, 1.3)],
        matte(palette::ALARM).shade(0.55),
    );
    builder.lathe(
        [0.0, -0.2, 0.0],
        10,
        &[(0.52, 0.0), (0.52, 0.4)],
        matte(palette::FIRE).with_emission(0.4).striped(2.4),
    );
    builder.lathe([0.0, 0.6, 0.0], 10, &[(0.5, 0.0), (0.48, 0.055)], matte(palette::FLAME));
    builder.lathe([0.0, 0.655, 0.0], 10, &[(0.38, 0.0), (0.38, 0.005)], matte(RUBBER));
    builder.lathe([0.0, 0.66, 0.0], 3, &[(0.3, 0.0), (0.3, 0.02)], emissive(palette::FIRE));
}

fn boost_pad(builder: &mut FlatMeshBuilder, size: Vec3) {
    let floor = 0.02 - size.y / 2.0;
    builder.cuboid([0.0, floor, 0.0], size.with_y(0.02), matte(RUBBER));
    for tip in [-1.3, -0.45, 0.4] {
        builder.mirrored(|builder, side| {
            let mut wing = [vec2(0.0, 0.0), vec2(0.85, 0.6), vec2(0.85, 0.95), vec2(0.0, 0.35)]
                .map(|at| vec3(at.x * side, floor + 0.02, tip + at.y));
            builder.hull_face(&mut wing, Vec3::NEG_Y, emissive(palette::HEAL));
        });
    }
}

fn arch(builder: &mut FlatMeshBuilder, size: Vec3, glow: Paint) {
    let post = matte(palette::WALL).shade(2.5);
    builder.mirrored(|builder, side| {
        let x = side * (size.x / 2.0 + 0.25);
        builder.bevelled_cuboid([x, -0.3, 0.0], [0.36, size.y + 0.6, 0.36], post);
        builder.cuboid([x, 0.3, 0.0], [0.4, size.y * 0.55, 0.12], glow);
        builder.lathe([x, size.y / 2.0, 0.0], 4, &[(0.0, 0.05), (0.3, 0.4), (0.0, 0.8)], glow);
    });
    builder.cuboid([0.0, -size.y / 2.0, 0.0], [size.x, 0.03, 0.22], glow.shade(0.5));
}

/// An arch over a chequered line.
fn goal(builder: &mut FlatMeshBuilder, size: Vec3) {
    arch(builder, size, emissive(GOLD));
    let squares = (size.x / 0.6).round().clamp(2.0, 100.0);
    let side = size.x / squares;
    for index in 0..squares as u8 * 2 {
        let column = f32::from(index / 2);
        let row = f32::from(index % 2) - 0.5;
        let paint = if (index / 2 + index) % 2 == 0 {
            matte(GOLD).with_emission(1.0)
        } else {
            matte(RUBBER)
        };
        let x = (column + 0.5) * side - size.x / 2.0;
        builder.cuboid([x, -size.y / 2.0, row * side], [side, 0.05, side], paint);
        builder.cuboid(
            [x, size.y / 2.0 + (row - 0.5) * side * 0.6, 0.0],
            [side, side * 0.6, 0.1],
            paint,
        );
    }
}

/// Courses of stones, staggered so that it reads as something that can be knocked down.
fn brick_block(builder: &mut FlatMeshBuilder, size: Vec3) {
    for course in 0..3u8 {
        let y = (f32::from(course) - 1.0) * size.y / 3.0;
        let split = if course % 2 == 0 { Vec3::X } else { Vec3::Z };
        let stone = (size * (1.0 - split / 2.0)).with_y(size.y / 3.0);
        builder.mirrored(|builder, side| {
            builder.bevelled_cuboid(
                Vec3::Y * y + split * size * side / 4.0,
                stone,
                matte(palette::BRICK).shade(0.75 + 0.12 * side),
            )
        });
    }
}

/// A tick at each metre from its left end, and a number at every fifth.
fn ruler(builder: &mut FlatMeshBuilder, size: Vec3) {
    // A seven-segment display: a bit mask of the segments for each digit, and the (x, z) of each
    // segment.
    const DIGITS: [u8; 10] = [0x77, 0x24, 0x5D, 0x6D, 0x2E, 0x6B, 0x7B, 0x25, 0x7F, 0x6F];
    const SEGMENTS: [(f32, f32); 7] =
        [(0.0, -2.0), (-1.0, -1.0), (1.0, -1.0), (0.0, 0.0), (-1.0, 1.0), (1.0, 1.0), (0.0, 2.0)];

    let mut stroke = |x: f32, z: f32, width: f32, depth: f32| {
        builder.cuboid([x - size.x / 2.0, 0.0, z], [width, size.y, depth], matte(TEXT).shade(0.6))
    };
    for metres in 0..=size.x.min(999.0) as u16 {
        let numbered = metres % 5 == 0;
        stroke(metres.into(), -size.z / 2.0 + 0.2, 0.08, if numbered { 0.8 } else { 0.3 });
        let label = if numbered { metres.to_string() } else { String::new() };
        for (index, digit) in label.bytes().enumerate() {
            let middle = f32::from(metres) + (index as f32 - (label.len() - 1) as f32 / 2.0) * 0.7;
            let mask = DIGITS[usize::from(digit - b'0')];
            for (bit, (x, z)) in SEGMENTS.into_iter().enumerate() {
                if mask & (1 << bit) == 0 {
                    continue;
                }
                let (width, depth) = if x == 0.0 { (0.5, 0.1) } else { (0.1, 0.54) };
                stroke(middle + x * 0.2, 0.55 + z * 0.22, width, depth);
            }
        }
    }
}
