//! The colony that Invaders defends: domes and craters on a plain, under a range of hills.

use bevy::prelude::*;
use rand::RngExt;

use super::{Anchor, BackdropMesh, undulation};
use crate::{
    client::view::{
        Theme,
        material::MaterialKind,
        mesh_builder::MeshBuilder,
        paint::{matt, neon},
        palette::{STEEL, hex},
    },
    sim::mechanics::Field,
};

const GROUND: f32 = 0.6 - Field::HALF.y;
const PLAIN: Vec2 = Vec2::new(400.0, 110.0);

pub(crate) fn colony(theme: Theme) -> BackdropMesh {
    let (mut builder, mut rng) = (MeshBuilder::default(), theme.rng());
    let (dust, shift) = (matt(theme.horizon).tinted(STEEL, 0.04), rng.signed_vec3().xy() * 50.0);
    builder.grid([64, 12], |at| {
        let point = vec2(at.x - 0.5, -at.y) * PLAIN + Vec2::Y * 2.0;
        let rough = undulation(point / 19.0 + shift);
        let hills = (at.y * 2.0 - 1.0).max(0.0) * (8.0 + 11.0 * rough);
        (vec3(point.x, GROUND + hills, point.y), dust.shade(0.9 + 0.3 * rough))
    });
    // The ground is cut away in front, and the line along the cut is where a monster has landed.
    builder.cuboid([0.0, GROUND - 30.0, 1.5], [PLAIN.x, 60.0, 1.0], dust.shade(0.18));
    builder.cuboid([0.0, GROUND, 2.0], [PLAIN.x, 0.12, 0.12], neon(theme.trim).shade(0.7));

    for lot in -14..=14i8 {
        let foot = vec3(f32::from(lot) * 7.0, GROUND, -rng.random_range(22.0..52.0));
        let radius = rng.random_range(1.4..2.6);
        if rng.random_bool(0.45) {
            builder.lathe(
                foot,
                9,
                &[(radius * 1.3, 0.0), (radius, 0.5), (radius * 0.7, 0.05)],
                dust.shade(1.3),
            );
            continue;
        }
        let steel = dust.tinted(STEEL, 0.1);
        builder.lathe(foot, 10, &[(radius * 1.08, 0.0), (radius * 1.08, 0.5)], steel);
        builder.lathe(
            foot,
            10,
            &[(radius * 1.02, 0.5), (radius * 1.02, 0.68)],
            matt(hex(0xFFD9A0)).shade(0.22).glowing(1.0),
        );
        let dome = [(1.0, 0.0), (0.9, 0.4), (0.6, 0.75), (0.0, 0.92)]
            .map(|(out, up)| (out * radius, 0.68 + up * radius));
        builder.lathe(foot, 10, &dome, steel.tinted(theme.glow, 0.12));
        let mast = foot + Vec3::X * radius * 1.3;
        builder.lathe(
            mast,
            4,
            &[(0.3, 0.0), (0.06, radius * 1.7), (0.35, radius * 1.8), (0.0, radius * 2.0)],
            steel,
        );
    }
    BackdropMesh(builder, MaterialKind::Distant, Anchor::World)
}
