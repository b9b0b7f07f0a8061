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

/// A grenade can be lobbed over a wall this high, and a bullet cannot be fired over it.
pub(super) const LOW_WALL_HEIGHT: f32 = 1.4;
/// The width of a rim, and of a diagonal or curved wall.
pub(super) const THIN_WALL_WIDTH: f32 = 0.7;
/// A curved wall is made of flat segments, each of which turns by at most this.
const ARC_SEGMENT_DEGREES: f32 = 7.5;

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
    Arc,
}

impl Block {
    /// An upright cuboid.
    pub fn cuboid(position: Vec3, size: Vec3, surface: Surface) -> Self {
        Self { position, rotation: Quat::IDENTITY, shape: Shape::Box(size), surface }
    }

    /// Reads one block, or the segments of a curved wall.
    pub(super) fn read(table: Table) -> Result<Vec<Self>, Fault> {
        let name = table.optional("shape", Value::choice)?;
        if matches!(name, Some(ShapeName::Arc)) {
            return Self::read_arc(table);
        }
        table.allow_only(&["position", "size", "rotation", "shape", "surface"])?;
        let size = parse::read_size(table.required("size")?)?;
        let (shape, default_surface) = if matches!(name, Some(ShapeName::Ramp)) {
            (Shape::Ramp(size), Surface::Floor)
        } else {
            let is_tall = size.y > size.x.min(size.z);
            (Shape::Box(size), if is_tall { Surface::Wall } else { Surface::Floor })
        };
        Ok(vec![Self {
            position: table.required("position")?.vec3(parse::POSITION_RANGE)?,
            rotation: parse::read_rotation(table)?,
            shape,
            surface: table.optional("surface", Value::choice)?.unwrap_or(default_surface),
        }])
    }

    /// A wall that stands round `position`, with the middle of its arc to the north.
    fn read_arc(table: Table) -> Result<Vec<Self>, Fault> {
        table.allow_only(&[
            "position", "rotation", "shape", "surface", "radius", "angle", "height",
        ])?;
        let centre = table.required("position")?.vec3(parse::POSITION_RANGE)?;
        let rotation = parse::read_rotation(table)?;
        let radius = table.required("radius")?.number(0.5..=500.0)?;
        let angle = table.number("angle", 1.0..=360.0)?.unwrap_or(360.0);
        let height = table.number("height", 0.1..=50.0)?.unwrap_or(LOW_WALL_HEIGHT);
        let surface = table.optional("surface", Value::choice)?.unwrap_or(Surface::Wall);

        let count = (angle / ARC_SEGMENT_DEGREES).ceil();
        let step = angle.to_radians() / count;
        let width = 2.0 * (radius + THIN_WALL_WIDTH) * ops::tan(step / 2.0);
        let offset = Vec3::new(0.0, height / 2.0, -radius - THIN_WALL_WIDTH / 2.0);
        let shape = Shape::Box(Vec3::new(width, height, THIN_WALL_WIDTH));
        let mut segments = Vec::new();
        for index in 0..count as u8 {
            let rotation =
                rotation * Quat::from_rotation_y((f32::from(index) - (count - 1.0) / 2.0) * step);
            segments.push(Self {
                position: centre + rotation * offset,
                rotation,
                shape: shape.clone(),
                surface,
            });
        }
        Ok(segments)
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
