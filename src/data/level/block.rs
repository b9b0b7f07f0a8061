//! Fixed, harmless scenery.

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
    /// Its form about that centre.
    pub shape: Shape,
    /// What it is made of.
    pub surface: Surface,
}

/// The form of a block.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    /// A cuboid of this full extent.
    Box(Vec3),
    /// The half of that cuboid which rises toward -Z.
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
    /// Slow, and dead to bounces.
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
        let size = parse::size(table.required("size")?)?;
        let (shape, usual) = match table.optional("shape", Value::choice)? {
            Some(ShapeName::Ramp) => (Shape::Ramp(size), Surface::Floor),
            _ if size.y > size.x.min(size.z) => (Shape::Box(size), Surface::Wall),
            _ => (Shape::Box(size), Surface::Floor),
        };
        Ok(Self {
            position: table.required("position")?.triple(parse::REACH)?,
            rotation: parse::rotation(table)?,
            shape,
            surface: table.optional("surface", Value::choice)?.unwrap_or(usual),
        })
    }

    /// Whether its numbers are ones that a level could have given it.
    pub fn is_valid(&self) -> bool {
        let shaped = match &self.shape {
            Shape::Box(size) | Shape::Ramp(size) => {
                size.cmpgt(Vec3::ZERO).all() && is_within_reach(*size)
            }
            Shape::Ribbon(ribbon) => {
                (2..=2000).contains(&ribbon.frames.len())
                    && ribbon.frames.iter().all(TrackFrame::is_valid)
            }
        };
        shaped && is_within_reach(self.position) && self.rotation.is_normalized()
    }

    /// Its corners in the world.
    pub fn corners(&self) -> impl Iterator<Item = Vec3> {
        self.shape.corners().into_iter().map(|corner| self.position + self.rotation * corner)
    }

    pub(super) fn contains(&self, point: Vec3) -> bool {
        let local = self.rotation.inverse() * (point - self.position);
        match self.shape {
            Shape::Box(size) => inside(local, size),
            Shape::Ramp(size) => inside(local, size) && local.y / size.y < -local.z / size.z,
            Shape::Ribbon(_) => false,
        }
    }
}

impl Shape {
    /// Its corners about its centre.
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
pub(super) fn inside(local: Vec3, size: Vec3) -> bool {
    local.abs().cmplt(size / 2.0 - 1e-4).all()
}
