//! The ball's model, patterned so that its rotation shows, and its damage cracks.

use bevy::prelude::*;

use super::Part;
use crate::{
    client::view::{
        mesh_builder::FlatMeshBuilder,
        paint::{emissive, matte},
        palette,
    },
    sim::{Seat, SimRng},
};

const RADIUS: f32 = 0.5;

pub(crate) fn ball(builder: &mut FlatMeshBuilder, part: Part, seat: Seat) {
    if let Part::Cracks(quarters) = part {
        cracks(builder, quarters);
        return;
    }

    builder.sphere(Vec3::ZERO, RADIUS, 18, |ring, segment| {
        let is_pole = matches!(ring, 0 | 1 | 16 | 17);
        if is_pole {
            matte(palette::RUBBER).shade(2.5)
        } else if segment / 6 % 2 == 0 {
            matte(palette::seat(seat)).with_emission(0.3)
        } else {
            matte(palette::TEXT).shade(0.85).with_emission(0.15)
        }
    });
}

/// Jagged, glowing lines that wander over the surface.
fn cracks(builder: &mut FlatMeshBuilder, quarters: u8) {
    let mut rng = SimRng::new(quarters.into());
    for _ in 0..5 {
        let mut at = rng.signed_vec3().normalize_or(Vec3::Y);
        let drift = rng.signed_vec3();
        for step in 0..6u8 {
            let next = (at
                + (drift + rng.signed_vec3() * 0.9).reject_from(at).normalize_or_zero() * 0.2)
                .normalize();
            let side =
                (next - at).cross(at).normalize_or_zero() * (0.055 - 0.007 * f32::from(step));
            for (width, height, paint) in
                [(1.0, 1.006, matte(palette::RUBBER)), (0.45, 1.012, emissive(palette::FIRE))]
            {
                let mut strip = [
                    at + side * width,
                    at - side * width,
                    next - side * width,
                    next + side * width,
                ]
                .map(|corner| corner * RADIUS * height);
                builder.hull_face(&mut strip, Vec3::ZERO, paint);
            }
            at = next;
        }
    }
}
