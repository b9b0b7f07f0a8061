//! The materials of bodies, and the colliders of blocks.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;

use crate::data::{
    level::Shape,
    tuning::{BallTuning, GrenadeTuning},
};

/// What a loose body is made of.
#[derive(Debug, Clone, Copy)]
pub struct Substance {
    /// Kilograms.
    pub mass: f32,
    /// Its coefficient on a plain block.
    pub friction: f32,
    /// Its rebound from a plain block.
    pub restitution: f32,
    /// Air drag.
    pub linear_damping: f32,
    /// Drag on its spin.
    pub angular_damping: f32,
}

impl Substance {
    /// A substance without drag.
    pub fn new(mass: f32, friction: f32, restitution: f32) -> Self {
        Self { mass, friction, restitution, linear_damping: 0.0, angular_damping: 0.0 }
    }

    /// The player's ball.
    pub fn ball(ball: &BallTuning) -> Self {
        let BallTuning { mass, friction, restitution, linear_damping, angular_damping, .. } = *ball;
        Self { mass, friction, restitution, linear_damping, angular_damping }
    }

    /// A grenade.
    pub fn grenade(grenade: &GrenadeTuning) -> Self {
        Self {
            linear_damping: grenade.linear_damping,
            ..Self::new(grenade.mass, grenade.friction, grenade.restitution)
        }
    }
}

/// The collider for a piece of scenery.
pub fn block_collider(shape: &Shape) -> Collider {
    let cuboid = |size: Vec3| Collider::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0);
    match shape {
        Shape::Box(size) => cuboid(*size),
        // A sliver too thin to have a hull is as good as its box.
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
