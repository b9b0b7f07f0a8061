//! Turns the shape of a block into a collider.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;

use crate::data::level::Shape;

pub(crate) fn block_collider(shape: &Shape) -> Collider {
    let cuboid = |size: Vec3| Collider::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0);
    match shape {
        Shape::Box(size) => cuboid(*size),
        // A ramp too thin to have a convex hull falls back to its box.
        Shape::Ramp(size) => {
            Collider::convex_hull(&shape.corners()).unwrap_or_else(|| cuboid(*size))
        }
        Shape::Ribbon(_) => {
            let corners = shape.corners();
            let quads = (0..corners.len() as u32).step_by(4);
            let triangles = quads.flat_map(|i| [[i, i + 1, i + 2], [i, i + 2, i + 3]]).collect();
            Collider::trimesh(corners, triangles).expect("a ribbon has at least one quad")
        }
    }
}
