//! The backdrop of Invaders: a lunar colony of domes and craters, under a range of hills.

use bevy::prelude::*;
use rand::RngExt;

use super::{Anchor, BackdropMesh, noise};
use crate::{
    client::view::{
        Theme,
        material::MaterialKind,
        mesh_builder::FlatMeshBuilder,
        paint::{Paint, emissive, matte},
        palette::{STEEL, hex},
    },
    sim::mechanics::Field,
};

const GROUND_HEIGHT: f32 = 0.6 - Field::HALF.y;
const PLAIN_SIZE: Vec2 = Vec2::new(400.0, 110.0);

pub(crate) fn colony(theme: Theme) -> BackdropMesh {
    let mut builder = FlatMeshBuilder::default();
    let mut rng = theme.rng();

    let dust = matte(theme.horizon).tinted(STEEL, 0.04);
    let shift = rng.signed_vec3().xy() * 50.0;
    builder.grid([64, 12], |at| {
        let point = vec2(at.x - 0.5, -at.y) * PLAIN_SIZE + Vec2::Y * 2.0;
        let rough = noise(point / 19.0 + shift);
        let hills = (at.y * 2.0 - 1.0).max(0.0) * (8.0 + 11.0 * rough);
        (vec3(point.x, GROUND_HEIGHT + hills, point.y), dust.shade(0.9 + 0.3 * rough))
    });

    // The ground is cut away in front, and the line along the cut is where invaders land.
    builder.cuboid([0.0, GROUND_HEIGHT - 30.0, 1.5], [PLAIN_SIZE.x, 60.0, 1.0], dust.shade(0.18));
    builder.cuboid(
        [0.0, GROUND_HEIGHT, 2.0],
        [PLAIN_SIZE.x, 0.12, 0.12],
        emissive(theme.trim).shade(0.7),
    );

    for lot in -14..=14i8 {
        let foot = vec3(f32::from(lot) * 7.0, GROUND_HEIGHT, -rng.random_range(22.0..52.0));
        let radius = rng.random_range(1.4..2.6);
        if rng.random_bool(0.45) {
            crater(&mut builder, foot, radius, dust);
        } else {
            dome(&mut builder, foot, radius, dust.tinted(STEEL, 0.1), theme);
        }
    }

    BackdropMesh { builder, material: MaterialKind::Distant, anchor: Anchor::World }
}

fn crater(builder: &mut FlatMeshBuilder, foot: Vec3, radius: f32, dust: Paint) {
    let profile = [(radius * 1.3, 0.0), (radius, 0.5), (radius * 0.7, 0.05)];
    builder.lathe(foot, 9, &profile, dust.shade(1.3));
}

/// A dome on a ring of lit windows, with a mast beside it.
fn dome(builder: &mut FlatMeshBuilder, foot: Vec3, radius: f32, steel: Paint, theme: Theme) {
    let windows = matte(hex(0xFFD9A0)).shade(0.22).with_emission(1.0);
    builder.lathe(foot, 10, &[(radius * 1.08, 0.0), (radius * 1.08, 0.5)], steel);
    builder.lathe(foot, 10, &[(radius * 1.02, 0.5), (radius * 1.02, 0.68)], windows);

    let roof = [(1.0, 0.0), (0.9, 0.4), (0.6, 0.75), (0.0, 0.92)]
        .map(|(out, up)| (out * radius, 0.68 + up * radius));
    builder.lathe(foot, 10, &roof, steel.tinted(theme.glow, 0.12));

    let mast = [(0.3, 0.0), (0.06, radius * 1.7), (0.35, radius * 1.8), (0.0, radius * 2.0)];
    builder.lathe(foot + Vec3::X * radius * 1.3, 4, &mast, steel);
}
