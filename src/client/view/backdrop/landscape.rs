//! The backdrop far beneath a race: a sea with wooded stacks, icebergs, mesas or basalt, as the
//! level's sky says.

use bevy::prelude::*;
use rand::RngExt;

use super::{Anchor, BackdropMesh, noise};
use crate::{
    client::view::{
        Theme,
        material::MaterialKind,
        mesh_builder::FlatMeshBuilder,
        paint::matte,
        palette::{ICE, hex},
    },
    data::level::Sky,
    sim::SimRng,
};

const WIDTH: f32 = 130.0;
const LOTS_PER_SIDE: u8 = 4;
/// From the lowest track down to the sea.
const DEPTH: f32 = 40.0;

pub(crate) fn sea_and_islands(theme: Theme) -> BackdropMesh {
    let mut builder = FlatMeshBuilder::default();
    let mut rng = theme.rng();

    let sea = matte(theme.horizon).shade(0.55).with_emission(1.0);
    builder.grid([6, 6], |at| {
        // Opposite sides take the same values, so that copies meet without a seam.
        let shimmer = noise((at * 6.0).round() % 6.0).max(0.0);
        (
            vec3(at.x - 0.5, 0.0, 0.5 - at.y) * WIDTH,
            sea.tinted(theme.glow, if theme.sky == Sky::Ember { 0.45 } else { 0.12 } * shimmer),
        )
    });

    for lot in 0..LOTS_PER_SIDE * LOTS_PER_SIDE {
        let cell = vec2((lot % LOTS_PER_SIDE).into(), (lot / LOTS_PER_SIDE).into());
        let jitter = rng.signed_vec3().xy() * 0.35;
        let centre = ((cell + 0.5 + jitter) / f32::from(LOTS_PER_SIDE) - 0.5) * WIDTH;
        let transform = Transform::from_xyz(centre.x, 0.0, centre.y)
            .with_rotation(Quat::from_rotation_y(rng.random_range(0.0..6.0)));
        let radius = rng.random_range(4.0..8.0);
        let height = rng.random_range(8.0..DEPTH - 13.0);
        builder.with_transform(transform, |builder| match theme.sky {
            Sky::Night => wooded_stack(builder, radius, height, &mut rng),
            Sky::Aurora => iceberg(builder, radius, height, &mut rng),
            Sky::Dusk => mesa(builder, radius, height),
            Sky::Ember => basalt(builder, radius, height, theme, &mut rng),
        });
    }

    BackdropMesh {
        builder,
        material: MaterialKind::Distant,
        anchor: Anchor::Ground { width: WIDTH, yaw: 0.0, depth: DEPTH },
    }
}

fn wooded_stack(builder: &mut FlatMeshBuilder, radius: f32, height: f32, rng: &mut SimRng) {
    builder.lathe(
        Vec3::ZERO,
        6,
        &[(radius * 1.2, 0.0), (radius * 0.7, height * 0.5), (radius, height)],
        matte(hex(0x283252)),
    );
    builder.lathe(
        Vec3::Y * height,
        6,
        &[(radius * 1.05, 0.0), (radius * 0.9, 0.7)],
        matte(hex(0x244E58)),
    );
    for _ in 0..4 {
        let foot = (rng.signed_vec3() * radius * 0.55).with_y(height + 0.7);
        let size = rng.random_range(1.0..1.7);
        builder.lathe(foot, 4, &[(size, 0.3), (0.0, size * 3.0)], matte(hex(0x1E5C5C)));
    }
}

fn iceberg(builder: &mut FlatMeshBuilder, radius: f32, height: f32, rng: &mut SimRng) {
    let ice = matte(ICE).shade(0.15).with_emission(0.15);
    builder.lathe(Vec3::ZERO, 7, &[(radius * 1.9, 0.0), (radius * 1.8, 1.0)], ice.shade(0.7));
    for scale in [1.1, 0.6, 0.4] {
        let lean = rng.signed_vec3().with_y(0.0) * (1.2 - scale);
        let transform = Transform::from_translation(lean * radius * 1.5)
            .looking_to(Vec3::NEG_Z, Vec3::Y + lean * 0.5);
        let profile = [(radius * 0.7, 0.0), (radius * 0.55, height * 0.7), (0.0, height)];
        builder.with_transform(transform.with_scale(Vec3::splat(scale)), |builder| {
            builder.lathe(Vec3::ZERO, 5, &profile, ice)
        });
    }
}

fn mesa(builder: &mut FlatMeshBuilder, radius: f32, height: f32) {
    let strata = [(1.9, 0.0), (1.0, 0.35), (0.9, 0.6), (1.0, 0.68), (0.85, 0.9), (1.05, 1.0)];
    for (pair, colour) in strata.windows(2).zip([0x4C2C58, 0x643460].into_iter().cycle()) {
        let profile = [pair[0], pair[1]].map(|(out, up)| (out * radius, up * height));
        builder.lathe(Vec3::ZERO, 6, &profile, matte(hex(colour)));
    }
}

fn basalt(builder: &mut FlatMeshBuilder, radius: f32, height: f32, theme: Theme, rng: &mut SimRng) {
    builder.lathe(
        Vec3::ZERO,
        7,
        &[(radius * 1.5, 0.0), (radius * 1.3, 0.3)],
        matte(theme.glow).shade(0.5).with_emission(1.0),
    );
    builder.radial(4, |builder| {
        let top = height * rng.random_range(0.4..1.0);
        builder.lathe(
            [radius * 0.55, 0.0, 0.0],
            6,
            &[(radius * 0.5, 0.0), (radius * 0.45, top)],
            matte(hex(0x2C2234)),
        );
    });
}
