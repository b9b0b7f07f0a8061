//! Blocks: the static, harmless boxes, ramps and track that make up a level's scenery.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use strum::{EnumString, VariantNames};

use super::{Ribbon, TrackFrame, is_within_reach, parse};
use crate::{
    data::reader::{Table, Value},
    fault::Fault,
};

/// One piece of scenery.
#[derive(Component, Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Block {
    /// Its centre.
    pub position: Vec3,
    /// Its orientation.
    pub rotation: Quat,
    /// Its shape, in local space.
    pub shape: Shape,
    /// What it is made of.
    pub surface: Surface,
}

/// The shape of a block.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    /// A cuboid of this full size.
    Box(Vec3),
    /// A wedge of this full size, which rises toward -Z.
    Ramp(Vec3),
    /// A stretch of track.
    Ribbon(Arc<Ribbon>),
}

/// What a block is made of. Floors and walls differ only in looks.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, EnumString, VariantNames,
)]
#[strum(serialize_all = "snake_case")]
pub enum Surface {
    /// Plain and tiled.
    #[default]
    Floor,
    /// Plain and dark.
    Wall,
    /// Slippery.
    Ice,
    /// Slows vehicles and damps bounces.
    Mud,
}

#[derive(EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
enum ShapeName {
    Box,
    Ramp,
}

impl Block {
    /// An upright cuboid.
    pub fn cuboid(position: Vec3, size: Vec3, surface: Surface) -> Self {
        Self { position, rotation: Quat::IDENTITY, shape: Shape::Box(size), surface }
    }

    pub(super) fn read(table: Table) -> Result<Self, Fault> {
        table.allow_only(&["position", "size", "rotation", "shape", "surface"])?;
        let size = parse::read_size(table.required("size")?)?;
        let (shape, default_surface) = match table.optional("shape", Value::choice)? {
            Some(ShapeName::Ramp) => (Shape::Ramp(size), Surface::Floor),
            Some(ShapeName::Box) | None => {
                let is_tall = size.y > size.x.min(size.z);
                (Shape::Box(size), if is_tall { Surface::Wall } else { Surface::Floor })
            }
        };
        Ok(Self {
            position: table.required("position")?.vec3(parse::POSITION_RANGE)?,
            rotation: parse::read_rotation(table)?,
            shape,
            surface: table.optional("surface", Value::choice)?.unwrap_or(default_surface),
        })
    }

    /// Whether its values are within the limits of a level file.
    pub fn is_valid(&self) -> bool {
        let is_valid_shape = match &self.shape {
            Shape::Box(size) | Shape::Ramp(size) => {
                size.cmpgt(Vec3::ZERO).all() && is_within_reach(*size)
            }
            Shape::Ribbon(ribbon) => {
                (2..=2000).contains(&ribbon.frames.len())
                    && ribbon.frames.iter().all(TrackFrame::is_valid)
            }
        };
        is_valid_shape && is_within_reach(self.position) && self.rotation.is_normalized()
    }

    /// Its corners in world space.
    pub fn corners(&self) -> impl Iterator<Item = Vec3> {
        self.shape.corners().into_iter().map(|corner| self.position + self.rotation * corner)
    }

    pub(super) fn contains(&self, point: Vec3) -> bool {
        let local = self.rotation.inverse() * (point - self.position);
        match self.shape {
            Shape::Box(size) => is_inside_cuboid(local, size),
            Shape::Ramp(size) => {
                is_inside_cuboid(local, size) && local.y / size.y < -local.z / size.z
            }
            Shape::Ribbon(_) => false,
        }
    }
}

impl Shape {
    /// Its corners in local space.
    pub fn corners(&self) -> Vec<Vec3> {
        let signs = (0..8).map(|i| {
            Vec3::select(BVec3::new(i & 1 > 0, i & 2 > 0, i & 4 > 0), Vec3::ONE, Vec3::NEG_ONE)
        });
        match self {
            Self::Box(size) => signs.map(|sign| sign * size / 2.0).collect(),
            Self::Ramp(size) => signs
                .filter(|sign| sign.y < 0.0 || sign.z < 0.0)
                .map(|sign| sign * size / 2.0)
                .collect(),
            Self::Ribbon(ribbon) => ribbon.quads().iter().flat_map(|quad| quad.corners).collect(),
        }
    }
}

/// Whether `local` lies strictly inside a centred cuboid of this `size`.
pub(super) fn is_inside_cuboid(local: Vec3, size: Vec3) -> bool {
    local.abs().cmplt(size / 2.0 - 1e-4).all()
}
