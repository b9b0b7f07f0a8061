//! Level objects: the vehicles, props, hazards, pickups and markers, and their parsing.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Motion, block::is_inside_cuboid, is_within_reach, parse};
use crate::{
    data::{
        Kind,
        reader::{Table, Value},
        suggest::unknown_name_message,
    },
    fault::Fault,
};

/// Limits memory use, since each copy in a grid clones the name.
const MAX_NAME_LENGTH: usize = 1000;
const VELOCITY_RANGE: RangeInclusive<f32> = -400.0..=400.0;
const COMMON_KEYS: &[&str] = &["kind", "name", "rotation", "velocity", "size"];
const MOTION_KEYS: &[&str] = &["slide", "crush", "spin", "period", "phase"];

/// An object to be placed in a round.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Object {
    /// What it is.
    pub kind: Kind,
    /// Named objects appear in a [`Trace`](crate::round::Trace).
    pub name: Option<String>,
    /// Its centre.
    pub position: Vec3,
    /// Its orientation; it faces -Z at the identity.
    pub rotation: Quat,
    /// Its velocity at the start.
    pub velocity: Vec3,
    /// Its full size.
    pub size: Vec3,
    /// How it moves by itself, in its own frame.
    pub motion: Option<Motion>,
}

impl Object {
    /// An object of the default size, upright and at rest.
    pub fn new(kind: Kind, position: Vec3) -> Self {
        Self {
            kind,
            name: None,
            position,
            rotation: Quat::IDENTITY,
            velocity: Vec3::ZERO,
            size: kind.default_size(),
            motion: None,
        }
    }

    /// An object whose underside is at the origin, ready for [`Object::placed`].
    pub fn standing(kind: Kind, size: Vec3) -> Self {
        Self { size, ..Self::new(kind, Vec3::Y * size.y / 2.0) }
    }

    /// A copy, rotated about the origin by `rotation` and then translated by `position`.
    #[must_use]
    pub fn placed(&self, position: Vec3, rotation: Quat) -> Self {
        Self {
            position: position + rotation * self.position,
            rotation: rotation * self.rotation,
            velocity: rotation * self.velocity,
            motion: self.motion.map(|motion| Motion { travel: rotation * motion.travel, ..motion }),
            ..self.clone()
        }
    }

    /// Whether its values are within the limits of a level file.
    pub fn is_valid(&self) -> bool {
        is_within_reach(self.position)
            && self.rotation.is_normalized()
            // Compare lengths, since a rotated velocity can exceed the limit on one axis.
            && self.velocity.length() <= Vec3::splat(*VELOCITY_RANGE.end()).length() + 1.0
            && self.size.to_array().iter().all(|side| parse::SIZE_RANGE.contains(side))
            && self.motion.is_none_or(|motion| motion.is_valid())
    }

    /// Reads one object, or a grid of touching copies that is centred on its position.
    pub(super) fn read(table: Table) -> Result<impl Iterator<Item = Self>, Fault> {
        let object = Self::read_unplaced(table, &["position", "grid"])?;
        let centre = table.required("position")?.vec3(parse::POSITION_RANGE)?;
        let grid = table.optional("grid", read_grid)?.unwrap_or(Vec3::ONE);
        let UVec3 { x, y, z } = grid.as_uvec3();
        Ok((0..x * y * z).map(move |index| {
            let cell =
                UVec3::new(index % x, index / x % y, index / x / y).as_vec3() - (grid - 1.0) / 2.0;
            Self { position: centre + object.rotation * (cell * object.size), ..object.clone() }
        }))
    }

    /// Reads everything but its position, which the caller reads from `placement_keys`.
    pub(super) fn read_unplaced(table: Table, placement_keys: &[&str]) -> Result<Self, Fault> {
        table.allow_only(&[COMMON_KEYS, MOTION_KEYS, placement_keys].concat())?;
        let kind = read_kind(table.required("kind")?)?;
        if let Some(value) = table.values().find(|value| !accepts_key(kind, value.key)) {
            return Err(value.fault(format!("a `{}` takes no `{}`", kind.name(), value.key)));
        }
        let velocity = table.optional("velocity", |value| value.vec3(VELOCITY_RANGE))?;
        Ok(Self {
            name: table.optional("name", read_name)?,
            rotation: parse::read_rotation(table)?,
            velocity: velocity.unwrap_or_default(),
            motion: Motion::read(table)?,
            ..Self::standing(
                kind,
                table.optional("size", parse::read_size)?.unwrap_or(kind.default_size()),
            )
        })
    }

    /// Where its centre is at each end of its motion.
    pub(super) fn path_ends(&self) -> [Vec3; 2] {
        [self.position, self.position + self.motion.map_or(Vec3::ZERO, |motion| motion.travel)]
    }

    pub(super) fn contains(&self, point: Vec3) -> bool {
        is_inside_cuboid(self.rotation.inverse() * (point - self.position), self.size)
    }
}

fn accepts_key(kind: Kind, key: &str) -> bool {
    if key == "size" {
        !kind.is_vehicle() && !matches!(kind, Kind::Shot(_))
    } else if MOTION_KEYS.contains(&key) {
        matches!(kind, Kind::Box | Kind::Platform)
    } else {
        true
    }
}

/// The number of copies along each axis.
fn read_grid(value: Value) -> Result<Vec3, Fault> {
    // `vec3` alone would accept fractions.
    for item in value.list()? {
        item.count(1..=1000)?;
    }
    value.vec3(1.0..=1000.0)
}

fn read_name(value: Value) -> Result<String, Fault> {
    let name = value.text()?;
    if name.chars().count() > MAX_NAME_LENGTH {
        return Err(value.fault(format!("longer than the limit of {MAX_NAME_LENGTH} characters")));
    }
    Ok(name.to_owned())
}

fn read_kind(value: Value) -> Result<Kind, Fault> {
    let name = value.text()?;
    let kind = Kind::all().find(|kind| kind.name() == name);
    kind.ok_or_else(|| value.fault(unknown_name_message("kind", name, Kind::all().map(Kind::name))))
}
