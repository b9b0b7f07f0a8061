//! Space backdrops: nebulae and planets. They are dim and cool, so that play stands out against
//! them.

use std::f32::consts::TAU;

use bevy::prelude::*;
use rand::RngExt;

use super::{Anchor, BackdropMesh, horizon::halo, noise};
use crate::{
    client::view::{
        Theme,
        material::MaterialKind,
        mesh_builder::FlatMeshBuilder,
        paint::celestial,
        palette::{STEEL, ZENITH, hex},
    },
    sim::heading,
};

pub(crate) fn nebula_and_planet(theme: Theme) -> BackdropMesh {
    let mut builder = FlatMeshBuilder::default();
    let mut rng = theme.rng();

    let shift = rng.signed_vec3().xy() * 50.0;
    let base_hue = rng.random_range(170.0..270.0);
    let first_colour = Color::hsl(base_hue, 0.55, 0.52);
    let second_colour = Color::hsl(base_hue + 55.0, 0.55, 0.52);
    let slope = rng.random_range(-0.35..0.35);
    builder.grid([72, 22], |at| {
        let across = at * 2.0 - 1.0;
        let point = vec2(across.x * 280.0, across.y * 85.0 + across.x * 280.0 * slope);
        let density =
            (0.5 + 0.6 * noise(point / 90.0 + shift) + 0.18 * noise(point / 37.0 - shift)).max(0.0)
                * (1.0 - across * across).element_product();
        let blend = 0.5 + 0.6 * noise(point / 170.0 - shift);
        (
            point.extend(-215.0),
            celestial(first_colour, 0.34 * density * density)
                .tinted(second_colour, blend.clamp(0.0, 1.0)),
        )
    });

    let side = if rng.random() { 1.0 } else { -1.0 };
    let centre = vec3(side * rng.random_range(35.0..50.0), rng.random_range(-24.0..-12.0), -100.0);
    let tilt = Quat::from_euler(EulerRot::ZXY, side * rng.random_range(0.15..0.5), 0.22, 0.0);
    let radius = rng.random_range(13.0..19.0);
    planet(&mut builder, centre, radius, |normal| {
        first_colour.mix(&second_colour, 0.5 + 0.5 * ops::sin(normal.dot(tilt * Vec3::Y) * 11.0))
    });

    // The planet's rings.
    for (inner, outer, opacity) in [(1.3, 1.55, 0.16), (1.6, 1.95, 0.1)] {
        builder.grid([1, 48], |at| {
            let point = tilt * heading(TAU * at.y) * radius * inner.lerp(outer, at.x);
            (
                centre + point,
                celestial(first_colour, opacity * (1.0 - 0.4 * at.x)).tinted(STEEL, 0.4),
            )
        });
    }

    BackdropMesh { builder, material: MaterialKind::Celestial, anchor: Anchor::World }
}

/// The world that the colony in Invaders looks up at.
pub(crate) fn home_planet(theme: Theme) -> BackdropMesh {
    let mut builder = FlatMeshBuilder::default();
    let mut rng = theme.rng();

    let centre = vec3(rng.random_range(-55.0..55.0), rng.random_range(2.0..16.0), -140.0);
    let radius = rng.random_range(15.0..24.0);
    let shift = rng.signed_vec3().xy() * 50.0;
    builder.with_transform(Transform::from_translation(centre), |builder| {
        halo(builder, radius * 0.9, radius * 1.7, theme.glow, 0.25)
    });
    planet(&mut builder, centre, radius, |normal| {
        if noise(normal.xy() * 1.3 + shift) > 0.1 { hex(0x5CB088) } else { hex(0x3468C8) }
    });

    BackdropMesh { builder, material: MaterialKind::Celestial, anchor: Anchor::World }
}

/// The half of a globe that faces +Z and a little more, lit from the upper left.
fn planet(
    builder: &mut FlatMeshBuilder,
    centre: Vec3,
    radius: f32,
    colour: impl Fn(Vec3) -> Color,
) {
    let light = vec3(-0.75, 0.55, 0.35).normalize();
    let cells = (radius * 1.8).min(32.0) as u8;
    builder.grid([cells, cells], |at| {
        let normal = Quat::from_euler(
            EulerRot::YXZ,
            (at.x - 0.5) * TAU * 0.7,
            (0.5 - at.y) * TAU / 2.0,
            0.0,
        ) * Vec3::Z;
        let daylight = (normal.dot(light) + 0.15).max(0.0);
        (
            centre + normal * radius,
            celestial(ZENITH, 1.0).tinted(colour(normal), 0.015 + 0.24 * daylight),
        )
    });
}
