//! Everything in a level that is not a block.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Motion, block::inside, is_within_reach, parse};
use crate::{
    data::{
        Kind,
        reader::{Table, Value},
        suggest::unknown,
    },
    fault::Fault,
};

/// Each copy in a grid has its own copy of the name.
const MAX_NAME: usize = 1000;
const SPEED: RangeInclusive<f32> = -400.0..=400.0;
const POSE_KEYS: &[&str] = &["kind", "name", "rotation", "velocity", "size"];
const MOTION_KEYS: &[&str] = &["slide", "crush", "spin", "period", "phase"];

/// An object to be placed in a round.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Object {
    /// What it is.
    pub kind: Kind,
    /// Named objects are traced.
    pub name: Option<String>,
    /// Its centre.
    pub position: Vec3,
    /// Its orientation; it faces -Z when unturned.
    pub rotation: Quat,
    /// Its velocity at the start.
    pub velocity: Vec3,
    /// Its full extent.
    pub size: Vec3,
    /// How it moves by itself, in its own frame.
    pub motion: Option<Motion>,
}

impl Object {
    /// An object of the usual size, upright and at rest.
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

    /// A copy, carried from the origin to `position` and turned by `rotation`.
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

    /// Whether its numbers are ones that a level could have given it.
    pub fn is_valid(&self) -> bool {
        is_within_reach(self.position)
            && self.rotation.is_normalized()
            // Turning the fastest velocity that a file can give moves some of it to another axis.
            && self.velocity.length() <= Vec3::splat(*SPEED.end()).length() + 1.0
            && self.size.to_array().iter().all(|side| parse::SIZE.contains(side))
            && self.motion.is_none_or(|motion| motion.is_valid())
    }

    /// Reads one object, or a grid of touching copies that is centred on its position.
    pub(super) fn read(table: Table) -> Result<impl Iterator<Item = Self>, Fault> {
        let object = Self::read_unplaced(table, &["position", "grid"])?;
        let centre = table.required("position")?.triple(parse::REACH)?;
        let grid = table
            .optional("grid", |grid| {
                grid.list()?.into_iter().try_for_each(|count| count.count(1..=1000).map(drop))?;
                grid.triple(1.0..=1000.0)
            })?
            .unwrap_or(Vec3::ONE);
        let UVec3 { x, y, z } = grid.as_uvec3();
        Ok((0..x * y * z).map(move |index| {
            let cell =
                UVec3::new(index % x, index / x % y, index / x / y).as_vec3() - (grid - 1.0) / 2.0;
            Self { position: centre + object.rotation * (cell * object.size), ..object.clone() }
        }))
    }

    /// Reads all but where it stands, which the caller takes from `place_keys`.
    pub(super) fn read_unplaced(table: Table, place_keys: &[&str]) -> Result<Self, Fault> {
        table.allow_only(&[POSE_KEYS, MOTION_KEYS, place_keys].concat())?;
        let kind = read_kind(table.required("kind")?)?;
        if let Some(value) = table.values().find(|value| !takes(kind, value.key)) {
            return Err(value.fault(format!("a `{}` takes no `{}`", kind.name(), value.key)));
        }
        let velocity = table.optional("velocity", |value| value.triple(SPEED))?;
        Ok(Self {
            name: table.optional("name", read_name)?,
            rotation: parse::rotation(table)?,
            velocity: velocity.unwrap_or_default(),
            motion: Motion::read(table)?,
            ..Self::standing(
                kind,
                table.optional("size", parse::size)?.unwrap_or(kind.default_size()),
            )
        })
    }

    /// Where its centre is at each end of its motion.
    pub(super) fn ends(&self) -> [Vec3; 2] {
        [self.position, self.position + self.motion.map_or(Vec3::ZERO, |motion| motion.travel)]
    }

    pub(super) fn contains(&self, point: Vec3) -> bool {
        inside(self.rotation.inverse() * (point - self.position), self.size)
    }
}

fn takes(kind: Kind, key: &str) -> bool {
    match key {
        "size" => !kind.is_vehicle() && !matches!(kind, Kind::Shot(_)),
        _ if MOTION_KEYS.contains(&key) => matches!(kind, Kind::Box | Kind::Platform),
        _ => true,
    }
}

fn read_name(value: Value) -> Result<String, Fault> {
    let name = value.text()?;
    if name.chars().count() > MAX_NAME {
        return Err(value.fault(format!("longer than the limit of {MAX_NAME} characters")));
    }
    Ok(name.to_owned())
}

fn read_kind(value: Value) -> Result<Kind, Fault> {
    let name = value.text()?;
    let kind = Kind::all().find(|kind| kind.name() == name);
    kind.ok_or_else(|| value.fault(unknown("kind", name, Kind::all().map(Kind::name))))
}
