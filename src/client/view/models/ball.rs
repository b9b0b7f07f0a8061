//! The ball, patterned so that its roll shows, and its cracks.

use bevy::prelude::*;

use super::Part;
use crate::{
    client::view::{
        mesh_builder::MeshBuilder,
        paint::{matt, neon},
        palette,
    },
    sim::{Seat, SimRng},
};

const RADIUS: f32 = 0.5;

pub(crate) fn ball(builder: &mut MeshBuilder, part: Part, seat: Seat) {
    match part {
        Part::Cracks(quarters) => cracks(builder, quarters),
        _ => builder.sphere(Vec3::ZERO, RADIUS, 18, |ring, segment| match ring {
            0 | 1 | 16 | 17 => matt(palette::RUBBER).shade(2.5),
            _ if segment / 6 % 2 == 0 => matt(palette::seat(seat)).glowing(0.3),
            _ => matt(palette::TEXT).shade(0.85).glowing(0.15),
        }),
    }
}

/// Jagged, glowing lines that wander over the surface.
fn cracks(builder: &mut MeshBuilder, quarters: u8) {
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
                [(1.0, 1.006, matt(palette::RUBBER)), (0.45, 1.012, neon(palette::FIRE))]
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
