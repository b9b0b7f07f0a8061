//! Backdrops on and above the horizon: mountains, a moon, a sun and an aurora.

use std::f32::consts::TAU;

use bevy::prelude::*;
use rand::RngExt;

use super::{Anchor, BackdropMesh, noise};
use crate::{
    client::view::{
        Theme,
        material::MaterialKind,
        mesh_builder::FlatMeshBuilder,
        paint::celestial,
        palette::{TEXT, ZENITH, hex},
    },
    data::level::Sky,
    sim::{SimRng, heading},
};

/// Peaks stand in front of the stars, and the rest is behind them.
const PEAK_DISTANCE: f32 = 190.0;
const AURORA_DISTANCE: f32 = 230.0;

/// A ring of mountains, and behind it a moon, aurora, sunset or eclipse, as the level's sky says.
pub(crate) fn mountains_and_sky(theme: Theme) -> BackdropMesh {
    let mut builder = FlatMeshBuilder::default();
    let mut rng = theme.rng();

    for (distance, opacity) in [(PEAK_DISTANCE, 0.5), (PEAK_DISTANCE + 9.0, 0.25)] {
        peaks(&mut builder, distance, opacity, theme, &mut rng);
    }

    let bearing = heading(rng.random_range(0.2..0.5) * if rng.random() { 1.0 } else { -1.0 });
    let facing = |elevation: f32| {
        Transform::from_translation((bearing + Vec3::Y * elevation) * (PEAK_DISTANCE + 14.0))
            .looking_to(bearing, Vec3::Y)
    };
    match theme.sky {
        Sky::Night => {
            builder.with_transform(facing(0.1), |builder| moon(builder, 12.0, theme, &mut rng))
        }
        Sky::Aurora => aurora(&mut builder, theme, &mut rng),
        Sky::Dusk => builder.with_transform(facing(0.05), |builder| {
            sun(builder, 24.0, [hex(0xFFD9A0), theme.glow], 1.0)
        }),
        Sky::Ember => builder.with_transform(facing(0.12), |builder| {
            halo(builder, 17.0, 45.0, hex(0xFF8860), 0.8);
            disc(builder, Vec3::Z, 16.5, ZENITH);
        }),
    }

    BackdropMesh { builder, material: MaterialKind::Celestial, anchor: Anchor::Camera }
}

/// Skyline's sun and clouds, dim enough for what flies in front to stand out.
pub(crate) fn sunset(theme: Theme) -> BackdropMesh {
    let mut builder = FlatMeshBuilder::default();
    let mut rng = theme.rng();

    let transform = Transform::from_xyz(rng.random_range(-60.0..60.0), 7.0, -190.0);
    builder
        .with_transform(transform, |builder| sun(builder, 30.0, [hex(0x9C6CFF), theme.glow], 0.42));

    for _ in 0..26 {
        let middle = vec3(
            rng.random_range(-260.0..260.0),
            rng.random_range(8.0..60.0),
            rng.random_range(-204.0..-192.0),
        );
        let half = vec2(rng.random_range(14.0..40.0), rng.random_range(0.6..1.5));
        builder.grid([8, 1], |at| {
            let at = at * 2.0 - 1.0;
            (
                middle + (half * vec2(at.x, at.y * (1.0 - at.x * at.x))).extend(0.0),
                celestial(theme.glow, 0.05 - 0.035 * at.y),
            )
        });
    }

    BackdropMesh { builder, material: MaterialKind::Celestial, anchor: Anchor::World }
}

/// A ring of mountains whose feet are lost in haze. Each has a lit and a shaded flank.
fn peaks(
    builder: &mut FlatMeshBuilder,
    distance: f32,
    opacity: f32,
    theme: Theme,
    rng: &mut SimRng,
) {
    builder.radial(26, |builder| {
        let height: f32 = rng.random_range(-3.0..17.0);
        let middle = rng.random_range(-14.0..14.0);
        let z = -distance - rng.random_range(0.0..3.0);
        let top_width = if theme.sky == Sky::Dusk { rng.random_range(3.0..9.0) } else { 0.0 };
        let base_width = (height + 30.0) * rng.random_range(0.9..1.4);

        builder.mirrored(|builder, side| {
            let rock = celestial(theme.horizon, 0.0).shade(0.55 + 0.25 * side);
            builder.grid([1, 5], |at| {
                let out = if side > 0.0 { at.x } else { at.x - 1.0 };
                let ridge = ops::sin(at.y * 9.0 + height) * 3.0 * (1.0 - at.y);
                let x = middle + ridge + out * base_width.lerp(top_width, at.y);
                (
                    vec3(x, (-30.0).lerp(height, at.y), z),
                    rock.with_emission((opacity * 1.9 * at.y).min(1.0)),
                )
            });
        });
    });
}

fn aurora(builder: &mut FlatMeshBuilder, theme: Theme, rng: &mut SimRng) {
    // For each row of vertices: its height over the lower edge, its opacity and its violet tint.
    const ROWS: [(f32, f32, f32); 5] =
        [(-3.0, 0.0, 0.0), (0.0, 0.7, 0.0), (9.0, 0.35, 0.1), (24.0, 0.12, 0.7), (46.0, 0.0, 1.0)];

    let shift = rng.signed_vec3().xy() * 20.0;
    builder.grid([160, 4], |at| {
        let direction = heading(-TAU * at.x);
        let lower_edge = 18.0 + 13.0 * noise(direction.xz() * 1.4 + shift);
        let rays = 0.55 + 0.45 * noise(direction.xz() * 11.0 + shift);
        let (height, opacity, violet) = ROWS[(at.y * 4.0).round() as usize];
        (
            direction * AURORA_DISTANCE + Vec3::Y * (lower_edge + height),
            celestial(theme.glow, opacity * rays).tinted(hex(0x9C6CFF), violet),
        )
    });
}

fn moon(builder: &mut FlatMeshBuilder, radius: f32, theme: Theme, rng: &mut SimRng) {
    halo(builder, radius, radius * 3.2, theme.glow, 0.4);
    disc(builder, Vec3::Z * 0.5, radius * 1.02, TEXT.darker(0.2));
    for crater in 0..6u8 {
        let at =
            Vec2::from_angle(f32::from(crater) * 2.4) * radius * (0.15 + 0.11 * f32::from(crater));
        disc(builder, at.extend(1.0), radius * rng.random_range(0.08..0.2), hex(0xA8B4D8));
    }
}

/// A disc with a vertical gradient, and a halo.
fn sun(builder: &mut FlatMeshBuilder, radius: f32, [top, bottom]: [Color; 2], opacity: f32) {
    halo(builder, radius * 0.95, radius * 2.8, bottom, opacity * 0.4);
    builder.grid([1, 20], |at| {
        let edge = Vec2::from_angle((at.y - 0.5) * TAU / 2.0) * radius;
        (
            vec3(edge.x * (at.x * 2.0 - 1.0), edge.y, 1.0),
            celestial(bottom, opacity).tinted(top, at.y),
        )
    });
}

/// A glow round the origin that faces +Z, and fades away from the inner radius to the outer.
pub(crate) fn halo(
    builder: &mut FlatMeshBuilder,
    inner: f32,
    outer: f32,
    colour: Color,
    opacity: f32,
) {
    builder.grid([7, 28], |at| {
        let point = Vec2::from_angle(TAU * at.y) * inner.lerp(outer, at.x * at.x);
        (point.extend(0.0), celestial(colour, opacity * (1.0 - at.x).powi(2)))
    });
}

fn disc(builder: &mut FlatMeshBuilder, centre: Vec3, radius: f32, colour: Color) {
    let rim = (0..28u8)
        .map(|step| centre + (Vec2::from_angle(TAU * f32::from(step) / 28.0) * radius).extend(0.0));
    builder.face(&rim.collect::<Vec<_>>(), celestial(colour, 1.0));
}
