//! Level objects: the vehicles, props, hazards, pickups and markers, and their parsing.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use strum::VariantNames;

use super::{Motion, Properties, Property, block::is_inside_cuboid, is_within_reach, parse};
use crate::{
    data::{
        Kind,
        reader::{Table, Value},
    },
    fault::Fault,
};

/// Limits memory use, since each copy in a grid clones the name.
const MAX_NAME_LENGTH: usize = 1000;
const VELOCITY_RANGE: RangeInclusive<f32> = -400.0..=400.0;
/// Degrees a second.
const ANGULAR_VELOCITY_RANGE: RangeInclusive<f32> = -36_000.0..=36_000.0;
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
    /// Its spin at the start, in radians a second about the world's axes.
    #[serde(default)]
    pub angular_velocity: Vec3,
    /// Its full size.
    pub size: Vec3,
    /// How it moves by itself, in its own frame.
    pub motion: Option<Motion>,
    /// What sets it apart from others of its kind.
    #[serde(default)]
    pub properties: Properties,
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
            angular_velocity: Vec3::ZERO,
            properties: default(),
        }
    }

    /// The same object with a name, by which a test or a trace finds it.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// The same object with a velocity to start with.
    #[must_use]
    pub fn moving(self, velocity: Vec3) -> Self {
        Self { velocity, ..self }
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
            angular_velocity: rotation * self.angular_velocity,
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
            && self.angular_velocity.length() <= ANGULAR_VELOCITY_RANGE.end().to_radians() * 2.0
            && self.properties.is_valid(self.kind) && (self.motion.is_none() || !self.kind.is_part() || self.properties.is_fixed)
    }

    /// Whether it is a dynamic body.
    pub fn is_loose(&self) -> bool {
        self.kind.is_loose() && !self.properties.is_fixed
    }

    /// Changes the fields that `table` gives, of those that [`keys`] lists.
    pub(super) fn read_fields(&mut self, table: Table) -> Result<(), Fault> {
        let kind = self.kind;
        if let Some(value) = table.values().find(|value| !accepts_key(kind, value.key)) {
            return Err(value.fault(format!("a `{}` takes no `{}`", kind.name(), value.key)));
        }
        if let Some(size) = table.optional("size", |value| read_size(value, kind))? {
            // What stands on the ground keeps its foot there, and what is sunk in it keeps its top.
            let upward = if self.position.y < 0.0 { -1.0 } else { 1.0 };
            self.position.y += upward * (size.y - self.size.y) / 2.0;
            self.size = size;
        }
        if let Some(velocity) = table.optional("velocity", |value| value.vec3(VELOCITY_RANGE))? {
            self.velocity = velocity;
        }
        if let Some(value) = table.get("angular_velocity") {
            self.angular_velocity = value.vec3(ANGULAR_VELOCITY_RANGE)?.map(f32::to_radians);
        }
        self.motion = Motion::read(table)?.or(self.motion);
        self.properties.read(table, kind, self.motion.is_some())
    }

    /// Where its centre is at each end of its motion.
    pub(super) fn path_ends(&self) -> [Vec3; 2] {
        [self.position, self.position + self.motion.map_or(Vec3::ZERO, |motion| motion.travel)]
    }

    pub(super) fn contains(&self, point: Vec3) -> bool {
        is_inside_cuboid(self.rotation.inverse() * (point - self.position), self.size)
    }
}

/// The keys that describe one object, whatever its place and its name.
pub(super) fn keys() -> Vec<&'static str> {
    let path_keys = MOTION_KEYS.iter().filter(|key| !Property::VARIANTS.contains(key));
    let mut keys =
        [&["size", "velocity", "angular_velocity"], Properties::KEYS, Property::VARIANTS].concat();
    keys.extend(path_keys);
    keys
}

fn accepts_key(kind: Kind, key: &str) -> bool {
    match key {
        "size" => !kind.is_vehicle() && !matches!(kind, Kind::Shot(_)),
        "angular_velocity" => kind.is_loose(),
        "look" | "fixed" => kind.is_part(),
        "harmless" => kind.is_obstacle(),
        _ => !MOTION_KEYS.contains(&key) || kind.can_follow_path(),
    }
}

fn read_size(value: Value, kind: Kind) -> Result<Vec3, Fault> {
    let size = parse::read_size(value)?;
    if kind == Kind::Sphere && size != Vec3::splat(size.x) {
        return Err(value.fault("a sphere's three sizes must be equal"));
    }
    if kind == Kind::Cylinder && size.x != size.z {
        return Err(value.fault("a cylinder stands along Y, so its first and last sizes must be equal; use `rotation` to lay it down"));
    }
    Ok(size)
}

pub(super) fn read_name(value: Value) -> Result<String, Fault> {
    let name = value.text()?;
    check_name(name).map_err(|message| value.fault(message))?;
    Ok(name.to_owned())
}

pub(super) fn check_name(name: &str) -> Result<(), String> {
    if name.chars().count() > MAX_NAME_LENGTH {
        return Err(format!("longer than the limit of {MAX_NAME_LENGTH} characters"));
    }
    Ok(())
}
