//! The player's tank model, and the hulls and barrel that enemies share with it.
//!
//! The ground is at y = -0.8, forward is -Z, and a barrel pivots about its own origin.

use bevy::prelude::*;

use super::Part;
use crate::{
    client::view::{
        mesh_builder::FlatMeshBuilder,
        paint::{Paint, emissive, matte},
        palette::{self, RUBBER, STEEL, TEXT},
    },
    sim::Seat,
};

/// The turret has its player's colour and emblem, and the hull the colour of its side.
pub(crate) fn player(builder: &mut FlatMeshBuilder, part: Part, seat: Seat, team: Color) {
    let paint = matte(palette::seat(seat));
    match part {
        Part::Turret => {
            builder.lathe(
                [0.0, -0.12, 0.05],
                8,
                &[(0.56, 0.0), (0.62, 0.2), (0.5, 0.52)],
                paint.shade(1.15),
            );
            emblem(builder, seat, vec3(0.0, 0.41, 0.05));
        }
        Part::Barrel => barrel(builder, 0.0, 0.14, 1.25),
        _ => tracked_hull(builder, vec2(1.75, 2.0), matte(team), emissive(palette::ENERGY)),
    }
}

/// A disc, a triangle, a square or a cross, so that players differ by more than colour.
fn emblem(builder: &mut FlatMeshBuilder, seat: Seat, at: Vec3) {
    let white = matte(TEXT).with_emission(0.8);
    let mut plate =
        |sides, radius| builder.lathe(at, sides, &[(radius, 0.0), (radius, 0.03)], white);
    match seat {
        Seat::One => plate(12, 0.27),
        Seat::Two => plate(3, 0.38),
        Seat::Three => plate(4, 0.34),
        Seat::Four => {
            builder.cuboid(at, [0.66, 0.05, 0.18], white);
            builder.cuboid(at, [0.18, 0.05, 0.66], white);
        }
    }
}

pub(crate) fn tracked_hull(builder: &mut FlatMeshBuilder, size: Vec2, paint: Paint, lamp: Paint) {
    builder.bevelled_cuboid([0.0, -0.36, 0.0], [size.x - 0.7, 0.54, size.y - 0.25], paint);
    builder.mirrored(|builder, side| {
        let x = side * (size.x / 2.0 - 0.22);
        builder.bevelled(
            vec3(x, -0.54, 0.0),
            vec3(0.44, 0.52, size.y),
            0.13,
            matte(RUBBER),
            matte(RUBBER).shade(3.0),
        );
        builder.bevelled_cuboid([x, -0.25, 0.1], [0.46, 0.12, size.y * 0.62], paint.shade(0.6));
        for wheel in [-0.3, 0.0, 0.3] {
            builder.cuboid([x, -0.57, wheel * size.y], [0.47, 0.2, 0.24], matte(STEEL).shade(0.5));
        }
        builder.cuboid([side * 0.3, -0.2, 0.14 - size.y / 2.0], [0.2, 0.14, 0.12], lamp);
    });
}

pub(crate) fn wheeled_hull(builder: &mut FlatMeshBuilder, paint: Paint, lamp: Paint) {
    builder.tube([0.0, -0.38, 0.9], &[(0.3, 0.0), (0.46, 0.3), (0.42, 1.2), (0.12, 2.0)], paint);
    builder.mirrored(|builder, side| {
        for (z, diameter) in [(0.55, 0.66), (-0.5, 0.52)] {
            builder.bevelled(
                vec3(side * 0.68, diameter / 2.0 - 0.8, z),
                vec3(0.36, diameter, diameter),
                0.14,
                matte(RUBBER),
                matte(RUBBER).shade(3.5),
            );
            builder.cuboid([side * 0.45, -0.5, z], [0.86, 0.12, 0.14], matte(STEEL).shade(0.5));
        }
    });
    builder.cuboid([0.0, -0.05, 0.85], [1.2, 0.06, 0.2], lamp);
}

pub(crate) fn barrel(builder: &mut FlatMeshBuilder, x: f32, radius: f32, length: f32) {
    let start = [x, 0.0, 0.0];
    let lip = radius * 1.35;
    builder.tube(
        start,
        &[
            (radius * 1.5, 0.0),
            (radius * 1.4, length * 0.5),
            (radius, length * 0.55),
            (radius, length - 0.2),
        ],
        matte(STEEL),
    );
    builder.tube(start, &[(lip, length - 0.22), (lip, length)], matte(STEEL).shade(0.35));
}
